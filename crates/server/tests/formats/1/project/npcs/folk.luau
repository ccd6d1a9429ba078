local porter = npc "porter" { health = 60, speed = 3, vars = { cargo = "salt" }, brain = wait(60) }

local smith = npc "smith" { host_tasks = { "forge" }, brain = "forge" }

return { porter, smith }
