//! Where an inspector listens, and what it allows.

use std::net::IpAddr;

use denizen_core::{Error, ErrorKind, Result};
use denizen_inspector::{Address, Session, Settings};

use super::adapters::{ConsoleAdapter, RecordingAdapter};
use super::{Inspector, Screening};
use crate::{Console, Project, Recording};

/// Seconds.
const HISTORY: f32 = 600.0;

/// Sets up an [`Inspector`].
#[derive(Clone)]
pub struct InspectorBuilder(Settings);

impl Default for InspectorBuilder {
    fn default() -> Self {
        Self(Settings {
            address: Address::default(),
            is_playable: false,
            is_read_only: false,
            history: HISTORY,
        })
    }
}

impl InspectorBuilder {
    /// With 0, the default, any that is free.
    #[must_use]
    pub fn port(mut self, port: u16) -> Self {
        self.0.address.socket.set_port(port);
        self
    }

    /// Listens on another address than loopback. It then needs a token, and draws one unless it is given one.
    #[must_use]
    pub fn listen_on(mut self, address: IpAddr) -> Self {
        self.0.address.socket.set_ip(address);
        self
    }

    /// The secret in its page's address: 16 or more letters, digits, `-` and `_`.
    #[must_use]
    pub fn token(mut self, token: &str) -> Self {
        self.0.address.token = Some(token.to_owned());
        self
    }

    /// Adds a name by which browsers may reach it, besides numbers and `localhost`. It then needs a token.
    #[must_use]
    pub fn host_name(mut self, name: &str) -> Self {
        self.0.address.host_names.push(name.to_owned());
        self
    }

    /// The page walks the world's first player, in place of a game, and no time passes until a page opens.
    #[must_use]
    pub fn playable(mut self) -> Self {
        self.0.is_playable = true;
        self
    }

    /// The page can watch, ask why and look back, and can change nothing.
    #[must_use]
    pub fn read_only(mut self) -> Self {
        self.0.is_read_only = true;
        self
    }

    /// The seconds that can be rewound: 600 by default, and fewer in a large world. With 0 it copies no world.
    #[must_use]
    pub fn history(mut self, seconds: f32) -> Self {
        self.0.history = seconds;
        self
    }

    /// Starts listening, for a world of this project.
    pub fn attach(self, project: &Project) -> Result<Inspector> {
        if self.0.history.is_nan() || self.0.history < 0.0 {
            return Err(Error::new(ErrorKind::InvalidValue, "the history must be 0 seconds or more"));
        }
        let mut inspector = Inspector(
            Session::open(&self.0, ConsoleAdapter(Console::default()), project.blueprint().tick_rate())?,
            None,
        );
        inspector.set_project(project);
        Ok(inspector)
    }

    /// Serves a recording on a thread of its own. With no project it shows events and reasons, but no graphs.
    pub fn show(self, recording: Recording) -> Result<Screening> {
        denizen_inspector::Screening::open(&self.0.address, RecordingAdapter(recording)).map(Screening)
    }
}

impl std::fmt::Debug for InspectorBuilder {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("InspectorBuilder").field("address", &self.0.address.socket).finish_non_exhaustive()
    }
}
