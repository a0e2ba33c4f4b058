### La elección de música, y los nombres de las piezas.

settings-track = Música de partida
settings-track-turns = Por turnos

data-afterglow = Resplandor
data-ricochet = Rebote
data-night-shift = Turno de noche
data-pressure = Presión
data-three-shades = Tres tonos
