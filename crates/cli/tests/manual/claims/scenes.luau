test("the hound walks to the corner and howls", function()
    local rex = the "rex"
    run_until("it howls", 20, function() return rex.clip == "howl" end)
    expect(rex.position).to_be_near({ 448, 320, 0 }, 4)
    expect(console "show howl").to_contain("action")
    run_until("it is let go", 3, function() return count("scene", { stage = "completed" }) == 1 end)
end)
