-- The soldier's own figures are metric.
local function at(x: number, y: number, z: number?): Point return { metres(x), metres(y), metres(z or 0) } end

local GROUND: { any } = { { at(-20, -20, -1), at(20, 20) } }
for _, y in { 9, 3, -3, -9 } do
    table.insert(GROUND, { at(-7, y - 1), at(-6, y + 1, 3) })
end
local BATTLEFIELD: TestOptions = { arena = GROUND, tick_rates = { 16, 30, 60 } }

local function place_squad()
    local squad = {}
    for _, y in { 6, 5, 0, -5, -6 } do
        table.insert(squad, place "soldier" { at = at(-4, y) })
    end
    return squad
end

local function how_many(squad: { Subject }, holds: (Subject) -> any): number
    local total = 0
    for _, soldier in squad do
        if holds(soldier) then total += 1 end
    end
    return total
end

local function is_hurt(soldier: Subject) return soldier.health ~= 50 end

local function is_firing(soldier: Subject)
    return soldier:is_doing "attack" and (soldier.clip == "burst" or soldier.upper_clip == "burst")
end

test("soldiers take cover and fire two at a time, but never at each other", BATTLEFIELD, function()
    local squad = place_squad()
    local player = place_player { at = at(10, 0), health = 1e6 }
    local most_at_once, has_hidden = 0, {}
    each_tick(function()
        most_at_once = math.max(most_at_once, how_many(squad, is_firing))
        for _, soldier in squad do
            if not soldier.goal and not has_clear_line(player.eyes, soldier.eyes) then has_hidden[soldier] = true end
        end
    end)
    expect_never("a soldier is hurt", function() return how_many(squad, is_hurt) > 0 end)
    run(60)
    expect(most_at_once, "the most who fired at once").to_be(2)
    expect(how_many(squad, function(soldier) return has_hidden[soldier] end), "those who hid").to_be_at_least(4)
    expect(how_many(squad, function(soldier) return count("shot", { who = soldier }) > 0 end), "those who fired")
        .to_be_at_least(4)
    expect(1e6 - player.health, "the damage").to_be_above(200)
    expect(count("animation", { event = "reload" }), "reloads").to_be_above(0)
    expect(count("animation", { event = "grenade" }), "grenades").to_be_above(0)
end)

test("soldiers run from a grenade, and share an enemy", BATTLEFIELD, function()
    local squad = place_squad()
    local bystander = place "inert" { at = at(-3.5, -1.5) }
    run(0.5)
    launch("soldier", "grenade", at(8, 0, 1.5), at(-4, 0))
    run(3.5)
    expect(bystander.health, "the health of one who stayed").to_be_below(80)
    expect(how_many(squad, is_hurt), "the number hurt").to_be(0)

    bystander:remove()
    squad[1]:teleport(at(-7.6, -3))
    squad[1]:hold()
    local player = place_player { at = at(15, -3), health = 1e6 }
    squad[2]:damage(1, player)
    run_until("all have the player for their enemy, even the one behind a wall", 3, function()
        return how_many(squad, function(soldier) return soldier.enemy == player end) == #squad
    end)
end)
