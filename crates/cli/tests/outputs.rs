//! What the program writes destroys nothing, and a write that fails is a failure.

use std::fs;
use std::io::Read;
#[cfg(unix)]
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::{Command, Output};

use tempfile::TempDir;

const FLOOR: &str = "v -9 0 -9\nv -9 0 9\nv 9 0 9\nv 9 0 -9\nf 1 2 3 4\n";

fn project() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let files = [
        ("p/denizen.toml", "level = 'floor.obj'"),
        ("p/floor.obj", FLOOR),
        ("p/spare.obj", FLOOR),
        ("p/spare.vcd", ""),
        ("p/npcs/rat.luau", "return npc 'rat' {}"),
        ("p/spawns/rats.csv", "kind,x,y,z\nrat,0,0,0\n"),
        ("p/tests/rat.luau", "test('waits', function() run(0.1) end)"),
        ("tour.txt", "list npcs"),
    ];
    for (name, text) in files {
        fs::create_dir_all(folder.path().join(name).parent().unwrap()).unwrap();
        fs::write(folder.path().join(name), text).unwrap();
    }
    folder
}

fn command(folder: &TempDir, line: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_denizen"));
    command.args(line.split(' ')).current_dir(folder).env("DENIZEN_CACHE", "cache");
    command
}

fn run(folder: &TempDir, line: &str) -> Output {
    command(folder, line).output().unwrap()
}

#[test]
fn no_output_replaces_an_input_by_any_name() {
    let folder = project();
    assert!(run(&folder, "run p --seconds 1 --save a.sav").status.success());
    #[cfg(unix)]
    symlink("p/floor.obj", folder.path().join("link")).unwrap();
    // Windows lets only some users make links, and has other names of its own.
    let alias = if cfg!(windows) { r"P\FLOOR.OBJ" } else { "link" };
    fs::hard_link(folder.path().join("p/npcs/rat.luau"), folder.path().join("twin")).unwrap();
    let of_the_project = [
        "p/denizen.toml",
        "p/npcs/../floor.obj",
        "p/spare.obj",
        "p/spare.vcd",
        "p/spawns/rats.csv",
        "p/tests/rat.luau",
        alias,
        "twin",
    ];
    let writers = [
        "run p --save",
        "run p --events",
        "run p --record",
        "run p --picture",
        "path p --from 0,0,0 --to 1,0,0 --picture",
        "test p --junit",
        "test p --picture",
        "playtest p --picture",
        "bake p --output",
    ];
    let others = [
        ("run p/floor.obj --events", alias),
        ("run p --load a.sav --events", "./a.sav"),
        ("run p --load a.sav --record", "a.sav"),
        ("run p --script tour.txt --save", "tour.txt"),
    ];
    let pairs = writers.into_iter().flat_map(|writer| of_the_project.map(|file| (writer, file)));
    for (writer, file) in pairs.chain(others) {
        let before = fs::read(folder.path().join(file)).unwrap();
        assert_eq!(run(&folder, &format!("{writer} {file}")).status.code(), Some(2), "{writer} {file}");
        assert_eq!(fs::read(folder.path().join(file)).unwrap(), before, "{writer} {file}");
    }
    assert_eq!(run(&folder, "run p --save new --events ./new").status.code(), Some(2));
    assert!(
        run(&folder, "run p --seconds 1 --load a.sav --save a.sav --events p/log.jsonl").status.success()
    );
}

#[test]
fn every_output_can_go_to_the_null_device() {
    let folder = project();
    let lines = [
        "run p --seconds 1 --events NULL --record NULL --save NULL --picture NULL",
        "test p --seeds 1 --junit NULL --picture NULL",
        "path p --from 0,0,0 --to 1,0,0 --picture NULL",
    ];
    for line in lines {
        let done = run(&folder, &line.replace("NULL", if cfg!(windows) { "NUL" } else { "/dev/null" }));
        assert!(done.status.success(), "{line}: {done:?}");
    }
}

#[test]
fn a_users_own_game_config_is_kept() {
    let folder = project();
    let write = || String::from_utf8(run(&folder, "fgd p --editor trenchbroom --out game").stderr).unwrap();
    assert_eq!([write(), write()], ["", ""]);
    let config = folder.path().join("game/GameConfig.cfg");
    fs::write(&config, "mine").unwrap();
    assert!(write().contains("it was kept"));
    assert_eq!(fs::read_to_string(config).unwrap(), "mine");
}

#[cfg(windows)]
#[test]
fn two_new_outputs_that_differ_only_in_case_are_one_file() {
    assert_eq!(run(&project(), "run p --save new --events NEW").status.code(), Some(2));
}

#[test]
fn a_save_replaces_a_file_that_is_being_read() {
    let folder = project();
    let file = folder.path().join("a.sav");
    assert!(run(&folder, "run p --seconds 1 --save a.sav").status.success());
    let (first, mut reader) = (fs::read(&file).unwrap(), fs::File::open(&file).unwrap());
    let second = run(&folder, "run p --seconds 2 --save a.sav");
    assert!(second.status.success(), "{second:?}");
    let mut read = Vec::new();
    reader.read_to_end(&mut read).unwrap();
    assert!(read == first && fs::read(&file).unwrap() != first);
}

#[test]
fn a_lone_level_is_cached_in_the_users_own_folder() {
    let folder = project();
    let (variable, cache) =
        if cfg!(windows) { ("LOCALAPPDATA", "user/denizen") } else { ("HOME", "user/.cache/denizen") };
    let mut command = command(&folder, "run p/floor.obj --seconds 1");
    command
        .env_remove("DENIZEN_CACHE")
        .env_remove("XDG_CACHE_HOME")
        .env(variable, folder.path().join("user"));
    assert!(command.output().unwrap().status.success());
    assert!(fs::read_dir(folder.path().join(cache)).unwrap().next().is_some());
}

#[cfg(unix)]
#[test]
fn a_save_keeps_its_mode_and_is_written_through_a_link() {
    let folder = project();
    let (real, link) = (folder.path().join("real.sav"), folder.path().join("link.sav"));
    symlink("real.sav", &link).unwrap();
    assert!(run(&folder, "run p --seconds 1 --save link.sav").status.success());
    fs::set_permissions(&real, fs::Permissions::from_mode(0o600)).unwrap();
    let first = fs::read(&real).unwrap();
    assert!(run(&folder, "run p --seconds 2 --save link.sav").status.success());
    assert!(link.is_symlink() && fs::read(&real).unwrap() != first);
    assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o600);
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_a_failure_and_a_closed_pipe_is_none() {
    let folder = project();
    for line in ["fgd p", "run p --seconds 0 --json", "console p", "--help"] {
        let done = command(&folder, line).stdout(fs::File::create("/dev/full").unwrap()).output().unwrap();
        assert_eq!(done.status.code(), Some(2), "{line}");
        assert!(String::from_utf8(done.stderr).unwrap().contains("cannot write to standard output"));
    }
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    assert!(command(&folder, "fgd p").stdout(writer).status().unwrap().success());
}

#[cfg(unix)]
#[test]
fn no_output_shares_a_file_with_standard_output() {
    let folder = project();
    let log = folder.path().join("log.txt");
    fs::write(&log, "before").unwrap();
    for name in ["/dev/stdout", "log.txt"] {
        let appended = fs::OpenOptions::new().append(true).open(&log).unwrap();
        let output =
            command(&folder, &format!("run p --seconds 1 --events {name}")).stdout(appended).output();
        assert_eq!((output.unwrap().status.code(), fs::read(&log).unwrap()), (Some(2), b"before".to_vec()));
    }
    assert_eq!(run(&folder, "run p --seconds 1 --save /dev/stdout").status.code(), Some(2));
    assert!(run(&folder, "run p --seconds 1 --events /dev/stdout").stdout.starts_with(b"{"));
}
