//! A step's events and requests, as signals.

use denizen::{Event, EventKind, Request, SceneStage};
use godot::prelude::*;

use super::cast::dismiss;
use super::{DenizenWorld, living};
use crate::convert::{number_of, variant_of, vector};
use crate::event::DenizenEvent;
use crate::failure::{Code, Failure, Result};
use crate::task::DenizenTask;

impl DenizenWorld {
    pub(super) fn announce(
        this: &Gd<Self>,
        timeline: u64,
        events: &[Event],
        requests: &[Request],
    ) -> Result<()> {
        for event in events {
            if living(this)?.bind().timeline != timeline {
                break;
            }
            if this.has_connections("event_occurred") {
                this.clone().emit_signal("event_occurred", vslice![DenizenEvent::of(event)]);
            }
            if living(this)?.bind().timeline == timeline {
                Self::tell_nodes(this.clone(), event);
            }
        }
        // Even after a load, so that each task that has started is stopped.
        for request in requests {
            Self::pass_on(living(this)?, timeline, request);
        }
        Ok(())
    }

    fn tell_nodes(mut this: Gd<Self>, event: &Event) {
        let node = event.id.and_then(|id| this.bind().cast.node(id));
        let tell = |signal: &str, arguments: &[Variant]| emit(node.as_ref(), signal, arguments);
        let name = event.name.as_deref().unwrap_or_default();
        match &event.kind {
            EventKind::Spawned { .. } => {
                let point = this.bind().spawn_node_of(event);
                emit(point.as_ref(), "spawned", vslice![number_of(event.id)]);
            }
            EventKind::Damaged { amount, by, push, .. } => {
                tell("damaged", vslice![*amount, number_of(*by)]);
                if *push != [0.0; 3] {
                    event
                        .id
                        .into_iter()
                        .filter(|_| this.is_instance_valid())
                        .for_each(|id| this.clone().bind_mut().cast.throw(id, vector(*push)));
                    tell("pushed", vslice![vector(*push)]);
                }
            }
            EventKind::Died { by, .. } => tell("died", vslice![number_of(*by)]),
            EventKind::Resurrected => tell("resurrected", &[]),
            EventKind::Spot { spot, tag, using, .. } => {
                let place = this.bind().scenery.node_of_spot(*spot);
                tell("spot_changed", vslice![&**tag, *using]);
                emit(place.as_ref(), if *using { "taken" } else { "left" }, vslice![number_of(event.id)]);
            }
            EventKind::DoorRequested { door, .. } => {
                let door = this.bind().scenery.node_of_door(*door);
                emit(door.as_ref(), "open_requested", vslice![number_of(event.id)]);
            }
            EventKind::Door { door, open, .. } => {
                let door = this.bind().scenery.node_of_door(*door);
                emit(door.as_ref(), if *open { "opened" } else { "closed" }, &[]);
            }
            EventKind::Removed { reason, .. } => {
                let member = event.id.and_then(|id| this.bind_mut().cast.remove(id));
                if let Some(member) = member {
                    dismiss(member, reason);
                }
            }
            EventKind::State { to, reason, .. } => tell("state_changed", vslice![&**to, &**reason]),
            EventKind::Enemy { enemy, reason, .. } => {
                tell("enemy_changed", vslice![number_of(*enemy), &**reason])
            }
            EventKind::OrderEnded { order, outcome, .. } => {
                let (order, reason) = (order.to_number().cast_signed(), outcome.reason().unwrap_or_default());
                tell("order_ended", vslice![order, outcome.name(), reason]);
            }
            EventKind::Sound { sound, volume, .. } => tell("sound_made", vslice![&**sound, *volume]),
            EventKind::Speech { line, seconds, .. } => tell("spoke", vslice![&**line, *seconds]),
            EventKind::Animation { clip, event, .. } => {
                tell("clip_event_reached", vslice![&**clip, &**event])
            }
            EventKind::Message { message, value, .. } => {
                tell("message_sent", vslice![&**message, variant_of(value)])
            }
            EventKind::Scene { scene, stage, reason, .. } => {
                let node = this.bind().scenes.get(scene).filter(|node| node.is_instance_valid()).cloned();
                emit(node.as_ref(), "stage_changed", vslice![stage.name(), &**reason]);
                match stage {
                    SceneStage::Completed => emit(node.as_ref(), "completed", &[]),
                    SceneStage::Cancelled => emit(node.as_ref(), "cancelled", vslice![&**reason]),
                    _ => {}
                }
            }
            EventKind::Output { output, value, .. } => {
                emit(Some(&this), "output_fired", vslice![name, &**output, &**value]);
            }
            EventKind::Input { input, parameter, .. } => {
                emit(Some(&this), "input_received", vslice![name, &**input, &**parameter]);
            }
            EventKind::Fault { error, .. } => _ = Failure::new(Code::FAILED, error.to_string()).report(),
            _ => {}
        }
    }

    fn spawn_node_of(&self, event: &Event) -> Option<Gd<Node>> {
        let point = self.run.as_ref()?.world.spawn_point_of(event.id?).ok()??;
        self.spawns
            .get(&point.key())
            .filter(|node| node.is_instance_valid())
            .map(|node| node.clone().upcast())
    }

    fn pass_on(mut this: Gd<Self>, timeline: u64, request: &Request) {
        if let Some(reason) = request.stop {
            let task = this.bind_mut().tasks.remove(&request.id);
            if let Some(mut task) = task {
                task.bind_mut().close();
                task.emit_signal("stopped", vslice![reason.name()]);
            }
        } else if this.bind().timeline == timeline {
            let task = DenizenTask::new(request, this.clone());
            this.bind_mut().tasks.insert(request.id, task.clone());
            let node = this.bind().cast.node(request.npc);
            emit(node.as_ref(), "task_started", vslice![task]);
            emit(Some(&this), "task_started", vslice![task]);
        }
    }

    pub(super) fn fail_abandoned_tasks(this: &Gd<Self>) {
        let abandoned: Vec<_> =
            this.bind().tasks.values().filter(|task| DenizenTask::is_abandoned(task)).cloned().collect();
        abandoned.into_iter().for_each(|mut task| task.bind_mut().abandon());
    }
}

/// Unless the node has gone, or is of a class without that signal.
pub(super) fn emit(node: Option<&Gd<impl Inherits<Object>>>, signal: &str, arguments: &[Variant]) {
    if let Some(mut node) = node.filter(|node| node.is_instance_valid()).map(|node| node.clone().upcast())
        && node.has_signal(signal)
    {
        node.emit_signal(signal, arguments);
    }
}
