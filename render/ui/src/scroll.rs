//! How far a list has scrolled, and the drag that is moving it.

use glam::Vec2;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ScrollState {
    pub(crate) offset: f32,
    /// Where `offset` is easing to.
    pub(crate) goal: f32,
    /// The greatest offset, as of the last frame.
    pub(crate) range: f32,
    pub(crate) drag: Option<ScrollDrag>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct ScrollDrag {
    pub(crate) pointer: Vec2,
    pub(crate) offset: f32,
    pub(crate) is_on_bar: bool,
    pub(crate) has_moved: bool,
}
