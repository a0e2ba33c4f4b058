//! Discovery on one endpoint, and the background tasks that it starts and stops.

use std::sync::Arc;

use bankshot_link::transport::{Task, publish_home_relay, spawn_task};
use bankshot_link::{
    ConnectError, Endpoint, Identity, IncomingLink, Network, RoomConnection, RoomId, Ticket,
    Visibility,
};

use crate::code_lookup::{CodeLookupError, look_up_code};
use crate::{
    Invite, announcement, credentials::RoomCredentials, shortcut, state::DiscoveryState,
    swarm::GossipSwarm,
};

const MAX_WAITING_GOSSIP_CONNECTIONS: usize = 16;

/// An [`Endpoint`] that can also find rooms and be found. Clones share it, and discovery stops with
/// the last of them.
#[derive(Clone, Debug)]
pub struct Discovery {
    pub(crate) state: Arc<DiscoveryState>,
    _supervisor: Arc<Task>,
}

impl Discovery {
    /// It sends nothing until a room is advertised or looked for.
    pub fn start(endpoint: &Endpoint) -> Self {
        let state = Arc::new(DiscoveryState::new(endpoint.clone()));
        endpoint.serve(Arc::<DiscoveryState>::downgrade(&state), iroh_gossip::ALPN);
        Self { _supervisor: Arc::new(endpoint.spawn(supervise(state.clone()))), state }
    }

    pub fn endpoint(&self) -> &Endpoint {
        &self.state.endpoint
    }

    /// As [`Endpoint::listen`], and lets neighbors whose tickets do not lead here come by the local network.
    pub fn listen(
        &self,
        rooms: &[RoomId],
        visibility: Visibility,
    ) -> flume::Receiver<IncomingLink> {
        // Someone who came from a public listing has no neighbors in the room to expect.
        let expects_neighbors =
            visibility == Visibility::Public && rooms.iter().any(|it| it.audience() < visibility);
        if expects_neighbors || self.endpoint().direct().options().network == Network::Lan {
            self.state.users.send_modify(|users| users.offers_shortcut = true);
        }
        self.endpoint().listen(rooms, visibility)
    }

    /// The ticket that an invite stands for. Only a code has to be looked up.
    pub async fn resolve(&self, invite: &Invite) -> Result<Ticket, CodeLookupError> {
        match invite {
            Invite::Ticket(ticket) => Ok(ticket.clone()),
            Invite::Code(code) => {
                let lookup = self.endpoint().spawn(look_up_code(self.state.clone(), code.clone()));
                lookup.await.map_err(|_| CodeLookupError::NotFound(code.clone()))?
            }
        }
    }

    /// As [`Endpoint::connect`], and looks for a public room's host on the local network too.
    pub async fn connect(
        &self,
        ticket: &Ticket,
        player: &Identity,
    ) -> Result<RoomConnection, ConnectError> {
        shortcut::connect(&self.state, ticket, player).await
    }

    /// Dials whoever hosts the room of `invite` now, and gives the ticket that led there too.
    pub async fn join(
        &self,
        invite: &Ticket,
        player: &Identity,
    ) -> Result<(RoomConnection, Ticket), ConnectError> {
        let (state, invite, player) = (self.state.clone(), invite.clone(), player.clone());
        let joining = async move { announcement::join_room(&state, &invite, &player).await };
        self.endpoint().spawn(joining).await.map_err(|_| ConnectError::Unreachable)?
    }

    /// For a member: dials another machine that announces `room`, and has its present `credentials`.
    pub async fn connect_to_member(
        &self,
        room: RoomId,
        invite_password: u64,
        credentials: &[u8],
        player: &Identity,
    ) -> Result<RoomConnection, ConnectError> {
        let credentials =
            RoomCredentials::from_bytes(credentials, room).ok_or(ConnectError::Unreachable)?;
        let (state, player) = (self.state.clone(), player.clone());
        let connecting = async move {
            announcement::connect_to_member(&state, room, invite_password, &credentials, &player)
                .await
        };
        self.endpoint().spawn(connecting).await.map_err(|_| ConnectError::Unreachable)?
    }
}

/// Keeps mDNS and gossip running for just as long as some room or scanner needs them.
async fn supervise(state: Arc<DiscoveryState>) {
    let direct = state.endpoint.direct();
    // With no relay, mDNS already finds all that `lan` may reach.
    let has_swarm = direct.options().network != Network::Lan || direct.options().relay.is_some();
    let mut users = state.users.subscribe();
    let (mut advertising, mut offering, mut gossiping) = (None, None, None);
    let mut swarm = None;
    let mut has_published = false;
    loop {
        let (widest, has_scanners, offers_shortcut) = {
            let users = users.borrow_and_update();
            let widest = users.rooms.values().map(|room| room.visibility).max();
            (widest, users.scanners > 0, users.offers_shortcut)
        };
        if widest.is_some() && !has_published {
            has_published = true;
            publish_home_relay(&direct.iroh, &direct.policy);
        }
        run_while(&mut advertising, widest >= Some(Visibility::Local), || {
            spawn_task(advertise_nearby(state.clone()))
        });
        run_while(&mut offering, offers_shortcut, || spawn_task(offer_shortcut(state.clone())));
        let needs_swarm = has_swarm && (has_scanners || widest == Some(Visibility::Public));
        run_while(&mut gossiping, needs_swarm, || {
            let (inbox, connections) = flume::bounded(MAX_WAITING_GOSSIP_CONNECTIONS);
            state.gossip_inbox.send_replace(Some(inbox));
            let swarm = swarm.get_or_insert_with(|| GossipSwarm::new(state.clone()));
            spawn_task(swarm.clone().take_part(connections))
        });
        if users.changed().await.is_err() {
            return;
        }
    }
}

fn run_while(task: &mut Option<Task>, is_needed: bool, start: impl FnOnce() -> Task) {
    if !is_needed {
        *task = None;
    } else if task.is_none() {
        *task = Some(start());
    }
}

async fn advertise_nearby(state: Arc<DiscoveryState>) {
    if let Some(mdns) = state.mdns() {
        mdns.advertise_host(&state.endpoint.direct().iroh, state.lan_token).await;
    }
}

async fn offer_shortcut(state: Arc<DiscoveryState>) {
    let relayed = state.endpoint.for_strangers();
    if (relayed.policy.is_relay_only || relayed.options().network == Network::Lan)
        && let Some(mdns) = state.mdns()
    {
        shortcut::offer(mdns, relayed, state.endpoint.direct()).await;
    }
}
