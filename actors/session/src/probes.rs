//! Links to other machines, on which this one keeps asking who hosts the room.

use std::time::Duration;

use bankshot_link::{Link, LinkClosed, Packet};
use bankshot_rules::MAX_MEMBERS;
use bankshot_wire::{HostStatus, MAX_MISSING, Probe, ProbeAnswer};

use crate::command::{CommandQueue, DialId, DialTarget, SessionCommand};

/// Every machine that a succession can name, and some hosts that those follow.
const MAX_PROBES: usize = MAX_MEMBERS + MAX_MISSING + MAX_VOUCHED;
const MAX_VOUCHED: usize = 8;
const MAX_PACKETS_PER_UPDATE: usize = 16;
const ASK_INTERVAL: Duration = Duration::from_millis(50);
/// A machine that has not answered for this long is taken for lost.
const ANSWER_LIFETIME: Duration = Duration::from_secs(1);
/// Longer than any transport takes, in case its answer was lost.
const DIAL_LIMIT: Duration = Duration::from_secs(30);
/// After this long the others are probably gone for good, and are dialed less often.
const EAGER_TIME: Duration = Duration::from_secs(120);

#[derive(Debug)]
enum ProbeState {
    Idle { dial_at: Duration },
    Dialing { id: DialId, until: Duration },
    Connected(ProbeLink),
}

#[derive(Debug)]
struct ProbeLink {
    link: Link,
    /// The last probe, and when the next is due.
    asked: (Probe, Duration),
    /// The newest, until it expires.
    answer: Option<(ProbeAnswer, Duration)>,
    /// That answer's sequence number.
    answered: u32,
}

/// A host that has answered a probe, and the link on which to greet it.
pub(crate) struct FoundHost {
    pub(crate) target: DialTarget,
    pub(crate) status: HostStatus,
    pub(crate) link: Link,
}

/// Dropping it closes the links, and so withdraws any vote.
#[derive(Debug)]
pub(crate) struct Probes {
    began: Duration,
    probes: Vec<(DialTarget, ProbeState)>,
    /// The hosts that another member plays with, or has sent this machine to.
    vouched: Vec<HostStatus>,
}

impl Probes {
    pub(crate) fn new(now: Duration) -> Self {
        Self { began: now, probes: Vec::new(), vouched: Vec::new() }
    }

    pub(crate) fn age(&self, now: Duration) -> Duration {
        now.saturating_sub(self.began)
    }

    /// Starts to probe `target` at `dial_at`, unless it does already.
    pub(crate) fn add(&mut self, target: DialTarget, dial_at: Duration) {
        if self.probes.len() < MAX_PROBES && self.probes.iter().all(|(other, _)| *other != target) {
            self.probes.push((target, ProbeState::Idle { dial_at }));
        }
    }

    /// Stops probing all but these, and the hosts that were vouched for.
    pub(crate) fn keep_only(&mut self, targets: &[DialTarget]) {
        let vouched = &self.vouched;
        self.probes.retain(|(target, _)| {
            targets.contains(target)
                || matches!(target, DialTarget::Machine(at) if vouched.iter().any(|it| it.address == *at))
        });
    }

    pub(crate) fn vouch_for(&mut self, host: HostStatus) {
        self.add(DialTarget::Machine(host.address.clone()), Duration::ZERO);
        self.vouched.retain(|other| !other.is_same_host(&host));
        self.vouched.push(host);
        self.vouched.drain(..self.vouched.len().saturating_sub(MAX_VOUCHED));
    }

    pub(crate) fn is_vouched_for(&self, host: &HostStatus) -> bool {
        self.vouched.iter().any(|other| other.is_same_host(host))
    }

    /// The newest answer of each machine that is still connected.
    pub(crate) fn answers(&self) -> impl Iterator<Item = (&DialTarget, &ProbeAnswer)> + Clone {
        self.probes.iter().filter_map(|(target, state)| match state {
            ProbeState::Connected(connected) => Some((target, &connected.answer.as_ref()?.0)),
            _ => None,
        })
    }

    pub(crate) fn answer(&self, target: &DialTarget) -> Option<&ProbeAnswer> {
        self.answers().find(|(other, _)| *other == target).map(|(_, answer)| answer)
    }

    /// Dials what is due, and reads the answers. `own` is this machine's address, which is never dialed.
    pub(crate) fn receive(
        &mut self,
        own: Option<&[u8]>,
        now: Duration,
        commands: &mut CommandQueue,
    ) {
        let age = self.age(now);
        let mut followed = Vec::new();
        for (target, state) in &mut self.probes {
            let is_own = matches!(target, DialTarget::Machine(at) if Some(&at[..]) == own);
            match state {
                ProbeState::Idle { dial_at } if now >= *dial_at && !is_own => {
                    let id = commands.new_dial_id();
                    commands.push(SessionCommand::Dial(id, target.clone()));
                    *state = ProbeState::Dialing { id, until: now + DIAL_LIMIT };
                }
                ProbeState::Dialing { until, .. } if now >= *until => {
                    *state = retry(target, age, now)
                }
                ProbeState::Idle { .. } | ProbeState::Dialing { .. } => {}
                ProbeState::Connected(connected) => match connected.read_answers(now) {
                    Ok(Some(ProbeAnswer::Following(host))) => followed.push(host.clone()),
                    Ok(_) => {}
                    Err(_) => *state = retry(target, age, now),
                },
            }
        }
        for host in followed {
            self.vouch_for(host);
        }
    }

    /// Asks each machine again when that is due, or at once if the `vote` for it has changed.
    pub(crate) fn ask(&mut self, vote: Option<(&DialTarget, u32)>, now: Duration) {
        for (target, state) in &mut self.probes {
            let ProbeState::Connected(ProbeLink { link, asked: (last, due), .. }) = state else {
                continue;
            };
            let vote = vote.filter(|it| it.0 == target).map(|(_, ballot)| ballot);
            if now >= *due || vote != last.vote {
                *last = Probe { sequence: last.sequence + 1, vote };
                *due = now + ASK_INTERVAL;
                // The next `receive` finds a link that has closed.
                link.send(Packet::Datagram(last.encode().into())).ok();
            }
        }
    }

    /// Takes the `link` if a probe waits for this dial. With no link, that probe tries again later.
    pub(crate) fn handle_dialed(&mut self, dial: DialId, link: &mut Option<Link>, now: Duration) {
        let age = self.age(now);
        for (target, state) in &mut self.probes {
            if matches!(state, ProbeState::Dialing { id, .. } if *id == dial) {
                *state = match link.take() {
                    Some(link) => ProbeState::Connected(ProbeLink {
                        link,
                        asked: (Probe::default(), now),
                        answer: None,
                        answered: 0,
                    }),
                    None => retry(target, age, now),
                };
            }
        }
    }

    /// The strongest of the hosts that have answered and are wanted. Its link is no longer a probe.
    pub(crate) fn take_host(
        &mut self,
        is_wanted: impl Fn(&Self, &DialTarget, &HostStatus) -> bool,
    ) -> Option<FoundHost> {
        let mut best = None::<(&DialTarget, &HostStatus)>;
        for (target, answer) in self.answers() {
            if let ProbeAnswer::Hosting(status) = answer
                && is_wanted(self, target, status)
                && best.is_none_or(|(_, best)| status.outranks(best))
            {
                best = Some((target, status));
            }
        }
        let (target, status) = best.map(|(target, status)| (target.clone(), status.clone()))?;
        let index = self.probes.iter().position(|(other, _)| *other == target)?;
        match self.probes.remove(index) {
            (_, ProbeState::Connected(ProbeLink { link, .. })) => {
                Some(FoundHost { target, status, link })
            }
            _ => None,
        }
    }
}

impl ProbeLink {
    /// Gives the answer that stands afterwards.
    fn read_answers(&mut self, now: Duration) -> Result<Option<&ProbeAnswer>, LinkClosed> {
        for _ in 0..MAX_PACKETS_PER_UPDATE {
            let Some(packet) = self.link.poll()? else { break };
            if let Packet::Datagram(bytes) = packet
                && let Some((sequence, answer)) = ProbeAnswer::decode(&bytes)
                && sequence > self.answered
            {
                self.answered = sequence;
                self.answer = Some((answer, now + ANSWER_LIFETIME));
            }
        }
        self.answer.take_if(|(_, expires)| now >= *expires);
        Ok(self.answer.as_ref().map(|(answer, _)| answer))
    }
}

/// Looking for an announcement troubles every relay, so it is done less often than a dial.
fn retry(target: &DialTarget, age: Duration, now: Duration) -> ProbeState {
    let millis = match (target, age < EAGER_TIME) {
        (DialTarget::Announced { .. }, true) => 1000,
        (DialTarget::Announced { .. }, false) => 60_000,
        (_, true) => 250,
        (_, false) => 3000,
    };
    ProbeState::Idle { dial_at: now + Duration::from_millis(millis) }
}

/// A link that is merely dropped would count as a vote until it timed out.
impl Drop for Probes {
    fn drop(&mut self) {
        for (_, state) in &self.probes {
            if let ProbeState::Connected(ProbeLink { link, .. }) = state {
                link.close("");
            }
        }
    }
}
