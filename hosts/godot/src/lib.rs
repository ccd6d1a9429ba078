//! Denizen as a Godot 4 add-on. Its API is the classes that it registers, which `api.txt` lists.
//!
//! One rule runs through it: no node is borrowed while a script may run. A script may free any node or call any
//! method, and the bindings end the process if a borrowed object is freed. So whatever emits a signal, moves a
//! node or calls a `Callable` takes `Gd<Self>`, and checks afterwards that what it holds is still there.

mod convert;
mod editor;
mod event;
mod failure;
mod feed;
mod nodes;
mod order;
mod project;
mod records;
mod task;
mod world;

use godot::prelude::*;

struct Denizen;

// SAFETY: this is the library's only entry point, and it calls Godot only through the bindings.
#[gdextension]
unsafe impl ExtensionLibrary for Denizen {}
