//! `netlab-relay IP CERTIFICATE-FILE`: iroh's relay server on its usual ports, with a certificate
//! that it signs itself and writes out. It runs until its standard input ends.

use std::{env, error::Error, fs, io, net::IpAddr};

use iroh_relay::{
    defaults::{DEFAULT_HTTP_PORT, DEFAULT_HTTPS_PORT, DEFAULT_RELAY_QUIC_PORT},
    server::{CertConfig, QuicConfig, RelayConfig, Server, ServerConfig, TlsConfig},
};
use rustls::pki_types::PrivatePkcs8KeyDer;

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn Error>> {
    let [_, ip, certificate_file] = &env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: netlab-relay IP CERTIFICATE-FILE".into());
    };
    let signed = rcgen::generate_simple_self_signed([ip.clone()])?;
    fs::write(certificate_file, signed.cert.pem())?;
    let key = PrivatePkcs8KeyDer::from(signed.signing_key.serialize_der());
    let provider = iroh_relay::tls::default_provider();
    let server_config = rustls::ServerConfig::builder_with_provider(provider)
        .with_safe_default_protocol_versions()?
        .with_no_client_auth()
        .with_single_cert(vec![signed.cert.der().clone()], key.into())?;

    let ip: IpAddr = ip.parse()?;
    let mut relay = RelayConfig::new((ip, DEFAULT_HTTP_PORT));
    relay.tls =
        Some(TlsConfig::new((ip, DEFAULT_HTTPS_PORT), CertConfig::Manual { server_config }));
    relay.key_cache_capacity = Some(1024);
    let mut config = ServerConfig::default();
    config.relay = Some(relay);
    // This is what tells players their public addresses, without which no path goes direct.
    config.quic = Some(QuicConfig::new((ip, DEFAULT_RELAY_QUIC_PORT)));
    let _server = Server::spawn(config).await?;

    println!("ready");
    tokio::task::spawn_blocking(|| io::copy(&mut io::stdin(), &mut io::sink())).await??;
    Ok(())
}
