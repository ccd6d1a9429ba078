//! One animated property, at any time.

use denizen_core::Result;
use glam::DVec4;
use gltf::json::animation::{Interpolation, Sampler};

use crate::gltf::accessor::{Elements, Source};
use crate::gltf::schema::known;
use crate::malformed;

/// Keys are stored as `f32`, so one that is meant for a frame's time may fall just after it.
const TIME_SLACK: f64 = 1e-5;

/// Of vectors if `N` is 3, and of rotations if it is 4.
pub struct Curve<'a, const N: usize> {
    times: Elements<'a, 1>,
    values: Elements<'a, N>,
    interpolation: Interpolation,
}

impl<'a, const N: usize> Curve<'a, N> {
    pub fn open(source: &'a Source, sampler: &Sampler) -> Result<Self> {
        let times = source.elements(sampler.input.value())?;
        let values = source.elements(sampler.output.value())?;
        let interpolation = known(sampler.interpolation, "interpolation")?;
        let per_key = if interpolation == Interpolation::CubicSpline { 3 } else { 1 };
        if times.count == 0 || times.count.checked_mul(per_key) != Some(values.count) {
            return Err(malformed(format!(
                "a sampler has {} times but {} values",
                times.count, values.count
            )));
        }
        Ok(Self { times, values, interpolation })
    }

    pub fn at(&self, time: f64) -> Result<[f64; N]> {
        let (mut key, mut beyond) = (0, self.times.count);
        while beyond - key > 1 {
            let middle = key.midpoint(beyond);
            if self.times.get(middle)?[0] <= time + TIME_SLACK { key = middle } else { beyond = middle }
        }
        let is_cubic = self.interpolation == Interpolation::CubicSpline;
        let value = |key: usize| self.values.get(if is_cubic { key * 3 + 1 } else { key });
        let ([start], from) = (self.times.get(key)?, value(key)?);
        if beyond == self.times.count || time <= start || self.interpolation == Interpolation::Step {
            return Ok(from);
        }
        let (span, to) = (self.times.get(beyond)?[0] - start, value(beyond)?);
        let t = (time - start) / span;
        if is_cubic {
            let (leaving, arriving) = (self.values.get(key * 3 + 2)?, self.values.get(beyond * 3)?);
            let (eased, u) = (t * t * (3.0 - 2.0 * t), 1.0 - t);
            return Ok(std::array::from_fn(|n| {
                from[n] + (to[n] - from[n]) * eased + span * t * u * (leaving[n] * u - arriving[n] * t)
            }));
        }
        let (a, b) = if N == 4 { arc_weights(&from, &to, t) } else { (1.0 - t, t) };
        Ok(std::array::from_fn(|n| from[n] * a + to[n] * b))
    }
}

/// The weights that turn one quaternion evenly into another, the short way round.
fn arc_weights(from: &[f64], to: &[f64], t: f64) -> (f64, f64) {
    let cosine = DVec4::from_slice(from).dot(DVec4::from_slice(to));
    if cosine.abs() > 0.9999 {
        return (1.0 - t, t * cosine.signum());
    }
    let angle = libm::acos(cosine.abs());
    let weight = |share: f64| libm::sin(share * angle) / libm::sin(angle);
    (weight(1.0 - t), weight(t) * cosine.signum())
}
