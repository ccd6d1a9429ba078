//! Where game servers connect. Any worker's gateway reaches every zone.

mod calls;
mod connection;
mod feeds;
mod guard;
mod metrics;
mod router;
mod streams;

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use axum::extract::{Path, State, WebSocketUpgrade};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::get;
use axum::serve::ListenerExt;
use serde_json::json;
use tokio::sync::Semaphore;

use crate::ids::ZoneId;
use crate::network::{Ask, Network, Reply};
use crate::protocol::{self, LARGEST_MESSAGE};
use crate::worker::Worker;

const MOST_CLIENTS: usize = 256;

struct Gateway {
    worker: Arc<Worker>,
    seats: Arc<Semaphore>,
}

pub async fn serve(listener: tokio::net::TcpListener, worker: Arc<Worker>) {
    let guard = axum::middleware::from_fn_with_state(worker.clone(), guard::admit);
    let routes = axum::Router::new()
        .route("/", get(connect))
        .route("/metrics", get(metrics))
        .route("/schema", get(async || as_json(StatusCode::OK, &protocol::schema())))
        .route("/inspect/{zone}", get(inspect))
        .layer(guard)
        .route("/health", get(health))
        .with_state(Arc::new(Gateway { worker, seats: Semaphore::new(MOST_CLIENTS).into() }));
    // It returns no error, and accepts again after any.
    _ = axum::serve(listener.tap_io(|socket| _ = socket.set_nodelay(true)), routes).await;
}

fn as_json(status: StatusCode, body: &serde_json::Value) -> Response {
    (status, [(header::CONTENT_TYPE, "application/json")], body.to_string()).into_response()
}

async fn connect(State(gateway): State<Arc<Gateway>>, upgrade: WebSocketUpgrade) -> Response {
    let Ok(seat) = gateway.seats.clone().try_acquire_owned() else {
        return (StatusCode::SERVICE_UNAVAILABLE, format!("a worker takes {MOST_CLIENTS} clients\n"))
            .into_response();
    };
    upgrade.max_message_size(LARGEST_MESSAGE).max_frame_size(LARGEST_MESSAGE).on_upgrade(
        async move |socket| {
            connection::converse(socket, gateway.worker.clone()).await;
            drop(seat);
        },
    )
}

async fn health(State(gateway): State<Arc<Gateway>>) -> Response {
    let (worker, missing) = (&gateway.worker, gateway.worker.missing());
    let status = if worker.is_leaving.load(Relaxed) {
        "stopping"
    } else if !worker.network.as_ref().is_none_or(Network::is_connected) {
        "no_broker"
    } else if !missing.is_empty() {
        "zones_missing"
    } else {
        "ok"
    };
    let zones: Vec<ZoneId> = worker.gauges().iter().map(|(zone, _)| *zone).collect();
    let code = if status == "ok" { StatusCode::OK } else { StatusCode::SERVICE_UNAVAILABLE };
    as_json(code, &json!({ "status": status, "zones": zones, "missing": missing }))
}

async fn metrics(State(gateway): State<Arc<Gateway>>) -> Response {
    let text = metrics::exposition(&gateway.worker, MOST_CLIENTS - gateway.seats.available_permits());
    ([(header::CONTENT_TYPE, "text/plain; version=0.0.4")], text).into_response()
}

async fn inspect(State(gateway): State<Arc<Gateway>>, Path(zone): Path<ZoneId>) -> Response {
    if !gateway.worker.register.now().has(zone) {
        return (StatusCode::NOT_FOUND, format!("there is no zone {zone}\n")).into_response();
    }
    match gateway.worker.ask(zone, Ask::Inspect).await {
        Reply::Inspector(url) => Redirect::temporary(&url).into_response(),
        Reply::Refused(refusal) => (StatusCode::INTERNAL_SERVER_ERROR, refusal.message).into_response(),
        _ => (StatusCode::SERVICE_UNAVAILABLE, format!("zone {zone} is not running just now\n"))
            .into_response(),
    }
}
