//! `host --headless` and `join --headless`.

use std::{pin::pin, time::Duration};

use anyhow::{Result, bail};
use bankshot_client::{Disconnect, Status};
use bankshot_host::RoomConfig;
use bankshot_rules::{Input, Profile};
use bankshot_tools::report::{Chronicle, Line};

use crate::{
    output,
    server::{Listing, Server, interruption, runtime},
    session::{Plan, Session},
    setup::Setup,
};

/// Twice a tick, so that no tick's input is taken late.
const FRAME: Duration = Duration::from_micros(8333);

pub(super) fn host(setup: &Setup, room: RoomConfig, listing: &Listing) -> Result<()> {
    runtime()?.block_on(async {
        let mut interrupted = pin!(interruption()?);
        let (mut server, ticket) = Server::online(room, listing, &setup.identity()).await?;
        setup.output.line(&Line::Ready { ticket: ticket.to_string() });
        let mut chronicle = Chronicle::default();
        loop {
            tokio::select! {
                () = &mut interrupted => break,
                () = server.wait() => {}
            }
            let frame = server.tick().await?;
            chronicle.lines(&frame).iter().for_each(|line| setup.output.line(line));
            if server.is_done(&frame).await? {
                break;
            }
        }
        server.close().await;
        Ok(())
    })
}

pub(super) fn join(
    setup: &Setup,
    plan: Plan,
    name: Option<String>,
    autopilot: Option<&str>,
    matches: Option<u32>,
) -> Result<()> {
    let mut session = Session::start(
        plan,
        Profile { name: name.unwrap_or_default(), ..Profile::default() },
        setup,
    )?;
    if let Some(skill) = autopilot {
        session.set_autopilot(skill);
    }
    runtime()?.block_on(async {
        let mut interrupted = pin!(interruption()?);
        let mut status = Status::Joining;
        while matches.is_none_or(|matches| session.results_seen() < matches) {
            match &status {
                // A room that one was in may close; a refusal at the door is a failure.
                Status::Ended(Disconnect::Deliberate(reason))
                    if matches.is_none() && session.view().is_some() =>
                {
                    output::note(format_args!("Disconnected: {reason}"));
                    break;
                }
                Status::Ended(why) => bail!("{}", why.reason()),
                _ => {}
            }
            tokio::select! {
                () = &mut interrupted => break,
                () = tokio::time::sleep(FRAME) => {}
            }
            session.update(Input::default());
            if status != *session.status() {
                status = session.status().clone();
                if let Status::Reconnecting { attempt, of } = status {
                    output::note(format_args!("Reconnecting… (attempt {attempt} of {of})"));
                }
            }
        }
        Ok(())
    })
}
