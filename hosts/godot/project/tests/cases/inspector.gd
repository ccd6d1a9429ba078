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


func test_a_port_that_is_taken_is_refused() -> void:
	var taken := TCPServer.new()
	same(taken.listen(0, "127.0.0.1"), OK)
	refused(field().attach_inspector(taken.get_local_port()), "", "cannot listen")
