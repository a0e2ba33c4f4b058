### The choice of music, and what its files call the pieces.

settings-track = Match music
settings-track-turns = By turns

data-afterglow = Afterglow
data-ricochet = Ricochet
data-night-shift = Night Shift
data-pressure = Pressure
data-three-shades = Three Shades
