//! Serves the page, the project's models, and a socket for each browser.

mod files;
mod guard;
mod http;
mod socket;
pub mod visit;

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener, TcpStream};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::JoinHandle;
use std::time::Duration;

use denizen_core::{Error, ErrorKind, Result};

pub use files::Files;
use guard::Guard;
use http::{RequestHead, Status};
pub use socket::Link;

const PAGE: [(&str, &str, &[u8]); 3] = [
    ("", "text/html; charset=utf-8", include_bytes!(concat!(env!("OUT_DIR"), "/index.html"))),
    ("app.js", "text/javascript; charset=utf-8", include_bytes!(concat!(env!("OUT_DIR"), "/app.js"))),
    ("app.css", "text/css; charset=utf-8", include_bytes!(concat!(env!("OUT_DIR"), "/app.css"))),
];
/// Why this build has no page, if it has none.
const LACK: &str = include_str!(concat!(env!("OUT_DIR"), "/lack.txt"));
const MOST_CONNECTIONS: usize = 64;

/// Where to listen, and whom to let in.
#[derive(Clone, Debug)]
pub struct Address {
    pub socket: SocketAddr,
    pub token: Option<String>,
    /// Names, besides `localhost`, by which a browser may reach it.
    pub host_names: Vec<String>,
}

impl Default for Address {
    fn default() -> Self {
        Self { socket: (Ipv4Addr::LOCALHOST, 0).into(), token: None, host_names: Vec::new() }
    }
}

struct Shared {
    guard: Guard,
    files: Mutex<Files>,
    arrivals: SyncSender<Link>,
    is_closing: AtomicBool,
}

pub struct Server {
    shared: Arc<Shared>,
    local: SocketAddr,
    url: String,
    arrivals: Receiver<Link>,
    acceptor: Option<JoinHandle<()>>,
}

impl Server {
    pub fn start(address: &Address) -> Result<Self> {
        let refuse = |message: String| Error::new(ErrorKind::Io, message);
        if !LACK.is_empty() {
            return Err(refuse(format!(
                "this build has no inspector, since {LACK}; mend that and build it again"
            )));
        }
        let guard = Guard::new(address)?;
        let cannot = |error| refuse(format!("the inspector cannot listen on {}: {error}", address.socket));
        let listener = TcpListener::bind(address.socket).map_err(cannot)?;
        let mut local = listener.local_addr().map_err(cannot)?;
        match local.ip() {
            IpAddr::V4(any) if any.is_unspecified() => local.set_ip(Ipv4Addr::LOCALHOST.into()),
            IpAddr::V6(any) if any.is_unspecified() => local.set_ip(Ipv6Addr::LOCALHOST.into()),
            _ => {}
        }
        let url = format!("http://{local}{}", guard.root());
        let (sender, arrivals) = sync_channel(MOST_CONNECTIONS);
        let shared =
            Arc::new(Shared { guard, files: Mutex::default(), arrivals: sender, is_closing: false.into() });
        let acceptor = Arc::clone(&shared);
        let acceptor = spawn(move || admit(&listener, &acceptor)).map_err(cannot)?;
        Ok(Self { shared, local, url, arrivals, acceptor: Some(acceptor) })
    }

    pub fn url(&self) -> &str {
        &self.url
    }

    pub fn arrivals(&self) -> impl Iterator<Item = Link> {
        self.arrivals.try_iter()
    }

    pub fn serve_from(&self, folder: Option<PathBuf>) {
        *self.shared.files.lock().unwrap_or_else(PoisonError::into_inner) = Files::within(folder);
    }

    pub fn files(&self) -> Files {
        self.shared.files()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.shared.is_closing.store(true, Ordering::SeqCst);
        // Only a caller wakes a listener. Waiting for it frees the port for the next inspector.
        if TcpStream::connect_timeout(&self.local, Duration::from_secs(1)).is_ok()
            && let Some(acceptor) = self.acceptor.take()
        {
            _ = acceptor.join();
        }
    }
}

impl Shared {
    fn files(&self) -> Files {
        self.files.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}

fn spawn(work: impl FnOnce() + Send + 'static) -> std::io::Result<JoinHandle<()>> {
    std::thread::Builder::new().name("denizen inspector".to_owned()).spawn(work)
}

fn admit(listener: &TcpListener, shared: &Arc<Shared>) {
    for stream in listener.incoming().take_while(|_| !shared.is_closing.load(Ordering::SeqCst)) {
        match stream {
            // Each connection's thread holds the shared state, so that counts them.
            Ok(stream) if Arc::strong_count(shared) < MOST_CONNECTIONS + 2 => {
                let shared = Arc::clone(shared);
                _ = spawn(move || _ = answer(stream, &shared));
            }
            Ok(_) => {}
            Err(_) => std::thread::sleep(Duration::from_millis(50)),
        }
    }
}

fn answer(mut stream: TcpStream, shared: &Shared) -> std::io::Result<()> {
    let asked = match RequestHead::read(&mut stream) {
        Ok(asked) => asked,
        Err(status) => return http::refuse(&mut stream, status),
    };
    let path = match shared.guard.admit(&asked) {
        Ok(path) => path,
        Err(status) => return http::refuse(&mut stream, status),
    };
    if let Some((_, sort, mut body)) = PAGE.into_iter().find(|(name, ..)| *name == path) {
        return http::send(&mut stream, sort, body.len() as u64, &mut body);
    }
    if let Some((sort, mut file)) = path.strip_prefix("files/").and_then(|name| shared.files().open(name)) {
        return http::send(&mut stream, sort, file.metadata()?.len(), &mut file);
    }
    match asked.socket_key.as_deref().filter(|_| path == "socket") {
        Some(key) => socket::run(stream, key, &shared.arrivals),
        None => http::refuse(&mut stream, Status::NOT_FOUND),
    }
}
