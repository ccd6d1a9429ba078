local IN_THE_OPEN: TestOptions = { arena = { { { -800, -800, -32 }, { 800, 800, 0 } } }, tick_rates = { 16, 30, 60 } }

test("the medic heals its leader once a minute, and fetches kits", IN_THE_OPEN, function()
    local medic = place "medic" { at = { 0, 0, 0 } }
    local rival = place "medic" { at = { 0, -40, 0 } }
    local player = place_player { at = { 315, 0, 0 } }
    player:use(medic)
    player:set_health(51)
    run(5)
    expect(player.health, "the health of one who is not badly hurt").to_be(51)

    player:set_health(10)
    run_until("the player is healed", 6, function() return player.health == 35 end)
    expect(distance(medic, player)).to_be_below(60)

    local healed_at = time()
    run(2)
    place_item("item_healthkit", { 394, -197, 0 })
    place_item("item_battery", { 197, 0, 0 })
    rival:hold()
    run_until("the player is healed again", 70, function() return player.health == 60 end)
    expect(time() - healed_at, "the time between shots").to_be_near(61.5, 1.5)
    expect(#items(), "the number of items left").to_be(1)

    rival:release()
    place_item("item_healthkit", { 157, 0, 0 })
    run(8)
    expect(count "picked_up").to_be(2)
end)
