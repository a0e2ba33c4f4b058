//! The HTTP proxy through which a school or an office lets traffic out.

use data_encoding::BASE64;
use hyper_util::client::proxy::matcher::Matcher;
use url::Url;

use super::{NetOptions, address_policy::AddressPolicy};
use crate::Network;

/// The proxy that the environment or the system's settings name for the relays.
pub(super) fn for_relays(options: &NetOptions) -> Option<Url> {
    choose(&Matcher::from_system(), options)
}

fn choose(settings: &Matcher, options: &NetOptions) -> Option<Url> {
    let relay = options.known_relays().pop()?;
    let is_on_this_machine = AddressPolicy::of(&Network::Loopback.into()).covers_relay(&relay);
    if options.network != Network::Internet || is_on_this_machine {
        return None;
    }
    let proxy = settings.intercept(&relay.as_str().parse().ok()?)?;
    let mut url = Url::parse(&proxy.uri().to_string()).ok()?;
    if !matches!(url.scheme(), "http" | "https") {
        tracing::debug!("left out a {} proxy, which iroh cannot use", url.scheme());
        return None;
    }
    // hyper gives the name and password as a header, and iroh takes them in the address.
    if let Some(header) = proxy.basic_auth() {
        let login = BASE64.decode(header.as_bytes().strip_prefix(b"Basic ")?).ok()?;
        let login = String::from_utf8_lossy(&login).replace('%', "%25");
        let (name, password) = login.split_once(':')?;
        url.set_username(name).and_then(|()| url.set_password(Some(password))).ok()?;
    }
    Some(url)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn chosen(proxy: &str, network: Network, relay: Option<&str>) -> Option<String> {
        let settings = Matcher::builder().https(proxy).no("inside.example").build();
        let options = NetOptions { relay: relay.map(|it| it.parse().unwrap()), ..network.into() };
        choose(&settings, &options).map(String::from)
    }

    #[test]
    fn a_proxy_is_taken_as_people_write_it() {
        for (written, expected) in [
            ("proxy.example:3128", Some("http://proxy.example:3128/")),
            ("http://ada:p%40ss%2541@10.0.0.1:8080", Some("http://ada:p%40ss%2541@10.0.0.1:8080/")),
            ("socks5://proxy.example:1080", None),
            ("", None),
        ] {
            assert_eq!(chosen(written, Network::Internet, None).as_deref(), expected, "{written}");
        }
    }

    #[test]
    fn a_proxy_is_only_for_what_lies_outside() {
        let is_used = |network, relay| chosen("proxy.example", network, Some(relay)).is_some();
        assert!(is_used(Network::Internet, "https://relay.example"));
        assert!(!is_used(Network::Internet, "https://inside.example"));
        assert!(!is_used(Network::Internet, "https://localhost"));
        assert!(!is_used(Network::Lan, "https://10.0.0.1"));
    }
}
