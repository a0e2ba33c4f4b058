//! What is allowed in a sound's file, but can hardly be meant.

use bankshot_content::{Content, ContentKind, Id, Sound, SourceFile, Sources, nearest};

use crate::clip::ClipSource;
use crate::graph::Variable;

/// The events that set each variable, beside those whose sound another file names.
const SET_FOR: [(Variable, &[&str]); 5] = [
    (
        Variable::Bounces,
        &[
            "kill",
            "bank-kill",
            "called-shot",
            "sent-back",
            "death",
            "call-out",
            "takes-lead",
            "revenge",
            "streak",
        ],
    ),
    (
        Variable::Combo,
        &["deflected", "rally", "drone-kill", "call-out", "takes-lead", "revenge", "streak"],
    ),
    (Variable::Fill, &["reload"]),
    (Variable::Seconds, &["countdown", "last-seconds"]),
    (Variable::Shade, &["shade-change"]),
];

pub fn warnings(file: &SourceFile, content: &Content) -> Vec<String> {
    let Ok(sound) = content.sounds.find(&file.id) else { return Vec::new() };
    let shipped = Sources::shipped();
    if shipped.get(file.kind, &file.id).is_none() && !is_played(sound, content) {
        let ids = shipped.files().filter(|it| it.kind == ContentKind::Sound).map(|it| &*it.id);
        let fix = match nearest(&file.id, ids) {
            Some(meant) => format!("did you mean to replace `{meant}`?"),
            None => {
                "name it in another file, as a weapon's `fire_sound` does, or give it a `level`"
                    .to_owned()
            }
        };
        return vec![format!("nothing plays the sound `{}`; {fix}", file.id)];
    }
    let used = ClipSource::Sound(sound).variables(content).into_iter();
    let never_set = used.filter(|&variable| !is_set(variable, sound, content));
    never_set
        .map(|it| {
            format!(
                "`{}` is always 0 here, since no event that plays `{}` sets it",
                it.name(),
                file.id
            )
        })
        .collect()
}

/// Many kinds of file name sounds, so it is enough that any of them has this id as a text.
fn is_played(sound: Id<Sound>, content: &Content) -> bool {
    let sound = &content.sounds[sound];
    let quoted = ['"', '\''].map(|quote| format!("{quote}{}{quote}", sound.id()));
    let names_it = |file: &SourceFile| {
        let text = file.text.to_lowercase();
        quoted.iter().any(|id| text.contains(id))
    };
    sound.level.is_some() || content.sources.layers().any(names_it)
}

fn is_set(variable: Variable, id: Id<Sound>, content: &Content) -> bool {
    let sound = &content.sounds[id];
    let mut weapons = content.weapons.iter().map(|(_, weapon)| weapon);
    let mut materials = content.materials.iter().map(|(_, material)| material);
    let follows = |text: &str| text.contains("var") || text.contains(".value");
    let is_set_by_its_use = match variable {
        Variable::Own | Variable::Ally => return true,
        _ if Variable::OF_THE_LISTENER.contains(&variable) => return true,
        _ if variable.is_live() => {
            sound.level.is_some() || sound.graphs.iter().any(|it| follows(&it.text))
        }
        Variable::Swing => weapons.any(|weapon| weapon.fire_sound == id),
        Variable::Bounces => {
            weapons.any(|it| it.bounce_sound == Some(id))
                || materials.any(|it| it.bounce_sound == Some(id))
        }
        _ => false,
    };
    is_set_by_its_use
        || SET_FOR.iter().any(|(set, ids)| *set == variable && ids.contains(&sound.id()))
}
