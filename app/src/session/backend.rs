//! The thread behind a session, on which the actors and the sockets live. It is never the window's,
//! so a held title bar cannot stall a room.

use std::{future::pending, pin::pin, sync::Arc, thread::JoinHandle};

use anyhow::{Context, Result};
use bankshot_content::Content;
use bankshot_host::{Guest, Pacing, RoomHandle};
use bankshot_link::{Endpoint, Identity, Invite, Key, Link, RoomCode, RoomId, Ticket, Visibility};
use bankshot_session::{DialId, Errand};
use bankshot_wire::Checkpoint;
use flume::{Receiver, Sender};
use futures_util::{FutureExt, StreamExt, TryFutureExt, stream::FuturesUnordered};

use super::Plan;
use crate::{
    listing::{Advert, Listing},
    server::{Parting, Server, runtime},
    setup::Setup,
};

const QUEUE: usize = 64;

pub(super) enum Order {
    Run(Errand),
    /// What to do with a room when the orders end.
    Part(Parting),
    Pause(bool),
    Reload(Arc<Content>),
}

pub(super) enum News {
    Ticket(Ticket),
    Code(RoomCode),
    /// Where others could reach the room, if this joiner came to host it.
    OwnTicket(Ticket),
    Dialed(DialId, Result<Link, String>),
    Arrived(Key, Link),
    /// The backend has stopped.
    Failed(String),
}

/// Dropping it leaves the room, and waits for the goodbyes to go out.
pub(super) struct Backend {
    orders: Option<Sender<Order>>,
    pub(super) news: Receiver<News>,
    thread: Option<JoinHandle<()>>,
}

impl Backend {
    pub(super) fn start(plan: Plan, setup: Setup) -> Result<Self> {
        let ((order_sender, orders), (news, news_receiver)) =
            (flume::bounded(QUEUE), flume::bounded(QUEUE));
        let runtime = runtime()?;
        let run = move || {
            let post = Post { orders, news };
            if let Err(error) = runtime.block_on(post.follow(plan, &setup)) {
                post.tell(News::Failed(format!("{error:#}")));
            }
        };
        let thread = std::thread::Builder::new()
            .name("room".to_owned())
            .spawn(run)
            .context("cannot start a thread")?;
        Ok(Self { orders: Some(order_sender), news: news_receiver, thread: Some(thread) })
    }

    pub(super) fn order(&self, order: Order) {
        // A backend that has stopped says so in its news.
        self.orders.as_ref().and_then(|orders| orders.send(order).ok());
    }
}

impl Drop for Backend {
    fn drop(&mut self) {
        self.orders = None;
        self.thread.take().and_then(|thread| thread.join().ok());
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

    async fn follow(&self, plan: Plan, setup: &Setup) -> Result<()> {
        let offline = |room, key| self.serve(Server::new(room, None, None), key, pending(), setup);
        match plan {
            Plan::Practice { room, .. } => {
                offline(RoomHandle::open(room), Identity::ephemeral().key()).await
            }
            Plan::Resume(checkpoint) => {
                let own =
                    checkpoint.estate.keys.iter().find(|(player, _)| *player == checkpoint.heir);
                let key = Key::from_bytes(own.context("the host's checkpoint lacks your seat")?.1);
                offline(resume(*checkpoint), key).await
            }
            Plan::Host { room, listing } => {
                let endpoint =
                    Endpoint::bind(&setup.identity(), &listing.net).await.context("cannot host")?;
                let id = RoomId::random();
                let server = Server::new(
                    RoomHandle::open(room),
                    Some(endpoint.listen([id])),
                    listing.matches,
                );
                let advert =
                    Advert::start(&endpoint, id, &listing).map_ok(|advert| (advert, &listing));
                let outcome = self.serve(server, endpoint.key(), advert, setup).await;
                endpoint.close().await;
                outcome
            }
            Plan::Join { invite, net } => {
                let endpoint =
                    Endpoint::bind(&setup.identity(), &net).await.context("cannot join")?;
                let outcome = self.join(&endpoint, &invite, setup).await;
                endpoint.close().await;
                outcome
            }
        }
    }

    /// Runs a room, which does not wait for its `advert`: making a code takes a while.
    async fn serve(
        &self,
        mut server: Server,
        key: Key,
        advert: impl Future<Output = Result<(Advert, &Listing)>>,
        setup: &Setup,
    ) -> Result<()> {
        let (mut advert, mut is_paused, mut parting) =
            (pin!(advert.fuse()), false, Parting::HandOn);
        loop {
            tokio::select! {
                biased;
                order = self.orders.recv_async() => match order {
                    Ok(Order::Run(Errand::Dial { id, .. })) => {
                        let (link, ours) = Link::pair();
                        server.room.connect(Guest { key, link, is_host: true }).await?;
                        self.tell(News::Dialed(id, Ok(ours)));
                    }
                    Ok(Order::Run(Errand::Admit(key, link))) => {
                        server.room.connect(Guest { key, link, is_host: false }).await?;
                    }
                    Ok(Order::Run(Errand::TakeOver(_) | Errand::Moved(_))) => {}
                    Ok(Order::Pause(pause)) => is_paused = pause,
                    Ok(Order::Reload(content)) => server.room.reload(content).await?,
                    Ok(Order::Part(chosen)) => parting = chosen,
                    Err(_) => break,
                },
                advert = &mut advert => {
                    let (advert, listing) = advert?;
                    listing.save_tickets([&advert])?;
                    setup.output.line(&advert.ready_line());
                    self.tell(News::Ticket(advert.ticket.clone()));
                    self.tell(News::Code(advert.code().clone()));
                    server.advertise(advert);
                }
                () = server.wait(), if !is_paused => {
                    let frame = server.tick().await?;
                    if server.is_done(&frame).await? {
                        parting = Parting::CloseRoom;
                        break;
                    }
                }
            }
        }
        server.stop(parting).await;
        Ok(())
    }

    /// Dials for a client, takes the calls of those who see it as an heir, and hosts if it inherits.
    async fn join(&self, endpoint: &Endpoint, invite: &Invite, setup: &Setup) -> Result<()> {
        let ticket = tokio::select! {
            ticket = endpoint.resolve(invite) => ticket?,
            () = self.until_stopped() => return Ok(()),
        };
        self.tell(News::Ticket(ticket.clone()));
        let (room, mut dials) = (ticket.room(), FuturesUnordered::new());
        let (arrivals, mut own_ticket) =
            (endpoint.listen([room]), pin!(endpoint.ticket(room).fuse()));
        let checkpoint = loop {
            tokio::select! {
                order = self.orders.recv_async() => match order {
                    Ok(Order::Run(Errand::Dial { id, address })) => {
                        dials.push(dial(endpoint, &ticket, address).map(move |link| News::Dialed(id, link)));
                    }
                    Ok(Order::Run(Errand::TakeOver(checkpoint))) => break checkpoint,
                    Ok(_) => {}
                    Err(_) => return Ok(()),
                },
                Some(news) = dials.next() => self.tell(news),
                Ok(arrival) = arrivals.recv_async() => self.tell(News::Arrived(arrival.key, arrival.link)),
                own = &mut own_ticket => self.tell(News::OwnTicket(own)),
            }
        };
        drop(dials);
        // It is not known how widely the old host listed the room, so it is not listed at all.
        let listing = Listing { visibility: Visibility::Private, ..Listing::default() };
        let advert = Advert::start(endpoint, room, &listing).map_ok(|advert| (advert, &listing));
        let server = Server::new(resume(*checkpoint), Some(arrivals), None);
        self.serve(server, endpoint.key(), advert, setup).await
    }

    /// Ends when the session does, and leaves its orders in the queue.
    async fn until_stopped(&self) {
        while !self.orders.is_disconnected() {
            tokio::time::sleep(std::time::Duration::from_millis(20)).await;
        }
    }
}

fn resume(checkpoint: Checkpoint) -> RoomHandle {
    RoomHandle::resume(checkpoint, fastrand::u64(..), Pacing::RealTime)
}

/// Dials an heir's `address`, or with none the room that was `joined`.
async fn dial(
    endpoint: &Endpoint,
    joined: &Ticket,
    address: Option<Vec<u8>>,
) -> Result<Link, String> {
    let heir = address
        .map(|bytes| Ticket::from_bytes(&bytes))
        .transpose()
        .map_err(|error| error.to_string())?;
    // The host passed the address on, and must not be able to send its players to another room.
    if heir.as_ref().is_some_and(|heir| heir.room() != joined.room()) {
        return Err("the new host's ticket is for another room".to_owned());
    }
    endpoint.connect(heir.as_ref().unwrap_or(joined)).await.map_err(|error| error.to_string())
}
