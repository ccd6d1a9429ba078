## What 1,000 animated NPC nodes cost in a frame, beside their world's step and beside NavigationAgent3D.
## Run it on a release build, with --headless --fixed-fps 60.
extends SceneTree

const COUNT := 1000
const SIDE := 120.0
const FRAMES := 300
const ROUNDS := 5
const KINDS := """
local function army(name, side) return npc(name) { extends = "monster", faction = side, health = 1e6, idle_stand = wander { radius = 20 } } end
return { army("red", "alien_monster"), army("blue", "human_military") }
"""

var _random := RandomNumberGenerator.new()


func _initialize() -> void:
	await process_frame
	var cases: Dictionary[String, Callable] = {
		"empty frame": _nothing, "world alone": _world.bind(false), "Godot's animation alone": _figures,
		"world with nodes": _world.bind(true), "NavigationAgent3D": _agents,
	}
	var times: Dictionary[String, Array] = {}
	for _round: int in ROUNDS:
		for title: String in cases:
			var samples: Array = times.get_or_add(title, [])
			samples.append(await _time(cases[title]))
	var medians: Array[float] = []
	for title: String in cases:
		times[title].sort()
		medians.append(times[title][ROUNDS >> 1])
		print("%-24s %6.0f µs a frame" % [title, medians[-1]])
	var step := medians[1] - medians[0]
	var nodes := medians[3] - medians[2] - step
	print("The nodes cost %.0f µs beyond the step and Godot's animation: %.2f times the step." % [nodes, nodes / step])
	quit()


## `furnish` fills the scene, and gives what to call in each frame.
func _time(furnish: Callable) -> float:
	_random.seed = 1
	var scene := Node3D.new()
	root.add_child(scene)
	var each_frame: Callable = furnish.call(scene)
	var began := 0
	for frame: int in FRAMES + 60:
		began = Time.get_ticks_usec() if frame == 60 else began
		await physics_frame
		each_frame.call()
	var spent := float(Time.get_ticks_usec() - began) / FRAMES
	scene.free()
	await process_frame
	return spent


func _anywhere() -> Vector3:
	return Vector3(_random.randf() - 0.5, 0, _random.randf() - 0.5) * (SIDE - 4.0)


func _nothing(_scene: Node3D) -> Callable:
	return func() -> void: pass


## A limb that one looping track moves.
func _dress(figure: Node3D) -> AnimationPlayer:
	var limb := Node3D.new()
	limb.name = "Limb"
	figure.add_child(limb)
	var animation := Animation.new()
	animation.loop_mode = Animation.LOOP_LINEAR
	animation.track_set_path(animation.add_track(Animation.TYPE_POSITION_3D), "Limb")
	animation.position_track_insert_key(0, 0.0, Vector3.ZERO)
	animation.position_track_insert_key(0, 0.5, Vector3.UP)
	var library := AnimationLibrary.new()
	for title: String in ["idle", "walk", "run", "melee_attack1"]:
		library.add_animation(title, animation)
	var player := AnimationPlayer.new()
	player.add_animation_library("", library)
	figure.add_child(player)
	return player


func _figures(scene: Node3D) -> Callable:
	for _index: int in COUNT:
		var figure := Node3D.new()
		scene.add_child(figure)
		_dress(figure).play(&"run")
	return _nothing(scene)


func _world(scene: Node3D, has_nodes: bool) -> Callable:
	var world := DenizenWorld.new()
	var ground := PlaneMesh.new()
	ground.size = Vector2.ONE * SIDE
	world.extra_faces = ground.get_faces()
	world.source_code = KINDS
	scene.add_child(world)
	for index: int in COUNT:
		var kind := "red" if index % 2 == 0 else "blue"
		if has_nodes:
			var npc := DenizenNpc.new()
			npc.kind = kind
			npc.position = _anywhere()
			npc.animation_player = _dress(npc)
			scene.add_child(npc)
		else:
			world.spawn(kind, _anywhere())
	return _nothing(scene)


## They only walk to random places, with avoidance, and have no animation.
func _agents(scene: Node3D) -> Callable:
	var region := NavigationRegion3D.new()
	var half := SIDE / 2.0
	region.navigation_mesh = NavigationMesh.new()
	region.navigation_mesh.vertices = [Vector3(-half, 0, -half), Vector3(half, 0, -half), Vector3(half, 0, half), Vector3(-half, 0, half)]
	region.navigation_mesh.add_polygon([0, 1, 2, 3])
	scene.add_child(region)
	var agents: Array[NavigationAgent3D] = []
	for _index: int in COUNT:
		var figure := Node3D.new()
		figure.position = _anywhere()
		var agent := NavigationAgent3D.new()
		agent.avoidance_enabled = true
		agent.radius = 0.4
		agent.velocity_computed.connect(func(velocity: Vector3) -> void: figure.position += velocity / 60.0)
		figure.add_child(agent)
		scene.add_child(figure)
		agents.append(agent)
	return func() -> void:
		for agent: NavigationAgent3D in agents:
			if agent.is_navigation_finished():
				agent.target_position = _anywhere()
			agent.velocity = (agent.get_parent() as Node3D).position.direction_to(agent.get_next_path_position()) * 3.5
