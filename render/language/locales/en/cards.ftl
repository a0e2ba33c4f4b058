data-cards-armor-name = Armor
data-cards-armor-summary = You shrug off one hit in each round.
data-cards-armor-price = One shot in the gun, and slow at everything

data-cards-avalanche-name = Avalanche
data-cards-avalanche-summary = Shots grow with every bounce.

data-cards-bloodhound-name = Bloodhound
data-cards-bloodhound-summary = Shots turn toward enemies.

data-cards-buckshot-name = Buckshot
data-cards-buckshot-summary = Three more shots, in a wide fan.
data-cards-buckshot-price = Short range, less ammo

data-cards-cannonball-name = Cannonball
data-cards-cannonball-summary = Shots are almost as big as you.
data-cards-cannonball-price = They are slower

data-cards-catcher-name = Catcher
data-cards-catcher-summary = A deflect fills your gun, and gives you a shield.
data-cards-catcher-price = It recharges slower

data-cards-compass-name = Compass
data-cards-compass-summary = You fire four ways at once.
data-cards-compass-price = Slower reload, three bounces fewer

data-cards-drum-name = Drum
data-cards-drum-summary = Four more ammo.

data-cards-firecracker-name = Firecracker
data-cards-firecracker-summary = Shots blow up when they end.
data-cards-firecracker-price = Three bounces fewer

data-cards-fork-name = Fork
data-cards-fork-summary = Shots split in two at the first wall.
data-cards-fork-price = Two bounces fewer

data-cards-grudge-name = Grudge
data-cards-grudge-summary = What you deflect hunts for an enemy.

data-cards-hailstorm-name = Hailstorm
data-cards-hailstorm-summary = Pairs of shots, and ammo to spare.
data-cards-hailstorm-price = It takes two hits to kill

data-cards-hook-name = Hook
data-cards-hook-summary = Shots curve to the left, around cover, and through orbs.

data-cards-jellyfish-name = Jellyfish
data-cards-jellyfish-summary = Big shots that slow down and drift. They never hurt you.

data-cards-kickback-name = Kickback
data-cards-kickback-summary = Faster shots.
data-cards-kickback-price = Each one throws you back

data-cards-limpet-name = Limpet
data-cards-limpet-summary = Shots stick to their last wall, as mines.
data-cards-limpet-price = Four bounces fewer

data-cards-patience-name = Patience
data-cards-patience-summary = Your deflect stays open twice as long.

data-cards-pinball-name = Pinball
data-cards-pinball-summary = Shots bounce on and on, and never hurt you.
data-cards-pinball-price = Slower reload

data-cards-powder-keg-name = Powder Keg
data-cards-powder-keg-summary = What you deflect goes back huge, and blows up.

data-cards-prism-name = Prism
data-cards-prism-summary = What you deflect goes back as three shots.

data-cards-quick-hands-name = Quick Hands
data-cards-quick-hands-summary = Ammo comes back much sooner.
data-cards-quick-hands-price = Less ammo

data-cards-reflexes-name = Reflexes
data-cards-reflexes-summary = Your deflect recharges twice as fast.

data-cards-rocket-name = Rocket
data-cards-rocket-summary = Shots keep speeding up.
data-cards-rocket-price = They start slow

data-cards-shatter-name = Shatter
data-cards-shatter-summary = Shots shatter into four at the first wall.
data-cards-shatter-price = They soon fade

data-cards-sidestep-name = Sidestep
data-cards-sidestep-summary = Your deflect is also a dash, and recharges sooner.

data-cards-skates-name = Skates
data-cards-skates-summary = You move a third faster.

data-cards-skewer-name = Skewer
data-cards-skewer-summary = No orb stops your shots, and nobody can deflect them.
data-cards-skewer-price = Less ammo, slower reload

data-cards-smart-bank-name = Smart Bank
data-cards-smart-bank-summary = After a wall, shots speed up and hunt for an enemy.

data-cards-smash-name = Smash
data-cards-smash-summary = What you deflect goes back twice as fast, for good.

data-cards-sniper-name = Sniper
data-cards-sniper-summary = Shots fly much faster.
data-cards-sniper-price = One shot in the gun, slower reload

data-cards-superball-name = Superball
data-cards-superball-summary = Shots speed up with every bounce.

data-cards-tail-gunner-name = Tail Gunner
data-cards-tail-gunner-summary = You fire behind you as well.

data-cards-trick-shot-name = Trick Shot
data-cards-trick-shot-summary = Faster shots that never hurt you.
data-cards-trick-shot-price = They only hit off a wall

data-cards-twin-name = Twin
data-cards-twin-summary = One more shot with every pull.
data-cards-twin-price = Slower reload

data-cards-wide-guard-name = Wide Guard
data-cards-wide-guard-summary = Your deflect reaches much farther.
