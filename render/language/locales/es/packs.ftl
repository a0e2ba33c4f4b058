packs-title = Paquetes
packs-add = Añadir un paquete
packs-open-folder = Abrir carpeta
packs-not-opened = no se pudo abrir un gestor de archivos; tus paquetes están en { $path }
packs-zip = Subir un zip
packs-folder = Subir una carpeta
packs-help = Un paquete es una carpeta que contiene maps/, weapons/, sounds/ y demás. Mientras está activo, se usa en la práctica y en las salas que alojas.
    .browser = Un paquete es una carpeta que contiene maps/, weapons/, sounds/ y demás. Mientras está activo, se usa en la práctica y en las salas que alojas. Lo guarda este navegador, así que descarga lo que no quieras perder.
packs-files = { $count ->
    [one] 1 archivo
   *[other] { $count } archivos
}
packs-problem = se omite: { $problem }
packs-more-problems = Más problemas: { $count }
packs-downloads = { $count ->
    [0] No hay ningún zip ni mapa en { $folder }. Guarda uno ahí, o escribe dónde está.
   *[other] Zips y mapas de { $folder }, los más recientes primero:
}
packs-path = O escribe una ruta
packs-install = Añadir
packs-installed = Se ha añadido el paquete { $name }.
packs-turned-on = Ya tenías el paquete { $name }, y vuelve a estar activo.
packs-shared-ids = Archivos distintos en otro paquete: { $count }. El juego usa { $first } de { $played }, y no el de { $hidden }.
packs-skipped = Archivos omitidos por no estar en la carpeta de ningún tipo: { $count }, como { $first }.
packs-refused = no se ha añadido el paquete: { $cause }
packs-save-zip = Guardar zip
packs-zipped = Guardado como { $path }
packs-remove = Quitar
packs-remove-question = ¿Quitar este paquete?
packs-remove-detail = La carpeta { $name } y todo lo que contiene se borran para siempre. Archivos de contenido: { $count }.
    .browser = Todo lo que hay en { $name } se borra de este navegador, para siempre. Archivos: { $count }.
