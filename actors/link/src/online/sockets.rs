//! The UDP sockets and the name servers, neither of which a browser has.

use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};

use ipnet::IpNet;
use iroh::dns::DnsResolver;
use iroh::endpoint::{BindOpts, Builder, InvalidSocketAddr};

use super::address_policy::AddressPolicy;

pub(super) fn add(
    mut builder: Builder,
    policy: &AddressPolicy,
) -> Result<Builder, InvalidSocketAddr> {
    if !policy.options.uses_public_servers() {
        // Left to itself, iroh would fall back on public name servers.
        let resolver = DnsResolver::builder().with_system_defaults().disable_fallback().build();
        builder = builder.dns_resolver(resolver);
    }
    let builder = builder.clear_ip_transports();
    if policy.is_relay_only { Ok(builder) } else { with_sockets(builder, policy) }
}

/// Filtering tickets is not enough, because hole punching probes whatever addresses the peer
/// announces later. With no socket for the default route, iroh drops those beyond the subnets.
fn with_sockets(builder: Builder, policy: &AddressPolicy) -> Result<Builder, InvalidSocketAddr> {
    let everywhere = [Ipv4Addr::UNSPECIFIED.into(), Ipv6Addr::UNSPECIFIED.into()]
        .map(|ip| IpNet::new_assert(ip, 0));
    let mut subnets = policy.subnets.as_deref().unwrap_or(&everywhere).iter();
    subnets.try_fold(builder, |builder, subnet| {
        let address = SocketAddr::new(subnet.addr(), policy.options.port.unwrap_or(0));
        let options = BindOpts::default()
            .set_prefix_len(subnet.prefix_len())
            .set_is_required(address.is_ipv4());
        builder.bind_addr_with_opts(address, options)
    })
}
