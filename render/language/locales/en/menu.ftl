### The main menu, and the ways from it into a room.

menu-tagline = Every miss ricochets.
menu-tagline-double = Kills off a wall score double.
menu-practice = Practice
menu-practice-detail = Any mode against bots, offline
menu-quick = Quick Match
menu-quick-detail = Join the busiest open room, or open one
menu-browse = Browse
menu-browse-detail = See the local and the public rooms
    .browser = See the public rooms
menu-host = Host
menu-host-detail = Open a room, and send friends its ticket
    .browser = Open a room, and send friends its link
menu-join = Join
menu-join-detail = Paste a friend's ticket, or type their code
menu-lesson = Learn to play
menu-problems =
    { $count ->
        [one] { $count } problem in your content
       *[other] { $count } problems in your content
    }
menu-problems-detail = Those files are left out. Packs shows how to mend them.

host-title = Host a room
host-question = Who can see it? Friends with its ticket can always join.
host-private = Private
host-private-detail = Listed nowhere. Only its ticket or code lets anyone in
host-local = Local network
host-local-detail = Listed for the people on your own network
host-public = Public
host-public-detail = Listed for everyone. Strangers come through a relay, and see no address
host-public-direct = Listed for everyone, who can then learn your IP address

join-title = Join a room
join-help = Ask the host for the ticket or the room code in their lobby.
join-field = Ticket or room code
join-paste = Paste
join-hint = Words around a ticket do no harm.
join-offered = This was on your clipboard. Join when you are ready.
join-sound = That looks right.
join-no-text = There is no text on the clipboard.

browse-title = Open rooms
browse-count =
    { $rooms ->
        [one] { $rooms } room
       *[other] { $rooms } rooms
    }
browse-room = ROOM
browse-mode = MODE
browse-map = MAP
browse-people = PEOPLE
browse-now = NOW
browse-ping = PING
browse-where = WHERE
browse-version = Version { $version }
browse-locked = Locked
browse-lobby = In the lobby
browse-playing = Playing
browse-between = Between matches
browse-local = Local
browse-failed = The search has failed
browse-looking = Looking for rooms…
browse-looking-detail = Each shows here as soon as its host answers.
browse-no-relay = No relay answers yet
browse-no-relay-detail = You may be offline. Until one does, only rooms on your own network can be found.
    .browser = A browser finds rooms only through a relay. Check your connection, or try another network.
browse-none = No open rooms so far
browse-none-detail = The search goes on. A private room is never listed: join it by its ticket or code.

wait-search = Looking for a room…
wait-search-detail = If none has space, you will host a public one.
wait-open = Opening your room…
wait-open-detail = Finding the ways for friends to reach you
wait-join = Joining…
wait-join-detail = Looking for the host
wait-reconnect = Reconnecting…
wait-reconnect-detail = Looking for the room. Your seat is being held.
wait-migrate = Changing hosts…
wait-migrate-detail = The room is moving to another computer.
menu-party-detail = Five short matches, one champion
menu-draft-detail = Lose a round, take a card
join-again = Rejoin
join-no-clipboard = There is no text on the clipboard.
    .browser = The browser did not let the game read the clipboard. Choose the field, and paste into it yourself.
