hud-you = Tú
hud-bank-shot = { $bounces ->
    [one] CON REBOTE
   *[other] CON REBOTE ×{ $bounces }
}
hud-shot = tiro directo
hud-shot-teammate = fuego amigo
hud-own-shot-yours = caes por tu tiro
hud-own-shot-theirs = cae por su tiro
hud-go = ¡YA!
hud-end = FIN
hud-get-ready = Prepárate
hud-killed-by-yourself = Te alcanzó tu propio tiro
hud-killed-by = Tiro directo de
hud-banked-by = Tiro con rebote de
hud-back-in = Vuelves en { $seconds }
hud-out-watching = Estás fuera  ·  viendo a
hud-watching = Viendo a
hud-watch-next = ·  Dispara para cambiar
hud-final-shot = ÚLTIMO TIRO
hud-skip = Dispara para saltar
hud-skipped = Esperando a los demás
hud-left = QUEDAN { $left } DE { $all }
hud-rung = PELDAÑO { $rung } DE { $rungs }
hud-first-to = GANA QUIEN LLEGUE A { $target }
