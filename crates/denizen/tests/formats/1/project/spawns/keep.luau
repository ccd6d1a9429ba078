return {
    spawn "ogre" { key = 1, name = "ogre", at = { -560, 100, 0 }, respawn = 600 },
    spawn "bat" { key = 2, name = "bat", at = { 100, 0, 100 } },
    spawn "rat" { key = 3, name = "hermit", at = { 1550, 0, 0 } },
    spawn "rat" { key = 4, name = "king", at = { 700, 0, 0 }, respawn = 100 },
    spawn "rat" { key = 5, name = "courtier", at = { 760, 0, 0 }, respawn = 1, linked_to = 4 },
    spawn "chest" { key = 6, object = true, at = { 500, 300, 128 } },
    pool "cellar" {
        cap = 2,
        spawn "rat" { key = 10, at = { 400, -200, 0 }, weight = 5 },
        spawn "rat" { key = 11, at = { 500, -200, 0 } },
        pool "litter" {
            group = true,
            spawn "rat" { key = 12, at = { 600, -200, 0 } },
            spawn "rat" { key = 13, at = { 660, -200, 0 } },
        },
    },
}
