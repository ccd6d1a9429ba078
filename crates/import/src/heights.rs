//! Height maps: a greyscale PNG, or raw samples of 16 bits.

use std::path::{Path, PathBuf};

use denizen_core::internal::{HeightMap, MOST_SAMPLES, TerrainInternals, check_terrain};
use denizen_core::{Error, Problem, Result, Severity, Terrain};

use crate::file::{read_bytes, recognise};
use crate::{malformed, too_many};

/// A file of heights, and how they lie in the world. Lengths are in metres.
#[derive(Clone, Debug, Default)]
pub struct HeightFile {
    pub path: PathBuf,
    pub spacing: f32,
    pub heights: [f32; 2],
    pub corner: Option<[f32; 2]>,
    pub hole: Option<u16>,
    /// The last row has the least Z.
    pub is_flipped: bool,
    /// These two are for a raw file, which is square unless told otherwise.
    pub columns: Option<u32>,
    pub is_big_endian: bool,
}

impl HeightFile {
    pub fn read(&self, problems: &mut Vec<Problem>) -> Result<HeightMap> {
        let mut warn = |message: &str| {
            problems.push(Problem::new(Severity::Warning, message, &self.path.display().to_string(), None))
        };
        self.decode(&mut warn).map_err(|error| error.in_file(self.path.display()))
    }

    fn decode(&self, warn: &mut dyn FnMut(&str)) -> Result<HeightMap> {
        let bytes = read_bytes(&self.path, MOST_SAMPLES as u64 * 2)?;
        let (columns, mut samples) = match recognise(&bytes) {
            _ if bytes.is_empty() => return Err(malformed("the file is empty")),
            _ if bytes.starts_with(b"\x89PNG") => of_png(&bytes, warn)?,
            Some(other) if !is_raw(&self.path) || bytes.starts_with(b"version https://git-lfs") => {
                return Err(malformed(format!("not a height map: it is {other}")));
            }
            _ if !is_raw(&self.path) => {
                return Err(malformed(
                    "not a height map: it is no PNG, and a raw one's name must end in .r16 or .raw",
                ));
            }
            _ => self.of_raw(&bytes)?,
        };
        if self.is_flipped {
            samples = samples.chunks(columns as usize).rev().flatten().copied().collect();
        }
        let mut terrain =
            Terrain::new(columns, &samples).spacing(self.spacing).heights(self.heights[0], self.heights[1]);
        if let Some([x, z]) = self.corner {
            terrain = terrain.corner(x, z);
        }
        if let Some(hole) = self.hole {
            terrain = terrain.hole(hole);
        }
        let map = terrain.into_map();
        check_terrain(&map)?;
        Ok(map)
    }

    fn of_raw(&self, bytes: &[u8]) -> Result<(u32, Vec<u16>)> {
        let (pairs, odd) = bytes.as_chunks::<2>();
        let columns = self.columns.map_or(pairs.len().isqrt(), |columns| columns as usize).max(1);
        if !odd.is_empty()
            || !pairs.len().is_multiple_of(columns)
            || (self.columns.is_none() && columns.pow(2) != pairs.len())
        {
            let shape = self.columns.map_or("a square; give its `columns`".to_owned(), |columns| {
                format!("whole rows of {columns}; it may be cut short")
            });
            return Err(malformed(format!("its {} bytes are not 16-bit samples in {shape}", bytes.len())));
        }
        let sample = if self.is_big_endian { u16::from_be_bytes } else { u16::from_le_bytes };
        let samples: Vec<u16> = pairs.iter().copied().map(sample).collect();
        // Ground changes little from one sample to the next, and bytes in the wrong order make it noise.
        let roughness = |turn: fn(u16) -> u16| -> u64 {
            samples.windows(2).map(|pair| u64::from(turn(pair[0]).abs_diff(turn(pair[1])))).sum()
        };
        let as_read = roughness(|sample| sample);
        if as_read > samples.len() as u64 * 4096 && as_read > roughness(u16::swap_bytes) * 4 {
            let other = if self.is_big_endian { "little" } else { "big" };
            return Err(malformed(format!(
                "its bytes are in the other order; set `byte_order = \"{other}\"`"
            )));
        }
        Ok((columns as u32, samples))
    }
}

fn is_raw(path: &Path) -> bool {
    matches!(crate::extension(path).as_str(), "r16" | "raw")
}

fn of_png(bytes: &[u8], warn: &mut dyn FnMut(&str)) -> Result<(u32, Vec<u16>)> {
    /// Deflate cannot do better than this.
    const BEST_RATIO: usize = 1100;
    let damaged = |error: png::DecodingError| -> Error {
        malformed(format!("the PNG is cut short or damaged: {error}"))
    };
    let mut decoder = png::Decoder::new(bytes);
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().map_err(damaged)?;
    let (width, height) = reader.info().size();
    if u64::from(width) * u64::from(height) > MOST_SAMPLES as u64 {
        return Err(too_many(MOST_SAMPLES, "samples"));
    } else if reader.info().raw_bytes() / BEST_RATIO > bytes.len() {
        return Err(malformed("the PNG is cut short"));
    }
    let mut pixels = vec![0; reader.output_buffer_size()];
    let frame = reader.next_frame(&mut pixels).map_err(damaged)?;
    let depth = if frame.bit_depth == png::BitDepth::Sixteen { 2 } else { 1 };
    if depth == 1 {
        warn("it has 8 bits for each sample, so the ground will be in terraces; export it with 16");
    }
    let pixels = pixels[..frame.buffer_size()].chunks_exact(frame.color_type.samples() * depth);
    // An exporter may write grey as three equal colours, or use only the red.
    let is_coloured = |pixel: &[u8]| {
        let [red, green, blue] = [0, 1, 2].map(|channel| &pixel[channel * depth..][..depth]);
        green != blue || (red != green && green.iter().any(|&byte| byte != 0))
    };
    if frame.color_type.samples() >= 3 && pixels.clone().any(is_coloured) {
        return Err(malformed("the PNG is in colour; export the heights as 16-bit grey"));
    }
    Ok((width, pixels.map(|pixel| u16::from_be_bytes([pixel[0], pixel[depth - 1]])).collect()))
}
