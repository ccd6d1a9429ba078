test("the ghoul counts its wounds", function()
    local ghoul = place "monster_ghoul" { at = { 0, 0, 0 } }
    ghoul:damage(5)
    run(0.2)
    expect({ ghoul.health, ghoul:var "wounds" }).to_be({ 35, 1 })
end)
