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
results-most-kills = MÁS BAJAS
results-most-bank-kills = MÁS BAJAS CON REBOTE
results-best-aim = MEJOR PUNTERÍA
results-nobody = Nadie

vote-title = VOTA EL PRÓXIMO MAPA
vote-next = A continuación: { $map }
vote-rematch = Revancha
vote-unit =
    { $votes ->
        [one] voto
       *[other] votos
    }
