//! The host's end of the socket. Its thread also saves the bans that players make.

use std::{io, sync::Arc, thread, time::Duration};

use anyhow::{Context, Result, anyhow};
use bankshot_console::output;
use bankshot_setup::runtime;
use bankshot_storage::UserFolders;
use tokio::{
    io::{AsyncReadExt, BufReader},
    sync::{oneshot, watch},
    task::JoinSet,
    time::{sleep, timeout},
};

use super::{
    operator::Operator,
    protocol::{Action, Answer, Reply, Request, read_line, write_line},
    socket::{HostStream, Listener},
};
use crate::bans::ReportedBans;

const MAX_CLIENTS: usize = 16;
const MAX_REQUEST_BYTES: u64 = 16 * 1024;
/// To send a request, and again to take the answers.
const CLIENT_PATIENCE: Duration = Duration::from_secs(5);
const WORK_PATIENCE: Duration = Duration::from_secs(50);
/// For the last bans to be saved and the last answers sent.
const STOP_PATIENCE: Duration = Duration::from_secs(2);
/// Out of file descriptors, accepting fails again at once.
const PAUSE_AFTER_FAILURE: Duration = Duration::from_millis(100);

/// Once the host has stopped: whether its rooms came to their own end.
type Ending = watch::Receiver<Option<bool>>;

pub(crate) struct AdminThread {
    ending: watch::Sender<Option<bool>>,
    stopped: oneshot::Receiver<()>,
}

impl AdminThread {
    /// Returns once the socket is there. Without one the host goes on, and says why.
    pub(crate) async fn start(
        folders: Option<&UserFolders>,
        operator: Operator,
        reported: ReportedBans,
    ) -> Result<Self> {
        let folder = folders.map(UserFolders::admin);
        let (ending, ended) = watch::channel(None);
        let ((start, started), (stop, stopped)) = (oneshot::channel(), oneshot::channel());
        let work = move || {
            let runtime = match runtime() {
                Ok(runtime) => runtime,
                Err(error) => return drop(start.send(Err(error))),
            };
            runtime.block_on(async {
                let folder = folder.context("there is no home folder; set BANKSHOT_HOME");
                let listener = folder.and_then(|folder| Listener::bind(&folder));
                let warn = |error: &_| {
                    output::warn(format_args!(
                        "`bankshot admin` cannot reach this host: {error:#}"
                    ));
                };
                let listener = listener.inspect_err(warn).ok();
                start.send(Ok(())).ok();
                let operator = Arc::new(operator);
                let (mut clients, ()) =
                    tokio::join!(accept(listener, &operator, ended), save(reported, &operator));
                timeout(STOP_PATIENCE / 2, async { while clients.join_next().await.is_some() {} })
                    .await
                    .ok();
                stop.send(()).ok();
            });
        };
        thread::Builder::new().name("admin".to_owned()).spawn(work)?;
        started.await??;
        Ok(Self { ending, stopped })
    }

    /// Call it once the tick loop is gone.
    pub(crate) async fn stop(self, have_rooms_ended: bool) {
        self.ending.send_replace(Some(have_rooms_ended));
        timeout(STOP_PATIENCE, self.stopped).await.ok();
    }
}

/// Ends with the tick loop.
async fn save(reported: ReportedBans, operator: &Operator) {
    while let Ok(first) = reported.recv_async().await {
        let mut keeper = operator.bans.lock().await;
        for (room, report) in [first].into_iter().chain(reported.drain()) {
            keeper.note(room, report);
        }
        if let Err(error) = keeper.sync().await {
            output::warn(error);
        }
    }
}

/// Gives the clients that are still being served when the host stops.
async fn accept(
    listener: Option<Listener>,
    operator: &Arc<Operator>,
    mut ending: Ending,
) -> JoinSet<()> {
    let mut clients = JoinSet::new();
    let Some(mut listener) = listener else { return clients };
    loop {
        let accepted = tokio::select! {
            accepted = listener.accept() => accepted,
            _ = ending.wait_for(Option::is_some) => return clients,
        };
        while clients.try_join_next().is_some() {}
        match accepted {
            Ok((stream, false)) => {
                refuse(stream, "only the user who runs the host can control it").await
            }
            Ok((stream, _)) if clients.len() >= MAX_CLIENTS => {
                refuse(stream, &format!("the host is busy with {MAX_CLIENTS} other commands"))
                    .await;
            }
            Ok((stream, _)) => drop(clients.spawn(serve(stream, operator.clone(), ending.clone()))),
            Err(_) => sleep(PAUSE_AFTER_FAILURE).await,
        }
    }
}

async fn refuse(mut stream: HostStream, cause: &str) {
    let refusal = Answer::Failed(cause.to_owned());
    timeout(PAUSE_AFTER_FAILURE, write_line(&mut stream, &refusal)).await.ok();
}

async fn serve(stream: HostStream, operator: Arc<Operator>, ending: Ending) {
    let mut stream = BufReader::new(stream);
    let mut answers = Vec::new();
    let outcome = async {
        let request = timeout(CLIENT_PATIENCE, read_line(&mut stream, MAX_REQUEST_BYTES)).await;
        let request: Option<Request> =
            request.context("no request came in time")?.context("the request cannot be read")?;
        let request = request.context("no request came")?;
        let work = timeout(WORK_PATIENCE, operator.carry_out(&request, &mut answers));
        work.await.context("the host took too long, and may have done only some of it")??;
        anyhow::Ok(matches!(request.action, Action::Drain))
    };
    let is_drain = match outcome.await {
        Ok(true) => true,
        outcome => {
            answers.push(last_answer(outcome.map(drop)));
            false
        }
    };
    if send(&mut stream, &answers).await.is_ok() && is_drain {
        follow_drain(stream, ending).await;
    }
}

async fn follow_drain(mut stream: BufReader<HostStream>, mut ending: Ending) {
    let ended = async { ending.wait_for(Option::is_some).await.is_ok_and(|it| *it == Some(true)) };
    let answers = tokio::select! {
        has_drained = ended => match has_drained {
            true => vec![Answer::Reply(Reply::Drained), Answer::Done],
            false => vec![last_answer(Err(anyhow!("the host stopped before its matches had ended")))],
        },
        // The drain goes on without a client that has gone.
        _ = stream.read_u8() => return,
    };
    send(&mut stream, &answers).await.ok();
    // It then closes with the process, which is how the client knows that the port and the key are free.
    std::mem::forget(stream);
}

fn last_answer(outcome: Result<()>) -> Answer {
    outcome.map_or_else(|error| Answer::Failed(format!("{error:#}")), |()| Answer::Done)
}

async fn send(stream: &mut BufReader<HostStream>, answers: &[Answer]) -> io::Result<()> {
    let sending = async {
        for answer in answers {
            write_line(stream, answer).await?;
        }
        Ok(())
    };
    timeout(CLIENT_PATIENCE, sending).await?
}
