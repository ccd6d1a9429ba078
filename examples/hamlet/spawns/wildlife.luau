local beasts = {}
for _, at in { { 1160, -400, 0 }, { 1240, -340, 0 }, { 1300, -440, 0 }, { 1400, -520, 0 }, { 1260, -680, 0 } } do
    table.insert(beasts, spawn "deer" { at = at, respawn = 240 })
end
for _, at in { { 1560, 800, 0 }, { 1640, 880, 0 }, { 1540, 920, 0 } } do
    table.insert(beasts, spawn "wolf" { at = at, respawn = 600 })
end
return beasts
