local FIELD = { arena = { { { -2000, -2000, -32 }, { 2000, 2000, 0 } } } }

test("the brute's fist lands half a second into its clip", FIELD, function()
    local brute, player = place "brute" { at = { 0, 0, 0 } }, place_player { at = { 200, 0, 0 } }
    run_until("it swings", 3, function() return brute.clip == "smash" end)
    expect(run_until("it lands", 1, function() return player.health == 75 end)).to_be_near(0.5, 0.1)
end)

test("the archer closes to 15 m, and shoots from there", FIELD, function()
    local archer, player = place "archer" { at = { 0, 0, 0 } }, place_player { at = { metres(25), 0, 0 } }
    run_until("three arrows have hit", 15, function() return player.health == 55 end)
    expect(distance(archer, player)).to_be_between(metres(14), metres(15.5))
    local shots = events "launched"
    expect(shots[2].time - shots[1].time).to_be_near(2, 0.15)
end)
