//! What a path may do.

use denizen_nav::path::Limits;
use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::level::Level;
use crate::value::within;

/// Limits on a path, in metres. None needs a rebake. Those left unset are the kind's.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PathOptions {
    pub(crate) step_height: Option<f32>,
    pub(crate) max_climb: Option<f32>,
    pub(crate) max_drop: Option<f32>,
    pub(crate) max_jump: Option<f32>,
    pub(crate) max_distance: Option<f32>,
    pub(crate) partial: Option<bool>,
    pub(crate) shortest: Option<bool>,
    pub(crate) ladders: Option<bool>,
    pub(crate) doors: Option<bool>,
    pub(crate) area_costs: Vec<(String, f32)>,
}

macro_rules! options {
    ($($(#[$doc:meta])* $name:ident($sort:ty);)*) => {
        $(
            $(#[$doc])*
            #[must_use]
            pub fn $name(self, value: $sort) -> Self {
                Self { $name: Some(value), ..self }
            }
        )*

        pub(crate) fn overlaid(&self, over: &Self) -> Self {
            Self { $($name: over.$name.or(self.$name),)* area_costs: [&self.area_costs[..], &over.area_costs[..]].concat() }
        }
    };
}

impl PathOptions {
    /// Nothing set.
    pub fn new() -> Self {
        Self::default()
    }

    options! {
        /// The highest step to walk up or down: by default the level's, which is 18 units or 0.45 m.
        step_height(f32);
        /// The highest ledge to climb, up to 16: none by default.
        max_climb(f32);
        /// The highest ledge to drop from, up to 16: none by default.
        max_drop(f32);
        /// The longest jump across a gap, from take-off to landing, up to 5: none by default.
        max_jump(f32);
        /// The longest path: any by default.
        max_distance(f32);
        /// Whether to go as near as possible to a goal that is out of reach: no by default.
        partial(bool);
        /// Whether to search longer for a shorter path: no by default.
        shortest(bool);
        /// Whether to use ladders: yes by default.
        ladders(bool);
        /// Whether to go through doors that must first be opened: yes by default.
        doors(bool);
    }

    /// What a metre costs in one of the level's areas, or in `ground` or `water`: 1 by default.
    /// An area that the level lacks is ignored, so that one kind can serve many levels.
    #[must_use]
    pub fn area_cost(mut self, area: &str, cost: f32) -> Self {
        self.area_costs.push((area.to_owned(), cost));
        self
    }

    /// Keeps out of an area.
    #[must_use]
    pub fn avoid(self, area: &str) -> Self {
        self.area_cost(area, f32::INFINITY)
    }

    /// These options laid over `base`.
    pub(crate) fn limits(&self, base: &Limits, level: &Level) -> Result<Limits> {
        let length =
            |what, value: Option<f32>| value.map(|value| within(what, value, 0.0, f32::INFINITY)).transpose();
        let mut area_costs = base.area_costs.clone();
        for (name, cost) in &self.area_costs {
            let cost = within(&format!("the cost of `{name}`"), *cost, 0.01, f32::INFINITY)?;
            if let Some(area) = level.area(name) {
                area_costs.retain(|known| known.0 != area);
                area_costs.push((area, if cost.is_finite() { cost.min(1e4) } else { cost }));
            }
        }
        Ok(Limits {
            step_height: length("the step height", self.step_height)?.or(base.step_height),
            max_climb: length("the maximum climb", self.max_climb)?.unwrap_or(base.max_climb),
            max_drop: length("the maximum drop", self.max_drop)?.unwrap_or(base.max_drop),
            max_jump: length("the maximum jump", self.max_jump)?.unwrap_or(base.max_jump),
            max_distance: length("the maximum distance", self.max_distance)?.unwrap_or(base.max_distance),
            partial: self.partial.unwrap_or(base.partial),
            shortest: self.shortest.unwrap_or(base.shortest),
            ladders: self.ladders.unwrap_or(base.ladders),
            doors: self.doors.unwrap_or(base.doors),
            area_costs,
            size: base.size,
        })
    }
}
