-- It roams until it sees a player, and then runs up and bites. Lengths here are in metres.
return npc "hound" {
    classname = "npc_hound", faction = "alien_monster", health = 40, speed = 4,
    brain = machine {
        state "roaming" { wander, wait(2), on(has_enemy, "hunting") },
        state "hunting" { chase, melee(8), wait(1), on(no(has_enemy), "roaming") },
    },
}
