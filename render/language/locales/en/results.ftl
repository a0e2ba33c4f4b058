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

vote-title = VOTE FOR THE NEXT MAP
vote-next = Next up: { $map }
vote-rematch = Rematch
vote-unit =
    { $votes ->
        [one] vote
       *[other] votes
    }
table-rounds = ROUNDS
vote-none = NEXT: THE SAME ARENA
vote-continue = Continue
results-by-kills = Level on points, and won on kills
results-by-deaths = Level on points and kills, and won on fewer deaths
results-best-shot = BEST SHOT
results-best-shot-story = { $bounces ->
    [one] { $killer } hit { $victim } after { $bounces } bounce and { $meters } m
   *[other] { $killer } hit { $victim } after { $bounces } bounces and { $meters } m
}
