return npc "trader" {
    extends = "vendor", wander = 2,
    attend = sequence { speak "I buy ore. Mind the rocks on the road.", inherited },
}
