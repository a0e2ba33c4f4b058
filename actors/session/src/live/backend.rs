//! The thread behind a session, on which the actors and the sockets live. It is never the window's,
//! so a held title bar cannot stall a room.

use std::sync::Arc;

use anyhow::{Context, Result};
use bankshot_content::Content;
use bankshot_discovery::{Discovery, HostingOptions, Invite, InviteState, RoomAdvertiser};
use bankshot_host::{Guest, Pacing, RoomConfig, RoomHandle};
use bankshot_link::{Identity, Key, Link, NetOptions, RoomId, Ticket, Worker};
use bankshot_wire::Checkpoint;
use flume::{Receiver, Sender};
use futures_util::{FutureExt, StreamExt, future::OptionFuture, stream::FuturesUnordered};
use tokio::sync::watch;
use web_time::Instant;

use super::{
    Environment, Plan,
    online::{Online, online},
    server::{Parting, Progress, Server},
};
use crate::{DialId, Errand};

const IS_WEB: bool = cfg!(target_family = "wasm");
const QUEUE: usize = 64;

pub(super) enum Order {
    Run(Errand),
    /// What to do with a room when the orders end.
    Part(Parting),
    Pause(bool),
    Reload(Arc<Content>),
}

pub(super) enum News {
    /// The ticket that a joiner's invite stands for.
    Ticket(Ticket),
    /// The invite to the room on this machine.
    Hosting(watch::Receiver<InviteState>),
    /// Where others could reach the room, if this joiner came to host it.
    OwnTicket(Ticket),
    /// A room that a lone host of Quick Match should move to.
    Company(Box<Plan>),
    Dialed(DialId, Result<Link, String>),
    Arrived(Key, Link),
    /// The backend has stopped.
    Failed(String),
}

/// Dropping it leaves the room, and waits for the goodbyes to go out.
pub(super) struct Backend {
    orders: Option<Sender<Order>>,
    pub(super) news: Receiver<News>,
    worker: Option<Worker>,
}

impl Backend {
    pub(super) fn start(plan: Plan, environment: Arc<impl Environment>) -> Result<Self> {
        let ((order_sender, orders), (news, news_receiver)) =
            (flume::bounded(QUEUE), flume::bounded(QUEUE));
        let worker = Worker::start("room", async move || {
            let post = Post { orders, news };
            if let Err(error) = post.follow(plan, &*environment).await {
                post.tell(News::Failed(format!("{error:#}")));
            }
        })
        .context("cannot start a thread")?;
        Ok(Self { orders: Some(order_sender), news: news_receiver, worker: Some(worker) })
    }

    pub(super) fn order(&self, order: Order) {
        // A backend that has stopped says so in its news.
        self.orders.as_ref().and_then(|orders| orders.send(order).ok());
    }
}

impl Drop for Backend {
    fn drop(&mut self) {
        self.orders = None;
        if let Some(worker) = self.worker.take() {
            worker.wait();
        }
    }
}

/// The backend's ends of the two channels. It stops when the orders end.
struct Post {
    orders: Receiver<Order>,
    news: Sender<News>,
}

impl Post {
    fn tell(&self, news: News) {
        // The queue fills only if the window stands still while others dial, and they dial again.
        self.news.try_send(news).ok();
    }

    async fn follow(&self, plan: Plan, environment: &impl Environment) -> Result<()> {
        let (room, key) = match plan {
            Plan::Practice { room, .. } => (RoomHandle::open(room), Identity::ephemeral().key()),
            Plan::Resume(checkpoint) => {
                let own =
                    checkpoint.estate.keys.iter().find(|(player, _)| *player == checkpoint.heir);
                let key = Key::from_bytes(own.context("the host's checkpoint lacks your seat")?.1);
                (resume(*checkpoint), key)
            }
            Plan::Host { room, listing } => {
                let hosting = async |endpoint: &Discovery| {
                    self.host(endpoint, room, &listing, environment).await
                };
                return online(&listing.net, hosting).await.context("cannot host");
            }
            Plan::Join { invite, net } => {
                let net = match &invite {
                    Invite::Ticket(ticket) if IS_WEB => net.following(ticket),
                    _ => net,
                };
                return online(&net, async |endpoint| {
                    self.join(endpoint, &invite, environment).await
                })
                .await;
            }
        };
        self.run(
            Some(Server::new(room, None, None)),
            key,
            None,
            &NetOptions::default(),
            environment,
        )
        .await
    }

    async fn host(
        &self,
        endpoint: &Discovery,
        room: RoomConfig,
        listing: &HostingOptions,
        environment: &impl Environment,
    ) -> Result<()> {
        let id = RoomId::random();
        let online = Online::host(endpoint, environment.identity(), id, listing.visibility);
        let arrivals = Some(online.arrivals.clone());
        let mut server = Server::new(RoomHandle::open(room), arrivals, listing.matches);
        let printing = self.advertise(
            &mut server,
            RoomAdvertiser::start(endpoint, id, listing),
            listing,
            environment,
        );
        tokio::select! {
            outcome = self.run(Some(server), online.key(), Some(&online), &listing.net, environment) => outcome,
            error = printing => Err(error),
        }
    }

    async fn join(
        &self,
        endpoint: &Discovery,
        invite: &Invite,
        environment: &impl Environment,
    ) -> Result<()> {
        let joining = async {
            let ticket = endpoint.resolve(invite).await?;
            self.tell(News::Ticket(ticket.clone()));
            Online::join(endpoint, environment.identity(), ticket).await
        };
        let online = tokio::select! {
            online = joining => online?,
            () = self.until_stopped() => return Ok(()),
        };
        self.run(None, online.key(), Some(&online), &NetOptions::default(), environment).await
    }

    /// Gives the work of printing the invite, which goes on for as long as the room.
    fn advertise<'a, E: Environment>(
        &'a self,
        server: &mut Server,
        advert: RoomAdvertiser,
        listing: &'a HostingOptions,
        environment: &'a E,
    ) -> impl Future<Output = anyhow::Error> + use<'a, E> {
        let invite = advert.invite();
        server.advertise(advert);
        self.tell(News::Hosting(invite.clone()));
        environment.publish_invite(invite, listing)
    }

    /// Runs the client's errands, and the room for as long as it is on this machine.
    async fn run(
        &self,
        mut server: Option<Server>,
        key: Key,
        online: Option<&Online<'_>>,
        net: &NetOptions,
        environment: &impl Environment,
    ) -> Result<()> {
        // A room that is taken over later is being recorded by this machine's client already.
        if let Some(server) = &mut server {
            server.recorder = environment.start_recording();
        }
        let (mut paused_at, mut parting) = (None::<Instant>, Parting::HandOn);
        let unlisted = HostingOptions::default();
        let (mut chores, mut printing) = (FuturesUnordered::new(), None);
        // A browser all but stops a tab that is out of sight, so it does not offer to inherit a room.
        let heir = online.filter(|_| !IS_WEB);
        chores.extend(heir.map(|online| self.offer_to_inherit(online).boxed_local()));
        loop {
            let porch =
                online.filter(|_| server.is_none()).map(|online| online.arrivals.recv_async());
            let next_tick = server.as_mut().filter(|_| paused_at.is_none()).map(Server::wait);
            let order = tokio::select! {
                biased;
                order = self.orders.recv_async() => order,
                Some(news) = chores.next() => {
                    self.tell(news);
                    continue;
                }
                Some(Ok(arrival)) = OptionFuture::from(porch) => {
                    self.tell(News::Arrived(arrival.key, arrival.link));
                    continue;
                }
                Some(error) = OptionFuture::from(printing.as_mut()) => return Err(error),
                Some(()) = OptionFuture::from(next_tick) => {
                    let Some(server) = &mut server else { continue };
                    match server.tick().await? {
                        Progress::Playing => {}
                        Progress::FoundCompany(ticket) => {
                            let plan = Plan::Join { invite: (*ticket).into(), net: net.clone() };
                            self.tell(News::Company(Box::new(plan)));
                        }
                        Progress::Done => {
                            parting = Parting::CloseRoom;
                            break;
                        }
                    }
                    continue;
                }
            };
            let Ok(order) = order else { break };
            match (order, &server, online) {
                (Order::Run(Errand::Dial { id, address: None }), Some(server), _) => {
                    let (link, ours) = Link::pair();
                    server.room.connect(Guest { key, link, is_host: true }).await?;
                    self.tell(News::Dialed(id, Ok(ours)));
                }
                (Order::Run(Errand::Dial { id, address }), _, Some(online)) => {
                    chores.push(
                        online.dial(address).map(move |link| News::Dialed(id, link)).boxed_local(),
                    );
                }
                (Order::Run(Errand::TakeOver(checkpoint)), None, Some(online)) => {
                    let arrivals = Some(online.arrivals.clone());
                    let server = server.insert(Server::new(resume(*checkpoint), arrivals, None));
                    let work = self.advertise(server, online.advert(), &unlisted, environment);
                    printing = Some(Box::pin(work));
                }
                (Order::Run(Errand::Admit(key, link)), Some(server), _) => {
                    server.room.connect(Guest { key, link, is_host: false }).await?;
                }
                (Order::Run(Errand::Abdicate), ..) => (server, printing) = (None, None),
                (Order::Reload(content), Some(server), _) => server.room.reload(content).await?,
                (Order::Pause(true), ..) => paused_at = paused_at.or(Some(Instant::now())),
                (Order::Pause(false), ..) => {
                    if let Some((server, since)) = server.as_mut().zip(paused_at.take()) {
                        server.postpone(since.elapsed());
                    }
                }
                (Order::Part(chosen), ..) => parting = chosen,
                (Order::Run(_) | Order::Reload(_), ..) => {}
            }
        }
        OptionFuture::from(server.map(|server| server.stop(parting))).await;
        Ok(())
    }

    /// Keeps the client told of where this machine can be reached. It never ends.
    async fn offer_to_inherit(&self, online: &Online<'_>) -> News {
        let mut ticket = online.own_ticket();
        loop {
            self.tell(News::OwnTicket(ticket.clone()));
            ticket = online.endpoint.newer_ticket(&ticket).await;
        }
    }

    /// Ends when the session does, and leaves its orders in the queue.
    async fn until_stopped(&self) {
        while !self.orders.is_disconnected() {
            n0_future::time::sleep(std::time::Duration::from_millis(20)).await;
        }
    }
}

fn resume(checkpoint: Checkpoint) -> RoomHandle {
    RoomHandle::resume(checkpoint, fastrand::u64(..), Pacing::RealTime)
}
