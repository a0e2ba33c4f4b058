language-name = Español
back = Volver
cancel = Cancelar
leave = Salir
quit = Salir del juego
close-room = Cerrar sala
people = Gente
invite = Invitar
settings = Ajustes
disconnected = Sin conexión
percent = { $value } %
seconds = { $value } s
milliseconds = { $value } ms
mode-on-map = { $mode } en { $map }

profile-look = Aspecto
profile-name = Tu nombre

link-bot = Bot { $skill }
link-away = Reconectando
link-host = Anfitrión
link-direct = { $ms } ms directo
link-relayed = { $ms } ms por relé
status-offline = sin red
status-hosting = anfitrión
status-direct = directo · { $ms } ms
status-relayed = por relé · { $ms } ms

toast-joined = { $name } ha entrado
toast-watching = { $name } está mirando
toast-left = { $name } se ha ido
toast-away = { $name } perdió la conexión
toast-back = { $name } ha vuelto
toast-new-host = { $name } aloja ahora la sala
toast-company = La partida rápida ha encontrado a más gente
toast-you-host = Ahora alojas tú la sala
toast-reloaded = Contenido recargado
banner-settings = Tus ajustes no se están guardando
banner-settings-ignored = Se ignora parte de tus ajustes, y el resto se mantiene
banner-content = Se usa la última versión válida de un archivo

chat = Chat
chat-unread = Chat ({ $lines })
chat-hint = Di algo
