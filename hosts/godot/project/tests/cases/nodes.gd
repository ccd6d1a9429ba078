## NPC, actor, spawn and scene nodes.
extends "../case.gd"


func test_an_npc_node_follows_an_order_round_a_wall_on_physics_frames() -> void:
	add_wall()
	var world := field()
	world.auto_advance = true
	var npc := add_npc("dummy", Vector3(-6, 0, 0))
	var ends := record(npc.order_ended)
	var order := npc.order(DenizenOrder.move_to(Vector3(6, 0, 0)).speed(5).and_stay())
	var widest := 0.0
	for _frame: int in 300:
		await frames(1)
		widest = maxf(widest, absf(npc.position.z))
	same(ends, [[order, "done", ""]])
	near(npc.position, Vector3(6, 0, 0))
	check(widest > 4.3, "it went through the wall")


func test_a_paused_tree_stops_the_world() -> void:
	var world := field()
	world.auto_advance = true
	get_tree().paused = true
	await frames(10)
	get_tree().paused = false
	same(world.get_tick(), 0)
	await frames(10)
	check(world.get_tick() >= 4)


func test_a_node_faces_the_way_that_it_goes() -> void:
	var world := field()
	var plain := add_npc("dummy", Vector3(0, 0, 0))
	var model := new_npc("dummy", Vector3(0, 0, 3))
	model.use_model_front = true
	model.rotation.y = 1
	add_child(model)
	world.step()
	near(model.rotation, Vector3(0, 1, 0), 0.001)
	plain.order(DenizenOrder.move_to(Vector3(10, 0, 0)))
	model.order(DenizenOrder.move_to(Vector3(10, 0, 3)))
	run(world, 1.5)
	near(-plain.basis.z, Vector3.RIGHT, 0.05)
	near(model.basis.z, Vector3.RIGHT, 0.05)
	check(is_equal_approx(plain.get_status().yaw, plain.rotation.y))


func test_an_npc_node_passes_on_its_properties() -> void:
	var world := field()
	var route := Path3D.new()
	route.curve = Curve3D.new()
	route.curve.add_point(Vector3(5, 0, 0))
	route.position.z = 5
	add_child(route)
	var npc := new_npc("dummy")
	npc.npc_name = "Ada"
	npc.faction = "insect"
	npc.health = 7
	npc.key = 99
	npc.variables = {"mood": 4}
	npc.default_state = "alarmed"
	add_child(npc)
	var walker := new_npc("witch", Vector3(-3, 0, 0))
	walker.route = route
	add_child(walker)
	run(world, 10)
	var status := npc.get_status()
	same([status.name, status.faction, status.health, status.key], ["Ada", "insect", 7.0, 99])
	same([status.variables.mood, status.state], [4.0, "alarmed"])
	same(world.get_node_of(npc.id), npc)
	near(walker.position, Vector3(5, 0, 5), 0.5)


func test_a_scripted_child_has_its_id_when_it_is_ready() -> void:
	add_floor()
	var script := GDScript.new()
	script.source_code = "extends DenizenNpc\nfunc _ready() -> void:\n\tset_meta(&'kind', get_status().kind)"
	script.reload()
	var world := new_world()
	var npc := add_npc("dummy", Vector3.ZERO, world)
	npc.set_script(script)
	start(world)
	same(npc.get_meta(&"kind"), "dummy")
	same(world.get_npcs().size(), 1)


func test_a_monster_hunts_an_actor_node_wherever_it_goes() -> void:
	var world := field()
	var player := add_player(Vector3(0, 0, -5))
	var brute := add_npc("brute")
	var enemies := record(brute.enemy_changed)
	var blows := record(player.damaged)
	world.step()
	player.position = Vector3(3, 0, -8)
	run(world, 6)
	check(enemies[0][0] == player.id and enemies[0][1] != "")
	same(blows[0][1], brute.id)
	near(brute.position, player.position, 2.5)
	check(world.get_status(player.id).health < 100)


func test_a_teleport_moves_an_actors_character() -> void:
	var world := field()
	var body := CharacterBody3D.new()
	var actor := DenizenActor.new()
	actor.position.y = -1
	body.position.y = 1
	body.add_child(actor)
	add_child(body)
	var pushes := record(actor.pushed)
	world.teleport(actor.id, Vector3(4, 0, 4))
	world.damage(actor.id, 1, 0, "", "", Vector3.UP)
	run(world, 0.1)
	near(body.position, Vector3(4, 1, 4), 0.001)
	same(pushes, [[Vector3.UP]])


func test_the_levels_npcs_get_scenes_or_the_node_of_their_name() -> void:
	var own := DenizenNpc.new()
	own.name = "medic"
	add_child(own)
	var world := outpost()
	world.npc_scenes = {"soldier": npc_scene()}
	world.step()
	same(world.get_child_count(), 4)
	same(own.id, world.find_id("medic"))
	near(own.position, own.get_status().position)
	var soldier := world.find_id("soldier_1")
	near(world.get_node_of(soldier).position, world.get_status(soldier).position)
	same(world.get_node_of(world.find_id("drone")), null)


func test_a_node_is_freed_with_its_corpse_unless_it_says_not() -> void:
	var world := field()
	var kept := add_npc("brute", Vector3(3, 0, 0))
	kept.free_when_removed = false
	var gone := add_npc("brute")
	var deaths := record(gone.died)
	var removals := record(kept.removed)
	gone.damage(110, kept.id)
	var killer := kept.id
	kept.damage(110)
	run(world, 5)
	same([deaths, removals.size(), kept.id], [[[killer]], 1, 0])
	check(gone.is_queued_for_deletion() and not kept.is_queued_for_deletion())


func test_freeing_a_node_removes_its_npc_and_reparenting_does_not() -> void:
	var world := field()
	var freed := add_npc("dummy")
	var moved := add_npc("dummy", Vector3(3, 0, 0))
	var id := moved.id
	freed.free()
	moved.reparent(world)
	world.step()
	same(world.get_npcs(), PackedInt64Array([id]))
	same(moved.id, id)


func add_spawn(at: Vector3, pool := "") -> DenizenSpawn:
	var point := DenizenSpawn.new()
	point.kind = "dummy"
	point.position = at
	point.pool = pool
	point.respawn_min = 2
	point.respawn_max = 2
	add_child(point, true)
	return point


func test_a_spawn_node_respawns_until_it_is_freed() -> void:
	var world := field()
	var point := add_spawn(Vector3(2, 0, 2))
	var spawns := record(point.spawned)
	world.step()
	near(world.get_status(point.get_npc()).position, point.position)
	world.remove(point.get_npc())
	run(world, 1.5)
	same(point.get_npc(), 0)
	run(world, 1)
	same([spawns.size(), spawns[-1]], [2, [point.get_npc()]])
	world.remove(point.get_npc())
	world.step()
	world.skip_downtime(5)
	run(world, 0.1)
	same(world.remove(point.get_npc()), OK)
	world.step()
	var early := point.spawn_now()
	same(world.remove(early), OK)
	point.free()
	run(world, 5)
	same(world.get_npcs().size(), 0)


func test_spawn_nodes_share_a_pools_cap() -> void:
	add_floor()
	for x: int in 5:
		add_spawn(Vector3(x * 2, 0, 0), "camp")
	var world := new_world()
	world.pools = {"camp": 2}
	start(world).step()
	same(world.get_npcs().size(), 2)
	world.set_pool_active("camp", false)
	world.remove(world.get_npcs()[0])
	same(world.add_pool("annex", 1), OK)
	add_spawn(Vector3(0, 0, 5), "annex")
	add_spawn(Vector3(3, 0, 5), "annex")
	run(world, 5)
	same(world.get_npcs().size(), 2)


func add_scene() -> DenizenScene:
	var scene := DenizenScene.new()
	scene.name = "Greeting"
	scene.actor = "dummy"
	scene.action = "bow"
	scene.move_mode = DenizenScene.MOVE_WALK
	scene.position = Vector3(3, 0, 0)
	scene.rotation.y = 2
	add_child(scene)
	return scene


func test_a_scene_node_brings_its_actor_and_plays() -> void:
	var scene := add_scene()
	var world := field()
	var npc := add_npc("dummy")
	var stages := record(scene.stage_changed)
	var ends := record(scene.completed)
	var cues := record(npc.clip_event_reached)
	var outputs := record(world.output_fired)
	same(scene.begin(), OK)
	run(world, 8)
	check(stages.any(func(stage: Array) -> bool: return stage[0] == "approaching"))
	same([ends.size(), cues], [1, [["bow", "dip"]]])
	check(["Greeting", "OnEndSequence", ""] in outputs)
	near(npc.position, scene.position)
	near(npc.rotation, scene.rotation, 0.05)


func test_a_scene_node_is_cancelled() -> void:
	var scene := add_scene()
	var world := field()
	var npc := add_npc("dummy")
	var cancels := record(scene.cancelled)
	scene.gather()
	run(world, 5)
	same(npc.get_status().state, "script")
	scene.cancel()
	run(world, 1)
	same([cancels.size(), npc.get_status().state], [1, "calm"])


func test_the_example_runs() -> void:
	var example := (load("res://example/outpost.tscn") as PackedScene).instantiate()
	add_child(example)
	var world: DenizenWorld = example.get_node("DenizenWorld")
	var player: DenizenActor = example.get_node("Player/DenizenActor")
	var blows := record(player.damaged)
	await frames(400)
	same(world.get_child_count(), 10)
	check(blows.size() > 0, "nothing attacked the player")
	near(player.global_position, Vector3(0, 0, 6.5), 0.5)
	var strike := InputEventKey.new()
	strike.keycode = KEY_F
	strike.pressed = true
	get_viewport().push_input(strike)
	same(world.get_status(world.find_id("melon_yard")).health, 10.0)
