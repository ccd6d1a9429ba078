local FIELD = { arena = { { { -2000, -2000, -32 }, { 2000, 2000, 0 } } } }
local HOME, NOISE = { 0, 0, 0 }, { 0, 400, 0 }

for _, sort in { "player", "world", "combat" } do
    test(`the listener goes to look at a noise of {sort}, and a monster only turns`, FIELD, function()
        local listener, monster = place "listener" { at = HOME }, place "monster" { at = { 100, 400, 0 } }
        run(0.5)
        console(`noise {sort} 0,400,0 250`)
        run(2)
        expect(math.abs(monster.yaw)).to_be_near(180, 15)
        run_until("it is there", 10, function() return distance(listener, NOISE) < 50 end)
        run_until("it is back", 15, function() return distance(listener, HOME) < 16 end)
        expect(distance(monster, { 100, 400, 0 })).to_be_below(16)
        expect(monster.yaw, "its facing once it has calmed down").to_be_near(0, 15)
        expect(listener.enemy).to_be(nil)
    end)
end

test("the listener sees 15 m", FIELD, function()
    local listener, player = place "listener" { at = HOME }, place_player { at = { metres(16), 0, 0 } }
    run(1)
    expect(listener.enemy).to_be(nil)
    player:teleport { metres(14), 0, 0 }
    run_until("it sees them", 1, function() return listener.enemy == player end)
end)

test("the crier's shout brings a listener", FIELD, function()
    local listener = place "listener" { at = { -1000, 0, 0 }, facing = 180 }
    place "crier" { at = HOME }
    local player = place_player { at = { 300, 0, 0 }, health = 1e6 }
    run_until("it comes to look", 2, function() return listener:is_doing "investigate" end)
    run_until("it joins in", 20, function() return listener.enemy == player end)
end)
