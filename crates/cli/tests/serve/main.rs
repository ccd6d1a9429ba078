//! `denizen serve`, as real processes. The tests of several workers need NATS_SERVER, which `.ci/nats` prints.

#![cfg(unix)]

mod alone;
mod client;
mod cluster;
mod processes;
mod scenes;
