//! Whom the operator means, by a name or the start of a key.

use anyhow::{Result, bail};
use bankshot_link::PeerKey;
use bankshot_rules::{MAX_NAME_CHARS, PlayerId, clean_text};

use crate::control::RoomView;

/// A shorter one is too likely a slip.
const MIN_KEY_DIGITS: usize = 4;
const MAX_MATCHES_SHOWN: usize = 10;

#[derive(Clone, Debug)]
pub(super) struct Candidate<T> {
    pub(super) room: u32,
    pub(super) name: String,
    pub(super) key: PeerKey,
    pub(super) value: T,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Person {
    pub(super) id: PlayerId,
    pub(super) has_left: bool,
}

/// The people in these rooms and those who are remembered there, each owner before their guests.
pub(super) async fn people(rooms: &[&RoomView]) -> Vec<Candidate<Person>> {
    let mut people = Vec::new();
    for view in rooms {
        let Some(frame) = view.frame() else { continue };
        let room = &frame.room;
        let known = view.handle.known_players().await.unwrap_or_default();
        for member in room.members.iter().chain(&room.departed) {
            if let Some(owner) = known.iter().find(|it| it.player == room.owner_of(member.id)) {
                let value = Person { id: member.id, has_left: room.member(member.id).is_none() };
                let name = member.name.clone();
                people.push(Candidate { room: view.number, name, key: owner.key, value });
            }
        }
    }
    people
}

/// The one whom `typed` names, if anyone. A name never wins over a key, since anyone can take another's
/// key for a name.
pub(super) fn find<'a, T>(
    typed: &str,
    candidates: impl IntoIterator<Item = &'a Candidate<T>>,
) -> Result<Option<&'a Candidate<T>>> {
    let name = clean_text(typed, 2 * MAX_NAME_CHARS).to_lowercase();
    let digits = typed.trim().to_lowercase();
    let mut found: Vec<&Candidate<T>> = Vec::new();
    for candidate in candidates {
        let is_named = !name.is_empty() && candidate.name.to_lowercase() == name;
        let has_key =
            digits.len() >= MIN_KEY_DIGITS && candidate.key.to_string().starts_with(&digits);
        let is_repeat = found.iter().any(|it| (it.room, it.key) == (candidate.room, candidate.key));
        if (is_named || has_key) && !is_repeat {
            found.push(candidate);
        }
        if found.len() == MAX_MATCHES_SHOWN {
            break;
        }
    }
    if found.len() > 1 {
        let lines = found.iter().map(|it| format!("\n  room {}  {}  {}", it.room, it.key, it.name));
        bail!("{typed:?} fits several: add --room, or give the key{}", String::from_iter(lines));
    }
    Ok(found.pop())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_or_a_key_must_fit_only_one() {
        let all = [
            (1, "Ada", 0xaa),
            (1, "Guest", 0xaa),
            (1, "Bo", 0xbb),
            (2, "bo", 0xcc),
            (2, "bbbb", 0xdd),
        ];
        let all = all.map(|(room, name, byte)| {
            let key = PeerKey::from_bytes([byte; 32]);
            Candidate { room, name: name.to_owned(), key, value: () }
        });
        let found = |typed| find(typed, &all).map(|it| it.map(|it| it.name.as_str()));
        for (typed, name) in
            [(" ADA ", "Ada"), ("AAAA", "Ada"), ("guest", "Guest"), ("bbbbb", "Bo")]
        {
            assert_eq!(found(typed).unwrap(), Some(name));
        }
        for typed in ["", "aaa", "Ad"] {
            assert_eq!(found(typed).unwrap(), None);
        }
        for typed in ["Bo", "bbbb"] {
            assert!(found(typed).unwrap_err().to_string().contains("room 2"));
        }
    }
}
