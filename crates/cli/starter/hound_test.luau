-- Positions here are in the level's own units, as its editor shows them.
test("the hound bites a player whom it sees", function()
    local rex, player = the "rex", the "player"
    run_until("the player is bitten", 15, function() return player.health < 100 end)
    expect(rex.state).to_be("hunting")
    expect(player.health).to_be(92)
end)
