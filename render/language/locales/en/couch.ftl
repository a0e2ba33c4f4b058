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
