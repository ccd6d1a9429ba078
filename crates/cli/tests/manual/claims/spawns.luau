local function in_the_nest(): { Subject }
    local found = {}
    for _, rat in everyone { kind = "rat" } do
        if rat.alive and rat.position.x < -300 then table.insert(found, rat) end
    end
    return found
end

test("the nest has two rats, and replaces one after 30 to 60 s", function()
    the("player"):remove()
    expect(#everyone { kind = "rat" }, "the rats of all the examples").to_be(7)
    expect(#objects()).to_be(1)
    in_the_nest()[1]:damage(10)
    run(0.1)
    expect(#in_the_nest()).to_be(1)
    expect(run_until("there are two again", 61, function() return #in_the_nest() == 2 end)).to_be_above(29)
end)
