//! The thread behind a session, on which the actors and the sockets live. It is never the window's,
//! so a held title bar cannot stall a room.

use std::{sync::Arc, thread::JoinHandle};

use anyhow::{Context, Result};
use bankshot_content::Content;
use bankshot_host::{Guest, RoomConfig};
use bankshot_link::{Endpoint, Identity, Invite, Key, Link, NetOptions, RoomCode, RoomId, Ticket};
use flume::{Receiver, Sender};

use super::Plan;
use crate::{
    listing::Listing,
    server::{Server, runtime},
    setup::Setup,
};

const QUEUE: usize = 16;

pub(super) enum Order {
    Dial,
    Pause(bool),
    Reload(Arc<Content>),
}

pub(super) enum News {
    Ticket(Ticket),
    Code(RoomCode),
    Dialed(Result<Link, String>),
    /// The backend has stopped.
    Failed(String),
}

/// Dropping it closes the room or leaves it, and waits for the goodbyes to go out.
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
            let outcome = runtime.block_on(async {
                match plan {
                    Plan::Practice { room, .. } => {
                        post.serve(Server::offline(room), Identity::ephemeral().key()).await
                    }
                    Plan::Host { room, listing } => post.host(room, &listing, &setup).await,
                    Plan::Join { invite, net } => post.dial(invite, &net, &setup.identity()).await,
                }
            });
            if let Err(error) = outcome {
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
        // There are at most three pieces of news to an order, so the queue cannot fill.
        self.news.try_send(news).ok();
    }

    async fn host(&self, room: RoomConfig, listing: &Listing, setup: &Setup) -> Result<()> {
        let identity = setup.identity();
        let endpoint = Endpoint::bind(&identity, &listing.net).await.context("cannot host")?;
        let hosting = async {
            let mut server = Server::offline(room);
            let advert = server.open_door(&endpoint, RoomId::random(), listing).await?;
            setup.output.line(&advert.ready_line());
            self.tell(News::Ticket(advert.ticket.clone()));
            self.tell(News::Code(advert.code().clone()));
            self.serve(server, identity.key()).await
        };
        let outcome = hosting.await;
        endpoint.close().await;
        outcome
    }

    async fn serve(&self, mut server: Server, key: Key) -> Result<()> {
        // Nobody else is let in before the host, whose controls go to the longest present.
        let (mut is_paused, mut has_host) = (false, false);
        loop {
            tokio::select! {
                biased;
                order = self.orders.recv_async() => match order {
                    Ok(Order::Dial) => {
                        let (link, ours) = Link::pair();
                        server.room.connect(Guest { key, link, is_host: true }).await?;
                        self.tell(News::Dialed(Ok(ours)));
                    }
                    Ok(Order::Pause(pause)) => is_paused = pause,
                    Ok(Order::Reload(content)) => server.room.reload(content).await?,
                    Err(_) => break,
                },
                () = server.wait(), if !is_paused => {
                    let frame = if has_host { server.tick().await? } else { server.room.tick().await? };
                    has_host |= frame.room.leader().is_some();
                    if server.is_done(&frame).await? {
                        break;
                    }
                }
            }
        }
        server.close().await;
        Ok(())
    }

    async fn dial(&self, mut invite: Invite, net: &NetOptions, identity: &Identity) -> Result<()> {
        let endpoint = Endpoint::bind(identity, net).await.context("cannot join")?;
        while let Ok(Order::Dial) = self.orders.recv_async().await {
            let dialing = async {
                let ticket = endpoint.resolve(&invite).await?;
                // A code is looked up only once.
                invite = ticket.clone().into();
                self.tell(News::Ticket(ticket.clone()));
                endpoint.connect(&ticket).await
            };
            tokio::select! {
                link = dialing => self.tell(News::Dialed(link.map_err(|error| error.to_string()))),
                // No order comes while dialing, so this is the end of them.
                _ = self.orders.recv_async() => break,
            }
        }
        endpoint.close().await;
        Ok(())
    }
}
