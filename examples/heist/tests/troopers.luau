-- A yard with one low wall, which the player is behind.
local YARD: TestOptions = { arena = { { { -900, -900, -16 }, { 900, 900, 0 } }, { { 300, -80, 0 }, { 330, 80, 44 } } } }

test("a squad pins down a player who ducks, and one goes round", YARD, function()
    local player = place_player { at = { 370, 0, 0 }, facing = 180, health = 1e6 }
    for _, y in { -120, -40, 40, 120 } do
        place "trooper" { at = { -200, y, 0 } }
    end
    run(2)
    host.set_crouched(player, true)
    local shots = count "shot"
    run(1.5)
    local health = player.health
    run_until("covering fire", 3, function() return count("schedule", { to = "pin_down" }) > 0 and count "shot" > shots + 2 end)
    expect(count("schedule", { to = "go_round" })).to_be_at_least(1)
    run_until("the flanker has a shot", 15, function() return player.health < health end)
end)

test("a trooper reloads behind low cover, and comes up again", YARD, function()
    local player = place_player { at = { -120, 0, 0 }, health = 1e6 }
    local trooper = place "trooper" { at = { 420, 140, 0 }, facing = 180, vars = { rounds = 1 } }
    run_until("it ducks", 8, function() return trooper.crouched end)
    expect(has_clear_line(player.eyes, trooper.eyes)).to_be(false)
    local shots = count "shot"
    run_until("it fires again", 6, function() return count "shot" > shots and not trooper.crouched end)
end)
