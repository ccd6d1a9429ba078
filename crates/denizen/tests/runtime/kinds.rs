use denizen::*;

use crate::support::*;

fn base() -> Kind {
    let routine =
        Schedule::new("routine", [say("base routine"), task("sound").with("name", "hum"), task("idle")]);
    let brain = Node::machine([
        State::new("on", Node::sequence([say("base state"), routine.into()])).on(is("tired"), "off"),
        State::new("off", task("idle")),
    ]);
    Kind::new("base").health(7.0).var("naps", 0).condition("tired", is("damaged")).brain(brain)
}

fn messages_of(derived: Kind) -> Vec<String> {
    let mut run = Run::new(field(), [derived.extends("base"), base()]);
    run.add("derived", at(0.0, 0.0));
    run.pass(1.0);
    run.messages()
}

#[test]
fn a_replacement_can_fall_through_to_what_it_replaced() {
    let before = |words| Node::sequence([say(words), Node::inherited()]);
    let derived = || Kind::new("derived");
    assert_eq!(
        messages_of(derived().state("on", before("new state"))),
        ["new state", "base state", "base routine"]
    );
    assert_eq!(
        messages_of(derived().part("routine", before("new routine"))),
        ["base state", "new routine", "base routine"]
    );
    assert_eq!(
        messages_of(derived().part("routine", Node::sequence([say("only"), task("idle")]))),
        ["base state", "only"]
    );
    let echo = Node::function(|me| {
        let name = me.argument("name").unwrap().to_string();
        me.message(&name, true);
        Ok(Progress::Done)
    });
    assert_eq!(
        messages_of(derived().part("sound", Node::sequence([echo, Node::inherited()]))),
        ["base state", "base routine", "hum"]
    );
}

#[test]
fn a_derived_kind_replaces_conditions_and_leaves_its_base_alone() {
    let derived = Kind::new("derived")
        .extends("base")
        .condition("tired", Condition::any([Condition::inherited(), is("naps")]));
    let mut run = Run::new(field(), [base(), derived]);
    let [plain, napper, hurt] = ["base", "derived", "derived"].map(|kind| run.add(kind, at(0.0, 0.0)));
    [plain, napper].into_iter().for_each(|id| run.set_var(id, "naps", 1).unwrap());
    run.damage(hurt, 1.0, None).unwrap();
    run.pass(0.5);
    assert_eq!([plain, napper, hurt].map(|id| run.npc(id).unwrap().state()), ["on", "off", "off"]);
    assert_eq!(run.health(napper), 7.0);
}

#[test]
fn a_mistake_names_its_place_and_the_likely_word() {
    let brain = |node| Kind::new("x").var("spikes", 6).brain(node);
    let cases = [
        (brain(task("chace")), "no task `chace`; did you mean `chase`?"),
        (brain(Node::wait_until(is("see_enemey"))), "did you mean `see_enemy`?"),
        (brain(Node::wait_until(is("spike"))), "did you mean `spikes`?"),
        (brain(task("wait").with("secnds", 1)), "did you mean `seconds`?"),
        (brain(task("wait")), "`wait` needs `seconds`"),
        (brain(wait(f32::NAN)), "`seconds` of `wait` is NaN"),
        (brain(task("chase").with("within", -1)), "`within` of `chase`, in metres, is -1"),
        (brain(task("wander").with("radius", 0)), "`radius` of `wander`, in metres, is 0"),
        (brain(task("chase").with("speed", -1)), "`speed` of `chase`, in metres a second, is -1"),
        (brain(task("chase").with("replan", -1)), "`replan` of `chase`, in seconds, is -1"),
        (brain(task("wait").with("seconds", "long")), "must be a number"),
        (brain(task("chase").with("target", "enmy")), "did you mean `enemy`?"),
        (
            brain(Node::machine([State::new("idle", task("idle")).on(is("damaged"), "idel")])),
            "no state `idel`; did you mean `idle`?",
        ),
        (brain(Node::machine([])), "from 1 to 255 states"),
        (brain(Node::inherited()), "nothing to inherit"),
        (Kind::new("x").extends("monstr"), "did you mean `monster`?"),
        (Kind::new("x").extends("monster").state("combt", task("idle")), "did you mean `combat`?"),
        (Kind::new("x").faction("alien_monstr"), "did you mean `alien_monster`?"),
        (Kind::new("x").on("damage", |_| Ok(())), "did you mean `damaged`?"),
        (Kind::new("x").radius(0.0), "the radius in metres is 0"),
        (Kind::new("x").paths(PathOptions::new().max_drop(-1.0)), "the maximum drop is -1"),
    ];
    for (kind, words) in cases {
        let error = project(field(), [kind]).build().unwrap_err();
        assert!(
            error.message().contains(words)
                && error.file().is_some_and(|file| file.ends_with(".rs"))
                && error.line().is_some(),
            "{error}"
        );
    }
    let circle = [Kind::new("a").extends("b"), Kind::new("b").extends("a")];
    assert!(project(field(), circle).build().unwrap_err().message().contains("extends itself"));
    assert!(
        project(field(), [Kind::new("a"), Kind::new("a")]).build().unwrap_err().message().contains("already")
    );
}

#[test]
fn a_class_without_a_kind_gets_a_stand_in_and_one_line() {
    let level = field()
        .npc("monster_imp", "a", at(0.0, 0.0), 0.0)
        .npc("monster_imp", "b", at(2.0, 0.0), 0.0)
        .npc("npc_pet", "c", at(4.0, 0.0), 0.0);
    let project = project(level, [Kind::new("pet").classname("NPC_Pet")]).build().unwrap();
    assert!(matches!(project.problems(), [note] if note.message.ends_with("monster_imp (monster)")));
    let world = project.world(Seed(0)).unwrap();
    assert_eq!(
        world.npcs().map(|npc| npc.kind().unwrap()).collect::<Vec<_>>(),
        ["monster_imp", "monster_imp", "pet"]
    );
}
