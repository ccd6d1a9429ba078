local tactics = require "lib/tactics"

local is_hiding = all { no(see_enemy), no(no_ammo) }

local advance = choose {
    when("objective", move_to { "objective", within = 3, partial = true }, set("objective", false)),
    otherwise(inherited),
}

-- Against someone in cover, two keep their head down while one works round to the side.
local trooper = npc "trooper" {
    extends = "shooter", health = 80, vars = { rounds = 24, objective = false },
    weapons = { gun = { hitscan = 50, damage = 5, spread = 1, ammo = "rounds" } },
    loiter = advance, keep_watch = advance,
    fight = choose {
        tactics.in_turn("go_round", 1, all { is_hiding, ready "go_round" }, tactics.every(5, "go_round",
            sequence { bark "flanking", race { flank { radius = 14 }, wait_until(see_enemy) } })),
        tactics.in_turn("pin_down", 2, all { is_hiding, can_suppress, no(enemy_unseen(4)) },
            sequence { bark "covering", suppress(2.5) }),
        when(all { under_fire, see_enemy, ready "dodge" }, tactics.every(6, "dodge", strafe { distance = 2 })),
        otherwise(inherited),
    },
    barks = {
        flanking = { "Going round!", "Moving up on the side!" },
        covering = { "Covering fire!", "Keep them down!" },
    },
}

-- It reads the watchmen's shared variables, and sends one squad.
local response = director "response" {
    group = "security",
    shared = { alarm = false, trouble = false },
    vars = { squad = list {} },
    brain = sequence {
        wait_until "alarm",
        wait(4),
        summon {
            "trooper", count = 4, at = "trouble", from = 14, to = 30, hidden_from = "players", into = "squad",
            vars = function(me: Me) return { objective = me.shared.trouble } end,
        },
        wait(1),
        -- With nowhere out of sight to come from, it tries again.
        choose { when("squad", idle) },
    },
}

return { trooper, response }
