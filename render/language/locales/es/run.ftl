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
run-leavers =
    { $count ->
        [one] { $count } que se fue
       *[other] { $count } que se fueron
    }: { $points }
run-retry-waiting = Esperando a los demás
run-lobby = Sala
run-banner = Récords

run-menu-detail = Resiste a los drones y a los muros
run-menu-best = Supera tu récord: { $score }
run-shrinking = Muros móviles
