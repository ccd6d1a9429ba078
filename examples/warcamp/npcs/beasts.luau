local wolf = npc "wolf" {
    extends = "mob", faction = "beasts", health = 40, speed = 8, wander = 3,
    body = { height = 0.9 },
    threat = { aggro = 5 },
}

local greymane = npc "greymane" {
    extends = "wolf", rank = "rare", level = 5, health = 300, stats = { strength = 2 },
    abilities = { rend = { range = 2, cooldown = 8, auras = { bleeding = { seconds = 5, damage = 3 } } } },
}

return { wolf, greymane }
