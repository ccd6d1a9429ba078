//! Finds the pages, and reads their blocks, links and headings.

use std::path::{Path, PathBuf};

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

pub struct Page {
    /// From the root of the repository.
    pub path: PathBuf,
    pub text: String,
    pub blocks: Vec<Block>,
    pub links: Vec<String>,
    pub headings: Vec<String>,
}

pub struct Block {
    /// Its page and line.
    pub place: String,
    pub language: String,
    pub text: String,
}

pub fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// Everything in a folder and below it, in order, bar what is hidden or built.
pub fn files_under(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| {
        let name = path.file_name().unwrap().to_string_lossy();
        !name.starts_with('.') && !["target", "bin", "obj"].contains(&&*name)
    });
    paths.sort();
    paths.into_iter().flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

pub fn pages() -> Vec<Page> {
    let at_the_root = std::fs::read_dir(root()).unwrap().map(|entry| entry.unwrap().path());
    let files = at_the_root.chain(files_under(&root().join("docs")));
    let read = |file: PathBuf| {
        Page::parse(file.strip_prefix(root()).unwrap(), &std::fs::read_to_string(&file).unwrap())
    };
    files.filter(|file| file.extension().is_some_and(|extension| extension == "md")).map(read).collect()
}

impl Page {
    pub fn parse(path: impl AsRef<Path>, text: &str) -> Self {
        let (path, text) = (path.as_ref().to_owned(), text.replace("\r\n", "\n"));
        let (mut blocks, mut links, mut headings) = (Vec::new(), Vec::new(), Vec::new());
        let (mut words, mut language) = (String::new(), String::new());
        for (event, span) in Parser::new_ext(&text, Options::ENABLE_TABLES).into_offset_iter() {
            match event {
                Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                    links.push(dest_url.into_string());
                }
                Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(name))) => {
                    (words, language) = (String::new(), name.into_string());
                }
                Event::Start(Tag::CodeBlock(_) | Tag::Heading { .. }) => {
                    (words, language) = Default::default()
                }
                Event::Text(more) | Event::Code(more) => words.push_str(&more),
                Event::End(TagEnd::Heading(_)) => headings.push(words.clone()),
                Event::End(TagEnd::CodeBlock) => blocks.push(Block {
                    place: format!("{}:{}", path.display(), text[..span.start].matches('\n').count() + 1),
                    language: language.clone(),
                    text: words.clone(),
                }),
                _ => {}
            }
        }
        Self { path, text, blocks, links, headings }
    }

    pub fn name(&self) -> &str {
        self.path.file_stem().unwrap().to_str().unwrap()
    }

    pub fn blocks_in(&self, languages: &[&str]) -> Vec<&Block> {
        self.blocks.iter().filter(|block| languages.contains(&&*block.language)).collect()
    }
}

/// Fails with the complaint about each page that has one.
#[track_caller]
pub fn assert_each_page(check: impl Fn(&Page) -> Result<(), String>) {
    let complaints: Vec<_> = pages().iter().filter_map(|page| check(page).err()).collect();
    assert!(complaints.is_empty(), "{}", complaints.join("\n\n"));
}
