//! Finds, in bytecode, the globals that a file uses and the captured locals that its functions assign.

use std::collections::BTreeMap;

use super::bytecode::{Chunk, Constant, Function, op};

/// A capture that passes on one of the enclosing function's own captures.
const CAPTURE_OF_UPVALUE: u8 = 2;

/// A name on a line.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Mention {
    pub line: u32,
    pub name: String,
}

#[derive(Default)]
pub struct Survey {
    pub globals_read: Vec<Mention>,
    pub globals_assigned: Vec<Mention>,
    /// Stock conditions that `and` or `or` follows.
    pub conditions_before_operators: Vec<Mention>,
    pub functions: Vec<FunctionSurvey>,
}

pub struct FunctionSurvey {
    pub first_line: u32,
    /// By upvalue: where it, or a function nested in it, assigns a local from outside it.
    pub assigned: BTreeMap<u8, Mention>,
}

impl Survey {
    pub fn of(chunk: &Chunk) -> Option<Self> {
        let mut survey = Self::default();
        chunk.functions.iter().try_for_each(|function| survey.add(chunk, function))?;
        survey.globals_read.sort();
        survey.globals_assigned.sort();
        Some(survey)
    }

    fn add(&mut self, chunk: &Chunk, function: &Function) -> Option<()> {
        let mut assigned = BTreeMap::new();
        // The closure being made, and how many captures it has had.
        let (mut child, mut captures) = (0, 0u8);
        for (at, [op, a, b, c]) in function.instructions() {
            let mention =
                |string| Some(Mention { line: *function.lines.get(at)?, name: chunk.string(string)? });
            let global = |constant: u32| match function.constants.get(constant as usize)? {
                Constant::String(string) => mention(*string),
                _ => None,
            };
            let (wide, data) = (usize::from(u16::from_le_bytes([b, c])), function.code.get(at + 1));
            match op {
                op::GET_GLOBAL => self.globals_read.push(global(*data?)?),
                op::GET_IMPORT => self.globals_read.push(global(data? >> 20 & 1023)?),
                op::SET_GLOBAL => self.globals_assigned.push(global(*data?)?),
                op::SET_UPVALUE => {
                    assigned.entry(b).or_insert(mention(*function.upvalue_names.get(usize::from(b))?)?);
                }
                op::NEW_CLOSURE => (child, captures) = (*function.children.get(wide)?, 0),
                op::SHARED_CLOSURE => {
                    let Constant::Closure(shared) = function.constants.get(wide)? else { return None };
                    (child, captures) = (*shared, 0);
                }
                op::CAPTURE => {
                    let inner = self.functions.get(child as usize)?.assigned.get(&captures);
                    if let Some(inner) = inner.filter(|_| a == CAPTURE_OF_UPVALUE) {
                        assigned.entry(b).or_insert_with(|| inner.clone());
                    }
                    captures = captures.checked_add(1)?;
                }
                _ => {}
            }
        }
        self.functions.push(FunctionSurvey { first_line: function.first_line, assigned });
        Some(())
    }
}
