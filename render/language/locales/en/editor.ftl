### The map editor.

editor-title = Map editor
editor-new = New map
editor-unnamed = My map
editor-drafts = Unsaved work
editor-own = Your maps
editor-shipped = Start from a copy

editor-undo = Undo
editor-redo = Redo
editor-save = Save
editor-play = Play
editor-fit = Fit
editor-unsaved = Not saved
editor-way-back = F5 goes back to the editor
    .browser = F9 goes back to the editor

editor-select = Select
editor-wall = Wall
editor-spawn = Spawn
editor-pickup = Pickup
editor-aim = Shot
editor-pan = Pan
editor-hint-select = Drag a piece to move it, a dot to size or turn it, or the floor to select several.
editor-hint-wall = Drag from one end of a wall to the other, or click for a post.
editor-hint-spawn = Place a spawn for each player that the map should seat.
editor-hint-pickup = Place a pickup, then choose what it gives.
editor-hint-aim = Drag to aim a shot that stays while you move the walls. Click to clear it.
editor-hint-pan = Drag to slide the map.
editor-hint-no-pointer = { $accept } brings up a cursor on the map.
editor-hint-cursor = { $accept } takes hold and lets go. { $back } puts the cursor away.
editor-shot =
    { $bounces ->
        [one] { $degrees }°, { $bounces } bounce, { $meters } m
       *[other] { $degrees }°, { $bounces } bounces, { $meters } m
    }

editor-tab-build = Build
editor-tab-colors = Colors
editor-author-caption = Made by
editor-tab-share = Share
editor-off = Off
editor-meters = { $value } m
editor-snap = Snap
editor-symmetry = Symmetry
editor-left-right = Left, right
editor-top-bottom = Top, bottom
editor-quarters = Both mirrors
editor-turns = Turned × { $count }
editor-tracer = Tracer
editor-pieces = { $count } pieces
editor-duplicate = Duplicate
editor-delete = Delete
editor-symmetrize = Add missing twins
editor-length = Length
editor-thickness = Thickness
editor-radius = Radius
editor-angle = Angle
editor-gives = Gives
editor-any-power-up = Power-ups
editor-any-weapon = Weapons
editor-anything = Anything
editor-one-of = One of { $count }
editor-name = The map's name
editor-width = Width
editor-height = Height
editor-try-in = Play as
editor-census =
    Seats: { $seats }. Spawns: { $spawns }.
    Walls: { $walls }. Pickups: { $pickups }.
editor-zones = With no hill placed, it is near the center. With no portals, they are on the two spawns farthest apart.
editor-theme = Theme
editor-own-theme = Your own
editor-pattern = Pattern
editor-squares = Squares
editor-diamonds = Diamonds
editor-triangles = Triangles
editor-hexagons = Hexagons
editor-walls = Walls
editor-accent = Middle
editor-grid = Grid
editor-floor = Floor

editor-keys = Keys
editor-key-play = Play, and come back
editor-key-turn = Turn a piece or the shot
editor-key-nudge = Nudge
editor-key-add = Add to the selection
editor-key-copy = Copy, paste
editor-key-undo = Undo, redo
editor-key-aids = Snap, symmetry
editor-key-zoom = Zoom
editor-key-pan = Drag the view

editor-sound = No problems
editor-problems =
    { $count ->
        [one] { $count } problem
       *[other] { $count } problems
    }
editor-warnings =
    { $count ->
        [one] { $count } warning
       *[other] { $count } warnings
    }
editor-outside = { $piece } outside the arena
editor-buried = { $piece } in or against a wall
editor-cut-off = { $piece } cut off from the spawns
editor-stacked = { $piece } on top of another
editor-mistakes =
    { $count ->
        [one] { $count } mistake in the file
       *[other] { $count } mistakes in the file
    }
editor-no-mistakes = No mistakes in the file
editor-all-mended = The game can read every line now.
editor-mistake = Line { $line }: { $message }
editor-has-mistakes = Line { $line }: { $message }. To mend it, choose the count of problems above.
editor-broken-syntax = line { $line } must be mended before the map can be changed. Choose the count of problems above
editor-inherited-marker = that marker comes from the map that this one extends, so it can only be moved
editor-empty-line = Line { $line } is empty
editor-long-line = This line is too long to retype here.
editor-earlier-lines = Earlier lines
editor-add-line = Add a line
editor-delete-line = Delete line { $line }
editor-next-mistake = Next mistake
editor-to-map = To the map
editor-mend-first = Mend what is marked in red, and then the map can be played.

editor-saved = Saved { $file }
editor-saved-offered = Saved, and on offer in the lobby: { $file }
    .browser = Saved in this browser, and on offer in the lobby
editor-saved-flawed =
    { $count ->
        [one] Saved. The game leaves this map out until its problem is mended.
       *[other] Saved. The game leaves this map out until its { $count } problems are mended.
    }
editor-restored = Here is the work that you had not saved. Undo takes it away.
editor-no-draft = A crash would lose your unsaved work. { $cause }
editor-leave-title = Save this map?
editor-leave-detail = It has changes that are not saved.
editor-discard = Discard
editor-changed-title = The file has changed
editor-changed-detail = Something else has saved it since you opened it. If you load it, Undo brings your version back.
editor-load-theirs = Load it
editor-replace = Replace it

editor-last-spawns = a map needs two spawns, so the last two stay
editor-unloadable = the game could not load that: { $cause }
error-read-only = it is read-only

editor-teleporter = Teleporter
editor-zone = Zone
editor-hint-teleporter = Drag from one disc to the other, or click for a pair across the map.
editor-hint-zone = Drag from corner to corner, then choose its floor.
editor-shape = Shape
editor-box = Box
editor-round = Round
editor-material = Material
editor-solid = Solid
editor-anyone = Anyone
editor-motion = Motion
editor-still = Still
editor-spins = Spins
editor-orbits = Orbits
editor-slides = Slides
editor-speed = Speed
editor-degrees-a-second = { $value }°/s
editor-pivot = Pivot { $axis }
editor-slide = Slide { $axis }
editor-period = Period
editor-play-motion = Animate
editor-heat = Deaths
editor-heat-waiting = Bots play once the map has no problems.
editor-heat-running = Bots are playing. Deaths: { $count }
editor-heat-done = Deaths of bots: { $count }
editor-fewest = Fewest players
editor-most = Most players
editor-too-fast = This wall moves too fast
editor-crushes = This wall could crush an orb
editor-in-walls-way = { $piece } in the way of a wall
editor-one-team = The other team has no spawn
editor-play-key = F5
    .browser = F9
editor-not-map = the editor cannot open { $file } as a map: { $cause }
