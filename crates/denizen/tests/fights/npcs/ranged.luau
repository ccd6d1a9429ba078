-- One kind for each way of doing harm from afar that no stock kind has.
local function clips(activity, event)
    return {
        idle = 2,
        run = { seconds = 0.6, speed = 4 },
        loose = { seconds = 1, activity = activity, events = { [event] = 0.5 } },
    }
end

return {
    npc "gunner" { extends = "monster", fight = sequence { face, shoot(5), wait(1) } },
    npc "namesake" { extends = "shooter", vars = { in_cover = true } },
    npc "caster" { extends = "mob", abilities = { bolt = { cast_time = 1, damage = 10 } } },
    npc "bowman" {
        extends = "monster", clips = clips("range_attack1", "arrow"),
        weapons = { arrow = { projectile = 30, damage = 10 } },
        attacks = { range1 = { from = 0, to = 20, cooldown = 1 } },
    },
    npc "grenadier" {
        extends = "monster", faction = "human_military", hears = { "combat", "danger" },
        clips = clips("range_attack2", "grenade"),
        weapons = { grenade = { grenade = 3, radius = 5, damage = 80 } },
        attacks = { range2 = { from = 7, to = 20, cooldown = 4 } },
    },
}
