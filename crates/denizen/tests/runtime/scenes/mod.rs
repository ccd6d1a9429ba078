//! Scripted scenes and their kin.

mod approach;
mod bystanders;
mod directives;
mod flags;
mod flow;
mod goldsrc;
mod groups;
mod keys;
mod motion;
mod properties;
mod source_endings;
mod source_play;
mod speech;
mod stage;
