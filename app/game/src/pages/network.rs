//! The F3 overlay: the connection and the frame rate, in figures and graphs.

use std::collections::VecDeque;

use bankshot_client::{ClientStats, View};
use bankshot_gfx::Rect;
use bankshot_rules::Phase;
use bankshot_ui::{Ui, tr};

const SAMPLE_SECONDS: f32 = 0.5;
const SAMPLES: usize = 40;
const ROW: f32 = 22.0;
const GRAPH_ROW: f32 = 28.0;

/// A unit, and the least value that fills the graph, so that calm does not look like a storm.
const GRAPHS: [(&str, f32); 6] =
    [("ms", 100.0), ("%", 20.0), ("KB/s", 5.0), ("KB/s", 5.0), ("/s", 10.0), ("ms", 33.0)];

#[derive(Default)]
pub(crate) struct NetworkOverlay {
    /// One value for each of the graphs, the oldest first.
    samples: VecDeque<[f32; GRAPHS.len()]>,
    last_sampled: ClientStats,
    seconds_unsampled: f32,
    worst_frame_seconds: f32,
}

impl NetworkOverlay {
    /// Call it every frame, so that the graphs have a past when they are shown.
    pub(crate) fn sample(&mut self, stats: ClientStats, frame_seconds: f32) {
        self.seconds_unsampled += frame_seconds;
        self.worst_frame_seconds = self.worst_frame_seconds.max(frame_seconds);
        if self.seconds_unsampled < SAMPLE_SECONDS {
            return;
        }
        let before = std::mem::replace(&mut self.last_sampled, stats);
        let seconds = std::mem::take(&mut self.seconds_unsampled);
        let rate = |count: fn(&ClientStats) -> u64| {
            count(&stats).saturating_sub(count(&before)) as f32 / seconds
        };
        let (lost, received) = (rate(|it| it.snapshots_lost), rate(|it| it.snapshots_received));
        if self.samples.len() == SAMPLES {
            self.samples.pop_front();
        }
        self.samples.push_back([
            stats.round_trip.as_secs_f32() * 1000.0,
            if lost > 0.0 { 100.0 * lost / (lost + received) } else { 0.0 },
            rate(|it| it.bytes_received) / 1000.0,
            rate(|it| it.bytes_sent) / 1000.0,
            rate(|it| it.corrections),
            std::mem::take(&mut self.worst_frame_seconds) * 1000.0,
        ]);
    }

    pub(crate) fn draw(&self, ui: &mut Ui<'_>, view: &View, stats: ClientStats) {
        let theme = ui.theme;
        let facts = facts(view, stats);
        let height = ROW * facts.len() as f32 + GRAPH_ROW * GRAPHS.len() as f32;
        let area = Rect::new(ui.window().min.x + 12.0, 96.0, 350.0, height + 2.0 * theme.padding);
        let mut area = ui.faded(0.92, |ui| ui.panel(area));
        let value = theme.small.color(theme.text);
        for (name, fact) in facts {
            let mut line = area.cut_top(ROW);
            ui.fitted(&name, line.cut_left(100.0), theme.small);
            ui.fitted(&fact, line, value);
        }
        let names = [
            tr!("net-round-trip"),
            tr!("net-loss"),
            tr!("net-received"),
            tr!("net-sent"),
            tr!("net-corrections"),
            tr!("net-worst-frame"),
        ];
        for (index, (name, (unit, least_peak))) in names.iter().zip(GRAPHS).enumerate() {
            let mut line = area.cut_top(GRAPH_ROW);
            let values = || self.samples.iter().map(|sample| sample[index]);
            ui.label(name, line.cut_left(100.0), theme.small);
            let latest = values().next_back().unwrap_or(0.0);
            ui.label(&format!("{latest:.1} {unit}"), line.cut_left(82.0), value);

            let graph = line.inset(0.0, 3.0);
            let peak = values().fold(least_peak, f32::max);
            ui.gradient(graph, theme.control, theme.control);
            let place = |(age, value): (usize, f32)| {
                graph.at(1.0 - age as f32 / (SAMPLES - 1) as f32, 1.0 - value / peak)
            };
            let points: Vec<_> = values().rev().enumerate().map(place).collect();
            ui.line(&points, 1.3, if latest > least_peak { theme.gold } else { theme.accent }, 0.0);
        }
    }
}

fn facts(view: &View, stats: ClientStats) -> [(String, String); 6] {
    let lead = stats.predicted_tick.saturating_sub(stats.confirmed_tick);
    let host = match view.pings.iter().find(|ping| ping.is_host) {
        Some(ping) if ping.player == view.me => tr!("lobby-tab-you"),
        Some(ping) => view.room.name_of(ping.player).to_owned(),
        None => tr!("net-dedicated"),
    };
    let phase = match view.room.phase {
        Phase::Lobby => tr!("net-lobby"),
        Phase::Countdown => tr!("net-countdown"),
        Phase::Play => tr!("net-play"),
        Phase::Intermission => tr!("net-intermission"),
        Phase::FinalShot => tr!("net-final-shot"),
        Phase::Results => tr!("net-results"),
    };
    let ammo = view.my_orb().map_or("–".to_owned(), |orb| {
        let magazine = orb.magazine;
        let weapon = &view.content().weapons[orb.weapon];
        let reload = 100.0 * magazine.reload_progress(weapon);
        tr!("net-ammo-value", rounds = magazine.rounds, of = weapon.rounds, reload = reload.round())
    });
    let live = view.shots.len();
    let cm = format!("{:.1}", stats.last_correction * 100.0);
    [
        (tr!("net-tick"), tr!("net-tick-value", tick = stats.confirmed_tick, lead = lead)),
        (tr!("link-host"), host),
        (tr!("net-phase"), phase),
        (tr!("net-ammo"), ammo),
        (tr!("net-shots"), tr!("net-shots-value", live = live, withdrawn = stats.withdrawn_shots)),
        (tr!("net-corrected"), tr!("net-corrected-value", cm = cm, count = stats.corrections)),
    ]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_become_rates_and_old_samples_go() {
        let mut overlay = NetworkOverlay::default();
        for second in 1..100 {
            let (snapshots_received, snapshots_lost) = (27 * second, 3 * second);
            let stats = ClientStats {
                snapshots_received,
                snapshots_lost,
                bytes_sent: 2000 * second,
                ..ClientStats::default()
            };
            overlay.sample(stats, 1.0);
        }
        assert_eq!(overlay.samples.len(), SAMPLES);
        assert_eq!(overlay.samples.back(), Some(&[0.0, 10.0, 0.0, 2.0, 0.0, 1000.0]));
    }
}
