-- Stock brains with another body, pace or side.
return {
    npc "rat" { extends = "monster", body = { radius = 0.3, height = 0.5 } },
    npc "mouse" { extends = "inert", body = { radius = 0.2, height = 0.3 } },
    npc "troll" { extends = "monster", body = { radius = 1, height = 4 } },
    npc "giant" { extends = "mob", body = { radius = 1, height = 7 } },
    npc "dragon" { extends = "mob", body = { radius = 3, height = 6 } },
    npc "hound" { extends = "monster", speed = 8 },
    npc "lumberer" { extends = "monster", speed = 4, acceleration = 4, turn_speed = 120 },
    npc "shark" { extends = "mob", locomotion = "swim", body = { radius = 0.5, height = 1 } },
    npc "bat" { extends = "mob", locomotion = "fly", body = { radius = 0.3, height = 0.5 } },
    npc "rare" { extends = "mob", rank = "rare" },
    npc "deer" { extends = "mob", wander = 8 },
    npc "pet" { extends = "mob", faction = "player_ally" },
    npc "critter" { extends = "inert", faction = "player_ally", body = { radius = 0.3, height = 0.5 } },
}
