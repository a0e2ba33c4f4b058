//! What works on this machine and what to do about the rest, for `bankshot doctor` and its screen.
//!
//! The report is made to be shown to strangers. So it has no key, ticket, address or server's name, no
//! device's name, which is often its owner's, and no path but those that start with `~` or a variable.
//! Its English is translated by the `said-` messages in `doctor.ftl`.

#[cfg(feature = "devices")]
pub mod devices;
mod files;
#[cfg(not(target_family = "wasm"))]
mod network;
#[cfg(test)]
mod tests;

use std::{collections::BTreeMap, thread, time::Duration};

use bankshot_link::Network;
use bankshot_setup::AppSetup;
use flume::{Receiver, Sender};
use serde::{Deserialize, Serialize};
use web_time::Instant;

/// The network takes up to about 12 s. A driver that hangs takes for ever.
pub const TIMEOUT: Duration = Duration::from_secs(30);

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
    const ALL: [Self; 9] = {
        use CheckTopic::*;
        [Graphics, Sound, Pads, Folders, Settings, Content, Relay, NameServer, Udp]
    };

    pub fn name(self) -> &'static str {
        match self {
            Self::Graphics => "Graphics",
            Self::Sound => "Sound device",
            Self::Pads => "Gamepads",
            Self::Folders => "Folders",
            Self::Settings => "Settings file",
            Self::Content => "Packs",
            Self::Relay => "Relay",
            Self::NameServer => "Name server",
            Self::Udp => "UDP",
        }
    }

    fn is_in_this_build(self) -> bool {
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
    pub fn name(self) -> &'static str {
        match self {
            Self::Ok => "ok",
            Self::Unused => "unused",
            Self::Warning => "warning",
            Self::Problem => "problem",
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
    fn new(topic: CheckTopic, state: CheckStatus, found: impl Into<String>) -> Self {
        Self { topic, state, found: found.into(), details: Vec::new(), advice: None }
    }

    fn advise(self, advice: &str) -> Self {
        Self { advice: Some(advice.to_owned()), ..self }
    }

    fn unfinished(topic: CheckTopic) -> Self {
        Self::new(topic, CheckStatus::Problem, "The check did not finish.")
            .advise("A driver or a disk may be stuck. Restart the computer, and check again.")
    }
}

/// The checks, each on a thread of its own, so that one that hangs or panics holds up no other.
pub struct Diagnostics {
    pub network: Network,
    /// `None` for one that is still going on.
    findings: BTreeMap<CheckTopic, Option<Finding>>,
    results: (Sender<Finding>, Receiver<Finding>),
    deadline: Instant,
}

impl Diagnostics {
    /// Graphics and pads are left to the caller, since how to ask depends on whether a window is open.
    pub fn start(setup: &AppSetup) -> Self {
        let topics = CheckTopic::ALL.into_iter().filter(|topic| topic.is_in_this_build());
        let diagnostics = Self {
            network: setup.net.network,
            findings: topics.map(|topic| (topic, None)).collect(),
            results: flume::bounded(CheckTopic::ALL.len()),
            deadline: Instant::now() + TIMEOUT,
        };
        #[cfg(not(target_family = "wasm"))]
        {
            let options = setup.net.options(None);
            diagnostics.run(move || network::check(&options));
        }
        let loader = setup.loader.clone();
        let folders = setup.folders.clone();
        diagnostics.run(move || [files::folders(folders.as_ref())]);
        let folders = setup.folders.clone();
        diagnostics.run(move || {
            let loaded = loader.load_what_works();
            [files::settings(folders.as_ref(), &loaded), files::content(&loaded)]
        });
        #[cfg(feature = "devices")]
        {
            let folders = setup.folders.clone();
            diagnostics.run(move || [devices::check_sound(folders.as_ref())]);
        }
        diagnostics
    }

    pub fn run<T: IntoIterator<Item = Finding>>(&self, check: impl FnOnce() -> T + Send + 'static) {
        let results = self.results.0.clone();
        let work = move || check().into_iter().for_each(|finding| _ = results.send(finding));
        // Without a thread, it is reported as one that did not finish.
        thread::Builder::new().name("doctor".to_owned()).spawn(work).ok();
    }

    pub fn note(&mut self, finding: Finding) {
        self.findings.insert(finding.topic, Some(finding));
    }

    /// Takes in what has been found since the last call.
    pub fn update(&mut self) {
        while let Ok(finding) = self.results.1.try_recv() {
            self.note(finding);
        }
        if Instant::now() >= self.deadline {
            for (&topic, finding) in &mut self.findings {
                finding.get_or_insert_with(|| Finding::unfinished(topic));
            }
        }
    }

    pub fn wait(&mut self) {
        while !self.is_done() {
            match self.results.1.recv_deadline(self.deadline) {
                Ok(finding) => self.note(finding),
                Err(_) => self.update(),
            }
        }
    }

    pub fn is_done(&self) -> bool {
        self.findings.values().all(Option::is_some)
    }

    pub fn findings(&self) -> impl Iterator<Item = (CheckTopic, Option<&Finding>)> {
        self.findings.iter().map(|(&topic, finding)| (topic, finding.as_ref()))
    }

    pub fn heading(&self) -> String {
        use std::env::consts::{ARCH, OS};
        format!("Bankshot {}, {OS} {ARCH}, --network {}", env!("CARGO_PKG_VERSION"), self.network)
    }

    /// The report as plain text, with each phrase put through `translate`.
    pub fn text(&self, translate: impl Fn(&str) -> String) -> String {
        let mut lines = vec![self.heading(), String::new()];
        for (topic, finding) in self.findings() {
            let name = translate(topic.name());
            let Some(Finding { state, found, details, advice, .. }) = finding else {
                lines.push(format!("{:11}{name}: {}", "", translate(CHECKING)));
                continue;
            };
            let state = format!("[{}]", translate(state.name()));
            lines.push(format!("{state:11}{name}: {}", translate(found)));
            lines.extend(details.iter().map(|detail| format!("{:13}{}", "", translate(detail))));
            lines.extend(advice.iter().map(|advice| format!("{:11}> {}", "", translate(advice))));
        }
        lines.join("\n")
    }
}

pub const CHECKING: &str = "Being checked…";
