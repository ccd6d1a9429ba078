## The scene is the level: bodies that move, come or go, doors, platforms, links, spots and groups.
extends "../case.gd"

const WEST := Vector3(-6, 0, 0)
const EAST := Vector3(6, 0, 0)


func mover() -> AnimatableBody3D:
	var body := AnimatableBody3D.new()
	body.sync_to_physics = false
	return body


## Across the floor, with this body in its one gap.
func add_gateway(body: PhysicsBody3D, marker: Node = null) -> PhysicsBody3D:
	add_floor()
	add_box(Vector3(0.5, 4, 11), Vector3(0, 2, -6.5))
	add_box(Vector3(0.5, 4, 11), Vector3(0, 2, 6.5))
	if marker:
		body.add_child(marker)
	return add_box(Vector3(0.5, 4, 2), Vector3(0, 2, 0), body)


func add_islands() -> void:
	add_box(Vector3(6, 1, 10), Vector3(-7, -0.5, 0))
	add_box(Vector3(6, 1, 10), Vector3(7, -0.5, 0))


func is_open(world: DenizenWorld) -> bool:
	return world.find_path(WEST, EAST).complete


func sees_across(world: DenizenWorld) -> bool:
	return world.has_clear_line(WEST + Vector3.UP, EAST + Vector3.UP)


func test_a_body_that_the_game_moves_blocks_wherever_it_is() -> void:
	var gate := add_gateway(mover())
	var world := start()
	var player := add_player(EAST)
	var npc := add_npc("brute", WEST)
	npc.damage(1, player.id)
	run(world, 5)
	check(not is_open(world) and not sees_across(world) and npc.position.x < 0)
	var save := world.save_bytes()
	gate.position.y = 7
	run(world, 1)
	check(is_open(world) and sees_across(world))
	world.load_bytes(save)
	run(world, 1)
	check(is_open(world) and world.get_fixtures().size() == 1)
	gate.position.y = 2
	(gate.get_child(0) as CollisionShape3D).disabled = true
	run(world, 1)
	check(is_open(world))


func test_an_npc_asks_for_a_door_that_the_game_opens() -> void:
	var door := DenizenDoor.new()
	var gate := add_gateway(mover(), door)
	var world := start()
	var asked := record(door.open_requested)
	var opened := record(door.opened)
	var npc := add_npc("dummy", WEST)
	npc.order(DenizenOrder.move_to(EAST).and_stay())
	run(world, 2.5)
	same([asked, opened.size(), sees_across(world), npc.position.x < 0], [[[npc.id]], 0, false, true])
	gate.position.z = 2
	run(world, 3)
	near(npc.position, EAST)
	gate.position.z = 0
	door.locked = true
	run(world, 0.5)
	same([opened.size(), is_open(world)], [1, false])


func test_a_door_with_a_swing_moves_its_body() -> void:
	var door := DenizenDoor.new()
	door.swing = 90
	door.position.z = -1
	var gate := add_gateway(mover(), door)
	var world := start()
	var npc := add_npc("dummy", WEST)
	npc.order(DenizenOrder.move_to(EAST).and_stay())
	run(world, 3)
	near(gate.position, Vector3(1, 2, -1), 0.01)
	run(world, 7)
	near(npc.position, EAST)
	near(gate.position, Vector3(0, 2, 0), 0.01)


func test_a_body_that_the_game_moves_carries_whoever_is_on_it() -> void:
	add_islands()
	var raft := add_box(Vector3(3, 0.4, 3), Vector3(-2, -0.2, 0), mover())
	var world := start()
	var npc := add_npc("dummy", Vector3(-2, 0, 0))
	var clips := record(npc.clip_changed)
	for _tick: int in 90:
		world.step()
		raft.position.x += 4.0 / 90
	run(world, 1)
	near(npc.position, Vector3(2, 0, 0))
	same(clips, [["idle"]] as Array[Array])


func test_a_body_that_the_game_moves_is_floor_enough_for_a_spawn_node() -> void:
	add_islands()
	add_box(Vector3(3, 0.4, 3), Vector3(0, -0.2, 0), mover())
	var point := DenizenSpawn.new()
	point.kind = "dummy"
	add_child(point)
	var world := start()
	run(world, 1)
	check(errors.take().is_empty(), "a fault was logged")
	near(world.get_status(point.get_npc()).position, Vector3.ZERO)


func test_an_npc_takes_a_ferry() -> void:
	add_islands()
	var ferry := DenizenPlatform.new()
	ferry.stops = [Vector3(5, 0, 0)]
	var body := mover()
	body.add_child(ferry)
	add_box(Vector3(3, 0.4, 3), Vector3(-2.5, -0.2, 0), body)
	var world := start()
	var npc := add_npc("dummy", WEST)
	npc.order(DenizenOrder.move_to(EAST).and_stay())
	var furthest := 0.0
	for _tick: int in 600:
		world.step()
		furthest = maxf(furthest, body.position.x)
	near(npc.position, EAST)
	check(is_equal_approx(furthest, 2.5))


func test_a_navigation_link_is_crossed_while_it_is_enabled() -> void:
	add_islands()
	var world := start()
	check(not is_open(world))
	var link := NavigationLink3D.new()
	add_child(link)
	link.start_position = Vector3(-5, 0, 0)
	link.end_position = Vector3(5, 0, 0)
	link.bidirectional = false
	run(world, 0.2)
	check(is_open(world) and not world.find_path(EAST, WEST).complete)
	link.enabled = false
	run(world, 0.2)
	check(not is_open(world))


func test_an_obstacle_stops_paths_and_not_sight() -> void:
	add_gateway(mover()).free()
	var world := start()
	var obstacle := NavigationObstacle3D.new()
	obstacle.radius = 1.2
	obstacle.height = 2
	add_child(obstacle)
	run(world, 0.2)
	check(not is_open(world) and sees_across(world))
	obstacle.free()
	run(world, 0.2)
	check(is_open(world))


func test_walls_and_crates_that_come_later_need_no_bake() -> void:
	add_gateway(mover()).free()
	var world := start()
	var reloads := record(world.reloaded)
	for body: PhysicsBody3D in [StaticBody3D.new(), RigidBody3D.new()]:
		add_box(Vector3(1, 2, 2), Vector3(0, 1, 0), body)
		run(world, 0.2)
		check(not is_open(world) and not sees_across(world))
		body.transform = Transform3D(Basis(Vector3.BACK, 0.5), Vector3(-4, 1, 5))
		run(world, 1.5)
		check(is_open(world) and not world.has_clear_line(Vector3(-8, 1, 5), Vector3(-2, 1, 5)))
		body.free()
	run(world, 0.2)
	same([reloads.size(), world.get_fixtures().size()], [0, 0])


func test_new_ground_and_a_static_body_that_changes_are_baked_again() -> void:
	add_islands()
	var wall := add_box(Vector3(0.5, 4, 12), Vector3(-4.5, 2, 0))
	var world := start()
	add_box(Vector3(8, 1, 4), Vector3(0, -0.5, 0))
	run(world, 0.2)
	check(not is_open(world))
	wall.position.y = 9
	run(world, 1)
	check(is_open(world))
	same(warned("baked again"), 1)
	wall.position.y = 2
	run(world, 1)
	check(not is_open(world))


func test_the_navmesh_faces_up_as_godot_winds_it() -> void:
	var faces := field().get_navmesh_faces()
	near(Plane(faces[0], faces[1], faces[2]).normal, Vector3.UP, 0.01)


func test_a_spot_node_is_used_and_a_group_node_shares() -> void:
	var world := field()
	var seat := DenizenSpot.new()
	seat.tags = ["seat"]
	add_child(seat)
	seat.position = EAST
	var group := DenizenGroup.new()
	group.name = "Inn"
	add_child(group)
	var npc := add_npc("idler", Vector3.ZERO, group)
	var comings := [record(seat.taken), record(seat.left)]
	run(world, 5)
	same([comings, group.get_members()], [[[[npc.id]], []], PackedInt64Array([npc.id])])
	world.load_bytes(world.save_bytes())
	seat.position = WEST
	run(world, 9)
	near(npc.position, WEST, 0.01)
	same(len(world.get_spots()), 1)
	same(group.set_shared("guests", ["Ann", { "name": "Bo" }]), OK)
	same(world.get_shared("Inn", "guests"), ["Ann", { "name": "Bo" }])
	world.notify(npc.id, "news", { "words": "rain" })
	same(world.get_variable(npc.id, "news"), "rain")


func test_the_checks_run_on_a_scene() -> void:
	add_floor()
	var world := new_world()
	world.project_path = "res://tests/shipped/ai"
	start(world)
	add_player(EAST)
	add_npc("brute", WEST)
	var stray := add_npc("dummy", Vector3(90, 0, 0))
	check("off the navmesh" in "".join(world.check().lines))
	stray.free()
	same(world.run_tests(1), { "passed": true, "lines": PackedStringArray(["ok    the table's flag is up"]) })
	var played := world.playtest(1)
	check(not played.passed and "idle_under_fire: banner" in played.lines[0], str(played))



func test_csg_counts_in_a_scene_that_was_made_a_frame_before_it_entered() -> void:
	var yard := (load("res://tests/shipped/yard.tscn") as PackedScene).instantiate()
	await frames(3)
	add_child(yard)
	check(not (yard.get_node("DenizenWorld") as DenizenWorld).has_clear_line(Vector3(6, 1, 0), Vector3(6, 1, -4)))
