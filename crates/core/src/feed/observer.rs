//! The server's end of a feed.

use std::collections::BTreeMap;

use denizen_nav::math::flat;
use glam::{Vec2, Vec3};

use super::wire;
use super::wire::{Look, Play, Update, Word, centimetres};
use crate::animation::Playing;
use crate::brain::Someone;
use crate::error::Result;
use crate::event::{Event, EventKind, FixtureId};
use crate::population::PopulationView;
use crate::value::{Id, position, within};
use crate::world::{Whereabouts, World};

/// Someone who is in view leaves it at this many times its radius, so that one on the edge does not flicker.
const KEEP: f32 = 1.1;
/// A clip is sent again when the client's guess of its phase is off by this many seconds.
const DRIFT: f32 = 0.15;

/// Makes one client's feed: what has changed near it since its last update.
///
/// The first update holds everything in view, so a late joiner needs only a new observer. Updates must reach the
/// client's [`Mirror`](crate::Mirror) in order, and both ends must be of one release.
///
/// ```
/// use denizen::{Mirror, Observer, Spawn};
///
/// # let level = denizen::Level::builder().block([-20.0, -1.0, -20.0], [20.0, 0.0, 20.0]).build()?;
/// # let mut world = denizen::Project::builder(level).build()?.world(denizen::Seed(1))?;
/// let (mut server, mut client) = (Observer::new(), Mirror::new());
/// server.set_view([0.0; 3], 60.0)?;
/// let monster = world.spawn(Spawn::of("monster"))?;
/// world.step();
/// client.apply(&server.update(&world))?;
/// assert_eq!(client.figure(monster).and_then(|figure| figure.kind), Some("monster"));
/// # Ok::<(), denizen::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Observer {
    /// `None` for the whole world.
    view: Option<(Vec2, f32)>,
    phases: Option<u32>,
    sends_reasons: bool,
    sees_dormant: bool,
    sequence: u32,
    last_tick: u64,
    words: BTreeMap<String, Word>,
    /// In order of slot.
    known: Vec<Known>,
    spare: Vec<Known>,
    fixtures: BTreeMap<u64, wire::Fixture>,
    events: Vec<Event>,
}

/// What the client has been told of someone.
#[derive(Clone)]
struct Known {
    id: Id,
    position: [i32; 3],
    forward: Vec2,
    yaw: i16,
    /// Of all that goes into its look.
    fingerprint: u64,
    /// Each with the clip's number, and the tick on which it was sent.
    plays: [Option<(Play, u16, u64)>; 2],
}

impl std::fmt::Debug for Observer {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Observer")
            .field("view", &self.view)
            .field("in_view", &self.known.len())
            .finish_non_exhaustive()
    }
}

impl Observer {
    /// One that sees the whole world, but for the dormant, until it is given a view.
    pub fn new() -> Self {
        Self::default()
    }

    /// It sees only those whose visibility masks share a bit with this.
    #[must_use]
    pub fn phases(self, mask: u32) -> Self {
        Self { phases: Some(mask), ..self }
    }

    /// It also sends the events that only explain: states, schedules, enemies, orders, outputs, messages and faults.
    #[must_use]
    pub fn with_reasons(self) -> Self {
        Self { sends_reasons: true, ..self }
    }

    /// It also sees the dormant, at a cost that grows with their number.
    #[must_use]
    pub(crate) fn with_dormant(self) -> Self {
        Self { sees_dormant: true, ..self }
    }

    /// From now on it sees what is within `radius` of a point, on the ground plane.
    pub fn set_view(&mut self, centre: [f32; 3], radius: f32) -> Result<()> {
        self.view =
            Some((flat(position("the centre", centre)?), within("the radius", radius, 0.0, f32::INFINITY)?));
        Ok(())
    }

    /// Makes the next update hold everything, for a client that has lost one, or after a load or a reload.
    pub fn restart(&mut self) {
        *self = Self {
            view: self.view,
            phases: self.phases,
            sends_reasons: self.sends_reasons,
            sees_dormant: self.sees_dormant,
            ..Self::default()
        };
    }

    fn restart_if_rewound(&mut self, world: &World) {
        if world.tick() < self.last_tick {
            self.restart();
        }
    }

    /// Keeps the last step's events for the next update. Call it after each step that is not followed by one.
    pub fn follow(&mut self, world: &World) {
        self.restart_if_rewound(world);
        let all = world.events();
        let found = self.find(world, all.len(), |near, centre, reach, found| {
            near.events.within(centre, reach, found);
            found.extend(&near.placeless_events);
            for known in &self.known {
                let first = near.events_by_id.partition_point(|&(id, _)| id < known.id);
                let own = near.events_by_id[first..].iter().take_while(|&&(id, _)| id == known.id);
                found.extend(own.map(|&(_, index)| index));
            }
        });
        let is_near = |event: &&Event| match (event.id, world.place_of(event)) {
            (Some(id), _) => {
                let known = || self.known.binary_search_by_key(&id.slot(), |known| known.id.slot());
                world.someone(id).is_ok_and(|someone| self.sees(someone, KEEP) && !someone.is_unseen())
                    || known().is_ok_and(|at| self.known[at].id == id)
            }
            (None, Some(place)) => self.covers(place.into(), KEEP),
            (None, None) => self.sends_reasons || matches!(event.kind, EventKind::GameEvent { .. }),
        };
        let wanted =
            found.map(|index| &all[index]).filter(|event| self.sends_reasons || !is_reason(&event.kind));
        let wanted: Vec<Event> = wanted.filter(is_near).cloned().collect();
        self.events.extend(wanted);
    }

    /// The numbers of those among so many that it may see, in order. `add` looks round the centre of its view.
    fn find<F: FnOnce(&Whereabouts, Vec2, f32, &mut Vec<u32>)>(
        &self,
        world: &World,
        count: usize,
        add: F,
    ) -> impl Iterator<Item = usize> + use<F> {
        let (mut found, view) = (Vec::new(), self.view.filter(|view| view.1.is_finite() && count > 0));
        if let Some((centre, radius)) = view {
            add(&world.whereabouts(), centre, radius * KEEP, &mut found);
            found.sort_unstable();
            found.dedup();
        }
        found.into_iter().map(|number| number as usize).chain(0..if view.is_some() { 0 } else { count })
    }

    /// The bytes to send after a step: its events, those kept by `follow`, and what has changed.
    pub fn update(&mut self, world: &World) -> Vec<u8> {
        self.follow(world);
        self.update_quietly(world)
    }

    /// As `update`, without the last step's events.
    pub(crate) fn update_quietly(&mut self, world: &World) -> Vec<u8> {
        self.restart_if_rewound(world);
        let mut update = Update {
            sequence: self.sequence,
            tick: world.tick(),
            tick_rate: world.tick_rate(),
            events: std::mem::take(&mut self.events),
            ..Update::default()
        };
        self.sequence = self.sequence.checked_add(1).unwrap_or(1);
        self.last_tick = world.tick();
        self.watch_figures(world, &mut update);
        self.watch_fixtures(world, &mut update);
        let near = self.find(world, world.sim.npcs.flights.len(), |near, centre, reach, found| {
            near.projectiles.within(centre, reach, found)
        });
        for missile in near.map(|index| world.projectile_at(index)) {
            if !self.covers(missile.position.into(), 1.0) {
                continue;
            }
            let weapon = self.word(missile.weapon, &mut update);
            update.missiles.push((
                missile.number,
                weapon,
                centimetres(missile.position.into()),
                centimetres(missile.velocity.into()),
            ));
        }
        // Neither the writer nor any of our types can fail.
        postcard::to_extend(&update, vec![wire::VERSION]).unwrap_or_default()
    }

    fn covers(&self, point: Vec3, reach: f32) -> bool {
        self.view.is_none_or(|(centre, radius)| {
            flat(point).distance_squared(centre) <= radius * radius * reach * reach
        })
    }

    fn sees(&self, someone: Someone<'_>, reach: f32) -> bool {
        self.covers(someone.agent.position(), reach)
            && self.phases.is_none_or(|mask| mask & someone.phases() != 0)
    }

    fn word(&mut self, text: &str, update: &mut Update) -> Word {
        if let Some(&word) = self.words.get(text) {
            return word;
        }
        let word = self.words.len() as Word;
        self.words.insert(text.to_owned(), word);
        update.words.push(text.to_owned());
        word
    }

    fn watch_figures(&mut self, world: &World, update: &mut Update) {
        let (mut before, mut now) = (std::mem::take(&mut self.known), std::mem::take(&mut self.spare));
        let (mut earlier, mut last_moved) = (before.drain(..).peekable(), 0);
        let (frozen, has_view) = (world.sim.frozen(), self.view.is_some_and(|view| view.1.is_finite()));
        let all = self.sees_dormant.then(|| world.everyone().filter(Someone::has_body));
        let awake = (!self.sees_dormant && !has_view).then(|| world.awake());
        let near = (!self.sees_dormant && has_view).then(|| {
            let slots =
                self.find(world, 1, |near, centre, reach, found| near.bodies.within(centre, reach, found));
            slots.map(|slot| frozen.at_slot(slot)).filter(Someone::is_shown)
        });
        for someone in
            all.into_iter().flatten().chain(awake.into_iter().flatten()).chain(near.into_iter().flatten())
        {
            let id = someone.id();
            while let Some(gone) = earlier.next_if(|known| known.id.slot() <= id.slot() && known.id != id) {
                update.left.push(gone.id.to_number());
            }
            let old = earlier.next_if(|known| known.id == id);
            if !self.sees(someone, if old.is_some() { KEEP } else { 1.0 }) {
                if old.is_some() {
                    update.left.push(id.to_number());
                }
                continue;
            }
            let (fingerprint, is_new) = (world.look_print(id), old.is_none());
            let mut known = old.unwrap_or(Known {
                id,
                position: [0; 3],
                forward: Vec2::X,
                yaw: 0,
                fingerprint,
                plays: [None; 2],
            });
            if std::mem::replace(&mut known.fingerprint, fingerprint) != fingerprint || is_new {
                let look = self.look(world, someone, update);
                update.looks.push((id.to_number(), look));
            }
            let position = centimetres(someone.agent.position());
            let turned = someone.being.forward.dot(known.forward) < 0.9999;
            if position != known.position || turned {
                let yaw = if turned { (someone.yaw() * wire::PER_DEGREE).round() as i16 } else { known.yaw };
                let step = std::array::from_fn(|axis| position[axis].wrapping_sub(known.position[axis]));
                let number = id.to_number() as i64;
                update.moves.push((number - last_moved, step, yaw - known.yaw));
                last_moved = number;
                known.position = position;
                known.yaw = yaw;
                if turned {
                    known.forward = someone.being.forward;
                }
            }
            self.watch_clips(world, someone, &mut known, update);
            now.push(known);
        }
        update.left.extend(earlier.map(|gone| gone.id.to_number()));
        self.known = now;
        self.spare = before;
    }

    fn look(&mut self, world: &World, someone: Someone<'_>, update: &mut Update) -> Look {
        let mut word = |text: &str| self.word(text, update);
        Look {
            kind: someone.kind().map(&mut word),
            name: someone.name().map(&mut word),
            faction: word(someone.faction()),
            state: someone.kind().and_then(|_| world.npc(someone.id()).ok()).map(|npc| word(npc.state())),
            key: someone.key(),
            health: [someone.health(), someone.full_health()],
            size: [someone.radius(), someone.height(), someone.being.factor("scale")]
                .map(|size| (size * 100.0).round() as u32),
            body_groups: someone.animator.body_groups.to_vec(),
        }
    }

    fn watch_clips(&mut self, world: &World, someone: Someone<'_>, known: &mut Known, update: &mut Update) {
        let Some(kind) = someone.being.species else { return };
        let (clips, animator) = (&someone.catalog.species(kind).rig.clips, someone.animator);
        let layers = [animator.whole.as_ref(), animator.upper.as_ref().filter(|upper| upper.is_asked)];
        let is_current = |playing: Option<&Playing>, sent: &Option<(Play, u16, u64)>| match (playing, sent) {
            (Some(playing), &Some((play, clip, sent_on))) if clip == playing.clip => {
                let seconds = clips[usize::from(clip)].seconds;
                let error = (play.phase_after((world.tick() - sent_on) as f32 / world.tick_rate() as f32)
                    - playing.time / seconds)
                    .abs();
                // Feet that are out of step in a gait matter to nobody, so long as they keep pace.
                let keeps_pace = !playing.is_asked
                    && play.loops
                    && (playing.rate / seconds * 100.0 - play.pace as f32).abs() <= play.pace as f32 * 0.3;
                keeps_pace || error.min(if play.loops { 1.0 - error } else { 1.0 }) * seconds <= DRIFT
            }
            (playing, sent) => playing.is_none() && sent.is_none(),
        };
        if layers.iter().zip(&known.plays).all(|(playing, sent)| is_current(*playing, sent)) {
            return;
        }
        known.plays = layers.map(|playing| {
            let (playing, is_alive) = (playing?, someone.is_alive());
            let clip = &clips[usize::from(playing.clip)];
            let pace = if is_alive || playing.is_asked {
                (playing.rate / clip.seconds * 100.0).round() as u32
            } else {
                0
            };
            let phase = (playing.time / clip.seconds * wire::PER_CLIP).round() as u8;
            Some((
                Play { clip: self.word(&clip.name, update), phase, pace, loops: clip.looping },
                playing.clip,
                world.tick(),
            ))
        });
        update.plays.push((known.id.to_number(), known.plays.map(|sent| sent.map(|sent| sent.0))));
    }

    fn watch_fixtures(&mut self, world: &World, update: &mut Update) {
        let mut now = BTreeMap::new();
        let ids: Vec<FixtureId> = match self.view.filter(|view| view.1.is_finite()) {
            Some(_) => {
                let near = world.whereabouts();
                let indices = self.find(world, near.fixture_ids.len(), |near, centre, reach, found| {
                    near.fixtures.0.within(centre, reach + near.fixtures.1, found)
                });
                indices.map(|index| near.fixture_ids[index]).collect()
            }
            None => world.fixtures().map(|(id, _)| id).collect(),
        };
        for id in ids {
            let bounds = world.bounds_of(id);
            let nearest = self
                .view
                .map_or(Vec3::ZERO, |(centre, _)| bounds.closest(Vec3::new(centre.x, 0.0, centre.y)));
            if let Some(state) =
                world.fixture(id).ok().filter(|_| !bounds.is_empty() && self.covers(nearest, KEEP))
            {
                let fixture = wire::Fixture {
                    name: world.fixture_name(id).map(|name| self.word(&name, update)),
                    state: state.into(),
                    bounds: [bounds.min, bounds.max].map(centimetres),
                };
                if self.fixtures.remove(&id.to_number()) != Some(fixture) {
                    update.fixtures.push((id.to_number(), Some(fixture)));
                }
                now.insert(id.to_number(), fixture);
            }
        }
        for gone in std::mem::replace(&mut self.fixtures, now).into_keys() {
            update.fixtures.push((gone, None));
        }
    }
}

fn is_reason(kind: &EventKind) -> bool {
    use EventKind::*;
    matches!(
        kind,
        State { .. }
            | Schedule { .. }
            | Control { .. }
            | OrderEnded { .. }
            | Enemy { .. }
            | Stuck { .. }
            | DoorRequested { .. }
            | Dormancy { .. }
            | Output { .. }
            | Input { .. }
            | Scene { .. }
            | Sleep { .. }
            | Message { .. }
            | Fault { .. }
    )
}
