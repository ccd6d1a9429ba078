-- A mob that can do nothing to a player evades before it can be killed for free, and one that is only waiting does not.
local FLOOR = { { -2500, -1500, -16 }, { 2500, 1500, 0 } }
local DOORWAY = {
    FLOOR, { { -8, -1500, 0 }, { 8, -32, 256 } }, { { -8, 32, 0 }, { 8, 1500, 256 } }, { { -8, -32, 96 }, { 8, 32, 256 } },
}

local function mob_at(x: number)
    return place "mob" { at = { x, 0, 0 }, facing = 0, health = 1000 }
end

local function hurt(npc, player, seconds: number, every: number)
    for second = 0, seconds - 1 do
        if second % every == 0 then npc:damage(10, player) end
        run(1)
    end
end

local function evades(npc): number
    return count("state", { who = npc, to = "evade" })
end

for _, half in { 20, 24, 40 } do
    local box = {
        FLOOR,
        { glass = { { -half - 4, -half, 0 }, { -half, half, 100 } } }, { glass = { { half, -half, 0 }, { half + 4, half, 100 } } },
        { glass = { { -half - 4, -half - 4, 0 }, { half + 4, -half, 100 } } }, { glass = { { -half - 4, half, 0 }, { half + 4, half + 4, 100 } } },
    }
    for _, every in { 1, 100 } do
        test(`a mob evades from a glass box {half * 2} wide, hurt every {every} s`, { arena = box }, function()
            local mob = mob_at(-200)
            hurt(mob, place_player { at = { 0, 0, 0 } }, 17, every)
            expect(evades(mob)).to_be_above(0)
        end)
    end
end

for _, every in { 1, 3 } do
    test(`a mob that is hurt every {every} s fights whoever plugs the door`, { arena = DOORWAY }, function()
        local mob, plug = mob_at(-300), place_player { name = "plug", at = { 0, 0, 0 }, health = 1000 }
        hurt(mob, place_player { at = { 150, 0, 0 }, health = 1000 }, 15, every)
        expect(plug.health).to_be_below(1000)
    end)
end

test("a moment off the ledge does not renew its patience", { arena = { FLOOR, { { -100, -100, 0 }, { 100, 100, 40 } } } }, function()
    local mob, player = mob_at(-400), place_player { at = { 0, 0, 40 }, health = 1000 }
    for _ = 1, 3 do
        hurt(mob, player, 6, 1)
        player:head_for({ if mob.position.x < 0 then 125 else -125, 0, 0 }, metres(6))
        run(1)
        player:head_for({ 0, 0, 40 }, metres(6))
        player:jump()
        run(0.7)
    end
    expect(evades(mob)).to_be_above(0)
end)

test("mobs that wait their turn under fire do not evade", { arena = { FLOOR } }, function()
    local mobs, player = {}, place_player { at = { 0, 0, 0 }, health = 100000 }
    for index = 0, 29 do
        table.insert(mobs, place "mob" { at = { -300 - index % 6 * 50, index // 6 * 50, 0 }, health = 1000 })
    end
    for _ = 1, 25 do
        for _, mob in mobs do mob:damage(1, player) end
        run(1)
    end
    expect(count("state", { to = "evade" })).to_be(0)
    for _, mob in mobs do expect(distance(mob, player)).to_be_below(metres(10)) end
end)

test("a pet leaves a fight when its leader has gone on", { arena = { FLOOR } }, function()
    local player, foe = place_player { at = { 0, 0, 0 } }, mob_at(-300)
    local pet = place "mob" { name = "pet", faction = "player_ally", at = { -60, 0, 0 }, health = 1000 }
    console "npc follow pet"
    console "set pet default_state guard"
    console "set pet state guard"
    foe:damage(1, pet)
    run(3)
    expect(pet.state).to_be("combat")
    player:walk_to { 2200, 0, 0 }
    run(28)
    expect(distance(pet, player)).to_be_below(metres(35))
    expect(count("state", { who = pet })).to_be_below(10)
end)

test("a player beside a pet that holds the mob is in no safe spot", { arena = { FLOOR }, referee = true }, function()
    local mob, player = mob_at(50), place_player { at = { 0, 100, 0 } }
    local tank = place "mob" { faction = "player_ally", at = { 0, 0, 0 }, health = 1000 }
    mob:damage(500, tank)
    hurt(mob, player, 20, 1)
    expect(mob.enemy).to_be(tank)
end)
