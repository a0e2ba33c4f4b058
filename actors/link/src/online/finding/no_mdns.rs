//! Stands in for mDNS in a browser, which cannot multicast: it never starts.

use iroh::{EndpointAddr, PublicKey};

use crate::online::question::Pass;

pub(super) enum Service {
    Host,
    Code,
}

#[expect(dead_code, reason = "nothing is ever found")]
pub(super) enum Change {
    Found(EndpointAddr, Option<Pass>),
    Gone(PublicKey),
}

#[derive(Debug)]
pub(super) enum Mdns {}

impl Mdns {
    pub(super) fn start() -> Option<Self> {
        None
    }

    pub(super) async fn advertise(&self, _: Service, _: &iroh::Endpoint, _: Option<Pass>) {}

    pub(super) fn search(&self, _: Service) -> Option<Search<'_>> {
        Some(Search(self))
    }
}

pub(super) struct Search<'a>(&'a Mdns);

impl Search<'_> {
    pub(super) async fn next(&mut self) -> Option<Change> {
        match *self.0 {}
    }
}
