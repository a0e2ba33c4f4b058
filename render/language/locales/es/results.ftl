table-player = JUGADOR
table-score = PUNTOS
table-kills = BAJAS
table-bank-kills = CON REBOTE
table-deaths = MUERTES
table-accuracy = PUNTERÍA
table-ping = PING
table-all-matches = EN TOTAL
table-watching = Mirando:
table-left = Se fue
table-wins =
    { $wins ->
        [one] { $wins } ganada
       *[other] { $wins } ganadas
    }, { $points ->
        [one] { $points } pt
       *[other] { $points } pts
    }

results-draw = Empate
results-you-win = ¡Has ganado!
results-team-wins = ¡Gana tu equipo!
results-winner = Gana { $name }
results-forfeit = Por abandono: todos los rivales se fueron

vote-title = VOTA EL PRÓXIMO MAPA
vote-next = A continuación: { $map }
vote-rematch = Revancha
vote-unit =
    { $votes ->
        [one] voto
       *[other] votos
    }
table-rounds = RONDAS
vote-none = DESPUÉS: LA MISMA ARENA
vote-continue = Continuar
results-by-kills = Empate a puntos: gana por bajas
results-by-deaths = Empate a puntos y bajas: gana por menos muertes
results-best-shot = MEJOR TIRO
results-best-shot-story = { $bounces ->
    [one] { $killer } acertó a { $victim } tras { $bounces } rebote y { $meters } m
   *[other] { $killer } acertó a { $victim } tras { $bounces } rebotes y { $meters } m
}
