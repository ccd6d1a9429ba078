-- Each of these is bad on purpose, in one way, bar the last two.
local function bad(name, base, keys)
    keys.extends, keys.health = base, 1000
    return npc(name)(keys)
end

return {
    bad("statue", "monster", { engage = idle }),
    bad("flailer", "monster", { engage = sequence { face, attack { "melee1", press = false } } }),
    bad("bomber", "monster", {
        weapons = { bomb = { blast = 6, damage = 5, friendly_fire = true } },
        engage = sequence { function(me) me:attack("bomb") end, wait(1) },
    }),
    bad("dreamer", "monster", { brain = forever { forget_enemy } }),
    bad("waverer", "monster", {
        brain = machine {
            state "one" { wait(0.2), on_done = "other" },
            state "other" { wait(0.2), on_done = "one" },
        },
    }),
    bad("pacer", "monster", {
        sight = { range = 30, cone = 360 },
        engage = forever { move_to { vector.create(0, 0, 0.6) }, move_to { vector.create(0, 0, -0.6) } },
    }),
    bad("bluffer", "shooter", { engage = schedule "sit_in_cover" { attempt { take_cover }, wait(5) } }),
    bad("dawdler", "civilian", { follow_leader = wait(1), rejoin_leader = wait(1) }),
    bad("boulder", "civilian", { follow_leader = wait(1), step_aside = wait(1) }),
    bad("chaser", "monster", { sight = { range = 30, cone = 360 }, engage = chase }),
    bad("plain", "monster", {}),
}
