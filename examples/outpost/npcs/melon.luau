-- A melon that rolls after the closest player and bites.
local CHASE = units(500)

return npc "melon" {
    classname = "npc_melon", faction = "alien_monster", health = 30, speed = units(120),
    body = { radius = units(12), height = units(24) },
    paths = { step_height = units(16), max_climb = units(16), max_drop = units(16) },
    brain = machine {
        state "idle" { idle, on(player_within(CHASE), "attacking"), on(damaged, "provoked") },
        state "attacking" {
            sound "melon.growl",
            parallel {
                follow { target = "player", replan = 1 },
                forever { wait_until(in_reach "player"), sound "melon.bite", melee(5, "player"), wait(1) },
            },
            on(no(player_within(CHASE * 1.5)), "idle"),
            on(cannot_fight_back, "hiding"),
        },
        -- Shot from further off, it goes after whoever did that. If it cannot get to them, it hides.
        state "provoked" { chase "attacker", on(player_within(CHASE), "attacking"), on_done = "idle", on_fail = "hiding" },
        state "hiding" {
            attempt(choose { otherwise(take_cover "attacker"), otherwise(flee "attacker") }),
            race { wait(3), wait_until(damaged) },
            on_done = "idle",
        },
    },
    on = {
        damaged = function(me) me:sound("melon.squelch") end,
        died = function(me) me:sound("melon.burst") end,
    },
}
