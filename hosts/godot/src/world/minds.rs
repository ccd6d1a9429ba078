//! Orders, and what goes on in an NPC's head.

use godot::prelude::*;

use super::DenizenWorld;
use crate::convert::{anyone, id_of, value_of, variant_of};
use crate::failure::{Code, invalid};
use crate::order::DenizenOrder;

#[godot_api(secondary)]
impl DenizenWorld {
    /// Gives an NPC an order, and returns the number that its one `order_ended` will bear, or -1.
    #[func]
    pub fn order(&mut self, id: i64, order: Option<Gd<DenizenOrder>>) -> i64 {
        let given = self.make(|world| {
            let order = order.ok_or_else(|| invalid("the order is null"))?;
            Ok(world.order(id_of(id), order.bind().order.clone())?)
        });
        given.map_or(-1, |order| order.to_number().cast_signed())
    }

    /// Has an NPC do nothing until it is released.
    #[func]
    fn hold(&mut self, id: i64) -> Code {
        self.change(|world| Ok(world.hold(id_of(id))?))
    }

    /// Gives an NPC back to its own brain, from an order, a scene or a hold.
    #[func]
    fn release(&mut self, id: i64) -> Code {
        self.change(|world| Ok(world.release(id_of(id))?))
    }

    /// Changes the state of an NPC's brain.
    #[func]
    fn set_state(&mut self, id: i64, state: String) -> Code {
        self.change(|world| Ok(world.set_state(id_of(id), &state)?))
    }

    /// Someone uses an NPC, as with a use key.
    #[func]
    fn interact(&mut self, id: i64, by: i64) -> Code {
        self.change(|world| Ok(world.interact(id_of(id), id_of(by))?))
    }

    /// Has an NPC begin to cast an ability, and says whether it could.
    #[func]
    fn cast(&mut self, id: i64, ability: String, #[opt(default = 0)] target: i64) -> bool {
        let progress = self.make(|world| Ok(world.cast(id_of(id), &ability, anyone(target))?));
        progress.is_some_and(|progress| !matches!(progress, denizen::Progress::Failed(_)))
    }

    /// One of an NPC's variables. A number is a `float`, and an id an `int`.
    #[func]
    fn get_variable(&self, id: i64, variable: String) -> Variant {
        self.ask(|world| Ok(variant_of(world.npc(id_of(id))?.var(&variable)?))).unwrap_or_default()
    }

    /// Sets one of an NPC's variables to null, a bool, a number, a String, a Vector3, an Array or a Dictionary.
    #[func]
    fn set_variable(&mut self, id: i64, variable: String, value: Variant) -> Code {
        self.change(|world| Ok(world.set_var(id_of(id), &variable, value_of(&value)?)?))
    }

    /// Sets one of an NPC's variables to another NPC or an actor.
    #[func]
    fn set_variable_to_id(&mut self, id: i64, variable: String, other: i64) -> Code {
        self.change(|world| Ok(world.set_var(id_of(id), &variable, id_of(other))?))
    }

    /// Whether a condition or a signal held at the start of an NPC's last think.
    #[func]
    fn has_condition(&self, id: i64, condition: String) -> bool {
        self.ask(|world| Ok(world.npc(id_of(id))?.is(&condition)?)).unwrap_or_default()
    }

    /// Sets one of the `signals` of an NPC's kind, which holds until it has thought about it.
    #[func]
    fn set_condition(&mut self, id: i64, condition: String) -> Code {
        self.change(|world| Ok(world.signal(id_of(id), &condition)?))
    }

    /// Someone's threat on an NPC. It is 0 if they are not in its table.
    #[func]
    fn get_threat(&self, id: i64, about: i64) -> f32 {
        self.ask(|world| Ok(world.npc(id_of(id))?.threat(id_of(about)))).flatten().unwrap_or_default()
    }

    /// Adds to someone's threat on an NPC, or takes from it.
    #[func]
    fn add_threat(&mut self, id: i64, about: i64, amount: f32) -> Code {
        self.change(|world| Ok(world.add_threat(id_of(id), id_of(about), amount)?))
    }

    /// Empties an NPC's threat table.
    #[func]
    fn clear_threat(&mut self, id: i64) -> Code {
        self.change(|world| Ok(world.clear_threat(id_of(id))?))
    }

    /// Makes someone an NPC's target for some seconds.
    #[func]
    fn taunt(&mut self, id: i64, by: i64, seconds: f32) -> Code {
        self.change(|world| Ok(world.taunt(id_of(id), id_of(by), seconds)?))
    }

    /// Sets what an NPC thinks of someone: `ally`, `neutral`, `fear`, `dislike`, `hate` or `nemesis`.
    #[func]
    fn set_feeling(&mut self, id: i64, about: i64, feeling: String) -> Code {
        self.change(|world| Ok(world.set_feeling(id_of(id), id_of(about), feeling.parse()?)?))
    }
}
