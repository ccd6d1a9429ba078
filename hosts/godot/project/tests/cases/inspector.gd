## The inspector, as its page uses it.
extends "../case.gd"

var _page := WebSocketPeer.new()


## A request crosses threads, so it takes real time.
func soon(world: DenizenWorld, is_done: Callable) -> void:
	for _attempt: int in 2000:
		_page.poll()
		world.advance(1.0 / 30)
		if is_done.call():
			break
		OS.delay_msec(5)
	check(is_done.call(), "it did not happen in time")


func test_the_page_pauses_and_changes_a_world_until_it_is_detached() -> void:
	var world := field()
	add_npc("dummy")
	var url := world.attach_inspector()
	check(url.begins_with("http://127.0.0.1:"), url)
	same(_page.connect_to_url(url.replace("http", "ws") + "socket"), OK)
	soon(world, func() -> bool: return _page.get_ready_state() == WebSocketPeer.STATE_OPEN)

	_page.send_text('{"do": "pause", "paused": true}')
	_page.send_text('{"do": "command", "line": "clear"}')
	soon(world, func() -> bool: return world.get_npcs().is_empty())
	var paused_at := world.get_tick()
	world.advance(0.5)
	same(world.get_tick(), paused_at)

	world.detach_inspector()
	world.advance(0.5)
	same(world.get_tick(), paused_at + 15)


func test_nodes_follow_a_world_that_the_page_resumes_from_its_past() -> void:
	var world := field()
	var early := add_npc("dummy")
	same(_page.connect_to_url(world.attach_inspector().replace("http", "ws") + "socket"), OK)
	soon(world, func() -> bool: return _page.get_ready_state() == WebSocketPeer.STATE_OPEN)
	run(world, 2)
	var past := world.get_tick() - 10
	var late := add_npc("dummy", Vector3(-5, 0, 5))
	run(world, 1)
	var restores := record(early.restored)

	_page.send_text('{"do": "seek", "tick": %d}' % past)
	_page.send_text('{"do": "resume"}')
	soon(world, func() -> bool: return not restores.is_empty())
	same([world.get_tick(), world.get_npcs().size()], [past, 1])
	check(late.is_queued_for_deletion())
	world.detach_inspector()


func test_a_port_that_is_taken_is_refused() -> void:
	var taken := TCPServer.new()
	same(taken.listen(0, "127.0.0.1"), OK)
	refused(field().attach_inspector(taken.get_local_port()), "", "cannot listen")
