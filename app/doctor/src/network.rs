//! The relay, the name server, and whether UDP gets out.

use bankshot_language::tr;
use bankshot_link::{NetOptions, Network, NetworkDiagnosis, ProbeFailure, ProbeResult, diagnose};
use bankshot_setup::runtime;

use crate::{
    CheckStatus::{self, Problem, Unused, Warning},
    CheckTopic, Finding,
};

pub(super) fn check(options: &NetOptions) -> [Finding; 3] {
    let failed = || ProbeResult::Failed(ProbeFailure::NoSocket);
    let unasked = NetworkDiagnosis {
        relay: failed(),
        name_server: failed(),
        udp: failed(),
        uses_proxy: false,
    };
    findings(&runtime().map_or(unasked, |runtime| runtime.block_on(diagnose(options))), options)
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
    use {ProbeFailure::*, ProbeResult::*};
    let works = |found| topic.found(CheckStatus::Ok, found);
    let unused = |found| topic.found(Unused, found);
    let unknown = |advice| topic.found(Warning, tr!("doctor-unknown")).advise(advice);
    let network = options.network;
    let failure = match probe {
        Works(_) if topic == CheckTopic::Udp => return works(tr!("doctor-udp-works")),
        Works(None) => return works(tr!("doctor-answers")),
        Works(Some(time)) => return works(tr!("doctor-answers-in", ms = time.as_millis())),
        NotUsed if options.relay.is_some() => return unused(tr!("doctor-own-relay")),
        NotUsed if network == Network::Internet => return unused(tr!("doctor-not-needed")),
        NotUsed => {
            let advice = (topic == CheckTopic::Relay).then(|| tr!("doctor-use-internet"));
            return Finding { advice, ..unused(tr!("doctor-not-tried", network = network.id())) };
        }
        Unknown if matches!(all.relay, Failed(_)) => return unknown(tr!("doctor-relay-first")),
        Unknown => return unknown(tr!("doctor-join-and-see")),
        Failed(failure) => failure,
    };

    let has_relay = matches!(all.relay, Works(_));
    let has_own_relay = options.relay.is_some();
    let (found, advice) = match failure {
        NoSocket => (tr!("doctor-no-socket"), tr!("doctor-allow")),
        _ if topic == CheckTopic::Udp => (tr!("doctor-udp-blocked"), tr!("doctor-allow-udp")),
        NameNotResolved => (tr!("doctor-no-name"), tr!("doctor-sign-in")),
        UntrustedCertificate if has_own_relay => {
            (tr!("doctor-untrusted"), tr!("doctor-relay-cert"))
        }
        UntrustedCertificate => (tr!("doctor-untrusted"), tr!("doctor-inspection")),
        RateLimited => (tr!("doctor-limited"), tr!("doctor-wait")),
        NoAnswer if all.uses_proxy => (tr!("doctor-no-answer"), tr!("doctor-check-proxy")),
        NoAnswer if has_own_relay => (tr!("doctor-no-answer"), tr!("doctor-check-url")),
        NoAnswer => (tr!("doctor-no-answer"), tr!("doctor-check-https")),
    };
    let (state, consequence) = match topic {
        CheckTopic::Udp if has_relay => (Warning, tr!("doctor-relayed")),
        CheckTopic::Udp => (Problem, tr!("doctor-cut-off")),
        CheckTopic::NameServer => (Warning, tr!("doctor-old-tickets")),
        _ => (Problem, tr!("doctor-unreachable")),
    };
    topic.found(state, found).detail([consequence]).advise(advice)
}
