//! A project or a level uses no file outside its folder.

use super::*;

const OUTSIDE: &str = "leads outside the folder";
const EMPTY_VMF: &str = "world {}";
const QC: &str = "$sequence idle \"idle\"\n";

/// These files, beside one of each sort that is outside the folder `in`.
fn fenced(files: &[(&str, &str)]) -> TempDir {
    let outer = [
        ("out.obj", FLOOR),
        ("out.vmf", EMPTY_VMF),
        ("out.qc", QC),
        ("out.smd", ""),
        ("out.bin", ""),
        ("out.toml", ""),
        ("out/a.luau", "return npc 'a' {}"),
        ("out/a.csv", "kind,x,y,z"),
    ];
    folder_with(&[&outer, files].concat())
}

fn instance_of(file: &str) -> String {
    format!("{EMPTY_VMF} entity {{ \"classname\" \"func_instance\" \"file\" \"{file}\" }}")
}

#[test]
fn a_project_cannot_name_a_file_outside() {
    let folder = fenced(&[("in/a.obj", FLOOR), ("in/npcs/a.luau", ""), ("in/deep/.keep", "")]);
    let (project, outer) = (folder.path().join("in"), folder.path().to_str().unwrap());
    for way in ["../", "..\\", "deep/../../", "none/../../", &format!("{outer}/"), "C:\\", r"\\?\C:\"] {
        for key in ["level", "navmesh"] {
            std::fs::write(project.join("denizen.toml"), format!("\n{key} = '{way}out.obj'")).unwrap();
            assert_eq!(assert_refused(Project::open(&project), OUTSIDE).line(), Some(2));
        }
        std::fs::write(project.join("denizen.toml"), "level = 'deep/../a.obj'").unwrap();
        let script = format!("return npc 'a' {{ model = [[{way}out.qc]] }}");
        std::fs::write(project.join("npcs/a.luau"), script).unwrap();
        assert!(assert_refused(Project::open(&project), OUTSIDE).file().unwrap().ends_with("a.luau"));
    }
}

#[test]
fn nor_can_its_models_and_its_level() {
    let model = ("in/npcs/a.luau", "return npc 'a' { model = 'a.qc' }");
    for qc in
        ["$include ../out.qc", "$cd ..\n$sequence a out", "$pushd ..\n$include out.qc", "$sequence a ../out"]
    {
        let folder = fenced(&[("in/a.obj", FLOOR), model, ("in/a.qc", qc)]);
        assert_refused(Project::open(folder.path().join("in")), OUTSIDE);
        assert_refused(ModelFile::read([folder.path().join("in/a.qc")]), OUTSIDE);
    }
    let gltf =
        r#"{ "asset": { "version": "2.0" }, "buffers": [{ "byteLength": 0, "uri": "..%2Fout.bin" }] }"#;
    for (name, text) in
        [("in/a.vmf", &*instance_of("../out")), ("in/a.vmf", &instance_of("out")), ("in/a.gltf", gltf)]
    {
        let folder = fenced(&[(name, text)]);
        for path in ["in", name] {
            assert_refused(Project::open(folder.path().join(path)), OUTSIDE);
        }
    }
}

#[test]
fn a_lone_file_has_its_shelf_and_the_games_folders_beside_that() {
    let folder = folder_with(&[
        ("game/Maps/one/a.vmf", &instance_of("shared/b")),
        ("game/Maps/shared/b.vmf", &instance_of("instances/c")),
        ("game/instances/c.vmf", EMPTY_VMF),
        ("game/Maps/nosy.vmf", &instance_of("private/d")),
        ("game/private/d.vmf", EMPTY_VMF),
        ("game/models/rat/rat.qc", "$include ../shared/a.qci"),
        ("game/models/shared/a.qci", QC),
    ]);
    let game = folder.path().join("game");
    let problems = LevelInfo::read(game.join("Maps/one/a.vmf")).unwrap().problems;
    assert!(problems.iter().all(|problem| !problem.message.contains("func_instance")), "{problems:?}");
    assert_eq!(ModelFile::read([game.join("models/rat/rat.qc")]).unwrap().clips.len(), 1);
    assert_refused(LevelInfo::read(game.join("Maps/nosy.vmf")), OUTSIDE);
}

#[test]
fn a_games_model_is_used_for_a_lone_map_but_not_from_outside_a_project() {
    let map = std::fs::read_to_string(repository().join("fuzz/seeds/map/goldsrc")).unwrap();
    let folder = folder_with(&[("maps/a.map", &map), ("models/barney.qc", QC)]);
    let notes = |path| format!("{:?}", Project::load(folder.path().join(path)).unwrap().problems());
    assert!(notes("maps/a.map").contains("with the clips of"));
    assert!(notes("maps").contains(OUTSIDE) && !notes("maps").contains("with the clips of"));
}

#[cfg(unix)]
mod links {
    use std::os::unix::fs::symlink;

    use super::*;

    fn linked(files: &[(&str, &str)], name: &str, target: &str) -> (TempDir, PathBuf) {
        let folder = fenced(files);
        let project = folder.path().join("in");
        std::fs::create_dir_all(project.join(name).parent().unwrap()).unwrap();
        symlink(folder.path().join(target), project.join(name)).unwrap();
        (folder, project)
    }

    #[test]
    fn a_link_counts_as_where_it_leads() {
        let files = [
            ("in/a.obj", FLOOR),
            ("in/npcs/m.luau", "return npc 'm' { model = 'm.qc' }"),
            ("in/m.qc", "$include b.qci"),
        ];
        for (name, target) in [
            ("denizen.toml", "out.toml"),
            ("npcs/a.luau", "out/a.luau"),
            ("npcs/more", "out"),
            ("scenes", "out"),
            ("spawns/a.csv", "out/a.csv"),
            ("b.qci", "out.qc"),
        ] {
            let (_folder, project) = linked(&files, name, target);
            assert_refused(Project::open(project), OUTSIDE);
        }
        let (_folder, project) = linked(&[], "a.obj", "out.obj");
        assert_refused(Project::open(&project), OUTSIDE);
        assert!(Project::open(project.join("a.obj")).is_ok(), "the user pointed at it");
        let (_folder, project) = linked(&files, "tests", "out");
        assert_refused(Scenarios::read(project), OUTSIDE);
        let (_folder, project) = linked(&[("in/lib/floor.obj", FLOOR)], "a.obj", "in/lib/floor.obj");
        assert!(Project::open(project).is_ok());
    }

    #[test]
    fn a_game_folder_that_is_a_link_admits_nothing() {
        let (_folder, game) = linked(&[("in/maps/a.vmf", &instance_of("instances/out"))], "instances", "");
        assert_refused(LevelInfo::read(game.join("maps/a.vmf")), OUTSIDE);
    }

    #[test]
    fn links_that_loop_are_entered_once() {
        let folder = folder_with(&[("a.obj", FLOOR), ("npcs/a.luau", "return npc 'a' {}")]);
        (0..30).for_each(|number| symlink(".", folder.path().join(format!("npcs/{number}"))).unwrap());
        assert_eq!(Project::load(folder.path()).unwrap().kinds().filter(|&kind| kind == "a").count(), 1);
        assert!(!Watcher::new(folder.path()).has_changed());
    }

    #[test]
    fn nothing_is_written_through_a_link() {
        let files =
            [("in/a.obj", FLOOR), ("in/tests/a.luau", "test('a', function() expect(1).to_be(2) end)")];
        let recording = |project: &Path| {
            let results = Scenarios::read(project).unwrap().seeds(1).run(&Project::open(project).unwrap());
            results.unwrap().remove(0).failure.unwrap().recording
        };
        let (folder, project) = linked(&files, ".denizen", "out");
        let built = Project::open(&project).unwrap().cache(project.join(".denizen")).build().unwrap();
        assert!(warnings(built.problems())[0].contains(OUTSIDE));
        assert_refused(recording(&project), OUTSIDE);
        assert_eq!(std::fs::read_dir(folder.path().join("out")).unwrap().count(), 2);

        std::fs::remove_file(project.join(".denizen")).unwrap();
        let file = recording(&project).unwrap();
        std::fs::remove_file(&file).unwrap();
        symlink(folder.path().join("new"), file).unwrap();
        assert_refused(recording(&project), "broken link");
        assert!(!folder.path().join("new").exists());
    }
}
