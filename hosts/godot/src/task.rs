//! Tasks that scripts carry out.

use denizen::{Request, RequestId};
use godot::prelude::*;

use crate::convert::{dictionary_of, number_of};
use crate::failure::{Code, Failure, code_of};
use crate::world::{DenizenWorld, living};

/// One run of a task that a kind lists in `host_tasks`. It fails if it is dropped unanswered, with nothing
/// connected to `stopped`.
#[derive(GodotClass)]
#[class(no_init)]
pub struct DenizenTask {
    /// The name that the kind declared it under.
    #[var(no_set)]
    name: StringName,
    /// The id of the NPC whose task it is.
    #[var(no_set)]
    npc: i64,
    /// As the brain gave them, by name.
    #[var(no_set)]
    arguments: VarDictionary,
    /// It was already under way in the save or snapshot that the world has gone back to.
    #[var(no_set)]
    resumed: bool,
    request: RequestId,
    world: Gd<DenizenWorld>,
    is_open: bool,
    performer: Option<InstanceId>,
    base: Base<RefCounted>,
}

#[godot_api]
impl DenizenTask {
    /// It ended, for one of these reasons: `done`, `failed`, `interrupted`, `preempted`, `died`, `removed` or
    /// `restored`. That happens exactly once, unless its world is freed first.
    #[signal]
    fn stopped(reason: GString);

    /// Whether it still waits for an answer.
    #[func]
    fn is_running(&self) -> bool {
        let has_npc = |world: Gd<DenizenWorld>| world.bind().may_have(self.request.npc());
        self.is_open && living(&self.world).is_ok_and(has_npc)
    }

    /// Has it fail if `node` is freed before it is answered, as one that awaits something may be.
    #[func]
    fn bind_node(&mut self, node: Option<Gd<Node>>) {
        self.performer = node.map(|node| node.instance_id());
    }

    /// Says that it is done.
    #[func]
    fn finish(&mut self) -> Code {
        self.answer(Ok(()))
    }

    /// Says that it has failed.
    #[func]
    fn fail(&mut self, reason: String) -> Code {
        self.answer(Err(&reason))
    }
}

impl DenizenTask {
    pub fn new(request: &Request, world: Gd<DenizenWorld>) -> Gd<Self> {
        Gd::from_init_fn(|base| Self {
            name: (&*request.task).into(),
            npc: number_of(request.npc),
            arguments: dictionary_of(request.arguments.iter().map(|(name, value)| (&**name, value))),
            resumed: request.resumed,
            request: request.id,
            world,
            is_open: true,
            performer: None,
            base,
        })
    }

    /// For the world's own reference. If that is the only one, nothing can ever answer.
    pub fn is_abandoned(this: &Gd<Self>) -> bool {
        let is_dropped = this.get_reference_count() == 1 && !this.has_connections("stopped");
        is_dropped || this.bind().performer.is_some_and(|node| !node.lookup_validity())
    }

    pub fn abandon(&mut self) {
        if self.is_running() {
            self.answer(Err("no script is carrying it out"));
        }
    }

    /// Refuses any later answer, which might otherwise end a restored run that has the same id.
    pub fn close(&mut self) {
        self.is_open = false;
    }

    fn answer(&mut self, outcome: Result<(), &str>) -> Code {
        code_of(living(&self.world).and_then(|mut world| {
            if !self.is_open {
                let message = format!("the task `{}` has already been answered or stopped", self.name);
                return Err(Failure::new(Code::ERR_DOES_NOT_EXIST, message));
            }
            world.bind_mut().world_mut()?.answer(self.request, outcome)?;
            self.close();
            Ok(())
        }))
    }
}
