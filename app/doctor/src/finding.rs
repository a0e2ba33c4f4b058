//! What one check found.

use std::time::Duration;

use bankshot_language::tr;
use serde::{Deserialize, Serialize};

/// The network takes up to about 12 s. A driver that hangs takes for ever.
pub(crate) const TIMEOUT: Duration = Duration::from_secs(30);

/// In the report's order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum CheckTopic {
    Graphics,
    Sound,
    Pads,
    Folders,
    Settings,
    Content,
    Relay,
    NameServer,
    Udp,
}

impl CheckTopic {
    pub(crate) const ALL: [Self; 9] = {
        use CheckTopic::*;
        [Graphics, Sound, Pads, Folders, Settings, Content, Relay, NameServer, Udp]
    };

    pub fn name(self) -> String {
        match self {
            Self::Graphics => tr!("doctor-graphics"),
            Self::Sound => tr!("doctor-sound"),
            Self::Pads => tr!("doctor-pads"),
            Self::Folders => tr!("doctor-folders"),
            Self::Settings => tr!("doctor-settings"),
            Self::Content => tr!("doctor-content"),
            Self::Relay => tr!("doctor-relay"),
            Self::NameServer => tr!("doctor-name-server"),
            Self::Udp => "UDP".to_owned(),
        }
    }

    pub(crate) fn found(self, state: CheckStatus, found: String) -> Finding {
        Finding { topic: self, state, found, details: Vec::new(), advice: None }
    }

    pub(crate) fn is_in_this_build(self) -> bool {
        cfg!(feature = "devices") || !matches!(self, Self::Graphics | Self::Sound | Self::Pads)
    }
}

/// The worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum CheckStatus {
    Problem,
    /// The game can be played, but less well.
    Warning,
    Ok,
    /// Nothing is wrong, and nothing was tried.
    Unused,
}

impl CheckStatus {
    pub fn name(self) -> String {
        match self {
            Self::Ok => tr!("doctor-ok"),
            Self::Unused => tr!("doctor-unused"),
            Self::Warning => tr!("doctor-warning"),
            Self::Problem => tr!("doctor-problem"),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    #[serde(rename = "check")]
    pub topic: CheckTopic,
    pub state: CheckStatus,
    pub found: String,
    pub details: Vec<String>,
    /// What to do about it.
    pub advice: Option<String>,
}

impl Finding {
    pub(crate) fn detail(self, details: impl IntoIterator<Item = String>) -> Self {
        Self { details: details.into_iter().collect(), ..self }
    }

    pub(crate) fn advise(self, advice: String) -> Self {
        Self { advice: Some(advice), ..self }
    }

    pub(crate) fn unfinished(topic: CheckTopic) -> Self {
        topic.found(CheckStatus::Problem, tr!("doctor-unfinished")).advise(tr!("doctor-stuck"))
    }
}
