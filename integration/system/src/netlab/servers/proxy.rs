//! An HTTP proxy such as an office has. It asks for a password, and leads only to the lab's servers.

use std::io;

use bankshot_system_tests::netlab::addresses::{NAME_SERVER, PROXY_PORT, RELAYS};
use tokio::{
    io::{AsyncBufReadExt, AsyncWriteExt, BufReader},
    net::{TcpListener, TcpStream},
};

/// The login of `addresses::PROXY_URL`, in base 64.
const LOGIN: &str = "Basic YWRhOnNlQHNhbWU=";

pub(crate) async fn start(ip: &str) -> io::Result<()> {
    let listener = TcpListener::bind((ip, PROXY_PORT)).await?;
    tokio::spawn(async move {
        while let Ok((client, _)) = listener.accept().await {
            tokio::spawn(serve(client));
        }
    });
    Ok(())
}

async fn serve(client: TcpStream) -> io::Result<()> {
    client.set_nodelay(true)?;
    let mut client = BufReader::new(client);
    let mut head = String::new();
    while client.read_line(&mut head).await? > "\r\n".len() {}

    let target = head.strip_prefix("CONNECT ").unwrap_or_default();
    let server = RELAYS.into_iter().chain([NAME_SERVER]).find(|(name, _)| target.starts_with(name));
    let Some((_, ip)) = server.filter(|_| head.contains(LOGIN)) else {
        return client.write_all(b"HTTP/1.1 403 Forbidden\r\n\r\n").await;
    };
    let mut server = TcpStream::connect((ip, 443)).await?;
    server.set_nodelay(true)?;
    client.write_all(b"HTTP/1.1 200 OK\r\n\r\n").await?;
    tokio::io::copy_bidirectional(&mut client, &mut server).await.map(drop)
}
