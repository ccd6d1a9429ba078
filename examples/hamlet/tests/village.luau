local function how_many(tag: string): number
    local total = 0
    for _, villager in everyone { kind = "villager" } do
        if villager.spot == tag then total += 1 end
    end
    return total
end

test("everyone is at work by half past nine, and in their own bed by night", function()
    run(75)
    expect(the "Cora".spot, "the smith's spot").to_be "anvil"
    expect(how_many "stall" + how_many "pond" + how_many "woodpile" + how_many "bar").to_be(7)
    host.set_day_length(math.huge)
    host.set_hour(22)
    run_until("all are in bed", 60, function() return how_many "bed" == 12 end)
    expect(distance(the "Ada", the "Bram"), "the gap between two who share a cottage").to_be_below(metres(4))
end)

test("villagers talk at noon, one at a time, and answer each other", function()
    host.set_day_length(math.huge)
    host.set_hour(12)
    run(120)
    expect(times_said "So it goes" + times_said "worse" + times_said "remind").to_be_at_least(3)
    local last = -math.huge
    for _, line in events "speech" do
        if distance(line.who :: Subject, "green") < metres(8) then
            expect(line.time, "when a line began").to_be_at_least(last)
            last = line.time + line.seconds
        end
    end
end)

test("a villager gives its name once", function()
    run(60)
    local player = place_player { at = the "Cora".position + vector.create(0, -90, 0) }
    run(80)
    expect(times_said "I am Cora").to_be(1)
    expect(count("speech", { who = the "Cora" }), "greetings").to_be_above(1)
    player:remove()
end)

test("a fright sends everyone home, and then back to work", function()
    host.set_day_length(math.huge)
    host.set_hour(9)
    run(60)
    local raider = place "raider" { at = { 400, -400, 0 } }
    raider:hold()
    run_until("most are indoors", 25, function() return how_many "bed" >= 8 end)
    raider:remove()
    run_until("the smith is back", 70, function() return the "Cora".spot == "anvil" end)
end)

test("the hamlet remembers its dead", function()
    the "Hob":damage(1000)
    run(0.1)
    expect(#the "Ada":shared "lost").to_be(1)
    expect(the "Lena":shared "lost"[1]).to_be "Hob"
end)
