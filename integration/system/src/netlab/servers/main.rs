//! The servers of a lab. It runs until its standard input ends.
//!
//! | arguments | serves |
//! |---|---|
//! | none | a relay with plain HTTP on a free port of loopback, whose address it prints |
//! | `throttled` | the same, which takes only a few bytes a second from each client |
//! | `own FOLDER` | one relay, as a community would run it |
//! | `public FOLDER` | n0's four relays and its name server under their real names, and an HTTP proxy |
//!
//! The last two sign their own certificate, and write it to `FOLDER/root.pem`.

mod name_server;
mod proxy;

use std::{
    env,
    error::Error,
    fs, io,
    net::{IpAddr, Ipv4Addr},
    path::Path,
};

use bankshot_system_tests::netlab::addresses::{NAME_SERVER, PROXY_IP, RELAYS};
use iroh_relay::{
    defaults::{DEFAULT_HTTP_PORT, DEFAULT_HTTPS_PORT, DEFAULT_RELAY_QUIC_PORT},
    server::{
        CertConfig, ClientRateLimit, QuicConfig, RelayConfig, Server, ServerConfig, TlsConfig,
    },
};
use rustls::pki_types::PrivatePkcs8KeyDer;

use crate::name_server::Certificate;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let (mut relays, mut name_servers) = (Vec::new(), Vec::new());
    match &env::args().skip(1).collect::<Vec<_>>()[..] {
        args if args.is_empty() || args == ["throttled"] => {
            let mut config = RelayConfig::new((Ipv4Addr::LOCALHOST, 0));
            if !args.is_empty() {
                config.limits.client_rx = Some(ClientRateLimit::new(200.try_into()?));
            }
            let relay = start_relay(config, None).await?;
            println!("http://{}", relay.http_addr().ok_or("the relay has no address")?);
            relays.push(relay);
        }
        [kind, folder] if kind == "own" => {
            let (_, ip) = RELAYS[0];
            relays.push(start_relay_with_tls(ip.parse()?, &sign(&[ip], folder.as_ref())?).await?);
            println!("ready");
        }
        [kind, folder] if kind == "public" => {
            let names: Vec<_> =
                RELAYS.iter().chain([&NAME_SERVER]).map(|(name, _)| *name).collect();
            let certificate = sign(&names, folder.as_ref())?;
            for (_, ip) in RELAYS {
                relays.push(start_relay_with_tls(ip.parse()?, &certificate).await?);
            }
            name_servers.push(name_server::start(&certificate, folder.as_ref()).await?);
            proxy::start(PROXY_IP).await?;
            println!("ready");
        }
        _ => return Err("usage: netlab-servers [throttled | own FOLDER | public FOLDER]".into()),
    }
    tokio::task::spawn_blocking(|| io::copy(&mut io::stdin(), &mut io::sink())).await??;
    Ok(())
}

fn sign(names: &[&str], folder: &Path) -> Result<Certificate> {
    let names: Vec<_> = names.iter().map(ToString::to_string).collect();
    let certificate = rcgen::generate_simple_self_signed(names)?;
    fs::write(folder.join("root.pem"), certificate.cert.pem())?;
    Ok(certificate)
}

async fn start_relay_with_tls(ip: IpAddr, certificate: &Certificate) -> Result<Server> {
    let key = PrivatePkcs8KeyDer::from(certificate.signing_key.serialize_der());
    let provider = iroh_relay::tls::default_provider();
    let server_config = rustls::ServerConfig::builder_with_provider(provider)
        .with_safe_default_protocol_versions()?
        .with_no_client_auth()
        .with_single_cert(vec![certificate.cert.der().clone()], key.into())?;

    let mut relay = RelayConfig::new((ip, DEFAULT_HTTP_PORT));
    relay.tls =
        Some(TlsConfig::new((ip, DEFAULT_HTTPS_PORT), CertConfig::Manual { server_config }));
    // This is what tells players their public addresses, without which no path goes direct.
    start_relay(relay, Some(QuicConfig::new((ip, DEFAULT_RELAY_QUIC_PORT)))).await
}

async fn start_relay(mut relay: RelayConfig, quic: Option<QuicConfig>) -> Result<Server> {
    relay.key_cache_capacity = Some(1024);
    let mut config = ServerConfig::default();
    config.relay = Some(relay);
    config.quic = quic;
    Ok(Server::spawn(config).await?)
}
