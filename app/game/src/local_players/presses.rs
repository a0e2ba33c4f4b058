//! What the buttons of guests, and of pads that nobody plays with yet, mean.

use bankshot_client::View;
use bankshot_input::{Control, Controls, Device, PadButton, PressMeaning};
use bankshot_rules::{CouchFull, CouchSlot, Phase, RoomRequest};
use bankshot_ui::{Nav, Ui, UiSound};

use super::{LocalPlayers, member, options};
use crate::pages::{PICK_AFTER_SECONDS, is_picking};

pub(super) const JOIN: PadButton = PadButton::South;
/// Takes the first player's place in the lobby, and gives up a guest's in the pause menu.
pub(super) const OTHER: PadButton = PadButton::West;
/// Someone who is still firing as the match ends has neither skipped its final shot nor voted.
const IGNORE_PRESSES_SECONDS: f32 = 0.5;

/// What is in front on the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Foreground {
    Phase(Phase),
    Pause,
    /// Any other page, which is the first player's alone.
    Page,
}

impl LocalPlayers {
    /// Handles this frame's presses, and keeps the next one's from the pages unless they are the first
    /// player's. Fails if someone finds no place.
    pub(crate) fn handle_presses(
        &mut self,
        ui: &mut Ui<'_>,
        view: &View,
        foreground: Foreground,
        controls: &mut Controls,
    ) -> Result<(), CouchFull> {
        let first = *self.first.get_or_insert(controls.in_use());
        let mut outcome = Ok(());
        let mut has_joined = Vec::new();
        for &(device, press) in controls.presses() {
            if let Some(slot) = self.slot_of(device) {
                // The button that joins has other meanings, which come right behind it.
                if !has_joined.contains(&device) {
                    self.handle_guest_press(ui, view, foreground, slot, press);
                }
            } else if self.takes_first_place(device, press, foreground, controls) {
                self.first = Some(device);
            } else if press == PressMeaning::Button(JOIN)
                && Some(device) != self.first
                && matches!(foreground, Foreground::Phase(_))
                && (self.has_guests()
                    || (foreground != Foreground::Phase(Phase::Results) && !is_picking(view)))
            {
                has_joined.push(device);
                if !self.join(device, view, controls) {
                    outcome = Err(CouchFull);
                }
            }
        }
        let is_first_bound = self.has_guests() || foreground == Foreground::Phase(Phase::Lobby);
        let owner = self.first.filter(|&it| controls.is_connected(it));
        let is_stranger =
            |device| matches!(device, Device::Pad(_)) && owner.is_some_and(|it| it != device);
        let is_aside = |&device: &Device| {
            self.slot_of(device).is_some() || (is_first_bound && is_stranger(device))
        };
        let aside: Vec<_> = controls.devices().filter(is_aside).collect();
        controls.reserve(&aside);
        if self.first != Some(first) || aside.contains(&controls.in_use()) {
            controls.activate(self.first.unwrap_or(first));
        }
        outcome
    }

    fn takes_first_place(
        &self,
        device: Device,
        press: PressMeaning,
        foreground: Foreground,
        controls: &Controls,
    ) -> bool {
        let is_missing = self.first.is_some_and(|first| !controls.is_connected(first));
        match press {
            _ if is_missing => true,
            PressMeaning::Button(OTHER) => foreground == Foreground::Phase(Phase::Lobby),
            _ if self.has_guests() || foreground == Foreground::Phase(Phase::Lobby) => false,
            PressMeaning::Control(control) => control == Control::Fire,
            PressMeaning::Nav(_) => matches!(device, Device::Pad(_)),
            PressMeaning::Button(_) | PressMeaning::Other => false,
        }
    }

    fn handle_guest_press(
        &mut self,
        ui: &mut Ui<'_>,
        view: &View,
        foreground: Foreground,
        slot: CouchSlot,
        press: PressMeaning,
    ) {
        use Phase::{FinalShot, Intermission, Lobby, Results};
        let (Some(guest), Some(member)) = (&mut self.guests[slot], member(view, slot)) else {
            return;
        };
        let phase = match foreground {
            Foreground::Pause if press == PressMeaning::Button(OTHER) => return self.leave(slot),
            Foreground::Pause | Foreground::Page => return,
            Foreground::Phase(phase) => phase,
        };
        let step = |nav| if matches!(nav, Nav::Left | Nav::Up) { -1 } else { 1 };
        let turned = |at: usize, nav, count: usize| {
            (at as i32 + step(nav)).rem_euclid(count.max(1) as i32) as usize
        };

        let request = match (phase, press) {
            (_, PressMeaning::Nav(Nav::Accept) | PressMeaning::Control(Control::Ready))
                if member.wants_to_watch =>
            {
                RoomRequest::Watch(false)
            }
            (Lobby, PressMeaning::Nav(Nav::Back)) if !member.is_ready => return self.leave(slot),
            (Lobby, PressMeaning::Nav(Nav::Back)) => RoomRequest::Ready(false),
            // A is both of these by default, and the two must agree.
            (Lobby, PressMeaning::Nav(Nav::Accept) | PressMeaning::Control(Control::Ready)) => {
                RoomRequest::Ready(!member.is_ready)
            }
            (Lobby, PressMeaning::Nav(nav @ (Nav::Up | Nav::Down))) => {
                guest.line = turned(guest.line, nav, options::of(view, member).len());
                return ui.play(UiSound::Hover);
            }
            (Lobby, PressMeaning::Nav(nav @ (Nav::Left | Nav::Right))) => {
                options::at(view, member, guest.line).stepped(view, member, step(nav))
            }
            (_, PressMeaning::Control(Control::Ready)) if view.room.phase == Lobby => {
                RoomRequest::Ready(!member.is_ready)
            }
            (_, PressMeaning::Control(control)) if let Some(emote) = control.emote() => {
                return self.request(slot, RoomRequest::Emote(emote));
            }
            (Intermission, PressMeaning::Nav(nav @ (Nav::Left | Nav::Right))) => {
                guest.card = turned(guest.card.into(), nav, member.offer.len()) as u8;
                return ui.play(UiSound::Hover);
            }
            (Intermission, PressMeaning::Nav(Nav::Accept))
                if view.phase_age() > PICK_AFTER_SECONDS =>
            {
                RoomRequest::TakeCard(std::mem::take(&mut guest.card))
            }
            _ if view.phase_age() <= IGNORE_PRESSES_SECONDS => return,
            (FinalShot, PressMeaning::Control(Control::Fire)) => RoomRequest::SkipFinalShot,
            (Results, PressMeaning::Nav(Nav::Accept)) => RoomRequest::Vote(guest.vote(view)),
            (Results, PressMeaning::Nav(nav @ (Nav::Up | Nav::Down | Nav::Left | Nav::Right))) => {
                let lines = view.room.ballot.len();
                guest.ballot_line = turned(guest.ballot_line.into(), nav, lines) as u8;
                return ui.play(UiSound::Hover);
            }
            _ => return,
        };
        ui.play(UiSound::Press);
        self.request(slot, request);
    }
}
