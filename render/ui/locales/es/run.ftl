run-wave = OLEADA { $number }
run-drones = { $count ->
    [one] 1 DRON
   *[other] { $count } DRONES
}
run-score = PUNTOS
run-best = RÉCORD { $score }
run-new-best = NUEVO RÉCORD
run-combo = COMBO ×{ $count }

run-over = FIN DEL INTENTO
run-time = TIEMPO
run-reached = OLEADA
run-kills = DRONES
run-top-combo = MEJOR COMBO
run-short-of = A { $points } de tu récord, { $score }
run-equal = Igualas tu récord
run-beaten = { $points } más que tu récord anterior
run-first = Tu primera marca. Ahora supérala.
run-unranked = No se guarda: este intento no siguió las reglas habituales.
run-retry = Otra vez
run-retry-waiting = Esperando a los demás
run-lobby = Sala
run-banner = Récords

run-menu-detail = Resiste a los drones y a los muros
run-menu-best = Supera tu récord: { $score }
run-shrinking = Muros móviles

data-collapse = Colapso
data-collapse-summary = Resiste a los drones mientras los muros se cierran. Alinéalos para hacer combos.
data-cell = Celda
data-mite = Ácaro
data-mite-hint = Vienen en fila. Dispara a lo largo de ella.
data-lancer = Lancero
data-lancer-hint = Dale mientras apunta, o hazte a un lado.
data-warden = Guardián
data-warden-hint = Su escudo te mira. Dale por la espalda, de rebote.
data-hive = Colmena
data-hive-hint = Estalla en ácaros. Deja que el rebote se los lleve.
data-wisp = Chispa
data-wisp-hint = Se acerca en círculos. Apunta por delante.
