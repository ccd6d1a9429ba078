//! Those who cross a border together, as a zone's letter holds them. The project may be edited while they do.

use std::borrow::Cow;
use std::collections::BTreeMap;

use denizen_nav::RateChange;
use denizen_nav::crowd::Body;
use serde::{Deserialize, Serialize};

use super::kinds::{KindLegend, KindMap};
use super::migration::convert_frames;
use super::stored::mind::{read_minds, write_minds};
use super::travel::Travel;
use crate::brain::{Catalog, Mind};
use crate::clock::Clock;
use crate::error::Result;
use crate::faction::FactionId;
use crate::parcel::Parcel;
use crate::population::{Emigrant, PopulationView};
use crate::value::Id;

#[derive(Serialize, Deserialize)]
struct Party<'a> {
    clock: Clock,
    kinds: BTreeMap<u16, KindLegend>,
    members: Vec<Emigrant>,
    #[serde(serialize_with = "write_minds", deserialize_with = "read_minds")]
    minds: Cow<'a, [Mind]>,
}

impl Travel<'_> {
    pub fn depart(&mut self, party: &[Id]) -> Parcel {
        let (members, minds) = self.0.depart(party);
        let mut kinds = BTreeMap::new();
        for kind in members.iter().filter_map(|member| member.being.species) {
            kinds.entry(kind).or_insert_with(|| KindLegend::of(self.0.catalog().species(kind)));
        }
        Parcel::of(&Party { clock: self.0.state().clock, kinds, members, minds: minds.into() })
    }

    pub fn arrive(&mut self, parcel: Parcel) -> Result<()> {
        let Party { clock, kinds, mut members, minds } = parcel.open()?;
        let (catalog, now, mut minds) = (self.0.catalog(), self.0.state().clock, minds.into_owned());
        let change = RateChange::new(clock.tick, clock.rate, now.rate).onto(now.tick);
        let mut maps = BTreeMap::new();
        for (&old, legend) in &kinds {
            if let Some(new) = catalog.heir_of(&legend.name) {
                maps.insert(old, KindMap::new(legend, catalog.species(new), new));
            }
        }
        let mut doomed = Vec::new();
        for (member, mind) in members.iter_mut().zip(&mut minds) {
            match member.being.species.map(|kind| maps.get(&kind)) {
                Some(Some(map)) => renumber(member, mind, map, change),
                Some(None) => {
                    (member.being.species, *mind) = (None, Mind::default());
                    member.leg.body.travel = denizen_nav::crowd::Travel::Fixed;
                    doomed.push(member.being.id);
                }
                None => {}
            }
            adapt_to_world(member, mind, catalog, change);
        }
        self.0.arrive(members.into_iter().zip(minds).collect());
        for id in doomed {
            self.0.take_out(id, "its kind was taken out of the project");
        }
        Ok(())
    }
}

fn renumber(member: &mut Emigrant, mind: &mut Mind, map: &KindMap<'_>, change: RateChange) {
    if !map.is_same {
        if !map.can_continue(mind, &member.animator) {
            mind.frames.clear();
            mind.abilities.end();
        }
        map.migrate(mind, &mut member.animator);
    }
    convert_frames(&mut mind.frames, &map.species.graph, change);
    member.being.species = Some(map.index);
    let Body { radius, height, .. } = member.leg.body;
    member.leg.body = Body { radius, height, ..map.species.body };
}

fn adapt_to_world(member: &mut Emigrant, mind: &mut Mind, catalog: &Catalog, change: RateChange) {
    let known = |faction: FactionId| (usize::from(faction.0) < catalog.factions.count()).then_some(faction);
    member.being.faction = known(member.being.faction).unwrap_or_default();
    mind.change_rate(change);
    if let Some(stats) = &mut member.being.stats {
        stats.change_rate(change);
    }
    change.convert(member.animator.touched.iter_mut().map(|(_, tick)| tick));
    change.convert(member.chores.iter_mut().map(|(tick, _)| tick).chain([&mut member.due]));
}
