-- Wren follows whoever uses her. She remarks on what she sees, and never twice running on the same thing.
local remarks = forever {
    choose {
        when(aimed_at, bark { "aimed_at", urgent = true }),
        when(nearby { kind = "deer", within = 18, seen = true }, bark { "sight", facts = { what = "deer" } }),
        when(nearby { kind = "wolf", within = 25, seen = true }, bark { "sight", facts = { what = "wolf" } }),
        when(has_leader, bark "small_talk"),
    },
    wait(3, 5),
}

local companion = npc "companion" {
    extends = "guard", classname = "npc_companion", health = 200,
    loiter = race { inherited, remarks },
    on = { killed = function(me: Me) me:bark("victory", { foe = me.args.victim }) end },
    barks = {
        aimed_at = { "Point that elsewhere.", rest = 20 },
        sight = {
            { "Deer! Tread softly.", facts = { what = "deer" }, once = true },
            { "Wolves. Keep your distance.", facts = { what = "wolf" }, rest = 120 },
        },
        small_talk = {
            { "I grew up in a place like this.", once = true },
            { "It is getting dark. We should stay near the gate.", when = hour_between(20, 22), rest = 300 },
        },
        victory = { "That is one fewer.", { "And stay down, raider.", facts = { foe = "raider" } } },
    },
}

local watchman = npc "watchman" {
    extends = "guard", classname = "npc_watchman", health = 150, talks = false,
    on = { enter_combat = function(me: Me) me:bark_now "to_arms" end },
    barks = { to_arms = { "To arms!", "Raiders at the gate!" } },
}

return { companion, watchman }
