## Tasks that GDScript carries out.
extends "../case.gd"


class Performer extends Node:
	signal cue

	func perform(task: DenizenTask) -> void:
		task.bind_node(self)
		await cue
		task.finish()


func start_juggling(world: DenizenWorld, npc: DenizenNpc) -> DenizenTask:
	var starts := record(npc.task_started)
	run(world, 0.5)
	same(starts.size(), 1)
	return starts[0][0]


func test_a_coroutine_carries_out_a_task() -> void:
	var world := field()
	var npc := add_npc("juggler")
	var performer := Performer.new()
	add_child(performer)
	world.task_started.connect(performer.perform)
	var task := start_juggling(world, npc)
	var stops := record(task.stopped)
	same([task.name, task.npc, task.arguments, task.resumed], [&"juggle", npc.id, {"balls": 3.0}, false])
	same(npc.get_status().state, "busy")
	performer.cue.emit()
	run(world, 0.5)
	same([npc.get_status().state, stops], ["proud", [["done"]]])
	refused(task.finish(), ERR_DOES_NOT_EXIST, "already")


func test_a_task_fails_or_is_preempted() -> void:
	var world := field()
	var clumsy := add_npc("juggler")
	same(start_juggling(world, clumsy).fail("dropped one"), OK)
	var ordered := add_npc("juggler", Vector3(3, 0, 0))
	var task := start_juggling(world, ordered)
	var stops := record(task.stopped)
	ordered.order(DenizenOrder.idle(5))
	run(world, 0.5)
	same(clumsy.get_status().state, "sorry")
	same([stops, task.is_running()], [[["preempted"]], false])


func test_a_task_that_nobody_takes_up_fails() -> void:
	var world := field()
	var npc := add_npc("juggler")
	run(world, 0.5)
	same(npc.get_status().state, "sorry")


func test_a_task_fails_when_the_node_that_awaits_it_is_freed() -> void:
	var world := field()
	var npc := add_npc("juggler")
	var performer := Performer.new()
	npc.task_started.connect(performer.perform)
	run(world, 1)
	same(npc.get_status().state, "busy")
	performer.free()
	run(world, 0.5)
	same(npc.get_status().state, "sorry")


func test_an_npc_node_freed_mid_task_stops_it() -> void:
	var world := field()
	var npc := add_npc("juggler")
	var task := start_juggling(world, npc)
	var stops := record(task.stopped)
	npc.free()
	world.step()
	same([stops, task.is_running(), world.has_id(task.npc)], [[["removed"]], false, false])
	refused(task.finish(), ERR_DOES_NOT_EXIST, "juggle")


func test_an_npc_node_freed_as_its_task_starts_stops_it() -> void:
	var world := field()
	add_npc("juggler")
	var reasons: Array[String] = []
	world.task_started.connect(func(task: DenizenTask) -> void:
		task.stopped.connect(func(reason: String) -> void: reasons.append(reason))
		world.get_node_of(task.npc).free()
	)
	run(world, 0.5)
	same(reasons, ["removed"])


func test_an_npc_node_may_queue_itself_for_freeing_as_its_task_starts() -> void:
	var world := field()
	world.auto_advance = true
	var npc := add_npc("juggler")
	var task: DenizenTask = await npc.task_started
	npc.queue_free()
	same(await task.stopped, "removed")
	same(world.get_npcs().size(), 0)


func test_a_world_freed_mid_task_refuses_the_answer() -> void:
	var world := field()
	var npc := add_npc("juggler")
	var task := start_juggling(world, npc)
	world.free()
	same([task.is_running(), npc.id], [false, 0])
	refused(task.finish(), ERR_UNCONFIGURED, "freed")
	refused(npc.damage(1), ERR_UNCONFIGURED, "no DenizenWorld")


func test_a_restore_stops_a_task_and_resumes_it() -> void:
	var world := field()
	var npc := add_npc("juggler")
	var old := start_juggling(world, npc)
	var stops := record(old.stopped)
	world.restore(world.snapshot())
	refused(old.finish(), ERR_DOES_NOT_EXIST, "already")
	var resumed := start_juggling(world, npc)
	same([stops, resumed.resumed, resumed.finish()], [[["restored"]], true, OK])
	run(world, 0.5)
	same(npc.get_status().state, "proud")
