//! A browser's socket, with one thread that reads it and one that writes.

use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, TryRecvError, sync_channel};
use std::time::Duration;

use tungstenite::protocol::{Role, WebSocketConfig};
use tungstenite::{Message, WebSocket};

use crate::protocol::Request;

/// A browser answers these even while its page is hidden, so silence means that it has gone.
const PING_PERIOD: Duration = Duration::from_secs(3);
const LONGEST_SILENCE: Duration = Duration::from_secs(15);
const LONGEST_REQUEST: usize = 64 * 1024;
/// Messages that may wait, each way.
const BACKLOG: usize = 128;

/// The world's end of a socket. Nothing here waits.
pub struct Link {
    requests: Receiver<Request>,
    packets: SyncSender<Vec<u8>>,
    stream: TcpStream,
    is_lost: bool,
}

impl Link {
    pub fn receive(&mut self) -> Option<Request> {
        self.requests
            .try_recv()
            .inspect_err(|&error| self.is_lost |= error == TryRecvError::Disconnected)
            .ok()
    }

    /// A browser that falls too far behind is dropped. Its page then connects afresh.
    pub fn send(&mut self, packet: Vec<u8>) {
        self.is_lost |= self.packets.try_send(packet).is_err();
    }

    pub fn is_lost(&self) -> bool {
        self.is_lost
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        _ = self.stream.shutdown(Shutdown::Both);
    }
}

/// Drops the replies that a reader would make, since they could land in the middle of the writer's message.
struct Listening<R>(R);

impl<R: Read> Read for Listening<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer)
    }
}

impl<R> Write for Listening<R> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub fn run(mut stream: TcpStream, key: &str, arrivals: &SyncSender<Link>) -> io::Result<()> {
    let accept = tungstenite::handshake::derive_accept_key(key.as_bytes());
    let head = "HTTP/1.1 101 Switching Protocols\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n";
    stream.write_all(format!("{head}Sec-WebSocket-Accept: {accept}\r\n\r\n").as_bytes())?;
    stream.set_nodelay(true).and(stream.set_read_timeout(Some(LONGEST_SILENCE)))?;
    let ((asking, requests), (packets, waiting)) = (sync_channel(BACKLOG), sync_channel(BACKLOG));
    let (reading, writing) = (stream.try_clone()?, stream.try_clone()?);
    super::spawn(move || write(writing, &waiting))?;
    if arrivals.try_send(Link { requests, packets, stream: stream.try_clone()?, is_lost: false }).is_ok() {
        _ = requests_in(reading).try_for_each(|request| asking.send(request));
    }
    stream.shutdown(Shutdown::Both)
}

/// Until the browser closes its socket, or breaks its rules.
pub fn requests_in(stream: impl Read) -> impl Iterator<Item = Request> {
    let limit = Some(LONGEST_REQUEST);
    let config = WebSocketConfig::default().max_message_size(limit).max_frame_size(limit);
    let mut socket = WebSocket::from_raw_socket(Listening(stream), Role::Server, Some(config));
    let garbled = |error: serde_json::Error| Request::Garbled(error.to_string());
    std::iter::from_fn(move || {
        loop {
            match socket.read() {
                Ok(Message::Text(text)) => return Some(serde_json::from_str(&text).unwrap_or_else(garbled)),
                Ok(Message::Close(_)) | Err(_) => return None,
                Ok(_) => {}
            }
        }
    })
}

fn write(stream: TcpStream, waiting: &Receiver<Vec<u8>>) {
    let mut socket = WebSocket::from_raw_socket(stream, Role::Server, None);
    loop {
        let message = match waiting.recv_timeout(PING_PERIOD) {
            Ok(packet) => Message::binary(packet),
            Err(RecvTimeoutError::Timeout) => Message::Ping(Default::default()),
            Err(RecvTimeoutError::Disconnected) => break,
        };
        if socket.send(message).is_err() {
            break;
        }
    }
    _ = socket.get_ref().shutdown(Shutdown::Both);
}
