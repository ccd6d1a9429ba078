//! The examples, and the battle's armies on a real level, so that no gain is the town's alone.

use denizen::{Console, ConsoleScript, Project, Seed};
use glam::Vec3;

use crate::armies::{self, Battle};
use crate::clock::TIMED;
use crate::targets::Targets;
use crate::{Result, scenes};

const TOUR_TICKS: usize = 1800;
const LEVEL: &str = "vmf/tl_forest_1.vmf";
const NPCS: usize = 1_000;
/// In metres.
const DISTRICT: f32 = 20.0;

pub fn real(_: &mut Targets) -> Result<()> {
    say!("\nOther levels");
    Battle::print_heading("");
    for name in ["outpost", "warcamp", "hamlet"] {
        let folder = scenes::examples().join(name);
        let project = Project::load(&folder)?;
        let mut tour = Battle::of(project.world(Seed(1))?, 1);
        let (mut console, npcs) = (Console::new(&project, &mut tour.world)?, tour.world.npcs().count());
        console.queue(&tour.world, ConsoleScript::read(folder.join("tour.txt"))?);
        for _ in 0..TOUR_TICKS {
            console.update(&mut tour.world)?;
            tour.timed_tick(|_| {});
        }
        tour.print(&format!("{name}, {npcs} NPCs"));
    }
    let Some(file) = scenes::corpus().map(|corpus| corpus.join(LEVEL)) else {
        say!("{LEVEL} skipped; set DENIZEN_CORPUS to the folder of levels");
        return Ok(());
    };
    let world = Project::load(&file)?.world(Seed(1))?;
    let (navigator, floor) =
        (world.navigator(), world.navigator().main_floor().ok_or("the level has no floor")?);
    let places: Vec<Vec3> =
        navigator.random_points(floor, f32::INFINITY, Seed(1))?.take(NPCS).map(Vec3::from).collect();
    let mut battle = Battle::new(&armies::muster(Project::open(&file)?, &places, DISTRICT, 1)?, 1)?;
    (0..TIMED).for_each(|_| battle.timed_tick(|_| {}));
    battle.print(&format!("forest, {NPCS} spawns"));
    say!("By phase, in the forest: {}", battle.profile());
    Ok(())
}
