return {
    npc "dummy" {
        speed = 4, vars = { mood = 1, word = "hello", post = vector.create(1, 2, 3), friend = false },
        signals = { "alarm" }, conditions = { cheerful = function(me) return me.vars.mood > 5 end },
        clips = { idle = 2, walk = { seconds = 1, speed = 4 }, bow = { seconds = 1, events = { dip = 0.5 } } },
        host_events = { "dip" },
        brain = machine {
            state "calm" { pose "idle", on("alarm", "alarmed") },
            state "alarmed" { sound "yelp", call "report", idle },
        },
        effects = { sweat = { sprite = "drop", count = 3, speed = { 1, 2 } } },
        on = { report = function(me) me:message("alarmed", me.vars.mood); me:effect("sweat", me.position) end },
    },
    npc "puppet" { host_driven = true, speed = 4, paths = { max_jump = 4 }, brain = idle },
    npc "juggler" {
        host_tasks = { "juggle" },
        brain = machine {
            state "busy" { use("juggle", { balls = 3 }), on_done = "proud", on_fail = "sorry" },
            state "proud" { idle },
            state "sorry" { idle },
        },
    },
    npc "rover" { speed = 4, brain = forever { patrol } },
    npc "idler" {
        shared = { guests = list {} }, vars = { news = false },
        brain = forever { use_spot "seat" },
        on = { news = function(me) me.vars.news = me.args.words end },
    },
    npc "brute" { extends = "monster", faction = "alien_monster", corpse_time = 1 },
    npc "witch" {
        extends = "mob", threat = { passive = true },
        abilities = { bolt = { range = 20, damage = 25, manual = true } },
        weapons = { dart = { projectile = 10, damage = 7 } },
    },
}
