//! Looks codes up as `bankshot join` does, without the cost of starting a game for each.

use std::time::Instant;

use bankshot_discovery::{Discovery, Invite};
use bankshot_link::{Endpoint, Identity, NetOptions};
use serde_json::json;
use tokio::task::JoinSet;

const AT_ONCE: usize = 8;

/// Prints a line of JSON for each code. It uses the default network, so it belongs inside a lab.
pub fn run(codes: Vec<Invite>) {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    runtime.block_on(async {
        let endpoint =
            Endpoint::bind(&Identity::ephemeral(), &NetOptions::default()).await.unwrap();
        let discovery = Discovery::start(&endpoint);
        let mut lookups = JoinSet::new();
        for code in codes {
            if lookups.len() == AT_ONCE {
                lookups.join_next().await;
            }
            let discovery = discovery.clone();
            lookups.spawn(async move {
                let began = Instant::now();
                let ticket = discovery.resolve(&code).await.ok().map(|it| it.to_string());
                let seconds = began.elapsed().as_secs_f64();
                println!(
                    "{}",
                    json!({"code": code.to_string(), "ticket": ticket, "seconds": seconds})
                );
            });
        }
        lookups.join_all().await;
    });
}
