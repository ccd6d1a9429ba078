-- It shoots spikes from the middle distance, and claws from close up.
local function claw(damage: number, yaw: number): Weapon
    return { melee = units(85), damage = damage, punch = { 8, yaw }, push = { units(100), 0, 0 }, hit_sound = "claw" }
end

-- The rack's first choice is empty, and the rest show six spikes down to one.
local function show_spikes(me: Me)
    me:set_body_group(me.vars.rack, if me.vars.spikes == 0 then 0 else 7 - me.vars.spikes)
end

return npc "pit_drone" {
    extends = "monster", classname = "monster_pitdrone", faction = "alien_monster",
    health = 100, blood = { 200, 190, 40 }, turn_speed = 180, sight = { cone = 120 },
    vars = { spikes = 6, rack = "spikes" },
    body_groups = { spikes = 7 },
    clips = {
        idle = 2,
        walk = { seconds = 1, speed = units(60) },
        run = { seconds = 0.5, speed = units(200) },
        swipe_left = { seconds = 0.8, activity = "melee_attack1", events = { left_claw = 0.35 } },
        swipe_right = { seconds = 0.8, activity = "melee_attack1", events = { right_claw = 0.35 } },
        slam = { seconds = 1.2, activity = "melee_attack2", events = { both_claws = 0.6 } },
        spit = { seconds = 1, activity = "range_attack1", events = { fire_spike = 0.37 } },
        reload = { seconds = 1.2, events = { reload = 1 } },
        small_flinch = 0.25,
        diesimple = 1.3,
    },
    weapons = {
        left_claw = claw(20, 15),
        right_claw = claw(20, -15),
        both_claws = claw(30, 0),
        spike = {
            projectile = units(900), water_speed = units(300), damage = { easy = 8, normal = 12, hard = 16 },
            offset = { units(22), units(40), 0 }, spread = 0.6, ammo = "spikes", model = "pit_drone/spike",
            sound = "spit", sticks = true, effect = "sparks", miss_sound = "thud",
        },
    },
    sounds = {
        alert = "pit_drone/hunt", spit = { "pit_drone/spit", channel = "weapon" }, thud = "pit_drone/thud",
        claw = { "pit_drone/claw1", "pit_drone/claw2", channel = "weapon" },
        death = { "pit_drone/die1", "pit_drone/die2", "pit_drone/die3" },
    },
    effects = { sparks = { sprite = "spark", count = 6, speed = { 1, 3 }, fade = 3, life = 0.3 } },
    attacks = { range1 = { from = units(256), to = units(512), needs = has "spikes" } },
    fight = choose {
        when(can "melee1", one_of { "melee_attack1", when(can "melee2", "melee_attack2") }),
        when(can "range1", "range_attack1"),
        when(all { no "spikes", enemy_beyond(units(312)) }, "reload"),
        otherwise "chase_enemy",
    },
    on = {
        spawned = show_spikes,
        fire_spike = function(me: Me) me:shoot("spike"); show_spikes(me) end,
        reload = function(me: Me) me:reload(); show_spikes(me) end,
    },
}
