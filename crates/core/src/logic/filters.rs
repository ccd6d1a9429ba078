//! Filters, which choose who sets a trigger off.

use super::Entities;
use super::circuit::Handle;
use super::dispatch::Input;
use super::targets::Targets;
use crate::level::{Device, FilterTest, name_matches};
use crate::population::PopulationView;

/// One test asks at most this many filters, which also ends a ring of them.
const MOST_FILTERS: u32 = 64;

impl Entities<'_> {
    pub(super) fn test_activator(&mut self, filter: u32, input: Input<'_>) {
        let passes =
            input.activator.is_some_and(|who| self.passes_filter(filter, who, &mut { MOST_FILTERS }));
        self.output(filter, if passes { "OnPass" } else { "OnFail" }, input.activator);
    }

    pub(super) fn passes(&self, entity: u32, filter: Option<&str>, who: Handle) -> bool {
        filter.is_none_or(|name| self.passes_named(entity, name, who, &mut { MOST_FILTERS }))
    }

    /// A filter that is missing, or is not simulated, passes everyone.
    fn passes_named(&self, asker: u32, name: &str, who: Handle, budget: &mut u32) -> bool {
        let filter = self
            .entities_called(&self.as_meant_by(asker, name))
            .into_iter()
            .find(|&filter| self.instance(filter).is_present);
        filter.is_none_or(|filter| self.passes_filter(filter, who, budget))
    }

    fn passes_filter(&self, filter: u32, who: Handle, budget: &mut u32) -> bool {
        let (Device::Filter { test, negated }, 1..) = (self.catalog.wiring.device(filter), *budget) else {
            return true;
        };
        *budget -= 1;
        let matches = match test {
            FilterTest::Name(name) if name.eq_ignore_ascii_case("!player") => {
                who.being().is_some_and(|id| self.is_player(id))
            }
            FilterTest::Name(name) => {
                self.name_of(who).is_some_and(|own| name_matches(&self.as_meant_by(filter, name), &own))
            }
            FilterTest::Class(class) => self.has_class(who, class),
            FilterTest::All(filters) => {
                filters.iter().all(|name| self.passes_named(filter, name, who, budget))
            }
            FilterTest::Any(filters) => {
                filters.iter().any(|name| self.passes_named(filter, name, who, budget))
            }
        };
        matches != *negated
    }
}
