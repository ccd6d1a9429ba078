-- The player's body, and the pieces of an arena. The other files rely on both.
local FLOOR = { { -600, -300, -16 }, { 600, 300, 0 } }
local GAP = { { 0, -48, 0 }, { 16, 48, 120 } }
local LOCKED = { door = GAP, name = "gate", locked = true }
local BEYOND = { 200, 0, 0 }

local function wall_with(piece)
    return { FLOOR, { { 0, -300, 0 }, { 16, -48, 200 } }, { { 0, 48, 0 }, { 16, 300, 200 } }, piece }
end

local function arrives(player, at, seconds)
    run_until("the player has stopped", seconds, function() return not player:is_moving() end)
    run(0.5)
    expect(player.position, "where the player is").to_be_near(at, 12)
end

test("a player walks at the speed that it is given", { arena = { FLOOR }, tick_rates = { 10, 60 } }, function()
    for _, speed in { 1, 4, 7 } do
        local player = place_player { at = { -500, 0, 0 } }
        player:walk_to({ 500, 0, 0 }, metres(speed))
        run(2)
        expect(player.position).to_be_near({ -500 + metres(2 * speed), 0, 0 }, 2)
        expect(player.velocity).to_be_near({ metres(speed), 0, 0 }, 2)
    end
end)

local STOPS = { ["a wall"] = GAP, ["glass"] = { glass = GAP }, ["a locked door"] = LOCKED }
for what, piece in STOPS do
    test(`{what} stops a sprinting player`, { arena = wall_with(piece), tick_rates = { 5 } }, function()
        local player = place_player { at = { -200, 0, 0 } }
        player:head_for(BEYOND, metres(12))
        run(3)
        expect(player.position).to_be_near({ -16, 0, 0 }, 4)
        expect(count("door", { open = true }), "doors opened").to_be(0)
    end)
end

test("a player slides along a wall that it meets at a slant", { arena = wall_with() }, function()
    local player = place_player { at = { -100, 200, 0 } }
    player:head_for { 200, -20, 0 }
    arrives(player, { 200, -20, 0 }, 8)
end)

local CORRIDOR = { FLOOR, { { -300, -40, 0 }, { 300, -24, 128 } }, { { -300, 24, 0 }, { 300, 40, 128 } } }
test("an NPC stops a player, until it is dead", { arena = CORRIDOR }, function()
    local plug = place "monster" { at = { 0, 0, 0 } }
    plug:hold()
    local player = place_player { at = { -200, 0, 0 } }
    player:head_for(BEYOND, metres(8))
    run(3)
    expect(player.position.x).to_be_between(-36, -28)
    expect(plug.position).to_be_near({ 0, 0, 0 }, 1)
    plug:damage(100)
    run(2)
    player:head_for(BEYOND)
    arrives(player, BEYOND, 3)
end)

test("a player's jump rises 1.1 m", { arena = { FLOOR }, tick_rates = { 16, 60 } }, function()
    local player, peak = place_player { at = { 0, 0, 0 } }, 0
    each_tick(function() peak = math.max(peak, player.position.z) end)
    run(0.2)
    player:jump()
    run(1.5)
    expect(peak).to_be_near(metres(1.1), 3)
    expect(player.position).to_be_near({ 0, 0, 0 }, 1)
end)

local CRATES = { FLOOR, { { 0, -300, 0 }, { 200, 300, 40 } }, { { 200, -300, 0 }, { 400, 300, 112 } } }
test("a player jumps onto a low crate, and not onto a high one", { arena = CRATES }, function()
    local player = place_player { at = { -100, 0, 0 } }
    player:head_for { 100, 0, 40 }
    run(0.4)
    player:jump()
    arrives(player, { 100, 0, 40 }, 2)
    player:head_for { 300, 0, 112 }
    run(0.4)
    player:jump()
    arrives(player, { 184, 0, 40 }, 10)
end)

local function pool(surface)
    return {
        { { -600, -200, -216 }, { 600, 200, -200 } },
        { { -600, -200, -200 }, { -200, 200, 0 } },
        { { 200, -200, -200 }, { 600, 200, 0 } },
        { water = { { -200, -200, -200 }, { 200, 200, surface } } },
    }
end

test("a player swims a pool with its head out, and climbs a low bank", { arena = pool(-12) }, function()
    local player = place_player { at = { -300, 0, 0 } }
    player:head_for { 300, 0, 0 }
    run_until("it is halfway over", 6, function() return player.position.x > 50 end)
    expect(player.position.z, "its feet").to_be_below(-48)
    expect(player.eyes.z, "its eyes").to_be_above(-12)
    arrives(player, { 300, 0, 0 }, 8)
end)

test("a swimming player cannot climb a high bank", { arena = pool(-80) }, function()
    local player = place_player { at = { -300, 0, 0 } }
    player:head_for { 300, 0, 0 }
    run(10)
    expect(player.position.x).to_be_near(184, 4)
    expect(player.eyes.z, "its eyes").to_be_between(-80, -50)
end)

local UPSTAIRS = { { 100, -300, 0 }, { 600, 300, 160 } }
local WAYS_UP = {
    ramp = { ramp = { { -200, 0, 0 }, { 100, 0, 160 } }, width = 96 },
    ladder = { ladder = { { 76, 0, 0 }, { 124, 0, 160 } } },
    lift = { lift = { { -28, -64, -8 }, { 100, 64, 2 } }, by = { 0, 0, 158 } },
}
for way, piece in WAYS_UP do
    local options = { arena = { FLOOR, UPSTAIRS, piece } }
    test(`a player goes up by a {way}`, options, function()
        local player = place_player { at = { -400, 100, 0 } }
        local last = player.position
        each_tick(function()
            expect(distance(player, last), "its move in one tick").to_be_below(24)
            last = player.position
        end)
        player:walk_to { 400, 100, 160 }
        arrives(player, { 400, 100, 160 }, 20)
    end)
    test(`a guard goes up and down by a {way}`, options, function()
        local guard = place "guard" { at = { -400, 100, 0 } }
        for _, goal in { { 400, 100, 160 }, { -400, 100, 0 } } do
            guard:send_to(goal)
            run_until("it arrives", 25, function() return distance(guard, goal) < 20 end)
        end
    end)
end

test("a player opens a door", { arena = wall_with { door = GAP, name = "gate" } }, function()
    local player = place_player { at = { -200, 0, 0 } }
    expect(has_clear_line(player.eyes, { 200, 0, 64 }), "a line through the shut door").to_be(false)
    player:walk_to(BEYOND)
    arrives(player, BEYOND, 8)
    expect(count("door", { open = true }), "doors opened").to_be(1)
end)

test("a player passes a locked door once it is unlocked", { arena = wall_with(LOCKED) }, function()
    local player = place_player { at = { -200, 0, 0 } }
    player:head_for(BEYOND)
    run(3)
    expect(player.position.x).to_be_below(0)
    console "fire gate Unlock"
    run(0.2)
    player:walk_to(BEYOND)
    arrives(player, BEYOND, 8)
end)

test("a player's shot hurts whoever is first in its line", { arena = wall_with() }, function()
    local near, far = place "inert" { at = { 100, 0, 0 } }, place "inert" { at = { 200, 0, 0 } }
    local player = place_player { at = { -200, 0, 0 } }
    expect(player:attack(near, 7)).to_be(true)
    run(0.1)
    expect(near.health).to_be(93)
    expect(player:attack(far, 7)).to_be(false)
    run(0.1)
    expect(far.health).to_be(100)
    expect(count("damaged", { who = near, by = player })).to_be(2)
end)

test("glass stops a player's shot, and not a monster's sight", { arena = wall_with { glass = GAP } }, function()
    local monster = place "monster" { at = { 200, 0, 0 }, facing = 180 }
    local player = place_player { at = { -200, 0, 0 } }
    expect(player:attack(monster)).to_be(false)
    run(1)
    expect(monster.health).to_be(100)
    expect(monster.enemy).to_be(player)
end)

for rise, climbs in { [160] = true, [600] = false } do
    local slope = { FLOOR, { ramp = { { 0, 0, 0 }, { 200, 0, rise } }, width = 400 } }
    test(`a player at a slope that rises {rise} in 200`, { arena = slope }, function()
        local player = place_player { at = { -100, 0, 0 } }
        player:head_for { 180, 0, 0 }
        run(4)
        expect(player.position.z > 20, "it climbed").to_be(climbs)
    end)
end

local CLIFF = { FLOOR, { ramp = { { 0, 0, 0 }, { 200, 0, 700 } }, width = 600 } }
for how, goal in { ["at a slant"] = { 40, 250, 0 }, ["by jumping"] = { 180, -250, 630 } } do
    test(`a player does not get up a cliff {how}`, { arena = CLIFF }, function()
        local player = place_player { at = { -60, -250, 0 } }
        player:head_for(goal)
        run(4)
        player:stop()
        run(1)
        expect(player.position.z > 20, "it climbed").to_be(false)
    end)
end
