//! Relative links lead to files, and their anchors to headings.

use crate::pages::{Page, assert_each_page, pages, root};

/// As GitHub makes them: a heading that comes again gets a number.
fn anchors(page: &Page) -> Vec<String> {
    let is_kept = |letter: char| letter.is_alphanumeric() || " -_".contains(letter);
    let plain =
        |heading: &String| heading.to_lowercase().replace(|letter| !is_kept(letter), "").replace(' ', "-");
    let plain: Vec<_> = page.headings.iter().map(plain).collect();
    let numbered = |(index, name): (usize, &String)| match plain[..index]
        .iter()
        .filter(|known| *known == name)
        .count()
    {
        0 => name.clone(),
        earlier => format!("{name}-{earlier}"),
    };
    plain.iter().enumerate().map(numbered).collect()
}

fn resolves(page: &Page, link: &str) -> bool {
    let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
    let path = root().join(page.path.with_file_name(file));
    match (file, anchor) {
        (_, "") => path.exists(),
        ("", _) => anchors(page).contains(&anchor.into()),
        _ => std::fs::read_to_string(&path)
            .is_ok_and(|text| anchors(&Page::parse(path, &text)).contains(&anchor.into())),
    }
}

fn check(page: &Page) -> Result<(), String> {
    let broken: Vec<_> =
        page.links.iter().filter(|link| !link.contains("://") && !resolves(page, link)).collect();
    if broken.is_empty() {
        Ok(())
    } else {
        Err(format!("{} has broken links: {broken:?}", page.path.display()))
    }
}

#[test]
fn every_link_resolves() {
    assert_each_page(check);
}

#[test]
fn the_readme_links_to_every_page() {
    let readme = pages().into_iter().find(|page| page.name() == "README").unwrap();
    assert_each_page(|page| {
        let is_linked = readme.links.iter().any(|link| page.path == std::path::Path::new(&**link));
        if is_linked || !page.path.starts_with("docs") {
            Ok(())
        } else {
            Err(page.path.display().to_string())
        }
    });
}

#[test]
fn a_broken_link_is_caught() {
    let is_good = |link: &str| {
        check(&Page::parse("docs/new.md", &format!("# A `b.c`\n# D\n# D\n[it]({link})"))).is_ok()
    };
    assert_eq!(["#a-bc", "#d-1", "kinds.md#keys", "../examples"].map(is_good), [true; 4]);
    assert_eq!(["#a", "#d-2", "kinds.md#key", "kind.md", "examples"].map(is_good), [false; 5]);
}
