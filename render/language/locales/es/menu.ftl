menu-tagline = Cada fallo rebota.
menu-tagline-double = Las bajas con rebote valen doble.
menu-practice = Práctica
menu-practice-detail = Cualquier modo contra bots
menu-quick = Partida rápida
menu-quick-detail = Entra en la sala más llena, o abre una
menu-browse = Explorar
menu-browse-detail = Mira las salas locales y las públicas
    .browser = Mira las salas públicas
menu-host = Crear sala
menu-host-detail = Abre una sala y envía el pase a tus amigos
    .browser = Abre una sala y envía el enlace a tus amigos
menu-join = Unirse
menu-join-detail = Pega el pase de un amigo, o escribe su código
menu-lesson = Aprende a jugar
menu-problems =
    { $count ->
        [one] { $count } problema en tu contenido
       *[other] { $count } problemas en tu contenido
    }
menu-problems-detail = Esos archivos se omiten. En Paquetes se indica cómo corregirlos.

host-title = Crear una sala
host-question = ¿Quién puede verla? Con el pase siempre se puede entrar.
host-private = Privada
host-private-detail = No sale en ninguna lista. Solo se entra con pase o código
host-local = Red local
host-local-detail = Visible para quienes están en tu misma red
host-public = Pública
host-public-detail = Visible para todos. Los desconocidos entran por un relé y no ven tu IP
host-public-direct = Visible para todos, que podrán conocer tu dirección IP

join-title = Unirse a una sala
join-help = Pide al anfitrión el pase o el código de su sala.
join-field = Pase o código de sala
join-paste = Pegar
join-hint = No importa que haya más texto alrededor del pase.
join-offered = Esto estaba en tu portapapeles. Únete cuando quieras.
join-sound = Parece correcto.
join-no-text = No hay texto en el portapapeles.

browse-title = Salas abiertas
browse-count =
    { $rooms ->
        [one] { $rooms } sala
       *[other] { $rooms } salas
    }
browse-room = SALA
browse-mode = MODO
browse-map = MAPA
browse-people = GENTE
browse-now = AHORA
browse-ping = PING
browse-where = DÓNDE
browse-version = Versión { $version }
browse-locked = Bloqueada
browse-lobby = En espera
browse-playing = Jugando
browse-between = Entre partidas
browse-local = Local
browse-failed = La búsqueda ha fallado
browse-looking = Buscando salas…
browse-looking-detail = Cada una aparece aquí en cuanto responde su anfitrión.
browse-no-relay = Aún no responde ningún relé
browse-no-relay-detail = Quizá no tengas conexión. Mientras tanto, solo se encuentran las salas de tu propia red.
    .browser = Un navegador solo encuentra salas por un relé. Revisa tu conexión, o prueba en otra red.
browse-none = Aún no hay salas abiertas
browse-none-detail = La búsqueda continúa. Las salas privadas no salen en la lista: entra con su pase o su código.

wait-search = Buscando una sala…
wait-search-detail = Si no hay sitio en ninguna, abrirás una pública.
wait-open = Abriendo tu sala…
wait-open-detail = Buscando cómo pueden llegar tus amigos
wait-join = Entrando…
wait-join-detail = Buscando al anfitrión
wait-reconnect = Reconectando…
wait-reconnect-detail = Buscando la sala. Tu plaza está reservada.
wait-migrate = Cambiando de anfitrión…
wait-migrate-detail = La sala se está mudando a otro equipo.
menu-party-detail = Cinco partidas cortas y una corona
menu-draft-detail = Pierde una ronda, gana una carta
join-again = Volver a entrar
join-no-clipboard = No hay texto en el portapapeles.
    .browser = El navegador no dejó al juego leer el portapapeles. Elige el campo y pega tú el texto.
