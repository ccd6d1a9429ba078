local ogre = npc "ogre" {
    extends = "mob", faction = "alien_monster", health = 200, vars = { mana = 50 }, stats = { armour = 2 },
    clips = { idle = 2, walk = 1, run = 0.7, chant = 1, punch = { seconds = 1, activity = "melee_attack1" } },
    abilities = {
        curse = {
            range = 15, cast_time = 1.5, cooldown = 0.2, cost = { mana = 5 }, clip = "chant", damage = 10,
            auras = { cursed = { seconds = 20, times = { speed = 0.5 } } },
        },
    },
    timers = { roaring = { after = 30, every = 30, yell "Out of my keep!" } },
    at_health = { [0.9] = summon "imp" },
    on = {
        used = function(me)
            me:attack("stone")
            me:go_to(me.args.by)
            me:face(me.args.by)
            me:emit("combat", 5)
            me:set_stat("armour", 3)
            me:apply_aura(me, "warded", { seconds = 9, heal = 1 })
            me:trigger("curse", me.args.by)
            me:summon("imp", 1, 5)
            me:set_body_group("helmet", 1)
            for _, imp in me:followers() do me:order(imp, { approach = me.args.by, on_done = "report" }) end
        end,
    },
    weapons = { stone = { grenade = 2, radius = 1, damage = 1 } },
    body_groups = { helmet = 2 },
}

local imp = npc "imp" {
    extends = "mob", health = 20,
    on = { report = function(me) me:say("Done.") end },
}

local rat = npc "rat" { extends = "mob", faction = "none", health = 5, wander = 2 }

local bat = npc "bat" {
    locomotion = "fly", speed = 1, vars = { roost = vector.create(20, 4, 0) },
    brain = sequence { move_to "roost", wait(60) },
}

local archer = npc "archer" {
    classname = "npc_archer", faction = "alien_monster", health = 40, vars = { arrows = 9 },
    clips = { idle = 2, draw = { seconds = 2, events = { arrow = 0.5 } } },
    weapons = { arrow = { projectile = 1, damage = 4, ammo = "arrows" } },
    brain = schedule "volley" { play "draw", wait(3) },
}

local porter = npc "porter" {
    classname = "npc_porter", health = 60, vars = { loads = 0, cargo = "salt", is_tired = false },
    host_tasks = "haul", body_groups = { pack = 3 }, stats = { armour = 1 },
    brain = machine {
        state "working" { schedule "errand" { use("haul", { to = "cellar" }), call "unload" }, on_done = "resting" },
        state "resting" { wait(60) },
    },
    on = { unload = function(me) me.vars.loads += 1 end },
}

local courier = npc "courier" {
    classname = "npc_courier", health = 30, speed = 1.5, vars = { delivered = false },
    brain = choose { when(has_route, patrol), otherwise(wait(60)) },
    on = { deliver = function(me) me.vars.delivered = true end },
}

local herald = npc "herald" {
    classname = "npc_herald", health = 50, clips = { idle = 2, proclaim = 6 },
    brain = wait(60),
}

return { ogre, imp, rat, bat, archer, porter, courier, herald }
