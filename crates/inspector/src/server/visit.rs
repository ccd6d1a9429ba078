//! Reads a visit from memory as the server would from a socket, so that its parsing can be fuzzed.

use std::path::Path;

use super::guard::Guard;
use super::http::RequestHead;
use super::{Address, Files, socket};
use crate::protocol::Request;

/// How many files and requests an HTTP head, and the frames after it, validly ask for.
pub fn read_visit(bytes: &[u8], folder: &Path) -> usize {
    let end = bytes.windows(4).position(|mark| mark == b"\r\n\r\n").map_or(bytes.len(), |at| at + 4);
    let (mut head, frames) = bytes.split_at(end);
    let (Ok(asked), Ok(guard)) = (RequestHead::read_from(&mut head), Guard::new(&Address::default())) else {
        return 0;
    };
    let Ok(path) = guard.admit(&asked) else { return 0 };
    let file = path.strip_prefix("files/").and_then(|name| Files::within(Some(folder.into())).open(name));
    let requests = socket::requests_in(frames).filter(|request| !matches!(request, Request::Garbled(_)));
    usize::from(file.is_some()) + requests.count()
}
