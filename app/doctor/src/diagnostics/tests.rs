use std::{fs, time::Duration};

use bankshot_link::{NetOptions, NetworkDiagnosis, ProbeFailure, ProbeResult};
use bankshot_storage::UserFolders;

use super::*;
use crate::{CheckStatus, network};

fn probe(index: usize) -> ProbeResult {
    use ProbeFailure::*;
    let failures = [NoSocket, NameNotResolved, UntrustedCertificate, RateLimited, NoAnswer];
    let others = [ProbeResult::Works(None), ProbeResult::Works(Some(Duration::from_millis(31)))];
    let all = others.into_iter().chain([ProbeResult::NotUsed, ProbeResult::Unknown]);
    all.chain(failures.map(ProbeResult::Failed)).nth(index % 9).unwrap()
}

/// Of every diagnosis that there can be.
fn network_findings() -> Vec<Finding> {
    let own = NetOptions { relay: "https://relay.example".parse().ok(), ..NetOptions::default() };
    let mut findings = Vec::new();
    for options in [NetOptions::default(), Network::Lan.into(), own] {
        for index in 0..9 * 9 * 2 {
            let (relay, name_server, udp) = (probe(index), probe(index / 9), probe(index / 9));
            let diagnosis = NetworkDiagnosis { relay, name_server, udp, uses_proxy: index >= 81 };
            findings.extend(network::findings(&diagnosis, &options));
        }
    }
    findings
}

fn file_findings() -> Vec<Finding> {
    let home = tempfile::tempdir().unwrap();
    let folders = UserFolders::at(home.path());
    let loader = bankshot_content::ContentLoader {
        packs: Some(folders.packs()),
        ..bankshot_content::ContentLoader::new(bankshot_setup::CHECKS)
    };
    let check = || {
        let (folders, loaded) = (Some(&folders), loader.load_what_works());
        [files::folders(folders), files::settings(folders, &loaded), files::content(&loaded)]
    };
    let mut findings = Vec::from_iter(check());
    fs::write(folders.packs(), "in the way").unwrap();
    for settings in [&b"name = '\xe9'"[..], b"region = 3"] {
        fs::write(home.path().join("settings.toml"), settings).unwrap();
        findings.extend(check());
    }
    findings.extend([
        files::folders(None),
        files::settings(None, &loader.load_what_works()),
        Finding::unfinished(CheckTopic::Udp),
    ]);
    findings
}

#[test]
fn whatever_is_wrong_comes_with_advice_and_names_no_server_or_folder() {
    let temporary = std::env::temp_dir().join(".tmp").display().to_string();
    for finding in [network_findings(), file_findings()].concat() {
        let is_wrong = matches!(finding.state, CheckStatus::Warning | CheckStatus::Problem);
        assert!(!is_wrong || finding.advice.is_some(), "{finding:?}");
        let said = format!("{finding:?}");
        assert!(!said.contains("relay.example") && !said.contains(&temporary), "{said}");
    }
}

#[test]
fn blocked_udp_is_a_problem_only_where_there_is_no_relay_either() {
    let blocked = || ProbeResult::Failed(ProbeFailure::NoAnswer);
    let states = |relay| {
        let diagnosis = NetworkDiagnosis {
            relay,
            name_server: ProbeResult::Works(None),
            udp: blocked(),
            uses_proxy: false,
        };
        network::findings(&diagnosis, &NetOptions::default()).map(|finding| finding.state)
    };
    assert_eq!(
        states(ProbeResult::Works(None)),
        [CheckStatus::Ok, CheckStatus::Ok, CheckStatus::Warning]
    );
    assert_eq!(states(blocked()), [CheckStatus::Problem, CheckStatus::Ok, CheckStatus::Problem]);
}

#[test]
fn a_check_that_hangs_or_panics_is_reported_and_holds_up_no_other() {
    let topics = [CheckTopic::Sound, CheckTopic::Pads, CheckTopic::Udp];
    let mut diagnostics = Diagnostics {
        network: Network::Loopback,
        findings: topics.map(|topic| (topic, None)).into(),
        results: flume::bounded(topics.len()),
        deadline: Instant::now() + TIMEOUT,
    };
    let (_held, never) = flume::bounded::<Finding>(0);
    diagnostics.run(move || never.recv());
    diagnostics.run(|| -> [Finding; 1] { panic!("as a driver might") });
    diagnostics.run(|| [CheckTopic::Udp.found(CheckStatus::Ok, "Fine.".into())]);
    let first = diagnostics.results.1.recv().unwrap();
    diagnostics.record(first);
    assert!(!diagnostics.is_done() && diagnostics.text().contains("Being checked…"));

    diagnostics.deadline = Instant::now();
    diagnostics.wait();
    let states: Vec<_> =
        diagnostics.findings().map(|(_, finding)| finding.unwrap().state).collect();
    assert_eq!(states, [CheckStatus::Problem, CheckStatus::Problem, CheckStatus::Ok]);
}

#[cfg(feature = "devices")]
fn device_findings() -> Vec<Finding> {
    use crate::devices;
    use bankshot_audio::OpenError;

    let driver = |renderer: &str| bankshot_window::GraphicsDriver {
        version: "4.6".into(),
        renderer: renderer.into(),
    };
    let (card, software) = (driver("Radeon"), driver("llvmpipe (LLVM 19)"));
    let graphics = [Ok(&card), Ok(&software), Err("")].map(devices::graphics);
    assert_eq!(
        graphics.each_ref().map(|it| it.state),
        [CheckStatus::Ok, CheckStatus::Warning, CheckStatus::Problem]
    );
    let sound = [
        (Ok(true), false),
        (Ok(true), true),
        (Ok(false), false),
        (Err(OpenError::NoDevice), false),
    ];
    let sound = sound.map(|(is_playing, is_muted)| crate::sound::finding(is_playing, is_muted));
    let pads = [(0, false), (2, false), (0, true)].map(|(count, it)| devices::pads(count, it));
    [&graphics[..], &sound, &pads].concat()
}

#[cfg(feature = "devices")]
#[test]
fn every_finding_is_translated() {
    let phrases_in = |language| {
        Language::matching(language).unwrap().set_current();
        let mut phrases = Vec::new();
        for finding in [device_findings(), network_findings(), file_findings()].concat() {
            if finding.topic != CheckTopic::Graphics {
                phrases.extend(finding.details);
            }
            phrases.extend([finding.found, finding.topic.name(), finding.state.name()]);
            phrases.extend(finding.advice);
        }
        phrases
    };
    for (english, spanish) in phrases_in("en").into_iter().zip(phrases_in("es")) {
        assert!(english == "UDP" || english != spanish, "{english}");
    }
}
