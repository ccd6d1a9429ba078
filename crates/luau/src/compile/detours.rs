//! Sends `^` and `for ... in` through the sandbox.
//!
//! Luau has no hook for either, yet the first calls the platform's `pow`, and the second visits a table in
//! an order that can depend on addresses. Each such instruction becomes a jump to a call at the end of its
//! function, so no other instruction moves.

use denizen_core::Result;

use super::bytecode::{Chunk, Constant, Function, op};
use crate::failure::script_error;

/// The global that works out `^`. No script can spell its name.
pub const POWER: &str = "(power)";
/// The global that is given the three values after `in`, and returns those to loop with.
pub const ITERATE: &str = "(iterate)";

/// For a function and three arguments.
const SPARE_REGISTERS: u8 = 4;
const LONGEST_JUMP: usize = 1 << 23;

pub fn insert(chunk: &mut Chunk) -> Result<()> {
    chunk.strings.extend([POWER.into(), ITERATE.into()]);
    let last = chunk.strings.len() as u32;
    chunk.functions.iter_mut().try_for_each(|function| insert_into(function, [last - 1, last]))
}

fn insert_into(function: &mut Function, names: [u32; 2]) -> Result<()> {
    let sites: Vec<_> =
        function.instructions().filter(|(_, [op, ..])| matches!(*op, op::POWER | op::BEGIN_FOR_IN)).collect();
    if sites.is_empty() {
        return Ok(());
    }
    let first_line = function.first_line;
    let too_big = || script_error("this function is too big; split it up").at_line(first_line);
    let spare = function.registers;
    function.registers = spare.checked_add(SPARE_REGISTERS).ok_or_else(too_big)?;
    let power = function.constants.len() as u32;
    let iterate = power + 1;
    function.constants.extend(names.map(Constant::String));
    for (at, [op, a, b, c]) in sites {
        let code = &mut function.code;
        code[at] = jump(at, code.len());
        let resume = if op == op::POWER {
            call(code, power, spare, &[b, c], &[a]);
            at + 1
        } else {
            call(code, iterate, spare, &[a, a + 1, a + 2], &[a, a + 1, a + 2]);
            code.push(u32::from_le_bytes([op, a, 0, 0]));
            (at + 1).wrapping_add_signed(i16::from_le_bytes([b, c]).into())
        };
        code.push(jump(code.len(), resume));
        function.lines.resize(code.len(), function.lines[at]);
    }
    if function.code.len() < LONGEST_JUMP { Ok(()) } else { Err(too_big()) }
}

fn jump(from: usize, to: usize) -> u32 {
    (to as u32).wrapping_sub(from as u32 + 1) << 8 | u32::from(op::LONG_JUMP)
}

fn call(code: &mut Vec<u32>, global: u32, spare: u8, arguments: &[u8], results: &[u8]) {
    let copy = |to, from| u32::from_le_bytes([op::MOVE, to, from, 0]);
    code.extend([u32::from_le_bytes([op::GET_GLOBAL, spare, 0, 0]), global]);
    code.extend(arguments.iter().zip(1..).map(|(&from, offset)| copy(spare + offset, from)));
    code.push(u32::from_le_bytes([op::CALL, spare, arguments.len() as u8 + 1, results.len() as u8 + 1]));
    code.extend(results.iter().zip(0..).map(|(&to, offset)| copy(to, spare + offset)));
}
