return npc "flag" { health = require("../../lib/sizes").rat, model = "res://tests/shipped/art/flag.gltf", brain = idle }
