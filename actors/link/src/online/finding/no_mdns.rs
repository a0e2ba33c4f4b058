//! Stands in for mDNS in a browser, which cannot multicast: it never starts.

use iroh::{EndpointAddr, PublicKey};

use crate::online::question::Pass;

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

    pub(super) async fn advertise_host(&self, _: &iroh::Endpoint, _: Pass) {}

    pub(super) fn search_hosts(&self) -> Option<Search<'_>> {
        Some(Search(self))
    }

    pub(super) fn record(&self, _: PublicKey) -> Record {
        Record
    }

    pub(super) async fn find<T>(&self, _: PublicKey, _: impl Fn(&[u8]) -> Option<T>) -> Option<T> {
        None
    }
}

pub(super) struct Record;

impl Record {
    pub(super) fn set(&self, _: &[u8]) {}
}

pub(super) struct Search<'a>(&'a Mdns);

impl Search<'_> {
    pub(super) async fn next(&mut self) -> Option<Change> {
        match *self.0 {}
    }
}
