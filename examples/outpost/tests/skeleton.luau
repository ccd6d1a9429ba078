local IN_THE_OPEN: TestOptions = { arena = { { { -800, -800, -32 }, { 800, 800, 0 } } }, tick_rates = { 16, 30, 60 } }

-- The skeleton's own figures are metric.
local function east(count) return { metres(count), 0, 0 } end

test("the skeleton waits, walks up and cuts with its blade", IN_THE_OPEN, function()
    local skeleton = place "skeleton" { at = east(-10) }
    local player = place_player { at = east(10.1) }
    run(1)
    expect(skeleton.state).to_be("stand")

    player:teleport(east(9.9))
    local walk = run_until("it swings", 8, function() return skeleton:is_doing "attack" end)
    expect(walk, "the time for 18.4 m at 3.2 m/s").to_be_near(5.75, 0.3)
    local spot = skeleton.position
    local swing = run_until("the swing ends", 2, function() return not skeleton:is_doing "attack" end)
    expect(swing, "the length of a swing").to_be_near(1.25, 0.11)
    expect(skeleton.position).to_be(spot)
    expect(100 - player.health, "the damage of a swing").to_be_between(8, 40)

    local blood = events("effect", { particles = true })
    expect(#blood, "the number of splashes").to_be_between(3, 8)
    for _, drop in blood do
        expect(distance(vector.create(drop.position.x, drop.position.y, 0), player)).to_be_below(metres(0.41))
    end

    run_until("it rests", 15, function() return skeleton.state == "rest" end)
    run(0.5)
    expect(player.health).to_be(0)
    expect({ skeleton.clip, skeleton.clip_rate }).to_be { "idle", 0.5 }
end)

test("the skeleton stops mid-swing when it dies, and takes five seconds to fall", IN_THE_OPEN, function()
    local skeleton = place "skeleton" { at = east(0) }
    local player = place_player { at = east(1.3), health = 1e6 }
    while skeleton.alive do
        skeleton:damage(48 / tick_rate(), player)
        run(1 / tick_rate())
    end
    expect(time()).to_be_near(2.08, 0.1)
    expect(count("sound", { sound = "skeleton/pain" }), "the number of cries").to_be_between(1, 3)

    local health = player.health
    expect_never("a dead blade cuts", function() return player.health ~= health end)
    local fall = run_until("it lies still", 6, function() return not skeleton:is_doing "collapse" end)
    expect(fall).to_be_near(5, 0.15)
end)
