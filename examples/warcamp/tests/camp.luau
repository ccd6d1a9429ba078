local TOUGH = 1e6

test("bandits surround the player and speak before they attack", function()
    local player = place_player { at = { -1024, 0, 0 }, facing = 0, health = TOUGH }
    local chief, bandit = the "bandit_chief", the "bandit"
    run_until("the chief gives the word", 10, function() return times_said "Take it" == 1 end)
    expect(chief.position.x - player.position.x, "the chief's lead").to_be_between(metres(1), metres(3.1))
    expect(player.position.x - bandit.position.x, "the bandit's lag").to_be_between(metres(1), metres(3.1))
    expect(times_said "purse").to_be(1)
    expect(times_said "No way back").to_be(1)
    expect(player.health).to_be(TOUGH)

    run(4)
    expect(count("damaged", { by = chief }), "the chief's blows").to_be_above(0)
    expect(count("damaged", { by = bandit }), "the bandit's blows").to_be_above(0)
    expect(count "speech").to_be(3)
end)

test("spearmen keep formation on their sergeant, and on his successor", function()
    place_player { at = { -700, -400, 0 }, health = TOUGH }
    local function march()
        local sergeant = the "sergeant"
        local start = sergeant.position
        run(12)
        expect(distance(start, sergeant), "the march").to_be_above(metres(15))
        local spearmen = everyone { name = "spearman" }
        expect(#spearmen).to_be(2)
        for _, spearman in spearmen do
            expect(distance(spearman, sergeant), "a spearman's gap").to_be_between(metres(1), metres(3))
        end
        return sergeant
    end
    local first = march()
    first:damage(200)
    run(61)
    expect(march()).not_to_be(first)
end)

test("the campfire fights as one, with a caster and a healer", function()
    local player = place_player { at = { 160, 0, 0 }, health = TOUGH }
    local brute, shaman = the "brute", the "shaman"
    local post = shaman.position
    brute:damage(60, player)
    run(4)
    expect(brute.health, "the brute's health, once mended").to_be(70)
    expect(shaman.position).to_be(post)
    expect(player:has_aura "chilled").to_be(true)
    run_until("the shaman closes in", 20, function() return distance(shaman, player) < metres(3) end)
    expect(shaman:var "mana").to_be(0)
end)

test("two veins of ore are out, and a mined one is replaced", function()
    expect(#objects()).to_be(2)
    take_object(objects()[1])
    expect(#objects()).to_be(1)
    local wait = run_until("another vein is out", 181, function() return #objects() == 2 end)
    expect(wait).to_be_above(119)
end)

test("the tour shows the trader, the ambush and the warchief", function()
    console_file "tour.txt"
    run(60)
    for _, words in { "I buy ore", "purse", "No way back", "wolves" } do
        expect(times_said(words), `the times that "{words}" was said`).to_be(1)
    end
    expect(the("warchief").health).to_be(0)
    expect(the("trader").dormant).to_be(true)
end)
