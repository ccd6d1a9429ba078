//! Every form of order, through every way that one can end.

use super::*;

type Form = fn(Id, [f32; 3]) -> Order;

/// Each is given its target, and a point beside them.
const FORMS: [(&str, Form); 10] = [
    ("point", |_, point| Order::move_to(point)),
    ("point, then idle", |_, point| Order::move_to(point).then_idle()),
    ("point, then enter", |_, point| Order::move_to(point).then_enter("formation")),
    ("unit", |target, _| Order::approach(target)),
    ("unit, range", |target, _| Order::approach(target).range(2.0, 3.0)),
    ("unit, angle", |target, _| Order::approach(target).angle(90.0)),
    ("unit, in front", |target, _| Order::in_front_of(target)),
    ("unit, behind", |target, _| Order::behind(target)),
    ("idle", |_, _| Order::idle(2.0)),
    ("part", |_, _| Order::perform("pause")),
];

struct Errand {
    run: Run,
    mob: Id,
    target: Id,
    order: OrderId,
}

fn yard(tick_rate: u32) -> Project {
    let kind = telling(calm(), &["then", "otherwise"]).part("pause", wait(2.0));
    project(field().block([13.0, 0.0, -8.0], [20.0, 6.0, 8.0]), [kind]).tick_rate(tick_rate).build().unwrap()
}

impl Errand {
    /// The target faces away from the mob, along x.
    fn given(project: &Project, place: [f32; 3], form: impl Fn(Id, [f32; 3]) -> Order) -> Self {
        let mut run = Run::of(project);
        let (mob, target) = (run.add("orc", at(-15.0, 0.0)), run.player(place));
        let order = form(target, [place[0], place[1], 2.0]).then("then").otherwise("otherwise");
        let order = run.order(mob, order).unwrap();
        Self { run, mob, target, order }
    }

    /// Its only outcome, and the handlers that it called.
    #[track_caller]
    fn end(&mut self) -> (&'static str, String) {
        let outcome = self.run.finish(self.order);
        self.run.pass(4.0);
        let ends = self
            .run
            .times(|kind| matches!(kind, EventKind::OrderEnded { order, .. } if *order == self.order));
        assert_eq!((ends.len(), self.run.faults()), (1, vec![]));
        (outcome.name(), self.run.messages().join(" "))
    }

    fn state(&self) -> (&str, Layer) {
        (self.run.mob(self.mob).state(), self.run.mob(self.mob).layer())
    }
}

#[test]
fn arriving_clears_the_order_calls_back_once_and_keeps_the_state() {
    let project = yard(30);
    for (name, form) in FORMS {
        let mut errand = Errand::given(&project, at(3.0, 0.0), form);
        assert_eq!(errand.end(), ("done", "then".into()), "{name}");
        let [x, _, z] = errand.run.position(errand.mob);
        let gap = errand.run.gap(errand.mob, errand.target);
        // The cosines of its bearing from the target's front, and from their left.
        let (ahead, left) = ((x - 3.0) / gap, -z / gap);
        let is_near = gap <= yards(5.0);
        let (is_there, state) = match name {
            "point" => (apart(at(x, z), at(3.0, 2.0)) < 0.1, "roam"),
            "point, then idle" => (is_near, "idle"),
            "point, then enter" => (is_near, "formation"),
            "unit" => (is_near, "roam"),
            "unit, range" => ((2.0..=3.0).contains(&gap), "roam"),
            "unit, angle" => (is_near && left >= 0.865, "roam"),
            "unit, in front" => (is_near && ahead >= 0.865, "roam"),
            "unit, behind" => (is_near && ahead <= -0.865, "roam"),
            _ => (x == -15.0, "roam"),
        };
        assert!(is_there, "{name}: it ended at {x}, {z}");
        assert_eq!(errand.state(), (state, Layer::Own), "{name}");
    }
}

#[test]
fn an_approach_catches_a_moving_target_and_backs_off_to_its_range() {
    let project = yard(30);
    for (name, form) in FORMS.into_iter().filter(|(name, _)| name.starts_with("unit")) {
        let mut errand = Errand::given(&project, at(0.0, -15.0), form);
        errand.run.stroll(errand.target, at(0.0, 15.0), 12.0);
        assert_eq!(errand.run.outcome(errand.order), Some(OrderOutcome::Done), "{name}");
    }
    let mut errand =
        Errand::given(&project, at(-14.0, 0.0), |target, _| Order::approach(target).range(8.0, 9.0));
    assert_eq!(errand.end().0, "done");
    assert_about(errand.run.gap(errand.mob, errand.target), 8.5, 0.5);
}

#[test]
fn every_order_reports_one_outcome_even_if_either_party_disappears() {
    type Mishap = fn(&mut World, Id, Id) -> Result<()>;
    let mishaps: [(Mishap, &str, &str); 9] = [
        (|world, _, target| world.remove(target), "target_lost", "otherwise"),
        (|world, _, target| world.set_health(target, 0.0), "target_lost", "otherwise"),
        (|world, mob, _| world.set_health(mob, 0.0), "cancelled", ""),
        (|world, mob, _| world.remove(mob), "cancelled", ""),
        (|world, mob, _| world.order(mob, Order::idle(0.1)).map(drop), "cancelled", "otherwise"),
        (|world, mob, _| world.set_state(mob, "idle"), "cancelled", "otherwise"),
        (|world, mob, _| world.apply_aura(mob, stun(0.5), None), "cancelled", "otherwise"),
        (|world, mob, _| world.hold(mob).and(world.release(mob)), "cancelled", "otherwise"),
        (|world, mob, _| world.release(mob), "cancelled", "otherwise"),
    ];
    let project = yard(30);
    for (name, form) in FORMS {
        for (number, (mishap, outcome, handler)) in mishaps.into_iter().enumerate() {
            for delay in [0.0, 0.5] {
                let mut errand = Errand::given(&project, at(3.0, 0.0), form);
                errand.run.pass(delay);
                mishap(&mut errand.run, errand.mob, errand.target).unwrap();
                let is_unmoved = outcome == "target_lost" && !name.starts_with("unit");
                let wanted = if is_unmoved { ("done", "then".into()) } else { (outcome, handler.into()) };
                assert_eq!(errand.end(), wanted, "{name}, mishap {number}");
                if handler == "otherwise" && !is_unmoved {
                    assert_eq!(errand.state(), (if number == 5 { "idle" } else { "roam" }, Layer::Own));
                }
            }
        }
    }
}

#[test]
fn with_no_path_every_moving_order_is_unreachable() {
    let project = yard(30);
    for (name, form) in &FORMS[..8] {
        let mut errand = Errand::given(&project, [16.5, 6.0, 0.0], form);
        assert_eq!(errand.end(), ("unreachable", "otherwise".into()), "{name}");
        assert_eq!(errand.state(), ("roam", Layer::Own));
    }
}

#[test]
fn timeouts_fire_within_one_update_of_their_deadline_at_any_tick_rate() {
    for rate in [5, 20, 30, 144] {
        let project = yard(rate);
        for (name, form) in FORMS {
            let mut errand =
                Errand::given(&project, at(3.0, 0.0), |target, point| form(target, point).timeout(1.23));
            assert_eq!(errand.end(), ("timed_out", "otherwise".into()), "{name}");
            let ended = errand.run.times(|kind| matches!(kind, EventKind::OrderEnded { .. }))[0];
            assert_about(ended, 1.23, 1.0 / f64::from(rate));
            assert_eq!(errand.state(), ("roam", Layer::Own));
        }
    }
}

#[test]
fn an_idle_clears_before_its_callback_which_can_give_the_next_order() {
    let kind = telling(calm(), &["there"]).on("go", |me| {
        let Some(&Value::Number(x)) = me.argument("x") else { return Ok(()) };
        me.order(me.id(), Order::move_to(at(x as f32, 0.0)).then("there"))
    });
    let (mut run, mob) = Run::alone(kind);
    let order = run.order(mob, Order::idle(1.0).then("go").with("x", 6)).unwrap();
    assert_eq!(run.finish(order), OrderOutcome::Done);
    assert_about(run.time(), 1.0, 0.05);
    run.until(3.0, |run| run.count("there") == 1);
    assert!(apart(run.position(mob), at(6.0, 0.0)) < 0.1);
}

#[test]
fn an_order_that_cannot_begin_says_so_once() {
    let (mut run, mob) = Run::alone(calm());
    assert!(run.order(mob, Order::idle(1.0).then("nothing")).is_err());
    let order = run.order(mob, Order::behind(mob)).unwrap();
    assert_fails(run.finish(order), "itself");
    run.apply_aura(mob, stun(1.0), None).unwrap();
    assert_fails(run.send(mob, at(3.0, 0.0)), "held");
    run.set_health(mob, 0.0).unwrap();
    assert_fails(run.send(mob, at(3.0, 0.0)), "dead");
}
