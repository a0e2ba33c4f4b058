//! What will be played: the leader's to change, and everyone's to see.

use bankshot_client::View;
use bankshot_content::{Content, Weapon};
use bankshot_render::{Rect, ui::Ui};
use bankshot_rules::{Setting, Settings};

use crate::window::screens::{clock, counted, row, stepped};

const LENGTHS_SECONDS: [u32; 11] = [15, 30, 45, 60, 90, 120, 180, 300, 600, 900, 1800];
const TARGETS: [u32; 10] = [0, 3, 5, 10, 15, 20, 30, 45, 60, 100];
/// How long a change is shown without the host's word for it.
const TRUST_SECONDS: f32 = 1.0;
const ROW_GAP: f32 = 5.0;

#[derive(Default)]
pub(super) struct SettingsPanel {
    /// What has been asked for, and how long ago. Quick steps build on it, so none is lost to lag.
    asked: Option<(Settings, f32)>,
}

impl SettingsPanel {
    pub(super) fn draw(&mut self, ui: &mut Ui<'_>, view: &View, area: Rect) -> Option<Setting> {
        let still_trusted = |(asked, age): (Settings, f32)| {
            (age < TRUST_SECONDS).then_some((asked, age + ui.seconds()))
        };
        self.asked = self.asked.and_then(still_trusted);
        let mut settings = self.asked.map_or(view.room.settings, |(asked, _)| asked);

        let (theme, content) = (ui.theme, view.content());
        let mut area = ui.panel(area);
        let mut top = row(&mut area, 22.0, 6.0);
        ui.label("MATCH", top.cut_left(80.0), theme.caption);
        if let Some(leader) = view.room.leader().filter(|_| !view.is_leader()) {
            let words = [("Chosen by", theme.muted), (view.room.name_of(leader), theme.text)];
            ui.phrases(&words, top, theme.small.right());
        }
        let switches = area.cut_bottom(2.0 * theme.row + ROW_GAP);
        ui.map(&content.maps[settings.map], row(&mut area, 112.0, 8.0));
        let change =
            steppers(ui, view, area, settings).or(toggles(ui, view, switches, settings))?;
        settings.set(change, content);
        self.asked = Some((settings, 0.0));
        Some(change)
    }
}

fn steppers(ui: &mut Ui<'_>, view: &View, mut area: Rect, settings: Settings) -> Option<Setting> {
    let (theme, content, can_edit) = (ui.theme, view.content(), view.is_leader());
    let Content { maps, modes, weapons, skills, .. } = &**content;
    let (mode, weapon) = (&modes[settings.mode], &weapons[settings.weapon]);
    let note = theme.small.centered().wrap(area.width());
    let mut line = |height| row(&mut area, height, ROW_GAP);

    let map = ui.stepper(line(theme.row), "Map", &maps[settings.map].name, can_edit);
    let mode_step = ui.stepper(line(theme.row), "Mode", &mode.name, can_edit);
    ui.label(&mode.summary, line(34.0), note);
    let is_dictated = view.stage.rule.weapon_for(view.stage.mode(), 0).is_some();
    let (name, figures) = if is_dictated {
        ("Set by the mode", String::new())
    } else {
        (&*weapon.name, describe(weapon))
    };
    let weapon_step = ui.stepper(line(theme.row), "Weapon", name, can_edit && !is_dictated);
    ui.label(&figures, line(20.0), theme.small.centered());
    let length = ui.stepper(line(theme.row), "Length", &clock(settings.duration_seconds), can_edit);
    let target =
        if settings.target == 0 { "None".to_owned() } else { counted(settings.target, "point") };
    let target = ui.stepper(line(theme.row), "Score target", &target, can_edit);
    let skill = ui.stepper(line(theme.row), "Bot skill", &skills[settings.skill].name, can_edit);

    let mut easiest_first: Vec<_> = skills.ids().collect();
    easiest_first.sort_by_key(|&id| skills[id].directions);
    [
        map.map(|step| Setting::Map(maps.cycle(settings.map, step))),
        mode_step.map(|step| Setting::Mode(modes.cycle(settings.mode, step))),
        weapon_step.map(|step| Setting::Weapon(weapons.cycle(settings.weapon, step))),
        length.map(|step| {
            Setting::DurationSeconds(next_stop(&LENGTHS_SECONDS, settings.duration_seconds, step))
        }),
        target.map(|step| Setting::Target(next_stop(&TARGETS, settings.target, step))),
        skill.map(|step| Setting::Skill(stepped(&easiest_first, settings.skill, step))),
    ]
    .into_iter()
    .flatten()
    .next()
}

fn toggles(ui: &mut Ui<'_>, view: &View, area: Rect, settings: Settings) -> Option<Setting> {
    let switches = [
        ("Power-ups", settings.power_ups, Setting::PowerUps as fn(bool) -> Setting),
        ("Weapon pickups", settings.weapon_pickups, Setting::WeaponPickups),
        ("Orb blocking", settings.orb_blocking, Setting::OrbBlocking),
        ("Friendly fire", settings.friendly_fire, Setting::FriendlyFire),
    ];
    let size = (area.size() - ROW_GAP) / 2.0;
    let mut change = None;
    for ((name, is_on, setting), (across, down)) in
        switches.into_iter().zip([(0.0, 0.0), (1.0, 0.0), (0.0, 1.0), (1.0, 1.0)])
    {
        let min = area.min + (size + ROW_GAP) * glam::vec2(across, down);
        change = ui
            .toggle(Rect { min, max: min + size }, name, is_on, view.is_leader())
            .map(setting)
            .or(change);
    }
    change
}

fn describe(weapon: &Weapon) -> String {
    let pellets =
        if weapon.pellets > 1 { format!("{} × ", weapon.pellets) } else { String::new() };
    let (rounds, bounces) = (counted(weapon.rounds, "round"), counted(weapon.bounces, "bounce"));
    format!("{rounds} · {pellets}{} damage · {bounces}", weapon.damage)
}

/// The next of the rising `stops` from a value that may lie between two, going round at either end.
fn next_stop(stops: &[u32], value: u32, step: i32) -> u32 {
    let next = match step {
        1.. => stops.iter().find(|&&stop| stop > value).or(stops.first()),
        _ => stops.iter().rfind(|&&stop| stop < value).or(stops.last()),
    };
    next.copied().unwrap_or(value)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_from_the_command_line_steps_to_its_neighbors() {
        let step = |value, step| next_stop(&[10, 20, 30], value, step);
        assert_eq!([step(17, -1), step(17, 1), step(20, 1)], [10, 20, 30]);
        assert_eq!([step(10, -1), step(99, 1)], [30, 10]);
    }
}
