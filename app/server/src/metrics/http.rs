//! Serves `/metrics`, `/healthz` and `/readyz`, on a thread that goes on when the tick loop hangs.

use std::{
    collections::VecDeque, convert::Infallible, net::SocketAddr, sync::Arc, thread, time::Duration,
};

use anyhow::{Context, Result};
use bankshot_console::output;
use bankshot_setup::runtime;
use hyper::{
    Method, Request, Response, StatusCode,
    body::Incoming,
    header::{ALLOW, CONTENT_TYPE, HeaderValue},
    server::conn::http1,
    service::service_fn,
};
use hyper_util::rt::TokioIo;
use tokio::{
    net::{TcpListener, TcpStream},
    task::JoinHandle,
    time::{sleep, timeout},
};

use super::values::Metrics;
use crate::control::{HostControl, HostState, Order};

/// Past this the oldest gives way, so that idle ones cannot keep a probe out.
const MAX_CONNECTIONS: usize = 32;
const MAX_REQUEST_BYTES: usize = 8192;
/// Each has one request.
const CONNECTION_LIFE: Duration = Duration::from_secs(10);
/// By then its players have given the host up.
const HANG: Duration = Duration::from_secs(2);
/// Out of file descriptors, accepting fails again at once.
const PAUSE_AFTER_FAILURE: Duration = Duration::from_millis(100);

pub(crate) struct MetricsServer {
    listener: std::net::TcpListener,
    pub(crate) address: SocketAddr,
}

impl MetricsServer {
    pub(crate) fn bind(address: SocketAddr) -> Result<Self> {
        let listener = std::net::TcpListener::bind(address)
            .with_context(|| format!("cannot serve metrics on {address}"))?;
        listener.set_nonblocking(true)?;
        Ok(Self { address: listener.local_addr()?, listener })
    }

    /// It serves until the process ends.
    pub(crate) fn start(self, control: HostControl, metrics: Arc<Metrics>) -> Result<()> {
        let serve = move || {
            let outcome = runtime().and_then(|runtime| {
                runtime.block_on(async {
                    accept(TcpListener::from_std(self.listener)?, control, metrics).await
                })
            });
            let Err(error) = outcome;
            output::warn(format_args!("cannot serve metrics: {error:#}"));
        };
        thread::Builder::new().name("metrics".to_owned()).spawn(serve)?;
        output::note(format_args!("Metrics are at http://{}/metrics", self.address));
        Ok(())
    }
}

async fn accept(
    listener: TcpListener,
    control: HostControl,
    metrics: Arc<Metrics>,
) -> Result<Infallible> {
    let mut connections = VecDeque::<JoinHandle<()>>::new();
    loop {
        let Ok((stream, _)) = listener.accept().await else {
            sleep(PAUSE_AFTER_FAILURE).await;
            continue;
        };
        connections.retain(|connection| !connection.is_finished());
        if connections.len() >= MAX_CONNECTIONS
            && let Some(oldest) = connections.pop_front()
        {
            oldest.abort();
            oldest.await.ok();
        }
        connections.push_back(tokio::spawn(serve(stream, control.clone(), metrics.clone())));
    }
}

async fn serve(stream: TcpStream, control: HostControl, metrics: Arc<Metrics>) {
    let service = service_fn(|request| answer(request, &control, &metrics));
    let connection = http1::Builder::new()
        .keep_alive(false)
        .half_close(true)
        .max_buf_size(MAX_REQUEST_BYTES)
        .serve_connection(TokioIo::new(stream), service);
    // Whatever goes wrong is the client's to notice.
    timeout(CONNECTION_LIFE, connection).await.ok();
}

async fn answer(
    request: Request<Incoming>,
    control: &HostControl,
    metrics: &Metrics,
) -> Result<Response<String>, Infallible> {
    if ![Method::GET, Method::HEAD].contains(request.method()) {
        let mut refusal = plain(StatusCode::METHOD_NOT_ALLOWED, "use GET");
        refusal.headers_mut().insert(ALLOW, HeaderValue::from_static("GET, HEAD"));
        return Ok(refusal);
    }
    Ok(match request.uri().path() {
        "/metrics" => match metrics.render(control) {
            Ok(text) => response(StatusCode::OK, "text/plain; version=0.0.4; charset=utf-8", text),
            Err(error) => plain(StatusCode::INTERNAL_SERVER_ERROR, &error.to_string()),
        },
        "/healthz" => health(control, StatusCode::OK).await,
        "/readyz" => health(control, StatusCode::SERVICE_UNAVAILABLE).await,
        _ => plain(StatusCode::NOT_FOUND, "there are only /metrics, /healthz and /readyz"),
    })
}

/// An idle host has no ticks to watch, so the loop is asked.
async fn health(control: &HostControl, unless_open: StatusCode) -> Response<String> {
    match control.order(Order::Ping, HANG).await {
        Ok(HostState::Open) => plain(StatusCode::OK, "ok"),
        Ok(HostState::Opening) => plain(unless_open, "opening"),
        Ok(HostState::Draining) => plain(unless_open, "draining"),
        Err(error) => plain(StatusCode::SERVICE_UNAVAILABLE, &error.to_string()),
    }
}

fn plain(status: StatusCode, line: &str) -> Response<String> {
    response(status, "text/plain; charset=utf-8", format!("{line}\n"))
}

fn response(status: StatusCode, kind: &'static str, body: String) -> Response<String> {
    let mut response = Response::new(body);
    *response.status_mut() = status;
    response.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static(kind));
    response
}
