//! A whole project runs the same, however its files were saved.

use super::*;

type Form = fn(&str) -> Vec<u8>;

const FORMS: [(&str, Form); 6] = [
    ("a byte-order mark", |text| format!("\u{feff}{text}").into()),
    ("CRLF", |text| text.replace('\n', "\r\n").into()),
    ("blank lines", |text| format!("\n \n{}\n", text.replace('\n', "\n\t\n")).into()),
    ("Latin-1", |text| text.chars().map(|letter| letter as u8).collect()),
    ("UTF-16 LE", |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()),
    ("UTF-16 BE", |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect()),
];

fn copy(from: &Path, to: &Path, rewrite: &impl Fn(&str, String) -> (String, Vec<u8>)) {
    std::fs::create_dir_all(to).unwrap();
    for entry in std::fs::read_dir(from).unwrap().map(Result::unwrap) {
        let name = entry.file_name().into_string().unwrap();
        if name.starts_with('.') {
            continue;
        } else if entry.path().is_dir() {
            copy(&entry.path(), &to.join(rewrite(&name, String::new()).0), rewrite);
        } else {
            // A name with an accent, which every file must spell alike.
            let text = std::fs::read_to_string(entry.path()).unwrap().replace("\r\n", "\n");
            let (name, bytes) = rewrite(&name, text.replace("brute", "br\u{fb}te"));
            std::fs::write(to.join(name), bytes).unwrap();
        }
    }
}

/// The state of the warcamp some way into its tour.
fn hash_of(cache: &Path, rewrite: impl Fn(&str, String) -> (String, Vec<u8>)) -> u64 {
    let outer = tempfile::tempdir().unwrap();
    let folder = outer.path().join("My Games/war camp \u{e9}");
    copy(&repository().join("examples/warcamp"), &folder, &rewrite);
    let project = Project::open(&folder).unwrap().cache(cache).build().unwrap();
    assert!(project.problems().iter().all(|problem| problem.message.contains("read as windows-1252")));
    let mut world = project.world(Seed(3)).unwrap();
    let mut console = Console::new(&project, &mut world).unwrap();
    console.queue(&world, ConsoleScript::read(folder.join(rewrite("tour.txt", String::new()).0)).unwrap());
    console.command(&mut world, "damage br\u{fb}te 5").unwrap();
    for _ in 0..120 {
        console.update(&mut world).unwrap();
        world.step();
    }
    world.state_hash()
}

#[test]
fn a_project_runs_the_same_however_it_is_saved() {
    let cache = tempfile::tempdir().unwrap();
    let cache = cache.path();
    let plain = hash_of(cache, |name, text| (name.into(), text.into()));
    for (label, form) in FORMS {
        assert_eq!(hash_of(cache, |name, text| (name.into(), form(&text))), plain, "{label}");
    }
    assert_eq!(hash_of(cache, |name, text| (name.to_uppercase(), text.into())), plain, "names in capitals");

    let as_in_europe = |name: &str, text: String| {
        let Some((header, rows)) = text.split_once('\n').filter(|_| name.ends_with(".csv")) else {
            return (name.into(), text.into());
        };
        let [header, rows] = [header.to_uppercase(), rows.into()].map(|part| part.replace(',', ";"));
        (name.into(), format!("The camp;;\n\n{header}\n{}", rows.replace(";180;", ";180,0;")).into())
    };
    assert_eq!(hash_of(cache, as_in_europe), plain, "a title, semicolons and decimal commas");
    assert_ne!(hash_of(cache, |name, text| (name.into(), text.replace(",180,", ",170,").into())), plain);
}

#[test]
fn a_path_may_have_either_slash_and_any_case() {
    let rat = "return npc 'rat' { model = [[models\\the rat.QC]] }";
    let files = [
        ("denizen.toml", "level = 'LEVELS\\a b.obj'"),
        ("Levels/A B.OBJ", &FLOOR.to_uppercase()),
        ("npcs/rat.luau", rat),
        ("Models/The Rat.qc", "$SEQUENCE idle \"idle\" FPS 10 LOOP"),
    ];
    assert_eq!(load(&files).unwrap().level().triangles().count(), 2);
    for escaped in ["level = \"levels\\test.obj\"", "level = \"levels\\a.obj\""] {
        assert_refused(load(&[("denizen.toml", escaped)]), "write paths with `/`");
    }
}
