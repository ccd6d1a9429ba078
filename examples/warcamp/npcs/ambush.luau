-- An ambush whose victim gets away leaves them in the road.
local slink_back = attempt { move_to { "home", gait = "walk" } }

-- Bandits start no fight by sight. They wait behind the rocks for their chief's orders.
local bandit = npc "bandit" {
    extends = "mob", faction = "bandits", health = 60,
    threat = { passive = true },
    roam = sequence { slink_back, idle },
    on = {
        jeer = function(me: Me)
            me:say("No way back, friend.")
            me:order { idle = 8 }
        end,
        attack = function(me: Me) me:add_threat(me.args.victim, 10) end,
    },
}

local chief = npc "bandit_chief" {
    extends = "bandit", health = 90,
    roam = sequence { slink_back, wait_until(player_within(8)), call "spring", wait(10) },
    on = {
        spring = function(me: Me)
            local victim = me.closest_player
            for _, mate in me:squad_mates() do
                me:order(mate, { behind = victim, range = { 1.5, 3 }, timeout = 8, on_done = "jeer" })
            end
            me:order {
                in_front_of = victim, range = { 1.5, 3 }, timeout = 8,
                on_done = "demand", otherwise = "set_on", args = { victim = victim },
            }
        end,
        demand = function(me: Me)
            me:say("Your purse or your life.")
            me:order { idle = 3, on_done = "set_on", args = { victim = me.args.victim } }
        end,
        set_on = function(me: Me)
            if me.args.outcome == "cancelled" then return end
            local attack: Order = { idle = 0, on_done = "attack", args = { victim = me.args.victim } }
            me:yell("Take it, then!")
            me:order(attack)
            for _, mate in me:squad_mates() do me:order(mate, attack) end
        end,
    },
}

return { bandit, chief }
