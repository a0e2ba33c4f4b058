# Varias personas en una pantalla.

couch-tag = J{ $number }
couch-press-to-join = Pulsa { $button } para unirte
couch-take-first = o { $button } para jugar como J1
couch-keyboard-joins = Unirse con el teclado
couch-plug-in = Conecta otro mando para unirte
couch-joining = Entrando…
couch-pad-gone = Esperando su mando
couch-look = Aspecto
couch-color = Color
couch-kit = Equipo de armas
couch-unready = Deshacer
couch-next = Siguiente
couch-vote = Votar
couch-out = Fuera
couch-watching = Mirando
couch-toast-away = { $name } se ha quedado sin mando

error-couch-full = en una pantalla caben como mucho { $most } personas
error-no-seat = No hay plaza: { $cause }
error-guest-kicked = { $name } ha sido expulsado de la sala
