local TOUGH = 1e6

local function wolves_of(master)
    local total = 0
    for _, wolf in everyone { kind = "wolf" } do
        if wolf.master == master then total += 1 end
    end
    return total
end

test("the warchief turns angry at half health, once", function()
    local player = place_player { at = { 960, 0, 0 }, health = TOUGH }
    local chief = the "warchief"
    local height = chief.height
    chief:damage(499, player)
    run(0.5)
    expect(times_said "wolves").to_be(0)
    expect(chief.velocity.x, "his charge").to_be_below(-metres(1))

    chief:damage(1, player)
    run_until("he calls his wolves", 0.2, function() return times_said "wolves" == 1 end)
    local stopped_at = chief.position
    local pause = run_until("he fights on", 2, function() return chief.control == "own" end)
    expect(pause).to_be_near(1, 0.1)
    expect(distance(chief, stopped_at)).to_be_below(metres(0.3))

    chief:damage(100, player)
    run(8)
    expect(chief.height / height, "his growth").to_be_near(1.2, 0.0001)
    expect(times_said "wolves").to_be(1)
    expect(wolves_of(chief)).to_be(2)
    expect(chief.state).to_be("combat")
    expect(chief:stat "strength").to_be(1.5)
    expect(count("damaged", { by = chief, amount = 22.5 }), "his stronger stomps").to_be_above(0)
end)

test("the warchief starts afresh after an evade", function()
    local player = place_player { at = { 1100, 0, 0 }, health = TOUGH }
    local chief = the "warchief"
    chief:damage(600, player)
    run(3)
    player:remove()
    player = place_player { at = { 960, 800, 0 }, health = TOUGH }
    run_until("he is home", 20, function() return chief.state == "roam" end)
    run(0.5)
    expect(chief.health).to_be(1000)
    expect(chief:stat "scale").to_be(1)
    expect(wolves_of(chief)).to_be(0)

    chief:damage(600, player)
    run(1)
    expect(times_said "wolves").to_be(2)
    expect(wolves_of(chief)).to_be(2)
end)
