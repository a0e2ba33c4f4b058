//! What a guest can change about themselves in the lobby.

use bankshot_client::View;
use bankshot_content::{Content, Id, Kit};
use bankshot_rules::{Member, PlayerProfile, RoomRequest, Team};
use bankshot_scene::team_name;
use bankshot_ui::{tr, tr_content};
use bankshot_widgets::stepped;

#[derive(Clone, Copy, Debug)]
pub(super) enum GuestOption {
    Look,
    Color,
    Team(Team),
    Kit(Id<Kit>),
}

/// Those that count in the match as it is set up. There is always one.
pub(super) fn of(view: &View, member: &Member) -> Vec<GuestOption> {
    let side = member.team.map_or(GuestOption::Color, GuestOption::Team);
    let kit = view.room.kit_of(member, view.content()).map(GuestOption::Kit);
    [GuestOption::Look, side].into_iter().chain(kit).collect()
}

pub(super) fn at(view: &View, member: &Member, line: usize) -> GuestOption {
    let options = of(view, member);
    options[line % options.len()]
}

impl GuestOption {
    /// What it is called, and how it stands.
    pub(super) fn words(self, view: &View, member: &Member) -> (String, String) {
        let Content { appearances, palettes, kits, .. } = &**view.content();
        match self {
            Self::Look => (tr!("couch-look"), tr_content!(appearances[member.appearance], name)),
            Self::Color => (tr!("couch-color"), tr_content!(palettes[member.palette], name)),
            Self::Team(team) => (tr!("lobby-team"), team_name(view.content(), team)),
            Self::Kit(kit) => (tr!("couch-kit"), tr_content!(kits[kit], name)),
        }
    }

    pub(super) fn stepped(self, view: &View, member: &Member, step: i32) -> RoomRequest {
        let content = view.content();
        let dressed = |appearance, palette| {
            RoomRequest::Profile(PlayerProfile {
                name: member.name.clone(),
                appearance: content.appearances[appearance].id().to_owned(),
                palette: content.palettes[palette].id().to_owned(),
            })
        };
        match self {
            Self::Look => {
                dressed(content.appearances.cycle(member.appearance, step), member.palette)
            }
            Self::Color => {
                let is_free = |&id: &_| {
                    id == member.palette || view.room.is_palette_free(member.id, id, content)
                };
                let free: Vec<_> = content.palettes.ids().filter(is_free).collect();
                dressed(member.appearance, stepped(&free, member.palette, step))
            }
            Self::Team(team) => RoomRequest::JoinTeam(team.other()),
            Self::Kit(kit) => {
                RoomRequest::Kit(stepped(&Vec::from_iter(content.offered_kits()), kit, step))
            }
        }
    }
}
