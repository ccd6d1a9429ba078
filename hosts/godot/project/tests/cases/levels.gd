## Where a level and its kinds come from.
extends "../case.gd"

const WEST := Vector3(-6, 0, 0)
const EAST := Vector3(6, 0, 0)


func is_blocked(world: DenizenWorld) -> bool:
	var path := world.find_path(WEST, EAST)
	return path.complete and path.length > 12.2 and not world.has_clear_line(WEST + Vector3.UP, EAST + Vector3.UP)


func test_every_solid_shape_blocks_paths_and_sight_and_is_filled() -> void:
	var box := BoxShape3D.new()
	box.size = Vector3(4, 6, 4)
	var sphere := SphereShape3D.new()
	sphere.radius = 3
	var capsule := CapsuleShape3D.new()
	capsule.radius = 2
	capsule.height = 8
	var cylinder := CylinderShape3D.new()
	cylinder.radius = 2
	cylinder.height = 6
	var convex := BoxMesh.new()
	convex.size = box.size
	add_floor()
	for shape: Shape3D in [box, sphere, capsule, cylinder, convex.create_convex_shape()]:
		var body := add_shape(shape, Vector3.ZERO)
		body.rotation.y = 0.5
		var world := start()
		check(is_blocked(world), "%s does not block" % shape)
		check(world.get_nearest_point(Vector3.ZERO).length() > 2, "there is floor inside %s" % shape)
		world.free()
		body.free()


func test_a_convex_shape_is_the_hull_of_any_cloud_of_points() -> void:
	var random := RandomNumberGenerator.new()
	random.seed = 1
	for attempt: int in 20:
		var cloud := ConvexPolygonShape3D.new()
		var points := PackedVector3Array()
		for _point: int in 60:
			var point := Vector3(random.randfn(), random.randfn(), random.randfn())
			# Points of a grid repeat, and share lines and planes.
			points.append(point.round() if attempt % 2 else point)
		cloud.points = points
		var body := add_shape(cloud, Vector3.ZERO)
		var world := start()
		var faces := world.get_level_faces()
		var furthest := -INF
		var area := Vector3.ZERO
		for first: int in range(0, faces.size(), 3):
			area += (faces[first + 1] - faces[first]).cross(faces[first + 2] - faces[first])
			for point: Vector3 in points:
				furthest = maxf(furthest, Plane(faces[first], faces[first + 1], faces[first + 2]).distance_to(point))
		check(absf(furthest) < 0.001, "a point is %s outside" % furthest)
		near(area, Vector3.ZERO, 0.001)
		world.free()
		body.free()


func test_a_flat_convex_shape_is_a_floor() -> void:
	var sheet := ConvexPolygonShape3D.new()
	sheet.points = [Vector3(-9, 0, -9), Vector3(9, 0, -9), Vector3(9, 0, 9), Vector3(-9, 0, 9)]
	add_shape(sheet, Vector3.ZERO)
	check(start().find_path(WEST, EAST).complete)


func test_a_triangle_mesh_is_a_floor_even_when_mirrored() -> void:
	var plane := PlaneMesh.new()
	plane.size = Vector2(20, 20)
	var body := add_shape(plane.create_trimesh_shape(), Vector3.ZERO)
	check(start().find_path(WEST, EAST).complete)
	body.scale.x = -1
	check(start().find_path(WEST, EAST).complete)


func test_a_height_map_is_walked_over() -> void:
	var terrain := HeightMapShape3D.new()
	terrain.map_width = 21
	terrain.map_depth = 11
	var heights := PackedFloat32Array()
	for index: int in 21 * 11:
		heights.append(index % 21 * 0.2)
	terrain.map_data = heights
	add_shape(terrain, Vector3.ZERO)
	var path := start().find_path(Vector3(-6, 1, 0), Vector3(6, 4, 0))
	check(path.complete)
	near(path.points[-1], Vector3(6, 3.2, 0))


func test_csg_counts_in_the_frame_that_it_is_added() -> void:
	add_floor()
	var wall := CSGBox3D.new()
	wall.size = Vector3(1, 6, 8)
	wall.use_collision = true
	add_child(wall)
	check(is_blocked(start()))


func test_a_grid_map_counts() -> void:
	add_floor()
	var box := BoxShape3D.new()
	box.size = Vector3(2, 2, 2)
	var grid := GridMap.new()
	grid.mesh_library = MeshLibrary.new()
	grid.mesh_library.create_item(0)
	grid.mesh_library.set_item_shapes(0, [box, Transform3D.IDENTITY])
	for z: int in range(-2, 2):
		grid.set_cell_item(Vector3i(0, 0, z), 0)
	add_child(grid)
	check(is_blocked(start()))


func test_colliders_that_move_are_off_or_are_on_other_layers_do_not_count() -> void:
	add_floor()
	add_wall().collision_layer = 2
	(add_wall().get_child(0) as CollisionShape3D).disabled = true
	add_box(Vector3(1, 6, 8), Vector3.ZERO, AnimatableBody3D.new())
	check(not is_blocked(start()))
	var both := new_world()
	both.collision_mask = 3
	check(is_blocked(start(both)))


func test_a_game_hands_over_its_own_triangles_and_kinds() -> void:
	var world := DenizenWorld.new()
	var plane := PlaneMesh.new()
	plane.size = Vector2(20, 20)
	world.extra_faces = plane.get_faces()
	world.source_code = "return npc 'imp' { health = 13 }"
	world.tick_rate = 10
	start(world)
	same(world.get_status(world.spawn("imp", WEST)).health, 13.0)
	same(world.get_level_faces(), plane.get_faces())
	check(world.get_navmesh_faces().size() >= 6)
	world.step()
	same(world.get_time(), 0.1)


func test_a_project_folder_gives_its_level_npcs_and_doors() -> void:
	var world := outpost()
	same(world.get_npcs().size(), 10)
	same(world.get_status(world.find_id("soldier_3")).kind, "soldier")
	var door := world.find_fixture("store_door")
	same(world.operate(door, "open"), OK)
	run(world, 2)
	world.operate(door, "lock")
	var shown: DenizenFixture = world.get_fixtures().filter(func(it: DenizenFixture) -> bool: return it.id == door)[0]
	same([shown.type, shown.name, shown.openness, shown.locked], [&"door", "store_door", 1.0, true])
	check(world.get_fixture_transform(door).origin.length() > 1)
	check(shown.bounds.grow(0.01).has_point(world.get_fixture_transform(door) * world.get_fixture_faces(door)[0]))


func test_a_project_folder_gives_its_kinds_to_a_level_of_colliders() -> void:
	add_floor()
	var world := new_world()
	world.project_path = OUTPOST
	start(world)
	same(world.get_npcs().size(), 0)
	check("soldier" in world.get_kinds())
	same(world.get_level_faces().size(), 36)


func test_a_project_inside_a_pack_is_read() -> void:
	var pack := PCKPacker.new()
	pack.pck_start("user://packed.pck")
	pack.add_file("res://packed/npcs/kinds.luau", KINDS)
	pack.flush()
	check(ProjectSettings.load_resource_pack("user://packed.pck"))
	add_floor()
	var world := DenizenWorld.new()
	world.project_path = "res://packed"
	check("juggler" in start(world).get_kinds())


func test_a_reload_takes_up_edits_and_survives_a_bad_one() -> void:
	add_floor()
	var world := new_world()
	world.source_code = "return npc 'imp' { health = 13 }"
	start(world)
	var imp := add_npc("imp", WEST)
	world.source_code = "return npc 'imp' { helth = 26 }"
	refused(world.reload() != OK, true, "health")
	same(world.step(), OK)
	world.source_code = "return npc 'imp' { health = 26 }"
	add_wall()
	same(world.reload(), OK)
	same(imp.get_status().full_health, 26.0)
	check(is_blocked(world))
