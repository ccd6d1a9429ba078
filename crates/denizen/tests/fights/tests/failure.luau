-- An NPC that cannot fight from where it is moves, hides or leaves, and does that well.
local FLOOR = { { -900, -700, -16 }, { 900, 700, 0 } }
local HALL = { { -900, -90, -16 }, { 900, 90, 0 } }
local LEDGE = { { 300, -200, 0 }, { 500, 200, 160 } }
local PILLARS = { { { -100, 150, 0 }, { -20, 270, 300 } }, { { -100, -270, 0 }, { -20, -150, 300 } } }

-- Returns how many of the shots got to it.
local function snipe(player, npc, shots)
    local landed = 0
    for _ = 1, shots do
        run(1)
        if npc.alive and player:attack(npc, 5) then landed += 1 end
    end
    return landed
end

local PERCH = { FLOOR, LEDGE, unpack(PILLARS) }
for kind, scale in { monster = 1, rat = 1, hound = 1.5, civilian = 1 } do
    test(`a {kind} of scale {scale} hides from a player on a ledge`, { arena = PERCH }, function()
        local npc = place(kind) { at = { -300, 0, 0 }, facing = 0, stats = { scale = scale } }
        expect(snipe(place_player { at = { 316, 0, 160 } }, npc, 25), "hits of 25 shots").to_be_between(1, 12)
        expect(npc.alive).to_be(true)
    end)
end

local CHASM = { { { -900, -700, -16 }, { 100, 700, 0 } }, { { 300, -200, -16 }, { 500, 200, 0 } }, unpack(PILLARS) }
test("a troll does not stand to be shot from across a chasm", { arena = CHASM }, function()
    local troll = place "troll" { at = { -300, 0, 0 }, facing = 0 }
    expect(snipe(place_player { at = { 330, 0, 0 } }, troll, 25), "hits of 25 shots").to_be_between(1, 15)
end)

test("a mob that cannot reach a perch evades, and heals", { arena = PERCH }, function()
    local mob = place "mob" { at = { -300, 0, 0 }, facing = 0 }
    snipe(place_player { at = { 316, 0, 160 } }, mob, 3)
    expect(mob.health).to_be_below(100)
    run_until("it evades", 12, function() return mob.state == "evade" end)
    run_until("it is whole", 10, function() return mob.health == 100 end)
end)

for _, kind in { "shooter", "caster" } do
    test(`a {kind} closes on a sniper who is beyond its range`, { arena = { HALL }, referee = true }, function()
        local npc = place(kind) { at = { -800, 0, 0 }, facing = 0 }
        local player = place_player { at = { 800, 0, 0 }, health = 1000 }
        snipe(player, npc, 16)
        expect(player.health).to_be_below(1000)
    end)
end

local TOWER = { { 560, 40, 0 }, { 640, 120, 128 } }
local COVERS = {
    ["a wall"] = { { 60, 60, 0 }, { 92, 200, 200 } },
    ["a pillar"] = { { -60, 80, 0 }, { 4, 144, 200 } },
}
-- Where the player stands, and the shooter's scale.
local VIEWS = { ["the floor"] = { { 580, 0, 0 }, 1.5 }, ["a tower"] = { { 580, 80, 128 }, 1 } }
for what, cover in COVERS do
    for where, view in VIEWS do
        local at, scale = unpack(view)
        local name = `a shooter of scale {scale} reloads behind {what}, with no part in view of {where}`
        test(name, { arena = { FLOOR, TOWER, cover } }, function()
            local npc = place "shooter" { at = { 0, 0, 0 }, stats = { scale = scale }, vars = { rounds = 2 } }
            local player = place_player { at = at, health = 1e6 }
            run_until("it reloads", 10, function() return npc:is_doing "reload" end)
            expect(has_clear_line(player.eyes, npc.eyes), "whether its head shows").to_be(false)
            local across = vector.normalize(vector.cross(npc.position - player.position, vector.create(0, 0, 1)))
            for _, side in { -14, 14 } do
                local shoulder = npc.position + (across * side + vector.create(0, 0, 54)) * scale
                expect(has_clear_line(player.eyes, shoulder), "whether a shoulder shows").to_be(false)
            end
        end)
    end
end

local function nearest_approach(npc, enemy, seconds)
    local nearest = math.huge
    each_tick(function() nearest = math.min(nearest, distance(npc, enemy)) end)
    run(seconds)
    return nearest
end

local COVER_BEYOND = { { 150, -20, 0 }, { 180, 90, 128 } }
for where, floor in { field = FLOOR, hall = HALL } do
    test(`in a {where}, a shooter does not pass the player to reload`, { arena = { floor, COVER_BEYOND } }, function()
        local npc = place "shooter" { at = { -150, 0, 0 }, facing = 0, vars = { rounds = 2 } }
        local player = place_player { at = { 50, 20, 0 }, health = 1e6 }
        expect(nearest_approach(npc, player, 8), "its nearest approach").to_be_above(100)
        expect(count("animation", { event = "reload" }), "reloads").to_be_at_least(1)
    end)
end

for kind, room in { monster = 180, rat = 40 } do
    test(`a civilian with {room} of floor behind it does not flee towards a {kind}`, { arena = { HALL } }, function()
        local monster = place(kind) { at = { -780 + room, 0, 0 }, facing = 180 }
        monster:hold()
        local npc = place "civilian" { at = { -880 + room, 0, 0 }, facing = 0 }
        expect(nearest_approach(npc, monster, 10), "its nearest approach").to_be_above(90)
        expect(npc.state).not_to_be "idle"
    end)
end

for _, squad in { { 4, "in the open", FLOOR }, { 6, "in a hall", HALL } } do
    local size, where, floor = unpack(squad)
    test(`none of a squad of {size} freezes or dithers {where}`, { arena = { floor }, referee = true }, function()
        local members, posts, has_moved = {}, {}, {}
        for i = 1, size do
            posts[i] = { -60 * (i // 3), i % 3 * 60 - 60, 0 }
            members[i] = place "shooter" { at = posts[i], facing = 0, squad = "red" }
        end
        place_player { at = { 500, 0, 0 }, health = 1e6 }
        each_tick(function()
            for i, npc in members do has_moved[i] = has_moved[i] or distance(npc, posts[i]) > 20 end
        end)
        run(8)
        for i, npc in members do
            expect(has_moved[i] or count("shot", { who = npc }) > 0, "whether it shot or moved").to_be(true)
            expect(count("schedule", { who = npc }), "its schedules").to_be_below(25)
        end
    end)
end

local YARD = { FLOOR, { { 300, -200, 0 }, { 500, 200, 40 } }, { { 380, -100, 0 }, { 500, 100, 80 } }, unpack(PILLARS) }
for kind, style in { shooter = "peek", monster = "snipe", mob = "kite", flier = "perch", bowman = "peek" } do
    test(`a {kind} holds its own against a bot that plays {style}`, { arena = YARD, referee = true }, function()
        local npc = place(kind) { at = { -400, 0, 0 }, facing = 0 }
        local player = place_player { at = { 100, 0, 0 }, health = 1e6 }
        player:play(style, npc)
        run(20)
        expect(count("damaged", { who = npc }), "hits on it").to_be_at_least(3)
        expect(count("damaged", { who = player }), "hits on the bot").to_be_at_least(3)
    end)
end
