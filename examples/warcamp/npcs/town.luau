-- The watch has nothing against a player until they strike one of the town's people.
local function take_offence(me: Me)
    local by = me.args.by
    if by and by.is_player then me:set_standing(by, "hate") end
end

local townsman = npc "townsman" { extends = "mob", faction = "town", on = { damaged = take_offence } }

local watchman = npc "watchman" { extends = "townsman", level = 4, health = 300, threat = { aggro = 8, leash = 20 } }

local trader = npc "trader" {
    extends = "vendor", faction = "town", wander = 2, on = { damaged = take_offence },
    attend = sequence { speak "I buy ore. Mind the rocks on the road.", inherited },
}

local AMBUSH, HOME = 2, 3

-- He walks his route with whoever asks, and waits for them if they lag. Until then nothing can hurt him.
local miner = npc "miner" {
    extends = "townsman", attackable = false, threat = { passive = true }, vars = { escort = false },
    roam = race { inherited, forever { call "mind_escort", wait(0.5) } },
    on = {
        spawned = function(me) me:pause_route() end,
        used = function(me)
            if me.vars.escort then return end
            me.vars.escort = me.args.by
            me:set_attackable(true)
            me:say("Walk me to the trader. There are wolves about.")
        end,
        mind_escort = function(me)
            local escort = me.vars.escort
            if not escort then return end
            local gap = if escort.is_alive then me:distance_to(escort) else math.huge
            if gap > 40 then
                -- The quest has failed, and his spawn point brings him back for the next player.
                me:remove()
            elseif gap > 8 then
                me:pause_route()
            else
                me:resume_route()
            end
        end,
        reached_waypoint = function(me)
            if me.args.number == AMBUSH then
                me:summon("wolf", { count = 2, from = 3, to = 4, free = true, faction = "beasts", lifetime = 60 })
            elseif me.args.number == HOME then
                me:say("I will tell the watch what you did.")
                me:set_standing(me.vars.escort, "ally")
                me:remove()
            end
        end,
    },
}

return { townsman, watchman, trader, miner }
