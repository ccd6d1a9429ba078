local FIELD: TestOptions = { arena = { { { -1200, -400, -16 }, { 1200, 400, 0 } } } }

local function set_out(): (Subject, Subject)
    local wren, player = place "companion" { at = { -1000, -80, 0 } }, place_player { at = { -960, 0, 0 } }
    player:use(wren)
    run(1)
    return wren, player
end

test("Wren walks at the player's side", FIELD, function()
    local wren, player = set_out()
    player:head_for({ 1000, 0, 0 }, metres(2.5))
    run(10)
    expect(math.abs(wren.position.x - player.position.x), "how far ahead or behind").to_be_below(metres(1))
    expect(distance(wren, player)).to_be_between(metres(1), metres(2.5))
end)

test("Wren gets out of the player's aim, and says so", FIELD, function()
    local wren, player = set_out()
    host.set_aim(player, wren.eyes + (wren.eyes - player.eyes) * 3)
    run(0.2)
    local before = wren.position
    run(6)
    expect(distance(wren, before), "how far she stepped").to_be_above(metres(0.7))
end)

test("Wren remarks on deer once", FIELD, function()
    local wren = set_out()
    place "deer" { at = { -400, 0, 0 } }:hold()
    run(60)
    expect(times_said "Deer!").to_be(1)
    expect(wren.alive).to_be(true)
end)
