//! The player's own sounds and music, which they hear in place of any room's.

use std::sync::Arc;

use bankshot_content::{AudioMix, Content, ContentKind, Id, Sound, SourceFile, Sources};

use crate::cue::Cue;
use crate::music::MusicCue;

/// A file is the player's own when it is not the one that the game ships.
pub struct OwnSounds {
    content: Arc<Content>,
}

impl OwnSounds {
    /// `content` is what is on this machine.
    pub fn new(content: Arc<Content>) -> Self {
        Self { content }
    }

    pub fn content(&self) -> &Arc<Content> {
        &self.content
    }

    pub fn set_content(&mut self, content: Arc<Content>) {
        self.content = content;
    }

    /// What to play for a cue of `room`, with the content that its id belongs to.
    pub fn sound(&self, room: &Arc<Content>, cue: Cue) -> (Arc<Content>, Cue) {
        match self.own_sound(room.sounds[cue.sound].id()) {
            Some(sound) => (Arc::clone(&self.content), Cue { sound, ..cue }),
            None => (Arc::clone(room), cue),
        }
    }

    pub fn music(&self, cue: MusicCue) -> MusicCue {
        let own = self.content.music.iter().find(|(_, piece)| piece.id() == cue.id());
        match own.filter(|(_, piece)| is_own(&piece.file)) {
            Some((piece, _)) => MusicCue { content: Arc::clone(&self.content), piece, ..cue },
            None => cue,
        }
    }

    pub(crate) fn mix<'a>(&'a self, room: &'a Content) -> &'a AudioMix {
        if is_own(&self.content.mix.file) { &self.content.mix } else { &room.mix }
    }

    /// The player's own, and then those of `room` that they do not replace.
    pub(crate) fn all_sounds<'a>(
        &'a self,
        room: &'a Arc<Content>,
    ) -> impl Iterator<Item = (&'a Arc<Content>, Id<Sound>)> {
        let own = self.content.sounds.iter().filter(|(_, sound)| is_own(&sound.file));
        let others = room.sounds.iter().filter(|(_, sound)| self.own_sound(sound.id()).is_none());
        own.map(|(id, _)| (&self.content, id)).chain(others.map(move |(id, _)| (room, id)))
    }

    fn own_sound(&self, id: &str) -> Option<Id<Sound>> {
        // Asked first, since a failed search among the sounds works out a suggestion.
        let file = self.content.sources.get(ContentKind::Sound, id)?;
        if is_own(file) { self.content.sounds.find(id).ok() } else { None }
    }
}

fn is_own(file: &SourceFile) -> bool {
    !Sources::is_shipped(file)
}
