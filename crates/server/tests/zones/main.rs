//! Zones as machines, with a post between them that is slow, repeats itself and loses its carriers.

mod borders;
mod dice;
mod faults;
mod folder;
mod format_1;
mod formats;
mod mutations;
mod post;
mod protocol;
mod refusals;
