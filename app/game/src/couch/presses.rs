//! What the buttons of guests, and of pads that nobody plays with yet, mean.

use bankshot_client::View;
use bankshot_input::{Control, Controls, Device, PadButton, Press};
use bankshot_rules::{CouchFull, Phase, Request, Slot};
use bankshot_ui::{Feedback, Nav, Ui};

use super::{Couch, choices, member};

pub(super) const JOIN: PadButton = PadButton::South;
/// Takes the first player's place in the lobby, and gives up a guest's in the pause menu.
pub(super) const OTHER: PadButton = PadButton::West;
/// Someone who is still firing as the match ends has neither skipped its final shot nor voted.
const DEAF_SECONDS: f32 = 0.5;

/// What is in front on the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Front {
    Phase(Phase),
    Pause,
    /// Any other page, which is the first player's alone.
    Page,
}

impl Couch {
    /// Hears this frame's presses, and keeps the next one's from the pages unless they are the first
    /// player's. Fails if someone finds no place.
    pub(crate) fn hear(
        &mut self,
        ui: &mut Ui<'_>,
        view: &View,
        front: Front,
        controls: &mut Controls,
    ) -> Result<(), CouchFull> {
        let first = *self.first.get_or_insert(controls.in_use());
        let mut outcome = Ok(());
        let mut has_joined = Vec::new();
        for &(device, press) in controls.presses() {
            if let Some(slot) = self.slot_of(device) {
                // The button that joins has other meanings, which come right behind it.
                if !has_joined.contains(&device) {
                    self.hear_guest(ui, view, front, slot, press);
                }
            } else if self.takes_first_place(device, press, front, controls) {
                self.first = Some(device);
            } else if press == Press::Button(JOIN)
                && Some(device) != self.first
                && matches!(front, Front::Phase(_))
                && (self.has_guests() || front != Front::Phase(Phase::Results))
            {
                has_joined.push(device);
                outcome =
                    outcome.and(self.join(device, view, controls).then_some(()).ok_or(CouchFull));
            }
        }
        let is_first_bound = self.has_guests() || front == Front::Phase(Phase::Lobby);
        let owner = self.first.filter(|&it| controls.is_connected(it));
        let is_stranger =
            |device| matches!(device, Device::Pad(_)) && owner.is_some_and(|it| it != device);
        let is_aside = |&device: &Device| {
            self.slot_of(device).is_some() || (is_first_bound && is_stranger(device))
        };
        let aside: Vec<_> = controls.devices().filter(is_aside).collect();
        controls.set_aside(&aside);
        if self.first != Some(first) || aside.contains(&controls.in_use()) {
            controls.take_up(self.first.unwrap_or(first));
        }
        outcome
    }

    fn takes_first_place(
        &self,
        device: Device,
        press: Press,
        front: Front,
        controls: &Controls,
    ) -> bool {
        let is_missing = self.first.is_some_and(|first| !controls.is_connected(first));
        match press {
            _ if is_missing => true,
            Press::Button(OTHER) => front == Front::Phase(Phase::Lobby),
            _ if self.has_guests() || front == Front::Phase(Phase::Lobby) => false,
            Press::Control(control) => control == Control::Fire,
            Press::Nav(_) => matches!(device, Device::Pad(_)),
            Press::Button(_) | Press::Other => false,
        }
    }

    fn hear_guest(&mut self, ui: &mut Ui<'_>, view: &View, front: Front, slot: Slot, press: Press) {
        let (Some(guest), Some(member)) = (&mut self.guests[slot], member(view, slot)) else {
            return;
        };
        let step = |nav| if matches!(nav, Nav::Left | Nav::Up) { -1 } else { 1 };
        let turned = |at: usize, nav, count: usize| {
            (at as i32 + step(nav)).rem_euclid(count.max(1) as i32) as usize
        };
        let is_heard = view.phase_age() > DEAF_SECONDS;
        let request = match (front, press) {
            (Front::Pause, Press::Button(OTHER)) => return self.leave(slot),
            (Front::Phase(Phase::Lobby), Press::Nav(Nav::Back)) if !member.is_ready => {
                return self.leave(slot);
            }
            (Front::Phase(Phase::Lobby), Press::Nav(Nav::Back)) => Request::Ready(false),
            // A is both of these by default, and the two must agree.
            (
                Front::Phase(Phase::Lobby),
                Press::Nav(Nav::Accept) | Press::Control(Control::Ready),
            ) => Request::Ready(!member.is_ready),
            (Front::Phase(Phase::Lobby), Press::Nav(nav @ (Nav::Up | Nav::Down))) => {
                guest.line = turned(guest.line, nav, choices::of(view, member).len());
                return ui.play(Feedback::Hover);
            }
            (Front::Phase(Phase::Lobby), Press::Nav(nav @ (Nav::Left | Nav::Right))) => {
                choices::at(view, member, guest.line).stepped(view, member, step(nav))
            }
            (Front::Phase(Phase::FinalShot), Press::Control(Control::Fire)) if is_heard => {
                Request::SkipFinalShot
            }
            (Front::Phase(Phase::Results), Press::Nav(Nav::Accept)) if is_heard => {
                Request::Vote(guest.ballot_line)
            }
            (
                Front::Phase(Phase::Results),
                Press::Nav(nav @ (Nav::Up | Nav::Down | Nav::Left | Nav::Right)),
            ) if is_heard => {
                guest.ballot_line =
                    turned(guest.ballot_line.into(), nav, view.room.ballot.len()) as u8;
                return ui.play(Feedback::Hover);
            }
            _ => return,
        };
        ui.play(Feedback::Press);
        self.request(slot, request);
    }
}
