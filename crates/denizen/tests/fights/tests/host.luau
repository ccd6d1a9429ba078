local FLOOR = { { -700, -600, -16 }, { 700, 600, 0 } }

test("a test makes a host's inputs, in the level's units", { arena = { FLOOR } }, function()
    local near, far = place "civilian" { at = { 100, 0, 0 } }, place "civilian" { at = { 400, 0, 0 } }
    host.blast({ 0, 0, 30 }, 200, 20)
    host.set_leader(far, near)
    host.heal(near, 1)
    run(0.1)
    expect(events("blast")[1].radius).to_be_near(200, 0.01)
    expect(count("damaged", { who = near })).to_be(1)
    expect(count("damaged", { who = far })).to_be(0)
    expect(count("healed", { who = near, amount = 1 })).to_be(1)
    expect(far.leader).to_be(near)
    host.set_leader(far, nil)
    expect(far.leader).to_be(nil)
end)

test("a blast on the floor hurts those who stand on it", { arena = { FLOOR } }, function()
    place "civilian" { at = { 0, 0, 0 }, name = "bob" }
    place "civilian" { at = { 120, 0, 0 } }
    host.blast("bob", 200, 20)
    run(0.1)
    expect(count("damaged")).to_be(2)
end)

test("an input with a slip in it is refused", { arena = { FLOOR } }, function()
    local npc = place "civilian" { at = { 0, 0, 0 } }
    local function refusal(input)
        local _, why = pcall(input)
        return tostring(why)
    end
    expect(refusal(function() host.tuant(npc, npc, 1) end)).to_contain("did you mean `taunt`")
    expect(refusal(function() host.set_level(npc, 1.5) end)).to_contain("`level` of `set_level` must be a whole number")
    expect(refusal(function() host.heal(npc) end)).to_contain("`amount` of `heal` must be a number")
    expect(refusal(function() host.hold(npc, true) end)).to_contain("write `host.hold(id)`")
    expect(refusal(function() host.set_leader(npc, npc) end)).to_contain("cannot be its own leader")
    expect(refusal(function() host.set_level(npc, 70000) end)).to_contain("from 0 to 65,535")
    expect(refusal(function() host.knock(npc, npc) end)).to_contain("argument 2 of `knock`")
    local caster = place "caster" { at = { -650, 550, 0 } }
    expect(refusal(function() host.cast(caster, "bolt") end)).to_contain("it was refused")
    host.blast(npc, 100, 1)
    run(0.1)
    expect(refusal(function() count("damaged", { who = "bob" }) end)).to_contain("`who` must be an NPC or a player")
    expect(refusal(function() return npc.kind == "civilain" end)).to_contain("did you mean `civilian`")
end)
