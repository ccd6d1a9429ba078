//! Open ground, from a height map.

use denizen_nav::HeightMap;
use denizen_nav::math::lift;

use crate::error::{Error, ErrorKind, Result};
use crate::value::{invalid, position, within};

/// In a terrain.
pub const MOST_SAMPLES: usize = 1 << 27;

/// Ground that is given as heights on a grid, for [`LevelBuilder::terrain`](crate::LevelBuilder::terrain).
///
/// ```
/// use denizen::{Level, Terrain};
///
/// // It rises along X by 10 m in 100.
/// let samples: Vec<u16> = (0..26 * 26).map(|index| index % 26 * 2621).collect();
/// let hill = Terrain::new(26, &samples).spacing(4.0).heights(0.0, 10.0);
/// let level = Level::builder().terrain(hill).block([-2.0, 0.0, -2.0], [2.0, 9.0, 2.0]).build()?;
/// # Ok::<(), denizen::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Terrain {
    map: HeightMap,
    corner: Option<[f32; 2]>,
}

impl Terrain {
    /// Rows of `columns` samples. A row runs along +X, and the first has the least Z.
    pub fn new(columns: u32, samples: &[u16]) -> Self {
        let samples = samples.iter().flat_map(|sample| sample.to_le_bytes()).collect();
        let (origin, range) = (Default::default(), [0.0, 655.35]);
        Self { map: HeightMap { columns, samples, origin, spacing: 1.0, range, hole: None }, corner: None }
    }

    /// The metres between samples: 1 by default.
    #[must_use]
    pub fn spacing(self, metres: f32) -> Self {
        Self { map: HeightMap { spacing: metres, ..self.map }, ..self }
    }

    /// The heights of the samples 0 and 65,535. By default a sample counts centimetres from 0.
    #[must_use]
    pub fn heights(self, lowest: f32, highest: f32) -> Self {
        Self { map: HeightMap { range: [lowest, highest], ..self.map }, ..self }
    }

    /// Where the first sample lies. By default the middle of the ground is at the origin.
    #[must_use]
    pub fn corner(self, x: f32, z: f32) -> Self {
        Self { corner: Some([x, z]), ..self }
    }

    /// There is no ground round the samples of this value, as at the mouth of a cave.
    #[must_use]
    pub fn hole(self, sample: u16) -> Self {
        Self { map: HeightMap { hole: Some(sample), ..self.map }, ..self }
    }

    pub(crate) fn into_map(self) -> HeightMap {
        let centred = self.map.squares().as_vec2() * self.map.spacing * -0.5;
        HeightMap { origin: self.corner.map_or(centred, Into::into), ..self.map }
    }
}

/// Refuses one that is ragged, too large or out of the world.
pub fn check_terrain(map: &HeightMap) -> Result<()> {
    let (count, columns) = (map.samples.len() / 2, map.columns as usize);
    if count > MOST_SAMPLES {
        return Err(Error::new(
            ErrorKind::Limit,
            format!("the terrain has more than {MOST_SAMPLES} samples"),
        ));
    }
    if columns < 2 || count / columns < 2 || !map.samples.len().is_multiple_of(columns * 2) {
        return Err(invalid(format!(
            "the terrain's {count} samples are not two or more whole rows of {columns}"
        )));
    }
    within("the terrain's spacing in metres", map.spacing, 0.1, 1000.0)?;
    position("the terrain's lowest corner", lift(map.origin, map.range[0]).into())?;
    position("the terrain's highest corner", map.bounds().max.into())?;
    within("the terrain's greatest height in metres", map.range[1], map.range[0], f32::MAX).map(drop)
}
