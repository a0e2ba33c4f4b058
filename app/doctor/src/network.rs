//! The relay, the name server, and whether UDP gets out.

use bankshot_language::tr;
use bankshot_link::{NetOptions, Network, NetworkDiagnosis, ProbeFailure, ProbeResult, diagnose};
use bankshot_setup::runtime;

use crate::{
    CheckStatus::{self, Problem, Unused, Warning},
    CheckTopic, Finding,
};

pub(super) fn check(options: &NetOptions) -> [Finding; 3] {
    let diagnosis = runtime().map(|runtime| runtime.block_on(diagnose(options)));
    let failed = || ProbeResult::Failed(ProbeFailure::NoSocket);
    let unasked = |_| NetworkDiagnosis {
        relay: failed(),
        name_server: failed(),
        udp: failed(),
        uses_proxy: false,
    };
    findings(&diagnosis.unwrap_or_else(unasked), options)
}

pub(super) fn findings(diagnosis: &NetworkDiagnosis, options: &NetOptions) -> [Finding; 3] {
    let NetworkDiagnosis { relay, name_server, udp, uses_proxy } = diagnosis;
    let mut findings =
        [(CheckTopic::Relay, relay), (CheckTopic::NameServer, name_server), (CheckTopic::Udp, udp)]
            .map(|(topic, probe)| finding(topic, probe, diagnosis, options));
    if *uses_proxy && !matches!(relay, ProbeResult::NotUsed) {
        findings[0].details.push(tr!("doctor-proxy"));
    }
    findings
}

fn finding(
    topic: CheckTopic,
    probe: &ProbeResult,
    all: &NetworkDiagnosis,
    options: &NetOptions,
) -> Finding {
    let failure = match probe {
        ProbeResult::Works(_) if topic == CheckTopic::Udp => {
            return topic.found(CheckStatus::Ok, tr!("doctor-udp-works"));
        }
        ProbeResult::Works(None) => return topic.found(CheckStatus::Ok, tr!("doctor-answers")),
        ProbeResult::Works(Some(time)) => {
            return topic.found(CheckStatus::Ok, tr!("doctor-answers-in", ms = time.as_millis()));
        }
        ProbeResult::NotUsed if options.relay.is_some() => {
            return topic.found(Unused, tr!("doctor-own-relay"));
        }
        ProbeResult::NotUsed if options.network == Network::Internet => {
            return topic.found(Unused, tr!("doctor-not-needed"));
        }
        ProbeResult::NotUsed => {
            let unused =
                topic.found(Unused, tr!("doctor-not-tried", network = options.network.id()));
            return match topic {
                CheckTopic::Relay => unused.advise(tr!("doctor-use-internet")),
                _ => unused,
            };
        }
        ProbeResult::Unknown if matches!(all.relay, ProbeResult::Failed(_)) => {
            return topic.found(Warning, tr!("doctor-unknown")).advise(tr!("doctor-relay-first"));
        }
        ProbeResult::Unknown => {
            return topic.found(Warning, tr!("doctor-unknown")).advise(tr!("doctor-join-and-see"));
        }
        ProbeResult::Failed(failure) => failure,
    };

    let has_relay = matches!(all.relay, ProbeResult::Works(_));
    let (found, advice) = match failure {
        ProbeFailure::NoSocket => (tr!("doctor-no-socket"), tr!("doctor-allow")),
        _ if topic == CheckTopic::Udp => (tr!("doctor-udp-blocked"), tr!("doctor-allow-udp")),
        ProbeFailure::NameNotResolved => (tr!("doctor-no-name"), tr!("doctor-sign-in")),
        ProbeFailure::UntrustedCertificate if options.relay.is_some() => {
            (tr!("doctor-untrusted"), tr!("doctor-relay-cert"))
        }
        ProbeFailure::UntrustedCertificate => (tr!("doctor-untrusted"), tr!("doctor-inspection")),
        ProbeFailure::RateLimited => (tr!("doctor-limited"), tr!("doctor-wait")),
        ProbeFailure::NoAnswer if all.uses_proxy => {
            (tr!("doctor-no-answer"), tr!("doctor-check-proxy"))
        }
        ProbeFailure::NoAnswer if options.relay.is_some() => {
            (tr!("doctor-no-answer"), tr!("doctor-check-url"))
        }
        ProbeFailure::NoAnswer => (tr!("doctor-no-answer"), tr!("doctor-check-https")),
    };
    let (state, consequence) = match topic {
        CheckTopic::Udp if has_relay => (Warning, tr!("doctor-relayed")),
        CheckTopic::Udp => (Problem, tr!("doctor-cut-off")),
        CheckTopic::NameServer => (Warning, tr!("doctor-old-tickets")),
        _ => (Problem, tr!("doctor-unreachable")),
    };
    topic.found(state, found).detail([consequence]).advise(advice)
}
