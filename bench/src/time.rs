//! What snapshots, recordings and saves cost, beside a tick of the same world.

use denizen::{Actor, Observer, Recorder, Seed, Spawn, World};

use crate::clock::{self, Stopwatch, TIMED};
use crate::targets::Targets;
use crate::trips::Sampler;
use crate::{Result, roamers, scenes};

const NPCS: usize = 1_000;
const PLAYERS: usize = 8;
const SETTLING_TICKS: usize = 900;
/// Long enough to hold several of a recording's keyframes.
const ROUNDS: usize = 5;

pub fn town(_: &mut Targets) -> Result<()> {
    let scene = scenes::town()?;
    let trips = Sampler::new(&scene.mesh).trips(NPCS + PLAYERS, f32::INFINITY);
    let (mut plain, mut players) = (roamers::project(&scene)?.world(Seed(1))?, Vec::new());
    for (number, [start, _]) in trips.iter().enumerate() {
        if number < NPCS {
            plain.spawn(Spawn::of("roamer").at(start.position.into()))?;
        } else {
            players.push((
                plain.add_actor(Actor::player().at(start.position.into()).health(1e6))?,
                start.position,
            ));
        }
    }
    (0..SETTLING_TICKS).try_for_each(|_| roamers::tick(&mut plain, &players))?;
    let folder = tempfile::tempdir()?;
    let (mut rolled, mut recorded, file) = (plain.clone(), plain.clone(), folder.path().join("town"));
    let (mut recorder, mut snapshot) = (Recorder::create(&file, &mut recorded)?, rolled.snapshot());
    let [mut ticking, mut rolling, mut recording] = [1; 3].map(Stopwatch::new);
    let mut outcome: Result<()> = Ok(());
    for contender in (0..ROUNDS).flat_map(|_| clock::turns(3)) {
        match contender {
            0 => ticking.time(|| outcome = roamers::tick(&mut plain, &players)),
            1 => {
                roamers::tick(&mut rolled, &players)?;
                rolling.time(|| {
                    rolled.snapshot_into(&mut snapshot);
                    outcome = rolled.restore(&snapshot).map_err(Into::into);
                });
            }
            _ => recording.time(|| {
                outcome =
                    roamers::tick(&mut recorded, &players).and_then(|()| Ok(recorder.follow(&mut recorded)?))
            }),
        }
        std::mem::replace(&mut outcome, Ok(()))?;
    }
    recorder.finish(&mut recorded)?;
    if [&rolled, &recorded].iter().any(|world| world.state_hash() != plain.state_hash()) {
        return Err("snapshots or recording changed the run".into());
    }

    say!("\nTime control: town, {NPCS} monsters and {PLAYERS} players");
    say!("{:28}{:>10}{:>24}", "", "µs", "of a tick (by turn)");
    for (name, watch) in
        [("A tick", &ticking), ("Snapshot and restore", &rolling), ("A tick, recorded", &recording)]
    {
        say!("{name:28}{:10.0}{:>24}", watch.micros_each(1), watch.cost_beside(&ticking));
    }
    let seconds = (ROUNDS * TIMED) as f64 / f64::from(plain.tick_rate());
    say!("The recording takes {:.0} kB a second", std::fs::metadata(&file)?.len() as f64 / seconds / 1e3);
    describe_saves_and_feeds(&mut plain)
}

fn describe_saves_and_feeds(world: &mut World) -> Result<()> {
    let started = clock::thread_time();
    let (save, saved) = (world.save(), clock::thread_time());
    world.load(&save)?;
    let [saving, loading] =
        [saved - started, clock::thread_time() - saved].map(|time| time.as_secs_f64() * 1e3);
    say!("A save is {:.0} kB, made in {saving:.1} ms and loaded in {loading:.1} ms", save.len() as f64 / 1e3);
    let mut observer = Observer::new();
    let first = observer.update(world).len();
    world.advance(0.1)?;
    let each = |bytes: usize| bytes as f64 / (NPCS + PLAYERS) as f64;
    say!(
        "A feed sends {:.1} bytes for each in view at first, and {:.1} a tenth of a second later",
        each(first),
        each(observer.update(world).len())
    );
    Ok(())
}
