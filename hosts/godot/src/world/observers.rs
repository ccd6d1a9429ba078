//! The world's observers, which must hear of each step and each jump.

use denizen::Observer;
use godot::prelude::*;

use super::DenizenWorld;
use crate::convert::whole;
use crate::failure::reported;
use crate::feed::DenizenObserver;

#[godot_api(secondary)]
impl DenizenWorld {
    /// A feed for one client, of those whose visibility masks share a bit with `phases`.
    /// `with_reasons` adds the events that only explain, such as states and orders.
    #[func]
    fn create_observer(
        &mut self,
        #[opt(default = 0xffff_ffff)] phases: i64,
        #[opt(default = false)] with_reasons: bool,
    ) -> Option<Gd<DenizenObserver>> {
        let observer = Observer::new().phases(reported(whole("the mask", phases))?);
        let observer =
            DenizenObserver::new(self.to_gd(), if with_reasons { observer.with_reasons() } else { observer });
        self.observers.push(observer.instance_id());
        Some(observer)
    }
}

fn each_observer(ids: &mut Vec<InstanceId>, act: impl Fn(&mut DenizenObserver)) {
    ids.retain(|&id| {
        Gd::<DenizenObserver>::try_from_instance_id(id)
            .map(|mut observer| act(&mut observer.bind_mut()))
            .is_ok()
    });
}

impl DenizenWorld {
    pub(super) fn prepare_observers(&mut self) {
        if let Some(run) = &self.run {
            each_observer(&mut self.observers, |observer| observer.before_step(&run.world));
        }
    }

    pub(super) fn restart_observers(&mut self) {
        each_observer(&mut self.observers, DenizenObserver::restart);
    }
}
