//! iroh's name server, with its default rate limits.

use std::{fs, path::Path};

use bankshot_system_tests::netlab::addresses::NAME_SERVER;
use iroh_dns_server::{
    Server,
    config::{CertMode, Config, MetricsConfig},
};

use crate::{Certificate, Result};

pub(crate) async fn start(certificate: &Certificate, folder: &Path) -> Result<Server> {
    let (name, ip) = (NAME_SERVER.0, NAME_SERVER.1.parse()?);
    let certificates = folder.join("cert_cache");
    fs::create_dir_all(&certificates)?;
    fs::write(certificates.join(format!("{name}.crt")), certificate.cert.pem())?;
    fs::write(certificates.join(format!("{name}.key")), certificate.signing_key.serialize_pem())?;

    let mut config = Config::default();
    (config.http, config.data_dir) = (None, Some(folder.to_owned()));
    config.metrics = Some(MetricsConfig::disabled());
    (config.dns.port, config.dns.bind_addr) = (53, Some(ip));
    config.dns.origins = vec![format!("{name}."), ".".to_owned()];
    let https = config.https.as_mut().ok_or("the default has no HTTPS")?;
    (https.port, https.bind_addr) = (443, Some(ip));
    (https.domains, https.cert_mode) = (vec![name.to_owned()], CertMode::Manual);
    Ok(Server::bind(config).await?)
}
