//! A block in a compiled language is a quotation from a source that is built and run elsewhere.
//!
//! That is `crates/denizen/tests/manual`, or for a page that is named after a host, any file of that host. The
//! block's lines must all stand in one file, in order. Indentation and comments do not count, and the file may have
//! more between them, such as assertions.

use crate::pages::{Block, Page, assert_each_page, files_under, root};

pub const LANGUAGES: &[&str] = &["rust", "c", "cmake", "csharp", "gdscript"];

fn code<'a>(text: &'a str, language: &str) -> impl Iterator<Item = &'a str> + use<'a> {
    let comment = if ["cmake", "gdscript"].contains(&language) { "# " } else { "// " };
    let lines = text.lines().map(|line| line.trim_start().trim_start_matches("//!"));
    lines.map(move |line| line.split(comment).next().unwrap().trim()).filter(|line| !line.is_empty())
}

/// How many of a block's first lines a source has.
fn lines_found(block: &Block, source: &str) -> usize {
    let mut rest = code(source, &block.language);
    code(&block.text, &block.language).take_while(|wanted| rest.any(|line| line == *wanted)).count()
}

fn check(page: &Page) -> Result<(), String> {
    let host = format!("hosts/{}", page.name());
    let folder = if root().join(&host).is_dir() { &host } else { "crates/denizen/tests/manual" };
    let files = files_under(&root().join(folder));
    let sources: Vec<_> = files.iter().filter_map(|file| std::fs::read_to_string(file).ok()).collect();
    for block in page.blocks_in(LANGUAGES) {
        let found = sources.iter().map(|source| lines_found(block, source)).max().unwrap_or(0);
        if let Some(line) = code(&block.text, &block.language).nth(found) {
            return Err(format!("{}: no file in {folder} has this block as far as `{line}`", block.place));
        }
    }
    Ok(())
}

#[test]
fn every_block_stands_in_a_source_that_is_tested() {
    assert_each_page(check);
}

#[test]
fn a_block_that_no_source_has_is_caught() {
    let is_found = |code: &str| check(&Page::parse("docs/new.md", &format!("```rust\n{code}\n```"))).is_ok();
    let (first, second) = ("let mut snapshot = world.snapshot();", "world.restore(&snapshot)?;");
    assert!(is_found(&format!("{first} // why\n\n{second}")));
    assert!(!is_found(&format!("{second}\n{first}")) && !is_found(&format!("{first}\nworld.undo();")));
}
