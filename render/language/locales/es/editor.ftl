### The map editor.

editor-title = Editor de mapas
editor-new = Nuevo mapa
editor-unnamed = Mi mapa
editor-drafts = Trabajo sin guardar
editor-own = Tus mapas
editor-shipped = Empezar con una copia

editor-undo = Deshacer
editor-redo = Rehacer
editor-save = Guardar
editor-play = Jugar
editor-fit = Todo
editor-unsaved = Sin guardar
editor-way-back = F5 vuelve al editor
    .browser = F9 vuelve al editor

editor-select = Elegir
editor-wall = Muro
editor-spawn = Salida
editor-pickup = Objeto
editor-aim = Tiro
editor-pan = Vista
editor-hint-select = Arrastra una pieza para moverla, un punto para estirarla o girarla, o el suelo para elegir varias.
editor-hint-wall = Arrastra de un extremo del muro al otro, o haz clic para poner un poste.
editor-hint-spawn = Pon una salida por cada jugador que deba caber en el mapa.
editor-hint-pickup = Pon un objeto y elige qué da.
editor-hint-aim = Arrastra para fijar un tiro que se queda mientras mueves los muros. Un clic lo quita.
editor-hint-pan = Arrastra para deslizar el mapa.
editor-hint-no-pointer = { $accept } muestra un cursor en el mapa.
editor-hint-cursor = { $accept } agarra y suelta. { $back } quita el cursor.
editor-shot =
    { $bounces ->
        [one] { $degrees }°, { $bounces } rebote, { $meters } m
       *[other] { $degrees }°, { $bounces } rebotes, { $meters } m
    }

editor-tab-build = Piezas
editor-tab-colors = Colores
editor-author-caption = Hecho por
editor-tab-share = Enviar
editor-off = No
editor-meters = { $value } m
editor-snap = Ajuste
editor-symmetry = Simetría
editor-left-right = Izq. y der.
editor-top-bottom = Arriba, abajo
editor-quarters = Dos espejos
editor-turns = Giro × { $count }
editor-tracer = Trazador
editor-pieces = { $count } piezas
editor-duplicate = Duplicar
editor-delete = Borrar
editor-symmetrize = Añadir los gemelos que falten
editor-length = Largo
editor-thickness = Grosor
editor-radius = Radio
editor-angle = Ángulo
editor-gives = Da
editor-any-power-up = Mejoras
editor-any-weapon = Armas
editor-anything = De todo
editor-one-of = Uno de { $count }
editor-name = Nombre del mapa
editor-width = Ancho
editor-height = Alto
editor-try-in = Probar en
editor-census =
    Plazas: { $seats }. Salidas: { $spawns }.
    Muros: { $walls }. Objetos: { $pickups }.
editor-zones = Si no pones colina, queda cerca del centro. Si no pones portales, quedan en las dos salidas más alejadas.
editor-theme = Tema
editor-own-theme = Propio
editor-pattern = Trama
editor-squares = Cuadros
editor-diamonds = Rombos
editor-triangles = Triángulos
editor-hexagons = Hexágonos
editor-walls = Muros
editor-accent = Centro
editor-grid = Rejilla
editor-floor = Suelo

editor-keys = Teclas
editor-key-play = Jugar y volver
editor-key-turn = Girar pieza o tiro
editor-key-nudge = Mover un paso
editor-key-add = Sumar a lo elegido
editor-key-copy = Copiar, pegar
editor-key-undo = Deshacer, rehacer
editor-key-aids = Ajuste, simetría
editor-key-zoom = Acercar
editor-key-pan = Arrastrar la vista

editor-sound = Sin problemas
editor-problems =
    { $count ->
        [one] { $count } problema
       *[other] { $count } problemas
    }
editor-warnings =
    { $count ->
        [one] { $count } aviso
       *[other] { $count } avisos
    }
editor-outside = { $piece } fuera de la arena
editor-buried = { $piece } en un muro o contra él
editor-cut-off = { $piece } sin camino a las salidas
editor-stacked = { $piece } encima de su igual
editor-mistakes =
    { $count ->
        [one] { $count } error en el archivo
       *[other] { $count } errores en el archivo
    }
editor-no-mistakes = El archivo no tiene errores
editor-all-mended = El juego ya puede leer todas las líneas.
editor-mistake = Línea { $line }: { $message }
editor-has-mistakes = Línea { $line }: { $message }. Para arreglarlo, elige el contador de problemas de arriba.
editor-broken-syntax = hay que arreglar la línea { $line } antes de cambiar el mapa. Elige el contador de problemas de arriba
editor-inherited-marker = esa marca viene del mapa en el que se basa este, así que solo se puede mover
editor-empty-line = La línea { $line } está vacía
editor-long-line = Esta línea es demasiado larga para editarla aquí.
editor-earlier-lines = Líneas anteriores
editor-add-line = Añadir una línea
editor-delete-line = Borrar la línea { $line }
editor-next-mistake = Siguiente error
editor-to-map = Ir al mapa
editor-mend-first = Arregla lo marcado en rojo para poder jugar el mapa.

editor-saved = Guardado en { $file }
editor-saved-offered = Guardado, y disponible en la sala: { $file }
    .browser = Guardado en este navegador, y disponible en la sala
editor-saved-flawed =
    { $count ->
        [one] Guardado. El juego omite este mapa hasta que arregles su problema.
       *[other] Guardado. El juego omite este mapa hasta que arregles sus { $count } problemas.
    }
editor-restored = Aquí está lo que no habías guardado. Deshacer lo quita.
editor-no-draft = Un fallo perdería tu trabajo sin guardar. { $cause }
editor-leave-title = ¿Guardar este mapa?
editor-leave-detail = Tiene cambios sin guardar.
editor-discard = Descartar
editor-changed-title = El archivo ha cambiado
editor-changed-detail = Otro programa lo ha guardado desde que lo abriste. Si lo cargas, Deshacer recupera tu versión.
editor-load-theirs = Cargarlo
editor-replace = Reemplazarlo

editor-last-spawns = un mapa necesita dos salidas, así que las dos últimas se quedan
editor-unloadable = el juego no podría cargar eso: { $cause }
error-read-only = es de solo lectura

editor-teleporter = Teleporte
editor-zone = Zona
editor-hint-teleporter = Arrastra de un disco al otro, o haz clic para un par a ambos lados del mapa.
editor-hint-zone = Arrastra de una esquina a otra y elige su suelo.
editor-shape = Forma
editor-box = Caja
editor-round = Redonda
editor-material = Material
editor-solid = Macizo
editor-anyone = Cualquiera
editor-motion = Movimiento
editor-still = Fijo
editor-spins = Gira
editor-orbits = Orbita
editor-slides = Se desliza
editor-speed = Velocidad
editor-degrees-a-second = { $value }°/s
editor-pivot = Eje { $axis }
editor-slide = Recorrido { $axis }
editor-period = Periodo
editor-play-motion = Animar
editor-heat = Bajas
editor-heat-waiting = Los bots juegan cuando el mapa no tiene errores.
editor-heat-running = Los bots están jugando. Bajas: { $count }
editor-heat-done = Bajas de bots: { $count }
editor-fewest = Mín. jugadores
editor-most = Máx. jugadores
editor-too-fast = Este muro se mueve demasiado rápido
editor-crushes = Este muro podría aplastar a un orbe
editor-in-walls-way = { $piece } en el camino de un muro
editor-one-team = El otro equipo no tiene dónde aparecer
editor-play-key = F5
    .browser = F9
editor-not-map = el editor no puede abrir { $file } como mapa: { $cause }
