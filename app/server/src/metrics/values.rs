//! What the host counts. No label names a room or a player, so the number of series is fixed.

use std::time::SystemTime;

use anyhow::Result;
use bankshot_console::output::{self, Stream};
use bankshot_rules::{Member, Phase};
use prometheus::{
    Histogram, HistogramOpts, IntCounter, IntCounterVec, IntGauge, IntGaugeVec, Opts, Registry,
    TextEncoder, core::Collector,
};

use crate::control::HostControl;

/// A tick has 16.7 ms, and players give a host up after 1.2 s.
const TICK_BUCKETS: [f64; 11] =
    [0.0001, 0.00025, 0.0005, 0.001, 0.002, 0.004, 0.008, 0.0167, 0.05, 0.25, 1.2];
const PHASES: [(Phase, &str); 6] = [
    (Phase::Lobby, "lobby"),
    (Phase::Countdown, "countdown"),
    (Phase::Play, "play"),
    (Phase::Intermission, "intermission"),
    (Phase::FinalShot, "final-shot"),
    (Phase::Results, "results"),
];

pub(crate) struct Metrics {
    registry: Registry,
    pub(crate) tick_duration: Histogram,
    pub(crate) matches: IntCounter,
    pub(crate) arrivals: IntCounter,
    pub(crate) step_downs: IntCounter,
    pub(crate) crashes: IntCounter,
    pub(crate) reloads: IntCounter,
    pub(crate) failed_reloads: IntCounter,
    pub(crate) draining: IntGauge,
    pub(crate) bans: IntGauge,
    pub(crate) ban_file_ok: IntGauge,
    // These are worked out for each scrape, and cost a tick nothing.
    rooms: IntGaugeVec,
    players: IntGaugeVec,
    connections: IntGauge,
    dropped_lines: IntCounterVec,
}

fn register<T: Collector + Clone + 'static>(registry: &Registry, metric: T) -> Result<T> {
    registry.register(Box::new(metric.clone()))?;
    Ok(metric)
}

impl Metrics {
    pub(crate) fn new() -> Result<Self> {
        let registry = Registry::new();
        let named = |name: &str, help: &str| Opts::new(name, help).namespace("bankshot");
        let counter = |name, help| register(&registry, IntCounter::with_opts(named(name, help))?);
        let gauge = |name, help| register(&registry, IntGauge::with_opts(named(name, help))?);
        let counters = |name, label, help| {
            register(&registry, IntCounterVec::new(named(name, help), &[label])?)
        };
        let gauges =
            |name, label, help| register(&registry, IntGaugeVec::new(named(name, help), &[label])?);

        let version = gauges("build_info", "version", "Always 1.")?;
        version.with_label_values(&[env!("CARGO_PKG_VERSION")]).set(1);
        let start = IntGauge::new("process_start_time_seconds", "When the host started.")?;
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        register(&registry, start)?.set(now.as_secs() as i64);
        let ticks = named("tick_duration_seconds", "How long a tick of all the rooms takes.");
        let ticks = HistogramOpts::from(ticks).buckets(TICK_BUCKETS.into());
        let reloads = counters("reloads_total", "outcome", "Reloads of config and content.")?;
        Ok(Self {
            tick_duration: register(&registry, Histogram::with_opts(ticks)?)?,
            matches: counter("matches_total", "Matches that were played to a result.")?,
            arrivals: counter("arrivals_total", "Connections to a room, let in or not.")?,
            step_downs: counter("step_downs_total", "Times that players went on without it.")?,
            crashes: counter("room_crashes_total", "Rooms that were closed by a fault.")?,
            reloads: reloads.with_label_values(&["applied"]),
            failed_reloads: reloads.with_label_values(&["refused"]),
            draining: gauge("draining", "1 once the host takes nobody new.")?,
            bans: gauge("bans", "Bans in force.")?,
            ban_file_ok: gauge("ban_file_ok", "0 if the bans could not be read or saved.")?,
            rooms: gauges("rooms", "phase", "Open rooms.")?,
            players: gauges("players", "state", "People and bots in the rooms.")?,
            connections: gauge("connections", "Machines that are in a room.")?,
            dropped_lines: counters("dropped_lines_total", "stream", "Output that nobody read.")?,
            registry,
        })
    }

    /// In Prometheus' text format.
    pub(super) fn render(&self, control: &HostControl) -> Result<String> {
        let frames: Vec<_> = control.open_rooms().map(|room| room.frame()).collect();
        for (phase, label) in PHASES {
            let phases =
                frames.iter().map(|it| it.as_ref().map_or(Phase::Lobby, |it| it.room.phase));
            let count = phases.filter(|&it| it == phase).count();
            self.rooms.with_label_values(&[label]).set(count as i64);
        }
        let rooms = frames.iter().flatten().map(|frame| &frame.room);
        for state in ["seated", "watching", "away", "bot"] {
            let members = rooms.clone().flat_map(|room| &room.members);
            let count = members.filter(|member| state_of(member) == state).count();
            self.players.with_label_values(&[state]).set(count as i64);
        }
        self.connections.set(rooms.flat_map(|room| room.present_owners()).count() as i64);
        for (stream, label) in [(Stream::Output, "stdout"), (Stream::Error, "stderr")] {
            let counter = self.dropped_lines.with_label_values(&[label]);
            counter.inc_by(output::dropped_lines(stream).saturating_sub(counter.get()));
        }
        Ok(TextEncoder::new().encode_to_string(&self.registry.gather())?)
    }
}

/// `admin status` uses the same words.
pub(crate) fn state_of(member: &Member) -> &'static str {
    match member {
        _ if member.bot.is_some() => "bot",
        _ if member.is_away() => "away",
        _ if member.is_seated => "seated",
        _ => "watching",
    }
}
