//! Refuses a state that was read back and would make a world panic or hang, however it came to be so.
//!
//! It is checked against its legend before it is migrated, and what depends on the project is checked after that,
//! before anything happens. The numbers that migration looks up by name need no check.

use denizen_nav::audit::{Audit, MOST_COUNTED, MOST_TICKS, Modest, each, require};
use denizen_nav::crowd::{Agent, Footing};

use super::legend::Legend;
use crate::ability::{AbilityIntent, MOST_SUMMONED};
use crate::animation::{AnimationIntent, Playing};
use crate::brain::{ControlIntent, EntityIntent, Intent, Species};
use crate::combat::CombatIntent;
use crate::movement::MovementIntent;
use crate::population::{PopulationView, State};
use crate::roster::{Being, Life, Scope};
use crate::senses::SensesIntent;
use crate::simulation::Simulation;
use crate::social::SocialIntent;
use crate::threat::ThreatIntent;
use crate::value::Id;

fn scope(world: &Simulation) -> Scope<'_> {
    Scope {
        clock: world.npcs.clock,
        roster: &world.npcs.roster,
        entities: world.directors.circuit.instances.count(),
    }
}

pub(super) fn audit_stored(world: &Simulation, legend: &Legend) -> Audit {
    let State {
        clock,
        roster,
        minds,
        due,
        crowd,
        space,
        fixtures,
        orders_given,
        animators,
        stimuli,
        casualties,
        society,
        flights,
        fights: _,
        own_feelings: _,
        dormitory,
        seed: _,
        corpses: _,
        difficulty: _,
        agenda: _,
        runaways: _,
        spots,
        calendar,
        ground_effects,
        script_meter: _,
    } = &*world.npcs;
    let (scope, slots) = (scope(world), roster.beings().len());
    require(clock.tick < MOST_TICKS, "the tick is out of range")?;
    require((1..=1000).contains(&clock.rate), "the tick rate is out of range")?;
    require(*orders_given < MOST_COUNTED, "a count is out of range")?;
    require(
        [minds.len(), due.len(), animators.len(), crowd.agents().len()] == [slots; 4],
        "the lists of NPCs and actors differ in length",
    )?;
    require(scope.entities == legend.entities.len(), "the lists of entities differ in length")?;
    roster.audit()?;
    crowd.audit(clock.tick)?;
    each("slot", 0..slots, |slot| {
        audit_body(&roster.beings()[slot], &crowd.agents()[slot], legend)?;
        minds[slot].audit(scope)
    })?;
    fixtures.audit(space, legend.fitted.len())?;
    stimuli.audit()?;
    casualties.audit()?;
    society.audit(scope)?;
    flights.audit(scope)?;
    dormitory.audit(slots)?;
    spots.audit()?;
    calendar.audit()?;
    ground_effects.audit(scope)?;
    world.directors.audit(&legend.spawns, scope)
}

fn audit_body(being: &Being, agent: &Agent, legend: &Legend) -> Audit {
    let is_vacant = *agent.footing() == Footing::Vacant;
    require((being.life == Life::Gone) == is_vacant, "the roster and the bodies disagree on who is there")?;
    match being.species {
        _ if is_vacant => Ok(()),
        Some(kind) => require(legend.kinds.contains_key(&kind), "an NPC's kind has no name"),
        None => require(agent.is_inert(), "an actor has an NPC's body"),
    }
}

/// Of one whose state has passed its audit and been renumbered.
pub(super) fn audit_migrated(world: &Simulation) -> Audit {
    let (state, frozen) = (world.state(), world.frozen());
    each("slot", state.roster.beings().iter().zip(&state.animators), |(being, animator)| {
        frozen
            .species_of(being.id)
            .map_or(require(animator.aim.is_modest(), "an aim is out of range"), |species| {
                animator.audit(&species.rig, species.arsenal.weapons.len(), state.clock)
            })
    })?;
    each("intent", world.npcs.intents(), |(id, intent)| audit_intent(world, *id, intent))?;
    let spawning = &world.directors.spawning;
    spawning.ledger().audit(spawning.tables())
}

/// Checks what is asked of someone's kind. Nothing is asked of one who has gone.
fn audit_for(world: &Simulation, id: Id, check: impl FnOnce(&Species) -> Audit) -> Audit {
    scope(world).issued([id])?;
    match world.frozen().species_of(id) {
        Some(species) => check(species),
        None => require(world.npcs.roster.get(id).is_none(), "an actor is to do what only an NPC can"),
    }
}

fn audit_intent(world: &Simulation, id: Id, intent: &Intent) -> Audit {
    let scope = scope(world);
    let has = |id: Id, test: &dyn Fn(&Species) -> bool| {
        audit_for(world, id, |species| require(test(species), "a kind is to use a part that it lacks"))
    };
    let plays = |playing: &Playing| {
        audit_for(world, id, |species| {
            playing.audit(&species.rig, species.arsenal.weapons.len(), scope.clock)
        })
    };
    let in_range = |holds: bool| require(holds, "a number is out of range");
    scope.issued([id])?;
    use {AbilityIntent::*, AnimationIntent::*, CombatIntent::*, ControlIntent::*, EntityIntent::*};
    use {MovementIntent::*, SensesIntent::*, SocialIntent::*, ThreatIntent::*};
    match intent {
        Intent::Control(Handle(handler, _)) => has(id, &|species| *handler < species.handlers.len()),
        Intent::Control(Order(whom, _, order)) => {
            order.audit().and(audit_for(world, *whom, |species| order.fits(species)))
        }
        Intent::Animation(BodyGroup(group, _)) => has(id, &|species| *group < species.rig.body_groups.len()),
        Intent::Animation(Cue(clip, cue)) => has(id, &|species| {
            let clip = species.rig.clips.get(usize::from(*clip));
            clip.is_some_and(|clip| usize::from(*cue) < clip.cues.len())
        }),
        Intent::Animation(Play(_, playing)) => plays(playing),
        Intent::Animation(Aim(point)) => in_range(point.is_modest()),
        Intent::Combat(Swing(playing, stretch)) => plays(playing).and(in_range(stretch.is_modest())),
        Intent::Combat(Shoot(aiming)) => aiming.audit(|kind| {
            world.catalog().species.get(usize::from(kind)).map_or(0, |species| species.arsenal.weapons.len())
        }),
        Intent::Movement(Go(goal, limits)) => goal.audit().and(limits.audit()),
        Intent::Movement(Face(facing)) => facing.audit(),
        Intent::Movement(Knock(_, vector) | Teleport(vector) | Pin(vector)) => in_range(vector.is_modest()),
        Intent::Senses(Emit(stimulus)) => stimulus.audit(),
        Intent::Social(Share(enemy)) => enemy.audit(scope),
        Intent::Threat(CallForHelp(_, number)) | Intent::Senses(Visibility(number)) => {
            in_range(number.is_modest())
        }
        Intent::Ability(Land(ability, landing)) => {
            has(landing.caster, &|species| *ability < species.abilities.len())
        }
        Intent::Ability(Aura(_, aura)) => aura.audit(),
        Intent::Ability(Stat(_, number)) => in_range(number.is_finite()),
        Intent::Ability(Summon { count, manner, .. }) => {
            in_range(*count as f32 <= MOST_SUMMONED && manner.check().is_ok())
        }
        Intent::Social(Seek(_, radius)) => in_range((0.0..=100.0).contains(radius)),
        Intent::Social(Notify(_, _, arguments)) => {
            in_range(arguments.iter().all(|argument| argument.1.is_sound()))
        }
        // These are checked as they are applied, or hold nothing that can do harm.
        Intent::Movement(Halt | Unpin | Crouch(_))
        | Intent::Social(Join(_) | Defect(_) | SocialIntent::Part | Bark | Vacate(_))
        | Intent::Social(Standing(..) | Attackable(_) | Unseen(_) | GameEvent(..))
        | Intent::Animation(Rest(_))
        | Intent::Senses(Unnoticed(_) | OwnFeelings)
        | Intent::Combat(Damage(_) | Heal(..))
        | Intent::Threat(Engage { .. } | Disengage(_) | Fighting(_) | Evade(_))
        | Intent::Ability(Dispel(..))
        | Intent::Social(Claim(..) | Release(_) | Take(_) | Speak { .. } | Lead(_) | FormUp(_))
        | Intent::Control(Request(_) | Remove | Settle | LeaveScene | Awaken(_))
        | Intent::Entity(Passed(_) | Send(_))
        | Intent::Tell(_) => Ok(()),
    }
}
