### La lista de repeticiones y el reproductor.

replays-title = Repeticiones
replays-all = Todas
replays-kept-only = Conservadas
replays-when = CUÁNDO
replays-match = PARTIDA
replays-length = DURACIÓN
replays-players = JUGADORES
replays-outcome = RESULTADO
replays-keep = Conservar
replays-kept = Conservada
replays-delete = ¿Borrarla?
replays-score = { $score } puntos
replays-cut = Cortada
replays-unfinished = Sin terminar
replays-budget = { $used } de { $budget } MB en uso. Se borran las más antiguas, salvo las conservadas.
replays-no-budget = Aquí no se borra nada para hacer sitio.
replays-none = Aún no hay repeticiones
replays-none-detail = Cada partida que juegas se graba y aparece aquí.
replays-none-kept = Aún no conservas ninguna
replays-none-kept-detail = Una repetición conservada nunca se borra para hacer sitio.
replays-just-now = Ahora mismo
replays-minutes-ago = Hace { $count } min
replays-hours-ago =
    { $count ->
        [one] Hace { $count } hora
       *[other] Hace { $count } horas
    }
replays-days-ago =
    { $count ->
        [one] Hace { $count } día
       *[other] Hace { $count } días
    }

replay-play = Reproducir
replay-pause = Pausa
replay-kill = Baja { $number } / { $count }
replay-rank = #{ $rank } de { $count }
replay-speed = { $percent } %
replay-arena = Toda la arena
replay-reel = Mejores tiros
replay-whole = Toda la partida
replay-meters = { $meters } m
replay-clip = Iniciar clip
replay-save-clip = Guardar clip
replay-marking = Ve al otro extremo del clip y guárdalo: { $seconds } de { $most } s como máximo
replay-filming = Filmando el clip… { $percent } %
replay-encoding = Creando el GIF…
replay-saved = Guardado en { $path }
    .browser = Descargado: { $path }
replay-cut = La grabación se corta aquí.
replay-keys-pause = Espacio
replay-keys-seek = Flechas
replay-keys-kills = RePág AvPág
replay-hint-seek = Buscar
replay-hint-kills = Bajas
replay-hint-step = Paso
replay-hint-speed = Velocidad
replay-hint-view = Vista

error-cannot-play = no se puede reproducir { $path }: { $cause }
error-cannot-record = no se puede grabar en { $path }: { $cause }
error-cannot-change = no se puede cambiar { $path }: { $cause }
error-slow-disk = el disco es demasiado lento
error-name-taken = ya hay un archivo con ese nombre
error-not-replay = no es una repetición de Bankshot
error-newer-replay = su formato es el { $format }, que requiere un Bankshot más reciente
error-empty-replay = está cortada o dañada antes de que empiece la partida
error-replay-content = su contenido tiene un problema: { $cause }
