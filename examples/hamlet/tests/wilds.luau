test("the herd stays together, and bolts as one", function()
    run(30)
    local herd = everyone { kind = "deer" }
    for _, deer in herd do
        expect(distance(deer, herd[1]), "the gap between two deer").to_be_below(metres(22))
    end
    local player = place_player { at = herd[1].position + vector.create(-120, 0, 0) }
    run(3)
    expect(count("state", { to = "bolting" })).to_be_at_least(#herd)
    player:remove()
end)

test("wolves doze by day and hunt at dusk", function()
    run(20)
    expect(count("state", { to = "abroad" })).to_be(0)
    host.set_day_length(math.huge)
    host.set_hour(18)
    run_until("a wolf goes for a deer", 240, function() return count("schedule", { to = "dart" }) > 0 end)
end)

test("raiders come at night from out of sight, a wave at a time, and are gone by day", function()
    local player = place_player { at = { 900, 800, 0 }, health = 1e6 }
    host.set_day_length(math.huge)
    host.set_hour(23.5)
    run_until("a wave", 10, function() return #everyone { kind = "raider" } > 0 end)
    for _, raider in everyone { kind = "raider" } do
        expect(has_clear_line(player.eyes, raider.eyes), "a raider in plain sight").to_be(false)
    end
    run(5)
    expect(#the "night":var "raiders").to_be_between(1, 3)
    expect(the "Ada":shared "raids").to_be(1)
    host.set_hour(5)
    run_until("they have left", 60, function() return #the "night":var "raiders" == 0 end)
end)

test("raiders who are stunned at dawn, or on their way home, still leave", function()
    host.set_day_length(math.huge)
    host.set_hour(23.5)
    run_until("a wave", 10, function() return #everyone { kind = "raider" } == 3 end)
    local raiders = everyone { kind = "raider" }
    for _, raider in raiders do host.set_attackable(raider, false) end
    run(8)
    console(`stun {raiders[1].id}`)
    host.set_hour(5)
    run(1)
    console(`stun {raiders[2].id}`)
    run_until("they have left", 40, function() return #everyone { kind = "raider" } == 0 end)
end)

test("a player who is hard pressed gets a smaller wave", function()
    place_player { at = { 0, 0, 0 } }:set_health(20)
    host.set_hour(23.5)
    run(4)
    expect(#everyone { kind = "raider" }).to_be(1)
end)


test("a dozing wolf turns on whoever shoots it", function()
    local wolf = everyone { kind = "wolf" }[1]
    run(2)
    expect(wolf.state).to_be("dozing")
    wolf:damage(1, the "player")
    run(0.3)
    expect(wolf.enemy).to_be(the "player")
end)
