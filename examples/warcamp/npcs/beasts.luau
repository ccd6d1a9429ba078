local wolf = npc "wolf" {
    extends = "mob", faction = "beasts", health = 40, speed = 8, wander = 3,
    body = { height = 0.9 },
    threat = { aggro = 5 },
}

local greymane = npc "greymane" {
    extends = "wolf", rank = "rare", level = 5, health = 300, stats = { strength = 2 },
    abilities = { rend = { range = 2, cooldown = 8, auras = { bleeding = { seconds = 5, damage = 3 } } } },
}

-- It lights the ground under its target, who had better move.
local wisp = npc "wisp" {
    extends = "mob", faction = "beasts", health = 30, wander = 2, threat = { aggro = 5 },
    abilities = { cold_fire = { range = 10, cooldown = 8, radius = 2, lingers = 5, damage = 4 } },
}

return { wolf, greymane, wisp }
