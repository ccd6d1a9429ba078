return scene "proclamation" {
    actor = "herald", at = { -420, 250, 0 }, facing = 270, move = "walk", action = "proclaim",
    wires = { { on = "OnEndSequence", target = "log", input = "Applaud" } },
}
