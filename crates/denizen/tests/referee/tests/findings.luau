local FLOOR = { { -40, -1, -40 }, { 40, 0, 40 } }
local CORRIDOR = { FLOOR, { { -40, 0, -2 }, { 40, 3, -0.6 } }, { { -40, 0, 0.6 }, { 40, 3, 2 } } }
local PERCH = { FLOOR, { { 6, 0, -1 }, { 8, 4, 1 } } }
local SORTS = {
    "idle_under_fire", "never_closes", "cannot_land", "friend_hit", "blind", "dithering", "false_cover", "stuck",
    "out_of_level", "follower_lost", "follower_in_the_way", "safe_spot",
}

-- `play` is given the NPC, which starts at the origin, and a player 7 m off.
local function finds(sort, kind, arena, play)
    test(`the referee finds {sort} in a {kind}`, { arena = arena, allow_findings = SORTS }, function()
        local npc = place(kind) { at = { 0, 0, 0 }, facing = 0 }
        play(npc, place_player { at = { 7, if arena == PERCH then 4 else 0, 0 }, health = 1e6 })
        run_until(sort, 30, function() return #findings(sort) > 0 end)
        local found = findings(sort)[1]
        expect(found.who).to_be(npc)
        expect(found.time).to_be_between(0, time())
    end)
end

local function stands(npc, player) player:play("stand", npc) end
local function waits() end

finds("idle_under_fire", "statue", { FLOOR }, stands)
finds("never_closes", "statue", { FLOOR }, waits)
finds("cannot_land", "flailer", { FLOOR }, waits)
finds("blind", "dreamer", { FLOOR }, waits)
finds("dithering", "waverer", { FLOOR }, waits)
finds("dithering", "pacer", { FLOOR }, waits)
finds("false_cover", "bluffer", { FLOOR }, waits)
finds("safe_spot", "statue", PERCH, stands)

finds("friend_hit", "bomber", { FLOOR }, function() place "statue" { at = { 0, 0, 2 } } end)

finds("stuck", "civilian", CORRIDOR, function(npc) npc:send_to { 20, 0, 0 } end)

finds("out_of_level", "statue", { FLOOR }, function(npc) npc:teleport { 60, 0, 0 } end)

finds("follower_lost", "dawdler", { FLOOR }, function(npc, player)
    player:use(npc)
    player:walk_to { 35, 0, 0 }
end)

finds("follower_in_the_way", "boulder", CORRIDOR, function(npc, player)
    player:use(npc)
    player:head_for { -10, 0, 0 }
end)

test("the referee finds nothing in a stock monster", { arena = { FLOOR }, referee = true }, function()
    local npc, player = place "plain" { at = { 0, 0, 0 } }, place_player { at = { 7, 0, 0 }, health = 1e6 }
    stands(npc, player)
    run(30)
    expect(#findings()).to_be(0)
    expect(count("damaged", { who = player })).to_be_above(10)
end)

-- Gives it ten enemies, on either side by turns. Each stands still, and dies once the next is there.
local function meet_enemies_in_turn(npc, seconds)
    local function place_enemy(round)
        return place_player { at = { if round % 2 == 0 then 15 else -15, 0, 0 }, name = `player{round}` }
    end
    local enemy = place_enemy(1)
    for round = 2, 11 do
        run(seconds - 0.3)
        local next_enemy = place_enemy(round)
        run(0.3)
        enemy:damage(1e6)
        enemy = next_enemy
    end
end

test("to turn to each new enemy as the last dies is not dithering", { arena = { FLOOR }, referee = true }, function()
    local npc = place "chaser" { at = { 0, 0, 0 } }
    meet_enemies_in_turn(npc, 0.7)
    expect(count("enemy", { who = npc, reason = "it saw them" })).to_be_at_least(10)
end)

test("the referee finds dithering in a pacer whose enemies keep dying", { arena = { FLOOR }, allow_findings = SORTS }, function()
    meet_enemies_in_turn(place "pacer" { at = { 0, 0, 0 } }, 2)
    expect(findings("dithering")[1].reason).to_contain("turned back")
end)
