//! The relay, the name server, and whether UDP gets out.

use bankshot_link::{Diagnosis, NetOptions, Network, Probe, ProbeFailure, diagnose};
use bankshot_setup::runtime;

use crate::{CheckStatus, CheckTopic, Finding};

pub(super) fn check(options: &NetOptions) -> [Finding; 3] {
    let diagnosis = runtime().map(|runtime| runtime.block_on(diagnose(options)));
    let failed = || Probe::Failed(ProbeFailure::NoSocket);
    let unasked =
        |_| Diagnosis { relay: failed(), name_server: failed(), udp: failed(), uses_proxy: false };
    findings(&diagnosis.unwrap_or_else(unasked), options)
}

pub(super) fn findings(diagnosis: &Diagnosis, options: &NetOptions) -> [Finding; 3] {
    let Diagnosis { relay, name_server, udp, uses_proxy } = diagnosis;
    let mut findings =
        [(CheckTopic::Relay, relay), (CheckTopic::NameServer, name_server), (CheckTopic::Udp, udp)]
            .map(|(topic, probe)| finding(topic, probe, diagnosis, options));
    if *uses_proxy && !matches!(relay, Probe::NotUsed) {
        findings[0].details.push("It is reached through the system's proxy.".to_owned());
    }
    findings
}

fn finding(topic: CheckTopic, probe: &Probe, all: &Diagnosis, options: &NetOptions) -> Finding {
    let new = |state, found: &str| Finding::new(topic, state, found);
    let failure = match probe {
        Probe::Works(_) if topic == CheckTopic::Udp => {
            return new(CheckStatus::Ok, "It gets out, so direct paths are possible.");
        }
        Probe::Works(None) => return new(CheckStatus::Ok, "It answers."),
        Probe::Works(Some(time)) => {
            return new(CheckStatus::Ok, &format!("It answers in {} ms.", time.as_millis()));
        }
        Probe::NotUsed if options.relay.is_some() => {
            return new(CheckStatus::Unused, "It is not needed with a relay of your own.");
        }
        Probe::NotUsed if options.network == Network::Internet => {
            return new(CheckStatus::Unused, "It is not needed here.");
        }
        Probe::NotUsed => {
            let unused =
                new(CheckStatus::Unused, &format!("Not tried with --network {}.", options.network));
            return match topic {
                CheckTopic::Relay => {
                    unused.advise("To play with friends elsewhere, use --network internet.")
                }
                _ => unused,
            };
        }
        Probe::Unknown if matches!(all.relay, Probe::Failed(_)) => {
            return new(CheckStatus::Warning, "It could not be tried.")
                .advise("Follow the advice for the relay first, and check again.");
        }
        Probe::Unknown => {
            return new(CheckStatus::Warning, "It could not be tried.").advise(
                "Join a room, and see whether your connection is shown as direct or relayed.",
            );
        }
        Probe::Failed(failure) => failure,
    };

    let has_relay = matches!(all.relay, Probe::Works(_));
    let (found, advice) = match failure {
        ProbeFailure::NoSocket => (
            "The game cannot open a network socket.",
            "Allow Bankshot in your firewall, antivirus or sandbox.",
        ),
        _ if topic == CheckTopic::Udp => (
            "It does not get out.",
            "Allow Bankshot to send UDP in your firewall, or try without a VPN or on another network.",
        ),
        ProbeFailure::NameNotResolved => (
            "It cannot be found, so you seem to be offline.",
            "Check that you are online. On a hotel's or a café's network, sign in with a browser first.",
        ),
        ProbeFailure::UntrustedCertificate if options.relay.is_some() => (
            "Its certificate is not trusted.",
            "Check this computer's date. For a relay that signs its own certificate, add --relay-cert.",
        ),
        ProbeFailure::UntrustedCertificate => (
            "Its certificate is not trusted.",
            "Check this computer's date. If your network inspects HTTPS, install its certificate in the system.",
        ),
        ProbeFailure::RateLimited => (
            "It refuses this network for now, after too many requests.",
            "Wait a minute and check again. A busy host is better off with its own relay, by --relay.",
        ),
        ProbeFailure::NoAnswer if all.uses_proxy => (
            "It does not answer.",
            "Check that the system's proxy is running, and lets HTTPS and WebSockets through.",
        ),
        ProbeFailure::NoAnswer if options.relay.is_some() => (
            "It does not answer.",
            "Check the URL that --relay gives, and that the relay is running.",
        ),
        ProbeFailure::NoAnswer => (
            "It does not answer.",
            "Check that you are online and that your firewall lets Bankshot use HTTPS, or try another network.",
        ),
    };
    let (state, consequence) = match topic {
        CheckTopic::Udp if has_relay => {
            (CheckStatus::Warning, "You can play through the relay, with more lag.")
        }
        CheckTopic::Udp => {
            (CheckStatus::Problem, "With no relay either, you cannot play over the internet.")
        }
        CheckTopic::NameServer => (
            CheckStatus::Warning,
            "An old ticket may not work, nor one that was copied before its host was online. Codes do.",
        ),
        _ => (CheckStatus::Problem, "Friends on other networks may not reach you, nor you them."),
    };
    Finding { details: vec![consequence.to_owned()], ..new(state, found).advise(advice) }
}
