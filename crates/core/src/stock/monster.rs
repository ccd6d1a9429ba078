//! The stock `monster`: GoldSrc's states and common schedules, written with the builders that users get.

use super::{is, task, wait};
use crate::animation::Clip;
use crate::brain::{Branch, Condition, Node, Schedule, State};
use crate::combat::{ATTACKS, Weapon};
use crate::kind::Kind;
use crate::movement::PathOptions;

fn any(names: &[&str]) -> Condition {
    Condition::any(names.iter().map(|name| is(name)))
}

fn at(name: &str, target: &str) -> Node {
    task(name).with("target", target)
}

fn walk(node: Node) -> Node {
    node.with("gait", "walk")
}

/// Plays an activity that a kind need not have.
fn play(activity: &str) -> Node {
    task("play").with("name", activity).with("optional", true)
}

fn pose(activity: &str) -> Node {
    task("pose").with("name", activity).with("optional", true)
}

fn cry(sound: &str) -> Node {
    task("sound").with("name", sound).with("optional", true)
}

fn when(condition: Condition, part: &str) -> Branch {
    Branch::when(condition, task(part))
}

fn rest_from(name: &str, seconds: f32) -> Node {
    task("cooldown").with("name", name).with("seconds", seconds)
}

fn ready(name: &str) -> Condition {
    is("ready").with("name", name)
}

/// One that has nowhere to step to does not keep trying.
pub(super) fn is_bumped() -> Condition {
    Condition::all([is("bumped"), ready("step_aside")])
}

const CAN_ATTACK: &[&str] =
    &["can_melee1", "can_melee2", "can_range1", "can_range2", "can_special1", "can_special2"];
const ALARMS: &[&str] = &["damaged", "see_fear", "hear_danger"];

pub fn monster() -> Kind {
    let kind = Kind::new("monster")
        .faction("alien_monster")
        .paths(PathOptions::new().max_drop(2.0))
        .condition(
            "disturbed",
            any(&[
                "damaged",
                "see_fear",
                "hear_danger",
                "hear_combat",
                "smell_food",
                "suspicious",
                "see_corpse",
                "see_friend_hurt",
            ]),
        )
        .signal("calm")
        .signal("feign_death")
        .signal("get_up")
        .placeholder_clips(melee_clips())
        .weapon("strike", Weapon::melee(1.8))
        .brain(states());
    let kind = choices().into_iter().fold(kind, |kind, (name, node)| kind.part(name, node));
    peaceful_schedules()
        .into_iter()
        .chain(combat_schedules())
        .chain(setback_schedules())
        .chain(attack_schedules())
        .fold(kind, |kind, schedule| {
            let name = schedule.name.clone();
            kind.part(&name, schedule)
        })
}

pub fn basic_clips() -> [Clip; 4] {
    [Clip::new("idle", 2.0), Clip::new("walk", 1.0), Clip::new("run", 0.7), Clip::new("diesimple", 1.0)]
}

pub fn melee_clips() -> impl Iterator<Item = Clip> {
    basic_clips().into_iter().chain([Clip::new("melee_attack1", 0.9).event(0.3, "strike")])
}

fn states() -> Node {
    let state = |name: &str, part: &str| State::new(name, task(part)).on(is("feign_death"), "play_dead");
    let has_vanished = Condition::all([is("enemy_unseen").with("seconds", 5), !is("hear_danger")]);
    Node::machine([
        state("idle", "loiter").on(is("has_enemy"), "combat").on(is("disturbed"), "alert"),
        state("alert", "keep_watch")
            .on(is("has_enemy"), "combat")
            .on(Condition::all([is("calm"), !is("disturbed")]), "idle"),
        state("combat", "engage")
            .on(Condition::all([is("enemy_dead"), !is("has_enemy")]), "alert")
            .after_job(!is("has_enemy"), "alert")
            .after_job(has_vanished.clone(), "hunt"),
        state("hunt", "search").on(!is("has_enemy"), "alert").on(!has_vanished, "combat"),
        State::new("play_dead", task("lie_still"))
            .on(Condition::all([any(&["get_up", "damaged"]), !is("feign_death")]), "alert"),
    ])
}

/// What each state chooses. A kind replaces `fight` to choose its own attacks.
fn choices() -> [(&'static str, Node); 4] {
    let flinches = Condition::all([is("damaged"), ready("flinch")]);
    let always = |part: &str| Branch::always(task(part));
    let loiter = [
        when(is("hear_sound"), "alert_face"),
        when(is("has_route"), "idle_walk"),
        when(is("off_post"), "return_to_post"),
        always("idle_stand"),
    ];
    let keep_watch = [
        when(is("hear_danger"), "take_cover_from_best_sound"),
        when(is("see_fear"), "run_away"),
        when(is("enemy_dead"), "victory_dance"),
        when(flinches.clone(), "small_flinch"),
        when(is("damaged"), "take_cover_from_origin"),
        when(any(&["suspicious", "see_corpse", "see_friend_hurt"]), "investigate"),
        when(is("smell_food"), "eat"),
        when(is("hear_sound"), "alert_face"),
        Branch::when(is("off_post"), Node::parallel([task("return_to_post"), task("alert_stand")])),
        always("alert_stand"),
    ];
    let engage = [
        when(is("hear_danger"), "take_cover_from_best_sound"),
        when(is("leader_far"), "rejoin_leader"),
        when(Condition::all([is("new_enemy"), ready("wake")]), "wake_angry"),
        when(flinches, "small_flinch"),
        when(is_bumped(), "step_aside"),
        when(is("cannot_fight_back"), "seek_shelter"),
        when(is("keeps_missing"), "change_position"),
        when(
            Condition::all([is("enemy_far_from_leader"), !Condition::stock("can_attack"), !is("no_ammo")]),
            "stay_by_leader",
        ),
        when(!any(&["see_enemy", "enemy_occluded"]), "combat_face"),
        always("fight"),
        // For a `fight` that fails, as one that uses `shoot` does behind glass.
        when(
            Condition::all([is("see_enemy"), !Condition::stock("has_clear_shot")]),
            "establish_line_of_fire",
        ),
        // Or because its enemy is out of its range.
        Branch::when(Condition::stock("under_fire"), Node::race([task("chase"), wait(1.0)])),
    ];
    let attacks = [2, 3, 4, 5, 0, 1].map(|index| when(is(CAN_ATTACK[index]), ATTACKS[index].activity));
    let fight = [when(is("no_ammo"), "reload")].into_iter().chain(attacks).chain([
        when(is("line_of_fire_blocked"), "establish_line_of_fire"),
        Branch::when(is("can_stand_off"), stand_off()),
        always("chase_enemy"),
    ]);
    [
        ("loiter", Node::choose(loiter)),
        ("keep_watch", Node::choose(keep_watch)),
        ("engage", Node::choose(engage)),
        ("fight", Node::choose(fight)),
    ]
}

fn schedule<const N: usize>(name: &str, steps: [Node; N], interrupts: &[&[&str]]) -> Schedule {
    interrupts
        .iter()
        .copied()
        .flatten()
        .fold(Schedule::new(name, steps), |schedule, name| schedule.interrupt(is(name)))
}

fn peaceful_schedules() -> Vec<Schedule> {
    let muttering = Node::forever(Node::sequence([wait(6.0).with("up_to", 14), cry("idle")]));
    let look_round = || Node::times(3, Node::sequence([task("turn").with("degrees", 120), wait(0.8)]));
    let go_and_look = Node::attempt(walk(at("move_to", "interest").with("within", 1).with("partial", true)));
    let go_back = Node::attempt(walk(at("move_to", "home")));
    let feed = [
        rest_from("eat", 10.0),
        walk(at("move_to", "scent").with("within", 1)),
        play("eat"),
        wait(2.0),
        rest_from("eat", 50.0),
    ];
    vec![
        schedule("idle_stand", [muttering], &[&["hear_sound", "has_route"]]),
        schedule(
            "idle_walk",
            [Node::forever(Node::choose([Branch::always(walk(task("patrol"))), Branch::always(wait(2.0))]))],
            &[&["hear_sound"]],
        )
        .interrupt(!is("has_route")),
        schedule(
            "alert_stand",
            [wait(20.0), task("signal").with("name", "calm"), task("idle")],
            &[&["disturbed", "hear_sound"]],
        ),
        schedule(
            "alert_face",
            [at("face", "sound"), wait(0.5)],
            &[ALARMS, &["suspicious", "see_friend_hurt"]],
        ),
        schedule(
            "return_to_post",
            [wait(5.0), Node::attempt(walk(task("go_to_post")))],
            &[&["disturbed", "hear_sound", "used"]],
        )
        .interrupt(is_bumped()),
        schedule("step_aside", [rest_from("step_aside", 0.5), task("give_way"), at("face", "player")], &[]),
        schedule(
            "investigate",
            [at("face", "interest"), wait(0.5), go_and_look, look_round(), go_back],
            &[ALARMS],
        ),
        schedule("eat", feed, &[ALARMS]),
        schedule("victory_dance", [play("victory_dance"), wait(0.1)], &[ALARMS]),
        schedule("run_away", [at("flee", "fear")], &[&["hear_danger"]]).on_fail(task("cower")),
        schedule(
            "take_cover_from_origin",
            [at("take_cover", "interest"), at("face", "interest")],
            &[&["hear_danger"]],
        )
        .on_fail(task("run_from_origin")),
        schedule(
            "run_from_origin",
            [at("flee", "interest").with("radius", 8), at("face", "interest")],
            &[&["hear_danger"]],
        )
        .on_fail(task("fail_safely")),
        schedule(
            "take_cover_from_best_sound",
            [task("escape"), Node::race([at("watch", "sound"), wait(0.8)])],
            &[],
        )
        .on_fail(task("cower")),
        schedule("cower", [Node::race([pose("cower"), wait(1.5)])], &[]),
        schedule("fail_safely", [wait(2.0)], &[CAN_ATTACK, ALARMS, &["new_enemy"]]),
        schedule(
            "search",
            [
                Node::attempt(task("chase")),
                Node::forever(Node::sequence([look_round(), walk(at("wander", "enemy").with("radius", 8))])),
            ],
            &[],
        ),
        schedule("lie_still", [task("collapse"), task("play_dead")], &[]),
        schedule("held", [play("barnacle_hit"), pose("barnacle_pull")], &[]),
        schedule("die", [cry("death"), task("collapse")], &[]),
    ]
}

/// What ends any wait or walk in a fight.
const CHANGES: &[&str] = &["new_enemy", "hear_danger", "leader_far"];

fn watch(seconds: f32) -> Node {
    Node::race([task("watch"), wait(seconds)])
}

/// It waits for its next shot where it is, unless its enemy leaves.
pub(super) fn stand_off() -> Node {
    Node::race([task("standoff"), Node::wait_until(!is("can_stand_off"))])
}

pub(super) fn follow_leader() -> Node {
    at("follow", "leader").with("hurry", 1.7).with("rejoin", 4)
}

/// Takes cover, or else gets away, or at the least keeps moving.
pub(super) fn shelter() -> Node {
    let hide =
        Node::sequence([task("take_cover").with("radius", 16), Node::race([task("watch"), task("lie_low")])]);
    let dodge = Node::parallel([Node::attempt(at("wander", "self").with("radius", 6)), wait(0.6)]);
    // In the open there is no getting away from one who is faster.
    let press_on = Branch::when(Condition::stock("outrun"), Node::race([task("chase"), wait(2.0)]));
    let hide = Node::parallel([hide, wait(0.6)]);
    Node::choose([Branch::always(hide), press_on, Branch::always(task("flee")), Branch::always(dodge)])
}

/// What it does when a fight is going wrong.
fn setback_schedules() -> Vec<Schedule> {
    let briefly = |node: Node, seconds: f32| Node::race([node, wait(seconds)]);
    let is_back = is("near").with("target", "leader").with("distance", 6);
    vec![
        schedule(
            "establish_line_of_fire",
            [briefly(task("find_line_of_fire"), 4.0), task("face")],
            &[CHANGES, &["can_melee1"]],
        )
        .on_fail(task("chase_enemy")),
        schedule("change_position", [briefly(task("shorten_range"), 2.0)], &[CHANGES]),
        schedule("seek_shelter", [shelter()], &[CHANGES, &["can_melee1", "can_melee2"]]),
        schedule(
            "await_turn",
            [Node::choose([
                // With nowhere to hide, it does not wait for its turn to defend itself.
                when(Condition::all([Condition::stock("under_fire"), is("can_range1")]), "range_attack1"),
                Branch::always(Node::sequence([
                    Node::attempt(briefly(task("flank").with("radius", 5), 2.0)),
                    watch(0.8),
                ])),
            ])],
            &[CHANGES, &["can_melee1"]],
        )
        .on_fail(task("standoff")),
        schedule(
            "rejoin_leader",
            [Node::race([follow_leader(), Node::wait_until(is_back)])],
            &[&["hear_danger"]],
        ),
        schedule(
            "stay_by_leader",
            [briefly(Node::race([follow_leader().with("within", 2.4), task("watch")]), 2.0)],
            &[CAN_ATTACK, CHANGES, &["cannot_fight_back"]],
        ),
    ]
}

fn combat_schedules() -> Vec<Schedule> {
    let setbacks: &[&str] = &["cannot_fight_back"];
    // A kind may pass over an attack that it could make, and would then drop what it chose on every think.
    let stick_to_it = || {
        Node::attempt(Node::choose([
            Branch::when(any(CAN_ATTACK), rest_from("reconsider", 0.6)),
            Branch::when(is("line_of_fire_blocked"), rest_from("second_look", 2.0)),
            // An enemy who runs round a corner keeps coming into view, and is gone as soon as it stops to aim.
            Branch::when(
                Condition::all([is("enemy_occluded"), !ready("glimpse")]),
                Node::sequence([rest_from("reconsider", 0.6), rest_from("glimpse", 1.2)]),
            ),
            Branch::when(is("enemy_occluded"), rest_from("glimpse", 0.6)),
        ]))
    };
    let until_it_can_attack = |schedule: Schedule| {
        let openings = CAN_ATTACK.iter().map(|can| Condition::all([is(can), ready("reconsider")]));
        openings
            .fold(schedule, Schedule::interrupt)
            .interrupt(Condition::all([is("line_of_fire_blocked"), ready("second_look")]))
    };
    let is_blocked = Condition::all([is("line_of_fire_blocked"), ready("line_of_fire")]);
    let unblock = Node::sequence([rest_from("line_of_fire", 3.0), task("find_line_of_fire")]);
    vec![
        schedule("wake_angry", [rest_from("wake", 5.0), cry("alert"), task("face")], &[]),
        schedule("small_flinch", [rest_from("flinch", 3.0), task("flinch")], &[]),
        schedule("combat_face", [task("face"), wait(0.1)], &[CAN_ATTACK, CHANGES]),
        until_it_can_attack(schedule(
            "chase_enemy",
            [stick_to_it(), task("chase"), Node::race([task("watch"), Node::wait_until(!is("in_reach"))])],
            &[CHANGES, setbacks],
        ))
        .interrupt(is("enemy_unseen").with("seconds", 5))
        .interrupt(!is("has_enemy"))
        .on_fail(task("standoff")),
        until_it_can_attack(schedule(
            "standoff",
            [stick_to_it(), Node::attempt(Node::choose([Branch::when(is_blocked, unblock)])), watch(2.0)],
            &[CHANGES, setbacks],
        )),
        take_cover_from_enemy(task("take_cover")),
        reload(),
    ]
}

pub(super) fn take_cover_from_enemy(hide: Node) -> Schedule {
    schedule("take_cover_from_enemy", [wait(0.2), hide, task("face"), wait(1.0)], &[CHANGES])
        .on_fail(task("await_turn"))
}

pub(super) fn reload() -> Schedule {
    let refill = Node::choose([
        Branch::when(is("has_clip").with("name", "reload"), play("reload").with("facing", "enemy")),
        Branch::always(task("refill")),
    ]);
    schedule("reload", [refill], &[&["heavy_damage"]])
}

fn attack_schedules() -> Vec<Schedule> {
    let forms = ATTACKS.iter().flat_map(|attack| [(attack, true), (attack, false)]);
    let each = forms.map(|(attack, turns)| {
        let blow = task("attack").with("name", attack.name).with("turn", turns);
        let name = if turns { attack.activity.to_owned() } else { format!("{}_no_turn", attack.activity) };
        let ranged: &[&str] =
            if attack.name.starts_with("melee") { &[] } else { &["hear_danger", "enemy_occluded"] };
        let interrupts = [&["new_enemy", "heavy_damage"], ranged];
        if turns {
            // It goes on turning as it swings, and a target who moves would not wait for it to line up.
            let degrees = if attack.name.starts_with("melee") { 50 } else { 10 };
            schedule(&name, [task("face").with("degrees", degrees), blow], &interrupts)
        } else {
            schedule(&name, [blow], &interrupts)
        }
    });
    each.collect()
}
