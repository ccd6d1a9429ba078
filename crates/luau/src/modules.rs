//! `require`. What a file requires is found before it runs, so every thread's VM loads the same files in one order.

use std::rc::Rc;

use denizen_core::{Error, ErrorKind, Result};
use mlua::{Lua, Table, Value};

use crate::Source;
use crate::compile::{File, Purpose};
use crate::failure::{refusal, script_error};
use crate::sandbox::{self, freeze};
use crate::values;
use crate::vm::{Context, running_line};

const DEEPEST: usize = 64;
/// Where a VM keeps what each module returned, by the index of its file.
const RESULTS: &str = "denizen.modules";

/// Finds a module, from the name of the file that requires it and the name that it gives.
pub type Finder<'a> = dyn FnMut(&str, &str) -> Result<Source> + 'a;

/// The sources and all that they require, each after its own modules.
pub fn in_order(sources: &[Source], find: &mut Finder<'_>) -> Result<Vec<File>> {
    let mut files = Vec::new();
    for source in sources {
        let index = add(source, &mut files, &mut Vec::new(), find)?;
        files[index].is_source = true;
    }
    Ok(files)
}

/// `waiting` are the files that led to this one.
fn add(
    source: &Source,
    files: &mut Vec<File>,
    waiting: &mut Vec<String>,
    find: &mut Finder<'_>,
) -> Result<usize> {
    if let Some(known) =
        files.iter().position(|file| file.name == source.name && (file.is_required || !waiting.is_empty()))
    {
        return Ok(known);
    }
    if waiting.contains(&source.name) {
        return Err(script_error(format!(
            "modules require each other in a ring: {} -> {}",
            waiting.join(" -> "),
            source.name
        )));
    } else if waiting.len() == DEEPEST {
        return Err(Error::new(ErrorKind::Limit, format!("modules require each other over {DEEPEST} deep")));
    }
    let mut file = File::new(source, Purpose::Project)?;
    waiting.push(source.name.clone());
    for mention in &file.survey.requires {
        let blame = |error: Error| {
            if error.line().is_some() {
                error
            } else {
                script_error(error.to_string()).in_file(&source.name).at_line(mention.line)
            }
        };
        let index = find(&source.name, &mention.name)
            .and_then(|module| add(&module, files, waiting, find))
            .map_err(blame)?;
        files[index].is_required = true;
        file.modules.insert(mention.name.clone(), index);
    }
    waiting.pop();
    files.push(file);
    Ok(files.len() - 1)
}

pub fn install(lua: &Lua, context: &Rc<Context>) -> mlua::Result<()> {
    lua.set_named_registry_value(RESULTS, lua.create_table()?)?;
    lua.globals().set("require", sandbox::bind(lua, context, require)?)
}

fn require(lua: &Lua, context: &Rc<Context>, name: Value) -> mlua::Result<Value> {
    let name = values::text(&context.budget, "a module's name", &name)?;
    let index = running_line(lua).and_then(|(file, _)| context.program.files.get(file)?.modules.get(&name));
    let index = index.ok_or_else(|| {
        refusal("`require` takes a name that is written out, as in `require \"lib/tactics\"`")
    })?;
    lua.named_registry_value::<Table>(RESULTS)?.raw_get(*index)
}

/// It is frozen, so that no file can change what another gets.
pub fn keep(lua: &Lua, context: &Context, index: usize, result: Option<&Value>) -> mlua::Result<()> {
    let result = result
        .filter(|result| !result.is_nil())
        .ok_or_else(|| refusal("a module must return something, such as a table"))?;
    freeze::all_reached(lua, &context.program.files, vec![result.clone()])?;
    lua.named_registry_value::<Table>(RESULTS)?.raw_set(index, result)
}
