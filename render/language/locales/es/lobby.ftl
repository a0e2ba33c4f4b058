lobby-title = SALA
lobby-title-practice = PRÁCTICA
lobby-tab-players = Jugadores
lobby-tab-match = Partida
lobby-tab-you = Tú
lobby-offline = Sin conexión. Para jugar con amigos, elige Crear sala en el menú principal.
lobby-no-ticket = El pase de la sala está en camino…
lobby-ticket = EL PASE DE ESTA SALA
lobby-ticket-copied = PÉGASELO A TUS AMIGOS
lobby-you = TÚ
lobby-watch = Solo mirar
lobby-team = Equipo
lobby-team-name = Equipo { $team }
lobby-start = Empezar ya
lobby-ready = Listo
lobby-not-ready = No listo
lobby-watching = Mirando

seat-take = Tomar plaza
seat-wait = Pedir plaza
seat-waiting = Esperando plaza
seat-in-menu = «{ $offer }» está en el menú.
seat-benched = No marcaste Listo a tiempo, y ahora miras.

await-you-or-out = Marca Listo en { $seconds } s o se empezará sin ti
await-timer = Empieza en { $seconds } s, sin quien no esté listo
await-joiners =
    { $count ->
        [one] Falta { $count } jugador por entrar
       *[other] Faltan { $count } jugadores por entrar
    }
await-opponent = Falta un rival
await-opponent-leader = Falta un rival: invita a un amigo o añade un bot
await-start-leader = Pulsa Empezar ya para ver jugar a los bots
await-start = Esperando a que empiece la partida
await-you = La partida empieza cuando tú digas
await-many = Esperando a { $count } jugadores
await-one = Esperando a { $name }
await-one-and-you = Faltan tú y { $name }
await-two = Esperando a { $first } y a { $second }

roster-count = JUGADORES  { $taken }/{ $seats }
roster-add-bot = Añadir bot
roster-open-seat = Plaza libre
roster-watching = MIRANDO
roster-out-in = Quedan { $seconds } s
roster-away = Ausente

match-title = PARTIDA
match-chosen-by = Elige { $name }
match-map = Mapa
match-mode = Modo
match-weapon = Arma
match-weapon-dictated = Según el modo
match-length = Duración
match-target = Meta de puntos
match-no-target = Ninguna
match-points =
    { $count ->
        [one] { $count } punto
       *[other] { $count } puntos
    }
match-skill = Nivel de los bots
match-power-ups = Mejoras
match-weapon-pickups = Armas en el mapa
match-blocking = Los orbes chocan
match-friendly-fire = Fuego amigo
match-rounds = Rondas
match-damage = { $damage } de daño
match-bounces =
    { $count ->
        [one] { $count } rebote
       *[other] { $count } rebotes
    }

lobby-private = SALA PRIVADA
lobby-local = VISIBLE EN TU RED
lobby-public = SALA PÚBLICA
reach-online = Se llega a ella desde cualquier lugar
reach-connecting = Aún sin conexión: buscando un relé…
reach-no-relay = Sin relé: solo alcanza tu red
    .browser = Ningún relé responde: nadie puede entrar
reach-lan = Solo alcanza tu red
reach-loopback = Solo alcanza este equipo
invite-help-private = La sala es privada: solo se entra con uno de estos.
invite-help-local = Puede entrar cualquiera de tu red. Los demás, con uno de estos.
invite-help-public = Puede entrar cualquiera. Estos muestran tu IP: son para amigos.
    .browser = Cualquiera puede entrar. Con esto, tus amigos llegan directos.
invite-title = Invita a tus amigos
invite-help = Con cualquiera de estos se puede entrar.
invite-locked = La sala está bloqueada: no puede entrar nadie más.
invite-code = CÓDIGO DE SALA
invite-no-code = El anfitrión puede dictarlo.
invite-link = ENLACE
invite-web-link = ENLACE, TAMBIÉN PARA NAVEGADOR
invite-ticket = PASE
invite-copy-link = Copiar enlace
invite-copy-ticket = Copiar pase
invite-copied = Copiado
invite-too-long = El enlace no cabe en un código QR.
invite-replace = Cambiar invitación
invite-replace-question = ¿Cambiar la invitación?
invite-replace-consequence = Todos los pases, enlaces, códigos QR y códigos de sala repartidos hasta ahora dejarán de valer para siempre. Quienes están en la sala se quedan, y pueden repartir la nueva. Una sala visible lo sigue siendo.

people-help = Elige a quién silenciar, o vota para echar a alguien.
people-help-host = Elige al líder para volver a serlo tú.
people-help-leader = Elige a quién silenciar, echar, vetar o nombrar líder.
people-nobody = Todavía no hay nadie más.
people-lock = Bloquear sala
people-muted = Silenciado
people-mute = Silenciar
people-mute-detail = Oculta su chat solo en tu pantalla. No se le avisa.
people-kick = Echar
people-kick-detail = Sale de la sala, pero puede volver
people-ban = Vetar
people-ban-detail = No podrá volver hasta que se quite el veto
people-ban-question = ¿Vetar a { $name } en esta sala?
people-ban-consequence = Saldrá ahora mismo, con quien comparta su pantalla, y no podrá volver. El líder puede quitar el veto en Gente.
people-banned = VETADOS
people-unban = Quitar veto
people-vote = Votar para echar
people-unvote = Retirar tu voto
people-vote-detail = { $votes } de los { $needed } votos necesarios
people-vote-host = No se puede echar al anfitrión
people-vote-too-few = Hacen falta tres personas o más
people-votes = { $votes } de { $needed } para echar
people-leader = Líder
people-pass-lead = Nombrar líder
people-pass-lead-detail = Elegirá la partida, y podrá echar y vetar
people-take-lead = Volver a ser líder
people-take-lead-detail = Alojas la sala, así que siempre puedes

pause-paused = En pausa
pause-menu = Menú
pause-waits = La partida te espera.
pause-offline = Estás jugando sin conexión.
pause-goes-on = La partida sigue, y aún te pueden dar.
pause-watching = La partida sigue, y tú estás mirando.
pause-host = Si te vas, otro jugador se queda con la sala.
pause-guest = La sala sigue abierta cuando te vas.
pause-resume = Continuar
pause-scores = Marcador
pause-end = Terminar partida

maps-title = Elige una arena
maps-all = Ver mapas
maps-suitable = Para { $count } jugadores
maps-others = Para otros grupos
maps-players = De { $fewest } a { $most } jugadores
maps-random = Arena al azar
maps-random-note = Una nueva en cada partida
maps-generated = Arena { $seed }
match-ammo = { $count ->
    [one] { $count } bala
   *[other] { $count } balas
}
match-first-to = { $count ->
    [one] Solo una
   *[other] Al primero en ganar { $count }
}
match-new-arenas = Arenas nuevas
match-sudden-death = Muerte súbita
match-crowded = Apretados: este mapa es para { $most } como mucho.
warm-up = Calentar
warm-up-ready = { $ready } de { $all } listos
warm-up-back = Sala
invite-share = Compartir
invite-no-site = Para un enlace web, mira docs/web.md
