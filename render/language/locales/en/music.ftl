### The choice of music, and what its files call the pieces.

settings-track = Match music
settings-track-turns = By turns
