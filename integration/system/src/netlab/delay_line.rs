//! Holds UDP packets back, below QUIC, so that QUIC itself sees a long round trip. Not every kernel
//! has netem, which would do the same.

use std::{
    collections::HashMap,
    io,
    net::{Ipv4Addr, SocketAddr, UdpSocket},
    sync::{Arc, mpsc},
    thread,
    time::{Duration, Instant},
};

/// The address that the far end sees every packet come from.
pub(crate) const OUTLET: Ipv4Addr = Ipv4Addr::new(127, 0, 0, 2);

/// Passes what comes to the loopback port `from` on to `to`, and the answers back, each after
/// `delay`. It ends with its standard input.
pub fn run(from: u16, to: u16, delay: Duration) -> io::Result<()> {
    let inlet = Arc::new(UdpSocket::bind((Ipv4Addr::LOCALHOST, from))?);
    let far_end = SocketAddr::from((Ipv4Addr::LOCALHOST, to));
    let (line, held) = mpsc::sync_channel::<(Instant, Arc<UdpSocket>, SocketAddr, Vec<u8>)>(4096);
    thread::spawn(move || {
        for (arrived, socket, address, bytes) in held {
            thread::sleep(delay.saturating_sub(arrived.elapsed()));
            socket.send_to(&bytes, address).ok();
        }
    });
    thread::spawn(move || {
        let mut outlets = HashMap::new();
        for (caller, bytes) in packets(&inlet) {
            let outlet = outlets.entry(caller).or_insert_with(|| {
                let outlet = Arc::new(UdpSocket::bind((OUTLET, 0)).unwrap());
                let (answers, inlet, line) = (outlet.clone(), inlet.clone(), line.clone());
                thread::spawn(move || {
                    for (_, bytes) in packets(&answers) {
                        line.send((Instant::now(), inlet.clone(), caller, bytes)).ok();
                    }
                });
                outlet
            });
            line.send((Instant::now(), outlet.clone(), far_end, bytes)).ok();
        }
    });
    io::copy(&mut io::stdin(), &mut io::sink()).map(drop)
}

fn packets(socket: &UdpSocket) -> impl Iterator<Item = (SocketAddr, Vec<u8>)> {
    let mut buffer = [0; 2048];
    std::iter::from_fn(move || {
        let (length, sender) = socket.recv_from(&mut buffer).ok()?;
        Some((sender, buffer[..length].to_vec()))
    })
}
