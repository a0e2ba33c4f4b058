failure-title = Bankshot se ha detenido
failure-log = Esto también está en { $path }
failure-crashed = el juego ha fallado ({ $cause })
failure-no-window = no se puede abrir una ventana: hace falta una pantalla y un controlador gráfico con OpenGL 3.1 ({ $cause })
failure-no-xwayland = no se puede abrir una ventana: en Wayland hace falta XWayland, así que instálalo o actívalo ({ $cause })
failure-no-window-needed = `host`, `join` y `quick` no necesitan ventana con --headless, y `simulate` tampoco.
failure-old-opengl = Bankshot necesita OpenGL 3.1, OpenGL ES 3 o WebGL 2, pero el controlador gráfico ofrece { $version }; instala uno más reciente
failure-shader = el controlador gráfico rechazó un sombreador: { $cause }
