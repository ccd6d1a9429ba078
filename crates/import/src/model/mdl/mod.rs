//! GoldSrc's compiled models, version 10. Bare numbers here are the offsets of fields in their records.

pub mod activities;
mod container;
mod frames;

use std::path::Path;

use denizen_core::Result;
use denizen_core::internal::{AttachmentData, ClipData, Hull, ModelData};
use glam::{Quat, Vec3};

use super::pose::{Pose, PoseBudget, hull_around};
use super::{ClipFacts, EventFacts, MAX_BONES, MAX_CLIPS, MAX_EVENTS, MAX_MDL_BYTES, ModelFacts, studio};
use crate::bytes::Record;
use crate::report::{Report, excerpt};
use crate::{Scope, malformed, too_many};
use frames::Skeleton;
pub use frames::unpack;

const MAX_BODY_PARTS: usize = 256;
const MAX_GROUPS: usize = 100;

pub fn load(
    path: &Path,
    bytes: &[u8],
    scope: &Scope,
    scale: f32,
    report: &Report,
) -> Result<(ModelData, ModelFacts)> {
    container::check(bytes, container::MODEL)?;
    let header = Record::new(bytes);
    let bones = header.table([140, 144], 112, "bones")?;
    let sequences = header.table([164, 168], 176, "sequences")?;
    let parts = header.table([204, 208], 76, "body parts")?;
    if bones.is_empty() {
        return Err(malformed("the file has no bones; if it holds textures, name the one without the `t`"));
    }
    let limits = [
        (&bones, MAX_BONES, "bones"),
        (&sequences, MAX_CLIPS, "sequences"),
        (&parts, MAX_BODY_PARTS, "body parts"),
    ];
    if let Some(&(_, limit, things)) = limits.iter().find(|(list, limit, _)| list.len() > *limit) {
        return Err(too_many(limit, things));
    }
    let skeleton = Skeleton::read(&bones)?;
    let groups = sequence_groups(path, scope, header, report)?;

    let mut model = ModelData { bones: skeleton.names.clone(), ..ModelData::default() };
    let other = vec![("version", container::VERSION as usize), ("bones", bones.len())];
    let mut facts =
        ModelFacts { format: "mdl (GoldSrc)", sequences: sequences.len(), other, ..ModelFacts::default() };
    let mut budget = PoseBudget::default();
    for (index, &sequence) in sequences.iter().enumerate() {
        let written = describe(index, sequence)?;
        facts.events += written.events.len();
        if facts.events > MAX_EVENTS {
            return Err(too_many(MAX_EVENTS, "events"));
        }
        let group = match sequence.size(156)?.checked_sub(1).map(|nth| groups.get(nth)) {
            None => Some(header),
            Some(Some(group)) => group.as_deref().map(Record::new),
            Some(None) => {
                return Err(malformed(format!(
                    "sequence `{}` is in a group that is not listed",
                    excerpt(&written.name)
                )));
            }
        };
        let frames = group.map(|group| skeleton.frames(sequence, group, &mut budget)).transpose()?;
        let mut clip = studio::clip(&written, activities::name(sequence.size(40)?))?;
        animate(&mut clip, frames.unwrap_or_default(), sequence.vector(76)?, scale);
        model.clips.push(clip);
        facts.clips.push(written);
    }

    for (index, attachment) in header.table([212, 216], 88, "attachments")?.into_iter().enumerate() {
        let bone = attachment.size(36)?;
        if bone >= bones.len() {
            return Err(malformed(format!("attachment {index} is on bone {bone}, of {}", bones.len())));
        }
        let offset = (attachment.vector(40)? * scale).into();
        model.attachments.push(AttachmentData { name: index.to_string(), bone, offset });
    }
    for part in &parts {
        model.body_groups.push((part.text::<64>(0)?, part.size(64)? as u32));
    }
    model.eye_height = Some(header.float(84)? * scale).filter(|&height| height > 0.0);
    model.hull = match studio::hull_of_box(header.vector(88)?, header.vector(100)?, scale) {
        None => hull_of_mesh(&parts, &model.clips, scale)?,
        stated => stated,
    };
    Ok((model, facts))
}

/// The files of groups 1 and up. The engine goes by their stored paths, which suit only a game's folder.
fn sequence_groups(
    path: &Path,
    scope: &Scope,
    header: Record,
    report: &Report,
) -> Result<Vec<Option<Vec<u8>>>> {
    let count = header.size(172)?;
    if count > MAX_GROUPS {
        return Err(too_many(MAX_GROUPS, "sequence groups"));
    }
    let (mut groups, mut total) = (Vec::new(), 0);
    for number in 1..count {
        let name = format!("{}{number:02}.mdl", path.file_stem().unwrap_or_default().to_string_lossy());
        let found = scope.find(path.parent().unwrap_or(path), &name)?;
        let group = found.map(|path| container::open(&path, container::SEQUENCE_GROUP)).transpose()?;
        match &group {
            Some(bytes) => total += bytes.len() as u64,
            None => report.warn(None, format!("`{name}` is missing, so the clips in it have no poses")),
        }
        if total > MAX_MDL_BYTES {
            return Err(too_many((MAX_MDL_BYTES >> 20) as usize, "MiB of sequence groups"));
        }
        groups.push(group);
    }
    Ok(groups)
}

fn describe(index: usize, sequence: Record) -> Result<ClipFacts> {
    let events = sequence.table([48, 52], 76, "events")?.into_iter().map(|event| {
        Ok(EventFacts {
            name: event.int(4)?.to_string(),
            frame: event.int(0)?,
            options: event.text::<64>(12)?,
        })
    });
    let activity = Some(sequence.size(40)?).filter(|&number| number != 0);
    Ok(ClipFacts {
        index,
        name: sequence.text::<32>(0)?,
        activity: activity.map(|number| number.to_string()),
        weight: activity.and(Some(sequence.int(44)?)),
        fps: sequence.float(32)?,
        frames: Some(sequence.size(56)?),
        looping: sequence.int(36)? & 1 == 1,
        events: events.collect::<Result<_>>()?,
    })
}

fn animate(clip: &mut ClipData, frames: Vec<Vec<Pose>>, movement: Vec3, scale: f32) {
    clip.motion = studio::motion(&[Vec3::ZERO, movement], scale);
    let last = frames.len().saturating_sub(1).max(1) as f32;
    for (nth, frame) in frames.into_iter().enumerate() {
        // Motion is along the ground, so a rise that the compiler took out goes back into the poses.
        let rise = Pose { position: Vec3::Z * movement.z * nth as f32 / last, ..Pose::default() };
        clip.frames
            .push(frame.into_iter().map(|pose| studio::to_model_space(rise * pose, scale).into()).collect());
    }
}

/// Of the first choice in each body part, as the model stands idle.
fn hull_of_mesh(parts: &[Record], clips: &[ClipData], scale: f32) -> Result<Option<Hull>> {
    let idle = clips.iter().filter(|clip| clip.activity.as_deref() == Some("idle"));
    let Some(frame) = idle.chain(clips).find_map(|clip| clip.frames.first()) else { return Ok(None) };
    let mut points = Vec::new();
    for part in parts {
        let Some(&mesh) = part.table([64, 72], 112, "meshes")?.first() else { continue };
        let owners = mesh.table([80, 84], 1, "vertices")?;
        for (vertex, owner) in mesh.table([80, 88], 12, "vertices")?.into_iter().zip(owners) {
            let [bone] = owner.bytes(0)?;
            let bone = frame.get(usize::from(bone)).ok_or_else(|| malformed("a vertex is on no bone"))?;
            let pose = Pose { position: bone.position.into(), rotation: Quat::from_array(bone.rotation) };
            points.push(pose.place(vertex.vector(0)? * scale));
        }
        // Only the box matters, so a part leaves two points behind.
        points =
            crate::entity::box_around(points.into_iter()).map_or(Vec::new(), |(low, high)| vec![low, high]);
    }
    Ok(hull_around(points.into_iter()))
}
