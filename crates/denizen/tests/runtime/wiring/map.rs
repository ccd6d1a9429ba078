//! Small maps written as text, and questions about what their entities did.

use denizen::*;

use crate::support::Run;

fn brush(low: [i32; 3], high: [i32; 3]) -> String {
    let mut text = "{\n".to_owned();
    for axis in 0..3 {
        let (next, last) = ((axis + 1) % 3, (axis + 2) % 3);
        for (corner, steps) in [(low, [next, last]), (high, [last, next])] {
            for step in [None, Some(steps[0]), Some(steps[1])] {
                let [x, y, z] = [0, 1, 2].map(|index| corner[index] + i32::from(step == Some(index)));
                text += &format!("( {x} {y} {z} ) ");
            }
            text += "stone 0 0 0 1 1\n";
        }
    }
    text + "}\n"
}

/// `CLASS NAME; key=value; ...`, where the key `box` takes two corners and makes a brush.
fn entity(line: &str) -> String {
    let mut parts = line.trim().split("; ");
    let head = parts.next().unwrap();
    let (class, name) = head.split_once(' ').unwrap_or((head, ""));
    let part = |part: &str| match part.split_once('=').unwrap() {
        ("box", corners) => {
            let at: Vec<i32> = corners.split(' ').map(|number| number.parse().unwrap()).collect();
            brush([at[0], at[1], at[2]], [at[3], at[4], at[5]])
        }
        (key, value) => format!("\"{key}\" \"{value}\"\n"),
    };
    format!(
        "{{\n\"classname\" \"{class}\"\n\"targetname\" \"{name}\"\n{}}}\n",
        parts.map(part).collect::<String>()
    )
}

/// A floor from -256 to 256, and an entity for each line.
pub fn open(game: &str, entities: &str) -> ProjectBuilder {
    let world = entity(&format!("worldspawn; denizen_game={game}; box=-256 -256 -16 256 256 0"));
    let entities = entities.lines().filter(|line| !line.trim().is_empty()).map(entity);
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("wired.map");
    std::fs::write(&file, world + &entities.collect::<String>()).unwrap();
    Project::open(&file).unwrap()
}

/// The same in a `.vmf`, in a game that has these other files.
pub fn open_in_hammer(entities: &str, files: &[(&str, &[u8])]) -> ProjectBuilder {
    let as_solid = |line: &str| match line {
        _ if !line.starts_with('(') => format!("{line}\n"),
        _ => {
            let plane = line.split(" stone").next().unwrap().replace("( ", "(").replace(" )", ")");
            format!("side {{\n\"plane\" \"{plane}\"\n\"material\" \"stone\"\n}}\n")
        }
    };
    let block = |word: &str, line: &str| {
        let inner = entity(line)[1..].replace("\n{", "\nsolid {");
        format!("{word} {{{}", inner.lines().map(as_solid).collect::<String>())
    };
    let entities = entities.lines().filter(|line| !line.trim().is_empty()).map(|line| block("entity", line));
    let text = block("world", "worldspawn; box=-512 -512 -16 512 512 0") + &entities.collect::<String>();
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files.iter().chain([&("maps/wired.vmf", text.as_bytes())]) {
        let file = folder.path().join(name);
        std::fs::create_dir_all(file.parent().unwrap()).unwrap();
        std::fs::write(file, bytes).unwrap();
    }
    Project::open(folder.path().join("maps/wired.vmf")).unwrap()
}

pub fn hammer(entities: &str) -> Run {
    Run::of(&open_in_hammer(entities, &[]).build().unwrap())
}

pub fn of(game: &str, entities: &str) -> Run {
    Run::of(&open(game, entities).build().unwrap())
}

pub fn map(entities: &str) -> Run {
    Run::of(&open("goldsrc", entities).build().unwrap()).pinned()
}

/// A point on the floor, from the map's coordinates.
pub fn spot(x: f32, y: f32) -> [f32; 3] {
    [units(x), 0.0, units(-y)]
}

/// A point from the map's coordinates.
pub fn point(x: f32, y: f32, z: f32) -> [f32; 3] {
    [units(x), units(z), units(-y)]
}

impl Run {
    /// Where someone is, in the map's coordinates.
    pub fn place(&self, name: &str) -> [f32; 3] {
        let [x, y, z] = self.position(self.one(name));
        [x, -z, y].map(|metres| metres / units(1.0))
    }

    #[track_caller]
    pub fn assert_near(&self, name: &str, expected: [f32; 3], slack: f32) {
        let at = self.place(name);
        assert!((0..3).all(|axis| (at[axis] - expected[axis]).abs() <= slack), "{name} is at {at:?}");
    }

    /// A player who does not die.
    pub fn hero(&mut self, x: f32, y: f32) -> Id {
        let id = self.player(spot(x, y));
        self.set_full_health(id, 1e6).and(self.set_health(id, 1e6)).unwrap();
        id
    }

    /// Takes `TARGET INPUT [PARAMETER]`, and runs the tick that delivers it.
    #[track_caller]
    pub fn input(&mut self, words: &str) {
        let words: Vec<&str> = words.splitn(3, ' ').chain([""]).collect();
        self.fire(words[0], words[1], words[2]).unwrap();
        self.tick_once();
    }

    /// Takes the inputs that have reached the host since it was last asked, each with any parameter.
    pub fn heard(&mut self) -> Vec<String> {
        let inputs = self.events.extract_if(.., |event| matches!(event.kind, EventKind::Input { .. }));
        let words = |event: Event| match event.kind {
            EventKind::Input { input, parameter, .. } => format!("{input} {parameter}").trim().to_owned(),
            _ => unreachable!(),
        };
        inputs.map(words).collect()
    }

    pub fn outputs(&self, name: &str) -> Vec<String> {
        let own = self.events.iter().filter(|event| event.name.as_deref() == Some(name));
        own.filter_map(|event| match &event.kind {
            EventKind::Output { output, .. } => Some(output.to_string()),
            _ => None,
        })
        .collect()
    }

    pub fn fired(&self, name: &str, output: &str) -> usize {
        self.outputs(name).iter().filter(|fired| *fired == output).count()
    }

    pub fn one(&self, name: &str) -> Id {
        self.named(name).next().unwrap()
    }

    pub fn has(&self, name: &str) -> bool {
        self.entity_named(name).unwrap().is_present()
    }

    pub fn state_of(&self, name: &str) -> FixtureState {
        self.fixture(self.entity_named(name).unwrap().fixture().unwrap()).unwrap()
    }
}
