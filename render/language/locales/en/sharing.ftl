### Keeping, share codes, offers and house rules.

share = Share
share-offers = Offers ({ $count })
share-title = Keep and share
share-code = Share code
share-by = by { $author }
share-card = Card
share-other = Goes in { $folder }/
share-keep-map = Keep this map
share-from-replay = Keep map
share-keep = Keep
share-have = You have it
share-kept = { $name } is now yours to play and to host
share-had = You already have { $name }
share-not-kept = it was not kept: { $cause }
share-copy = Copy code
share-copied = The code of { $name } is copied. Paste it into any chat.
share-paste = Paste a code
share-next = Next code ({ $count })
share-try = Play it
share-pasted = Pasted
share-saved = Saved
share-played = Being played
share-yours = Yours, and not in this room
share-others = Also here
share-play-here = Play it here
share-offer = Offer
share-accept = Accept
share-offered = { $name } is offered to whoever has the controls
share-offered-by = Offered by { $name }
share-toast-offer = { $name } offers { $offered }
share-too-large = { $name } is too large to bring into a room; send its code to the host instead
share-rules-save = Save house rules
share-rules-title = House rules
share-rules-help = The map, the mode and every setting of this lobby become a mode of your own, to choose again or to send to friends.
share-rules-name = A name for them

## The editor's tab.

editor-host = Try it with friends
editor-host-detail = Opens a private room on this map, saved or not. You can go on editing.
editor-to-room = Go to the room
editor-room = Room
editor-room-open = Friends in the room: { $count }. Your edits reach it between rounds.
editor-from-room = Edit the map
editor-copy-detail = One line that holds the map, and all that it needs.
editor-code-not-map = that share code holds no map; paste it in Packs
editor-author = Author

## Errors.

error-share-not-found = there is no share code in that text; one starts with bshare
error-share-cut = the share code is cut short; copy all of it again
error-share-changed = the share code was changed on its way; copy it again
error-share-newer = the share code is from a newer Bankshot; update the game
error-share-not-content = the share code holds something other than the game's files
error-share-many = that text has too many share codes; paste fewer at a time
error-share-large = it is too large for a share code; send it as a pack
error-pack-no-home = there is no home folder to save it in
error-pack-unknown = it is not a zip, a content file or a text with a share code
error-pack-outside = the path { $path } leads outside the pack
error-pack-link = { $path } is a link, and a zip may hold only files
error-pack-name = { $path } has a name that not every system can save
error-pack-problems = { $count ->
    [one] { $first }
   *[other] it has { $count } problems, such as { $first }
}
error-only-own-content = A dedicated host plays only its own maps and modes
error-not-leader = Only whoever has the controls can add that, and only in the lobby
error-room-content = The room cannot play that: { $cause }
