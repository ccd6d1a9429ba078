-- A follower keeps up through noise, fights and drops, and is never in its leader's way.
local ROAD = { { { -1500, -400, -16 }, { 1500, 400, 0 } } }

local function recruit(kind, at, player)
    local npc = place(kind) { at = at, name = "follower", facing = 0 }
    if kind == "pet" then console "npc follow follower" else player:use(npc) end
    run(0.5)
    expect(npc.leader).to_be(player)
    return npc
end

local function rejoins(npc, player, seconds)
    run_until("it is back with its leader", seconds, function() return distance(npc, player) < metres(4) end)
    expect(npc.leader).to_be(player)
end

for _, noise in { { "guard", "combat", 0.1 }, { "guard", "world", 1 }, { "civilian", "combat", 0.3 } } do
    local kind, sort, period = unpack(noise)
    test(`a {kind} keeps up through a {sort} noise every {period} s`, { arena = ROAD }, function()
        local player = place_player { at = { -1200, 0, 0 } }
        local npc = recruit(kind, { -1300, 0, 0 }, player)
        player:walk_to({ 1400, 0, 0 }, metres(3))
        expect_never("it is 8 m behind", function() return distance(npc, player) > metres(8) end)
        for _ = 1, 10 / period do
            console(`noise {sort} {player.position.x},0,0 1600`)
            run(period)
        end
    end)
end

for _, fight in { { "guard", "monster" }, { "guard", "turret" }, { "civilian", "monster" } } do
    local kind, foe = unpack(fight)
    test(`a {kind} leaves a {foe} behind when its leader runs on`, { arena = ROAD }, function()
        local player = place_player { at = { -1200, 0, 0 }, health = 1e6 }
        local npc = recruit(kind, { -1300, 0, 0 }, player)
        local enemy = place(foe) { at = { -1000, 300, 0 }, health = 1e6, stats = { strength = 0.05 } }
        if foe == "monster" then enemy:hold() end
        run(2)
        expect(npc.state).not_to_be "idle"
        player:walk_to({ 1400, 0, 0 }, metres(6))
        run(12)
        rejoins(npc, player, 10)
    end)
end

local function dead_end(width)
    return {
        { { -400, -300, -16 }, { 416, 300, 0 } },
        { { 0, -300, 0 }, { 400, -width / 2, 128 } },
        { { 0, width / 2, 0 }, { 400, 300, 128 } },
        { { 400, -300, 0 }, { 416, 300, 128 } },
    }
end
for kind, width in { guard = 48, civilian = 36, pet = 48 } do
    test(`a {kind} lets its leader out of a dead end {width} wide`, { arena = dead_end(width) }, function()
        local player = place_player { at = { -100, 0, 0 } }
        local npc = recruit(kind, { -160, 0, 0 }, player)
        player:walk_to { 380, 0, 0 }
        run(6)
        expect(npc.position.x, "how far in it came").to_be_above(200)
        player:head_for { -100, 0, 0 }
        run_until("the player is out", 12, function() return player.position.x < 0 end)
    end)
end

local CLIFF = { { { -600, -400, -16 }, { 900, 400, 0 } }, { { -600, -400, 0 }, { 0, 400, 160 } } }
local MOAT = {
    { { -600, -200, -216 }, { 900, 200, -200 } },
    { { -600, -200, -200 }, { -200, 200, 0 } },
    { { 200, -200, -200 }, { 900, 200, 0 } },
    { water = { { -200, -200, -200 }, { 200, 200, -12 } } },
}
local LIFT = {
    { { -700, -300, -16 }, { -96, 300, 0 } },
    { { 96, -300, -16 }, { 500, 300, 200 } },
    { lift = { { -96, -96, -16 }, { 96, 96, 0 } }, by = { 0, 0, 200 } },
}
for _, kind in { "guard", "pet" } do
    for what, way in { ["jumps off a cliff"] = { CLIFF, 160 }, ["swims a moat"] = { MOAT, 0 } } do
        local arena, height = unpack(way)
        test(`a {kind} rejoins a leader who {what}`, { arena = arena }, function()
            local player = place_player { at = { -300, 0, height } }
            local npc = recruit(kind, { -400, 0, height }, player)
            player:head_for { 700, 0, 0 }
            run_until("the player is across", 15, function() return player.position.x > 680 end)
            rejoins(npc, player, 10)
        end)
    end

    test(`a {kind} boards a lift with its leader, and is with them upstairs`, { arena = LIFT }, function()
        local player = place_player { at = { -340, 0, 0 } }
        local npc = recruit(kind, { -400, 0, 0 }, player)
        player:head_for { 76, 0, 0 }
        run_until("it is aboard", 8, function() return npc.position.x > -80 end)
        player:walk_to { 400, 0, 200 }
        run_until("it is upstairs", 20, function() return npc.position.x > 120 and npc.position.z > 195 end)
    end)
end

test("a civilian stays with a bot that leads it about", { arena = CLIFF, referee = true }, function()
    local npc = place "civilian" { at = { -300, 0, 160 } }
    local player = place_player { at = { -200, 0, 160 } }
    player:play("lead", npc)
    run(20)
    player:stop()
    rejoins(npc, player, 10)
end)
