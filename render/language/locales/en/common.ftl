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
status-cut-off = looking for the others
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
toast-you-stand-in = The server is gone, so the room goes on from your computer
    .browser = The server is gone, so the room goes on from this tab
toast-server-back = Back on the room's server
toast-silent = Waiting for the host…
toast-cut-off = Playing on, and still looking for the others
toast-expelled = { $name } was sent away
toast-new-leader = { $name } now leads the room
toast-you-lead = You now lead the room
toast-vote = { $name } votes to kick { $target } ({ $votes } of { $needed }, under People)
toast-vote-you = { $name } votes to kick you ({ $votes } of { $needed })
toast-new-invite = The invite was replaced: the old one no longer works
toast-reloaded = Reloaded the content
banner-settings = Your settings are not being saved
banner-settings-ignored = Some of your settings are ignored, and the others apply
banner-content = Playing with the last good version of a file

chat = Chat
chat-unread = Chat ({ $lines })
chat-hint = Say something
chat-team = Team chat
chat-everyone = Everyone
chat-watchers = Watchers
chat-server = SERVER
upload = Upload
download = Download
