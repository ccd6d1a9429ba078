//! Scripts keep no state, always end, and do the same everywhere.

use crate::support::{Run, assert_error, assert_faults, assert_refused, once, printed};

#[test]
fn a_function_that_can_run_later_may_not_assign_a_captured_local() {
    let handlers = [
        "local function f()\n count += 1 end",
        "local function g()\n count = 1 end local function f() g() end",
        "local t = { { function()\n count = 1 end } } local function f() t[1][1]() end",
        "local t = setmetatable({}, { __index = function()\n count = 1 end }) local function f() return t.x end",
        "local function f() (function()\n count = 1 end)() end",
        "local f = (function() local count = 0 return function()\n count += 1 end end)()",
    ];
    for handler in handlers {
        let text = format!("local count = 0 {handler}\nreturn npc 'a' {{ on = {{ died = f }} }}");
        assert_refused(&text, 2, "`count`: scripts keep no state, so declare it in `vars`");
    }
}

#[test]
fn helpers_and_loops_may_assign_locals() {
    let helpers = "local total = 0 local function add(n) total += n end for n = 1, 4 do add(n) end ";
    let body = "local own = total; (function() own += 1 end)(); print(own)";
    assert_eq!(Run::of(&format!("{helpers}{}", once(body))).ticks(6).said(), ["11"]);
}

#[test]
fn whatever_a_function_can_reach_is_frozen() {
    let changes = [
        "kept.inner.n = 2",
        "table.insert(kept, 1)",
        "rawset(kept, 1, 1)",
        "getmetatable(kept).n = 1",
        "math.n = 1",
        "getmetatable('').n = 1",
        "getmetatable(vector.one).n = 1",
        "rawset(me, 'n', 1)",
        "rawset(me.vars, 'n', 1)",
    ];
    for change in changes {
        let text = format!("local kept = setmetatable({{ inner = {{}} }}, {{}})\n{}", once(change));
        assert_error(Run::of(&text).ticks(6).faults().first().expect(change), 2, "frozen");
    }
    assert_refused("\nfunction helper() end", 2, "the global `helper` cannot be assigned");
    assert_refused("\nstring.n = 1", 2, "frozen");
}

#[test]
fn other_places_for_state_are_refused() {
    assert_refused(&format!("local words = ('a b'):gmatch '%a'\n{}", once("words()")), 2, "`gmatch`");
    assert_refused(
        &format!("local t = setmetatable({{}}, {{ __mode = 'v' }})\n{}", once("print(t)")),
        2,
        "weak",
    );
    for name in "coroutine buffer os io getfenv setfenv loadstring debug gcinfo newproxy _G".split(' ') {
        assert_refused(&once(&format!("\nprint({name})")), 2, &format!("`{name}` is not available"));
    }
    assert_refused("math.random()", 1, "not while the file loads");
    assert_refused("print 'x'", 1, "not while the file loads");
    assert_faults("math.randomseed(1)", 1, "seed");
}

#[test]
fn runaway_scripts_end_both_at_load_and_later() {
    let cases = [
        ("while true do end", "steps"),
        ("while true do pcall(function() while true do end end) end", "steps"),
        ("xpcall(function() repeat until false end, function() return 1 end)", "steps"),
        ("string.find(('a'):rep(60), ('a*'):rep(30) .. 'b')", "steps"),
        ("table.move({}, 1, 2e9, 1)", "steps"),
        ("local function f() return 1 + f() end f()", "nested too deeply"),
        ("print(setmetatable({}, { __index = function(t, k) return t[k] end }).x)", "nested too deeply"),
        ("pcall(string.rep, 'x', 1e9)", "memory"),
    ];
    for (body, words) in cases {
        assert_refused(&format!("\n{body}"), 2, words);
        assert_faults(&format!("\n{body}"), 2, words);
    }
    let hoard = "local s = 'x' while true do s ..= s end";
    assert_faults(hoard, 1, "memory");
    assert!(crate::support::load(hoard).unwrap_err().message().contains("memory"));
}

#[test]
fn each_call_has_a_fresh_allowance_and_a_fault_spares_the_rest() {
    let mut run = Run::of(
        "return npc 'a' { on = { spawned = function() while true do end end },
            brain = forever(function(me) for _ = 1, 60000 do end print(#string.rep(`{me.time}`, 4e5) > 0) end) }",
    );
    assert_eq!(run.ticks(90).faults().len(), 1);
    assert!(format!("{:?}", run.events).matches("\"true\"").count() >= 25);
}

#[test]
fn ordinary_errors_can_be_caught() {
    let body =
        "print(pcall(error, 'a', 0)); print(xpcall(function() error { 7 } end, function(e) return e[1] end))";
    assert_eq!(printed(body), ["false a", "false 7"]);
}

#[test]
fn no_address_is_ever_shown() {
    let body = "print({}, tostring(print), `{ ({}) }`, ('%*'):format(print), idle, me, me.vars,
        setmetatable({}, { __tostring = function() return 'own' end }))";
    assert_eq!(printed(body), ["table function table function the task `idle` #1 table own"]);
    assert_faults("error {}", 1, "not text");
}

#[test]
fn tables_are_visited_in_sorted_order() {
    for source in ["t", "pairs(t)", "next, t", "function(_, key) return next(t, key) end"] {
        let body = format!(
            "local t = {{ 1, zoo = 1, ant = 1, [-2.5] = 1, moth = 1 }} for k in {source} do print(k) end"
        );
        assert_eq!(printed(&body), ["-2.5", "1", "ant", "moth", "zoo"], "{source}");
        assert_faults(&format!("local t = {{ [{{}}] = 1 }} for _ in {source} do end"), 1, "no fixed order");
    }
    let large =
        "local t, n = {}, 0 for i = 1, 10000 do t[`k{i}`] = i end for _, i in t do n += i end error(`{n}`)";
    assert_refused(large, 1, "50005000");
}

#[test]
fn maths_gives_the_bits_of_libm() {
    type Pinned = fn(f64) -> f64;
    let cases: [(&str, Pinned); 9] = [
        ("cosh(X)", libm::cosh),
        ("math.sin(X)", libm::sin),
        ("math.tan(X)", libm::tan),
        ("math.exp(X)", libm::exp),
        ("math.sinh(X)", libm::sinh),
        ("math.log(X)", libm::log),
        ("math.atan2(X, 3)", |x| libm::atan2(x, 3.0)),
        ("math.pow(X, 1.7)", |x| libm::pow(x, 1.7)),
        ("X ^ 1.7", |x| libm::pow(x, 1.7)),
    ];
    // Enough values that a platform's own library differs on some. Constants could be folded; `x` cannot.
    for (formula, pinned) in cases {
        let values = || (1..400).map(|step| f64::from(step) * 0.0371);
        let lines = values().map(|x| {
            format!(
                "x = {x} print({}) print({})\n",
                formula.replace('X', &x.to_string()),
                formula.replace('X', "x")
            )
        });
        let said = printed(&format!("local cosh = math.cosh local x {}", lines.collect::<String>()));
        let results: Vec<f64> = said.iter().map(|number| number.parse().unwrap()).collect();
        assert!(results == values().flat_map(|x| [pinned(x); 2]).collect::<Vec<_>>(), "{formula}");
    }
    assert_eq!(
        printed("print(2 ^ 3 ^ 2, setmetatable({}, { __pow = function() return 'own' end }) ^ 2)"),
        ["512 own"]
    );
}

#[test]
fn no_directive_gets_round_the_pinned_maths() {
    let values = || (1..400).map(|step| f64::from(step) * 0.0371);
    let body = "for step = 1, 399 do print(raised(step * 0.0371)) end";
    for head in ["--!native\n", "--!optimize 2\n", "--!strict\n--!native\n@native ", "@native "] {
        let text = format!("{head}local function raised(x) return x ^ 1.7 end {}", once(body));
        let said: Vec<f64> =
            Run::of(&text).ticks(6).said().iter().map(|number| number.parse().unwrap()).collect();
        assert!(said == values().map(|x| libm::pow(x, 1.7)).collect::<Vec<_>>(), "{head}");
    }
}

#[test]
fn every_way_to_write_a_power_keeps_its_meaning() {
    let cases = [
        ("print(-2 ^ 2, 2 ^ -1, (1 + 1)^(1 + 2), (#'é')^2)", "-4 0.5 8 4"),
        ("local function two() return 2, 9 end print(two()^two(), `{2^3}é{3 ^ 2}`)", "4 8é9"),
        ("local x = 3 x ^= 1 + 1 x^=0.5;print(x)", "3"),
        (
            "local n, t = 0, { 3, k = { v = 2 } } local function key() n += 1 return 1 end t[key()] ^= 2 t.k.v ^= 3 print(t[1], t.k.v, n)",
            "9 8 1",
        ),
        ("print(2 --[[ ^ ]] ^ -- and\n (3 :: number), '^', if true then 2^2 else 0)", "8 ^ 4"),
        ("for _, x in{2^2}do print(x)end", "4"),
    ];
    for (body, said) in cases {
        assert_eq!(printed(body), [said], "{body}");
    }
    assert_faults("local x = 2 ^\n\n3 error 'here'", 3, "here");
    assert_refused("\nlocal __denizen_power = 1", 2, "Denizen's own use");
}

#[test]
fn locals_are_told_from_globals_in_every_scope() {
    let fine =
        "type Pair<T> = { T } local own = {} function own:get() return self end local n: typeof(own) = own
        repeat local done = true until done for i = 1, 1 do n = i end for _, v in { 1 } do n = v end
        local function down(k: number) return if k > 0 then down(k - 1) else k end print(down(n))";
    assert_eq!(printed(fine), ["0"]);
    for body in [
        "do local gone end\nprint(gone)",
        "for gone = 1, 2 do end\nprint(gone)",
        "\nlocal gone = gone",
        "\nfor gone in gone do end",
    ] {
        assert_refused(body, 2, "`gone`");
    }
}

#[test]
fn a_function_joined_to_a_condition_is_refused() {
    let head = "local function hurt(me) return true end local seen, flag = see_enemy, true\n";
    let kind = |test: &str| format!("{head}return npc 'a' {{ brain = guard({test}, idle) }}");
    for test in [
        "hurt and see_enemy",
        "hurt or see_enemy",
        "(function() end) and has 'x'",
        "seen and hurt",
        "flag and hurt and seen",
    ] {
        assert_refused(&kind(test), 2, "run once, at load");
    }
    for test in ["flag and hurt or see_enemy", "all { hurt, seen }", "nil or seen"] {
        crate::support::load(&kind(test)).unwrap();
    }
}

#[test]
fn a_file_that_nests_as_deeply_as_luau_allows_is_read() {
    let nests = [("(", ")"), ("{", "}"), ("(function() return ", " end)()"), ("1 ^ ", "")];
    for (open, close) in nests {
        for depth in [200, 990, 5000] {
            let text = format!("local _ = {}1{} return {{}}", open.repeat(depth), close.repeat(depth));
            let refusal = crate::support::load(&text).err().map(|error| error.to_string());
            assert!(refusal.as_ref().is_none_or(|words| !words.contains("Denizen cannot")), "{refusal:?}");
        }
    }
}
