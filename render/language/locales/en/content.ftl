### The words of the shipped content files, by folder, id and key. The English must match the file.

data-appearances-classic-name = Classic
data-appearances-hornet-name = Hornet
data-appearances-imp-name = Imp
data-appearances-nova-name = Nova
data-appearances-racer-name = Racer
data-appearances-saint-name = Saint
data-appearances-shard-name = Shard
data-appearances-urchin-name = Urchin

data-drones-hive-name = Hive
data-drones-hive-hint = It bursts into mites. Let the rebound take them.
data-drones-lancer-name = Lancer
data-drones-lancer-hint = Hit it while it takes aim, or step aside.
data-drones-mite-name = Mite
data-drones-mite-hint = They come in a line. Shoot along it.
data-drones-warden-name = Warden
data-drones-warden-hint = Its shield faces you. Bank a shot into its back.
data-drones-wisp-name = Wisp
data-drones-wisp-hint = It circles in. Aim ahead of it.

data-kits-archer-name = Archer
data-kits-black-name = Black
data-kits-duelist-name = Duelist
data-kits-gunner-name = Gunner
data-kits-red-name = Red
data-kits-white-name = White

data-materials-brick-name = Brick
data-materials-bumper-name = Bumper
data-materials-felt-name = Felt
data-materials-glass-name = Glass
data-materials-screen-name = Screen

data-floors-conveyor-name = Conveyor
data-floors-ice-name = Ice

data-maps-aquarium-name = Aquarium
data-maps-billiards-name = Billiards
data-maps-breakout-name = Breakout
data-maps-carousel-name = Carousel
data-maps-cell-name = Cell
data-maps-citadel-name = Citadel
data-maps-crossfire-name = Crossfire
data-maps-curtains-name = Curtains
data-maps-foundry-name = Foundry
data-maps-gauntlet-name = Gauntlet
data-maps-grove-name = Grove
data-maps-halo-name = Halo
data-maps-junction-name = Junction
data-maps-mirrors-name = Mirrors
data-maps-orrery-name = Orrery
data-maps-pinball-name = Pinball
data-maps-pinwheel-name = Pinwheel
data-maps-pistons-name = Pistons
data-maps-rink-name = Rink
data-maps-shoebox-name = Shoebox
data-maps-triptych-name = Triptych
data-maps-turbine-name = Turbine
data-maps-wormhole-name = Wormhole

data-modes-collapse-name = Collapse
data-modes-collapse-summary = Outlast the drones as the walls close in. Line them up for combos.
data-modes-deathmatch-name = Deathmatch
data-modes-deathmatch-summary = All against all. A bank shot scores double.
data-modes-draft-name = Draft
data-modes-draft-summary = One life a round. The losers each take a card, and cards stack.
data-modes-duel-name = Duel
data-modes-duel-summary = One against one. A bank shot scores double.
data-modes-gun-game-name = Gun Game
data-modes-gun-game-summary = Each kill hands you the next weapon. Finish the ladder to win.
data-modes-hill-name = King of the Hill
data-modes-hill-summary = A point for each second alone on the hill.
data-modes-instagib-name = Instagib
data-modes-instagib-summary = Railguns, no pickups, and straight back in.
data-modes-last-standing-name = Last Man Standing
data-modes-last-standing-summary = One life each. The last one alive wins.
data-modes-portals-name = Portals
data-modes-portals-summary = Five against five. Hold their portal, as your strength turns into speed.
data-modes-team-deathmatch-name = Team Deathmatch
data-modes-team-deathmatch-summary = Two teams, with their scores added up.

data-music-afterglow-name = Afterglow
data-music-extra-life-name = Extra Life
data-music-night-shift-name = Night Shift
data-music-pressure-name = Pressure
data-music-ricochet-name = Ricochet
data-music-slipstream-name = Slipstream
data-music-three-shades-name = Three Shades

data-palettes-amber-name = Amber
data-palettes-aqua-name = Aqua
data-palettes-emerald-name = Emerald
data-palettes-indigo-name = Indigo
data-palettes-lemon-name = Lemon
data-palettes-lime-name = Lime
data-palettes-magenta-name = Magenta
data-palettes-mint-name = Mint
data-palettes-orchid-name = Orchid
data-palettes-rose-name = Rose
data-palettes-sand-name = Sand
data-palettes-sky-name = Sky
data-palettes-snow-name = Snow
data-palettes-tangerine-name = Tangerine
data-palettes-teal-name = Teal
data-palettes-violet-name = Violet

data-powerups-bounce-name = Extra Bounce
data-powerups-health-name = Health
data-powerups-shield-name = Shield
data-powerups-speed-name = Speed

data-skills-blind-name = Blind
data-skills-easy-name = Easy
data-skills-hard-name = Hard
data-skills-normal-name = Normal

data-weapons-blaster-name = Basic Blaster
data-weapons-bomb-name = Bomb
data-weapons-boomerang-name = Boomerang
data-weapons-bow-name = Bow
data-weapons-grenade-name = Grenade
data-weapons-lance-name = Lance
data-weapons-mine-name = Mine
data-weapons-railgun-name = Railgun
data-weapons-repeater-name = Repeater
data-weapons-scatter-name = Scatter
data-weapons-seeker-name = Seeker
data-weapons-snowball-name = Snowball
data-weapons-splitter-name = Splitter
data-weapons-stasis-name = Stasis Bomb
data-weapons-sword-name = Sword

data-tuning-game-first-team = Blue
data-tuning-game-second-team = Orange

data-objects-hill-name = Hill
data-objects-hill-held = HILL HELD
data-objects-hill-held_by_you = YOU HOLD THE HILL
data-objects-hill-contested = HILL CONTESTED
data-objects-hill-editor_hint = Place the hill for King of the Hill.
data-objects-portals-name = Portal
data-objects-portals-ours = DEFEND
data-objects-portals-theirs = CAPTURE
data-objects-portals-captured = CAPTURE
data-objects-portals-editor_hint = Place the first team's portal. The other goes opposite.

data-modes-ball-name = Ball
data-modes-ball-summary = Knock the ball into their goal. Shots shove, and do not kill.
data-maps-pitch-name = Pitch
data-objects-ball-name = Ball
data-objects-ball-returned = DEAD BALL
data-objects-ball-editor_hint = Place the spot on which the ball starts.
data-objects-goals-name = Goal
data-objects-goals-ours = DEFEND
data-objects-goals-theirs = SCORE
data-objects-goals-captured = GOAL!
data-objects-goals-editor_hint = Place the first team's goal. The other goes opposite.

data-modes-flags-name = Capture the Flag
data-modes-flags-summary = Carry their flag to yours, while yours is home.
data-maps-outposts-name = Outposts
data-objects-flags-name = Flag
data-objects-flags-ours = DEFEND
data-objects-flags-theirs = STEAL
data-objects-flags-taken = FLAG TAKEN
data-objects-flags-dropped = FLAG DROPPED
data-objects-flags-returned = FLAG RETURNED
data-objects-flags-captured = CAPTURE
data-objects-flags-carried_by_you = YOU HAVE THEIR FLAG
data-objects-flags-carried_by_ally = YOUR TEAM HAS THEIR FLAG
data-objects-flags-carried_by_enemy = THEY HAVE YOUR FLAG
data-objects-flags-editor_hint = Place the first team's flag. The other goes opposite.
