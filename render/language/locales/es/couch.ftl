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
phones = Móviles
phones-title = Móviles como mandos
phones-help = Apunta a este código con la cámara de un móvil. Se convierte en un mando, con sus propias cartas y votos, y su jugador aparece en esta pantalla. No hay que instalar nada.
phones-no-site = Un móvil necesita la dirección de la versión web, y esta copia del juego no tiene ninguna. Publica el sitio como explica docs/web.md, y abre el juego con --site y su dirección.
    .browser = Un móvil necesita la dirección de esta página, que es demasiado larga para un código QR.
phones-no-relay = Un móvil solo llega a la sala por un relé, y la sala no tiene. Comprueba que tienes conexión.
phones-tile = Escanea y juega con el móvil
phones-watch = Mira la pantalla grande
