## What a Godot developer does without thinking works, or warns.
extends "../case.gd"


func add_under(parent: Node3D, kind: String, at := Vector3.ZERO) -> DenizenNpc:
	var collider := CollisionShape3D.new()
	collider.shape = CapsuleShape3D.new()
	collider.position.y = 1.0
	parent.add_child(collider if parent is PhysicsBody3D else MeshInstance3D.new())
	if parent is not PhysicsBody3D:
		collider.free()
	var npc := new_npc(kind)
	parent.add_child(npc)
	parent.position = at
	add_child(parent)
	return npc


func add_route(corners: Array[Vector3], closed := false) -> Path3D:
	var route := Path3D.new()
	route.curve = Curve3D.new()
	for corner: Vector3 in corners:
		route.curve.add_point(corner)
	route.curve.closed = closed
	add_child(route)
	return route


func add_animations(npc: DenizenNpc, titles: PackedStringArray) -> AnimationPlayer:
	var library := AnimationLibrary.new()
	for title: String in titles:
		library.add_animation(title, Animation.new())
	var player := AnimationPlayer.new()
	player.add_animation_library("", library)
	npc.add_child(player, true)
	return player


func test_a_place_that_is_set_after_adding_is_where_it_starts() -> void:
	var world := field()
	var npc := add_npc("dummy")
	npc.global_position = Vector3(8, 0, 8)
	npc.rotation.y = 1.0
	run(world, 1)
	near(npc.position, Vector3(8, 0, 8), 0.01)
	check(is_equal_approx(npc.rotation.y, 1.0))
	same(world.get_details(npc.id).home, Vector3(8, 0, 8))
	npc.position = Vector3(-5, 0, 0)
	run(world, 1)
	near(npc.get_status().position, Vector3(-5, 0, 0), 0.01)


func test_properties_that_are_set_after_adding_count() -> void:
	var world := field()
	var npc := add_npc("dummy")
	npc.kind = "rover"
	npc.route = add_route([Vector3.ZERO, Vector3(8, 0, 0)])
	npc.health = 500
	npc.faction = "player_ally"
	var other := add_npc("dummy", Vector3(0, 0, 5))
	other.variables["mood"] = 9
	run(world, 1.5)
	var status := npc.get_status()
	same([status.kind, status.health, status.faction], ["rover", 500.0, "player_ally"])
	check(npc.position.x > 2)
	same(world.get_variable(other.id, "mood"), 9.0)
	same(world.get_npcs().size(), 2)


func test_any_sort_of_parent_is_moved_but_not_one_that_only_gathers() -> void:
	var world := field()
	var parents: Array[Node3D] = [RigidBody3D.new(), Node3D.new(), Area3D.new(), AnimatableBody3D.new()]
	(parents[3] as AnimatableBody3D).sync_to_physics = false
	parents[3].add_child(MeshInstance3D.new())
	for index: int in parents.size():
		add_under(parents[index], "dummy", Vector3(0, 0, index * 3 - 4)).order(DenizenOrder.move_to(Vector3(6, 0, index * 3 - 4)).and_stay())
	var gathering := Node3D.new()
	add_child(gathering)
	var own := new_npc("dummy", Vector3(-6, 0, 0))
	own.add_child(MeshInstance3D.new())
	gathering.add_child(own)
	own.order(DenizenOrder.move_to(Vector3(-6, 0, 6)).and_stay())
	run(world, 3)
	for index: int in parents.size():
		near(parents[index].position, Vector3(6, 0, index * 3 - 4))
	same(gathering.position, Vector3.ZERO)
	same(world.get_fixtures().size(), 0)


func test_a_disabled_node_is_out_of_play_until_it_is_enabled() -> void:
	var world := field()
	var player := add_player(Vector3(0, 0, -6))
	var npc := add_npc("brute")
	npc.process_mode = PROCESS_MODE_DISABLED
	run(world, 4)
	same([npc.position, world.get_status(player.id).health], [Vector3.ZERO, 100.0])
	var save := world.save_bytes()
	npc.process_mode = PROCESS_MODE_INHERIT
	world.step()
	world.load_bytes(save)
	run(world, 4)
	check(world.get_status(player.id).health < 100)


func test_a_body_that_godot_moves_is_knocked_back() -> void:
	var world := field()
	world.auto_advance = true
	var body := CharacterBody3D.new()
	var npc := add_under(body, "puppet")
	await frames(20)
	world.knock(npc.id, Vector3(4, 4, 0))
	await frames(90)
	check(body.position.x > 2.5 and body.is_on_floor(), "it is at %s" % body.position)
	body.velocity = Vector3(0, 4, 4)
	await frames(90)
	check(body.position.z > 2.5 and body.velocity == Vector3.ZERO, "it is at %s" % body.position)


func test_a_closed_curve_is_walked_round() -> void:
	var world := field()
	var corners: Array[Vector3] = [Vector3.ZERO, Vector3(4, 0, 0), Vector3(4, 0, 4), Vector3(0, 0, 4)]
	var npc := new_npc("rover")
	npc.route = add_route(corners, true)
	add_child(npc)
	var passed := [0]
	for _tick: int in 600:
		world.step()
		var corner := corners.find_custom(func(it: Vector3) -> bool: return it.distance_to(npc.position) < 0.8)
		if corner not in [-1, passed[-1]]:
			passed.append(corner)
	same(passed.slice(0, 6), [0, 1, 2, 3, 0, 1])


func test_clips_find_their_animations_in_any_case_or_warn_once() -> void:
	var world := field()
	var npcs: Array[DenizenNpc] = [add_npc("dummy"), add_npc("dummy", Vector3(0, 0, 4))]
	for npc: DenizenNpc in npcs:
		npc.animation_player = add_animations(npc, ["Armature|Idle"])
	var clips := record(npcs[0].clip_changed)
	run(world, 0.5)
	same(npcs[0].animation_player.assigned_animation, &"Armature|Idle")
	for npc: DenizenNpc in npcs:
		npc.order(DenizenOrder.move_to(npc.position + Vector3(8, 0, 0)))
	run(world, 1)
	same(warned("the clip `walk` has no animation"), 1)
	same(clips, [["idle"], ["walk"]] as Array[Array])
	same(npcs[0].get_pose().clip.name, "walk")


func test_a_tree_travels_to_the_state_of_each_clip() -> void:
	var world := field()
	var npc := add_npc("dummy")
	npc.animation_player = add_animations(npc, ["Idle", "Walk"])
	var machine := AnimationNodeStateMachine.new()
	var stride := AnimationNodeBlendSpace1D.new()
	var still := AnimationNodeAnimation.new()
	still.animation = &"Idle"
	stride.add_blend_point(still, 0.0)
	machine.add_node(&"Idle", still.duplicate())
	machine.add_node(&"Walk", stride)
	var tree := AnimationTree.new()
	tree.tree_root = machine
	npc.add_child(tree)
	tree.anim_player = tree.get_path_to(npc.animation_player)
	run(world, 0.2)
	same(warned("an active AnimationTree overrides"), 1)
	npc.animation_tree = tree
	npc.velocity_parameter = &"parameters/Walk/blend_position"
	npc.order(DenizenOrder.move_to(Vector3(10, 0, 0)))
	world.auto_advance = true
	await frames(60)
	same((tree.get(&"parameters/playback") as AnimationNodeStateMachinePlayback).get_current_node(), &"Walk")
	check(absf(tree.get(npc.velocity_parameter) - 4.0) < 0.2)


func test_a_load_leaves_no_npc_without_a_node() -> void:
	var world := field()
	var made: DenizenNpc = (load("res://tests/dummy.tscn") as PackedScene).instantiate()
	add_child(made)
	var plain := add_npc("brute", Vector3(5, 0, 0))
	var ids := [made.id, plain.id]
	var save := world.save_bytes()
	made.free()
	plain.free()
	world.step()
	same(world.load_bytes(save), OK)
	same(warned("its node has gone"), 1)
	same(world.get_node_of(ids[0]).scene_file_path, "res://tests/dummy.tscn")
	check(not world.has_id(ids[1]) and world.get_node_of(ids[0]).get_parent() == self)


func test_a_node_that_godot_named_finds_its_npc_in_another_run() -> void:
	var world := field()
	var first := new_npc("dummy", Vector3(3, 0, 3))
	add_child(first)
	var save := world.save_bytes()
	first.free()
	world.free()
	world = start()
	add_npc("brute")
	var second := new_npc("dummy")
	add_child(second)
	world.load_bytes(save)
	near(second.position, Vector3(3, 0, 3), 0.01)
	check(second.id != 0 and not second.is_queued_for_deletion())


func test_a_load_tells_each_node_what_changed() -> void:
	var world := field()
	var npc := add_npc("dummy")
	world.step()
	var alive := world.snapshot()
	world.set_state(npc.id, "alarmed")
	run(world, 0.2)
	npc.damage(1000)
	world.step()
	var dead := world.snapshot()
	var heard := [record(npc.resurrected), record(npc.state_changed), record(npc.died), record(npc.restored)]
	world.restore(alive)
	same(heard.map(len), [1, 1, 0, 1])
	world.restore(dead)
	same(heard.map(len), [1, 2, 1, 2])


func test_a_game_keeps_health_for_itself() -> void:
	var world := field()
	var player := add_player(Vector3(0, 0, -2))
	player.health = 1
	player.keeps_own_health = true
	var blows := record(player.damaged)
	add_npc("brute")
	run(world, 5)
	check(blows.size() > 1 and blows[0][0] > 1, "%s" % [blows])
	same(world.get_status(player.id).health, 1.0)


func test_any_path_in_the_project_may_be_named() -> void:
	add_floor()
	var world := new_world()
	world.source_code = "return npc 'rat' { health = require('res://tests/shipped/lib/sizes').rat }"
	world.project_path = "res://tests/shipped/ai"
	start(world)
	same(world.get_status(world.spawn("rat", Vector3.ZERO)).health, 12.0)
	same(world.survey().kinds.flag.clips, PackedStringArray(["wave"]))


func test_an_edit_is_taken_up_as_the_game_runs() -> void:
	var path := "user://edited/npcs/rat.luau"
	var write := func(text: String) -> void: FileAccess.open(path, FileAccess.WRITE).store_string(text)
	DirAccess.make_dir_recursive_absolute(path.get_base_dir())
	write.call("return npc 'rat' {}")
	add_floor()
	var world := new_world()
	world.project_path = "user://edited"
	var reloads := record(start(world).reloaded)
	write.call("return npc 'rat' { helth = 1 }")
	await frames(70)
	logged("health")
	write.call("return { npc 'rat' {}, npc 'mole' {} }")
	await frames(70)
	check("mole" in world.get_kinds() and reloads.size() == 1)



func test_a_save_holds_a_move_of_the_same_frame() -> void:
	var world := field()
	var nodes: Array[Node3D] = [add_player(Vector3.ZERO), add_npc("dummy", Vector3(0, 0, 4))]
	run(world, 0.2)
	for node: Node3D in nodes:
		node.position.x = 7
	world.load_bytes(world.save_bytes())
	same([nodes[0].position.x, nodes[1].position.x], [7.0, 7.0])
