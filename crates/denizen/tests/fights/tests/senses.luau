-- An NPC senses what is in plain view within a bounded time, and knows nothing else.
local FLOOR = { { -1400, -700, -16 }, { 1400, 700, 0 } }

local HIDDEN = { FLOOR, { { -1400, -40, 0 }, { 1400, -24, 256 } } }
for kind, crowd in { monster = 8, turret = 20, shooter = 40, mob = 40 } do
    test(`a {kind} sees a player though {crowd} hidden enemies are nearer`, { arena = HIDDEN }, function()
        local npc = place(kind) { at = { 0, -200, 0 }, facing = 0 }
        for i = 0, crowd - 1 do
            place "inert" { at = { 200 + i % 6 * 40, 10 + i // 6 * 40, 0 }, faction = "player_ally" }
        end
        local player = place_player { at = { 680, -200, 0 } }
        run_until("it takes the player as its enemy", 2, function() return npc.enemy == player end)
    end)
end

test("marks on a bare floor are in a clear line from anywhere on it", function()
    for _, at in { { -300, -400, 0 }, { 1000, 17, 0 }, { 0, 0, 0 } } do
        local npc = place "surveyor" { at = at }
        run(0.5)
        expect(npc:var "seen", "marks in a clear line").to_be(4)
    end
end)

test("a wall hides the marks behind it, and no others", { arena = HIDDEN }, function()
    local npc = place "surveyor" { at = { 0, -200, 0 } }
    run(0.5)
    expect(npc:var "seen", "marks in a clear line").to_be(2)
end)

local WALL = { FLOOR, { { 100, -200, 0 }, { 120, 700, 200 } } }
test("a script is told where a lost enemy last was", { arena = WALL }, function()
    local npc = place "tracker" { at = { 0, 0, 0 }, facing = -70 }
    local player = place_player { at = { 150, -600, 0 } }
    run(1)
    expect(npc:var "is_sensed").to_be(true)
    expect(npc:var "gap").to_be_near(distance(npc, player) / metres(1), 0.1)
    player:walk_to { 900, -200, 0 }
    run(9)
    local gap, last_known, yaw = npc:var "gap", npc:var "place", npc.yaw
    player:walk_to({ 400, 600, 0 }, metres(8))
    run(4)
    expect(npc.enemy).to_be(player)
    expect(npc:var "is_sensed").to_be(false)
    expect(npc:var "gap", "how far off it thinks they are").to_be_near(gap, 0.01)
    expect(npc:var "place", "where it thinks they are").to_be(last_known)
    expect(npc.yaw, "its facing").to_be_near(yaw, 1)
end)

for _, kind in { "monster", "flier" } do
    test(`a {kind} looks for a lost player where they last were`, { arena = WALL }, function()
        local npc = place(kind) { at = { -900, -300, 0 }, facing = 0 }
        local player = place_player { at = { 0, -500, 0 }, health = 1e6 }
        run(1)
        expect(npc.enemy).to_be(player)
        player:teleport { 160, 660, 0 }
        run_until("it is where they were", 15, function() return distance(npc, { 0, -500, 0 }) < 120 end)
    end)
end

local BLOWS = {
    { "shooter", 100, "killed", 105 }, { "monster", 500, "gibbed", 500 }, { "guard", 500, "killed", 105 },
    { "civilian", 100, "wounded", 25 }, { "mob", 100, "killed", 105 },
}
for _, blow in BLOWS do
    local kind, gap, fate, amount = unpack(blow)
    test(`a {kind} is alarmed when a friend {gap} in front of it is {fate}`, function()
        local mate = place(kind) { at = { 0, 0, 0 }, facing = 0 }
        local victim = place(kind) { at = { gap, 0, 0 }, facing = 0 }
        local player = place_player { at = { -1300, 200, 0 }, health = 1e6 }
        run(1)
        local calm = mate.state
        expect({ "idle", "roam" }).to_contain(calm)
        victim:damage(amount, player)
        run_until("it is alarmed", 3, function() return mate.state ~= calm end)
    end)
end

test("a kill behind a wall alarms nobody", { arena = WALL }, function()
    local mate = place "shooter" { at = { 0, 300, 0 }, facing = 0, squad = "west" }
    local victim = place "shooter" { at = { 600, 300, 0 }, facing = 90, squad = "east" }
    local player = place_player { at = { 600, -300, 0 } }
    run(1)
    victim:damage(105, player)
    run(3)
    expect(victim.alive).to_be(false)
    expect(mate.state).to_be "idle"
end)

local MEANWHILE = {
    ["stands still"] = function() end,
    ["shoots it"] = function(player, npc) each_tick(function() npc:damage(0.05, player) end) end,
    ["gives chase"] = function(player) player:head_for({ -1000, 0, 0 }, metres(3)) end,
}
for what, act in MEANWHILE do
    test(`a ringer gets to a bell far behind it while the player {what}`, function()
        local npc = place "ringer" { at = { 0, 0, 0 }, facing = 0 }
        local player = place_player { at = { 400, 0, 0 }, health = 1e6 }
        run(1)
        act(player, npc)
        run_until("it rings", 12, function() return npc:var "has_rung" end)
        expect(distance(npc, "bell"), "its distance from the bell").to_be_below(40)
    end)
end

-- A line takes 1.5 s unless it says otherwise, and 2 s of quiet follow it.
for kind, quiet_at in { hummer = 3.5, orator = 14 } do
    test(`a line waits until the {kind} has finished, and is then heard once`, function()
        place(kind) { at = { 100, 0, 0 } }
        local npc = place "companion" { at = { 0, 0, 0 } }
        local told_at = run_until("it has told the plot", 20, function() return npc:var "has_told" end)
        expect(told_at).to_be_between(quiet_at, quiet_at + 1.5)
        run(5)
        expect(times_said "the plot").to_be(1)
    end)
end

test("each of three who would speak at once is heard", function()
    for i = 1, 3 do place "companion" { at = { i * 60, 0, 0 } } end
    run(14)
    local lines = events "speech"
    expect(#lines, "lines").to_be(3)
    for i = 2, 3 do expect(lines[i].time - lines[i - 1].time, "the gap between two").to_be_at_least(3.4) end
end)
