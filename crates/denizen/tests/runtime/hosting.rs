//! What an engine's add-on needs: props, files of its own, and changes after a spawn.

use denizen::{Kind, Level, Prop, Spawn, Waypoint};

use crate::support::*;

fn block([x, y, z]: [f32; 3]) -> Prop {
    let corners =
        [-x, x].into_iter().flat_map(|x| [0.0, y].into_iter().flat_map(move |y| [[x, y, -z], [x, y, z]]));
    Prop::new().hull(&corners.collect::<Vec<_>>())
}

#[test]
fn a_prop_blocks_sight_at_once_and_paths_when_it_rests() {
    let mut run = Run::new(field(), []);
    let length = |run: &Run| run.navigator().path(at(-5.0, 0.0), at(5.0, 0.0)).unwrap().length;
    let wall = run.add_prop("wall", block([0.5, 3.0, 6.0]), at(0.0, 14.0), 0.0).unwrap();
    run.move_obstacle(wall, at(0.0, 0.1), 0.0).unwrap();
    assert!(!run.has_clear_line([-5.0, 1.0, 0.0], [5.0, 1.0, 0.0]).unwrap());
    run.pass(1.0);
    assert!(length(&run) > 14.0);
    let save = run.save();
    run.remove_fixture(wall).unwrap();
    run.pass(0.1);
    assert!(length(&run) < 10.1);
    run.load(&save).unwrap();
    assert!(length(&run) > 14.0);
    assert!(run.add_prop("nothing", Prop::new(), at(0.0, 0.0), 0.0).is_err());
}

#[test]
fn a_prop_carries_bodies_of_any_size() {
    for radius in [0.2, 0.4, 0.9] {
        let shore = Level::builder().block([-20.0, -1.0, -5.0], [-10.0, 0.0, 5.0]);
        let mut run = Run::new(shore, [Kind::new("a").radius(radius)]);
        let raft = run.add_prop("raft", block([2.0, 0.4, 2.0]), [1.0, -0.4, 0.0], 0.0).unwrap();
        let id = run.add("a", at(1.0, 0.0));
        run.pass(0.5);
        for step in 0..=100 {
            run.move_obstacle(raft, [1.0 + step as f32 * 0.1, -0.4, 0.0], 0.0).unwrap();
            run.tick_once();
        }
        run.pass(1.0);
        assert!(apart(run.position(id), at(11.0, 0.0)) < 0.2, "{:?}", run.position(id));
    }
}

#[test]
fn a_change_of_faction_begins_and_ends_a_fight() {
    let mut run = Run::new(field(), []);
    let id = run.spawn(Spawn::of("monster").faction("player_ally").facing(180.0)).unwrap();
    let player = run.player(at(12.0, 0.0));
    run.set_yaw(id, 0.0).unwrap();
    for (faction, enemy) in [("player_ally", None), ("alien_monster", Some(player)), ("player_ally", None)] {
        run.set_faction(id, faction).unwrap();
        run.pass(0.6);
        assert_eq!(run.npc(id).unwrap().enemy(), enemy, "as {faction}");
    }
}

#[test]
fn waypoints_that_end_where_they_began_are_walked_round() {
    let mut run = Run::new(field(), []);
    let corners = [at(0.0, 0.0), at(4.0, 0.0), at(4.0, 4.0), at(0.0, 4.0), at(0.0, 0.0)];
    let id = run.spawn(Spawn::of("monster").waypoints(corners.map(Waypoint::at))).unwrap();
    let mut passed = vec![0];
    run.until(30.0, |run| {
        let corner = corners.iter().position(|&corner| apart(run.position(id), corner) < 0.8);
        passed.extend(corner.filter(|corner| passed.last() != Some(corner)));
        passed.len() == 6
    });
    assert_eq!(passed, [0, 1, 2, 3, 0, 1]);
}

struct Pack(Vec<(&'static str, &'static str)>);

impl denizen::Files for Pack {
    fn read(&self, path: &str) -> std::io::Result<Vec<u8>> {
        Ok(self.0.iter().find(|file| file.0 == path).ok_or(std::io::ErrorKind::NotFound)?.1.into())
    }

    fn list(&self, folder: &str) -> Option<Vec<String>> {
        let inner = self
            .0
            .iter()
            .filter_map(|file| std::path::Path::new(file.0).strip_prefix(folder).ok()?.iter().next());
        let names: std::collections::BTreeSet<_> =
            inner.map(|name| name.to_string_lossy().into_owned()).collect();
        (!names.is_empty()).then(|| names.into_iter().collect())
    }
}

#[cfg(feature = "luau")]
#[test]
fn a_project_is_read_from_a_hosts_own_files_and_from_no_others() {
    let load = |manifest| {
        let floor = "v -8 0 -8\nv -8 0 8\nv 8 0 8\nv 8 0 -8\nf 1 2 3 4\n";
        let rat = "return npc 'rat' { body = { radius = require('pack://Sizes').rat } }";
        let files = vec![
            ("ai/denizen.toml", manifest),
            ("art/floor.obj", floor),
            ("ai/npcs/rat.luau", rat),
            ("Sizes.luau", "return { rat = 0.25 }"),
        ];
        denizen::with_files("pack", Pack(files), || denizen::Project::load("pack://ai"))
    };
    assert_eq!(load("level = '../art/FLOOR.obj'").unwrap().kind_info("rat").unwrap().radius, 0.25);
    for outside in ["level = '../../floor.obj'", "level = '/tmp/floor.obj'"] {
        assert!(load(outside).unwrap_err().to_string().contains("leads outside"), "{outside}");
    }
}

#[test]
fn a_stand_in_takes_its_clips_from_a_model_among_a_hosts_files() {
    let map = r#"{
"classname" "worldspawn"
"denizen_game" "goldsrc"
{
( -99 0 0 ) ( -99 1 0 ) ( -99 0 1 ) stone 0 0 0 1 1
( 0 -99 0 ) ( 0 -99 1 ) ( 1 -99 0 ) stone 0 0 0 1 1
( 0 0 -16 ) ( 1 0 -16 ) ( 0 1 -16 ) stone 0 0 0 1 1
( 99 0 0 ) ( 99 0 1 ) ( 99 1 0 ) stone 0 0 0 1 1
( 0 99 0 ) ( 1 99 0 ) ( 0 99 1 ) stone 0 0 0 1 1
( 0 0 0 ) ( 0 1 0 ) ( 1 0 0 ) stone 0 0 0 1 1
}
}
{
"classname" "monster_zombie"
"origin" "0 0 0"
}
"#;
    let files = vec![("ai/a.map", map), ("ai/models/zombie.qc", "$sequence feast \"a\"\n")];
    let project = denizen::with_files("pack", Pack(files), || denizen::Project::load("pack://ai")).unwrap();
    let said: Vec<_> = project.problems().iter().map(|problem| problem.message.as_str()).collect();
    assert!(
        said.iter().any(|line| line.contains("with the clips of") && line.contains("zombie.qc")),
        "{said:?}"
    );
}
