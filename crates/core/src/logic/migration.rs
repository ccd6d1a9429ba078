//! Migrates a world's entities to a level that may have been edited.

use std::collections::BTreeSet;

use denizen_nav::RateChange;

use super::circuit::{Circuit, Handle, Instance, Memory, News};
use super::queue::{Address, Queued};
use crate::level::PerEntity;

/// From an entity's old index to its new one.
pub(crate) type Renumbering<'a> = &'a dyn Fn(u32) -> Option<u32>;

impl Handle {
    pub(crate) fn migrated(self, entity: Renumbering<'_>) -> Option<Self> {
        if let Self::Entity(index) = self { entity(index).map(Self::Entity) } else { Some(self) }
    }
}

impl Queued {
    pub(super) fn migrated(mut self, entity: Renumbering<'_>) -> Option<Self> {
        let message = &mut self.message;
        if let Address::Direct(handle) = &mut message.to {
            *handle = handle.migrated(entity)?;
        }
        message.activator = message.activator.and_then(|old| old.migrated(entity));
        message.caller = message.caller.and_then(|old| old.migrated(entity));
        self.trail = self.trail.map(|_| Default::default());
        Some(self)
    }
}

impl Instance {
    /// `None` if it cannot do without an entity that has gone.
    fn migrated(mut self, entity: Renumbering<'_>) -> Option<Self> {
        match &mut self.memory {
            Memory::Gate(sources) => *sources = sources.iter().filter_map(|&source| entity(source)).collect(),
            Memory::Tram(ride) => ride.corner = entity(ride.corner)?,
            #[rustfmt::skip]
            Memory::Nothing | Memory::Npc(_) | Memory::Item(_) | Memory::Trigger(_) | Memory::Relay { .. }
            | Memory::Timer { .. } | Memory::Counter { .. } | Memory::Flag(_) | Memory::Listener(_)
            | Memory::Case { .. } | Memory::Compare { .. } | Memory::Maker(_) | Memory::Door { .. }
            | Memory::Platform { .. } | Memory::Health(_) => {}
        }
        Some(self)
    }
}

impl Circuit {
    /// `entity` finds those that are still in the level, and `is_unchanged` says which of those keep their state.
    /// Returns the entities that are to start afresh.
    pub fn migrate(
        &mut self,
        count: usize,
        entity: Renumbering<'_>,
        is_unchanged: &dyn Fn(u32) -> bool,
    ) -> Vec<u32> {
        let mut fresh: BTreeSet<u32> = (0..count as u32).collect();
        for (old, instance) in std::mem::replace(&mut self.instances, PerEntity::new(count)).into_entries() {
            let Some(new) = entity(old) else { continue };
            let is_kept = is_unchanged(old) || matches!(instance.memory, Memory::Npc(_));
            let fixture = instance.copy.fixture;
            match instance.migrated(entity).filter(|_| is_kept) {
                Some(instance) => {
                    self.instances[new] = instance;
                    fresh.remove(&new);
                }
                None => {
                    self.instances[new].copy.fixture = fixture;
                    fresh.insert(new);
                }
            }
        }
        let fresh = Vec::from_iter(fresh);
        let kept = |old: u32| entity(old).filter(|new| fresh.binary_search(new).is_err());
        self.alarms =
            self.alarms.iter().filter_map(|&(tick, due, old)| Some((tick, due, kept(old)?))).collect();
        for member in self.members.values_mut() {
            member.entity = member.entity.and_then(entity);
            member.maker = member.maker.and_then(kept);
        }
        self.queue.migrate(entity);
        self.news.retain_mut(|news| match news {
            News::Output { from, .. } => from.migrated(entity).map(|new| *from = new).is_some(),
            News::Harmed { entity: old, .. } => kept(*old).map(|new| *old = new).is_some(),
            News::Arrived(_) | News::Died(_) | News::Left(_) => true,
        });
        fresh
    }

    pub fn change_rate(&mut self, change: RateChange) {
        #[rustfmt::skip]
        let Self {
            instances, queue, alarms,
            batches: _, class_feelings: _, members: _, names: _, enrolled: _, watchers: _, news: _, cause: _, reported: _, random: _, globals: _,
        } = self;
        queue.change_rate(change);
        *alarms = alarms.iter().map(|&(tick, due, entity)| (change.tick(tick), due, entity)).collect();
        for instance in instances.values_mut() {
            change.convert(instance.alarm.as_mut().map(|(tick, _)| tick));
        }
    }
}
