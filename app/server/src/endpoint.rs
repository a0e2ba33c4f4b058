//! The port that all the rooms are played on.

use bankshot_link::{BindError, Endpoint, Identity, NetOptions};

/// With no port given it tries the same one each time, so that a restart keeps the whole ticket.
pub(crate) async fn bind(identity: &Identity, options: &NetOptions) -> Result<Endpoint, BindError> {
    match Endpoint::bind(identity, &with_port(identity, options)).await {
        Err(BindError::Port { .. }) if options.port.is_none() => {
            Endpoint::bind(identity, options).await
        }
        outcome => outcome,
    }
}

pub(crate) fn with_port(identity: &Identity, options: &NetOptions) -> NetOptions {
    NetOptions { port: options.port.or(Some(identity.usual_port())), ..options.clone() }
}
