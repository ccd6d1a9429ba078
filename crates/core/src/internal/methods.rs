//! The methods that sibling crates need on public types. Users cannot name these traits, and so cannot call them.

#![expect(missing_docs, reason = "each is described where it is defined")]

use std::sync::Arc;
use std::time::Instant;

use super::*;
use crate::api::*;

/// A trait whose methods are the type's own of the same names.
macro_rules! lend {
    ($name:ident for $owner:ty { $(fn $method:ident($($argument:ident: $sort:ty),*) -> $answer:ty;)* }) => {
        pub trait $name: Sized {
            $(fn $method($($argument: $sort),*) -> $answer;)*
        }

        impl $name for $owner {
            $(fn $method($($argument: $sort),*) -> $answer { <$owner>::$method($($argument),*) })*
        }
    };
}

lend!(LevelInternals for Level {
    fn from_data(data: LevelData) -> Result<Self>;
    fn data(self: &Self) -> &LevelData;
    fn with_bakes(self: &Self) -> LevelData;
});

lend!(TerrainInternals for Terrain {
    fn into_map(self: Self) -> HeightMap;
});

lend!(ModelInternals for Model {
    fn from_data(data: ModelData) -> Self;
});

lend!(WorldInternals for World {
    fn new(blueprint: Arc<Blueprint>, seed: Seed) -> Result<Self>;
    fn with_only(blueprint: Arc<Blueprint>, seed: Seed, is_wanted: &dyn Fn(u32) -> bool) -> Result<Self>;
    fn reload(self: &mut Self, blueprint: Arc<Blueprint>) -> Result<Vec<Problem>>;
    fn change_tape(self: &mut Self, owner: &TapeOwner, is_taping: bool) -> Option<Tape>;
    fn play_back(self: &mut Self, entry: &TapeEntry) -> bool;
    fn at_border(self: &mut Self, input: BorderInput) -> Result<BorderAnswer>;
    fn effort(self: &Self) -> Effort;
    fn keyframe(self: &Self) -> Vec<u8>;
});

lend!(ValueInternals for Value {
    fn as_parameter(self: &Self) -> String;
    fn each_id(self: &Self, visit: &mut dyn FnMut(Id)) -> ();
    fn list_in(text: &str) -> Self;
    fn map(self: &Self, change: &dyn Fn(&Self) -> Self) -> Self;
});

lend!(MeInternals for Me<'_> {
    fn ration(self: &Self, function: u64) -> Ration;
    fn script_begins(self: &Self) -> Option<Instant>;
    fn script_ended(self: &Self, began: Instant) -> ();
    fn ran_away(self: &mut Self, function: u64) -> ();
});

lend!(NpcInternals for Npc<'_> {
    fn check_task(self: &Self, name: &str) -> Result<()>;
});

lend!(ObserverInternals for Observer {
    fn with_dormant(self: Self) -> Self;
    fn update_quietly(self: &mut Self, world: &World) -> Vec<u8>;
});

lend!(KindInternals for Kind {
    fn beside_words(self: Self, words: ScriptWords) -> Self;
    fn replace_part(self: Self, name: &str, node: Node) -> Self;
    fn written_at(self: Self, file: &str, line: u32) -> Self;
});

lend!(NodeInternals for Node {
    fn written_at(self: Self, file: &str, line: u32) -> Self;
});

lend!(ConditionInternals for Condition {
    fn written_at(self: Self, file: &str, line: u32) -> Self;
});

lend!(LineInternals for Line {
    fn written_at(self: Self, file: &str, line: u32) -> Self;
});

lend!(SpotInternals for Spot {
    fn check(self: &Self) -> Result<()>;
    fn pastime(activity: &str) -> Self;
    fn places(self: &Self) -> Vec<glam::Vec3>;
    fn owner_name(self: &Self) -> Option<&str>;
    fn clips(self: &Self) -> Vec<&str>;
    fn label(self: &Self) -> String;
});

lend!(SceneInternals for Scene {
    fn written_at(self: Self, file: &str, line: u32) -> Self;
});

lend!(EntryInternals for SpawnEntry {
    fn written(self: Self, written: Written) -> Self;
});

lend!(PoolInternals for SpawnPool {
    fn written(self: Self, written: Written) -> Self;
});
