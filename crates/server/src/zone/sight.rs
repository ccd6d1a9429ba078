//! What the players who have feeds can see. It follows from a zone's state, and is no part of that.

use std::collections::BTreeMap;
use std::sync::Arc;

use denizen::Someone;
use serde::{Deserialize, Serialize};

use super::Zone;
use super::mirror::dress_of;
use crate::ids::Gid;

/// Someone who is in view leaves it at this many times its radius, so that one on the edge does not flicker.
const KEEP: f32 = 1.1;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Viewer {
    pub client: Arc<str>,
    pub radius: f32,
}

/// What seldom changes.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Look {
    pub kind: Option<Arc<str>>,
    pub name: Option<Arc<str>>,
    pub key: u64,
    pub faction: Arc<str>,
    pub state: Option<Arc<str>>,
    pub clip: Option<Arc<str>>,
    pub full_health: f32,
    pub radius: f32,
    pub height: f32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Figure {
    pub id: Gid,
    pub position: [f32; 3],
    pub yaw: f32,
    pub health: f32,
    pub look: Arc<Look>,
}

/// What one client's players see of one zone.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Sight {
    pub tick: u64,
    pub figures: Vec<Figure>,
    /// Each a player, how many borders they have crossed, and the indices of those whom they see, in order of id.
    pub views: Vec<(Gid, u32, Vec<u32>)>,
}

/// By client.
pub type Sights = BTreeMap<Arc<str>, Arc<Sight>>;

impl Sight {
    fn view_of(&self, player: Gid) -> &[u32] {
        self.views.binary_search_by_key(&player, |view| view.0).map_or(&[], |index| &self.views[index].2)
    }
}

impl Zone {
    pub fn has_viewers(&self) -> bool {
        !self.book.viewers.is_empty()
    }

    pub fn sights(&self, before: &Sights) -> Sights {
        let (mut all, blank) = (BTreeMap::<Arc<str>, (Sight, BTreeMap<Gid, u32>)>::new(), Sight::default());
        for (&player, viewer) in &self.book.viewers {
            let Some(resident) = self.book.residents.get(&player) else { continue };
            let Ok(eye) = self.world.someone(resident.local) else { continue };
            let centre = glam::Vec3::from(eye.position());
            let near = self.border().shown_near(centre, viewer.radius * KEEP);
            let near = near.filter(|other| other.phases() & eye.phases() != 0 && other.id() != eye.id());
            let mut near: Vec<_> =
                near.filter_map(|other| Some((self.names.get(other.id())?, other))).collect();
            near.sort_unstable_by_key(|&(id, _)| id);

            let old = before.get(&viewer.client).map_or(&blank, |old| old);
            let mut earlier =
                old.view_of(player).iter().map(|&index| &old.figures[index as usize]).peekable();
            let (sight, indices) = all.entry(viewer.client.clone()).or_default();
            let mut seen = Vec::with_capacity(near.len());
            for (id, other) in near {
                while earlier.next_if(|figure| figure.id < id).is_some() {}
                let last = earlier.next_if(|figure| figure.id == id);
                if last.is_some()
                    || (glam::Vec3::from(other.position()) - centre).with_y(0.0).length() <= viewer.radius
                {
                    seen.push(*indices.entry(id).or_insert_with(|| {
                        sight.figures.push(self.figure(id, other, last));
                        sight.figures.len() as u32 - 1
                    }));
                }
            }
            sight.views.push((player, resident.hop, seen));
        }
        all.into_iter()
            .map(|(client, (sight, _))| (client, Sight { tick: self.world.tick(), ..sight }.into()))
            .collect()
    }

    fn figure(&self, id: Gid, body: Someone<'_>, last: Option<&Figure>) -> Figure {
        let stranger = self.border().is_proxy(body.id()).then(|| self.book.strangers.get(&id)).flatten();
        let [state, clip] =
            stranger.map_or_else(|| dress_of(&self.world, body.id()), |stranger| stranger.dress.words());
        let [full_health, radius, height] = [body.full_health(), body.radius(), body.height()];
        let is_current = |look: &&Arc<Look>| {
            (look.state.as_deref(), look.clip.as_deref(), &*look.faction) == (state, clip, body.faction())
                && [look.full_health, look.radius, look.height] == [full_health, radius, height]
        };
        let look = last.map(|last| &last.look).filter(is_current).cloned().unwrap_or_else(|| {
            let [kind, name, state, clip] =
                [body.kind(), body.name(), state, clip].map(|word| word.map(Arc::from));
            Look {
                kind,
                name,
                key: body.key(),
                faction: body.faction().into(),
                state,
                clip,
                full_health,
                radius,
                height,
            }
            .into()
        });
        Figure { id, position: body.position(), yaw: body.yaw(), health: body.health(), look }
    }
}
