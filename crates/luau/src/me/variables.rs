//! `me.vars` and `me.shared`. A list or a record is lent to a function as a table, and is taken back when that returns.

use std::rc::Rc;

use denizen_core::{Me, Value as Plain};
use mlua::{ExternalResult, Lua, LuaString, Result, Table, Value};

use super::{Call, Methods};
use crate::failure::refusal;
use crate::vm::Context;

#[derive(Clone, Copy, PartialEq)]
pub enum Scope {
    Own,
    Shared,
}

pub struct OnLoan {
    scope: Scope,
    name: String,
    table: Table,
}

impl Scope {
    fn get<'a>(self, me: &'a Me<'_>, name: &str) -> Result<&'a Plain> {
        if self == Self::Own { me.var(name) } else { me.shared(name) }.into_lua_err()
    }

    fn set(self, me: &mut Me<'_>, name: &str, value: Plain) -> Result<()> {
        if self == Self::Own { me.set_var(name, value) } else { me.set_shared(name, value) }.into_lua_err()
    }
}

pub fn table(lua: &Lua, context: &Rc<Context>, scope: Scope) -> Result<Table> {
    let (variables, meta) = (lua.create_table()?, Methods::new(lua, context)?);
    meta.add("__index", move |call, name: LuaString| {
        let name = name.to_str()?;
        let is_it = |loan: &&OnLoan| loan.scope == scope && loan.name == *name;
        if let Some(loan) = call.context.on_loan.borrow().iter().find(is_it) {
            return Ok(Value::Table(loan.table.clone()));
        }
        let plain = scope.get(call.me, &name)?;
        let value = call.to_luau(plain)?;
        if let (Plain::List(_) | Plain::Record(_), Value::Table(table)) = (plain, &value) {
            call.context.on_loan.borrow_mut().push(OnLoan {
                scope,
                name: name.to_owned(),
                table: table.clone(),
            });
        }
        Ok(value)
    })?;
    meta.add("__newindex", move |call, (name, value): (LuaString, Value)| {
        let name = name.to_str()?;
        let plain = successor(call, scope, &name, &value)?;
        call.context.on_loan.borrow_mut().retain(|loan| loan.scope != scope || loan.name != *name);
        scope.set(call.me, &name, plain)
    })?;
    meta.add("__iter", move |_, ()| {
        let name = if scope == Scope::Own { "vars" } else { "shared" };
        Err::<(), _>(refusal(format!("`me.{name}` cannot be looped over; name each variable")))
    })?;
    meta.govern(&variables)?;
    Ok(variables)
}

pub fn take_back(lua: &Lua, context: &Rc<Context>, me: &mut Me<'_>, loans: Vec<OnLoan>) -> Result<()> {
    let call = Call { lua, context, me };
    for OnLoan { scope, name, table } in loans {
        let value = successor(&call, scope, &name, &Value::Table(table))?;
        if value != *scope.get(call.me, &name)? {
            scope.set(call.me, &name, value)?;
        }
    }
    Ok(())
}

/// A variable that holds a list goes on doing so, even if it is given an empty table or one of three numbers.
fn successor(call: &Call<'_, '_>, scope: Scope, name: &str, value: &Value) -> Result<Plain> {
    let plain = call.plain(&format!("the variable `{name}`"), value)?;
    Ok(match (scope.get(call.me, name)?, &plain, value) {
        (Plain::List(_), Plain::Point(_), Value::Table(table)) => {
            Plain::list(table.sequence_values::<f64>().collect::<Result<Vec<_>>>()?)
        }
        (Plain::List(_), Plain::Record(fields), _) if fields.is_empty() => Plain::list::<Plain>([]),
        _ => plain,
    })
}
