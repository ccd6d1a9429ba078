local TOUGH = 1e6

test("the miner walks with his escort, waits for them, and is ambushed on the way", function()
    local player = place_player { at = { -1360, -800, 0 }, health = TOUGH }
    local miner = the "miner"
    local start = miner.position
    miner:damage(50)
    run(3)
    expect(miner.position).to_be_near(start, metres(0.5))
    expect(miner.health).to_be(100)

    player:use(miner)
    run(10)
    local waiting_at = miner.position
    run(3)
    expect(miner.position).to_be(waiting_at)
    expect(distance(miner, player)).to_be_between(metres(7.5), metres(10))

    player:walk_to({ -1360, -240, 0 })
    run_until("wolves bite", 15, function() return miner.health < 100 or player.health < TOUGH end)
    for _, wolf in everyone { kind = "wolf" } do
        if distance(wolf, miner) < metres(10) then wolf:damage(40, player) end
    end
    player:walk_to({ -1380, 60, 0 }, metres(2))
    run_until("he is home", 30, function() return times_said "tell the watch" == 1 end)
    run(0.2)
    expect(miner.present).to_be(false)
end)

test("the miner goes back to the mine if his escort logs out", function()
    local player = place_player { at = { -1360, -800, 0 }, health = TOUGH }
    place_player { name = "next", at = { -1500, -800, 0 }, health = TOUGH }
    local first = the "miner"
    local start = first.position
    player:use(first)
    run(4)
    player:remove()
    run(122)
    expect(the "miner").not_to_be(first)
    expect(the("miner").position).to_be_near(start, metres(0.5))
end)

test("the watchman goes after the player who struck the miner, and not their friend", function()
    local thug = place_player { at = { -1360, -800, 0 }, health = TOUGH }
    local friend = place_player { name = "friend", at = { -1480, 200, 0 }, health = TOUGH }
    local watchman, miner = the "watchman", the "miner"
    expect_never("the friend is hurt", function() return friend.health < TOUGH end)
    thug:use(miner)
    run(0.5)
    miner:damage(100, thug)
    run(2)
    expect(watchman.state).to_be("roam")

    thug:walk_to({ -1440, 100, 0 }, metres(6))
    run_until("the watchman strikes", 12, function() return count("damaged", { who = thug, by = watchman }) > 0 end)
    host.set_standing(thug, "town", "neutral")
    run_until("he lets them be", 8, function() return watchman.state == "roam" end)
end)

test("wisps are out from nine until five, and burn the ground under a player", function()
    local player = place_player { at = { -700, 300, 0 }, health = TOUGH }
    host.set_hour(20.9)
    run(1)
    expect(#everyone { kind = "wisp" }).to_be(0)
    run_until("night falls", 6, function() return #everyone { kind = "wisp" } == 2 end)

    player:walk_to({ -700, 640, 0 })
    run_until("the ground burns them", 10, function() return count("damaged", { who = player, amount = 4 }) > 0 end)
    expect(count "ground_effect").to_be_above(0)
    host.set_hour(5.1)
    run(2)
    expect(#everyone { kind = "wisp" }, "the wisps that finish their fight").to_be_above(0)
    player:remove()
    run_until("they fade", 5, function() return #everyone { kind = "wisp" } == 0 end)
end)
