local FIELD = { arena = { { { -4000, -4000, -32 }, { 4000, 4000, 0 } } } }
local HOME, FAR = { 0, 0, 0 }, { 3900, 3900, 0 }

local function enters(npc: Subject, state: string, seconds: number): number
    return run_until(`it is {state}`, seconds, function() return npc.state == state end)
end

test("the sentry patrols", function()
    the("player"):remove()
    the("rex"):remove()
    for _, x in { 448, 96, 448 } do
        run_until("it is at a stop", 10, function() return distance(the "rounds", { x, 320, 0 }) < 16 end)
    end
end)

test("the sentry looks at a noise, and goes back", FIELD, function()
    local sentry = place "sentry" { at = HOME }
    console "noise world 300,0,0 400"
    run_until("it is there", 5, function() return distance(sentry, { 300, 0, 0 }) < 50 end)
    run_until("it is back", 8, function() return distance(sentry, HOME) < 16 end)
end)

test("the sentry shoots, and gives up", FIELD, function()
    local sentry, player = place "sentry" { at = HOME }, place_player { at = { 400, 0, 0 } }
    run_until("it shoots twice", 2, function() return player.health == 90 end)
    expect(distance(sentry, HOME)).to_be_below(1)
    player:teleport(FAR)
    expect(enters(sentry, "patrolling", 10)).to_be_near(5, 0.5)
end)

test("the sentry flees when it is hurt", FIELD, function()
    local sentry, player = place "sentry" { at = HOME }, place_player { at = { 200, 0, 0 } }
    sentry:damage(80, player)
    enters(sentry, "fleeing", 1)
    run_until("it is away", 5, function() return distance(sentry, player) > 450 end)
end)

test("the bouncer searches for 6 s, and walks home", FIELD, function()
    local bouncer, player = place "bouncer" { at = HOME }, place_player { at = { 400, 0, 0 } }
    run(1.5)
    player:teleport(FAR)
    enters(bouncer, "hunt", 6)
    expect(run_until("it gives up", 8, function() return times_said "wind" == 1 end)).to_be_near(6, 0.3)
    run_until("it is home", 60, function() return bouncer.enemy == nil and distance(bouncer, HOME) < 16 end)
end)

test("the jackal breaks off a chase when it is hurt, and stays away", FIELD, function()
    local jackal, player = place "jackal" { at = HOME }, place_player { at = { 400, 0, 0 } }
    run_until("it is near", 4, function() return distance(jackal, player) < 200 end)
    jackal:damage(60, player)
    run_until("it is away", 6, function() return distance(jackal, player) > 450 end)
    expect_never("it comes back", function() return distance(jackal, player) < 400 end)
    run(40)
end)

test("the spitter spits six times, and then closes in", FIELD, function()
    local spitter, player = place "spitter" { at = HOME }, place_player { at = { 400, 0, 0 } }
    run_until("it sets off", 6, function() return distance(spitter, HOME) > 16 end)
    expect({ spitter:var "spikes", player.health }).to_be({ 0, 76 })
end)

test("the coward hides from whoever hurts it", function()
    local coward, player = place "coward" { at = { 256, -160, 0 } }, place_player { at = { 160, 0, 0 } }
    the("rex"):remove()
    the("rounds"):remove()
    expect(has_clear_line(player.eyes, coward.eyes)).to_be(true)
    coward:damage(1, player)
    run(5)
    expect(has_clear_line(player.eyes, coward.eyes)).to_be(false)
end)
