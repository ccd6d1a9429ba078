local FLOOR = { { -700, -600, -16 }, { 700, 600, 0 } }

local function blows(victim, by) return count("damaged", { who = victim, by = by }) end

local function snipe(player, npc, shots, damage)
    for _ = 1, shots do
        run(1)
        if npc.alive then player:attack(npc, damage) end
    end
end

local function two_doorways(width)
    local y = width / 2
    return {
        FLOOR,
        { { -8, -600, 0 }, { 8, -y, 200 } },
        { { -8, y, 0 }, { 8, 320 - y, 200 } },
        { { -8, 320 + y, 0 }, { 8, 600, 200 } },
    }
end
for kind, width in { pet = 48, civilian = 48, guard = 80 } do
    local name = `a {kind} gets past a player who stands in one of two doorways {width} wide`
    test(name, { arena = two_doorways(width) }, function()
        place_player { at = { 0, 0, 0 } }
        local npc = place(kind) { at = { -300, 0, 0 } }
        npc:send_to { 300, 0, 0 }
        run_until("it arrives", 25, function() return distance(npc, { 300, 0, 0 }) < 40 end)
    end)
end

test("a provoked guard fights a player who keeps walking into it", { arena = { FLOOR } }, function()
    local guard = place "guard" { at = { 0, 0, 0 }, facing = 0 }
    local player = place_player { at = { 100, 0, 0 }, health = 1e6 }
    snipe(player, guard, 2, 1)
    run(0.5)
    expect(guard.enemy).to_be(player)
    each_tick(function() player:head_for(guard.position) end)
    run(1)
    local before = blows(player)
    run_until("it lands three blows", 10, function() return blows(player) >= before + 3 end)
end)

test("a leaper hits a player who leaves at 2.5 m/s", { arena = { { { -1500, -300, -16 }, { 2500, 300, 0 } } } }, function()
    local leaper = place "leaper" { at = { -1400, 0, 0 }, facing = 0 }
    local player = place_player { at = { -1250, 0, 0 }, health = 1e6 }
    run(0.3)
    player:head_for({ 2480, 0, 0 }, metres(2.5))
    run(14)
    expect(blows(player, leaper), `the hits of {count "landed"} leaps`).to_be_at_least(3)
end)

local CHASM = { { { -700, -600, -16 }, { 100, 600, 0 } }, { { 300, -200, -16 }, { 500, 200, 0 } } }
test("a leaper does not spring into a chasm", { arena = CHASM }, function()
    local leaper = place "leaper" { at = { -300, 0, 0 }, facing = 0 }
    place_player { at = { 330, 0, 0 }, health = 1e6 }
    expect_never("it falls", function() return leaper.position.z < -100 end)
    run(10)
end)

local SLIT = { FLOOR, { { 280, -600, 0 }, { 296, 600, 44 } }, { { 280, -600, 76 }, { 296, 600, 300 } } }
test("a leaper does not keep springing at a slit that it cannot pass", { arena = SLIT }, function()
    local leaper = place "leaper" { at = { -300, 0, 0 }, facing = 0 }
    local player = place_player { at = { 400, 0, 0 }, health = 1e6 }
    snipe(player, leaper, 20, 1)
    expect(count "landed" - blows(player), "leaps that missed").to_be_at_most(3)
end)

test("a leaper's springs land on a player on a crate", { arena = { FLOOR, { { -40, -40, 0 }, { 40, 40, 64 } } } }, function()
    place "leaper" { at = { -300, 0, 0 }, facing = 0 }
    local player = place_player { at = { 0, 0, 64 }, health = 1e6 }
    run(15)
    expect(blows(player), `the hits of {count "landed"} leaps`).to_be_at_least(math.max(1, count "landed" / 2))
end)

test("a troll that is shot through a slit does not count the slit as cover", { arena = SLIT, referee = true }, function()
    local troll = place "troll" { at = { -300, 0, 0 }, facing = 0 }
    snipe(place_player { at = { 400, 0, 0 }, health = 1e6 }, troll, 10, 5)
    expect(troll.alive).to_be(true)
end)

local AWNING = { FLOOR, { { 0, -100, 90 }, { 200, 100, 98 } } }
test("a giant hits a player who shoots it from just under an awning", { arena = AWNING }, function()
    local giant = place "giant" { at = { -400, 0, 0 }, facing = 0 }
    local player = place_player { at = { 30, 0, 0 }, health = 1e6 }
    snipe(player, giant, 10, 1)
    expect(blows(player, giant), "blows landed").to_be_at_least(2)
end)

local DAIS = { FLOOR, { { 300, -200, 0 }, { 500, 200, 40 } } }
test("a grenade hurts a player near the edge of a low platform", { arena = DAIS }, function()
    local npc = place "grenadier" { at = { -400, 0, 0 }, facing = 0 }
    local player = place_player { at = { 320, -138, 40 }, health = 1e6 }
    run(20)
    expect(blows(player, npc), `the hits of {count "blast"} grenades`).to_be_at_least(1)
end)

local HATCH = { FLOOR, { { 160, -600, 0 }, { 176, 600, 20 } }, { { 160, -600, 58 }, { 176, 600, 300 } } }
test("a grenadier that is shot through a low hatch does not dither", { arena = HATCH, referee = true }, function()
    local npc = place "grenadier" { at = { -200, 0, 0 }, facing = 0 }
    snipe(place_player { at = { 200, 0, 0 }, health = 1e6 }, npc, 10, 1)
    expect(count "schedule", "schedules").to_be_below(25)
end)

local SEALED = { FLOOR, { glass = { { 0, -600, 0 }, { 4, 60, 300 } } }, { glass = { { 0, 56, 0 }, { 700, 60, 300 } } } }
test("a guard turns from a monster behind glass to one that it can shoot", { arena = SEALED }, function()
    local guard = place "guard" { at = { -100, 0, 0 }, facing = 0 }
    place "monster" { at = { 40, 0, 0 } }:hold()
    local exposed = place "monster" { at = { 100, 260, 0 } }
    exposed:hold()
    run_until("it hits the one in the open", 15, function() return blows(exposed, guard) > 0 end)
end)

local DEAD_END = {
    { { -400, -300, -16 }, { 416, 300, 0 } },
    { { 0, -300, 0 }, { 400, -24, 128 } },
    { { 0, 24, 0 }, { 400, 300, 128 } },
    { { 400, -300, 0 }, { 416, 300, 128 } },
}
test("two guards let their leader out of a dead end", { arena = DEAD_END }, function()
    local player = place_player { at = { -100, 0, 0 } }
    for i = 1, 2 do player:use(place "guard" { at = { -100 - 60 * i, 0, 0 } }) end
    run(0.5)
    player:walk_to { 380, 0, 0 }
    run(6)
    player:head_for { -100, 0, 0 }
    run_until("the player is out", 12, function() return player.position.x < 0 end)
end)

test("a guard that is fighting lets its leader out of a dead end", { arena = DEAD_END }, function()
    local player = place_player { at = { 380, 0, 0 } }
    local guard = place "guard" { at = { 300, 0, 0 }, facing = 180 }
    player:use(guard)
    local monster = place "monster" { at = { -350, 0, 0 }, health = 1e6 }
    monster:hold()
    run(2)
    expect(guard.state).to_be "combat"
    player:head_for { -100, 0, 0 }
    run_until("the player is out", 15, function() return player.position.x < 0 end)
end)

test("a thin pole does not hide a player", { arena = { FLOOR, { { 100, -2, 0 }, { 104, 2, 200 } } } }, function()
    local turret = place "turret" { at = { -200, 0, 0 }, facing = 0 }
    local player = place_player { at = { 200, 0, 0 } }
    run_until("it sees the player", 3, function() return turret.enemy == player end)
end)

local HALL = { { { -900, -300, -16 }, { 900, 300, 0 } } }
test("a gunner closes on a sniper who is beyond its range", { arena = HALL }, function()
    local npc = place "gunner" { at = { -800, 0, 0 }, facing = 0 }
    local player = place_player { at = { 800, 0, 0 }, health = 1000 }
    snipe(player, npc, 15, 5)
    expect(player.health).to_be_below(1000)
end)

local CRATE = { FLOOR, { { -40, 60, 0 }, { 40, 140, 24 } } }
test("a mob hits a player in the middle of a low crate", { arena = CRATE }, function()
    local mob = place "mob" { at = { -300, 100, 0 }, facing = 0 }
    local player = place_player { at = { 0, 100, 24 }, health = 1e6 }
    run_until("it lands a blow", 9, function() return blows(player, mob) > 0 end)
end)

test("monsters behind the one in a doorway use the other", { arena = two_doorways(48) }, function()
    local pack = {}
    local player = place_player { at = { 30, 0, 0 }, health = 1e6 }
    for i = 1, 4 do
        pack[i] = place "monster" { at = { -300, i * 50 - 125, 0 }, facing = 0 }
        pack[i]:damage(1, player)
    end
    run_until("three have landed a blow", 25, function()
        local hitters = 0
        for _, npc in pack do hitters += math.min(1, blows(player, npc)) end
        return hitters >= 3
    end)
end)

test("a grenadier backs off to its range from a player who is too near", { arena = { FLOOR } }, function()
    local npc = place "grenadier" { at = { 100, 0, 0 }, facing = 180 }
    local player = place_player { at = { 0, 0, 0 }, health = 1e6 }
    run_until("it hurts the player", 10, function() return blows(player, npc) > 0 end)
end)

test("a grenadier hurts a player who keeps jumping", { arena = { FLOOR }, referee = true }, function()
    local npc = place "grenadier" { at = { 450, 0, 0 }, facing = 180 }
    local player = place_player { at = { 0, 0, 0 }, health = 1e6 }
    each_tick(function() player:jump() end)
    run(22)
    expect(blows(player, npc), "bursts felt").to_be_at_least(4)
end)

test("a leaper keeps at a player who shoots from a low crate", { arena = { FLOOR, { { -48, -48, 0 }, { 48, 48, 40 } } } }, function()
    local npc = place "leaper" { at = { 200, 0, 0 }, facing = 180 }
    local player = place_player { at = { 0, 0, 40 }, health = 1e6 }
    snipe(player, npc, 20, 1)
    expect(blows(player, npc), "leaps landed").to_be_at_least(5)
end)

test("a player cannot walk into a small creature", { arena = { FLOOR } }, function()
    local npc = place "mouse" { at = { 100, 0, 0 } }
    local player = place_player { at = { 0, 0, 0 } }
    expect_never("they are in one place", function() return distance(npc, player) < 16 end)
    player:head_for(npc.position)
    run(3)
end)

test("a kind's variables do not change what the stock brain tests", { arena = { FLOOR }, referee = true }, function()
    local npc = place "namesake" { at = { 400, 0, 0 }, facing = 180 }
    place_player { at = { 0, 0, 0 }, health = 1e6 }
    run(15)
    expect(count("schedule", { who = npc, to = "reload_in_cover" }), "reloads").to_be_above(0)
end)
