//! The inspector's server, as a page and a host meet it. The page itself is tested in a browser.

mod browser;
mod guards;
mod rewinding;
