-- It stands until a player comes near, and then walks up and swings its sword.
-- Its figures are in a unit of a centimetre.
local function cm(count: number): number return count / 100 end

return npc "skeleton" {
    classname = "npc_skeleton", faction = "alien_monster", health = 100, blood = false,
    speed = cm(320), sight = { range = cm(2000), cone = 360 }, memory = 0.5,
    clips = {
        idle = 1.5625,
        walk = { seconds = 0.893, speed = cm(320) },
        swing = {
            seconds = 1.25, activity = "melee_attack1",
            points = {
                hilt = { { 0.1, 1.7, 0.4 }, { 0.5, 1.5, 0.2 }, { 0.6, 1.2, 0 }, { 0.5, 1, -0.2 }, { 0.2, 0.9, -0.3 } },
                tip = { { -0.4, 2.6, 0.7 }, { 1.3, 2, 0.7 }, { 1.7, 1.1, 0 }, { 1.3, 0.6, -0.7 }, { 0.3, 0.3, -1.1 } },
            },
        },
        diesimple = 5,
    },
    weapons = { sword = { blade = { "hilt", "tip" }, damage = 32, per_second = true, hit_sound = "cut" } },
    attacks = { melee1 = { to = cm(150), blade = "sword" } },
    sounds = {
        growl = { "skeleton/growl", volume = 0.3 },
        cut = { "skeleton/sword", channel = "weapon", volume = 0.5, throttle = 0.5 },
        pain = { "skeleton/pain", throttle = 1 },
    },
    effects = {
        blood = {
            sprite = "blood", count = 2, velocity = { { -0.16, -0.24, -0.16 }, { 0.16, -0.08, 0.16 } },
            alpha = { 0.7, 1 }, fade = 0.8, size = { cm(1), cm(3) }, life = 1.25,
        },
    },
    brain = machine {
        state "stand" { pose "idle", on(has_enemy, "fight") },
        state "fight" {
            choose {
                when(can "melee1", sequence { sound "growl", attack { "melee1", turn = false, press = true }, wait(0.1) }),
                otherwise(sequence { race { chase, wait_until(can "melee1") }, face }),
            },
            on(no(has_enemy), "rest"),
        },
        state "rest" { pose { "idle", rate = 0.5 }, on(has_enemy, "fight") },
    },
    parts = { die = collapse },
}
