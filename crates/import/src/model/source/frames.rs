//! Decodes an animation's frames.

use denizen_core::Result;
use glam::{Quat, Vec3};
use half::f16;

use super::family::Member;
use crate::bytes::Record;
use crate::malformed;
use crate::model::mdl::unpack;
use crate::model::pose::Pose;
use crate::model::studio;

/// How a bone's track is stored.
const FIXED_POSITION: u8 = 0x1;
const FIXED_ROTATION_48: u8 = 0x2;
const MOVING_POSITION: u8 = 0x4;
const MOVING_ROTATION: u8 = 0x8;
const FIXED_ROTATION_64: u8 = 0x20;

const IS_STORED_BY_FRAME: i32 = 0x40;

/// Whether it is in a layout that is read: not version 49's by frame, nor version 45's sections.
pub fn is_readable(member: &Member, animation: Record) -> Result<bool> {
    let has_old_sections = member.header().int(4)? < 46 && animation.size(84)? != 0;
    Ok(animation.int(12)? & IS_STORED_BY_FRAME == 0 && !has_old_sections)
}

/// A run of frames that is stored on its own.
pub struct Section<'a> {
    tracks: Record<'a>,
    frames: usize,
}

/// `None` if any is in an `.ani` that is missing.
pub fn sections<'a>(
    member: &'a Member,
    animation: Record<'a>,
    frames: usize,
) -> Result<Option<Vec<Section<'a>>>> {
    let length = animation.size(84)?;
    let mut places = Vec::new();
    if length == 0 {
        places.push((animation.skip(52), frames));
    } else {
        let table = animation.follow(80)?;
        // A long animation keeps its last frame in a section of its own.
        let ordinary = if frames > length { frames - 1 } else { frames };
        for (nth, start) in (0..ordinary).step_by(length).enumerate() {
            places.push((table.skip(nth * 8), length.min(ordinary - start)));
        }
        if ordinary < frames {
            places.push((table.skip((frames / length + 1) * 8), 1));
        }
    }
    let mut sections = Vec::new();
    for (place, frames) in places {
        let base = match (place.int(0)?, &member.blocks) {
            (0, _) => animation,
            (block @ 1.., Some(blocks)) => {
                let listed = member.header().follow(356)?.skip((block as usize).saturating_mul(8));
                Record::new(blocks).skip(listed.size(0)?)
            }
            _ => return Ok(None),
        };
        sections.push(Section { tracks: base.offset(place.int(4)?), frames });
    }
    Ok(Some(sections))
}

/// Each bone relative to its parent, in the file's units and axes.
pub fn decode(member: &Member, sections: &[Section]) -> Result<Vec<Vec<Pose>>> {
    let bones = member.bone_records()?;
    let rest: Vec<Pose> = member.bones.iter().map(|bone| bone.rest).collect();
    let mut frames = Vec::new();
    for section in sections {
        let start = frames.len();
        frames.resize(start + section.frames, rest.clone());
        let (mut track, mut lowest) = (section.tracks, 0);
        loop {
            // Tracks are in the order of their bones. A still animation has one, for a bone that is not there.
            let index = usize::from(track.bytes::<1>(0)?[0]);
            let Some(&bone) = bones.get(index).filter(|_| index >= lowest) else { break };
            decode_track(track, bone, index, &mut frames[start..])?;
            lowest = index + 1;
            match track.short(2)? {
                0 => break,
                next => track = track.skip(next.into()),
            }
        }
    }
    Ok(frames)
}

fn decode_track(track: Record, bone: Record, index: usize, frames: &mut [Vec<Pose>]) -> Result<()> {
    let [_, flags] = track.bytes(0)?;
    let (has, count) = (|flag: u8| flags & flag != 0, frames.len());
    let mut data = track.skip(4);
    let mut rotations = Vec::new();
    if has(FIXED_ROTATION_48) {
        rotations = vec![rotation_48(data)?; count];
        data = data.skip(6);
    } else if has(FIXED_ROTATION_64) {
        rotations = vec![rotation_64(data)?; count];
        data = data.skip(8);
    } else if has(MOVING_ROTATION) {
        let angles = moving(data, bone.vector(60)?, bone.vector(84)?, count)?;
        rotations = angles.into_iter().map(studio::rotation).collect();
    }
    let mut positions = Vec::new();
    // The engine looks for each sort of position only after a rotation of the same sort.
    if has(FIXED_POSITION) {
        let part = |at| data.short(at).map(|bits| f16::from_bits(bits).to_f32());
        positions = vec![Vec3::new(part(0)?, part(2)?, part(4)?); count];
    } else if has(MOVING_POSITION) {
        let offsets = track.skip(if has(MOVING_ROTATION) { 10 } else { 4 });
        positions = moving(offsets, bone.vector(32)?, bone.vector(72)?, count)?;
    }
    for (frame, rotation) in frames.iter_mut().zip(rotations) {
        frame[index].rotation = rotation;
    }
    for (frame, position) in frames.iter_mut().zip(positions) {
        frame[index].position = position;
    }
    Ok(())
}

/// Three channels, each of which counts steps from its value at rest.
fn moving(offsets: Record, rest: Vec3, step: Vec3, count: usize) -> Result<Vec<Vec3>> {
    let mut values = vec![rest; count];
    for axis in 0..3 {
        let offset = offsets.short(axis * 2)? as i16;
        if offset <= 0 {
            continue;
        }
        let runs = offsets.offset(offset.into());
        // A first run of one frame stands for them all.
        let is_constant = runs.bytes(0)? == [1, 1];
        let steps = if is_constant { vec![runs.short(2)? as i16; count] } else { unpack(runs, count)? };
        for (value, steps) in values.iter_mut().zip(steps) {
            value[axis] += f32::from(steps) * step[axis];
        }
    }
    Ok(values)
}

fn rotation_48(data: Record) -> Result<Quat> {
    let (x, y, last) = (data.short(0)?, data.short(2)?, data.short(4)?);
    let parts =
        Vec3::new(f32::from(x) / 32_768.0, f32::from(y) / 32_768.0, f32::from(last & 0x7FFF) / 16_384.0);
    completed(parts - 1.0, last >> 15 == 1)
}

fn rotation_64(data: Record) -> Result<Quat> {
    let bits = u64::from_le_bytes(data.bytes(0)?);
    let parts = [0, 21, 42].map(|shift| (bits >> shift & 0x1F_FFFF) as f32 / 1_048_576.0);
    completed(Vec3::from(parts) - 1.0, bits >> 63 == 1)
}

/// Only the sign of the fourth part is stored.
fn completed(parts: Vec3, is_negative: bool) -> Result<Quat> {
    if parts.length_squared() > 1.01 {
        return Err(malformed("the file is damaged: a rotation is too long"));
    }
    let size = (1.0 - parts.length_squared()).max(0.0).sqrt();
    Ok(Quat::from_vec4(parts.extend(if is_negative { -size } else { size })))
}
