## Many worlds, snapshots, saves and feeds.
extends "../case.gd"


func sibling_of(first: DenizenWorld) -> DenizenWorld:
	var world := DenizenWorld.new()
	world.share_project_with = first
	world.auto_advance = false
	return start(world)


func test_worlds_share_a_project_and_nothing_else() -> void:
	var first := outpost()
	var second := sibling_of(first)
	var third := sibling_of(first)
	var own := add_npc("dummy", Vector3(0, 0, 6), third)
	for world: DenizenWorld in [first, second, third]:
		run(world, 3)
	same(first.get_state_hash(), second.get_state_hash())
	check(first.get_state_hash() != third.get_state_hash())
	same([own.find_world(), second.get_npcs().size(), third.get_npcs().size()], [third, 10, 11])
	same(third.restore(first.snapshot()), OK)
	same(third.get_state_hash(), first.get_state_hash())


func test_a_node_joins_the_world_of_its_own_viewport() -> void:
	var first := field()
	var viewport := SubViewport.new()
	viewport.own_world_3d = true
	add_child(viewport)
	var second := DenizenWorld.new()
	second.share_project_with = first
	viewport.add_child(second)
	same(add_npc("dummy", Vector3.ZERO, viewport).find_world(), second)
	same([first.get_npcs().size(), second.get_npcs().size()], [0, 1])


func test_an_npc_travels_between_worlds() -> void:
	var first := field()
	var second := sibling_of(first)
	var npc := first.spawn("dummy", Vector3.ZERO, 0, "Ada")
	first.damage(npc, 30)
	var status := second.get_status(second.put_npc(first.take_npc(npc), Vector3(2, 0, 0)))
	same([first.has_id(npc), status.name, status.health], [false, "Ada", 70.0])


func test_a_restored_world_runs_on_alike_and_its_nodes_go_back() -> void:
	var world := field()
	world.default_npc_scene = npc_scene()
	var player := add_player(Vector3(0, 0, -9))
	var brute := add_npc("brute")
	var extra := world.spawn("dummy", Vector3(5, 0, 5))
	run(world, 0.5)
	var snapshot := world.snapshot()
	var place := brute.position
	run(world, 3)
	var future := world.get_state_hash()
	world.remove(extra)
	player.position.x = 7
	var late := add_npc("dummy", Vector3(-5, 0, 5))
	world.step()

	same([world.restore(snapshot), world.get_tick()], [OK, snapshot.tick])
	near(brute.position, place, 0.001)
	near(player.position, Vector3(0, 0, -9), 0)
	near(world.get_node_of(extra).position, Vector3(5, 0, 5))
	check(late.is_queued_for_deletion())
	run(world, 3)
	same(world.get_state_hash(), future)


func test_a_save_finds_its_nodes_in_a_scene_that_was_built_in_another_order() -> void:
	var add := func(named: String) -> DenizenNpc:
		var npc := new_npc("dummy", Vector3(named.length(), 0, 0))
		npc.name = named
		add_child(npc)
		return npc
	var point := DenizenSpawn.new()
	point.kind = "witch"
	point.position.z = 5
	add_child(point)
	var world := field()
	var ada: DenizenNpc = add.call("Ada")
	var brian: DenizenNpc = add.call("Brian")
	ada.damage(40)
	ada.order(DenizenOrder.move_to(Vector3(-8, 0, 0)))
	run(world, 1)
	var save := world.save_bytes()
	var place := ada.position
	for node: Node in [world, ada, brian]:
		node.free()

	world = start()
	brian = add.call("Brian")
	ada = add.call("Ada")
	var newcomer := add_player(Vector3(9, 0, 9))
	same(world.load_bytes(save), OK)
	same([ada.get_status().health, brian.get_status().health], [60.0, 100.0])
	near(ada.position, place, 0.001)
	run(world, 4)
	near(ada.position, Vector3(-8, 0, 0))
	same(world.get_status(newcomer.id).faction, "player")
	same([world.get_npcs().size(), world.get_status(point.get_npc()).kind], [3, "witch"])


func test_a_game_loads_from_a_signal_and_hears_no_more_of_the_old_past() -> void:
	var world := field()
	var player := add_player(Vector3.ZERO)
	var npc := add_npc("dummy", Vector3(3, 0, 0))
	world.step()
	var save := world.save_bytes()
	player.died.connect(func(_by: int) -> void: world.load_bytes(save))
	world.damage(player.id, 500)
	world.remove(npc.id)
	run(world, 0.2)
	check(world.get_status(player.id).alive and npc.get_status().alive and not npc.is_queued_for_deletion())


func test_a_mirror_shows_what_its_observer_sees() -> void:
	var world := field()
	var seen := world.spawn("dummy", Vector3(-8, 0, 0), 1, "Ada")
	world.spawn("dummy", Vector3(10, 0, 10))
	world.add_box_obstacle(Vector3.ONE, Vector3(-8, 0, 3))
	var observer := world.create_observer()
	observer.set_view(Vector3(-8, 0, 0), 5)
	var mirror := DenizenMirror.new()
	world.step()
	same(mirror.apply(observer.update()), OK)
	same([mirror.get_figures().size(), mirror.get_fixtures().size(), observer.update().size()], [1, 1, 0])

	for _blow: int in 2:
		world.damage(seen, 10)
		run(world, 0.2)
	mirror.apply(observer.update())
	var figure := mirror.get_figures()[0]
	same([figure.id, figure.name, figure.health, figure.clip.name], [seen, "Ada", 80.0, "idle"])
	near(figure.position, Vector3(-8, 0, 0), 0.05)
	check(absf(figure.yaw - 1) < 0.02)
	same(mirror.get_events().filter(func(event: DenizenEvent) -> bool: return event.type == &"damaged").size(), 2)
	same(mirror.get_tick(), world.get_tick())

	world.step()
	observer.update()
	world.step()
	refused(mirror.apply(observer.update()) != OK, true, "update")
	observer.restart()
	same(mirror.apply(observer.update()), OK)
