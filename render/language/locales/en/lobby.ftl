### The lobby, and the pages that open over a room.

lobby-title = LOBBY
lobby-title-practice = PRACTICE
lobby-tab-players = Players
lobby-tab-match = Match
lobby-tab-you = You
lobby-offline = Offline. To play with friends, choose Host in the main menu.
lobby-no-ticket = The room's ticket is on its way…
lobby-ticket = THE TICKET TO THIS ROOM
lobby-ticket-copied = NOW PASTE IT TO FRIENDS
lobby-you = YOU
lobby-watch = Just watch
lobby-team = Team
lobby-team-name = Team { $team }
lobby-start = Start now
lobby-ready = Ready
lobby-not-ready = Not ready
lobby-watching = Watching

await-you-or-out = Be ready within { $seconds } s, or you lose your seat
await-joiners =
    { $count ->
        [one] Waiting for { $count } more player to join
       *[other] Waiting for { $count } more players to join
    }
await-opponent = Waiting for an opponent
await-opponent-leader = Waiting for an opponent: invite a friend, or add a bot
await-start-leader = Press Start now to watch the bots play
await-start = Waiting for the match to be started
await-you = The match starts when you are ready
await-many = Waiting for { $count } players to be ready
await-one = Waiting for { $name }
await-one-and-you = Waiting for you and { $name }
await-two = Waiting for { $first } and { $second }

roster-count = PLAYERS  { $taken } OF { $seats }
roster-add-bot = Add bot
roster-open-seat = Open seat
roster-watching = WATCHING
roster-out-in = Out in { $seconds } s
roster-away = Away

match-title = MATCH
match-chosen-by = Chosen by { $name }
match-map = Map
match-mode = Mode
match-weapon = Weapon
match-weapon-dictated = Set by the mode
match-length = Length
match-target = Score target
match-no-target = None
match-points =
    { $count ->
        [one] { $count } point
       *[other] { $count } points
    }
match-skill = Bot skill
match-power-ups = Power-ups
match-weapon-pickups = Weapon pickups
match-blocking = Orb blocking
match-friendly-fire = Friendly fire
match-rounds =
    { $count ->
        [one] { $count } round
       *[other] { $count } rounds
    }
match-damage = { $damage } damage
match-bounces =
    { $count ->
        [one] { $count } bounce
       *[other] { $count } bounces
    }

lobby-private = PRIVATE ROOM
lobby-local = LISTED ON YOUR NETWORK
lobby-public = PUBLIC ROOM
reach-online = Friends elsewhere can reach it
reach-connecting = Not online yet: finding a relay…
reach-no-relay = No relay: it reaches only your network
reach-lan = It reaches only your network
reach-loopback = It reaches only this computer
invite-help-private = The room is private: only one of these lets anyone in.
invite-help-local = Anyone on your network can come in. Others need one of these.
invite-help-public = Anyone can come in. These show your address, so are for friends.
invite-title = Invite friends
invite-help = Any one of these lets a friend in.
invite-locked = The room is locked, so nobody new can join.
invite-code = ROOM CODE
invite-no-code = The host can read it out.
invite-link = LINK
invite-web-link = LINK, FOR A BROWSER TOO
invite-ticket = TICKET
invite-copy-link = Copy link
invite-copy-ticket = Copy ticket
invite-copied = Copied
invite-too-long = The link is too long for a QR code.

people-help = Choose someone to mute.
people-help-leader = Choose someone to mute, kick or ban.
people-nobody = Nobody else is here yet.
people-lock = Lock room
people-muted = Muted
people-mute = Mute
people-mute-detail = Hides their chat on your screen only. They are not told.
people-kick = Kick
people-kick-detail = Out of the room, but free to come back
people-ban = Ban
people-ban-detail = Out, for as long as this room is open

pause-paused = Paused
pause-menu = Menu
pause-waits = The match waits for you.
pause-offline = You are playing offline.
pause-goes-on = The match goes on, and you can still be hit.
pause-host = If you leave, another player takes the room over.
pause-guest = The room stays open when you leave.
pause-resume = Resume
pause-scores = Scores
pause-end = End match
