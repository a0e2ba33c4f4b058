//! Which device the player holds, and what its buttons are called.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum InputDevice {
    /// With the mouse.
    #[default]
    Keyboard,
    Pad,
    Touch,
}

/// A control that a page answers, and that the player can bind to any key or button.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UiCommand {
    Ready,
    Pause,
    Chat,
    TeamChat,
}

/// Something that a page may tell the player how to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prompt {
    Choose,
    Accept,
    Back,
    Move,
    Aim,
    Fire,
    Deflect,
    Swap,
    Ready,
    Pause,
    Scores,
    Chat,
    TeamChat,
    /// Between everyone and the team, while the chat is open.
    SwitchAudience,
    Network,
    Fullscreen,
    /// These three are the on-screen keyboard's.
    Erase,
    Space,
    Done,
}

impl From<UiCommand> for Prompt {
    fn from(command: UiCommand) -> Self {
        match command {
            UiCommand::Ready => Self::Ready,
            UiCommand::Pause => Self::Pause,
            UiCommand::Chat => Self::Chat,
            UiCommand::TeamChat => Self::TeamChat,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Prompts {
    pub device: InputDevice,
    pub names: Vec<(Prompt, String)>,
}
