### El estudio de sonido.

studio-play = Reproducir
studio-stop = Parar
studio-before = Antes
studio-after = Después
studio-save = Guardar
studio-copy = Copiar y editar
studio-revert = Deshacer
studio-shipped = incluido en el juego
studio-volume = Volumen, dB
studio-pitch = Tono, semitonos
studio-peak = Pico { $level } dBTP
studio-loudness = { $level } LUFS, a { $apart } LU de su grupo
studio-hint = Guarda el archivo de un sonido en cualquier editor y sonará aquí al instante, junto a la versión anterior.
studio-saved = Guardado en { $file }
studio-broken = Se mantiene la última versión buena. { $problem }
