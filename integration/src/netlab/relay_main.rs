//! `netlab-relay IP CERTIFICATE-FILE`: iroh's relay server on its usual ports, with a certificate
//! that it signs itself and writes out. With no arguments it serves plain HTTP on a free port of
//! loopback, and prints its address. It runs until its standard input ends.

use std::{
    env,
    error::Error,
    fs, io,
    net::{IpAddr, Ipv4Addr},
};

use iroh_relay::{
    defaults::{DEFAULT_HTTP_PORT, DEFAULT_HTTPS_PORT, DEFAULT_RELAY_QUIC_PORT},
    server::{CertConfig, QuicConfig, RelayConfig, Server, ServerConfig, TlsConfig},
};
use rustls::pki_types::PrivatePkcs8KeyDer;

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn Error>> {
    let (mut relay, quic) = match &env::args().collect::<Vec<_>>()[..] {
        [_] => (RelayConfig::new((Ipv4Addr::LOCALHOST, 0)), None),
        [_, ip, certificate_file] => {
            let ip = ip.parse()?;
            // This is what tells players their public addresses, without which no path goes direct.
            (with_tls(ip, certificate_file)?, Some(QuicConfig::new((ip, DEFAULT_RELAY_QUIC_PORT))))
        }
        _ => return Err("usage: netlab-relay [IP CERTIFICATE-FILE]".into()),
    };
    relay.key_cache_capacity = Some(1024);
    let mut config = ServerConfig::default();
    (config.relay, config.quic) = (Some(relay), quic);
    let server = Server::spawn(config).await?;

    match server.http_addr().filter(|_| server.https_addr().is_none()) {
        Some(address) => println!("http://{address}"),
        None => println!("ready"),
    }
    tokio::task::spawn_blocking(|| io::copy(&mut io::stdin(), &mut io::sink())).await??;
    Ok(())
}

fn with_tls(ip: IpAddr, certificate_file: &str) -> Result<RelayConfig, Box<dyn Error>> {
    let signed = rcgen::generate_simple_self_signed([ip.to_string()])?;
    fs::write(certificate_file, signed.cert.pem())?;
    let key = PrivatePkcs8KeyDer::from(signed.signing_key.serialize_der());
    let provider = iroh_relay::tls::default_provider();
    let server_config = rustls::ServerConfig::builder_with_provider(provider)
        .with_safe_default_protocol_versions()?
        .with_no_client_auth()
        .with_single_cert(vec![signed.cert.der().clone()], key.into())?;

    let mut relay = RelayConfig::new((ip, DEFAULT_HTTP_PORT));
    relay.tls =
        Some(TlsConfig::new((ip, DEFAULT_HTTPS_PORT), CertConfig::Manual { server_config }));
    Ok(relay)
}
