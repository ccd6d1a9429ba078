-- The check that allows a shot is the trace that the shot makes: past the same friends, glass and lintels.
local FLOOR = { { -700, -600, -16 }, { 700, 600, 0 } }

local function hits(victim, by) return count("damaged", { who = victim, by = by }) end

local function dummy(at, faction)
    local target = place "monster" { at = at, health = 1e6, faction = faction }
    target:hold()
    return target
end

for _, x in { -160, 240 } do
    test(`a guard shoots round its leader, who stands {x + 200} in front`, { arena = { FLOOR } }, function()
        local guard = place "guard" { at = { -200, 0, 0 }, facing = 0 }
        local player = place_player { at = { x, 0, 0 } }
        local target = dummy { 300, 0, 0 }
        player:use(guard)
        run(10)
        expect(player.health, "its leader's health").to_be(100)
        expect(hits(target, guard), "hits on the monster").to_be_at_least(3)
    end)
end

test("a guard spares a leader who keeps crossing its line", { arena = { FLOOR }, tick_rates = { 10 } }, function()
    local guard = place "guard" { at = { -200, 0, 0 }, facing = 0 }
    local player = place_player { at = { -100, 60, 0 } }
    local target = dummy { 300, 0, 0 }
    player:use(guard)
    for leg = 1, 12 do
        player:head_for(guard.position + vector.create(100, leg % 2 == 0 and 70 or -70, 0))
        run(0.9)
    end
    expect(player.health, "its leader's health").to_be(100)
    expect(hits(target, guard), "hits on the monster").to_be_above(0)
end)

local function soldier(kind, x) return place(kind) { at = { x, 0, 0 }, facing = 0, faction = "human_military" } end

local CORRIDOR = { FLOOR, { { -600, -56, 0 }, { 600, -40, 128 } }, { { -600, 40, 0 }, { 600, 56, 128 } } }
for _, kind in { "shooter", "guard", "bowman", "gunner" } do
    test(`a {kind} shoots round a friend who is in its line in a corridor`, { arena = CORRIDOR }, function()
        local npc, friend = soldier(kind, -200), dummy({ -100, 0, 0 }, "human_military")
        local player = place_player { at = { 300, 0, 0 }, health = 1e6 }
        run_until("it hits the player twice", 10, function() return hits(player, npc) >= 2 end)
        expect(hits(friend), "hits on its friend").to_be(0)
    end)
end

test("two shooters of different squads, one behind the other, hit only the player", { arena = { FLOOR } }, function()
    local rear = place "shooter" { at = { -200, 0, 0 }, facing = 0, squad = "red" }
    local front = place "shooter" { at = { -120, 0, 0 }, facing = 0, squad = "blue" }
    local player = place_player { at = { 300, 0, 0 }, health = 1e6 }
    run(10)
    expect(front.health).to_be(100)
    expect(hits(player, rear), "hits by the one behind").to_be_at_least(2)
end)

test("a turret holds its fire until a friend is out of its line", { arena = { FLOOR } }, function()
    local turret, friend = soldier("turret", -200), dummy({ -100, 0, 0 }, "human_military")
    local player = place_player { at = { 300, 0, 0 }, health = 1e6 }
    run(4)
    expect(count "shot", "shots").to_be(0)
    friend:remove()
    run_until("it hits the player", 3, function() return hits(player, turret) > 0 end)
end)

local function pane(half) return { glass = { { -2, -half, 0 }, { 2, half, 900 } } } end

local function meet(kind)
    local npc, player = soldier(kind, -200), place_player { at = { 200, 0, 0 } }
    run_until("it sees the player", 1, function() return npc.enemy == player end)
    return player
end

for _, kind in { "gunner", "caster", "shooter", "turret", "bowman", "grenadier" } do
    test(`a {kind} makes no attack through a sealed pane`, { arena = { FLOOR, pane(600) } }, function()
        local player = meet(kind)
        run(6)
        expect(player.health, "the player's health").to_be(100)
        expect(count "shot" + count "launched" + count "cast_began", "attacks").to_be(0)
    end)
end

for kind, half in { shooter = 500, guard = 60, gunner = 500, caster = 60, bowman = 500 } do
    test(`a {kind} goes round a pane {half * 2} wide`, { arena = { FLOOR, pane(half) } }, function()
        local player = meet(kind)
        run_until("the player is hurt", 15, function() return player.health < 100 end)
    end)
end

local SCREENS = {
    { "shooter", "a low wall", { { 160, -150, 0 }, { 176, 150, 56 } }, 0 },
    { "bowman", "a glass rail", { glass = { { 160, -150, 0 }, { 164, 150, 58 } } }, 0 },
    { "guard", "the edge of a ledge", { { 140, -600, 0 }, { 700, 600, 160 } }, 160 },
}
for _, screen in SCREENS do
    local kind, what, piece, height = unpack(screen)
    test(`a {kind} hits a player who is half hidden by {what}`, { arena = { FLOOR, piece } }, function()
        local npc = soldier(kind, -200)
        local player = place_player { at = { 200, 0, height }, health = 1e6 }
        run_until("it hits three times", 12, function() return hits(player, npc) >= 3 end)
    end)
end

test("a bolt misses a player who steps behind glass during the cast", { arena = { FLOOR, pane(60) } }, function()
    place "caster" { at = { -300, 0, 0 }, facing = 0 }
    local player = place_player { at = { 40, 100, 0 } }
    run_until("the cast begins", 2, function() return count "cast_began" > 0 end)
    player:head_for { 40, 0, 0 }
    run(1.2)
    expect(player.health).to_be(100)
end)

local THROWS = {
    ["through a doorway"] = {
        { { -200, -600, 0 }, { -184, -32, 300 } },
        { { -200, 32, 0 }, { -184, 600, 300 } },
        { { -200, -32, 96 }, { -184, 32, 300 } },
    },
    ["through a window"] = { { { -220, -600, 0 }, { -204, 600, 40 } }, { { -220, -600, 80 }, { -204, 600, 300 } } },
    ["under a glass roof"] = { { glass = { { -700, -600, 110 }, { 700, 600, 114 } } } },
    ["over a glass screen"] = { { glass = { { -240, -600, 0 }, { -236, 600, 140 } } } },
}
local function grenade_lands(height)
    local npc = soldier("grenadier", -300)
    local player = place_player { at = { 200, 0, height }, health = 1e6 }
    run_until("a grenade bursts", 8, function() return count "blast" > 0 end)
    expect(distance(events("blast")[1].position, player), "how far off it burst").to_be_below(metres(4))
    expect(hits(player, npc), "hits on the player").to_be(1)
    expect(npc.health, "its thrower's health").to_be(100)
end
for how, pieces in THROWS do
    test(`a grenade gets to a player {how}`, { arena = { FLOOR, unpack(pieces) } }, function() grenade_lands(0) end)
end

local SLOPE = { FLOOR, { ramp = { { -200, 0, 0 }, { 600, 0, 400 } }, width = 600 } }
test("a grenade gets to a player up a slope", { arena = SLOPE, tick_rates = { 10, 60 } }, function()
    grenade_lands(200)
end)

test("a grenadier does not blow up a friend who is beside the player", { arena = { FLOOR } }, function()
    local npc = soldier("grenadier", -300)
    local player = place_player { at = { 200, 0, 0 }, health = 1e6 }
    local friend = dummy({ 200, 60, 0 }, "human_military")
    run(8)
    expect(npc.enemy).to_be(player)
    expect(hits(friend), "hits on its friend").to_be(0)
end)
