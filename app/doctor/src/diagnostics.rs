//! Runs the checks, and gathers the report.

use std::{collections::BTreeMap, thread};

use bankshot_language::{Language, tr};
use bankshot_link::Network;
use bankshot_setup::AppSetup;
use flume::{Receiver, Sender};
use web_time::Instant;

use crate::{CheckTopic, Finding, files, finding::TIMEOUT};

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
            diagnostics.run(move || crate::network::check(&options));
        }
        let loader = setup.loader.clone();
        let folders = setup.folders.clone();
        diagnostics.run(move || [files::folders(folders.as_ref())]);
        let folders = setup.folders.clone();
        diagnostics.run(move || {
            let loaded = loader.load_what_works();
            [files::settings(folders.as_ref(), &loaded), files::content(&loaded)]
        });
        #[cfg(all(feature = "devices", not(target_family = "wasm")))]
        {
            let folders = setup.folders.clone();
            diagnostics.run(move || [crate::sound::check(folders.as_ref())]);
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

    pub fn record(&mut self, finding: Finding) {
        self.findings.insert(finding.topic, Some(finding));
    }

    /// Takes in what has been found since the last call.
    pub fn update(&mut self) {
        while let Ok(finding) = self.results.1.try_recv() {
            self.record(finding);
        }
        if Instant::now() >= self.deadline {
            for (&topic, finding) in &mut self.findings {
                finding.get_or_insert_with(|| Finding::unfinished(topic));
            }
        }
    }

    pub fn wait(&mut self) {
        while !self.is_done() {
            let time_left = self.deadline.saturating_duration_since(Instant::now());
            match self.results.1.recv_timeout(time_left) {
                Ok(finding) => self.record(finding),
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

#[cfg(test)]
mod tests;
