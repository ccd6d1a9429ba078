-- A squad of these fires two at a time, reloads in cover, throws the odd grenade, and runs from one.
return npc "soldier" {
    extends = "shooter", classname = "npc_soldier", health = { easy = 40, normal = 50, hard = 80 },
    vars = { rounds = 18, grenades = 1 },
    clips = {
        idle = { seconds = 2, points = { muzzle = { { 0.5, 1, 0.2 } } } },
        walk = { seconds = 1, speed = 1.5 },
        run = { seconds = 0.7, speed = 4.5 },
        burst = {
            seconds = 0.7, activity = "range_attack1",
            events = { gun = { 0.2, 0.3, 0.4 } }, points = { muzzle = { { 0.7, 1.45, 0.1 } } },
        },
        throw = { seconds = 1.2, activity = "range_attack2", events = { grenade = 0.7 } },
        kick = { seconds = 0.8, activity = "melee_attack1", events = { boot = 0.35 } },
        reload = { seconds = 1.6, events = { reload = 1.3 } },
        attention = 1,
        salute = { seconds = 2, events = { heels = 0.5 } },
        return_salute = { seconds = 2, events = { heels = 0.5 } },
        small_flinch = 0.3,
        cower = 1,
        diesimple = 1,
        die_headshot = 0.8,
    },
    weapons = {
        gun = {
            hitscan = 60, damage = { easy = 2, normal = 3, hard = 4 }, spread = 2.5, muzzle = "muzzle",
            ammo = "rounds", sound = "shot", decal = "bullet_hole",
        },
        grenade = { grenade = 3, radius = 5, damage = 80, ammo = "grenades", model = "soldier/grenade", effect = "explosion" },
        boot = { melee = 1.7, damage = 10, damage_type = "club", push = { 4, 1, 0 } },
    },
    sounds = {
        shot = { "soldier/shot1", "soldier/shot2", channel = "weapon" },
        pain = { "soldier/pain", throttle = 1 },
        heels = "soldier/heels",
    },
    effects = { explosion = { sprite = "fireball", count = 20, speed = { 2, 8 }, size = { 0.3, 1 }, fade = 2, life = 0.5 } },
    attacks = { range2 = { from = 8, to = 18, needs = has "grenades" } },
    fight = choose {
        when(all { can "range2", no(slot_free("fire", 2)), slot_free "grenade" }, "lob"),
        otherwise(inherited),
    },
    open_fire = one_of { weight(2, inherited), "strafe" },
    parts = {
        lob = schedule "lob" { claim "grenade", speak "grenade", "range_attack2", "take_cover_from_enemy", hears = { "danger" } },
        strafe = schedule "strafe" {
            claim("fire", 2),
            race { watch, flank { radius = 4, gait = "walk" }, times(3, guard(can "range1", attack { "range1", upper = true, turn = false })) },
            hears = { "danger" },
        },
    },
}
