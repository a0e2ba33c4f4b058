data-cards-armor-name = Armadura
data-cards-armor-summary = Aguantas un impacto en cada ronda.
data-cards-armor-price = Un solo disparo, y todo más despacio

data-cards-avalanche-name = Avalancha
data-cards-avalanche-summary = Los disparos crecen con cada rebote.

data-cards-bloodhound-name = Sabueso
data-cards-bloodhound-summary = Los disparos giran hacia los enemigos.

data-cards-buckshot-name = Perdigones
data-cards-buckshot-summary = Tres disparos más, en abanico.
data-cards-buckshot-price = Poco alcance y menos munición

data-cards-cannonball-name = Bala de cañón
data-cards-cannonball-summary = Los disparos son casi tan grandes como tú.
data-cards-cannonball-price = Son más lentos

data-cards-catcher-name = Receptor
data-cards-catcher-summary = Un desvío llena tu arma y te da un escudo.
data-cards-catcher-price = Se recarga más despacio

data-cards-compass-name = Brújula
data-cards-compass-summary = Disparas en cuatro direcciones a la vez.
data-cards-compass-price = Recarga más lenta y tres rebotes menos

data-cards-drum-name = Tambor
data-cards-drum-summary = Cuatro balas más.

data-cards-firecracker-name = Petardo
data-cards-firecracker-summary = Los disparos explotan al acabar.
data-cards-firecracker-price = Tres rebotes menos

data-cards-fork-name = Horquilla
data-cards-fork-summary = Los disparos se dividen en dos en la primera pared.
data-cards-fork-price = Dos rebotes menos

data-cards-grudge-name = Rencor
data-cards-grudge-summary = Lo que desvías busca a un enemigo.

data-cards-hailstorm-name = Granizada
data-cards-hailstorm-summary = Disparos a pares, y munición de sobra.
data-cards-hailstorm-price = Hacen falta dos impactos para matar

data-cards-hook-name = Gancho
data-cards-hook-summary = Los disparos giran a la izquierda y atraviesan orbes.

data-cards-jellyfish-name = Medusa
data-cards-jellyfish-summary = Disparos grandes que frenan y flotan. Nunca te dañan.

data-cards-kickback-name = Retroceso
data-cards-kickback-summary = Disparos más rápidos.
data-cards-kickback-price = Cada uno te lanza hacia atrás

data-cards-limpet-name = Lapa
data-cards-limpet-summary = Los disparos se pegan a su última pared, como minas.
data-cards-limpet-price = Cuatro rebotes menos

data-cards-patience-name = Paciencia
data-cards-patience-summary = Tu desvío dura el doble.

data-cards-pinball-name = Pinball
data-cards-pinball-summary = Los disparos rebotan sin parar, y nunca te dañan.
data-cards-pinball-price = Recarga más lenta

data-cards-powder-keg-name = Polvorín
data-cards-powder-keg-summary = Lo que desvías vuelve enorme, y explota.

data-cards-prism-name = Prisma
data-cards-prism-summary = Lo que desvías vuelve como tres disparos.

data-cards-quick-hands-name = Manos rápidas
data-cards-quick-hands-summary = La munición vuelve mucho antes.
data-cards-quick-hands-price = Menos munición

data-cards-reflexes-name = Reflejos
data-cards-reflexes-summary = Tu desvío se recarga el doble de rápido.

data-cards-rocket-name = Cohete
data-cards-rocket-summary = Los disparos no dejan de acelerar.
data-cards-rocket-price = Salen despacio

data-cards-shatter-name = Añicos
data-cards-shatter-summary = Los disparos se parten en cuatro en la primera pared.
data-cards-shatter-price = Se apagan pronto

data-cards-sidestep-name = Quiebro
data-cards-sidestep-summary = Tu desvío es también un impulso, y se recarga antes.

data-cards-skates-name = Patines
data-cards-skates-summary = Te mueves un tercio más rápido.

data-cards-skewer-name = Espetón
data-cards-skewer-summary = Ningún orbe detiene tus disparos, y nadie puede desviarlos.
data-cards-skewer-price = Menos munición y recarga más lenta

data-cards-smart-bank-name = Rebote listo
data-cards-smart-bank-summary = Tras una pared, los disparos aceleran y buscan a un enemigo.

data-cards-smash-name = Remate
data-cards-smash-summary = Lo que desvías vuelve el doble de rápido, sin respuesta.

data-cards-sniper-name = Francotirador
data-cards-sniper-summary = Los disparos vuelan mucho más rápido.
data-cards-sniper-price = Un solo disparo y recarga más lenta

data-cards-superball-name = Superpelota
data-cards-superball-summary = Los disparos aceleran con cada rebote.

data-cards-tail-gunner-name = Artillero de cola
data-cards-tail-gunner-summary = También disparas hacia atrás.

data-cards-trick-shot-name = Tiro de fantasía
data-cards-trick-shot-summary = Disparos más rápidos que nunca te dañan.
data-cards-trick-shot-price = Solo aciertan tras rebotar

data-cards-twin-name = Gemelos
data-cards-twin-summary = Un disparo más cada vez.
data-cards-twin-price = Recarga más lenta

data-cards-wide-guard-name = Guardia amplia
data-cards-wide-guard-summary = Tu desvío llega mucho más lejos.
