-- Watchmen are a group and no squad: each knows only what it senses, and what it is told.
local tactics = require "lib/tactics"

local function report(me: Me, what: string, at: vector)
    if me.time < me.shared.search_ends then return end
    me.shared.trouble, me.shared.search_ends = at, me.time + 45
    me:bark_now("trouble", { what = what })
end

local function watch_vault(me: Me)
    local door = me:entity "vault_door"
    if door.is_open and not me.shared.knows_of_door and me:sees(door.position) then
        me.shared.knows_of_door = true
        report(me, "door", door.position)
    end
    return "running"
end

-- Each takes the nearest place that nobody has, and a place that was just searched rests.
local search = guard("searching", use_spot { tag = "search", near = "trouble", within = 25 })

local function on_duty(usual: Node): Node
    return race { watch_vault, choose { when("searching", search), otherwise(race { usual, wait_until "to_search" }) } }
end

local raise_alarm = sequence {
    bark { "intruder", urgent = true },
    set("trouble", function(me: Me) return me:where "last_known" end),
    race { use_spot { tag = "alarm", within = 14 }, sequence { wait_until(damaged), fail "it was shot" } },
    send("siren", "Trigger"),
    set "alarm",
}

local watchman = npc "watchman" {
    extends = "shooter", classname = "npc_watchman", squads = false, group = "security", notices_corpses = true,
    sight = { range = 18, cone = 130 },
    clips = { look_round = 1.5, press = 1 },
    shared = { trouble = false, search_ends = 0, knows_of_door = false, alarm = false },
    conditions = {
        searching = function(me: Me) return me.time < me.shared.search_ends end,
        to_search = all { "searching", spot_free { tag = "search", near = "trouble", within = 25 } },
    },
    loiter = on_duty(inherited),
    keep_watch = on_duty(inherited),
    fight = choose {
        tactics.in_turn("raise_alarm", 1, all { no "alarm", no(under_fire), ready "alarm" }, tactics.every(15, "alarm", raise_alarm)),
        otherwise(inherited),
    },
    on = {
        reached_waypoint = function(me: Me)
            if me.args.name == "front_door" and #me:nearby { kind = "sentry", within = 6 } == 0 then
                report(me, "sentry", me.position)
            end
        end,
    },
    barks = require "lib/lines",
}

-- It keeps its post through a search.
local sentry = npc "sentry" { extends = "watchman", classname = "npc_sentry", conditions = { searching = any {} } }

return { watchman, sentry }
