local FLOOR = { { -800, -800, -32 }, { 800, 800, 0 } }
local TOUGH = 1e6

test("the melon picks the closest player and gives up beyond its chase distance", { arena = { FLOOR } }, function()
    local melon = place "melon" { at = { 0, 0, 0 } }
    local far = place_player { name = "far", at = { -504, 0, 0 }, health = TOUGH }
    local near = place_player { name = "near", at = { 504, 0, 0 }, health = TOUGH }
    run(1)
    expect(melon.state).to_be("idle")

    expect_never("it bites the farther player", function() return far.health < TOUGH end)
    far:teleport { -492, 0, 0 }
    near:teleport { 354, 0, 0 }
    run(5)
    expect(near.health, "the nearer player's health").to_be_below(TOUGH)
    expect(distance(melon, near), "the gap between their middles").to_be_above(12 + 16)

    near:teleport { -354, -354, 0 }
    run(1)
    expect(melon.state).to_be("idle")
    expect(melon.reason).to_be("not player_within(19.05)")
end)

local STEPS: { any } = { FLOOR, { { -120, -800, 0 }, { 800, 800, 12 } }, { { -40, -800, 0 }, { 800, 800, 24 } } }

test("the melon keeps to the floor, is blocked, collides and dies", { arena = STEPS }, function()
    console "obstacle add crate 40,160,80 at 80,0,24"
    local melon = place "melon" { at = { -200, 0, 0 } }
    local other = place "melon" { at = { -240, 0, 0 } }
    local player = place_player { at = { 240, 0, 24 }, health = TOUGH }
    expect_never("it leaves the floor, but at the edge of a step", function()
        local here, inch = melon.position, vector.create(0, 0, 1.2)
        return math.abs(here.x + 120) >= 8 and math.abs(here.x + 40) >= 8 and not trace(here + inch, here - inch)
    end)
    expect_never("it rolls into the crate", function()
        return math.abs(melon.position.x - 80) <= 28 and math.abs(melon.position.y) <= 88
    end)
    expect_never("it rolls into the other melon", function() return melon.alive and distance(melon, other) <= 21 end)
    run_until("the player is bitten", 10, function() return player.health < TOUGH end)

    melon:damage(30, player)
    run(0.1)
    local sounds = events("sound", { who = melon })
    expect(melon.alive).to_be(false)
    expect({ sounds[#sounds - 1].sound, sounds[#sounds].sound }).to_be { "melon.squelch", "melon.burst" }
end)
