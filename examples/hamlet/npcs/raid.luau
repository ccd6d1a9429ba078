local raider = npc "raider" {
    extends = "monster", faction = "raiders", squads = true, health = 45, speed = 3.8,
    idle_stand = sequence { wander { target = "green", radius = 10 }, wait(1) },
    return_to_post = "idle_stand",
    on = {
        dawn = function(me: Me) me:order { move_to = "den", on_done = "slip_away" } end,
        slip_away = function(me: Me) me:remove() end,
    },
}

-- How hard things are going for the players, from 0 to 1.
local function stress(me: Me): number
    local worst = 0
    for _, player in me:players() do
        worst = math.max(worst, 1 - player.health / player.full_health)
    end
    return worst
end

local function is_quiet(me: Me): boolean return #me.vars.raiders == 0 end

-- Each wave comes from out of sight. A player who is hard pressed gets a smaller one, and a longer rest.
local wave = sequence {
    summon {
        "raider", at = "den", from = 2, to = 14, hidden_from = "players", into = "raiders",
        count = function(me: Me) return if stress(me) > 0.5 then 1 else 3 end,
    },
    wait(2),
    wait_until(is_quiet),
    wait(function(me: Me) return 20 + 40 * stress(me) end),
}

local night = director "night" {
    group = "hamlet",
    vars = { raiders = list {} },
    shared = { raids = 0 },
    brain = routine {
        [23] = wave,
        -- A stunned raider takes no order, and a stun cancels one, so the call is repeated.
        [4] = forever { call "dawn", wait(5) },
    },
    on = {
        summons_arrived = function(me: Me)
            if #me.args.who > 0 then me.shared.raids += 1 end
        end,
        dawn = function(me: Me)
            for _, one in me.vars.raiders do me:tell(one, "dawn") end
        end,
    },
}

return { raider, night }
