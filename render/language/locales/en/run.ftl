run-wave = WAVE { $number }
run-drones = { $count ->
    [one] 1 DRONE
   *[other] { $count } DRONES
}
run-score = SCORE
run-best = BEST { $score }
run-new-best = NEW BEST
run-combo = COMBO ×{ $count }

run-over = RUN OVER
run-time = TIME
run-reached = WAVE
run-kills = DRONES
run-top-combo = TOP COMBO
run-short-of = { $points } short of your best, { $score }
run-equal = Level with your best
run-beaten = { $points } more than your old best
run-first = Your first score. Now beat it.
run-unranked = Not saved: this run was not played by the usual rules.
run-retry = Try again
run-leavers = { $count } who left: { $points }
run-retry-waiting = Waiting for the others
run-lobby = Lobby
run-banner = Best scores

run-menu-detail = Survive the drones as the walls close in
run-menu-best = Beat your best: { $score }
run-shrinking = Closing walls
