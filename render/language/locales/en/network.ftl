### The network overlay.

net-round-trip = Round trip
net-loss = Loss
net-received = Received
net-sent = Sent
net-corrections = Corrections
net-worst-frame = Worst frame
net-tick = Tick
net-tick-value = { $tick }, predicting { $lead } ahead
net-dedicated = A dedicated server
net-phase = Phase
net-lobby = Lobby
net-countdown = Countdown
net-play = Play
net-final-shot = Final shot
net-results = Results
net-ammo = Ammo
net-ammo-value = { $rounds } of { $of }, reload { $reload }%
net-shots = Live shots
net-shots-value = { $live }, { $withdrawn } withdrawn so far
net-corrected = Corrected by
net-corrected-value = { $cm } cm, { $count } so far
net-intermission = between rounds
