//! Carries out the operator's requests.

use std::{
    net::SocketAddr,
    sync::Arc,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, anyhow, bail, ensure};
use bankshot_host::AdminCommand;
use bankshot_rules::Phase;
use bankshot_storage::bans::{BanAuthor, StoredBan, parse_key};
use tokio::{sync::Mutex, task::spawn_blocking};

use super::{
    players::{Candidate, find, people},
    protocol::{Action, Answer, Reply, Request},
    status::{RoomStatus, Status},
};
use crate::{
    bans::BanKeeper,
    control::{HostControl, HostState, Order, RoomView},
    metrics::Metrics,
    options::{Reload, Reloaded, announcement},
};

const LOOP_PATIENCE: Duration = Duration::from_secs(20);

pub(crate) struct Operator {
    control: HostControl,
    pub(super) bans: Mutex<BanKeeper>,
    reload: Arc<Mutex<Reload>>,
    metrics: Arc<Metrics>,
    metrics_address: Option<SocketAddr>,
    started: Instant,
}

impl Operator {
    pub(crate) fn new(
        control: HostControl,
        bans: BanKeeper,
        reload: Reload,
        metrics: Arc<Metrics>,
        metrics_address: Option<SocketAddr>,
    ) -> Self {
        let (bans, reload) = (Mutex::new(bans), Arc::new(Mutex::new(reload)));
        Self { control, bans, reload, metrics, metrics_address, started: Instant::now() }
    }

    /// What it has put in `answers` holds even if it then fails.
    pub(super) async fn carry_out(
        &self,
        request: &Request,
        answers: &mut Vec<Answer>,
    ) -> Result<()> {
        let room = request.room;
        let reply = match &request.action {
            Action::Status => self.status(room).await?,
            Action::Say { words } => self.say(room, &words.join(" ")).await?,
            Action::Kick { player } => self.kick(room, player).await?,
            Action::Ban { player } => return self.ban(room, player, answers).await,
            Action::Unban { player } => return self.unban(room, player, answers).await,
            Action::Bans => return self.list_bans(room, answers).await,
            Action::Reload | Action::Drain if room.is_some() => {
                bail!("that is done to the whole host: leave --room out")
            }
            Action::Reload => {
                let outcome = self.reload(answers).await;
                outcome.inspect_err(|_| self.metrics.failed_reloads.inc())?
            }
            Action::Drain => {
                self.control.order(Order::Drain, LOOP_PATIENCE).await?;
                tracing::info!("draining");
                Reply::Draining { waiting_rooms: self.rooms_in_a_match() }
            }
        };
        answers.push(Answer::Reply(reply));
        Ok(())
    }

    /// That one, or all that are open.
    fn rooms(&self, number: Option<u32>) -> Result<Vec<&RoomView>> {
        let Some(number) = number else { return Ok(self.control.open_rooms().collect()) };
        let count = self.control.rooms.len();
        let room = self.control.room(number);
        let room =
            room.with_context(|| format!("there is no room {number}: the host has {count}"))?;
        ensure!(room.is_open(), "room {number} has closed");
        Ok(vec![room])
    }

    fn rooms_in_a_match(&self) -> Vec<u32> {
        let is_busy =
            |room: &&RoomView| room.frame().is_some_and(|it| it.room.phase != Phase::Lobby);
        self.control.open_rooms().filter(is_busy).map(|room| room.number).collect()
    }

    async fn status(&self, room: Option<u32>) -> Result<Reply> {
        let state = self.control.order(Order::Ping, LOOP_PATIENCE).await?;
        let mut rooms = Vec::new();
        for view in self.rooms(room)? {
            rooms.extend(RoomStatus::of(view).await);
        }
        Ok(Reply::Status(Status {
            version: env!("CARGO_PKG_VERSION").to_owned(),
            pid: std::process::id(),
            uptime_seconds: self.started.elapsed().as_secs(),
            draining: state == HostState::Draining,
            metrics: self.metrics_address,
            rooms,
        }))
    }

    async fn say(&self, room: Option<u32>, text: &str) -> Result<Reply> {
        let text = announcement(text).map_err(|cause| anyhow!("cannot say that: {cause}"))?;
        ensure!(!text.is_empty(), "there is nothing to say");
        let mut people = 0;
        for view in self.rooms(room)? {
            if view.handle.administer(AdminCommand::Say(text.clone())).await.is_ok() {
                people += view.frame().map_or(0, |frame| frame.room.present().count());
            }
        }
        Ok(Reply::Said { text, people })
    }

    async fn kick(&self, room: Option<u32>, typed: &str) -> Result<Reply> {
        let people = people(&self.rooms(room)?).await;
        let found = find(typed, people.iter().filter(|it| !it.value.has_left))?;
        let Candidate { room, name, key, value } = found.ok_or_else(|| nobody(room, typed))?;
        let view = self.rooms(Some(*room))?[0];
        view.handle.administer(AdminCommand::Kick(value.id)).await?;
        tracing::info!(room, %key, "kicked by the operator");
        Ok(Reply::Kicked { room: *room, player: name.clone(), key: key.to_string() })
    }

    async fn ban(&self, room: Option<u32>, typed: &str, answers: &mut Vec<Answer>) -> Result<()> {
        let rooms = self.rooms(room)?;
        let people = people(&rooms).await;
        let found = match find(typed, people.iter().filter(|it| !it.value.has_left))? {
            None => find(typed, &people)?,
            present => present,
        };
        let (room, key, name) = match (found, parse_key(typed), &rooms[..]) {
            (Some(person), ..) => (person.room, person.key, person.name.clone()),
            (None, Some(key), [only]) => (only.number, key, String::new()),
            (None, Some(_), _) => bail!("no room knows that key: say which it is for, with --room"),
            (None, None, _) => return Err(nobody(room, typed)),
        };
        let ban = StoredBan::new(room, key, name, BanAuthor::Operator);
        let mut keeper = self.bans.lock().await;
        keeper.add(ban.clone()).await?;
        tracing::info!(room, %key, "banned by the operator");
        answers.push(Answer::Reply(Reply::Banned((&ban).into())));
        keeper.sync().await.context("the ban holds only until the host stops")
    }

    async fn unban(&self, room: Option<u32>, typed: &str, answers: &mut Vec<Answer>) -> Result<()> {
        let mut keeper = self.bans.lock().await;
        let read = keeper.sync().await;
        let bans = self.bans_in(room, &keeper)?;
        let Some(Candidate { value: ban, .. }) = find(typed, &bans)? else {
            read?;
            let place = room.map(|room| format!(" in room {room}")).unwrap_or_default();
            bail!("no ban{place} has the name or key {typed:?}: `bankshot admin bans` lists them");
        };
        keeper.lift(ban);
        tracing::info!(room = ban.room, key = %ban.key, "unbanned by the operator");
        answers.push(Answer::Reply(Reply::Unbanned(ban.into())));
        keeper.sync().await.context("the ban may be back after a restart")
    }

    async fn list_bans(&self, room: Option<u32>, answers: &mut Vec<Answer>) -> Result<()> {
        let mut keeper = self.bans.lock().await;
        let read = keeper.sync().await;
        for ban in self.bans_in(room, &keeper)? {
            answers.push(Answer::Reply(Reply::Ban((&ban.value).into())));
        }
        Ok(read?)
    }

    /// A room that the host no longer opens may still have some.
    fn bans_in(&self, room: Option<u32>, keeper: &BanKeeper) -> Result<Vec<Candidate<StoredBan>>> {
        let bans = keeper.bans().iter().filter(|ban| room.is_none_or(|room| ban.room == room));
        let candidate = |ban: &StoredBan| Candidate {
            room: ban.room,
            name: ban.name.clone(),
            key: ban.key,
            value: ban.clone(),
        };
        let bans: Vec<_> = bans.map(candidate).collect();
        if bans.is_empty() {
            self.rooms(room)?;
        }
        Ok(bans)
    }

    async fn reload(&self, answers: &mut Vec<Answer>) -> Result<Reply> {
        let reload = self.reload.clone().try_lock_owned();
        let mut reload = reload.ok().context("another reload is still reading its files")?;
        // The lock is held until the rooms have it, so that two reloads keep their order.
        let (outcome, _reload) = spawn_blocking(move || (reload(), reload)).await?;
        let Reloaded { rooms, needs_restart, warnings } =
            outcome.map_err(|error| anyhow!("nothing was changed:\n{error:#}"))?;
        self.control.order(Order::Reconfigure(Box::new(rooms)), LOOP_PATIENCE).await?;
        self.metrics.reloads.inc();
        tracing::info!("reloaded");
        answers.extend(warnings.into_iter().map(Answer::Warning));
        if let Err(error) = self.bans.lock().await.sync().await {
            answers.push(Answer::Warning(error.to_string()));
        }
        Ok(Reply::Reloaded { waiting_rooms: self.rooms_in_a_match(), needs_restart })
    }
}

fn nobody(room: Option<u32>, typed: &str) -> anyhow::Error {
    let place = room.map_or("any room".to_owned(), |number| format!("room {number}"));
    anyhow!(
        "no person in {place} has the name {typed:?}, or a key that starts so: \
         `bankshot admin status` lists them"
    )
}
