//! Every reader takes seeded mutations of the fuzzer's seeds without a panic.

#[path = "../../../../../fuzz/src/mutants.rs"]
mod mutants;

use super::*;
use crate::support::Dice;
use mutants::check;

macro_rules! survive_mutations {
    ($($target:ident)*) => {$(
        #[test]
        fn $target() {
            check(stringify!($target), |bytes| readers::$target(bytes).inspect_err(|error| println!("{error}")).is_ok());
        }
    )*};
}

survive_mutations!(map vmf game_files bsp obj gltf gltf_model mdl source_mdl vpk qc heights table manifest console luau);

#[test]
#[cfg(feature = "inspector")]
fn request() {
    let folder = folder_with(&[("a b.glb", "")]);
    check("request", |bytes| denizen_inspector::internal::read_visit(bytes, folder.path()) > 0);
}
