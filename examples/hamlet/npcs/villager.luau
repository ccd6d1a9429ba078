local pastimes = require "lib/pastimes"

local function own_job(me: Me): string return me.vars.job end

local day = routine {
    [7.5] = pastimes.use(own_job),
    [12] = pastimes.mingle "green",
    [13.5] = pastimes.use(own_job),
    [18] = choose {
        when(function(me: Me) return me.vars.job == "bar" end, pastimes.use "bar"),
        when(chance(0.7), pastimes.use "seat"),
        otherwise(pastimes.mingle "green"),
    },
    [21.5] = pastimes.use "bed",
}

local greet = forever {
    wait_until(nearby { faction = "player", within = 3, seen = true }),
    bark { "greet", to = "player" },
    wait(30),
}

local danger = any { see_fear, damaged, "alarm" }

return npc "villager" {
    classname = "npc_villager", faction = "villagers", group = "hamlet",
    health = 40, speed = 4, walk_speed = 1.5, sight = { range = 14, cone = 200 },
    clips = { idle = 2, walk = 1, run = 0.7, work = 1.5, sit = 2, sleep = 4, talk = 2, diesimple = 1 },
    vars = { job = "field" },
    shared = { raids = 0, lost = list {} },
    signals = "alarm",
    brain = machine {
        state "living" { parallel { day, greet }, on(danger, "fleeing") },
        state "fleeing" {
            choose { when(see_fear, tell "alarm", bark { "alarm", urgent = true }), otherwise(wait(0.3)) },
            choose { when(damaged, flee "attacker"), when(near("fear", 5), flee "fear"), otherwise(wait(0)) },
            race { use_spot { tag = "bed", seconds = 10 }, sequence { wait_until(damaged), flee "attacker" } },
            on_done = "living",
        },
    },
    on = {
        mate_died = function(me: Me)
            local lost: { string }, name: string = me.shared.lost, me.args.mate.name
            if not table.find(lost, name) then table.insert(lost, name) end
        end,
    },
    barks = {
        alarm = { "Run! Get indoors!", "They are in the hamlet!" },
        greet = {
            "Good day to you.", "Fine weather.",
            { "You are up late.", when = hour_between(21, 5) },
            { "A new face! I am {speaker}.", once = true },
        },
        gossip = {
            { "How goes the work, {listener}?", reply = "shrug" },
            { "The wolves were close last night.", reply = "shrug" },
            { "I hardly slept, after that raid.", facts = { raids = true }, reply = "shrug" },
            { "The anvil has a crack in it.", facts = { job = "anvil" }, once = true },
        },
        shrug = { "So it goes, {listener}.", "It could be worse.", "Do not remind me." },
    },
}
