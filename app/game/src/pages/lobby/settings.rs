//! What will be played: the leader's to change, and everyone's to see.

use bankshot_client::View;
use bankshot_content::{Content, ShotBehaviors, Weapon, WeaponKind};
use bankshot_gfx::Rect;
use bankshot_rules::{MapChoice, RoomRequest, SettingChange, Settings};
use bankshot_scene::{UiFigures, map_name};
use bankshot_ui::{Button, ListRows, Ui, tr, tr_content};
use bankshot_widgets::{CutWithGap, columns, grid, stepped};

use glam::vec2;

use crate::{
    NAME_SLOTS, clock,
    pages::{PageOutput, RoomMenu},
    with_names,
};

const LENGTHS_SECONDS: [u32; 11] = [15, 30, 45, 60, 90, 120, 180, 300, 600, 900, 1800];
const TARGETS: [u32; 10] = [0, 3, 5, 10, 15, 20, 30, 45, 60, 100];
const ROUNDS: [u32; 7] = [1, 2, 3, 5, 7, 10, 15];
const BUTTONS_WIDTH: f32 = 130.0;
const SPEEDS_PERCENT: [u32; 7] = [25, 50, 75, 100, 125, 150, 200];
/// How long a change is shown without the host's word for it.
const TRUST_SECONDS: f32 = 1.0;

/// A name, whether it is on, and how to ask for a change.
type ToggleRow = (String, bool, fn(bool) -> SettingChange);

/// What the panel's buttons for sharing depend on.
#[derive(Clone, Copy)]
pub(crate) struct LobbySharing {
    pub(crate) can_keep_map: bool,
    pub(crate) offers: usize,
}

#[derive(Default)]
pub(super) struct MatchSettingsPanel {
    /// What has been asked for, and how long ago. Quick steps build on it, so none is lost to lag.
    asked: Option<(Settings, f32)>,
}

impl MatchSettingsPanel {
    pub(super) fn draw(
        &mut self,
        ui: &mut Ui<'_>,
        view: &View,
        area: Rect,
        sharing: LobbySharing,
        output: &mut PageOutput,
    ) {
        self.asked.take_if(|(_, age)| *age >= TRUST_SECONDS);
        self.asked = self.asked.map(|(asked, age)| (asked, age + ui.seconds()));
        let mut settings = self.asked.map_or(view.room.settings, |(asked, _)| asked);

        let content = view.content();
        let mut area = ui.panel(area);
        let mut side = match ui.is_compact() {
            true if ui.is_upright() => area.take_top(148.0, 0.0),
            true => area.take_left(area.width() * 0.4, ui.theme.gap),
            false => area.cut_top(148.0),
        };
        let mut top = side.take_top(22.0, 6.0);
        ui.label(&tr!("match-title"), top.cut_left(80.0), ui.theme.caption);
        if !view.is_leader()
            && let Some(leader) = view.room.leader()
        {
            let name = (view.room.name_of(leader), ui.theme.text);
            let words =
                with_names(&tr!("match-chosen-by", name = NAME_SLOTS[0]), ui.theme.muted, &[name]);
            ui.phrases(&words, top, ui.theme.small.right());
        }
        side.cut_bottom(8.0);
        buttons(ui, view, &mut side, sharing, output);
        let picture = settings.map.file().map_or(view.stage.map(), |id| &content.maps[id]);
        ui.map(content, picture, side);
        let change = ui.list("match", area, |ui, rows| {
            let mut form = MatchSettingsForm { ui, rows, can_edit: view.is_leader(), change: None };
            form.fill(view, settings);
            form.change
        });
        if let Some(change) = change {
            settings.set(change, content);
            self.asked = Some((settings, 0.0));
            output.requests.push(RoomRequest::Set(change));
        }
    }
}

/// They take their room from that of the map's picture.
fn buttons(
    ui: &mut Ui<'_>,
    view: &View,
    side: &mut Rect,
    sharing: LobbySharing,
    output: &mut PageOutput,
) {
    const GAP: f32 = 4.0;
    let is_leader = view.is_leader();
    // A finger needs whole buttons, so on a small page the leader finds Share in the menu.
    let has_share = !is_leader || !ui.is_compact();
    let count =
        usize::from(has_share) + if is_leader { 2 } else { usize::from(sharing.can_keep_map) };
    let height = count as f32 * (ui.theme.button + GAP) - GAP;
    let area = match ui.is_compact() && !ui.is_upright() {
        true => side.take_bottom(height, 6.0),
        false => {
            let size = vec2(BUTTONS_WIDTH, height.min(side.height()));
            Rect::centered(side.take_right(BUTTONS_WIDTH, 6.0).center(), size)
        }
    };
    let mut places = grid(area, count, 1, GAP);
    let mut press =
        |button: Button<'_>| places.next().is_some_and(|place| ui.button(place, button));
    if is_leader {
        if press(Button::new(&tr!("maps-all"))) {
            output.menu = Some(RoomMenu::Maps);
        }
        if press(Button::new(&tr!("party-start"))) {
            output
                .requests
                .extend([RoomRequest::Set(SettingChange::Party(true)), RoomRequest::Start]);
        }
    } else if sharing.can_keep_map {
        output.keeps_map = press(Button::new(&tr!("share-keep-map")));
    }
    let offers = (sharing.offers > 0).then(|| tr!("share-offers", count = sharing.offers));
    if press(
        Button::new(&tr!("share"))
            .showing(offers.as_deref())
            .primary(is_leader && offers.is_some()),
    ) {
        output.menu = Some(RoomMenu::Share);
    }
}

/// The rows of settings, and the change that has been asked of them in this frame.
struct MatchSettingsForm<'a, 'b> {
    ui: &'a mut Ui<'b>,
    rows: &'a mut ListRows,
    can_edit: bool,
    change: Option<SettingChange>,
}

impl MatchSettingsForm<'_, '_> {
    fn fill(&mut self, view: &View, settings: Settings) {
        let party =
            (tr!("party"), settings.party, SettingChange::Party as fn(bool) -> SettingChange);
        if settings.party {
            self.switches(&[party]);
            self.note(&tr!("party-summary"), 34.0);
            return self.house_rules(view, settings, Vec::new());
        }
        self.mode_and_map(view, settings);
        let new_arenas =
            (tr!("match-new-arenas"), settings.new_arenas, SettingChange::NewArenas as _);
        self.house_rules(view, settings, vec![new_arenas, party]);
    }

    /// What a party would choose by itself.
    fn mode_and_map(&mut self, view: &View, settings: Settings) {
        let Content { maps, modes, weapons, .. } = &**view.content();
        let mode = &modes[settings.mode];
        let weapon = &weapons[settings.weapon];
        self.stepper(tr!("match-map"), map_name(view.content(), settings.map), |step| {
            let choices: Vec<_> =
                maps.ids().map(MapChoice::File).chain([MapChoice::Random]).collect();
            let present =
                if settings.map.file().is_some() { settings.map } else { MapChoice::Random };
            SettingChange::Map(stepped(&choices, present, step))
        });
        self.author(settings.map.file().and_then(|map| maps[map].author.as_deref()));
        let most = settings.map.file().map_or(usize::MAX, |map| maps[map].players[1]);
        if view.room.seated().count() > most {
            self.note(&tr!("match-crowded", most = most), 20.0);
        }
        self.stepper(tr!("match-mode"), tr_content!(mode, name), |step| {
            SettingChange::Mode(modes.cycle(settings.mode, step))
        });
        self.author(mode.author.as_deref());
        self.note(&tr_content!(mode, summary), 34.0);
        let name = tr!("match-weapon");
        if mode.hands_out_weapons() {
            self.ui.stepper(self.rows.row(), &name, &tr!("match-weapon-dictated"), false);
        } else if settings.kits {
            self.ui.stepper(self.rows.row(), &name, &tr!("arms-kits-chosen"), false);
        } else {
            self.stepper(name, tr_content!(weapon, name), |step| {
                SettingChange::Weapon(weapons.cycle(settings.weapon, step))
            });
            self.author(weapon.author.as_deref());
            self.note(&describe(weapon), 20.0);
        }
        // A run lasts for as long as its players do.
        if !view.stage.spec.is_cooperative {
            self.stepper(tr!("match-length"), clock(settings.duration_seconds), |step| {
                let seconds = settings.duration_seconds;
                SettingChange::DurationSeconds(next_stop(&LENGTHS_SECONDS, seconds, step))
            });
            let target = match settings.target {
                0 => tr!("match-no-target"),
                count => tr!("match-points", count = count),
            };
            self.stepper(tr!("match-target"), target, |step| {
                SettingChange::Target(next_stop(&TARGETS, settings.target, step))
            });
            self.stepper(
                tr!("match-rounds"),
                tr!("match-first-to", count = settings.first_to),
                |step| {
                    SettingChange::FirstTo(next_stop(&ROUNDS, settings.first_to.into(), step) as u8)
                },
            );
        }
    }

    /// `more` are switches that go after the usual ones.
    fn house_rules(&mut self, view: &View, settings: Settings, more: Vec<ToggleRow>) {
        let skills = &view.content().skills;
        self.stepper(tr!("match-skill"), tr_content!(skills[settings.skill], name), |step| {
            let mut easiest_first: Vec<_> = skills.ids().collect();
            easiest_first.sort_by_key(|&id| skills[id].directions);
            SettingChange::Skill(stepped(&easiest_first, settings.skill, step))
        });
        let percent = u32::from(settings.speed_percent);
        self.stepper(tr!("arms-speed"), tr!("arms-percent", percent = percent), |step| {
            SettingChange::SpeedPercent(next_stop(&SPEEDS_PERCENT, percent, step) as u8)
        });
        let usual: [ToggleRow; _] = [
            (tr!("control-deflect"), settings.deflect, SettingChange::Deflect),
            (tr!("match-sudden-death"), settings.sudden_death, SettingChange::SuddenDeath),
            (tr!("arms-kits"), settings.kits, SettingChange::Kits),
            (tr!("match-power-ups"), settings.power_ups, SettingChange::PowerUps),
            (tr!("match-weapon-pickups"), settings.weapon_pickups, SettingChange::WeaponPickups),
            (tr!("match-blocking"), settings.orb_blocking, SettingChange::OrbBlocking),
            (tr!("match-friendly-fire"), settings.friendly_fire, SettingChange::FriendlyFire),
            (tr!("run-shrinking"), settings.shrinking, SettingChange::Shrinking),
        ];
        self.switches(&[&usual[..], &more].concat());
    }

    fn stepper(&mut self, name: String, value: String, stepped: impl FnOnce(i32) -> SettingChange) {
        let step = self.ui.stepper(self.rows.row(), &name, &value, self.can_edit);
        self.change = step.map(stepped).or(self.change);
    }

    fn author(&mut self, author: Option<&str>) {
        if let Some(author) = author {
            self.note(&tr!("share-by", author = author), 16.0);
        }
    }

    fn note(&mut self, text: &str, least_height: f32) {
        let style = self.ui.theme.small.centered().wrap(self.rows.width());
        let height = self.ui.measure(text, style).y.max(least_height);
        self.ui.label(text, self.rows.take(height), style);
    }

    /// Two to a row.
    fn switches(&mut self, switches: &[ToggleRow]) {
        for pair in switches.chunks(2) {
            let places = columns(self.rows.row(), pair.len(), ListRows::GAP);
            for ((name, is_on, setting), place) in pair.iter().zip(places) {
                let flipped = self.ui.toggle(place, name, *is_on, self.can_edit);
                self.change = flipped.map(setting).or(self.change);
            }
        }
    }
}

fn describe(weapon: &Weapon) -> String {
    let damage = match weapon.pellets {
        ..=1 => weapon.damage.to_string(),
        pellets => format!("{pellets} × {}", weapon.damage),
    };
    match weapon.kind {
        WeaponKind::Firearm => {
            let rounds = tr!("match-ammo", count = weapon.rounds);
            let bounces = tr!("match-bounces", count = weapon.bounces);
            let figures = [rounds, tr!("match-damage", damage = damage), bounces];
            Vec::from_iter(figures.into_iter().chain(describe_behaviors(weapon.behaviors)))
                .join(" · ")
        }
        WeaponKind::Charged(_) => tr!("arms-charged", damage = damage),
        WeaponKind::Melee(melee) if melee.parries => tr!("arms-melee-parries", damage = damage),
        WeaponKind::Melee(_) => tr!("arms-melee", damage = damage),
        WeaponKind::Throwable(throwable) => {
            let meters = throwable.blast_radius.to_string();
            match throwable.slows {
                Some(_) => tr!("arms-slowing", meters = meters),
                None => tr!("arms-throwable", damage = damage, meters = meters),
            }
        }
    }
}

fn describe_behaviors(behaviors: ShotBehaviors) -> impl Iterator<Item = String> {
    let words = [
        (behaviors.split.is_some(), tr!("arms-splits")),
        (behaviors.pierces, tr!("arms-pierces")),
        (behaviors.curve_degrees != 0.0, tr!("arms-curves")),
        (behaviors.homing.is_some(), tr!("arms-homes")),
        (behaviors.mine.is_some(), tr!("arms-sticks")),
        (behaviors.burst.is_some(), tr!("arms-bursts")),
        (behaviors.growth > 0.0, tr!("arms-grows")),
        (behaviors.speed_gain > 0.0, tr!("arms-speeds-up")),
    ];
    words.into_iter().filter(|(is_so, _)| *is_so).map(|(_, word)| word)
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
