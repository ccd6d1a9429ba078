-- A swing that is chosen lands, on the one that it was meant for, whatever the two bodies and where they stand.
local FLOOR = { { -700, -600, -16 }, { 700, 600, 0 } }

local function blows(victim, by) return count("damaged", { who = victim, by = by }) end
local function swings() return count("animation", { event = "strike" }) end

local function every_swing_lands(npc, victim)
    run_until("it has swung three times", 12, function() return swings() >= 3 end)
    run(0.1)
    expect(blows(victim, npc), "the hits of three swings").to_be(3)
end

local SIZES = {
    { "giant", 1, "player" }, { "mob", 4, "player" }, { "monster", 0.3, "player" }, { "flier", 3, "player" },
    { "troll", 1, "critter" }, { "dragon", 1, "critter" }, { "mob", 8, "critter" }, { "bat", 1, "critter" },
}
for _, size in SIZES do
    local kind, scale, prey = unpack(size)
    test(`a {kind} of scale {scale} hits a {prey} on open ground`, { arena = { FLOOR } }, function()
        local npc = place(kind) { at = { -100, 0, 0 }, facing = 0, stats = { scale = scale } }
        local add = prey == "player" and place_player or place(prey)
        local victim = add { at = { 300, 0, 0 }, health = 1e6 }
        npc:damage(1, victim)
        every_swing_lands(npc, victim)
    end)
end

local CRATES = { FLOOR }
local function on_crate(height) return { 0, height * 10 - 700, height } end
for _, height in { 24, 48, 80, 110 } do
    local y = on_crate(height)[2]
    table.insert(CRATES, { { -40, y - 40, 0 }, { 40, y + 40, height } })
end
local function below_crate(kind, height)
    local player = place_player { at = on_crate(height), health = 1e6 }
    return place(kind) { at = { -300, player.position.y, 0 }, facing = 0 }, player
end
for kind, height in { rat = 24, dragon = 48, monster = 80, troll = 110, flier = 110 } do
    test(`a {kind} hits a player on a crate {height} high`, { arena = CRATES }, function()
        every_swing_lands(below_crate(kind, height))
    end)
end
for kind, height in { rat = 48, monster = 110 } do
    test(`a {kind} does not swing at a player on a crate {height} high`, { arena = CRATES }, function()
        local npc, player = below_crate(kind, height)
        run(8)
        expect(npc.enemy).to_be(player)
        expect(swings(), "swings").to_be(0)
    end)
end

local CORNER = { FLOOR, { { 400, -600, 0 }, { 416, 416, 400 } }, { { -700, 400, 0 }, { 400, 416, 400 } } }
for kind, scale in { dragon = 1, troll = 1, mob = 6 } do
    test(`a {kind} of scale {scale} hits a player in a corner`, { arena = CORNER }, function()
        local npc = place(kind) { at = { -100, 0, 0 }, facing = 30, stats = { scale = scale } }
        local player = place_player { at = { 383, 383, 0 }, health = 1e6 }
        npc:damage(1, player)
        every_swing_lands(npc, player)
    end)
end

test("a rat hits a player who keeps jumping", { arena = { FLOOR } }, function()
    local rat = place "rat" { at = { -200, 0, 0 }, facing = 0 }
    local player = place_player { at = { 0, 0, 0 }, health = 1e6 }
    each_tick(function() player:jump() end)
    run_until("it lands three blows", 12, function() return blows(player, rat) >= 3 end)
end)

local PANE = { FLOOR, { glass = { { 0, -100, 0 }, { 2, 100, 128 } } } }
for _, kind in { "monster", "mob" } do
    test(`a {kind} goes round thin glass before it swings`, { arena = PANE }, function()
        local npc = place(kind) { at = { -18, 0, 0 }, facing = 0 }
        local player = place_player { at = { 19, 0, 0 }, health = 1e6 }
        expect_never("a blow comes through", function() return player.health < 1e6 and npc.position.x < 0 end)
        every_swing_lands(npc, player)
    end)
end

for where, at in { ["beside"] = { 36, 24, 0 }, ["in front of"] = { 33, 0, 0 } } do
    for _, kind in { "mob", "bat" } do
        test(`a {kind} hits its target, and not a player {where} them`, { arena = { FLOOR } }, function()
            local mob = place(kind) { at = { 0, 0, 0 }, facing = 0, health = 1000 }
            local tank = place_player { at = { 66, 0, 0 }, name = "tank", health = 1e6 }
            local rogue = place_player { at = at, name = "rogue", health = 1e6 }
            mob:damage(500, tank)
            every_swing_lands(mob, tank)
            expect(blows(rogue), "blows on the bystander").to_be(0)
        end)
    end
end

local function ring(x, radius, players)
    for i = 1, players do
        local angle = i * 2 * math.pi / players
        local at = { x + radius * math.cos(angle), radius * math.sin(angle), 0 }
        place_player { at = at, name = `ring_{radius}_{i}`, health = 1e6 }
    end
end

local function strikes_or_evades(mob)
    run_until("it strikes or evades", 15, function()
        return count("damaged", { by = mob }) + count("state", { to = "evade" }) > 0
    end)
end

test("a mob answers a target who is inside two rings of players", { arena = { FLOOR } }, function()
    local mob = place "mob" { at = { -200, 0, 0 }, health = 1000 }
    mob:damage(500, place_player { at = { 300, 0, 0 }, health = 1e6 })
    ring(300, 52, 8)
    ring(300, 90, 14)
    strikes_or_evades(mob)
end)

for _, scale in { 1, 2 } do
    test(`a mob of scale {scale} that is ringed by players is no free kill`, { arena = { FLOOR } }, function()
        local mob = place "mob" { at = { 0, 0, 0 }, health = 1000, stats = { scale = scale } }
        local archer = place_player { at = { 480, 0, 0 }, health = 1e6 }
        ring(0, 16 * scale + 18, 3 + 3 * scale)
        each_tick(function() mob:damage(0.5, archer) end)
        strikes_or_evades(mob)
    end)
end

local function pool(depth)
    return {
        { { -600, -300, -depth - 16 }, { 600, 300, -depth } },
        { { -600, -300, -depth }, { -200, 300, 0 } },
        { water = { { -200, -300, -depth }, { 600, 300, -4 } } },
        { ramp = { { -200 + depth * 2, 200, -depth }, { -200, 200, 0 } }, width = 200 },
    }
end
local DEEP, SHALLOW = pool(300), pool(28)

for _, size in { { "swimmer", 1 }, { "swimmer", 0.3 }, { "shark", 3 } } do
    local kind, scale = unpack(size)
    test(`a {kind} of scale {scale} notices and bites a player who treads water`, { arena = DEEP }, function()
        local fish = place(kind) { at = { -100, -100, -220 }, facing = 0, stats = { scale = scale } }
        every_swing_lands(fish, place_player { at = { 200, -100, -58 }, health = 1e6 })
    end)
end

test("a shark bites a player who swims off", { arena = DEEP }, function()
    local shark = place "shark" { at = { -100, -100, -220 }, facing = 0 }
    local player = place_player { at = { 100, -100, -58 }, health = 1e6 }
    player:head_for({ 580, -100, -58 }, metres(1))
    every_swing_lands(shark, player)
end)

for _, kind in { "rat", "flier" } do
    test(`a {kind} hits a player who wades`, { arena = SHALLOW }, function()
        local npc = place(kind) { at = { -400, 200, 0 }, facing = 0 }
        every_swing_lands(npc, place_player { at = { 200, 100, -28 }, health = 1e6 })
    end)
end

for kind, scale in { flier = 1, bat = 2 } do
    test(`a {kind} of scale {scale} stays out of the water when a diver hurts it`, { arena = DEEP }, function()
        local bird = place(kind) { at = { -100, 0, 100 }, facing = 0, stats = { scale = scale } }
        local player = place_player { at = { 300, 0, -58 }, health = 1e6 }
        run(1)
        expect(bird.enemy).to_be(player)
        expect_never("its middle is under water", function()
            local at = bird.position
            return at.x > -200 and at.x < 600 and math.abs(at.y) < 300 and at.z + bird.height / 2 < -4
        end)
        -- A player left alone floats up.
        each_tick(function() player:teleport { 300, 0, -250 } end)
        run(3)
        for _ = 1, 6 do
            bird:damage(1, player)
            run(1)
        end
    end)
end

test("a swimmer stays in the water when it is hurt from the bank", { arena = DEEP }, function()
    local fish = place "swimmer" { at = { 100, -100, -150 }, facing = 180 }
    local player = place_player { at = { -260, -100, 0 }, health = 1e6 }
    expect_never("it is out of the water", function() return fish.position.z > -4 end)
    for _ = 1, 8 do
        fish:damage(1, player)
        run(1)
    end
    expect(fish.enemy).to_be(player)
end)
