//! An NPC or a player, as a test holds it. Its fields are read from the world each time.

use std::rc::Rc;

use denizen_core::internal::NpcInternals;
use denizen_core::internal::peek::Peek;
use denizen_core::{Id, Order, Pose, Value as Plain, World};
use mlua::{Lua, MetaMethod, MultiValue, Result, Table, UserData, UserDataMethods, Value};

use super::Play;
use super::call::Call;
use super::log::ToPlain;
use crate::failure::{refusal, unknown};

/// The table that keeps one handle for each id, so that `==` works on them.
const HANDLES: &str = "handles";

type Read = fn(&World, Id) -> denizen_core::Result<Plain>;
pub type Method = fn(&Call<'_>, Id) -> Result<Value>;

const FIELDS: &[(&str, Read)] = &[
    ("id", |_, id| Ok(Plain::Number(id.to_number() as f64))),
    ("present", |world, id| Ok(world.someone(id).is_ok().into())),
    ("alive", |world, id| Ok(world.someone(id).is_ok_and(|someone| someone.is_alive()).into())),
    ("name", |world, id| Ok(world.someone(id)?.name().plain())),
    ("kind", |world, id| Ok(world.someone(id)?.kind().plain())),
    ("faction", |world, id| Ok(world.someone(id)?.faction().plain())),
    ("health", |world, id| Ok(world.someone(id)?.health().plain())),
    ("full_health", |world, id| Ok(world.someone(id)?.full_health().plain())),
    ("position", |world, id| Ok(world.someone(id)?.position().plain())),
    ("eyes", |world, id| Ok(world.someone(id)?.eyes().plain())),
    ("velocity", |world, id| Ok(world.someone(id)?.velocity().plain())),
    ("yaw", |world, id| Ok(world.someone(id)?.yaw().plain())),
    ("height", |world, id| {
        Ok((world.someone(id)?.height() / world.level().frame().metres_per_unit()).plain())
    }),
    ("state", |world, id| Ok(world.npc(id)?.state().plain())),
    ("doing", |world, id| Ok(world.npc(id)?.doing().join(" > ").into())),
    ("reason", |world, id| Ok(world.npc(id)?.reason().plain())),
    ("control", |world, id| Ok(world.npc(id)?.layer().plain())),
    ("enemy", |world, id| Ok(world.npc(id)?.enemy().plain())),
    ("leader", |world, id| Ok(world.npc(id)?.leader().plain())),
    ("master", |world, id| Ok(world.npc(id)?.master().plain())),
    ("goal", |world, id| Ok(world.npc(id)?.goal().plain())),
    ("casting", |world, id| Ok(world.npc(id)?.casting().plain())),
    ("dormant", |world, id| Ok(world.npc(id)?.is_dormant().plain())),
    ("group", |world, id| Ok(world.group_of(id).plain())),
    ("crouched", |world, id| Ok(world.someone(id)?.is_crouched().plain())),
    ("spot", |world, id| {
        let spot = Peek(world).spot_in_use(world.npc(id)?);
        Ok(spot.plain())
    }),
    ("clip", |world, id| Ok(pose(world, id)?.and_then(|pose| pose.clip).map(|clip| clip.clip).plain())),
    ("clip_rate", |world, id| Ok(pose(world, id)?.and_then(|pose| pose.clip).map(|clip| clip.rate).plain())),
    ("upper_clip", |world, id| {
        Ok(pose(world, id)?.and_then(|pose| pose.upper).map(|clip| clip.clip).plain())
    }),
];

const METHODS: &[(&str, Method)] = &[
    ("is_doing", |call, id| {
        ask(call, |world, name| {
            world.npc(id)?.check_task(name).and(Ok(world.npc(id)?.doing().contains(&name).into()))
        })
    }),
    ("has_aura", |call, id| {
        ask(call, |world, name| {
            Peek(world).check_word("aura", name).and(Ok(world.someone(id)?.has_aura(name).into()))
        })
    }),
    ("stat", |call, id| ask(call, |world, name| Ok(world.someone(id)?.stat(name)?.plain()))),
    ("var", |call, id| ask(call, |world, name| world.npc(id)?.var(name).cloned())),
    ("shared", |call, id| {
        ask(call, |world, name| world.shared(world.group_of(id).unwrap_or_default(), name).cloned())
    }),
    ("body_group", |call, id| {
        ask(call, |world, name| Ok(f64::from(world.npc(id)?.body_group(name)?).into()))
    }),
    ("damage", |call, id| {
        let (amount, by) = (call.number(0)?, call.optional(1, Call::who)?);
        call.act(|world| world.damage(id, amount, by))
    }),
    ("set_health", |call, id| call.number(0).and_then(|to| call.act(|world| world.set_health(id, to)))),
    ("set_var", |call, id| {
        let (name, value) = (call.text(0)?, call.plain(&call.what(1), call.value(1))?);
        call.act(|world| world.set_var(id, &name, value))
    }),
    ("set_state", |call, id| call.text(0).and_then(|to| call.act(|world| world.set_state(id, &to)))),
    ("signal", |call, id| call.text(0).and_then(|name| call.act(|world| world.signal(id, &name)))),
    ("teleport", |call, id| call.point(0).and_then(|to| call.act(|world| world.teleport(id, to)))),
    ("send_to", |call, id| {
        call.point(0).and_then(|to| call.act(|world| world.order(id, Order::move_to(to))))
    }),
    ("use", |call, id| call.who(0).and_then(|npc| call.act(|world| world.interact(npc, id)))),
    ("hold", |call, id| call.act(|world| world.hold(id))),
    ("release", |call, id| call.act(|world| world.release(id))),
    ("remove", |call, id| call.act(|world| world.remove(id))),
];

fn all_methods() -> impl Iterator<Item = &'static (&'static str, Method)> {
    METHODS.iter().chain(super::players::METHODS)
}

/// It refuses an actor. An NPC that is not drawn has no pose.
fn pose(world: &World, id: Id) -> denizen_core::Result<Option<Pose<'_>>> {
    world.npc(id)?;
    Ok(world.pose(id))
}

/// Answers a question about one name.
fn ask(call: &Call<'_>, answer: impl FnOnce(&World, &str) -> denizen_core::Result<Plain>) -> Result<Value> {
    let name = call.text(0)?;
    call.give(call.look(|world| answer(world, &name))?)
}

pub struct Handle {
    id: Id,
    play: Rc<Play>,
}

pub fn install(lua: &Lua) -> Result<()> {
    lua.set_named_registry_value(HANDLES, lua.create_table()?)
}

pub fn handle(lua: &Lua, play: &Rc<Play>, id: Id) -> Result<Value> {
    let (handles, key): (Table, _) = (lua.named_registry_value(HANDLES)?, id.to_number() as f64);
    if handles.raw_get::<Value>(key)?.is_nil() {
        handles.raw_set(key, Handle { id, play: play.clone() })?;
    }
    handles.raw_get(key)
}

impl Handle {
    pub fn id_of(value: &Value) -> Option<Id> {
        value.as_userdata()?.borrow::<Self>().ok().map(|handle| handle.id)
    }

    fn call<'a>(&'a self, lua: &'a Lua, name: &'static str, given: Vec<Value>) -> Call<'a> {
        let call = Call { lua, play: &self.play, name, given };
        call.note(self.id);
        call
    }
}

impl UserData for Handle {
    fn add_methods<M: UserDataMethods<Self>>(methods: &mut M) {
        for &(name, method) in all_methods() {
            methods.add_function(name, move |lua, mut given: MultiValue| {
                let this = given.pop_front().and_then(|this| this.as_userdata()?.borrow::<Self>().ok());
                let this = this.ok_or_else(|| refusal(format!("write `:{name}(...)`, with a colon")))?;
                method(&this.call(lua, name, given.into_vec()), this.id)
            });
        }
        methods.add_meta_method(MetaMethod::Index, |lua, this, key: String| {
            let Some(&(name, read)) = FIELDS.iter().find(|(name, _)| *name == key) else {
                let known = FIELDS.iter().map(|field| field.0).chain(all_methods().map(|method| method.0));
                return Err(unknown("field or method called", &key, known));
            };
            let call = this.call(lua, name, Vec::new());
            call.give(call.look(|world| read(world, this.id))?)
        });
        methods.add_meta_method(MetaMethod::NewIndex, |_, _, key: String| -> Result<()> {
            Err(refusal(format!(
                "`{key}` cannot be assigned; use a method such as `set_health` or `teleport`"
            )))
        });
        methods.add_meta_method(MetaMethod::ToString, |lua, this, ()| {
            this.call(lua, "tostring", Vec::new()).look(|world| {
                let word = world.someone(this.id).ok().and_then(|someone| someone.name().or(someone.kind()));
                Ok(format!("{} #{}", word.unwrap_or("someone"), this.id))
            })
        });
    }
}
