-- The kinds of the C and C# tests.
return {
    npc "dummy" {
        health = 50, speed = 4, vars = { mood = 1, word = "hello", post = vector.create(1, 2, 3), friend = false },
        signals = { "alarm" }, conditions = { cheerful = function(me) return me.vars.mood > 5 end },
        clips = { idle = 2, run = { seconds = 1, speed = 4 } },
        brain = machine {
            state "calm" { pose "idle", on("alarm", "alarmed") },
            state "alarmed" { idle },
        },
    },
    npc "juggler" {
        host_tasks = { "juggle" },
        brain = machine {
            state "busy" { use("juggle", { balls = 3 }), on_done = "proud", on_fail = "sorry" },
            state "proud" { idle },
            state "sorry" { idle },
        },
    },
    npc "puppet" { host_driven = true, speed = 4, brain = idle },
    npc "brute" { extends = "monster", faction = "alien_monster" },
    npc "witch" {
        extends = "mob", threat = { passive = true }, abilities = { bolt = { range = 20, damage = 25, manual = true } },
    },
    npc "idler" {
        group = "inn", shared = { guests = list { "Ann" } }, vars = { news = false },
        brain = routine { [8] = use_spot "seat", [20] = idle },
        on = { news = function(me) me.vars.news = me.args.words end },
    },
    npc "archer" {
        faction = "alien_monster", weapons = { dart = { projectile = 10, damage = 7 } },
        brain = sequence { wait_until(has_enemy), call "loose", idle },
        on = { loose = function(me) me:attack("dart") end },
    },
}
