//! Finds a mode's target that no side can ever reach.

use bankshot_content::{Content, Mode, TICKS_PER_SECOND};

use crate::modes;

/// What loads in a mode, but can hardly be meant, in words.
pub fn mode_warnings(mode: &Mode, content: &Content) -> Vec<String> {
    let mut targets = vec![("target", mode.target, mode.clock_seconds)];
    if let Some(party) = mode.party {
        let seconds = party.clock_seconds.unwrap_or(mode.clock_seconds);
        targets.extend(party.target.map(|target| ("party.target", target, seconds)));
    }
    let mut warnings = Vec::new();
    for (key, target, seconds) in targets {
        let cause = match most_points(mode, seconds, content) {
            Some(0) if target > 0 => "nothing in this mode scores".to_owned(),
            Some(most) if most < target.into() => format!("no side can score more than {most}"),
            _ => continue,
        };
        warnings.push(format!("a `{key}` of {target} can never be reached, since {cause}"));
    }
    warnings
}

/// In one round, were every orb to die as soon as it is back.
fn most_points(mode: &Mode, seconds: u32, content: &Content) -> Option<u64> {
    // Drones keep coming.
    if mode.waves.is_some() {
        return None;
    }
    let rule = modes::find(&mode.rule)?;
    let respawn = mode.tuning.as_ref().unwrap_or(&content.tuning).timing.respawn;
    let returns =
        if rule.spec().respawns { seconds * TICKS_PER_SECOND / respawn.max(1) } else { 0 };
    let points = mode.points;
    let friend = if mode.teams { points.teammate } else { 0 };
    let other = points.straight.max(points.bank).max(friend).max(0) as u64;
    let one_death_each = other * (mode.seats as u64 - 1) + points.own_shot.max(0) as u64;
    let from_kills = if mode.damage > 0.0 { one_death_each * u64::from(1 + returns) } else { 0 };
    rule.most_points(mode, seconds, from_kills)
}

#[cfg(test)]
mod tests {
    use bankshot_content::{ContentKind, SourceFile, assemble};

    use super::*;

    fn warnings(text: &str) -> Vec<String> {
        let (content, problems) = assemble([&SourceFile::new(ContentKind::Mode, "own", text)], &[]);
        assert_eq!(problems, []);
        mode_warnings(&content.modes[content.modes.find("own").unwrap()], &content)
    }

    #[test]
    fn a_target_is_reachable_up_to_the_most_that_its_rule_can_give() {
        for (keys, most) in [
            ("points = { straight = 0, bank = 0 }", 0),
            ("damage = 0", 0),
            ("seats = 2", 2 * 31),
            ("rule = 'survival'\nseats = 4", 2 * 3),
            ("rule = 'hill'\ndamage = 0\npoints.hill = 2", 120),
            ("rule = 'ladder'\nladder = ['bow', 'bow', 'bow']\npoints.bank = 1", 3),
            ("rule = 'ball'\nteams = true\ndamage = 0\npoints.capture = 0", 0),
        ] {
            let count = |target| warnings(&format!("clock = 60\ntarget = {target}\n{keys}")).len();
            assert_eq!([count(most), count(most + 1)], [0, 1], "{keys}");
        }
        assert_eq!(
            warnings("extends = 'last-standing'\nparty.target = 99"),
            ["a `party.target` of 99 can never be reached, since no side can score more than 30"]
        );
    }

    #[test]
    fn no_shipped_mode_is_warned_of() {
        let content = Content::shipped();
        for (_, mode) in content.modes.iter() {
            assert_eq!(mode_warnings(mode, &content), [""; 0], "{}", mode.id());
        }
    }
}
