### The scoreboard, the results and the vote.

table-player = PLAYER
table-score = SCORE
table-kills = KILLS
table-bank-kills = BANK KILLS
table-deaths = DEATHS
table-accuracy = ACCURACY
table-ping = PING
table-all-matches = ALL MATCHES
table-watching = Watching:
table-left = Left
table-wins =
    { $wins ->
        [one] { $wins } win
       *[other] { $wins } wins
    }, { $points ->
        [one] { $points } pt
       *[other] { $points } pts
    }

results-draw = Draw
results-you-win = You win!
results-team-wins = Your team wins!
results-winner = { $name } wins
results-forfeit = By forfeit: every rival left the match
results-most-kills = MOST KILLS
results-most-bank-kills = MOST BANK KILLS
results-best-aim = BEST AIM
results-nobody = Nobody

vote-title = VOTE FOR THE NEXT MAP
vote-next = Next up: { $map }
vote-rematch = Rematch
vote-unit =
    { $votes ->
        [one] vote
       *[other] votes
    }
