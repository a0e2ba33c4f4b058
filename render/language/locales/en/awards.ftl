award-kills = MOST KILLS
award-kills-figure = { $count ->
    [one] { $count } kill
   *[other] { $count } kills
}
award-bank-kills = BANKER
award-bank-kills-figure = { $count ->
    [one] { $count } bank kill
   *[other] { $count } bank kills
}
award-aim = SHARPSHOOTER
award-aim-figure = { $count }% hit
award-deflects = GOALKEEPER
award-deflects-figure = { $count ->
    [one] { $count } deflect
   *[other] { $count } deflects
}
award-called = CALLED IT
award-called-figure = { $count ->
    [one] { $count } called shot
   *[other] { $count } called shots
}
award-streak = ON A ROLL
award-streak-figure = { $count } in a row
award-bounces = GEOMETER
award-bounces-figure = { $count } bounces
award-revenge = AVENGER
award-revenge-figure = { $count ->
    [one] { $count } score settled
   *[other] { $count } scores settled
}
award-own-shots = OWN WORST ENEMY
award-own-shots-figure = { $count ->
    [one] { $count } own shot
   *[other] { $count } own shots
}
award-shots = TRIGGER-HAPPY
award-shots-figure = { $count ->
    [one] { $count } shot
   *[other] { $count } shots
}
award-deaths = NEVER GAVE UP
award-deaths-figure = { $count } deaths
