//! The command's end of the socket.

use std::{path::Path, time::Duration};

use anyhow::{Context, Result, bail};
use bankshot_console::{UsageError, output};
use bankshot_setup::{AppSetup, runtime};
use tokio::{
    io::{AsyncReadExt, BufReader},
    time::timeout,
};

use super::{
    protocol::{Action, Answer, Reply, Request, read_line, write_line},
    socket::{ClientStream, connect_to_all},
};

/// The status of 128 full rooms fits.
const MAX_ANSWER_BYTES: u64 = 8 << 20;
/// More bans than their file can hold.
const MAX_REPLIES: usize = 200_000;
/// Longer than the host gives itself.
const PATIENCE: Duration = Duration::from_secs(60);

/// Sends the request to the host of that number, or to the only one, and prints its answers.
pub fn run(setup: &AppSetup, host: Option<u32>, request: &Request) -> Result<()> {
    let folders = setup.folders.as_ref().context("there is no home folder; set BANKSHOT_HOME")?;
    let answers = runtime()?.block_on(async {
        let stream = choose(&folders.admin(), host).await?;
        exchange(setup, BufReader::new(stream), request).await
    });
    if answers? == 0 && matches!(request.action, Action::Bans) && !setup.output.is_json {
        output::note("Nobody is banned");
    }
    Ok(())
}

async fn choose(folder: &Path, wanted: Option<u32>) -> Result<ClientStream> {
    let mut hosts = connect_to_all(folder).await?;
    let numbers = hosts.keys().map(u32::to_string).collect::<Vec<_>>().join(", ");
    let home = folder.parent().unwrap_or(folder).display();
    let Some(&first) = hosts.keys().next() else {
        bail!(
            "no dedicated host runs from {home}. Start one with `bankshot host --headless`, or set \
             BANKSHOT_HOME to the home of the one that you mean"
        );
    };
    if wanted.is_none() && hosts.len() > 1 {
        let cause = format!("several hosts run from {home}: add --host with one of {numbers}");
        return Err(UsageError::from(cause));
    }
    let number = wanted.unwrap_or(first);
    hosts
        .remove(&number)
        .with_context(|| format!("no host {number} runs from {home}, only {numbers}"))
}

/// Gives the number of replies.
async fn exchange(
    setup: &AppSetup,
    mut stream: BufReader<ClientStream>,
    request: &Request,
) -> Result<usize> {
    // A host that refuses closes at once, and its answer says why.
    timeout(PATIENCE, write_line(&mut stream, request)).await.ok();
    let mut is_draining = false;
    let mut replies = Vec::new();
    let outcome = loop {
        let reading = read_line(&mut stream, MAX_ANSWER_BYTES);
        let answer = match is_draining {
            true => reading.await,
            false => timeout(PATIENCE, reading).await.context("the host does not answer")?,
        };
        match answer.context("the host's answer cannot be read")? {
            Some(Answer::Reply(reply @ Reply::Draining { .. })) => {
                is_draining = true;
                setup.output.result(&reply);
            }
            // A pager must not keep the host waiting.
            Some(Answer::Reply(reply)) if replies.len() < MAX_REPLIES => replies.push(reply),
            Some(Answer::Reply(_)) => bail!("the host sent over {MAX_REPLIES} answers"),
            Some(Answer::Warning(text)) => output::warn(text),
            Some(Answer::Done) => break Ok(replies.len()),
            Some(Answer::Failed(cause)) => break Err(anyhow::Error::msg(cause)),
            None => bail!("the host stopped before it was done"),
        }
    };
    if is_draining {
        // It ends when the host's process does.
        timeout(PATIENCE, stream.read_u8()).await.context("the host has not exited")?.ok();
    }
    for reply in &replies {
        setup.output.result(reply);
    }
    outcome
}
