-- It follows whoever uses it, heals them when they are badly hurt, and collects health kits to do that with.
-- It is on no side, so nobody hunts it, and it runs only from danger and from whoever hurts it.
local has_work = any { can "heal", can "fetch" }

local function dutiful()
    return choose {
        when(can "heal", "heal_leader"),
        when(can "fetch", "fetch_kit"),
        otherwise(race { inherited, wait_until(has_work) }),
    }
end

return npc "medic" {
    extends = "civilian", classname = "npc_medic", faction = "none", health = 60,
    vars = { kits = 1 },
    clips = { idle = 2, walk = 1, run = 0.7, arm = 0.6, give_shot = 0.8, disarm = 0.5, cower = 1.5, diesimple = 1 },
    conditions = {
        can_heal = all { wounded("leader", 0.5), has "kits", ready "heal" },
        can_fetch = all { ready "fetch", see_item "item_healthkit" },
    },
    loiter = dutiful(),
    keep_watch = dutiful(),
    parts = {
        -- Nothing interrupts it, or it would run about with the needle out.
        heal_leader = schedule "heal_leader" {
            cooldown("heal", 3),
            chase { target = "leader", within = 0.4 },
            face "leader",
            speak { "heal", urgent = true },
            play { "arm", facing = "leader" },
            play { "give_shot", facing = "leader" },
            heal(25),
            call "use_kit",
            cooldown("heal", 60),
            play { "disarm", facing = "leader" },
            on_fail = sequence { play "disarm", chase { target = "leader", within = 1 } },
        },
        fetch_kit = schedule "fetch_kit" { cooldown("fetch", 5), fetch "item_healthkit", interrupts = { hear_danger } },
    },
    on = {
        use_kit = function(me) me.vars.kits -= 1 end,
        picked_up = function(me) me.vars.kits += 1 end,
    },
}
