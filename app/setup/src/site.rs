//! Where the web build is published, and the links that open a room there.

use std::str::FromStr;

use bankshot_link::Ticket;
use bankshot_rules::PlayerId;

/// Leaves room for a ticket in a QR code that a phone can still read off a screen.
const MAX_BYTES: usize = 200;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WebBuildUrl(String);

impl WebBuildUrl {
    /// The address that `BANKSHOT_DEFAULT_SITE` gave when the game was built, if it gave one.
    pub fn built_in() -> Option<Self> {
        option_env!("BANKSHOT_DEFAULT_SITE")?.parse().ok()
    }

    /// The ticket goes after the `#`, which a browser never sends to the site. There is no link to
    /// a room without a relay, since a browser could not reach it.
    pub fn link(&self, ticket: &Ticket) -> Option<String> {
        ticket.relay().map(|_| format!("{}#{ticket}", self.0))
    }

    pub fn share_link(&self, code: &str) -> String {
        format!("{}#{code}", self.0)
    }

    /// The link that makes a phone a controller, for an orb on the screen of `player`.
    pub fn controller_link(&self, ticket: &Ticket, player: PlayerId) -> Option<String> {
        self.link(ticket).map(|link| format!("{link}&controller={}", player.0))
    }
}

impl FromStr for WebBuildUrl {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let page = text.trim().split('#').next().unwrap_or_default();
        let rest = page.strip_prefix("https://").or(page.strip_prefix("http://"));
        let is_sound = rest.is_some_and(|rest| !rest.is_empty())
            && page.len() <= MAX_BYTES
            && page.bytes().all(|byte| byte.is_ascii_graphic());
        if is_sound {
            return Ok(Self(page.to_owned()));
        }
        Err(format!("give an address like https://example.org/play/, of at most {MAX_BYTES} bytes"))
    }
}

#[cfg(test)]
mod tests {
    use bankshot_discovery::Invite;
    use bankshot_link::{Endpoint, Identity, NetOptions, Network, RoomId};

    use super::*;

    async fn ticket(relay: Option<&str>) -> Ticket {
        let relay = relay.map(|url| url.parse().unwrap());
        let options = NetOptions { relay, ..Network::Loopback.into() };
        let endpoint = Endpoint::bind(&Identity::ephemeral(), &options).await.unwrap();
        endpoint.ticket(RoomId::random())
    }

    #[tokio::test]
    async fn a_room_with_a_relay_has_a_link_that_the_desktop_game_joins_too() {
        let site: WebBuildUrl = "https://bankshot.example/bankshot/#practice".parse().unwrap();
        assert_eq!(site.link(&ticket(None).await), None);

        let silent_relay = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
        let ticket = ticket(Some(&format!("http://{}", silent_relay.local_addr().unwrap()))).await;
        let link = site.link(&ticket).unwrap();
        assert_eq!(link, format!("https://bankshot.example/bankshot/#{ticket}"));
        assert_eq!(Invite::find(&link), Ok(ticket.into()));
    }

    #[test]
    fn what_is_no_web_address_is_refused() {
        let long = format!("https://{}", "a".repeat(MAX_BYTES));
        for text in ["", "example.org", "https://", "ftp://example.org", "https://a b", &long] {
            assert!(text.parse::<WebBuildUrl>().is_err(), "{text}");
        }
    }
}
