//! What a tick leaves behind.

use std::{ops::Deref, sync::Arc};

use crate::{Fact, Room, Stage, World};

/// The [`World`] at the end of a tick, with the room that it is in and what happened in that tick.
#[derive(Clone, Debug)]
pub struct Frame {
    pub world: World,
    /// The same `Arc` for as long as nothing in it changes; likewise `stage`.
    pub room: Arc<Room>,
    pub stage: Arc<Stage>,
    pub facts: Vec<Fact>,
}

impl Deref for Frame {
    type Target = World;

    fn deref(&self) -> &World {
        &self.world
    }
}
