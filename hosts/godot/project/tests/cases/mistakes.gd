## Bad input gives an error, and leaves the world as it was.
extends "../case.gd"

const BAD := Vector3(NAN, 0, 0)


func test_stale_ids_are_refused() -> void:
	var world := field()
	var gone := world.spawn("dummy", Vector3.ZERO)
	world.remove(gone)
	world.step()
	var heir := world.spawn("dummy", Vector3.ZERO)
	var before := world.get_state_hash()
	for id: int in [gone, 0, -1, 1 << 62]:
		check(not world.has_id(id) and world.get_node_of(id) == null)
		for call: Callable in [
			world.remove, world.hold, world.release, world.resurrect, world.clear_threat,
			world.damage.bind(1.0), world.heal.bind(1.0), world.teleport.bind(Vector3.ZERO),
			world.move_actor.bind(Vector3.ZERO), world.report_body.bind(Vector3.ZERO),
			world.set_variable.bind("mood", 1), world.set_condition.bind("alarm"), world.add_threat.bind(heir, 1.0),
		]:
			refused(call.call(id), ERR_DOES_NOT_EXIST, "Denizen: ")
		refused(world.get_status(id), null, "Denizen: ")
		refused(world.get_variable(id, "mood"), null, "Denizen: ")
		refused(world.order(id, DenizenOrder.idle(1)), -1, "Denizen: ")
		refused(world.remove_fixture(id), ERR_DOES_NOT_EXIST, "Denizen: ")
	same(world.get_state_hash(), before)


func test_numbers_that_are_not_finite_are_refused() -> void:
	var world := field()
	var npc := world.spawn("dummy", Vector3.ZERO)
	var player := world.add_actor(Vector3(3, 0, 0))
	var observer := world.create_observer()
	var before := world.get_state_hash()
	for bad: float in [NAN, INF]:
		var point := Vector3(0, bad, 0)
		for call: Callable in [
			world.advance.bind(bad), world.damage.bind(npc, bad), world.teleport.bind(npc, point),
			world.knock.bind(npc, point), world.move_actor.bind(player, point),
			world.move_actor.bind(player, Vector3.ZERO, bad), world.make_sound.bind("combat", point, 1.0),
			world.add_threat.bind(npc, player, bad), world.set_variable.bind(npc, "post", point),
			world.blast.bind(point, 1.0, 1.0), world.set_patrol.bind(npc, PackedVector3Array([point])),
			observer.set_view.bind(point, 1.0),
		]:
			refused(call.call(), ERR_INVALID_PARAMETER, "Denizen: ")
		refused(world.spawn("dummy", point), 0, "Denizen: ")
		refused(world.add_actor(point), 0, "Denizen: ")
		refused(world.add_box_obstacle(point, Vector3.ZERO), -1, "Denizen: ")
		refused(world.find_path(point, Vector3.ZERO), null, "Denizen: ")
		refused(world.order(npc, DenizenOrder.move_to(point)), -1, "Denizen: ")
	refused(world.set_variable(npc, "mood", NAN), ERR_INVALID_PARAMETER, "NaN")
	same(world.get_state_hash(), before)


func test_an_actor_node_at_nan_is_reported_and_left_where_it_was() -> void:
	var world := field()
	var player := add_player(Vector3(3, 0, 0))
	player.position = BAD
	refused(world.step(), OK, player.name)
	near(world.get_status(player.id).position, Vector3(3, 0, 0), 0)
	player.position = Vector3(4, 0, 0)
	world.step()
	near(world.get_status(player.id).position, Vector3(4, 0, 0), 0)


func test_wrong_names_and_values_say_what_is_wrong() -> void:
	var world := field()
	var npc := world.spawn("dummy", Vector3.ZERO)
	refused(world.spawn("dumy", Vector3.ZERO), 0, "did you mean `dummy`")
	check("dumy" in DenizenWorld.get_last_error())
	refused(world.set_variable(npc, "mod", 1), ERR_CANT_RESOLVE, "mood")
	refused(world.set_variable(npc, "mood", Color.RED), ERR_INVALID_PARAMETER, "Vector3")
	refused(world.make_sound("combta", Vector3.ZERO, 1), ERR_CANT_RESOLVE, "combat")
	refused(world.fire("nobody", "Open"), ERR_CANT_RESOLVE, "nobody")
	refused(world.operate(0, "ajar"), ERR_INVALID_PARAMETER, "ajar")
	refused(world.set_phases(npc, -1), ERR_INVALID_PARAMETER, "mask")
	refused(world.order(npc, null), -1, "null")
	refused(world.restore(null), ERR_INVALID_PARAMETER, "null")
	refused(world.start(), ERR_ALREADY_IN_USE, "already")


func test_damaged_bytes_change_nothing() -> void:
	var world := field()
	var npc := add_npc("dummy")
	var save := world.save_bytes()
	run(world, 1)
	var before := world.get_state_hash()
	for bytes: PackedByteArray in [PackedByteArray(), save.slice(0, -9), "not a save".to_utf8_buffer()]:
		refused(world.load_bytes(bytes), ERR_INVALID_DATA, "Denizen: ")
		refused(world.put_npc(bytes, Vector3.ZERO), 0, "Denizen: ")
		refused(DenizenMirror.new().apply(bytes), ERR_INVALID_DATA, "Denizen: ")
	same([world.get_state_hash(), npc.get_status().kind], [before, "dummy"])


func test_a_world_that_cannot_start_says_why_and_can_try_again() -> void:
	var world := new_world()
	var npc := add_npc("dummy", Vector3.ZERO, world)
	refused(world.start(), ERR_UNCONFIGURED, "not in the tree")
	refused(start(world).is_running(), false, "no static colliders")
	refused(world.step(), ERR_UNCONFIGURED, "not started")
	add_floor()
	world.project_path = "res://nowhere"
	refused(world.start(), ERR_CANT_OPEN, "res://nowhere")
	world.project_path = ""
	world.source_code = "\nreturn npc 'a' { helth = 1 }"
	refused(world.start() != OK, true, "source_code:2")
	world.source_code = ""
	world.extra_faces = [BAD, BAD, BAD]
	refused(world.start(), ERR_INVALID_PARAMETER, "finite")
	world.extra_faces = []
	same([world.start(), npc.get_status().kind], [OK, "dummy"])


func test_one_bad_node_does_not_keep_out_the_rest() -> void:
	var good := DenizenSpawn.new()
	good.kind = "dummy"
	var bad := DenizenSpawn.new()
	bad.name = "Nest"
	bad.kind = "dragon"
	add_child(bad)
	add_child(good)
	var world := field()
	logged("Nest")
	refused(add_npc("dragon").id, 0, "dragon")
	refused(add_npc("").id, 0, "no `kind`")
	world.step()
	check(good.get_npc() != 0)


func test_a_scene_with_no_npc_node_is_refused() -> void:
	var world := field()
	var plain := Node3D.new()
	world.default_npc_scene = PackedScene.new()
	world.default_npc_scene.pack(plain)
	plain.free()
	world.spawn("dummy", Vector3.ZERO)
	refused(world.step(), OK, "must be a DenizenNpc")
	same(world.get_child_count(), 0)


func test_a_signal_or_a_rule_cannot_reenter_the_step() -> void:
	var world := field()
	var npc := add_npc("brute")
	var codes: Array[int] = []
	npc.damaged.connect(func(_amount: float, _by: int) -> void: codes.append(world.step()))
	npc.damage(1)
	world.step()
	refused(codes, [ERR_BUSY], "own signals")
	add_player(Vector3(0, 0, -3))
	world.sight_rule = func(line: DenizenSightLine) -> Variant:
		world.sight_rule = Callable()
		codes.append(world.remove(line.observer))
		return null
	run(world, 1)
	refused(codes, [ERR_BUSY, ERR_BUSY], "middle of a step")


func test_a_world_may_be_freed_from_a_nodes_signal_or_from_a_rule() -> void:
	add_floor()
	for is_by_rule: bool in [false, true]:
		var world := start()
		world.auto_advance = true
		var npc := add_npc("brute")
		var player := add_player(Vector3(0, 0, -3))
		var id := world.get_instance_id()
		var end := func(..._arguments: Array) -> void: instance_from_id(id).free()
		if is_by_rule:
			world.damage_rule = end
		else:
			player.damaged.connect(end)
		await frames(300)
		check(not is_instance_valid(world))
		npc.free()
		player.free()


func test_nodes_that_a_node_points_to_may_be_freed() -> void:
	var world := field()
	var npc := new_npc("dummy")
	npc.world = world
	npc.animation_player = AnimationPlayer.new()
	add_child(npc)
	var observer := world.create_observer()
	npc.animation_player.free()
	same(world.step(), OK)
	world.free()
	same([npc.id, npc.world, npc.animation_player], [0, null, null])
	refused(npc.get_status(), null, "freed")
	refused(observer.update().size(), 0, "freed")
	remove_child(npc)
	add_child(npc)
	same(npc.id, 0)
