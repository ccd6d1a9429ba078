//! Zones as machines, with a post between them that is slow, repeats itself and loses its carriers. No clock is read.

mod borders;
mod faults;
mod post;
mod protocol;
