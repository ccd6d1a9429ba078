return {
    spawn "porter" { key = 1, name = "porter", at = { -20, 0, -5 } },
    spawn "porter" { key = 2, name = "courier", at = { -6, 0, -5 } },
    spawn "smith" { key = 3, name = "smith", at = { -30, 0, -5 } },
    spawn "porter" { key = 4, name = "king", at = { 30, 0, -5 }, respawn = 600 },
    spawn "porter" { key = 5, name = "pedlar", at = { 20, 0, -5 } },
}
