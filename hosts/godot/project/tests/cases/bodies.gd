## Characters that Godot's physics moves, and AnimationPlayers.
extends "../case.gd"

var _steps := 0


func add_character(kind: String, at: Vector3) -> DenizenNpc:
	var capsule := CapsuleShape3D.new()
	capsule.radius = 0.38
	capsule.height = 1.8
	var body := CharacterBody3D.new()
	var npc := add_npc(kind, Vector3(0, -0.9, 0), body)
	add_shape(capsule, at + Vector3(0, 0.9, 0), body)
	return npc


func walk(npc: DenizenNpc, to: Vector3) -> String:
	npc.find_world().auto_advance = true
	var ends := record(npc.order_ended)
	npc.order(DenizenOrder.move_to(to).timeout(30))
	while ends.is_empty():
		await frames(1)
	return ends[0][1]


func test_physics_takes_a_character_round_a_wall() -> void:
	add_wall()
	field()
	var npc := add_character("puppet", Vector3(-6, 1, 0))
	same(await walk(npc, Vector3(6, 0, 0)), "done")
	near(npc.global_position, Vector3(6, 0, 0))
	near(npc.get_status().position, npc.global_position, 0.1)
	check((npc.get_parent() as CharacterBody3D).is_on_floor())


func test_what_only_physics_knows_of_stops_only_a_host_driven_kind() -> void:
	field().follow_bodies = false
	add_box(Vector3(1, 6, 24), Vector3.ZERO)
	var puppet := add_character("puppet", Vector3(-6, 0, 0))
	check(await walk(puppet, Vector3(6, 0, 0)) != "done")
	check(puppet.global_position.x < -0.8)
	var dummy := add_character("dummy", Vector3(-6, 0, 8))
	same(await walk(dummy, Vector3(6, 0, 8)), "done")
	near((dummy.get_parent() as Node3D).position, Vector3(6, 0.9, 8))


func test_a_character_climbs_stairs_and_jumps_a_gap() -> void:
	for step: int in 4:
		add_box(Vector3(6 - step * 0.6, 0.4, 3), Vector3(-3 + step * 0.3, 0.2 + step * 0.4, 0))
	add_box(Vector3(4, 1.6, 3), Vector3(3.5, 0.8, 0))
	field()
	var npc := add_character("puppet", Vector3(-9, 0, 0))
	same(await walk(npc, Vector3(4, 1.6, 0)), "done")
	near(npc.global_position, Vector3(4, 1.6, 0))


func test_a_character_keeps_its_speed_when_stepped_by_hand() -> void:
	var world := field()
	var npc := add_character("puppet", Vector3(-10, 0, 0))
	await frames(2)
	npc.order(DenizenOrder.move_to(Vector3(10, 0, 0)))
	run(world, 2)
	var before := npc.global_position
	run(world, 1)
	near(npc.global_position, before + Vector3(4, 0, 0), 0.1)


func count_step() -> void:
	_steps += 1


## Each animation sets a marker's x to its own number, and its y to its phase. None is as long as its clip.
func add_animations(npc: DenizenNpc) -> Node3D:
	var marker := Node3D.new()
	marker.name = "Marker"
	npc.add_child(marker)
	var library := AnimationLibrary.new()
	for number: int in 2:
		var animation := Animation.new()
		animation.length = 1.5
		animation.loop_mode = Animation.LOOP_LINEAR
		animation.add_track(Animation.TYPE_POSITION_3D)
		animation.track_set_path(0, "Marker")
		animation.position_track_insert_key(0, 0, Vector3(number, 0, 0))
		animation.position_track_insert_key(0, 1.5, Vector3(number, 1, 0))
		if number == 1:
			animation.add_track(Animation.TYPE_METHOD)
			animation.track_set_path(1, "..")
			animation.track_insert_key(1, 0.75, {"method": &"count_step", "args": []})
		library.add_animation([&"idle", &"Stroll"][number], animation)
	npc.animation_player = AnimationPlayer.new()
	npc.animation_player.add_animation_library(&"", library)
	npc.animation_names = {&"walk": &"Stroll"}
	npc.add_child(npc.animation_player)
	return marker


func test_an_animation_player_keeps_to_denizens_clock_and_fades() -> void:
	var world := field()
	var npc := add_npc("dummy", Vector3(-10, 0, 0))
	var marker := add_animations(npc)
	for _look: int in 5:
		run(world, 0.7)
		near(marker.position, Vector3(0, world.get_poses()[0].clip.phase, 0), 0.001)
	var held := marker.position
	await frames(10)
	same(marker.position, held)

	npc.order(DenizenOrder.move_to(Vector3(10, 0, 0)))
	var has_faded := false
	for _tick: int in 90:
		world.step()
		has_faded = has_faded or (marker.position.x > 0.1 and marker.position.x < 0.9)
	check(has_faded, "one clip did not fade into the next")
	same(npc.animation_player.current_animation, &"Stroll")
	near(marker.position, Vector3(1, world.get_poses()[0].clip.phase, 0), 0.001)
	await frames(1)
	check(_steps in [2, 3], "its method track ran %d times" % _steps)


func test_a_node_takes_its_npcs_scale() -> void:
	var world := field()
	var npc := add_npc("dummy")
	npc.scale = Vector3.ONE * 0.5
	world.set_stat(npc.id, "scale", 3)
	run(world, 0.5)
	near(npc.scale, Vector3.ONE * 1.5, 0.001)
	same(world.get_stat(npc.id, "scale"), 3.0)
