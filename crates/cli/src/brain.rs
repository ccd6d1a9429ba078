//! `denizen brain`.

use denizen::Result;
use serde_json::json;

use crate::Report;

#[derive(clap::Args)]
pub struct Arguments {
    /// Such as monster, shooter, guard or mob
    kind: String,
}

pub fn brain(arguments: &Arguments) -> Result<Report> {
    let listing = denizen::stock_brain(&arguments.kind)?;
    // A terminal is sent no control characters.
    let lines = listing.lines().map(|line| line.replace('\t', "    ")).collect();
    Ok(Report { lines, json: json!({ "kind": arguments.kind, "luau": listing }) })
}
