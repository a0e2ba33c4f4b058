//! Stands in for mDNS in a browser, which cannot multicast: it never starts.

use iroh::PublicKey;

use crate::messages::{HostContact, LanToken};

#[derive(Debug)]
pub(crate) enum Mdns {}

impl Mdns {
    pub(crate) fn start() -> Option<Self> {
        None
    }

    pub(crate) async fn advertise_host(&self, _: &iroh::Endpoint, _: LanToken) {}

    pub(crate) fn search_hosts(&self) -> Option<MdnsSearch<'_>> {
        Some(MdnsSearch(self))
    }

    pub(crate) fn record(&self, _: PublicKey) -> MdnsRecord {
        MdnsRecord
    }

    pub(crate) async fn find<T>(&self, _: PublicKey, _: impl Fn(&[u8]) -> Option<T>) -> Option<T> {
        None
    }
}

pub(crate) struct MdnsRecord;

impl MdnsRecord {
    pub(crate) fn set(&self, _: &[u8]) {}
}

pub(crate) struct MdnsSearch<'a>(&'a Mdns);

impl MdnsSearch<'_> {
    pub(crate) async fn next(&mut self) -> Option<(PublicKey, Option<HostContact>)> {
        match *self.0 {}
    }
}
