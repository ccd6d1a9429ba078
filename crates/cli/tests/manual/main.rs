//! The manual is true: its links resolve, and each block of code on each page is run.
//!
//! A block's language says how. `text` is for what cannot be run, such as output.

mod links;
mod pages;
mod projects;
mod quotations;
mod sandbox;
mod shell;

use pages::{Page, pages};

fn blocks_that_nothing_runs(page: &Page) -> Vec<String> {
    let known = [projects::LANGUAGES, quotations::LANGUAGES, &["console", "sh", "json", "text"]].concat();
    let strange = page.blocks.iter().filter(|block| !known.contains(&&*block.language));
    strange.map(|block| format!("{}: its language must be one of {known:?}", block.place)).collect()
}

#[test]
fn every_block_has_a_language_that_is_run() {
    assert_eq!(pages().iter().flat_map(blocks_that_nothing_runs).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn a_block_of_no_known_language_is_caught() {
    let page =
        Page::parse("docs/new.md", "```\na\n```\n```luau\nb\n```\n\n    c\n\n- d\n  ```lua\n  e\n  ```");
    assert_eq!((page.blocks.len(), blocks_that_nothing_runs(&page).len()), (4, 3));
}

#[test]
fn json_is_well_formed() {
    for block in pages().iter().flat_map(|page| page.blocks_in(&["json"])) {
        assert!(serde_json::from_str::<serde_json::Value>(&block.text).is_ok(), "{}", block.place);
    }
}
