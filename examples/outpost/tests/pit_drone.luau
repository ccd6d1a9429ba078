local IN_THE_OPEN: TestOptions = { arena = { { { -800, -800, -32 }, { 800, 800, 0 } } }, tick_rates = { 16, 30, 60 } }
local TOUGH = 1e6

test("the pit drone fires six spikes, shows them and reloads", IN_THE_OPEN, function()
    local drone = place "pit_drone" { at = { 0, 0, 0 } }
    local player = place_player { at = { 400, 0, 0 }, health = TOUGH }
    local shown = {}
    each_tick(function()
        local rack = drone:body_group "spikes"
        if rack ~= shown[#shown] then table.insert(shown, rack) end
    end)
    run_until("its rack is full again", 12, function() return #shown == 8 end)
    expect(shown, "what its rack showed").to_be { 1, 2, 3, 4, 5, 6, 0, 1 }
    expect(TOUGH - player.health, "the damage").to_be(72)
    expect(drone.position).to_be { 0, 0, 0 }
    expect(time()).to_be_near(7, 0.5)
end)

local BANDS = {
    { distance = 50, spikes = 6, does = "attack" },
    { distance = 200, spikes = 6, does = "chase_enemy" },
    { distance = 400, spikes = 6, does = "range_attack1" },
    { distance = 600, spikes = 6, does = "chase_enemy" },
    { distance = 300, spikes = 0, does = "chase_enemy" },
    { distance = 400, spikes = 0, does = "reload" },
}
for _, band in BANDS do
    test(`the pit drone, {band.distance} away with {band.spikes} spikes, does {band.does}`, IN_THE_OPEN, function()
        local drone = place "pit_drone" { at = { 0, 0, 0 }, vars = { spikes = band.spikes } }
        place_player { at = { band.distance, 0, 0 }, health = TOUGH }
        run(0.25)
        expect(drone:is_doing(band.does)).to_be(true)
    end)
end

test("the pit drone has three blows", IN_THE_OPEN, function()
    place "pit_drone" { at = { 0, 0, 0 } }
    place_player { at = { 160, 0, 0 }, health = TOUGH }
    run(40)
    local left = count("damaged", { amount = 20, punch = "8,15" })
    local right = count("damaged", { amount = 20, punch = "8,-15" })
    local both = count("damaged", { amount = 30, punch = "8,0" })
    expect(math.min(left, right, both), "the count of its rarest blow").to_be_above(0)
    expect(count "damaged", "the count of all blows").to_be(left + right + both)
    expect(count "damaged", "the count of all blows").to_be(count "animation")
end)
