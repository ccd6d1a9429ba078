//! What a `$sequence` or an `$animation` asks for.

use std::collections::BTreeMap;
use std::path::PathBuf;

use glam::{BVec3, Vec3};

use super::words::Word;
use crate::model::ClipFacts;

/// Indices of `$animation`s or `$sequence`s, by their names in lower case.
pub type Names = BTreeMap<String, usize>;

/// Where the SMD's space lies in the model's. What is not set has no effect.
#[derive(Clone, Copy, Default)]
pub struct Placement {
    pub origin: Option<Vec3>,
    /// Degrees about Z, beyond the quarter turn that the compiler always makes.
    pub turn: Option<f32>,
    pub scale: Option<f32>,
}

/// An SMD, or an earlier `$animation`.
#[derive(Clone)]
pub struct Reference {
    pub name: Word,
    pub path: Option<PathBuf>,
    pub animation: Option<usize>,
}

/// How to make frames of an SMD.
#[derive(Clone, Default)]
pub struct Treatment {
    pub placement: Placement,
    pub fps: Option<f32>,
    pub looping: bool,
    /// The first and last frames to keep, by the SMD's `time`.
    pub range: Option<(i32, i32)>,
    pub length: Option<usize>,
    pub reversed: bool,
    /// Its frames are differences to add to another clip's.
    pub is_delta: bool,
    /// The frame at which each stretch of even travel ends, and the axes along which it is taken out.
    pub travel: Vec<(usize, BVec3)>,
    /// Axes on which the root is held still.
    pub held: BVec3,
}

pub struct Sequence {
    pub name: Word,
    pub references: Vec<Reference>,
    /// Of the grid that the references make.
    pub blend_width: Option<usize>,
    /// The `$origin` and `$scale` in force where it was written.
    pub surroundings: Placement,
    pub treatment: Treatment,
    /// Without `index`, `fps`, `frames` and `looping`, which depend on other things.
    pub facts: ClipFacts,
    /// It uses a macro that is not defined, which may hold its files or its braces.
    pub lacks_macro: bool,
}

impl Placement {
    fn or(self, other: Self) -> Self {
        Self {
            origin: self.origin.or(other.origin),
            turn: self.turn.or(other.turn),
            scale: self.scale.or(other.scale),
        }
    }
}

impl Treatment {
    /// With a sequence's options on top of its animation's.
    pub fn then(&self, later: &Self) -> Self {
        Self {
            placement: later.placement.or(self.placement),
            fps: later.fps.or(self.fps),
            looping: self.looping || later.looping,
            range: later.range.or(self.range),
            length: later.length.or(self.length),
            reversed: self.reversed != later.reversed,
            is_delta: self.is_delta || later.is_delta,
            travel: if later.travel.is_empty() { self.travel.clone() } else { later.travel.clone() },
            held: self.held | later.held,
        }
    }
}

impl Sequence {
    pub fn new(name: Word, surroundings: Placement) -> Self {
        Self {
            facts: ClipFacts { name: name.text.clone(), ..ClipFacts::default() },
            name,
            references: Vec::new(),
            blend_width: None,
            surroundings,
            treatment: Treatment::default(),
            lacks_macro: false,
        }
    }

    /// Its own options, in its surroundings.
    pub fn whole_treatment(&self) -> Treatment {
        Treatment { placement: self.treatment.placement.or(self.surroundings), ..self.treatment.clone() }
    }
}
