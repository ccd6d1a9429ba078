//! Events, put into words.

use denizen::{Event, EventKind, Id, OrderOutcome, SceneStage, World};

use crate::words::{called, rounded};

/// Whom or what an event is about.
pub fn subject(world: &World, event: &Event) -> String {
    match (&event.name, event.id, &event.kind) {
        (Some(name), _, EventKind::Scene { .. }) => format!("the scene {name}"),
        (Some(name), ..) => name.to_string(),
        (_, Some(id), _) => called(world, id),
        (.., EventKind::Scene { .. }) => "a scene".to_owned(),
        (.., EventKind::Output { class, .. }) => format!("a {class}"),
        _ => "a door".to_owned(),
    }
}

/// A phrase without its detail, or who else was in it.
pub fn gist(phrase: &str) -> &str {
    let ends =
        [phrase.find(':'), phrase.find(" by "), phrase.starts_with("notices").then_some("notices".len())];
    &phrase[..ends.into_iter().flatten().min().unwrap_or(phrase.len())]
}

/// What its subject did, with any detail after a colon, and whether that matters much.
pub fn narrate(world: &World, event: &Event) -> Option<(String, bool)> {
    let by = |by: &Option<Id>| by.map(|by| format!(" by {}", called(world, by))).unwrap_or_default();
    Some(match &event.kind {
        EventKind::Enemy { reason, .. } if reason.contains("squad") => return None,
        EventKind::Enemy { enemy: Some(enemy), .. } => (format!("notices {}", called(world, *enemy)), false),
        // Taking or losing an enemy, and being born, say enough.
        EventKind::State { reason, .. } if ["it was spawned", "has_enemy"].contains(&&**reason) => {
            return None;
        }
        EventKind::State { to, reason, .. } if &**to == "evade" => (format!("evades: {reason}"), true),
        EventKind::State { to, reason, .. } => (format!("enters {to}: {reason}"), false),
        EventKind::Damaged { amount, by: attacker, .. } => {
            (format!("is hit{}: {} damage", by(attacker), rounded(*amount)), false)
        }
        EventKind::Died { by: killer, .. } => (format!("is killed{}", by(killer)), true),
        EventKind::Removed { reason, .. } => (format!("is gone: {reason}"), true),
        EventKind::Resurrected => ("comes back to life".to_owned(), true),
        // What a world starts with is no news.
        EventKind::Spawned { .. } | EventKind::Object { .. } if event.tick == 0 => return None,
        EventKind::Spawned { .. } => ("appears".to_owned(), false),
        EventKind::Object { class, present, .. } => {
            (format!("{}: the host's {class}", if *present { "is put down" } else { "is taken away" }), false)
        }
        EventKind::OrderEnded { outcome, .. } => match outcome {
            OrderOutcome::Done => ("has done as ordered".to_owned(), false),
            OrderOutcome::TimedOut => ("runs out of time for its order".to_owned(), true),
            OrderOutcome::TargetLost => ("loses the target of its order".to_owned(), true),
            OrderOutcome::Cancelled(reason) => (format!("drops its order: {reason}"), false),
            _ => (format!("cannot do as ordered: {}", outcome.reason()?), true),
        },
        // A cast lands after it begins, and the two are told as one.
        EventKind::CastBegan { ability, target, .. } | EventKind::CastLanded { ability, target, .. } => {
            let aim = (event.id != Some(*target)).then(|| format!(": on {}", called(world, *target)));
            (format!("casts {ability}{}", aim.unwrap_or_default()), false)
        }
        EventKind::CastFailed { ability, reason, .. } => (format!("breaks off {ability}: {reason}"), false),
        EventKind::AuraBegan { aura, seconds, .. } => {
            let time = seconds.map(|seconds| format!(": for {} s", rounded(seconds)));
            // One that lasts for good marks a turn in a fight.
            (format!("gains the aura {aura}{}", time.unwrap_or_default()), seconds.is_none())
        }
        EventKind::Speech { line, yell: true, .. } => (format!("yells \"{line}\""), true),
        EventKind::Speech { line, .. } => (format!("says: \"{line}\""), false),
        EventKind::Scene { stage, actor, reason, .. } => {
            return narrate_scene(*stage, actor.map(|actor| called(world, actor)), reason);
        }
        EventKind::Spot { tag, using, .. } => {
            (format!("{} the {tag} spot", if *using { "uses" } else { "leaves" }), false)
        }
        EventKind::StandIn { clip, .. } => (format!("plays a stand-in: it has no clip {clip}"), false),
        EventKind::Sleep { asleep, reason, .. } => {
            (format!("{}: {reason}", if *asleep { "falls asleep" } else { "wakes" }), false)
        }
        EventKind::Stuck { reason, gave_up: true, .. } => (format!("gives up: stuck {reason}"), true),
        EventKind::LinkBegan { link, .. } => (format!("takes a {}", link.name()), false),
        EventKind::Healed { by: healer, .. } => (format!("is healed{}", by(healer)), true),
        EventKind::PickedUp { class, .. } => (format!("picks up {class}"), false),
        EventKind::Launched { weapon, .. } => (format!("lets fly a {weapon}"), false),
        EventKind::Door { open, .. } => (if *open { "opens" } else { "shuts" }.to_owned(), false),
        EventKind::Output { output, activator, .. } => match (&**output, activator) {
            ("OnTrigger", _) => (format!("is set off{}", by(activator)), false),
            ("OnPressed", _) => (format!("is pressed{}", by(activator)), false),
            ("OnBreak", _) => (format!("is broken{}", by(activator)), false),
            ("OnSpawnNPC", Some(child)) => (format!("makes an NPC: {}", called(world, *child)), false),
            _ => return None,
        },
        _ => return None,
    })
}

/// Turning, the entry and the post idle follow of themselves, and go untold.
fn narrate_scene(stage: SceneStage, actor: Option<String>, reason: &str) -> Option<(String, bool)> {
    let actor = actor.unwrap_or_else(|| "its actor".to_owned());
    let (phrase, is_major) = match stage {
        SceneStage::Searching => ("looks for an actor".to_owned(), false),
        SceneStage::Queued => (format!("queues for {actor}"), false),
        SceneStage::Approaching => (format!("calls {actor} to its mark"), false),
        SceneStage::Waiting => ("waits".to_owned(), false),
        SceneStage::Action => (format!("is acted by {actor}"), true),
        SceneStage::Completed => ("is completed".to_owned(), true),
        SceneStage::Cancelled => ("is cancelled".to_owned(), true),
        _ => return None,
    };
    Some((if reason.is_empty() { phrase } else { format!("{phrase}: {reason}") }, is_major))
}

#[cfg(test)]
mod tests {
    use denizen::{Ability, Console, Kind, Level, Project, Seed};

    use crate::story::Story;

    #[test]
    fn a_cast_is_told_once_and_a_crowd_in_few_lines() {
        let level = Level::builder().block([-20.0, -1.0, -20.0], [20.0, 0.0, 20.0]).build().unwrap();
        let bolt = Ability::new().range(0.0, 30.0).cast_time(0.5).manual();
        let mage = Kind::new("mage").extends("mob").ability("bolt", bolt);
        let project = Project::builder(level).kind(mage).build().unwrap();
        let (mut world, mut story) = (project.world(Seed(0)).unwrap(), Story::default());
        let mut console = Console::new(&project, &mut world).unwrap();
        let lines = [
            "player goto 5,0,0",
            "npc add mage at 0,0,0 named Ana",
            "cast Ana bolt on player",
            "at 1 npc add inert 50",
        ];
        lines.into_iter().for_each(|line| console.command(&mut world, line).unwrap());
        for _ in 0..40 {
            console.update(&mut world).unwrap();
            world.step();
            story.follow(&world);
        }
        let told = story.into_lines().join("\n");
        assert_eq!(
            [told.matches("Ana casts bolt: on player").count(), told.matches("appears").count()],
            [1, 3],
            "{told}"
        );
    }
}
