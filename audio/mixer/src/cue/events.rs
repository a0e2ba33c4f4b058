//! The sound of each event. `docs/sound.md` has the same as a table.

use bankshot_client::{Event, PieceEvent, View};
use bankshot_content::{
    Card, Id, Item, Material, ObjectAction, PowerUpEffect, ShotCards, Sound, Stat, Weapon,
    WeaponKind, WeaponStats,
};
use bankshot_rules::{
    ActionKind, DroneContact, DroneContactResult, Kill, KillFeats, ObjectEvent, Orb, Phase,
    PlayerId, RamResult, RoomNotice, ShotId, Winner,
};
use glam::Vec2;

use super::{Cue, listener};
use crate::graph::{Variable, Variables};

/// How loud another player's card is beside your own.
const OTHERS_CARD_GAIN: f32 = 0.5;

/// Sounds that content may lack, such as that of a replay from 0.1, and what then stands in.
const FALLBACKS: [(&str, &str); 8] = [
    ("called-shot", "bank-kill"),
    ("sent-back", "kill"),
    ("takes-lead", "call-out"),
    ("revenge", "call-out"),
    ("streak", "call-out"),
    ("rally", "deflected"),
    ("deflected", "parry"),
    ("round-drawn", "round-lost"),
];

pub(super) fn cues(view: &View, events: &[Event]) -> Vec<Cue> {
    let mut collector = CueCollector { view, cues: Vec::new(), has_others_card: false };
    for event in events {
        collector.event(event);
    }
    collector.cues
}

struct CueCollector<'a> {
    view: &'a View,
    cues: Vec<Cue>,
    has_others_card: bool,
}

impl CueCollector<'_> {
    fn event(&mut self, event: &Event) {
        let (view, none) = (self.view, Variables::default());
        let about = |player: PlayerId| listener::about(view, player);
        match *event {
            Event::Fired { shooter, weapon, at, .. } => {
                let sound = view.content().weapons[weapon].fire_sound;
                let swing = match view.orb(shooter).and_then(|orb| Some(orb.action?.action_kind)) {
                    Some(ActionKind::Lunge) => 1.0,
                    Some(ActionKind::Sweep) => 2.0,
                    _ => 0.0,
                };
                self.play_named(Some(sound), about(shooter).with(Variable::Swing, swing), at);
            }
            Event::Bounced { shot, weapon, at, bounces, material, .. } => {
                let variables = about(shot.shooter).with(Variable::Bounces, bounces.into());
                let usual = view.content().weapons[weapon].bounce_sound;
                self.play_named(self.sound_of(material).or(usual), variables, at);
            }
            Event::Fizzled { shot, at, material, .. } => {
                self.play_named(
                    self.sound_of(material).or(self.find("fizzle")),
                    about(shot.shooter),
                    at,
                );
            }
            Event::Piece { event, at } => self.piece(event, at),
            // A guess, and a sound cannot be taken back.
            Event::Touched { .. } => {}
            Event::Stuck { shot, weapon, at, .. } => {
                let own = self.stats_of(shot, weapon).behaviors.mine.and_then(|mine| mine.sound);
                self.play_named(own.or(self.find("arrow-stuck")), about(shot.shooter), at);
            }
            Event::Parried { shot, at, rally: 0, .. } => {
                self.play_at("parry", about(shot.shooter), at)
            }
            Event::Parried { shot, at, rally, .. } => {
                self.play_at(
                    if rally == 1 { "deflected" } else { "rally" },
                    about(shot.shooter).with(Variable::Combo, (rally - 1).into()),
                    at,
                );
            }
            Event::Deflecting { player, at } => self.play_at("deflect", about(player), at),
            Event::WallsClosing => self.play("walls-close", none),
            Event::Emoted { .. } => self.play("emote", none),
            Event::Blocked { shot, at } => self.play_at("blocked", about(shot.shooter), at),
            Event::Exploded { shot, weapon, at, .. } => {
                let sound = self.stats_of(shot, weapon).blast().and_then(|(_, sound)| sound);
                self.play_named(sound, about(shot.shooter), at);
            }
            Event::Drawing { player, weapon, at } => {
                if let WeaponKind::Charged(charged) = view.content().weapons[weapon].kind {
                    self.play_named(charged.draw_sound, about(player), at);
                }
            }
            Event::Swapped { player, .. } if view.is_local(player) => self.play("swap", none),
            Event::ShadeChanged { player, kit, .. } if view.is_local(player) => {
                let band = view.stage.mode().shades.iter().position(|&shade| shade == kit);
                self.play("shade-change", none.with(Variable::Shade, band.unwrap_or(0) as f32));
            }
            Event::Swapped { .. } | Event::ShadeChanged { .. } => {}
            Event::Object { event: ObjectEvent { action, kind, player, at }, .. } => {
                let object = &view.content().objects[kind];
                let is_called_out = object.caption(action.key()).is_some();
                let usual = if is_called_out { self.find("call-out") } else { None };
                let sound = object.sound(action).or(usual);
                match (player.and_then(|player| view.orb(player)), sound) {
                    (_, None) => {}
                    (None, _) => self.play_named(sound, none, at),
                    // What a player does to an objective concerns everyone, wherever they are.
                    (Some(orb), Some(sound)) => {
                        let is_capture = action == ObjectAction::Captured;
                        let cheers = view.my_orb().map_or(is_capture, |me| me.side() == orb.side());
                        let variables = none.with(Variable::Own, cheers.into());
                        self.cues.push(Cue { variables, ..Cue::new(sound) });
                    }
                }
            }
            Event::Chat { .. } | Event::Offered { .. } | Event::Announcement(_) => {
                self.play("chat", none)
            }
            Event::Refused(_) => self.play("ui-error", none),
            Event::Hurt { shot, victim, at, .. } => {
                let id = if view.is_local(victim) { "hurt" } else { "hit" };
                self.play_at(id, about(shot.shooter), at);
            }
            Event::Shielded { victim, at, .. } => self.play_at("shield-break", about(victim), at),
            Event::Killed { kill, at, .. } => {
                let victim = about(kill.victim);
                let is_ally = victim.get(Variable::Ally) > 0.0;
                self.play_at(if is_ally { "ally-down" } else { "explode" }, victim, at);
                self.kill(kill);
            }
            Event::Spawned { player, at } => self.play_at("spawn", about(player), at),
            Event::PickedUp { player, item, at } => {
                self.play_at(self.pickup_sound(item), about(player), at);
            }
            Event::Reloaded { player, rounds } => {
                let weapon = view.orb(player).map(|orb| orb.weapon_stats(view.content()));
                let full = weapon.map_or(rounds, |weapon| weapon.rounds);
                self.play("reload", none.with(Variable::Fill, f32::from(rounds) / f32::from(full)));
            }
            Event::Drone { strike, at } => self.strike(strike, at),
            Event::DroneArrived { at } => self.play_at("drone-spawn", none, at),
            Event::Wave { .. } => self.play("wave", none),
            Event::WallSank { at } => self.play_at("wall-sink", none, at),
            Event::DryFired { .. } => self.play("empty", none),
            Event::Second { left } => {
                let is_countdown = view.room.phase == Phase::Countdown;
                let id = if is_countdown { "countdown" } else { "last-seconds" };
                self.play(id, none.with(Variable::Seconds, left as f32));
            }
            Event::Room(RoomNotice::CardTaken { player, card }) => self.card(player, card),
            Event::Room(ref notice) => {
                if let Some(id) = self.notice_sound(notice) {
                    self.play(id, none);
                }
                if matches!(notice, RoomNotice::Phase { phase: Phase::Play, .. })
                    && view.stage.arena.closes_after() == Some(0.0)
                {
                    self.play("walls-close", none);
                }
            }
        }
    }

    /// With every card that its shooter holds, for the sounds that those bring.
    fn stats_of(&self, shot: ShotId, weapon: Id<Weapon>) -> WeaponStats {
        let cards = self.view.room.anyone(shot.shooter).map(|it| it.cards).unwrap_or_default();
        *self.view.content().weapon_with(weapon, ShotCards { cards, is_deflected: true })
    }

    /// That of a shot on a wall of this material.
    fn sound_of(&self, material: Option<Id<Material>>) -> Option<Id<Sound>> {
        self.view.content().materials[material?].bounce_sound
    }

    fn piece(&mut self, event: PieceEvent, at: Vec2) {
        let content = self.view.content();
        let breakage = |material: Id<Material>| content.materials[material].physics.breaks;
        let (sound, player) = match event {
            PieceEvent::Teleported { player: None, .. } => (self.find("teleport-shot"), None),
            PieceEvent::Teleported { player, .. } => (self.find("teleport"), player),
            PieceEvent::Touched { player, material } => {
                let own = material.map(|material| content.materials[material].orb_sound);
                (own.unwrap_or(self.find("wall-push")), Some(player))
            }
            PieceEvent::Entered { player, floor } => (content.floors[floor].sound, Some(player)),
            PieceEvent::Broke(material) => (breakage(material).and_then(|it| it.sound), None),
            PieceEvent::Returned(material) => {
                (breakage(material).and_then(|it| it.return_sound), None)
            }
        };
        let about = player.map(|player| listener::about(self.view, player));
        self.play_named(sound, about.unwrap_or_default(), at);
    }

    fn kill(&mut self, kill: Kill) {
        let variables = Variables::default().with(Variable::Bounces, kill.bounces.into());
        if self.view.is_local(kill.victim) {
            self.play("death", variables);
        } else if self.view.is_local(kill.killer) && kill.points >= 0 {
            self.play(kill_sound(kill), variables);
            if let Some(id) = feat_sound(kill.feats) {
                let beyond = kill.feats.streak.saturating_sub(KillFeats::STREAK);
                self.play(id, variables.with(Variable::Combo, beyond.into()));
            }
        }
    }

    fn card(&mut self, player: PlayerId, card: Id<Card>) {
        let is_own = self.view.is_local(player);
        // When the time to choose runs out, a whole room takes its cards at once.
        if !is_own && std::mem::replace(&mut self.has_others_card, true) {
            return;
        }
        if let Some(sound) = self.view.content().cards[card].sound.or(self.find("card")) {
            let variables = listener::about(self.view, player);
            let gain = if is_own { 1.0 } else { OTHERS_CARD_GAIN };
            self.cues.push(Cue { variables, gain, ..Cue::new(sound) });
        }
    }

    fn strike(&mut self, DroneContact { player, struck, .. }: DroneContact, at: Vec2) {
        let (about, is_own) = (listener::about(self.view, player), self.view.is_local(player));
        match struck {
            DroneContactResult::Destroyed { combo, .. } => {
                let earlier = combo.saturating_sub(1);
                self.play_at("drone-kill", about.with(Variable::Combo, earlier.into()), at);
            }
            DroneContactResult::Dented => self.play_at("drone-hit", about, at),
            DroneContactResult::Blocked { .. } => self.play_at("drone-block", about, at),
            DroneContactResult::Rammed(ram) => match ram {
                RamResult::Harmless => self.play_at("shield-break", about, at),
                RamResult::Hurt => self.play_at(if is_own { "hurt" } else { "hit" }, about, at),
                RamResult::Fatal if is_own => {
                    self.play_at("explode", about, at);
                    self.play("death", Variables::default());
                }
                RamResult::Fatal => self.play_at("ally-down", about, at),
            },
        }
    }

    fn pickup_sound(&self, item: Item) -> &'static str {
        let Item::PowerUp(power_up) = item else { return "pickup-weapon" };
        match self.view.content().power_ups[power_up].boost {
            PowerUpEffect::Health { .. } => "pickup-health",
            PowerUpEffect::Shield { .. } => "pickup-shield",
            PowerUpEffect::Timed { stat: Stat::Bounces, .. } => "pickup-bounce",
            PowerUpEffect::Timed { .. } => "pickup-speed",
        }
    }

    fn notice_sound(&self, notice: &RoomNotice) -> Option<&'static str> {
        match notice {
            RoomNotice::Joined(_) | RoomNotice::Reconnected(_) => Some("joined"),
            RoomNotice::Left(_) | RoomNotice::WentAway(_) => Some("left"),
            RoomNotice::Phase { phase: Phase::Play, .. } => Some("go"),
            RoomNotice::Phase { phase: Phase::FinalShot, .. } => Some("final-shot"),
            RoomNotice::KickVote { .. } => Some("chat"),
            RoomNotice::Phase { phase: Phase::Countdown, .. }
                if !self.view.room.at_match_point().is_empty() =>
            {
                Some("match-point")
            }
            RoomNotice::SuddenDeath => Some("sudden-death"),
            // The match's last round has the sounds of its final shot and its result.
            RoomNotice::RoundOver(round) if self.view.room.phase == Phase::Intermission => {
                Some(match self.result_sound(round.winner) {
                    "win" => "round-won",
                    "draw" => "round-drawn",
                    _ => "round-lost",
                })
            }
            RoomNotice::RoundOver(_)
            | RoomNotice::CardTaken { .. }
            | RoomNotice::PartyOver(_)
            | RoomNotice::Phase { .. }
            | RoomNotice::HostChanged(_)
            | RoomNotice::LeaderChanged(_)
            | RoomNotice::InviteReplaced => None,
            // A run ends on its last death, and is neither won nor drawn.
            RoomNotice::Result(result) if result.run.is_some() => None,
            RoomNotice::Result(result) => Some(self.result_sound(result.winner)),
        }
    }

    fn result_sound(&self, winner: Winner) -> &'static str {
        let mut ours = self.view.local_orbs().map(Orb::side).peekable();
        match winner {
            None => "draw",
            Some(winner) if ours.peek().is_some() && ours.all(|side| side != winner) => "lose",
            Some(_) => "win",
        }
    }

    fn play(&mut self, id: &str, variables: Variables) {
        self.cues.extend(self.find(id).map(|sound| Cue { variables, ..Cue::new(sound) }));
    }

    fn play_at(&mut self, id: &str, variables: Variables, at: Vec2) {
        self.play_named(self.find(id), variables, at);
    }

    /// A sound that a weapon's file names, if it names one.
    fn play_named(&mut self, sound: Option<Id<Sound>>, variables: Variables, at: Vec2) {
        if let Some(sound) = sound {
            self.cues.push(listener::place(self.view, Cue { variables, ..Cue::new(sound) }, at));
        }
    }

    /// A host's content may lack any sound, and with nothing to stand in its event is silent.
    fn find(&self, id: &str) -> Option<Id<Sound>> {
        self.view.content().sounds.find(id).ok().or_else(|| {
            let (_, general) = FALLBACKS.iter().find(|(particular, _)| *particular == id)?;
            self.find(general)
        })
    }
}

/// This and [`feat_sound`] choose in the order in which the HUD does.
fn kill_sound(kill: Kill) -> &'static str {
    match kill.feats {
        KillFeats { is_deflected: true, .. } => "sent-back",
        KillFeats { is_called: true, .. } => "called-shot",
        _ if kill.bounces > 0 => "bank-kill",
        _ => "kill",
    }
}

fn feat_sound(feats: KillFeats) -> Option<&'static str> {
    match feats {
        KillFeats { takes_lead: true, .. } => Some("takes-lead"),
        KillFeats { is_revenge: true, .. } => Some("revenge"),
        KillFeats { streak: KillFeats::STREAK.., .. } => Some("streak"),
        _ => None,
    }
}
