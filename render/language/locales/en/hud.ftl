hud-you = You
hud-bank-shot = { $bounces ->
    [one] BANK SHOT
   *[other] BANK SHOT ×{ $bounces }
}
hud-shot = shot
hud-shot-teammate = shot teammate
hud-own-shot-yours = met your own shot
hud-own-shot-theirs = met their own shot
hud-go = GO
hud-end = END
hud-get-ready = Get ready
hud-killed-by-yourself = You met your own shot
hud-killed-by = Shot by
hud-banked-by = Bank shot by
hud-back-in = Back in { $seconds }
hud-out-watching = You are out  ·  watching
hud-watching = Watching
hud-watch-next = ·  Fire for the next player
hud-final-shot = FINAL SHOT
hud-skip = Fire to skip
hud-skipped = Waiting for the others
hud-left = { $left } OF { $all } LEFT
hud-rung = RUNG { $rung } OF { $rungs }
hud-first-to = FIRST TO { $target }
