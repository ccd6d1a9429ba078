local deer = npc "deer" {
    faction = "deer", group = "herd", health = 30, speed = 7, walk_speed = 0.8,
    body = { radius = 0.4, height = 1.4 }, sight = { range = 11, cone = 300 },
    clips = { idle = 2, walk = 1, run = 0.5, graze = 3, diesimple = 1 },
    vars = { menace = false },
    signals = "bolt",
    brain = machine {
        state "grazing" {
            race { flock { radius = 9, gait = "walk" }, wait(6, 12) },
            race { pose "graze", wait(3, 6) },
            on(see_fear, "warning"), on("bolt", "bolting"),
        },
        state "warning" {
            set("menace", function(me: Me) return me:where "fear" end),
            tell { "bolt", with = function(me: Me) return { at = me.vars.menace } end },
            on_done = "bolting",
        },
        state "bolting" {
            parallel { attempt(choose { flee { "menace", radius = 16 }, wander { target = "self", radius = 10 } }), wait(1.2) },
            on_done = "grazing",
        },
    },
    on = {
        bolt = function(me: Me) me.vars.menace = me.args.at end,
        damaged = function(me: Me)
            if me.args.by then me:tell(me, "bolt", { at = me.args.by.position }) end
        end,
    },
}

-- Wolves doze by day. At dusk they ring a deer, and take turns to dart in.
local wolf = npc "wolf" {
    extends = "monster", faction = "wolves", group = "pack", health = 60, speed = 6.5,
    body = { radius = 0.35, height = 0.9 }, sight = { range = 22, cone = 240 },
    conditions = { hunting = hour_between(17, 21) },
    brain = machine {
        state "dozing" {
            move_to { "den", within = 3, gait = "walk" }, idle, peaceful = true,
            on(any { "hunting", damaged }, "abroad"),
        },
        state "abroad" {
            race { inherited, wait(30) },
            on(all { no "hunting", no(has_enemy), no(under_fire) }, "dozing"),
        },
    },
    idle_stand = wander { target = "self", radius = 14, gait = "walk" },
    chase_enemy = choose {
        when(slot_free { "dart", slots = 2 }, schedule "dart" { claim { "dart", slots = 2 }, inherited }),
        otherwise(race { surround { radius = 4 }, wait(1.5) }),
    },
}

return { deer, wolf }
