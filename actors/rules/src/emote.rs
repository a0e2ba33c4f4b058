//! What a player can say with one press.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Emote {
    NiceShot,
    Oops,
    Laugh,
    GoodGame,
}

impl Emote {
    pub const ALL: [Self; 4] = [Self::NiceShot, Self::Oops, Self::Laugh, Self::GoodGame];
}
