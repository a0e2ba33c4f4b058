failure-title = Bankshot se ha detenido
failure-log = Esto también está en { $path }
said-crashed = el juego ha fallado ({ $cause })
said-no-window = no se puede abrir una ventana: hace falta una pantalla y un controlador gráfico con OpenGL 3.1 ({ $cause })
said-no-xwayland = no se puede abrir una ventana: en Wayland hace falta XWayland, así que instálalo o actívalo ({ $cause })
said-no-window-needed = `host`, `join` y `quick` no necesitan ventana con --headless, y `simulate` tampoco.
said-old-opengl = Bankshot necesita OpenGL 3.1, OpenGL ES 3 o WebGL 2, pero el controlador gráfico ofrece { $version }; instala uno más reciente
said-shader = el controlador gráfico rechazó un sombreador: { $cause }
