//! What works on this machine and what to do about the rest, for `bankshot doctor` and its screen.
//!
//! The report is made to be shown to strangers. So it has no key, ticket, address or server's name, no
//! device's name, which is often its owner's, and no path but those that start with `~` or a variable.
//! It is written in the language of the thread that starts the checks.

#[cfg(feature = "devices")]
pub mod devices;
mod files;
#[cfg(not(target_family = "wasm"))]
mod network;
#[cfg(test)]
mod tests;

use std::{collections::BTreeMap, thread, time::Duration};

use bankshot_language::{Language, tr};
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
    fn new(topic: CheckTopic, state: CheckStatus, found: String) -> Self {
        Self { topic, state, found, details: Vec::new(), advice: None }
    }

    fn advise(self, advice: String) -> Self {
        Self { advice: Some(advice), ..self }
    }

    fn unfinished(topic: CheckTopic) -> Self {
        Self::new(topic, CheckStatus::Problem, tr!("doctor-unfinished")).advise(tr!("doctor-stuck"))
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
        let language = Language::current();
        let work = move || {
            language.set_current();
            for finding in check() {
                results.send(finding).ok();
            }
        };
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

    /// The report as plain text.
    pub fn text(&self) -> String {
        let mut lines = vec![self.heading(), String::new()];
        for (topic, finding) in self.findings() {
            let name = topic.name();
            let Some(Finding { state, found, details, advice, .. }) = finding else {
                lines.push(format!("{:11}{name}: {}", "", tr!("doctor-checking")));
                continue;
            };
            let state = format!("[{}]", state.name());
            lines.push(format!("{state:11}{name}: {found}"));
            lines.extend(details.iter().map(|detail| format!("{:13}{detail}", "")));
            lines.extend(advice.iter().map(|advice| format!("{:11}> {advice}", "")));
        }
        lines.join("\n")
    }
}
