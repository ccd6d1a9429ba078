-- A faster NPC closes on a target that moves, and finds another way when one is plugged.
local ROAD = { { { -1500, -300, -16 }, { 2500, 300, 0 } } }
local FLOOR = { { -700, -600, -16 }, { 700, 600, 0 } }

local function blows(victim, by) return count("damaged", { who = victim, by = by }) end

-- The kind, the player's speed in m/s, and any stat that differs.
local CHASES = {
    { "monster", 3 }, { "mob", 5.8 }, { "flier", 2.3 }, { "hound", 6.5 }, { "rat", 2.5 }, { "lumberer", 3 },
    { "bat", 5 }, { "dragon", 5 }, { "mob", 4, { scale = 3 } }, { "mob", 2.4, { speed = 0.5 } },
}
for _, chase in CHASES do
    local kind, speed, stats = unpack(chase)
    local stat, value = next(stats or {})
    local name = `a {kind}{stat and ` with {stat} {value}` or ""} hits a player who leaves at {speed} m/s`
    test(name, { arena = ROAD, tick_rates = kind == "monster" and { 10, 60 } or nil }, function()
        local npc = place(kind) { at = { -1400, 0, 0 }, facing = 0, stats = stats }
        local player = place_player { at = { -1250, 0, 0 }, health = 1e6 }
        run(0.3)
        player:head_for({ 2480, 0, 0 }, metres(speed))
        run_until("it lands three blows", 14, function() return blows(player, npc) >= 3 end)
        expect(player:is_moving(), "whether the player is still going").to_be(true)
    end)
end

local BOTS = { monster = "circle", dragon = "circle", bowman = "circle", mob = "run_away", flier = "run_away" }
for kind, style in BOTS do
    test(`a {kind} hurts a bot that plays {style}`, { arena = { FLOOR }, referee = true }, function()
        local npc = place(kind) { at = { 0, 0, 0 }, facing = 0 }
        local player = place_player { at = { 200, 0, 0 }, health = 1e6 }
        player:play(style, npc)
        run_until("it lands four blows", 15, function() return blows(player, npc) >= 4 end)
    end)
end

for _, kind in { "monster", "troll" } do
    test(`a {kind} hits a player who zigzags`, { arena = ROAD }, function()
        local npc = place(kind) { at = { -1400, 0, 0 }, facing = 0 }
        local player = place_player { at = { -1200, 0, 0 }, health = 1e6 }
        for leg = 1, 20 do
            player:head_for(player.position + vector.create(200, leg % 2 == 0 and 300 or -300, 0), metres(2.8))
            run(0.7)
        end
        expect(blows(player, npc), "blows landed").to_be_at_least(3)
    end)
end

local PILLAR = { FLOOR, { { -48, -48, 0 }, { 48, 48, 300 } } }
for _, kind in { "monster", "flier" } do
    test(`a {kind} catches a slower player who keeps rounding a pillar`, { arena = PILLAR }, function()
        local npc = place(kind) { at = { -300, -70, 0 }, facing = 0 }
        local player = place_player { at = { -70, -70, 0 }, health = 1e6 }
        local corners, leg = { { 70, -70, 0 }, { 70, 70, 0 }, { -70, 70, 0 }, { -70, -70, 0 } }, 0
        each_tick(function()
            if player:is_moving() then return end
            player:head_for(corners[leg % 4 + 1], metres(2.5))
            leg += 1
        end)
        run_until("it lands three blows", 15, function() return blows(player, npc) >= 3 end)
    end)
end

local HILL = {
    { { -900, -200, -16 }, { 1500, 200, 0 } },
    { ramp = { { -700, 0, 0 }, { 1300, 0, 1200 } }, width = 400 },
}
local function on_hill(x) return { x, 0, (x + 700) * 0.6 + 1 } end
for kind, way in { rat = "up", flier = "up", troll = "down" } do
    test(`a {kind} hits a player who leaves {way} a steep slope`, { arena = HILL }, function()
        local sign = way == "up" and 1 or -1
        local npc = place(kind) { at = on_hill(300 - 950 * sign), facing = 90 - 90 * sign }
        local player = place_player { at = on_hill(300 - 800 * sign), health = 1e6 }
        player:walk_to(on_hill(300 + 950 * sign), metres(2))
        run_until("it lands three blows", 14, function() return blows(player, npc) >= 3 end)
    end)
end

local function two_doorways(width, depth)
    local y, x = width / 2, depth / 2
    return {
        FLOOR,
        { { -x, -600, 0 }, { x, -y, 200 } },
        { { -x, y, 0 }, { x, 320 - y, 200 } },
        { { -x, 320 + y, 0 }, { x, 600, 200 } },
    }
end
local DOORWAYS, PASSAGES = two_doorways(48, 16), two_doorways(64, 128)

local function takes_detour(kind)
    local npc = place(kind) { at = { -300, 0, 0 } }
    npc:send_to { 300, 0, 0 }
    run_until("it is at the far opening", 15, function() return distance(npc, { 0, 320, 0 }) < 40 end)
    run_until("it arrives", 10, function() return distance(npc, { 300, 0, 0 }) < 40 end)
end

test("a guard takes the far doorway when a player fills the near one", { arena = DOORWAYS }, function()
    place_player { at = { 0, 0, 0 } }
    takes_detour "guard"
end)

test("a guard takes the far doorway when a turret fills the near one", { arena = DOORWAYS }, function()
    place "turret" { at = { 0, 0, 0 }, faction = "player_ally" }
    takes_detour "guard"
end)

test("a pet takes the far passage when a player paces in the near one", { arena = PASSAGES }, function()
    local player = place_player { at = { 0, 0, 0 } }
    each_tick(function() player:head_for({ math.sin(time() * 3) * 12, 0, 0 }, metres(1)) end)
    takes_detour "pet"
end)

for _, kind in { "monster", "mob" } do
    test(`{kind}s behind the one who fights in a doorway use the other`, { arena = DOORWAYS }, function()
        local pack = {}
        local player = place_player { at = { 30, 0, 0 }, health = 1e6 }
        for i = 1, 4 do
            pack[i] = place(kind) { at = { -300, i * 50 - 125, 0 }, facing = 0 }
            pack[i]:damage(1, player)
        end
        run_until("three have landed a blow", 25, function()
            local hitters = 0
            for _, npc in pack do hitters += math.min(1, blows(player, npc)) end
            return hitters >= 3
        end)
    end)
end

local DOOR = {
    FLOOR,
    { { -8, -600, 0 }, { 8, -40, 200 } },
    { { -8, 40, 0 }, { 8, 600, 200 } },
    { door = { { -8, -40, 0 }, { 8, 40, 200 } } },
}
test("a monster follows a player through a door", { arena = DOOR }, function()
    local npc = place "monster" { at = { -650, 0, 0 }, facing = 0 }
    local player = place_player { at = { -60, 0, 0 }, health = 1e6 }
    player:walk_to { 300, 200, 0 }
    run_until("it hits the player", 20, function() return blows(player, npc) > 0 end)
    expect(npc.position.x).to_be_above(0)
end)

local LIFT = {
    { { -700, -300, -16 }, { -128, 300, 0 } },
    { { 128, -300, -16 }, { 500, 300, 200 } },
    { lift = { { -128, -128, -16 }, { 128, 128, 0 } }, by = { 0, 0, 200 } },
}
for _, kind in { "monster", "mob", "rat", "troll" } do
    test(`a {kind} hits a player at the back of a resting lift`, { arena = LIFT }, function()
        local npc = place(kind) { at = { -500, 0, 0 }, facing = 0 }
        local player = place_player { at = { 108, 108, 0 }, health = 1e6 }
        run_until("it lands two blows", 15, function() return blows(player, npc) >= 2 end)
    end)
end

test("a monster follows a player up by a lift", { arena = LIFT }, function()
    local npc = place "monster" { at = { -680, 0, 0 }, facing = 0 }
    local player = place_player { at = { -150, 0, 0 }, health = 1e6 }
    player:walk_to { 400, 0, 200 }
    run_until("it is upstairs", 40, function() return npc.position.x > 200 end)
    local before = blows(player, npc)
    run_until("it hits the player there", 5, function() return blows(player, npc) > before end)
end)

local STAIRS = { { { -300, -100, -16 }, { 600, 100, 0 } } }
for step = 1, 6 do table.insert(STAIRS, { { step * 24, -100, 0 }, { 600, 100, step * 18 } }) end
for kind, scale in { rat = 1, mob = 0.2, troll = 1 } do
    test(`a {kind} of scale {scale} goes up and down stairs that rise 18`, { arena = STAIRS }, function()
        local npc = place(kind) { at = { -200, 0, 0 }, stats = { scale = scale } }
        for _, goal in { { 450, 0, 108 }, { -200, 0, 0 } } do
            npc:send_to(goal)
            run_until("it arrives", 10, function() return distance(npc, goal) < 20 end)
        end
    end)
end
