//! The gateway's reader and the zones take seeded mutations of the fuzzer's seeds without a panic.

#[path = "../../../../fuzz/src/mutants.rs"]
mod mutants;
#[path = "../../../../fuzz/src/wire.rs"]
mod wire;

use crate::dice::Dice;

#[test]
fn no_mutant_of_a_clients_messages_does_harm() {
    mutants::check("wire", |bytes| {
        wire::converse(bytes).inspect_err(|refusal| println!("{refusal:?}")).is_ok()
    });
}
