//! Makes sure that nothing which a function can reach can change.

use std::collections::BTreeSet;

use denizen_core::Error;
use mlua::{Function, Lua, Result, Value, ffi};

use crate::compile::{File, MARKER};
use crate::failure::{USE_VARS, file_of_chunk, script_error};

/// Freezes every table that `roots` lead to, and refuses any other state on the way.
pub fn all_reached(lua: &Lua, files: &[File], roots: Vec<Value>) -> Result<()> {
    let (mut seen, mut faults) = (BTreeSet::new(), Vec::new());
    let marker: Value = lua.globals().raw_get(MARKER)?;
    for root in roots {
        let start = root.as_function().and_then(|function| surveyed(files, function));
        let at_root = |message: String| match start {
            Some((file, line)) => script_error(message).in_file(&file.name).at_line(line),
            None => script_error(message),
        };
        // In the VM, since only so many of its values can be held from outside at once.
        let waiting = lua.create_sequence_from([root])?;
        while waiting.raw_len() > 0 {
            let mut reached = Vec::new();
            let reach = |value: &Value| match value {
                Value::Table(_) | Value::Function(_) => waiting.raw_push(value),
                _ => Ok(()),
            };
            match waiting.raw_pop()? {
                value if !seen.insert(Value::to_pointer(&value)) => {}
                Value::Table(table) => {
                    table.set_readonly(true);
                    table.for_each(|key, value| reach(&key).and(reach(&value)))?;
                    if let Some(metatable) = table.metatable() {
                        if !metatable.raw_get::<Value>("__mode")?.is_nil() {
                            faults.push(at_root(format!("this function can reach a weak table: {USE_VARS}")));
                        }
                        reached.push(Value::Table(metatable));
                    }
                }
                Value::Function(function) => {
                    reached = captured_by(lua, &function)?;
                    // Of the built-in functions, only this iterator captures text, with its place in that.
                    if function.info().what == "C" && reached.iter().any(Value::is_string) {
                        faults.push(at_root(format!(
                            "this function can reach a `gmatch` iterator: {USE_VARS}"
                        )));
                    }
                    if reached.contains(&marker)
                        && let Some(fault) = assignment_in(files, &function)
                    {
                        faults.push(fault);
                    }
                }
                _ => {}
            }
            for value in &reached {
                reach(value)?;
            }
        }
    }
    // The walk's own order can depend on addresses.
    let first = faults.into_iter().min_by_key(|fault| (fault.line(), fault.message().to_owned()));
    first.map_or(Ok(()), |fault| Err(mlua::Error::external(fault)))
}

/// The file that a function was written in, and its first line.
pub fn surveyed<'a>(files: &'a [File], function: &Function) -> Option<(&'a File, u32)> {
    let info = function.info();
    Some((files.get(file_of_chunk(&info.source?)?)?, info.line_defined? as u32))
}

fn assignment_in(files: &[File], function: &Function) -> Option<Error> {
    let (file, line) = surveyed(files, function)?;
    let (_, local) = file.survey.assignments.range(line..).next()?;
    let message =
        format!("a function that runs after loading assigns the outer local `{}`: {USE_VARS}", local.name);
    Some(script_error(message).in_file(&file.name).at_line(local.line))
}

#[expect(unsafe_code, reason = "mlua has no safe way to read upvalues")]
fn captured_by(lua: &Lua, function: &Function) -> Result<Vec<Value>> {
    // SAFETY: the function is the only value on the stack, room is made before each push, and `exec_raw`
    // catches any error and returns what is left on the stack.
    let captured: mlua::MultiValue = unsafe {
        lua.exec_raw(function, |state| {
            for number in 1.. {
                ffi::luaL_checkstack(state, 1, std::ptr::null());
                if ffi::lua_getupvalue(state, 1, number).is_null() {
                    break;
                }
            }
            ffi::lua_remove(state, 1);
        })
    }?;
    Ok(captured.into_vec())
}
