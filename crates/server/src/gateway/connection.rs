//! One game server's conversation.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::ws::{Message as Frame, WebSocket};
use futures_util::stream::SplitStream;
use futures_util::{SinkExt, StreamExt};
use serde_json::{Value, json};
use tokio::sync::{Semaphore, mpsc};
use tokio::task::JoinSet;

use super::calls::{answers, begin};
use super::router::Router;
use super::streams::Streams;
use crate::protocol::{Batch, MOST_CALLS, Message, VERSION};
use crate::worker::Worker;
use crate::zone::Refusal;

/// Messages that may wait for the socket. After those, whatever has more to say waits, and no zone does.
const OUTBOX: usize = 64;
/// Calls that have been taken and not yet answered.
const MOST_UNANSWERED: usize = 50_000;
const HELLO_WAITS: Duration = Duration::from_secs(10);

pub type Outbox = mpsc::Sender<String>;

fn error(id: &Value, refusal: &Refusal) -> String {
    json!({ "type": "error", "id": id, "code": *refusal.code, "message": refusal.message }).to_string()
}

pub async fn converse(socket: WebSocket, worker: Arc<Worker>) {
    let ((mut sink, mut frames), (outbox, mut to_send)) = (socket.split(), mpsc::channel::<String>(OUTBOX));
    let write = async move {
        while let Some(text) = to_send.recv().await {
            sink.send(Frame::text(text)).await.ok()?;
        }
        sink.close().await.ok()
    };
    let read = async move {
        if let Err(refusal) = attend(&mut frames, &outbox, worker).await {
            _ = outbox.send(error(&Value::Null, &refusal)).await;
        }
    };
    let mut write = std::pin::pin!(write);
    tokio::select! {
        _closed = &mut write => {}
        () = read => drop(tokio::time::timeout(Duration::from_secs(1), write).await),
    }
}

/// `None` once the client has gone.
async fn next_message(
    frames: &mut SplitStream<WebSocket>,
) -> Result<Option<Result<Message, (Value, Refusal)>>, Refusal> {
    loop {
        match frames.next().await {
            Some(Ok(frame @ (Frame::Text(_) | Frame::Binary(_)))) => {
                return Ok(Some(Message::read(&frame.into_data())));
            }
            Some(Ok(_)) => {}
            Some(Err(cause)) => return Err(Refusal::new("invalid", cause.to_string())),
            None => return Ok(None),
        }
    }
}

/// An error ends the conversation.
async fn attend(
    frames: &mut SplitStream<WebSocket>,
    outbox: &Outbox,
    worker: Arc<Worker>,
) -> Result<(), Refusal> {
    let hello = match tokio::time::timeout(HELLO_WAITS, next_message(frames)).await.unwrap_or(Ok(None))? {
        Some(Ok(Message::Hello(hello))) => hello,
        Some(Err((_, refusal))) => return Err(refusal),
        _ => return Err(Refusal::new("invalid", "the first message must be a `hello`")),
    };
    hello.check()?;
    let router = Router::new(worker.clone(), &hello.client)?;
    let (streams, mut tasks) = (Streams::open(worker.clone(), hello, outbox.clone()).await?, JoinSet::new());
    let (atlas, unanswered) = (&worker.atlas, Arc::new(Semaphore::new(MOST_UNANSWERED)));
    let welcome = json!({
        "type": "welcome",
        "version": VERSION,
        "tick_rate": atlas.tick_rate(),
        "metres_per_unit": atlas.frame().metres_per_unit().to_string().parse::<f64>().unwrap_or_default(),
        "zones": atlas.zones(),
        "resume": streams.positions(),
    });
    _ = outbox.send(welcome.to_string()).await;
    tasks.spawn(streams.follow());
    while let Some(message) = next_message(frames).await? {
        let refused = match message {
            Ok(Message::Batch(Batch { id, calls, .. })) if calls.len() > MOST_CALLS => {
                error(&id, &Refusal::new("limit", format!("a batch may have {MOST_CALLS} calls")))
            }
            Ok(Message::Batch(Batch { id, instance, calls })) => {
                if let Ok(room) = unanswered.clone().try_acquire_many_owned(calls.len().max(1) as u32) {
                    let (pending, outbox) =
                        (begin(&router, instance.as_deref(), calls).await, outbox.clone());
                    tasks.spawn(async move {
                        _ = outbox.send(answers(&id, pending).await).await;
                        drop(room);
                    });
                    while tasks.try_join_next().is_some() {}
                    continue;
                }
                error(
                    &id,
                    &Refusal::new("busy", format!("{MOST_UNANSWERED} calls may wait for their answers")),
                )
            }
            Ok(Message::Hello(_)) => {
                error(&Value::Null, &Refusal::new("invalid", "only the first message is a `hello`"))
            }
            Err((id, refusal)) => error(&id, &refusal),
        };
        _ = outbox.send(refused).await;
    }
    Ok(())
}
