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

seat-take = Take a seat
seat-wait = Wait for a seat
seat-waiting = In line for a seat
seat-in-menu = “{ $offer }” is in the menu.
seat-benched = You were not ready in time, so you are watching.

await-you-or-out = Be ready in { $seconds } s, or the match starts without you
await-timer = Starting in { $seconds } s, without whoever is not ready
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
roster-out-in = { $seconds } s left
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
match-rounds = Rounds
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
    .browser = No relay answers, so nobody can join
reach-lan = It reaches only your network
reach-loopback = It reaches only this computer
invite-help-private = The room is private: only one of these lets anyone in.
invite-help-local = Anyone on your network can come in. Others need one of these.
invite-help-public = Anyone can come in. These show your address, so are for friends.
    .browser = Anyone can come in. These lead a friend straight here.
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
invite-replace = Replace invite
invite-replace-question = Replace the invite?
invite-replace-consequence = Every ticket, link, QR code and room code given out so far stops working, for good. Everyone who is in the room stays, and can give out the new invite. A listed room stays listed.

people-help = Choose someone to mute, or to vote out.
people-help-host = Choose the leader to take the lead back.
people-help-leader = Choose someone to mute, kick, ban or make leader.
people-nobody = Nobody else is here yet.
people-lock = Lock room
people-muted = Muted
people-mute = Mute
people-mute-detail = Hides their chat on your screen only. They are not told.
people-kick = Kick
people-kick-detail = Out of the room, but free to come back
people-ban = Ban
people-ban-detail = Out, until the ban is lifted
people-ban-question = Ban { $name } from this room?
people-ban-consequence = They leave at once, with anyone who shares their screen, and cannot come back. The leader can lift the ban under People.
people-banned = BANNED
people-unban = Lift ban
people-vote = Vote to kick
people-unvote = Take back your vote
people-vote-detail = { $votes } of the { $needed } votes needed
people-vote-host = The host cannot be voted out
people-vote-too-few = A vote takes three people or more
people-votes = { $votes } of { $needed } to kick
people-leader = Leader
people-pass-lead = Make leader
people-pass-lead-detail = They choose the match, and can kick and ban
people-take-lead = Take the lead back
people-take-lead-detail = You host the room, so you always can

pause-paused = Paused
pause-menu = Menu
pause-waits = The match waits for you.
pause-offline = You are playing offline.
pause-goes-on = The match goes on, and you can still be hit.
pause-watching = The match goes on, and you are watching.
pause-host = If you leave, another player takes the room over.
pause-guest = The room stays open when you leave.
pause-resume = Resume
pause-scores = Scores
pause-end = End match

maps-title = Choose an arena
maps-all = All maps
maps-suitable = Good for { $count } players
maps-others = For other head counts
maps-players = { $fewest } to { $most } players
maps-random = Random arena
maps-random-note = A new one each match
maps-generated = Arena { $seed }
match-ammo = { $count } ammo
match-first-to = { $count ->
    [one] Just one
   *[other] First to { $count }
}
match-new-arenas = New arenas
match-sudden-death = Sudden death
match-crowded = Crowded: this map is made for up to { $most }.
warm-up = Warm up
warm-up-ready = { $ready } of { $all } ready
warm-up-back = Lobby
invite-share = Share
invite-no-site = For a browser link, see docs/web.md
