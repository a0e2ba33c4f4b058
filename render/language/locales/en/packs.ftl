### The packs screen.

packs-title = Packs
packs-add = Add a pack
packs-open-folder = Open folder
packs-not-opened = no file manager could be started; your packs are in { $path }
packs-zip = Upload a zip
packs-folder = Upload a folder
packs-help = A pack is a folder with maps/, weapons/, sounds/ and the like in it. While it is on, it plays in practice and in the rooms that you host.
    .browser = A pack is a folder with maps/, weapons/, sounds/ and the like in it. While it is on, it plays in practice and in the rooms that you host. This browser keeps it, so download what you would not like to lose.
packs-files = { $count ->
    [one] 1 file
   *[other] { $count } files
}
packs-problem = left out: { $problem }
packs-more-problems = More problems: { $count }
packs-downloads = { $count ->
    [0] There is no zip or map in { $folder }. Save one there, or type where it is.
   *[other] Zips and maps in { $folder }, the newest first:
}
packs-path = Or type a path
packs-install = Add
packs-installed = The pack { $name } is added.
packs-turned-on = You had the pack { $name }, and it is on again.
packs-shared-ids = Files that differ in another pack: { $count }. The game plays { $first } of { $played }, and not that of { $hidden }.
packs-skipped = Files left out, since they are in no kind's folder: { $count }, such as { $first }.
packs-refused = the pack was not added: { $cause }
packs-save-zip = Save as zip
packs-zipped = Saved as { $path }
packs-remove = Remove
packs-remove-question = Remove this pack?
packs-remove-detail = The folder { $name } and all that is in it are deleted, for good. Content files: { $count }.
    .browser = All that is in { $name } is deleted from this browser, for good. Files: { $count }.
