-- What anyone in the hamlet may do with an hour.
local pastimes = {}

function pastimes.use(tag: any): Node
    return use_spot { tag = tag, within = 60, gait = "walk" }
end

-- Strolls about a place, and stops to talk to whoever else is free.
function pastimes.mingle(place: string): Node
    return sequence {
        wander { target = place, radius = 4, gait = "walk" },
        attempt(together { topic = "gossip", seconds = 6, up_to = 9, patience = 4, gait = "walk" }),
    }
end

return pastimes
