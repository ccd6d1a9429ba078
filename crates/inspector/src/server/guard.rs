//! Who is let in.

use std::net::IpAddr;

use denizen_core::{Error, ErrorKind, Result};

use super::Address;
use super::http::{RequestHead, Status};

const SHORTEST_TOKEN: usize = 16;
const FORBIDDEN: &str = "403 Forbidden";
const STRANGE_HOST: Status = Status(FORBIDDEN, "The inspector does not answer to that host name.");
const STRANGE_ORIGIN: Status = Status(FORBIDDEN, "The inspector does not answer other sites' pages.");
const NO_TOKEN: Status = Status(FORBIDDEN, "Open the whole address that the inspector gave, with its token.");

pub struct Guard {
    is_exposed: bool,
    host_names: Vec<String>,
    /// What every path begins with. The token is in it, so that the page's own addresses can be relative.
    root: String,
}

impl Guard {
    pub fn new(address: &Address) -> Result<Self> {
        let is_exposed = !address.socket.ip().is_loopback();
        let is_fit = |token: &str| {
            token.len() >= SHORTEST_TOKEN
                && token.bytes().all(|letter| letter.is_ascii_alphanumeric() || b"-_".contains(&letter))
        };
        let root = match &address.token {
            Some(token) if is_fit(token) => format!("/{token}/"),
            Some(_) => {
                let message = format!("a token needs {SHORTEST_TOKEN} or more letters, digits, `-` and `_`");
                return Err(Error::new(ErrorKind::InvalidValue, message));
            }
            // A name means that others reach it, if only through a proxy.
            None if is_exposed || !address.host_names.is_empty() => format!("/{}/", fresh_token()?),
            None => "/".to_owned(),
        };
        Ok(Self { is_exposed, host_names: address.host_names.clone(), root })
    }

    pub fn root(&self) -> &str {
        &self.root
    }

    /// The path that was asked for, below the root.
    pub fn admit<'a>(&self, asked: &'a RequestHead) -> Result<&'a str, Status> {
        let host = asked.host.as_deref().filter(|host| self.answers_to(host)).ok_or(STRANGE_HOST)?;
        let is_own = |origin: &str| {
            ["http://", "https://"]
                .iter()
                .filter_map(|scheme| origin.strip_prefix(scheme))
                .any(|site| site.eq_ignore_ascii_case(host))
        };
        if !asked.origin.as_deref().is_none_or(is_own) {
            return Err(STRANGE_ORIGIN);
        }
        let (begins, rest) = asked.path.split_at_checked(self.root.len()).ok_or(NO_TOKEN)?;
        // Every byte is compared, so that the time taken tells nothing of the token.
        let difference = begins.bytes().zip(self.root.bytes()).fold(0, |sum, (given, own)| sum | given ^ own);
        if difference == 0 { Ok(rest) } else { Err(NO_TOKEN) }
    }

    /// Another site can point a name of its own at this machine, but it cannot pass for a number.
    fn answers_to(&self, host: &str) -> bool {
        let is_port = |port: &str| port.parse::<u16>().is_ok();
        let name = host.rsplit_once(':').filter(|(_, port)| is_port(port)).map_or(host, |(name, _)| name);
        let number = name.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).unwrap_or(name);
        match number.parse::<IpAddr>() {
            Ok(number) => self.is_exposed || number.is_loopback(),
            Err(_) => self
                .host_names
                .iter()
                .map(String::as_str)
                .chain(["localhost"])
                .any(|known| known.eq_ignore_ascii_case(name)),
        }
    }
}

fn fresh_token() -> Result<String> {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes)
        .map_err(|error| Error::new(ErrorKind::Io, format!("no token could be drawn: {error}")))?;
    Ok(format!("{:032x}", u128::from_le_bytes(bytes)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn asking(path: &str, host: &str) -> RequestHead {
        RequestHead { path: path.to_owned(), host: Some(host.to_owned()), ..RequestHead::default() }
    }

    #[test]
    fn one_that_is_exposed_draws_a_token_and_needs_it() {
        let exposed = Address { socket: "0.0.0.0:0".parse().unwrap(), ..Address::default() };
        let (guard, other) = (Guard::new(&exposed).unwrap(), Guard::new(&exposed).unwrap());
        assert_eq!(guard.root().len(), 34);
        let path = format!("{}app.js", guard.root());
        assert_eq!(guard.admit(&asking(&path, "192.0.2.7:80")), Ok("app.js"));
        assert_eq!(guard.admit(&asking(&path, "elsewhere.example")), Err(STRANGE_HOST));
        assert_eq!(other.admit(&asking(&path, "192.0.2.7:80")), Err(NO_TOKEN));
        assert_eq!(guard.admit(&asking("/app.js", "localhost")), Err(NO_TOKEN));
    }

    #[test]
    fn a_host_name_brings_a_token_too() {
        let guard =
            Guard::new(&Address { host_names: vec!["dev.example".into()], ..Address::default() }).unwrap();
        assert_eq!(guard.admit(&asking(guard.root(), "DEV.example:8080")), Ok(""));
        assert_eq!(guard.admit(&asking("/", "dev.example")), Err(NO_TOKEN));
    }
}
