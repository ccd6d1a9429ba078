local function searchers(): number
    local total = 0
    for _, watchman in everyone { kind = "watchman" } do
        if watchman:is_doing "use_spot" then total += 1 end
    end
    return total
end

test("a quiet night has no search", function()
    run(90)
    expect(count "spot" + count "speech").to_be(0)
end)

test("an open vault is noticed, and the search is shared out", function()
    host.fire("vault_door", "Open", "")
    run_until("someone sees the door", 20, function() return times_said "vault open" == 1 end)
    run(2)
    expect(searchers(), "those who search").to_be(3)
    run(30)
    local searched, times = {}, 0
    for _, visit in events("spot", { tag = "search", using = true }) do
        expect(searched[visit.spot], "a place searched twice").to_be(nil)
        searched[visit.spot], times = true, times + 1
    end
    expect(times, "places searched").to_be_at_least(6)
    expect(count("spot", { who = the "Moss" }), "the sentry's visits").to_be(0)
    run_until("the search ends", 30, function() return searchers() == 0 end)
end)

test("a sentry who is not at the door is missed", function()
    the "Moss":remove()
    run_until("the round gets there", 30, function() return times_said "Where has Moss" == 1 end)
    run(2)
    expect(searchers()).to_be(3)
end)

test("one watchman's enemy is not the others'", function()
    local player = place_player { at = { 400, 280, 0 }, health = 1e6 }
    run_until("Sayer sees them", 2, function() return the "Sayer".enemy == player end)
    expect(the "Moss".enemy).to_be(nil)
end)

test("one raises the alarm, and a squad comes from out of sight", function()
    local player = place_player { at = { 0, 120, 0 }, health = 1e6 }
    run_until("the siren", 20, function() return count("output", { name = "siren" }) > 0 or the "Moss":shared "alarm" end)
    expect(count("spot", { tag = "alarm", using = true })).to_be(1)
    run_until("the squad", 15, function() return #everyone { kind = "trooper" } == 4 end)
    for _, trooper in everyone { kind = "trooper" } do
        expect(has_clear_line(player.eyes, trooper.eyes), "a trooper in plain sight").to_be(false)
    end
    run_until("they find the player", 40, function()
        return count("enemy", { who = everyone { kind = "trooper" }[1], enemy = player }) > 0
    end)
end)
