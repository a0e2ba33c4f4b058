//! `host --headless`: starts the tick loop and the threads around it.

use std::sync::Arc;

use anyhow::Result;
use bankshot_setup::{AppSetup, invite_printer, runtime};
use tokio::sync::Notify;

use crate::{
    admin::{AdminThread, Operator},
    bans::{BanKeeper, BanReports},
    control::HostControl,
    metrics::{Metrics, MetricsServer},
    options::{DedicatedOptions, numbered},
    shutdown_signal,
    tick_loop::DedicatedHost,
};

pub fn run(setup: &AppSetup, options: DedicatedOptions) -> Result<()> {
    let DedicatedOptions { rooms, room_count, listing, metrics: address, reload } = options;
    let listings = (1..=room_count).map(|number| numbered(&listing, number, room_count));
    let listings = listings.collect::<Result<Vec<_>>>()?;
    let metrics_server = address.map(MetricsServer::bind).transpose()?;
    runtime()?.block_on(async {
        let interrupted = shutdown_signal()?;
        let identity = setup.host_identity();
        let metrics = Arc::new(Metrics::new()?);
        let (reports, reported) = BanReports::channel();
        let mut host =
            DedicatedHost::open(&identity, &rooms, &listings, setup, reports, metrics.clone())
                .await?;
        let (control, orders) = HostControl::new(host.views());
        let invites = control.rooms.iter().map(|room| room.invite.clone()).collect();

        // Nobody is let in before the bans are in force.
        let ban_file = setup.folders.as_ref().map(|folders| folders.bans(identity.key()));
        let bans = BanKeeper::open(ban_file, control.clone(), metrics.clone()).await;
        let address = metrics_server.as_ref().map(|server| server.address);
        if let Some(server) = metrics_server {
            server.start(control.clone(), metrics.clone())?;
        }
        let operator = Operator::new(control, bans, reload, metrics, address);
        let admin = AdminThread::start(setup.folders.as_ref(), operator, reported).await?;

        let ready = Notify::new();
        let outcome = tokio::select! {
            outcome = host.serve(&ready, orders, interrupted) => outcome,
            Err(error) = invite_printer::run(invites, &listing, setup, || ready.notify_one()) => Err(error),
        };
        host.close().await;
        admin.stop(matches!(outcome, Ok(None))).await;
        outcome.map(drop)
    })
}
