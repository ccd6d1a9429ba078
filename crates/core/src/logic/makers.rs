//! Makers and templates, which bring NPCs and other entities in as the level runs.

use denizen_nav::collision::Probe;
use denizen_nav::math::{flat, heading, lift};
use glam::Vec3;

use super::Entities;
use super::circuit::{Circuit, Handle, Memory, Stock};
use super::dispatch::Input;
use super::places::Places;
use super::queue::{Address, Message};
use super::targets::{Handles, Targets};
use crate::brain::Species;
use crate::error::Result;
use crate::level::{Device, MakerData, Role, Supply, Wiring};
use crate::population::{PopulationView, Spawn};
use crate::random::Seed;
use crate::value::{Id, invalid};

/// Seconds for which a corpse lies before it fades.
const FADING: f32 = 10.0;

/// How many places within its radius a maker tries each time.
const TRIES: usize = 20;

const MOST_AT_ONCE: usize = 256;

/// A player watches a place that is within the angle of this cosine of where they face.
const WATCHED: f32 = 0.5;

/// A child falls from its maker, so whoever stands this many metres below it is in the way too.
const FALL: f32 = 50.0;

const PLACES_IN_LINE: u8 = 10;

/// Where an input asks for a child to be put.
#[derive(Clone, Copy, PartialEq)]
enum Placing {
    Usual,
    InRadius,
    /// At the maker, or as near behind it as there is room.
    InLine,
}

impl Entities<'_> {
    fn stock(&mut self, maker: u32) -> Option<&mut Stock> {
        if let Memory::Maker(stock) = self.memory(maker) { Some(stock) } else { None }
    }

    pub(super) fn work_maker(&mut self, entity: u32, maker: &MakerData, input: Input<'_>) -> Result<()> {
        let was_enabled = self.instance(entity).is_enabled;
        let Some(stock) = self.stock(entity) else { return Ok(()) };
        let count = || input.number().map(|count| count as u32);
        match input.name {
            "SetMaxChildren" => {
                let most = count()?;
                stock.left = stock.left.map(|_| most);
            }
            "AddMaxChildren" => {
                let more = count()?;
                stock.left = stock.left.map(|left| left.saturating_add(more));
            }
            "SetMaxLiveChildren" => stock.most_alive = Some(count()?).filter(|&most| most > 0),
            "SetSpawnFrequency" => stock.every = input.number()?.max(0.0),
            "ChangeDestinationGroup" => self.keep_setting(entity, input.name, input.parameter),
            "SpawnMultiple" => {
                let placing = if maker.destinations.is_none() { Placing::InRadius } else { Placing::Usual };
                for _ in 0..(count()? as usize).min(MOST_AT_ONCE) {
                    self.make(entity, maker, placing)?;
                }
            }
            "SpawnNPCInRadius" => self.make(entity, maker, Placing::InRadius)?,
            "SpawnNPCInLine" => self.make(entity, maker, Placing::InLine)?,
            "Spawn" => self.make(entity, maker, Placing::Usual)?,
            "Use" if maker.one_per_use => self.make(entity, maker, Placing::Usual)?,
            _ => self.instance_mut(entity).is_enabled = input.switches(was_enabled),
        }
        if !self.instance(entity).is_enabled {
            self.clear_alarm(entity);
        } else if self.instance(entity).alarm.is_none() {
            self.set_alarm(entity, 0.0);
        }
        Ok(())
    }

    pub(super) fn ring_maker(&mut self, entity: u32, maker: &MakerData) {
        if let Err(error) = self.make(entity, maker, Placing::Usual) {
            self.report_once(Some(Handle::Entity(entity)), None, "make", |_| error);
        }
        if let Some(&mut Stock { every, left: None | Some(1..), .. }) = self.stock(entity) {
            self.set_alarm(entity, every);
        }
    }

    /// Makes one child, if it may and there is room.
    fn make(&mut self, entity: u32, maker: &MakerData, placing: Placing) -> Result<()> {
        let is_due = |stock: &mut Stock| {
            stock.left != Some(0) && stock.most_alive.is_none_or(|most| stock.alive < most)
        };
        if !self.stock(entity).is_some_and(is_due) {
            return Ok(());
        }
        let catalog = self.catalog;
        let wiring = &catalog.wiring;
        let (class, template) = match &maker.supply {
            Supply::Class { class, .. } => (class, None),
            Supply::Template(name) => {
                let found =
                    wiring.directory.named(name).find(|&npc| matches!(wiring.entity(npc).role, Role::Npc(_)));
                let found = found
                    .ok_or_else(|| invalid(format!("its template `{name}` is no NPC of the level's")))?;
                (&wiring.entity(found).class, Some(found))
            }
        };
        let species = &catalog.species[usize::from(catalog.species_named(class)?)];
        let Some((at, yaw, destination)) = self.find_room(entity, maker, species, placing) else {
            return Ok(());
        };
        let id = match (&maker.supply, template) {
            (Supply::Class { name, squad, .. }, _) => {
                let squad = if species.traits.squads { squad } else { "" };
                let kind = catalog.kind_of(wiring.entity(entity));
                self.live().spawn(Spawn::of(kind).at(at.into()).facing(yaw).named(name).squad(squad))?
            }
            (_, Some(template)) => self.spawn_copy(template, at.into(), yaw, 0)?,
            (_, None) => return Ok(()),
        };
        // One that is born a corpse will never die, and so takes no slot.
        let is_alive = self.frozen().living(id).is_some();
        self.enrol_as(id, class.as_str().into(), template, is_alive.then_some(entity));
        self.live().set_up(id, &wiring.entity(entity).logic);
        self.feel_as_written(id, entity);
        if let Some(destination) = destination {
            self.output(destination, "OnSpawnNPC", Some(Handle::Being(id)));
        }
        let Some(stock) = self.stock(entity) else { return Ok(()) };
        stock.alive = stock.alive.saturating_add(is_alive.into());
        stock.left = stock.left.map(|left| left - 1);
        let (is_spent, name) = (stock.left == Some(0), self.name_of(Handle::Being(id)).unwrap_or_default());
        self.output_with(Handle::Entity(entity), "OnSpawnNPC", &name, Some(Handle::Being(id)));
        if is_spent {
            self.output(entity, "OnAllSpawned", Some(Handle::Entity(entity)));
        }
        Ok(())
    }

    fn find_room(
        &mut self,
        entity: u32,
        maker: &MakerData,
        species: &Species,
        placing: Placing,
    ) -> Option<(Vec3, f32, Option<u32>)> {
        let (centre, yaw) = self.place_of(Handle::Entity(entity))?;
        let (mut places, mut destinations) = (Vec::new(), Handles::new());
        let radius =
            if placing == Placing::InRadius { maker.scatter.max(maker.radius) } else { maker.radius };
        let group = self.setting(entity, "ChangeDestinationGroup").or(maker.destinations.clone());
        if placing == Placing::InLine {
            let step = lift(heading(yaw), 0.0) * species.body.radius * -2.0;
            places.extend((0..PLACES_IN_LINE).map(|place| (centre + step * f32::from(place), yaw)));
        } else if let Some(name) = group.filter(|name| placing == Placing::Usual && !name.is_empty()) {
            destinations = self.called(&self.as_meant_by(entity, &name));
            let first = (self.random() * destinations.len() as f32) as usize;
            destinations.rotate_left(first);
            places.extend(destinations.iter().map(|&found| self.place_of(found).unwrap_or_default()));
        } else if radius > 0.0 {
            let seed = Seed(self.random().to_bits().into());
            let navigator = self.frozen().navigator(species);
            let drawn = navigator.random_points(centre.into(), radius, seed).ok();
            let drawn = drawn.into_iter().flatten().take(TRIES).map(|point| (Vec3::from(point), yaw));
            places.extend(drawn.filter(|place| flat(place.0 - centre).length() <= radius));
        }
        if places.is_empty() {
            places.push((centre, yaw));
        }
        let is_free = |&(at, _): &(Vec3, f32)| {
            self.is_vacant(at, species) && !(maker.unseen && self.is_watched(at, species))
        };
        let index = places.iter().position(is_free)?;
        let destination = destinations.get(index).filter(|found| found.being().is_none());
        Some((places[index].0, places[index].1, destination.and_then(|&found| self.entity_of(found))))
    }

    fn is_vacant(&mut self, at: Vec3, species: &Species) -> bool {
        let (body, raised) = (species.body, at + Vec3::Y * 0.1);
        let below = raised - Vec3::Y * FALL;
        let floor = self
            .npcs
            .space
            .cast(raised, below, Probe::Body)
            .map_or(below, |(hit, _)| raised.lerp(below, hit.fraction));
        self.live().awake_near(at, body.radius).iter().all(|(_, other)| {
            flat(other.feet - at).length() >= other.radius + body.radius
                || other.feet.y >= at.y + body.height
                || other.feet.y + other.height <= floor.y
        })
    }

    fn is_watched(&self, at: Vec3, species: &Species) -> bool {
        let middle = at + Vec3::Y * species.body.height * 0.5;
        self.npcs.roster.players().iter().map(|id| self.frozen().at_slot(id.slot())).any(|player| {
            let eyes = Vec3::from(player.eyes());
            player.is_alive()
                && flat(middle - eyes).normalize_or_zero().dot(player.being.forward) > WATCHED
                && self.npcs.space.is_clear(eyes, middle, Probe::Sight)
        })
    }

    /// A child has died or left. Taking its maker from it is what makes this count only once.
    pub(super) fn free_slot(&mut self, id: Id) {
        let Some(maker) = self.circuit_mut().members.get_mut(&id).and_then(|member| member.maker.take())
        else {
            return;
        };
        if matches!(self.catalog.wiring.device(maker), Device::Maker(data) if data.fades) {
            self.enqueue(Message::bare(Address::Direct(Handle::Being(id)), "Kill"), FADING);
        }
        let is_present = self.instance(maker).is_present;
        let Some(stock) = self.stock(maker) else { return };
        stock.alive = stock.alive.saturating_sub(1);
        let (is_empty, is_spent) = (stock.alive == 0 && is_present, stock.left == Some(0));
        if is_empty {
            self.output(maker, "OnAllLiveChildrenDead", Some(Handle::Entity(maker)));
        }
        if is_empty && is_spent {
            self.output(maker, "OnAllSpawnedDead", Some(Handle::Entity(maker)));
        }
    }
}

impl Circuit {
    /// Whether it came from a maker that never runs out, or from a template, which can be used again.
    pub(crate) fn has_endless_source(&self, wiring: &Wiring, id: Id) -> bool {
        let Some(member) = self.members.get(&id) else { return false };
        match member.maker {
            Some(maker) => {
                matches!(&self.instances[maker].memory, Memory::Maker(stock) if stock.left.is_none())
            }
            None => member.entity.is_some_and(|entity| wiring.entity(entity).logic.starts_absent),
        }
    }
}
