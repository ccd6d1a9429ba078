-- Parts that any armed kind may use.
local tactics = {}

-- Does something only while it has one of its squad's or its group's slots.
function tactics.in_turn(name: string, slots: number, test: Condition, node: Node): any
    local turn = schedule(name) { claim { name, slots = slots }, node, interrupts = { hear_danger } }
    return when(all { test, slot_free { name, slots = slots } }, turn)
end

-- No more often than this.
function tactics.every(seconds: number, name: string, node: Node): Node
    return sequence { cooldown(name, seconds), node }
end

return tactics
