local orc = npc "orc" {
    extends = "mob", faction = "orcs", level = 2, health = 100,
    threat = { aggro = 6, leash = 25 },
}

local sergeant = npc "sergeant" {
    extends = "orc", rank = "elite", level = 3, health = 200, stats = { strength = 1.25 },
    at_health = { [0.3] = sequence { yell "To me!", call_for_help(20) } },
}

local spearman = npc "spearman" { extends = "orc" }

-- It casts from where it stands until its mana is spent, and only then closes in.
local shaman = npc "shaman" {
    extends = "orc", health = 70, vars = { mana = 100 },
    abilities = {
        lightning = { range = 18, cast_time = 1.5, cooldown = 1, cost = { mana = 20 }, damage = 12, damage_type = "shock" },
        frost = { range = 18, cooldown = 10, auras = { chilled = { seconds = 4, times = { speed = 0.5 } } } },
    },
    strategy = choose {
        when(can_cast, cast_any),
        when(all { has "mana", see_enemy, enemy_within(18) }, face, wait(0.2)),
        otherwise(inherited),
    },
    on = { leave_combat = function(me) me.vars.mana = 100 end },
}

local mender = npc "mender" {
    extends = "orc", health = 70,
    abilities = { mend = { aim = "friend", range = 20, cast_time = 1, cooldown = 4, heal = 30, breaks_on_damage = true } },
}

return { orc, sergeant, spearman, shaman, mender }
