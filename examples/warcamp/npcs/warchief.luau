return npc "warchief" {
    extends = "orc", rank = "boss", level = 4, health = 1000,
    abilities = {
        call_wolves = { aim = "self", manual = true, summons = { wolf = 2 } },
        stomp = { manual = true, range = 4, radius = 4, damage = 15, auras = { dazed = { seconds = 2, stun = true } } },
    },
    timers = { stomping = { after = 4, every = 12, cast "stomp" } },
    -- He drops whatever he is doing for this, once in each fight.
    at_health = {
        [0.5] = sequence {
            yell "You will feed my wolves!",
            buff { "fury", scale = 1.2, strength = 1.5 },
            cast "call_wolves",
            wait(1),
        },
    },
    on = {
        enter_combat = function(me) me:yell("Who let this one through?") end,
        minion_died = function(me) me:say("That was my best wolf.") end,
    },
}
