//! Playing with no window: `join --headless` and `quick --headless`.

use std::{pin::pin, time::Duration};

use anyhow::{Result, bail};
use bankshot_client::{Disconnect, Event, Status, View};
use bankshot_console::output;
use bankshot_rules::{Input, PlayerProfile};
use bankshot_server::shutdown_signal;
use bankshot_session::SessionPlan;
use bankshot_setup::{AppSetup, PrintingSession, runtime};

/// Twice a tick, so that no tick's input is taken late.
const FRAME: Duration = Duration::from_micros(8333);

pub(super) fn join(
    setup: &AppSetup,
    plan: SessionPlan,
    profile: PlayerProfile,
    autopilot: Option<&str>,
    matches: Option<u32>,
) -> Result<()> {
    let profile = profile.cut();
    let start = |plan| {
        let mut session = PrintingSession::start(plan, profile.clone(), setup)?;
        if let Some(skill) = autopilot {
            session.set_autopilot(skill);
        }
        anyhow::Ok(session)
    };
    let mut session = start(plan)?;
    runtime()?.block_on(async move {
        let mut interrupted = pin!(shutdown_signal()?);
        let mut status = Status::Joining;
        let mut was_unseated = false;
        while matches.is_none_or(|matches| session.results_seen() < matches) {
            match &status {
                // A room that one was in may close; a refusal at the door is a failure.
                Status::Ended(Disconnect::Closed(reason))
                    if matches.is_none() && session.client().view().is_some() =>
                {
                    output::note(format_args!("Disconnected: {reason}"));
                    break;
                }
                Status::Ended(why) => bail!("{why}"),
                _ => {}
            }
            tokio::select! {
                _ = &mut interrupted => break,
                () = tokio::time::sleep(FRAME) => {}
            }
            let events = session.update(Input::default());
            if let Some(plan) = session.take_better_room() {
                output::note("Found a room with someone in it, so you are moving there");
                // The old session holds this player's key until it has ended.
                drop(session);
                session = start(plan)?;
                status = Status::Joining;
            }
            if events.iter().any(|event| matches!(event, Event::Room(_))) {
                let seats = session.client().view().and_then(|view| seats_if_none_is_ours(&view));
                if !was_unseated && let Some(seats) = seats {
                    output::note(format_args!(
                        "The room is full: all {seats} seats are taken, so you watch until one is free"
                    ));
                }
                was_unseated = seats.is_some();
            }
            if status != *session.client().status() {
                status = session.client().status().clone();
                if status == Status::Reconnecting {
                    output::note("Reconnecting…");
                }
            }
        }
        Ok(())
    })
}

fn seats_if_none_is_ours(view: &View) -> Option<usize> {
    let seats = view.room.seats(view.content());
    let is_waiting =
        view.room.member(view.me).is_some_and(|me| !me.is_seated && !me.wants_to_watch);
    (is_waiting && view.room.seated().count() >= seats).then_some(seats)
}
