### The sound studio.

studio-play = Play
studio-stop = Stop
studio-before = Before
studio-after = After
studio-save = Save
studio-copy = Copy to edit
studio-revert = Revert
studio-shipped = built into the game
studio-volume = Volume, dB
studio-pitch = Pitch, semitones
studio-peak = Peak { $level } dBTP
studio-loudness = { $level } LUFS, { $apart } LU from its group
studio-hint = Save a sound’s file in any editor, and it plays here at once, beside the version before.
studio-saved = Saved { $file }
studio-broken = Keeping the last good version. { $problem }
