test("the ape climbs after a player on a crate", function()
    local ape = place "ape" { at = { -200, -224, 0 } }
    place_player { at = { 176, -224, 96 }, health = 1e6 }
    the("rex"):remove()
    run_until("it is up", 10, function() return ape.position.z > 90 end)
end)
