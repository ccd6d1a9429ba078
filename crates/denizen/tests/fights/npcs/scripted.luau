-- Brains of their own, for what only a script can ask or do.
return {
    npc "ringer" {
        extends = "monster", vars = { has_rung = false },
        wake_angry = choose { when(no "has_rung", move_to "bell", set "has_rung"), otherwise(inherited) },
    },
    -- Writes down what a script is told of its enemy.
    npc "tracker" {
        faction = "human_military", memory = 60, vars = { gap = 0, place = false, is_sensed = false },
        brain = forever {
            function(me)
                if not me.enemy then return end
                me.vars.gap = me:distance_to(me.enemy)
                me.vars.place = me.enemy.position
                me.vars.is_sensed = me.enemy.is_sensed
                me:face(me.enemy)
            end,
            wait(0.2),
        },
    },
    npc "surveyor" {
        vars = { seen = 0 },
        brain = sequence {
            function(me)
                for i = 1, 4 do
                    if me:has_clear_line(`mark_{i}`) then me.vars.seen += 1 end
                end
            end,
            idle,
        },
    },
    npc "finisher" {
        vars = { is_tired = false, is_done = false },
        brain = machine {
            state "working" { set "is_tired", wait(2), set "is_done", after_job(has "is_tired", "resting") },
            state "resting" { idle },
        },
    },
    npc "hummer" { brain = sequence { speak "hum", idle } },
    npc "orator" { brain = sequence { speak { "oration", seconds = 12 }, idle } },
    npc "companion" {
        vars = { has_told = false },
        brain = forever { wait(0.5), wait_until(no "has_told"), speak "the plot", set "has_told" },
    },
}
