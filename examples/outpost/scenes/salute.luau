-- Two of the watch meet and salute when the player reaches the balcony, whose trigger targets `salute`.
-- They share that name, so whoever gets to his mark first stands at attention until the other is there.
return {
    scene "salute" {
        actor = "soldier_3", at = { -600, 660, 0 }, facing = 0, move = "walk",
        idle = "attention", action = "salute", override_ai = true, no_interruptions = true,
    },
    scene "salute" {
        actor = "soldier_4", at = { -536, 660, 0 }, facing = 180, move = "walk",
        idle = "attention", action = "return_salute", override_ai = true, no_interruptions = true,
    },
}
