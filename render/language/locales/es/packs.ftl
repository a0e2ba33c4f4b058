packs-title = Paquetes
packs-zip = Subir un zip
packs-folder = Subir una carpeta
packs-help = Un paquete es una carpeta que contiene maps/, weapons/, sounds/ y demás. Se usa en la práctica y en las salas que alojas. Lo guarda este navegador, así que descarga lo que no quieras perder.
packs-files = { $count ->
    [one] 1 archivo
   *[other] { $count } archivos
}
packs-refused = no se ha añadido el paquete: { $cause }
packs-remove = Quitar
packs-remove-question = ¿Quitar este paquete?
packs-remove-detail = Todo lo que hay en { $name } se borra de este navegador, para siempre. Archivos: { $count }.
