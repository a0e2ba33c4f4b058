//! Plays a match, and keeps what one player saw of it.

use std::{ops::Range, path::PathBuf};

use anyhow::{Result, ensure};
use bankshot_actor_tests::harness::Room;
use bankshot_client::{Autopilot, Event, View};
use bankshot_content::{ContentLoader, TICKS_PER_SECOND};
use bankshot_gfx::animation::FRAMES_PER_SECOND;
use bankshot_host::RoomConfig;
use bankshot_rules::{MapChoice, Phase, SettingChange, Settings};
use bankshot_simulator::{ClientConditions, InputSource, Scenario, Simulator};

/// The skill of the bot that stands in for the player.
const AUTOPILOT_SKILL: &str = "hard";

#[derive(clap::Args)]
pub(crate) struct MatchOptions {
    #[arg(long, default_value = "crossfire")]
    map: String,
    #[arg(long, default_value = "deathmatch")]
    mode: String,
    /// As many as there are seats for
    #[arg(long, default_value_t = 3)]
    bots: u8,
    /// The length of the match that the film is cut from
    #[arg(long, default_value_t = 45, value_parser = clap::value_parser!(u32).range(1..=240))]
    duration: u32,
    /// Which round to film. In a late one of a draft, everyone has cards
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..=40))]
    round: u8,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// A pack to play with
    #[arg(long)]
    content: Vec<PathBuf>,
}

/// One frame's view, and all that happened since the last.
pub(crate) struct RecordedFrame {
    pub(crate) view: View,
    pub(crate) events: Vec<Event>,
}

impl RecordedFrame {
    /// The player's own bank shots count most, and time out of the arena counts against.
    pub(crate) fn interest(&self) -> i32 {
        let worth = |event: &Event| match event {
            Event::Killed { kill, .. } if kill.killer == self.view.me => 30 * kill.points,
            Event::Killed { .. } => 10,
            Event::Parried { .. } => 15,
            _ => 0,
        };
        let is_out = self.view.my_orb().is_none_or(|orb| !orb.is_alive());
        self.events.iter().map(worth).sum::<i32>() - 2 * i32::from(is_out)
    }
}

impl MatchOptions {
    pub(crate) fn play(&self) -> Result<Vec<RecordedFrame>> {
        let mut scenario =
            Scenario::new(self.seed, Room::with([]), vec![ClientConditions::new(0, 0, 0)]);
        scenario.room = self.room()?;
        let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build()?;
        let recording = runtime.block_on(self.record(&scenario));
        ensure!(!recording.is_empty(), "the match never began");
        Ok(recording)
    }

    fn room(&self) -> Result<RoomConfig> {
        let shipped = ContentLoader::new(&[bankshot_rules::check]);
        let content = ContentLoader { folders: self.content.clone(), ..shipped }.load()?.content;
        let mut settings = Settings::new(&content);
        settings.set(SettingChange::Mode(content.modes.find(&self.mode)?), &content);
        settings.set(SettingChange::Map(MapChoice::find(&self.map, &content)?), &content);
        settings.set(SettingChange::FirstTo(settings.first_to.max(self.round)), &content);
        let seats = bankshot_rules::Room::new(settings, 0).seats(&content);
        let bots = vec![settings.skill; usize::from(self.bots).min(seats - 1)];
        Ok(RoomConfig { bots, min_people: 1, ..RoomConfig::new(content, settings, self.seed) })
    }

    async fn record(&self, scenario: &Scenario) -> Vec<RecordedFrame> {
        let mut simulator = Simulator::start(scenario);
        simulator.machines[0].pilot =
            InputSource::Auto(Box::new(Autopilot::new(AUTOPILOT_SKILL, self.seed)));
        for played in 0..self.round.into() {
            let has_begun = |room: &bankshot_rules::Room| {
                room.phase == Phase::Play && room.rounds_played() == played
            };
            simulator.until(|it| has_begun(&it.frame().room)).await;
        }
        let mut recording = Vec::new();
        let mut heard = simulator.machines[0].events().count();
        for _ in 0..self.duration * u32::from(FRAMES_PER_SECOND) {
            simulator.steps(TICKS_PER_SECOND / u32::from(FRAMES_PER_SECOND)).await;
            let player = &simulator.machines[0];
            let events: Vec<_> = player.events().skip(heard).cloned().collect();
            heard += events.len();
            match player.client().view() {
                Some(view) if view.room.phase == Phase::Play => {
                    recording.push(RecordedFrame { view, events })
                }
                _ => break,
            }
        }
        recording
    }
}

/// The run of at most `length` frames that is of most interest.
pub(crate) fn liveliest(recording: &[RecordedFrame], length: usize) -> Range<usize> {
    let length = length.min(recording.len());
    let interest: Vec<_> = recording.iter().map(RecordedFrame::interest).collect();
    // A kill in the last second would be cut off before it is seen.
    let counted = length.saturating_sub(FRAMES_PER_SECOND.into()).max(1);
    let worth = |&start: &usize| interest[start..start + counted].iter().sum::<i32>();
    let start = (0..=recording.len() - length).rev().max_by_key(worth).unwrap_or(0);
    start..start + length
}
