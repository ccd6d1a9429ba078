test("on the tour, two of the watch salute in step once the player is on the balcony", function()
    console_file "tour.txt"
    local player, first, second = the "player", the "soldier_3", the "soldier_4"
    local function has_fired() return count("output", { name = "balcony" }) > 0 end
    expect_never("a scene begins before the trigger fires", function() return count "scene" > 0 and not has_fired() end)
    run_until("the trigger fires", 30, has_fired)
    expect(player.position.z, "the player's height").to_be_near(144, 8)

    expect_never("one salutes alone", function()
        return (first.clip == "salute") ~= (second.clip == "return_salute")
    end)
    run_until("they salute", 15, function() return first.clip == "salute" end)
    expect(first.position).to_be_near({ -600, 660, 0 }, 2)
    expect(second.position).to_be_near({ -536, 660, 0 }, 2)
    run_until("both are done", 3, function() return count("output", { output = "OnEndSequence" }) == 2 end)

    local clicks = events("animation", { event = "heels" })
    expect(#clicks).to_be(2)
    expect(clicks[1].time, "the time of one click").to_be(clicks[2].time)
    expect(count "stand_in", "the number of missing clips").to_be(0)
end)
