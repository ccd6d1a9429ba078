return {
    pool "ambush" {
        group = true,
        spawn "bandit_chief" { name = "bandit_chief", at = { -784, 160, 0 }, facing = 180, respawn = 300 },
        spawn "bandit" { name = "bandit", at = { -1024, -272, 0 }, facing = 90, respawn = 300 },
    },
    pool "patrol" {
        group = true,
        spawn "sergeant" {
            name = "sergeant", at = { -256, -640, 0 }, facing = 90,
            waypoints = { { at = { -256, -640, 0 }, pause = 2 }, { -160, 0, 0 }, { at = { -256, 704, 0 }, pause = 6 } },
        },
        -- They keep these places behind him as he marches.
        spawn "spearman" { name = "spearman", at = { -304, -704, 0 }, formation = { leader = "sergeant", evades_together = true } },
        spawn "spearman" { name = "spearman", at = { -208, -704, 0 }, formation = { leader = "sergeant", evades_together = true } },
    },
    -- Two of these are about at a time. Now and then one is Greymane.
    pool "den" {
        cap = 2,
        spawn "wolf" { at = { -1440, 704, 0 }, weight = 30, respawn = { 20, 40 } },
        spawn "wolf" { at = { -1216, 736, 0 }, weight = 30, respawn = { 20, 40 } },
        spawn "wolf" { at = { -992, 704, 0 }, weight = 30, respawn = { 20, 40 } },
        spawn "greymane" { name = "greymane", at = { -1312, 640, 0 }, weight = 3, respawn = 600 },
    },
    pool "haunting" {
        during = "night",
        spawn "wisp" { name = "wisp", at = { -640, 768, 0 }, respawn = 120 },
        spawn "wisp" { name = "wisp", at = { -736, 672, 0 }, respawn = 120 },
    },
    spawn "watchman" { name = "watchman", at = { -1536, 288, 0 }, facing = 270 },
    spawn "miner" {
        name = "miner", at = { -1424, -800, 0 }, facing = 90, respawn = 120,
        waypoints = { { -1440, -544, 0 }, { at = { -1440, -288, 0 }, pause = 1 }, { -1440, 96, 0 } },
    },
}
