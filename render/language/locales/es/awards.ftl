award-kills = MÁS BAJAS
award-kills-figure = { $count ->
    [one] { $count } baja
   *[other] { $count } bajas
}
award-bank-kills = REY DEL REBOTE
award-bank-kills-figure = { $count ->
    [one] { $count } baja con rebote
   *[other] { $count } bajas con rebote
}
award-aim = MEJOR PUNTERÍA
award-aim-figure = { $count } % de aciertos
award-deflects = GUARDAMETA
award-deflects-figure = { $count ->
    [one] { $count } desvío
   *[other] { $count } desvíos
}
award-called = LO CANTÓ
award-called-figure = { $count ->
    [one] { $count } tiro cantado
   *[other] { $count } tiros cantados
}
award-streak = EN RACHA
award-streak-figure = { $count } seguidas
award-bounces = GEÓMETRA
award-bounces-figure = { $count } rebotes
award-revenge = VENGANZA
award-revenge-figure = { $count ->
    [one] { $count } cuenta saldada
   *[other] { $count } cuentas saldadas
}
award-own-shots = SU PEOR ENEMIGO
award-own-shots-figure = { $count ->
    [one] { $count } tiro propio
   *[other] { $count } tiros propios
}
award-shots = GATILLO FÁCIL
award-shots-figure = { $count ->
    [one] { $count } disparo
   *[other] { $count } disparos
}
award-deaths = NUNCA SE RINDE
award-deaths-figure = { $count } muertes
