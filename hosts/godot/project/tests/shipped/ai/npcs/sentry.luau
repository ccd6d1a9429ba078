return npc "sentry" { extends = "shooter", sight = { range = 9, cone = 100 } }
