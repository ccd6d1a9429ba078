-- Left alone, or after a fight, an NPC keeps to its post, its route and its ground.
local FLOOR = { { -900, -700, -16 }, { 900, 700, 0 } }

local function turn_between(a, b) return math.abs((a - b + 180) % 360 - 180) end

for kind, facing in { mob = 90, bat = -135, dragon = 180, monster = -135, shooter = 90, turret = 90 } do
    test(`a {kind} is back at its post after a fight, facing as it was placed`, { arena = { FLOOR } }, function()
        local post = { 0, 0, kind == "bat" and 80 or 0 }
        local npc = place(kind) { at = post, facing = facing }
        local player = place_player { at = { 500, 0, 0 }, health = 1e6 }
        npc:damage(1, player)
        run(3)
        expect(turn_between(npc.yaw, facing), "how far it has turned").to_be_above(30)
        player:remove()
        local function is_at_post() return distance(npc, post) < 20 and turn_between(npc.yaw, facing) < 10 end
        run_until("it is at its post", 40, is_at_post)
        run(2)
        expect(is_at_post(), "whether it stayed so").to_be(true)
    end)
end

test("a mob that is pulled again on its way home still faces as it was placed", { arena = { FLOOR } }, function()
    local mob = place "mob" { at = { 0, 0, 0 }, facing = 90 }
    for _, rest in { 3, 12 } do
        local player = place_player { at = { 600, 0, 0 }, health = 1e6 }
        run(4)
        player:remove()
        run(rest)
    end
    expect(mob.position).to_be_near({ 0, 0, 0 }, 20)
    expect(mob.yaw).to_be_near(90, 10)
end)

local ROAD = { { { -3200, -200, -16 }, { 3200, 200, 0 } } }
local ROUTE = { { -3000, 0, 0 }, { 3000, 0, 0 } }
for kind, met_after in { rare = 3, mob = 3, bat = 30, monster = 10 } do
    test(`a {kind} that is met {met_after} s into a long leg fights there, and walks on`, { arena = ROAD }, function()
        local npc = place(kind) { at = ROUTE[1], facing = 0, waypoints = ROUTE }
        run(met_after)
        local met, last = npc.position, npc.position
        each_tick(function()
            expect(distance(npc, last), "its move in one tick").to_be_below(20)
            last = npc.position
        end)
        local player = place_player { at = { met.x + 300, 100, 0 }, health = 1e6 }
        run(8)
        expect(count("state", { to = "evade" }), "evades").to_be(0)
        expect(count("damaged", { who = player }), "blows").to_be_at_least(2)
        player:remove()
        run(5)
        expect(distance(npc, met), "how far it is from where it was met").to_be_below(metres(12))
        run_until("it walks on", 40, function() return npc.position.x > met.x + 600 end)
    end)
end

local function terrace(half, height) return { FLOOR, { { -half, -half, 0 }, { half, half, height } } } end

for half, height in { [60] = 24, [150] = 60 } do
    local options = { arena = terrace(half, height), tick_rates = { 10 } }
    test(`wanderers stay on a terrace {height} high and {half * 2} wide`, options, function()
        local herd, walked = {}, 0
        for i = 1, 3 do herd[i] = place "deer" { at = { i * 40 - 80, 0, height } } end
        for _ = 1, 100 do
            run(1)
            for _, deer in herd do
                expect(deer.position.z, "its height").to_be_near(height, 2)
                walked += vector.magnitude(deer.velocity)
            end
        end
        expect(walked, "how far the herd walked").to_be_above(300)
    end)
end

test("a mob that chased a player off its terrace gets home", { arena = terrace(150, 60) }, function()
    local mob = place "mob" { at = { 0, 0, 60 }, facing = 0 }
    local player = place_player { at = { 400, 0, 0 }, health = 1e6 }
    run_until("it hits the player", 6, function() return player.health < 1e6 end)
    player:remove()
    run_until("it is home", 20, function() return distance(mob, { 0, 0, 60 }) < 20 end)
end)

test("a state that leaves after its job finishes that first", { arena = { { { -400, -400, -16 }, { 400, 400, 0 } } } }, function()
    local npc = place "finisher" { at = { 0, 0, 0 } }
    run(1)
    expect(npc.state).to_be "working"
    run(1.5)
    expect({ npc.state, npc:var "is_done" }).to_be { "resting", true }
end)
