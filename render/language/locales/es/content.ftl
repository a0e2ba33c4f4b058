data-appearances-classic-name = Clásico
data-appearances-hornet-name = Avispón
data-appearances-imp-name = Diablillo
data-appearances-nova-name = Nova
data-appearances-racer-name = Bólido
data-appearances-saint-name = Santo
data-appearances-shard-name = Esquirla
data-appearances-urchin-name = Erizo

data-drones-hive-name = Colmena
data-drones-hive-hint = Estalla en ácaros. Deja que el rebote se los lleve.
data-drones-lancer-name = Lancero
data-drones-lancer-hint = Dale mientras apunta, o hazte a un lado.
data-drones-mite-name = Ácaro
data-drones-mite-hint = Vienen en fila. Dispara a lo largo de ella.
data-drones-warden-name = Guardián
data-drones-warden-hint = Su escudo te mira. Dale por la espalda, de rebote.
data-drones-wisp-name = Chispa
data-drones-wisp-hint = Se acerca en círculos. Apunta por delante.

data-kits-archer-name = Arquero
data-kits-black-name = Negro
data-kits-duelist-name = Duelista
data-kits-gunner-name = Pistolero
data-kits-red-name = Rojo
data-kits-white-name = Blanco

data-maps-cell-name = Celda
data-maps-crossfire-name = Fuego cruzado
data-maps-foundry-name = Fundición
data-maps-gauntlet-name = Pasadizo
data-maps-pinwheel-name = Molinete
data-maps-triptych-name = Tríptico

data-modes-collapse-name = Colapso
data-modes-collapse-summary = Resiste a los drones mientras los muros se cierran. Alinéalos para hacer combos.
data-modes-deathmatch-name = Todos contra todos
data-modes-deathmatch-summary = Sin equipos. Un tiro con rebote vale doble.
data-modes-duel-name = Duelo
data-modes-duel-summary = Uno contra uno. Un tiro con rebote vale doble.
data-modes-gun-game-name = Carrera de armas
data-modes-gun-game-summary = Cada baja te da la siguiente arma. Gana quien las pase todas.
data-modes-hill-name = Rey de la colina
data-modes-hill-summary = Un punto por cada segundo a solas en la colina.
data-modes-last-standing-name = Último en pie
data-modes-last-standing-summary = Una sola vida. Gana el último en pie.
data-modes-portals-name = Portales
data-modes-portals-summary = Cinco contra cinco. Toma su portal, mientras tu fuerza se vuelve rapidez.
data-modes-team-deathmatch-name = Por equipos
data-modes-team-deathmatch-summary = Dos equipos, que suman sus puntos.

data-music-afterglow-name = Resplandor
data-music-night-shift-name = Turno de noche
data-music-pressure-name = Presión
data-music-ricochet-name = Rebote
data-music-three-shades-name = Tres tonos

data-palettes-amber-name = Ámbar
data-palettes-aqua-name = Agua
data-palettes-emerald-name = Esmeralda
data-palettes-indigo-name = Índigo
data-palettes-lemon-name = Limón
data-palettes-lime-name = Lima
data-palettes-magenta-name = Magenta
data-palettes-mint-name = Menta
data-palettes-orchid-name = Orquídea
data-palettes-rose-name = Rosa
data-palettes-sand-name = Arena
data-palettes-sky-name = Cielo
data-palettes-snow-name = Nieve
data-palettes-tangerine-name = Mandarina
data-palettes-teal-name = Turquesa
data-palettes-violet-name = Violeta

data-powerups-bounce-name = Rebote extra
data-powerups-health-name = Salud
data-powerups-shield-name = Escudo
data-powerups-speed-name = Velocidad

data-skills-easy-name = Fácil
data-skills-hard-name = Difícil
data-skills-normal-name = Normal

data-weapons-blaster-name = Bláster básico
data-weapons-bomb-name = Bomba
data-weapons-bow-name = Arco
data-weapons-railgun-name = Cañón de riel
data-weapons-repeater-name = Repetidor
data-weapons-scatter-name = Escopeta
data-weapons-stasis-name = Bomba de estasis
data-weapons-sword-name = Espada

data-tuning-game-first-team = Azul
data-tuning-game-second-team = Naranja

data-objects-hill-name = Colina
data-objects-hill-held = COLINA TOMADA
data-objects-hill-held_by_you = LA COLINA ES TUYA
data-objects-hill-contested = COLINA EN DISPUTA
data-objects-hill-editor_hint = Pon la colina de Rey de la colina.
data-objects-portals-name = Portal
data-objects-portals-ours = DEFIENDE
data-objects-portals-theirs = CAPTURA
data-objects-portals-captured = CAPTURA
data-objects-portals-editor_hint = Pon el portal del primer equipo. El otro va enfrente.

data-modes-ball-name = Balón
data-modes-ball-summary = Mete el balón en su portería. Los disparos empujan y no matan.
data-maps-pitch-name = Cancha
data-objects-ball-name = Balón
data-objects-ball-returned = BALÓN PARADO
data-objects-ball-editor_hint = Pon el punto en el que empieza el balón.
data-objects-goals-name = Portería
data-objects-goals-ours = DEFIENDE
data-objects-goals-theirs = MARCA
data-objects-goals-captured = ¡GOL!
data-objects-goals-editor_hint = Pon la portería del primer equipo. La otra va enfrente.

data-modes-flags-name = Captura la bandera
data-modes-flags-summary = Lleva su bandera hasta la tuya, mientras la tuya esté en casa.
data-maps-outposts-name = Fortines
data-objects-flags-name = Bandera
data-objects-flags-ours = DEFIENDE
data-objects-flags-theirs = ROBA
data-objects-flags-taken = BANDERA ROBADA
data-objects-flags-dropped = BANDERA CAÍDA
data-objects-flags-returned = BANDERA RECUPERADA
data-objects-flags-captured = CAPTURA
data-objects-flags-carried_by_you = TIENES SU BANDERA
data-objects-flags-carried_by_ally = TU EQUIPO TIENE SU BANDERA
data-objects-flags-carried_by_enemy = TIENEN TU BANDERA
data-objects-flags-editor_hint = Pon la bandera del primer equipo. La otra va enfrente.
