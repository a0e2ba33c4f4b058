### The list of replays, and the player.

replays-title = Replays
replays-all = All
replays-kept-only = Kept only
replays-when = WHEN
replays-match = MATCH
replays-length = LENGTH
replays-players = PLAYERS
replays-outcome = RESULT
replays-keep = Keep
replays-kept = Kept
replays-delete = Delete it?
replays-score = { $score } points
replays-cut = Cut off
replays-unfinished = Not finished
replays-budget = { $used } of { $budget } MB used. The oldest go first, unless they are kept.
replays-no-budget = Nothing here is deleted to make room.
replays-none = No replays yet
replays-none-detail = Every match that you play is recorded, and shows up here.
replays-none-kept = Nothing kept yet
replays-none-kept-detail = A replay that you keep is never deleted to make room.
replays-just-now = Just now
replays-minutes-ago = { $count } min ago
replays-hours-ago =
    { $count ->
        [one] { $count } hour ago
       *[other] { $count } hours ago
    }
replays-days-ago =
    { $count ->
        [one] { $count } day ago
       *[other] { $count } days ago
    }

replay-play = Play
replay-pause = Pause
replay-kill = Kill { $number } / { $count }
replay-rank = #{ $rank } of { $count }
replay-speed = { $percent }%
replay-arena = Whole arena
replay-reel = Best shots
replay-whole = Whole match
replay-meters = { $meters } m
replay-clip = Start clip
replay-save-clip = Save clip
replay-marking = Play or seek to the clip's other end, and save it: { $seconds } of at most { $most } s
replay-filming = Filming the clip… { $percent }%
replay-encoding = Making the GIF…
replay-saved = Saved { $path }
    .browser = Downloaded { $path }
replay-cut = The recording is cut off here.
replay-keys-pause = Space
replay-keys-seek = Arrows
replay-keys-kills = PgUp PgDn
replay-hint-seek = Seek
replay-hint-kills = Kills
replay-hint-step = Step
replay-hint-speed = Speed
replay-hint-view = View

error-cannot-play = cannot play { $path }: { $cause }
error-cannot-record = cannot record in { $path }: { $cause }
error-cannot-change = cannot change { $path }: { $cause }
error-slow-disk = the disk is too slow
error-name-taken = a file of that name is there already
error-not-replay = it is not a Bankshot replay
error-newer-replay = its format is { $format }, which needs a newer Bankshot
error-empty-replay = it is cut off or damaged before the match begins
error-replay-content = its content has a problem: { $cause }
