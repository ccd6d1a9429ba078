//! Whether a level's entities, as they were read back, refer only to what exists.

use denizen_nav::audit::{Audit, MOST_COUNTED, Modest, each, require};

use super::circuit::{Circuit, Handle, Instance, Memory, News};
use super::queue::{Address, Queued};
use crate::level::CASES;
use crate::roster::Scope;

pub(crate) fn entities_among(handles: impl IntoIterator<Item = Option<Handle>>) -> impl Iterator<Item = u32> {
    let entity = |handle| if let Handle::Entity(index) = handle { Some(index) } else { None };
    handles.into_iter().flatten().filter_map(entity)
}

impl Circuit {
    pub fn audit(&self, scope: Scope<'_>) -> Audit {
        #[rustfmt::skip]
        let Self {
            instances, members, enrolled, queue, alarms, news, cause,
            batches: _, class_feelings: _, names: _, watchers: _, reported: _, random: _, globals: _,
        } = self;
        require(*enrolled < MOST_COUNTED, "the count of named NPCs is out of range")?;
        require(cause.is_none(), "an input is being delivered between two steps")?;
        require(instances.is_sound(), "a copy is of no entity")?;
        each("entity", instances.iter(), |(_, instance)| instance.audit(scope))?;
        each("input", queue.iter(), |queued| queued.audit(scope))?;

        scope.entities(members.values().flat_map(|member| [member.entity, member.maker]).flatten())?;
        scope.entities(entities_among(news.iter().map(|news| match *news {
            News::Output { from, .. } => Some(from),
            News::Harmed { entity, .. } => Some(Handle::Entity(entity)),
            News::Arrived(_) | News::Died(_) | News::Left(_) => None,
        })))?;
        // One that its entity did not know of could never be cleared, and would ring for ever.
        let is_known = |&(tick, due, entity): &(u64, _, u32)| instances[entity].alarm == Some((tick, due));
        require(alarms.iter().all(is_known), "an alarm is not its entity's")
    }
}

impl Queued {
    fn audit(&self, scope: Scope<'_>) -> Audit {
        let message = &self.message;
        let to = if let Address::Direct(handle) = message.to { Some(handle) } else { None };
        let [landmark, looped_at] = self.trail.unwrap_or_default().handles();
        scope.entities(entities_among([to, message.activator, message.caller, landmark, looped_at]))
    }
}

impl Instance {
    fn audit(&self, scope: Scope<'_>) -> Audit {
        let Self { memory, moved, is_present: _, is_enabled: _, outlets: _, alarm: _, settings: _, copy: _ } =
            self;
        require(moved.is_in_bounds(), "an entity's place is out of range")?;
        match memory {
            Memory::Case { unpicked, .. } => {
                require(unpicked.iter().all(|&case| usize::from(case) < CASES.len()), "a case does not exist")
            }
            Memory::Tram(ride) => {
                require(
                    ride.position.is_modest() && ride.degrees.is_modest(),
                    "a tram's place is out of range",
                )?;
                scope.entities([ride.corner])
            }
            #[rustfmt::skip]
            Memory::Nothing | Memory::Npc(_) | Memory::Item(_) | Memory::Trigger(_) | Memory::Relay { .. }
            | Memory::Timer { .. } | Memory::Counter { .. } | Memory::Flag(_) | Memory::Listener(_)
            | Memory::Compare { .. } | Memory::Gate(_) | Memory::Maker(_) | Memory::Door { .. }
            | Memory::Platform { .. } | Memory::Health(_) => Ok(()),
        }
    }
}
