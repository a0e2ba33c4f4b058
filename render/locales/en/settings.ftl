### The Settings screen.

settings-game = Game
settings-picture = Picture
settings-sound = Sound
settings-off = Off
settings-language = Language
settings-language-system = System ({ $language })
settings-scale = Interface scale
settings-preview = Aim preview
settings-region = Region
settings-region-note = Where the relay is that connects players who cannot reach each other directly.
settings-quality = Quality
settings-low = Low
settings-medium = Medium
settings-high = High
settings-fullscreen = Fullscreen
settings-shake = Screen shake
settings-color-blind = Color-blind palettes
settings-vision-typical = Off
settings-vision-red-green = Red-green
settings-vision-blue-yellow = Blue-yellow
settings-reduce-motion = Reduce Motion
settings-reduce-motion-note = Stops all shake, flashes and color fringes, and holds the menus still.
settings-master = Overall volume
settings-effects = Effects
settings-music = Music
settings-interface = Menus
