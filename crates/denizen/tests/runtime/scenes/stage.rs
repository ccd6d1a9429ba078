//! An actor with clips for every purpose, places for it to play, and questions about what it did.

pub use denizen::SceneStage::*;
pub use denizen::*;

pub use crate::support::*;
pub use crate::wiring::map::{open, spot};

pub fn mime() -> Kind {
    let cues = (1..=8).fold(Clip::new("cues", 1.0), |clip, number| {
        clip.event(number as f32 / 8.0, &format!("scene_event_{number}"))
    });
    let clips = [
        Clip::new("idle", 2.0),
        Clip::new("walk", 1.0),
        Clip::new("run", 0.7),
        Clip::new("wait", 1.0).looping(true),
        Clip::new("enter", 0.5),
        Clip::new("act", 1.0).activity("flourish"),
        Clip::new("long", 3.0),
        Clip::new("rest", 0.5),
        Clip::new("stride", 1.0).speed(2.0),
        Clip::new("creep", 1.0).speed(0.5).looping(true),
        Clip::new("beat", 0.45).looping(true).event(0.0, "scene_event_1"),
        Clip::new("perish", 1.0).event(0.2, "scene_death"),
        Clip::new("feint", 1.0).event(0.2, "scene_death").event(0.6, "scene_survival"),
        Clip::new("brace", 2.0).event(0.1, "scene_no_interrupt").event(1.0, "scene_can_interrupt"),
        cues,
    ];
    let kind = Kind::new("npc_mime").extends("monster").health(100.0).hears([StimulusKind::Danger]);
    clips.into_iter().fold(kind, Kind::clip)
}

/// A level with the mimes `a` at the origin and `b` 4 m along Z, both facing along X.
pub fn theatre(level: LevelBuilder, scenes: impl IntoIterator<Item = Scene>) -> ProjectBuilder {
    let level = level.npc("npc_mime", "a", at(0.0, 0.0), 0.0).npc("npc_mime", "b", at(0.0, 4.0), 0.0);
    scenes.into_iter().fold(project(level, [mime()]), ProjectBuilder::scene)
}

pub fn staged(scenes: impl IntoIterator<Item = Scene>) -> Run {
    settled(theatre(field(), scenes))
}

pub fn settled(project: ProjectBuilder) -> Run {
    let mut run = Run::of(&project.build().unwrap());
    run.pass(0.2);
    run
}

/// A map with the mimes `a` at the origin and `b` at 0 100, and then these entities.
pub fn mapped(entities: &str) -> Run {
    let mimes = "npc_mime a; origin=0 0 0\nnpc_mime b; origin=0 100 0";
    settled(open("goldsrc", &format!("{mimes}\n{entities}")).kind(mime())).pinned()
}

/// Each line is `NAME; key=value; ...`, with short names for the commonest keys.
fn of_class(class: &str, extra: &str, lines: &str) -> String {
    let keys = [
        ("actor", "m_iszEntity"),
        ("idle", "m_iszIdle"),
        ("entry", "m_iszEntry"),
        ("play", "m_iszPlay"),
        ("post", "m_iszPostIdle"),
        ("next", "m_iszNextScript"),
        ("move", "m_fMoveTo"),
        ("flags", "spawnflags"),
    ];
    let text: String = lines.lines().map(|line| format!("{class} {}{extra}\n", line.trim())).collect();
    keys.iter().fold(text, |text, (short, key)| text.replace(&format!("; {short}="), &format!("; {key}=")))
}

pub fn own(lines: &str) -> String {
    of_class("denizen_scene", "", lines)
}

/// A key that only Source has makes an entity follow its rules.
pub fn source(lines: &str) -> String {
    of_class("scripted_sequence", "; StartDisabled=0", lines)
}

pub fn goldsrc(lines: &str) -> String {
    of_class("scripted_sequence", "", lines)
}

/// It cuts the map off beyond x = 100.
pub const WALL: &str = "func_wall; box=96 -256 0 104 256 128\n";

impl Run {
    pub fn status(&self, scene: &str) -> SceneStatus<'_> {
        self.entity_named(scene).unwrap().scene().unwrap()
    }

    pub fn stage(&self, scene: &str) -> SceneStage {
        self.status(scene).stage
    }

    /// Of every scene with a name.
    pub fn stages(&self, name: &str) -> Vec<SceneStage> {
        let named = self.entities().filter(|entity| entity.name() == Some(name));
        named.map(|entity| entity.scene().unwrap().stage).collect()
    }

    /// Returns the seconds that it took.
    #[track_caller]
    pub fn reach(&mut self, scene: &str, stage: SceneStage) -> f64 {
        let began = self.time();
        while self.stage(scene) != stage {
            assert!(self.time() - began < 60.0, "not {stage:?}, but {:?}", self.status(scene));
            self.tick_once();
        }
        self.time() - began
    }

    #[track_caller]
    pub fn begin(&mut self, scene: &str) {
        self.input(&format!("{scene} BeginSequence"));
    }

    pub fn who(&self, name: &str) -> Npc<'_> {
        self.npc(self.one(name)).unwrap()
    }

    pub fn shown(&self, name: &str) -> ClipPose<'_> {
        let id = self.one(name);
        self.poses().find(|pose| pose.id == id).unwrap().clip.unwrap()
    }

    /// The mime `b` deals the blow, unless it takes it.
    pub fn wound(&mut self, name: &str, amount: f32) {
        let (victim, by) = (self.one(name), self.one(if name == "b" { "a" } else { "b" }));
        self.damage(victim, amount, Some(by)).unwrap();
        self.tick_once();
    }

    /// Sends `TARGET INPUT`, and lists in order the outputs that follow and the clips that `a` changes to.
    pub fn film(&mut self, input: &str, seconds: f32) -> String {
        let (target, input) = input.split_once(' ').unwrap();
        self.fire(target, input, "").unwrap();
        let (mut story, mut clip) = (Vec::new(), self.shown("a").clip.to_owned());
        for _ in 0..(seconds * 30.0) as u32 {
            self.tick_once();
            story.extend(self.world.events().iter().filter_map(|event| match &event.kind {
                EventKind::Output { output, .. } => Some(output.to_string()),
                _ => None,
            }));
            if self.shown("a").clip != clip {
                clip = self.shown("a").clip.to_owned();
                story.push(clip.clone());
            }
        }
        story.join(" ")
    }

    /// The layers that have taken control of an NPC, in order.
    pub fn owners(&self, name: &str) -> Vec<Layer> {
        let own = self.events.iter().filter(|event| event.name.as_deref() == Some(name));
        own.filter_map(|event| if let EventKind::Control { to, .. } = event.kind { Some(to) } else { None })
            .collect()
    }

    #[track_caller]
    pub fn assert_stands(&self, name: &str, place: [f32; 3], yaw: f32) {
        let npc = self.who(name);
        let turn = (npc.yaw() - yaw + 180.0).rem_euclid(360.0) - 180.0;
        assert!(
            apart(npc.position(), place) < 0.02 && turn.abs() < 0.5,
            "at {:?}, yaw {}",
            npc.position(),
            npc.yaw()
        );
    }

    /// Puts `a` in a fight with a player whom it cannot kill.
    pub fn provoke(&mut self) -> Id {
        let player = self.player(at(5.0, 0.0));
        self.until(2.0, |run| run.who("a").enemy() == Some(player));
        player
    }
}

#[track_caller]
pub fn assert_about(seconds: f64, expected: f64) {
    assert!((seconds - expected).abs() < 0.11, "{seconds} s, not {expected} s");
}
