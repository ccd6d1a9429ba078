//! Bringing in those whom an NPC summons, and keeping its list of them.

use denizen_nav::math::{flat, heading, lift, yaw_of};
use glam::Vec3;

use super::live::Live;
use super::remote::RemoteAction;
use super::spawn_request::Spawn;
use super::view::PopulationView;
use crate::ability::Summons;
use crate::error::{Error, ErrorKind, Result};
use crate::event::EventKind;
use crate::movement::Navigator;
use crate::random::Random;
use crate::value::{Id, Value};

/// Those who summon others who summon would otherwise fill the world.
const MOST_MINIONS: usize = 1000;
const LONGEST_CHAIN: usize = 4;
const MOST_FREE: usize = 10_000;
/// Metres from the middle, when a place must be sought and no distances are given.
const USUAL_RING: [f32; 2] = [10.0, 25.0];
/// Draws of a place. Most cost only a distance.
const MOST_DRAWS: usize = 4000;

impl Live<'_> {
    pub(super) fn summon(&mut self, by: Id, summons: &Summons) {
        let Some(body) = self.frozen().someone(by) else { return };
        let is_free = summons.manner.is_free || !body.has_body();
        if !is_free && (!body.is_alive() || body.is_evading()) {
            return;
        }
        let mut come = Vec::new();
        if let Err(error) = self.bring(by, summons, is_free, &mut come) {
            self.tell(by, EventKind::Fault { error });
        }
        if let Some(name) = &summons.manner.listed_in {
            self.change_list(by, name, |list| list.extend(come.iter().copied().map(Value::Id)));
        }
        self.handle(by, "summons_arrived", || {
            vec![("kind".into(), Value::Text(summons.kind.clone())), ("who".into(), Value::list(come))]
        });
    }

    fn bring(&mut self, by: Id, summons: &Summons, is_free: bool, come: &mut Vec<Id>) -> Result<()> {
        let Summons { kind, count, lifetime, manner } = summons;
        self.check_room(by, *count as usize, is_free)?;
        let mut random = self.state.minds[by.slot()].random;
        let places = self.places_for(by, summons, &mut random)?;
        self.state.minds[by.slot()].random = random;
        for (place, yaw) in places {
            let mut spawn = Spawn::of(kind).at(place.into()).facing(yaw);
            if let Some(seconds) = *lifetime {
                spawn = spawn.lifetime(seconds);
            }
            if let Some(faction) = &manner.faction {
                spawn = spawn.faction(faction);
            }
            if let Some(group) = &manner.group {
                spawn = spawn.group(group);
            }
            for (name, value) in &manner.variables {
                spawn = spawn.var(name, value.clone());
            }
            let id = self.spawn(if is_free {
                spawn.phases(self.state.roster.require(by)?.phases)
            } else {
                spawn.minion_of(by)
            })?;
            if is_free || manner.listed_in.is_some() {
                self.state.society.note_summoned(id, by, manner.listed_in.clone());
            }
            come.push(id);
        }
        Ok(())
    }

    fn check_room(&self, by: Id, count: usize, is_free: bool) -> Result<()> {
        let masters = std::iter::successors(Some(by), |id| self.state.minds[id.slot()].rare.ties.master());
        let message = if is_free && self.state.society.summoned.len() + count > MOST_FREE {
            format!("a world may have {MOST_FREE} living NPCs who were summoned and are no minions")
        } else if !is_free
            && (masters.take(LONGEST_CHAIN + 1).count() > LONGEST_CHAIN
                || self.minions_of(by).count() + count > MOST_MINIONS)
        {
            format!("an NPC may have {MOST_MINIONS} minions, and their masters may go {LONGEST_CHAIN} deep")
        } else {
            return Ok(());
        };
        Err(Error::new(ErrorKind::Limit, message))
    }

    /// A ring round the summoner or a place, each with a yaw. It is empty if there is no such place.
    fn places_for(&self, by: Id, summons: &Summons, random: &mut Random) -> Result<Vec<(Vec3, f32)>> {
        let (world, navigator, manner) = (self.frozen(), self.navigator_for(&summons.kind)?, &summons.manner);
        let body = world.at_slot(by.slot());
        let players: Vec<_> =
            world.living_players().filter(|player| player.phases() & body.phases() != 0).collect();
        let is_open = |place: Vec3| {
            !manner.is_hidden || players.iter().all(|player| navigator.is_hidden(place, player.eyes().into()))
        };
        let middle = match manner.at {
            Some(point) => point.into(),
            None if body.has_body() => body.agent.position(),
            None => match players.get((random.unit() * players.len() as f32) as usize) {
                Some(player) => player.agent.position(),
                None => return Ok(Vec::new()),
            },
        };
        let is_sought = match manner.at {
            Some(point) => !is_open(point.into()),
            None => manner.is_hidden || !body.has_body(),
        };
        let ring = manner.between.or(is_sought.then_some(USUAL_RING));
        let Some(centre) =
            ring.map_or(Some(middle), |ring| draw_place(&navigator, middle, ring, random, is_open))
        else {
            return Ok(Vec::new());
        };
        let is_round_summoner = manner.at.is_none() && ring.is_none();
        let radius = match summons.count {
            count if is_round_summoner => (body.radius() + 1.2).max(count as f32 * 0.16),
            1 => 0.0,
            count => navigator.size[0] * (count as f32 * 0.4).max(1.5),
        };
        let yaw = if centre == middle { body.yaw() } else { yaw_of(flat(middle - centre)) };
        let place_of = |number: u32| {
            let bearing =
                heading(90.0 + number as f32 * 360.0 / summons.count as f32).rotate(body.being.forward);
            // On the mesh, since one put down inside a thin wall may be pushed out on its far side.
            let place = navigator.nearest_point((centre + lift(bearing * radius, 0.0)).into()).ok()??;
            let is_joined = radius > 0.0 && navigator.can_walk_straight(centre.into(), place).ok()?;
            (is_joined && is_open(place.into())).then_some(place.into())
        };
        Ok((0..summons.count).map(|number| (place_of(number).unwrap_or(centre), yaw)).collect())
    }

    /// For one who has died or is leaving. Returns who summoned it, if that was noted.
    pub(super) fn strike_off_summoned(&mut self, id: Id) -> Option<Id> {
        let (by, list) = self.state.society.forget_summoned(id)?;
        if let Some(name) = list {
            self.unlist(by, name, id);
        }
        Some(by)
    }

    pub(super) fn unlist(&mut self, id: Id, variable: std::sync::Arc<str>, summoned: Id) {
        self.change_list(id, &variable, |list| list.retain(|item| *item != Value::Id(summoned)));
        self.forward_if_proxy(id, || RemoteAction::Unlist(id, variable, summoned));
    }

    /// A list that would grow too long is left as it was.
    fn change_list(&mut self, id: Id, variable: &str, change: impl FnOnce(&mut Vec<Value>)) {
        if let Some(index) =
            self.frozen().species_of(id).and_then(|species| species.heir_of_variable(variable))
        {
            let value = &mut self.state.minds[id.slot()].variables[index];
            let mut items = value.as_list().unwrap_or_default().to_vec();
            change(&mut items);
            if let Ok(changed) = Value::list(items).checked(variable) {
                *value = changed;
            }
        }
    }
}

/// A place at such a distance from a point, which has a way to that.
fn draw_place(
    navigator: &Navigator<'_>,
    middle: Vec3,
    [least, most]: [f32; 2],
    random: &mut Random,
    is_open: impl Fn(Vec3) -> bool,
) -> Option<Vec3> {
    let floor = Vec3::from(navigator.nearest_point(middle.into()).ok()??);
    let draw = navigator.sampler(floor, most * 1.5)?;
    let suits =
        |place: &Vec3| (least..=most.max(least + 0.5)).contains(&place.distance(middle)) && is_open(*place);
    (0..MOST_DRAWS).map(|_| draw(random)).filter(suits).take(16).find(|&place| navigator.joins(place, floor))
}
