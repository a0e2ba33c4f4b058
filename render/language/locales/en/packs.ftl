### The packs that a browser keeps.

packs-title = Packs
packs-zip = Upload a zip
packs-folder = Upload a folder
packs-help = A pack is a folder with maps/, weapons/, sounds/ and the like in it. It plays in practice and in the rooms that you host. This browser keeps it, so download what you would not like to lose.
packs-files = { $count ->
    [one] 1 file
   *[other] { $count } files
}
packs-refused = the pack was not added: { $cause }
packs-remove = Remove
packs-remove-question = Remove this pack?
packs-remove-detail = All that is in { $name } is deleted from this browser, for good. Files: { $count }.
