//! Where a lab's servers are, in a range that is set aside for documentation.

/// Every server is within this, and no home is.
pub const SERVERS: &str = "203.0.113.0/29";

/// The names are those that iroh has built in.
pub const RELAYS: [(&str, &str); 4] = [
    ("use1-1.relay.n0.iroh.link", "203.0.113.1"),
    ("usw1-1.relay.n0.iroh.link", "203.0.113.2"),
    ("euc1-1.relay.n0.iroh.link", "203.0.113.3"),
    ("aps1-1.relay.n0.iroh.link", "203.0.113.4"),
];
pub const NAME_SERVER: (&str, &str) = ("dns.iroh.link", "203.0.113.5");

pub const PROXY_IP: &str = "203.0.113.6";
pub const PROXY_PORT: u16 = 3128;
pub const PROXY_URL: &str = "http://ada:se%40same@203.0.113.6:3128";
