### La elección de música, y los nombres de las piezas.

settings-track = Música de partida
settings-track-turns = Por turnos
