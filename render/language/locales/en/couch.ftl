# Several people at one screen.

couch-tag = P{ $number }
couch-press-to-join = Press { $button } to join
couch-take-first = or { $button } to play as P1
couch-keyboard-joins = Join with the keyboard
couch-plug-in = Plug in another gamepad to join
couch-joining = Joining…
couch-pad-gone = Waiting for their gamepad
couch-look = Look
couch-color = Color
couch-kit = Kit
couch-unready = Undo
couch-next = Next
couch-vote = Vote
couch-out = Out
couch-watching = Watching
couch-toast-away = { $name } has lost their gamepad

error-couch-full = at most { $most } people can share a screen
error-no-seat = No seat: { $cause }
error-guest-kicked = { $name } was kicked from the room
phones = Phones
phones-title = Phones as controllers
phones-help = Point a phone's camera at the code. The phone becomes a controller, with its own cards and votes, and its player appears on this screen. There is nothing to install.
phones-no-site = A phone needs the address of the web build, and this copy of the game has none. Publish the site as docs/web.md describes, and start the game with --site and its address.
    .browser = A phone needs the address of this page, which is too long for a QR code.
phones-no-relay = A phone reaches the room only through a relay, and the room has none. Check that you are online.
phones-tile = Scan to play by phone
phones-watch = Watch the big screen
