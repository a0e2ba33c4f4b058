### Words that several screens share.

language-name = English
back = Back
cancel = Cancel
leave = Leave
quit = Quit
close-room = Close room
people = People
invite = Invite
settings = Settings
disconnected = Disconnected
percent = { $value }%
seconds = { $value } s
milliseconds = { $value } ms
mode-on-map = { $mode } on { $map }

profile-look = Look
profile-name = Your name

link-bot = { $skill } bot
link-away = Reconnecting
link-host = Host
link-direct = { $ms } ms direct
link-relayed = { $ms } ms relayed
status-offline = offline
status-hosting = hosting
status-direct = direct · { $ms } ms
status-relayed = relayed · { $ms } ms

toast-joined = { $name } joined
toast-watching = { $name } is watching
toast-left = { $name } left
toast-away = { $name } lost their connection
toast-back = { $name } is back
toast-new-host = { $name } now hosts the room
toast-company = Quick Match found other players
toast-you-host = You now host the room
toast-reloaded = Reloaded the content
banner-settings = Your settings are not being saved
banner-settings-ignored = Some of your settings are ignored, and the others apply
banner-content = Playing with the last good version of a file

chat = Chat
chat-unread = Chat ({ $lines })
chat-hint = Say something
