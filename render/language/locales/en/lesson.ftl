### The first-run lesson. The `data-` messages are the names in its own content files.

data-maps-lesson-name = Lesson
data-modes-lesson-name = Lesson
data-skills-lesson-name = Dummy
lesson-welcome = New to Bankshot?
lesson-welcome-detail = One minute teaches the two things that win matches: bank shots and the magazine.
lesson-start = Start the lesson
lesson-later = Not now
lesson-skip = Skip the lesson
lesson-move = Move into the ring
lesson-move-detail = From there you can see the target.
lesson-fire = Shoot the target
lesson-fire-detail = The dotted line is your shot's true path. A straight hit scores 1.
lesson-empty = Fire until you run dry
lesson-empty-detail = The pips around your orb are your rounds. Everyone can count them.
lesson-refill = Now wait, and keep moving
lesson-refill-detail = Rounds come back by themselves, one at a time.
lesson-hide = Take cover behind the wall
lesson-hide-detail = No straight shot can reach you there, or leave.
lesson-bank = Hit the target off a wall
lesson-bank-detail = Aim at the gold mark. A bank shot scores 2.
lesson-own-shot = That was your own shot: once it has bounced, it turns red and hurts you too.
lesson-done = That's a bank shot!
lesson-done-detail = A miss keeps ricocheting, and once it turns red it can hit you too. Count your rounds, and theirs.
lesson-practice = Play against bots
lesson-menu = Main menu
