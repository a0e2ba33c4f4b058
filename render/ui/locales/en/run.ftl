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
run-retry-waiting = Waiting for the others
run-lobby = Lobby
run-banner = Best scores

run-menu-detail = Survive the drones as the walls close in
run-menu-best = Beat your best: { $score }
run-shrinking = Closing walls

data-collapse = Collapse
data-collapse-summary = Outlast the drones as the walls close in. Line them up for combos.
data-cell = Cell
data-mite = Mite
data-mite-hint = They come in a line. Shoot along it.
data-lancer = Lancer
data-lancer-hint = Hit it while it takes aim, or step aside.
data-warden = Warden
data-warden-hint = Its shield faces you. Bank a shot into its back.
data-hive = Hive
data-hive-hint = It bursts into mites. Let the rebound take them.
data-wisp = Wisp
data-wisp-hint = It circles in. Aim ahead of it.
