//! How a body travels.

use std::sync::Arc;

use denizen_nav::path::Limits;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Journey {
    pub speed: f32,
    pub limits: Arc<Limits>,
}
