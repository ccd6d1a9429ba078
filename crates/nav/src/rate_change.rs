//! Converts ticks from one tick rate to another, and from one clock to another.

/// Ticks keep their order, and what lay in the future still does. 0 and `u64::MAX`, which stand for none and never,
/// stay as they are.
#[derive(Clone, Copy, Debug)]
pub struct RateChange {
    now: u64,
    /// What `now` becomes.
    then: u64,
    from: u32,
    to: u32,
}

impl RateChange {
    /// `now` is the present tick, at the rate `from`. Neither rate may be zero.
    pub fn new(now: u64, from: u32, to: u32) -> Self {
        let change = Self { now, then: now, from, to };
        change.onto(change.span(now))
    }

    /// For a clock at the same rate.
    pub fn shift(now: u64, then: u64) -> Self {
        Self::new(now, 1, 1).onto(then)
    }

    /// For a clock whose present tick is `then`.
    pub fn onto(self, then: u64) -> Self {
        Self { then, ..self }
    }

    /// For a number of ticks. It rounds up.
    pub fn span(self, ticks: u64) -> u64 {
        let converted = (u128::from(ticks) * u128::from(self.to)).div_ceil(self.from.into());
        converted.try_into().unwrap_or(u64::MAX)
    }

    pub fn tick(self, tick: u64) -> u64 {
        match tick {
            0 | u64::MAX => tick,
            _ if tick >= self.now => self.then.saturating_add(self.span(tick - self.now)),
            _ => self.then.saturating_sub(self.span(self.now - tick)).max(1).min(self.then),
        }
    }

    pub fn convert<'a>(self, ticks: impl IntoIterator<Item = &'a mut u64>) {
        for tick in ticks {
            *tick = self.tick(*tick);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ticks_keep_their_order_and_their_side_of_now() {
        for (from, to) in [(30, 60), (60, 30), (1000, 1), (1, 1000), (30, 20)] {
            for now in [0, 1, 7, 100] {
                let change = RateChange::new(now, from, to);
                for tick in 0..300 {
                    assert!(change.tick(tick) <= change.tick(tick + 1));
                    assert_eq!(change.tick(tick) > change.tick(now), tick > now);
                }
            }
        }
        assert_eq!(
            [0, 45, 120, u64::MAX].map(|tick| RateChange::new(90, 30, 60).tick(tick)),
            [0, 90, 240, u64::MAX]
        );
    }
}
