//! iroh's name server, with its default rate limits.

use std::{error::Error, fs, path::Path};

use bankshot_system_tests::netlab::addresses::NAME_SERVER;
use iroh_dns_server::{
    Server,
    config::{CertMode, Config, MetricsConfig},
};

pub(crate) type Certificate = rcgen::CertifiedKey<rcgen::KeyPair>;

pub(crate) async fn start(
    certificate: &Certificate,
    folder: &Path,
) -> Result<Server, Box<dyn Error>> {
    let name = NAME_SERVER.0;
    let ip = NAME_SERVER.1.parse()?;
    let certificates = folder.join("cert_cache");
    fs::create_dir_all(&certificates)?;
    fs::write(certificates.join(format!("{name}.crt")), certificate.cert.pem())?;
    fs::write(certificates.join(format!("{name}.key")), certificate.signing_key.serialize_pem())?;

    let mut config = Config::default();
    config.http = None;
    config.data_dir = Some(folder.to_owned());
    config.metrics = Some(MetricsConfig::disabled());
    config.dns.port = 53;
    config.dns.bind_addr = Some(ip);
    config.dns.origins = vec![format!("{name}."), ".".to_owned()];
    let https = config.https.as_mut().ok_or("the default has no HTTPS")?;
    https.port = 443;
    https.bind_addr = Some(ip);
    https.domains = vec![name.to_owned()];
    https.cert_mode = CertMode::Manual;
    Ok(Server::bind(config).await?)
}
