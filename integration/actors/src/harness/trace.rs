//! The messages between the actors on this thread: kept for a failing test to print, and the points at
//! which a test can make an actor panic.
//!
//! The actors only emit `tracing` events, so they hold no code for either.

use std::{
    cell::RefCell,
    collections::{HashMap, VecDeque},
    fmt::Debug,
    sync::Arc,
};

use bankshot_host::MESSAGE_TRACE_TARGET;
use bankshot_rules::{Frame, ModeObject, PlayerId};
use tracing::{
    Event, Metadata, Subscriber,
    field::{Field, Visit},
    span,
    subscriber::Interest,
};

/// With this variable set, every message is printed as it is handled.
const SHOW_ALL: &str = "BANKSHOT_TRACE";
const TICKS_KEPT: usize = 5;
/// The messages that end in these did nothing, and are left out.
const IDLE_ENDINGS: [&str; 3] = ["ReadLink: [], None", "launched None", "Countdown, []"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Actor {
    Host,
    Match,
    ProjectilePool,
    Swarm,
    Player(PlayerId),
    BotBrain(PlayerId),
    Peer(PlayerId),
}

#[derive(Default)]
struct Trace {
    shows_all: bool,
    /// The next message begins another tick. Those of the bots come with the tick after their frame.
    has_ended_tick: bool,
    /// The lines of the last few ticks. The last entry is the tick in progress.
    ticks: VecDeque<Vec<String>>,
    /// What to call the actors that serve a member, by that member's id.
    names: HashMap<String, String>,
    /// When every message is shown, one that only repeats its receiver's last of that name is not.
    last_shown: HashMap<(String, String), String>,
    /// The receiver and the name of each message that is to panic, once.
    crashes: Vec<(String, &'static str)>,
}

thread_local! {
    static TRACE: RefCell<Option<Trace>> = const { RefCell::new(None) };
}

/// Traces the actors on this thread from now on.
pub(super) fn start() {
    // An earlier test has set it already.
    tracing::subscriber::set_global_default(TraceSubscriber).ok();
    let shows_all = std::env::var_os(SHOW_ALL).is_some();
    TRACE.with_borrow_mut(|trace| {
        trace.get_or_insert_with(|| Trace { shows_all, ..Trace::default() });
    });
}

/// Names the members, and notes what the tick changed in the scores and the objects.
pub(super) fn note_changes(old: &Frame, new: &Frame) {
    TRACE.with_borrow_mut(|trace| {
        let Some(trace) = trace else { return };
        if !Arc::ptr_eq(&old.room, &new.room) {
            trace
                .names
                .extend(new.room.members.iter().map(|it| (it.id.0.to_string(), it.name.clone())));
        }
        for score in &new.scoreboard.scores {
            if old.scoreboard.score(score.player).is_some_and(|was| was.points != score.points) {
                trace.add(format!(
                    "{:>25}{} has {} points",
                    "",
                    new.room.name_of(score.player),
                    score.points
                ));
            }
        }
        let state = |it: &ModeObject| (it.id, it.is_home, it.carrier, it.control);
        for object in &new.objects {
            if old.objects.iter().all(|was| state(was) != state(object)) {
                trace.add(format!(
                    "{:>25}{} is now {object:?}",
                    "",
                    new.stage.content.objects[object.kind].id()
                ));
            }
        }
    });
}

/// The messages of the last few ticks, one a line.
pub fn recent_messages() -> String {
    let lines =
        |trace: &Trace| trace.ticks.iter().flatten().cloned().collect::<Vec<_>>().join("\n");
    TRACE.with_borrow(|trace| trace.as_ref().map(lines).unwrap_or_default())
}

/// Makes `actor` panic in its next message of this name, once that has changed its state.
pub fn crash_at(actor: Actor, message: &'static str) {
    start();
    let receiver = match actor {
        Actor::Player(id) => format!("Player {}", id.0),
        Actor::BotBrain(id) => format!("BotBrain {}", id.0),
        Actor::Peer(id) => format!("Peer {}", id.0),
        only_one => format!("{only_one:?}"),
    };
    TRACE.with_borrow_mut(|trace| trace.as_mut().unwrap().crashes.push((receiver, message)));
}

/// Whether every crash that was asked for has happened.
pub fn has_crashed() -> bool {
    TRACE.with_borrow(|trace| trace.as_ref().is_some_and(|trace| trace.crashes.is_empty()))
}

impl Trace {
    /// Tells whether the actor is to panic.
    fn record(&mut self, message: &TracedMessage) -> bool {
        let TracedMessage { from, to, text } = message;
        if self.ticks.is_empty() || self.has_ended_tick {
            self.ticks.drain(..self.ticks.len().saturating_sub(TICKS_KEPT - 1));
            self.ticks.push_back(Vec::new());
        }
        self.has_ended_tick = to == "Match";
        if !IDLE_ENDINGS.iter().any(|ending| text.ends_with(ending)) && !self.is_repeat(message) {
            let (actor, id) = to.split_once(' ').unwrap_or((to, ""));
            let receiver = format!("{actor} {}", self.names.get(id).map_or(id, String::as_str));
            self.add(format!("{from:>6} -> {receiver:<15}{text}"));
        }
        let is_due =
            |(receiver, name): &mut (String, &str)| receiver == to && text.starts_with(*name);
        self.crashes.extract_if(.., is_due).next().is_some()
    }

    fn is_repeat(&mut self, TracedMessage { to, text, .. }: &TracedMessage) -> bool {
        let name = text.split(':').next().unwrap_or_default();
        self.shows_all
            && self.last_shown.insert((to.clone(), name.to_owned()), text.clone()).as_ref()
                == Some(text)
    }

    fn add(&mut self, line: String) {
        if self.shows_all {
            eprintln!("{line}");
        }
        if let Some(lines) = self.ticks.back_mut() {
            lines.push(line);
        }
    }
}

#[derive(Default)]
struct TracedMessage {
    from: String,
    to: String,
    text: String,
}

impl Visit for TracedMessage {
    fn record_str(&mut self, field: &Field, value: &str) {
        if field.name() == "from" { &mut self.from } else { &mut self.to }.push_str(value);
    }

    fn record_debug(&mut self, field: &Field, value: &dyn Debug) {
        match field.name() {
            "player" => self.to = format!("{} {value:?}", self.to),
            _ => self.text = format!("{value:?}"),
        }
    }
}

struct TraceSubscriber;

impl Subscriber for TraceSubscriber {
    fn register_callsite(&self, metadata: &'static Metadata<'static>) -> Interest {
        if metadata.target() == MESSAGE_TRACE_TARGET {
            Interest::sometimes()
        } else {
            Interest::never()
        }
    }

    fn enabled(&self, _: &Metadata<'_>) -> bool {
        TRACE.with_borrow(Option::is_some)
    }

    fn event(&self, event: &Event<'_>) {
        let mut message = TracedMessage::default();
        event.record(&mut message);
        let crashes =
            TRACE.with_borrow_mut(|trace| trace.as_mut().is_some_and(|it| it.record(&message)));
        assert!(!crashes, "a test asked for this crash");
    }

    // The actors open no spans.
    fn new_span(&self, _: &span::Attributes<'_>) -> span::Id {
        span::Id::from_u64(1)
    }
    fn record(&self, _: &span::Id, _: &span::Record<'_>) {}
    fn record_follows_from(&self, _: &span::Id, _: &span::Id) {}
    fn enter(&self, _: &span::Id) {}
    fn exit(&self, _: &span::Id) {}
}
