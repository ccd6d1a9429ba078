return npc "orc" {
    extends = "mob", classname = "npc_orc", health = 100,
    vars = { coins = 3, motto = "say \"no\"\n]", is_boss = false },
}
