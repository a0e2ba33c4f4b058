//! Which device the player holds, and what its buttons are called.

use super::{Signal, Ui};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Hands {
    /// With the mouse.
    #[default]
    Keyboard,
    Pad,
    Touch,
}

/// A control that a page answers, and that the player can bind to any key or button.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Ready,
    Pause,
    Chat,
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
    Swap,
    Ready,
    Pause,
    Scores,
    Chat,
    Network,
    Fullscreen,
    /// These three are the on-screen keyboard's.
    Erase,
    Space,
    Done,
}

impl From<Command> for Prompt {
    fn from(command: Command) -> Self {
        match command {
            Command::Ready => Self::Ready,
            Command::Pause => Self::Pause,
            Command::Chat => Self::Chat,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Prompts {
    pub hands: Hands,
    pub names: Vec<(Prompt, String)>,
}

impl Ui<'_> {
    pub fn hands(&self) -> Hands {
        self.state.prompts.hands
    }

    /// What to press on the device in use, if anything there has a name.
    pub fn prompt(&self, prompt: impl Into<Prompt>) -> Option<String> {
        let (prompt, mut names) = (prompt.into(), self.state.prompts.names.iter());
        names.find(|(named, _)| *named == prompt).map(|(_, name)| name.clone())
    }

    /// What to press for a page's own shortcut: nothing without a keyboard, or where a command has
    /// been bound to that key.
    pub fn shortcut_prompt(&self, key: char) -> Option<String> {
        let key = Some(key.to_string());
        let is_taken = [Command::Ready, Command::Pause, Command::Chat].map(|it| self.prompt(it));
        key.clone().filter(|_| self.hands() == Hands::Keyboard && !is_taken.contains(&key))
    }

    /// Whether the player gave this command, anywhere but in a text field.
    pub fn take_command(&mut self, command: Command) -> bool {
        !self.state.focus.is_typing() && self.take(&Signal::Command(command))
    }
}
