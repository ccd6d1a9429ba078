//! The little of HTTP that the page needs: one GET on each connection.

use std::io::{self, Read, Write};
use std::net::TcpStream;
use std::time::{Duration, Instant};

const LONGEST_HEAD: usize = 32 * 1024;
pub const PATIENCE: Duration = Duration::from_secs(10);
/// The page can load nothing from elsewhere, and no other page can frame it or read from it.
const POLICY: &str = "Content-Security-Policy: default-src 'self'; img-src 'self' blob: data:; \
    connect-src 'self' blob: data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'\r\n\
    Cross-Origin-Resource-Policy: same-origin\r\nX-Content-Type-Options: nosniff\r\n\
    Referrer-Policy: no-referrer\r\nCache-Control: no-store\r\nConnection: close\r\n";

/// A status line, and the cause in words.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Status(pub &'static str, pub &'static str);

impl Status {
    pub const NOT_FOUND: Self = Self("404 Not Found", "The inspector serves no such file.");
    const MALFORMED: Self = Self("400 Bad Request", "That is not a request that the inspector can read.");
    const NOT_GET: Self = Self("405 Method Not Allowed", "The inspector answers only GET.");
}

#[derive(Debug, Default)]
pub struct RequestHead {
    /// Without its query.
    pub path: String,
    pub host: Option<String>,
    pub origin: Option<String>,
    pub socket_key: Option<String>,
}

impl RequestHead {
    pub fn read(stream: &mut TcpStream) -> Result<Self, Status> {
        let timed = stream.set_read_timeout(Some(PATIENCE)).and(stream.set_write_timeout(Some(PATIENCE)));
        timed.map_err(|_| Status::MALFORMED)?;
        Self::read_from(stream)
    }

    pub fn read_from(stream: &mut impl Read) -> Result<Self, Status> {
        let (mut head, mut piece, began) = (Vec::new(), [0; 4096], Instant::now());
        while head.len() < LONGEST_HEAD && began.elapsed() < PATIENCE {
            let length =
                stream.read(&mut piece).ok().filter(|&length| length > 0).ok_or(Status::MALFORMED)?;
            head.extend_from_slice(&piece[..length]);
            if let Some(asked) = Self::parse(&head)? {
                return Ok(asked);
            }
        }
        Err(Status::MALFORMED)
    }

    fn parse(head: &[u8]) -> Result<Option<Self>, Status> {
        let mut headers = [httparse::EMPTY_HEADER; 100];
        let mut request = httparse::Request::new(&mut headers);
        if request.parse(head).map_err(|_| Status::MALFORMED)?.is_partial() {
            return Ok(None);
        }
        if request.method != Some("GET") {
            return Err(Status::NOT_GET);
        }
        let only = |name: &str| {
            let mut found = request.headers.iter().filter(|header| header.name.eq_ignore_ascii_case(name));
            let first = found.next().map(|header| String::from_utf8_lossy(header.value).into_owned());
            if found.next().is_none() { Ok(first) } else { Err(Status::MALFORMED) }
        };
        let path = request.path.unwrap_or_default().split('?').next().unwrap_or_default().to_owned();
        Ok(Some(Self {
            path,
            host: only("host")?,
            origin: only("origin")?,
            socket_key: only("sec-websocket-key")?,
        }))
    }
}

pub fn send(stream: &mut TcpStream, sort: &str, length: u64, body: &mut dyn Read) -> io::Result<()> {
    stream.write_all(head("200 OK", sort, length).as_bytes())?;
    io::copy(&mut body.take(length), stream).map(drop)
}

pub fn refuse(stream: &mut TcpStream, Status(status, cause): Status) -> io::Result<()> {
    stream.write_all((head(status, "text/plain; charset=utf-8", cause.len() as u64) + cause).as_bytes())
}

fn head(status: &str, sort: &str, length: u64) -> String {
    format!("HTTP/1.1 {status}\r\nContent-Type: {sort}\r\nContent-Length: {length}\r\n{POLICY}\r\n")
}
