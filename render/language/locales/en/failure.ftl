### The dialog for a game that cannot start, or has crashed.

failure-title = Bankshot has stopped
failure-log = This is also in { $path }
failure-crashed = the game has crashed ({ $cause })
failure-no-window = cannot open a window: it needs a display, and a graphics driver with OpenGL 3.1 ({ $cause })
failure-no-xwayland = cannot open a window: on Wayland it needs XWayland, so install or enable that ({ $cause })
failure-no-window-needed = `host`, `join` and `quick` need no window with --headless, and nor does `simulate`.
failure-old-opengl = Bankshot needs OpenGL 3.1, OpenGL ES 3 or WebGL 2, but the graphics driver offers { $version }; install a newer one
failure-shader = the graphics driver refused a shader: { $cause }
