## What a game does to a world, and reads from it.
extends "../case.gd"


func events_of(world: DenizenWorld, type: StringName) -> Array[DenizenEvent]:
	var events: Array[DenizenEvent] = []
	world.event_occurred.connect(func(event: DenizenEvent) -> void:
		if event.type == type:
			events.append(event)
	)
	return events


func test_damage_healing_and_their_events() -> void:
	var world := field()
	var npc := world.spawn("dummy", Vector3.ZERO, 0, "Ada")
	var player := world.add_actor(Vector3(5, 0, 0))
	var events := events_of(world, &"damaged")
	same(world.damage(npc, 10, player, "slash", "head"), OK)
	world.step()
	same([events[0].id, events[0].name, events[0].data.amount, events[0].data.by], [npc, "Ada", 20.0, player])
	same([events[0].data.damage_type, events[0].data.group], ["slash", "head"])
	check(world.get_events().any(func(event: DenizenEvent) -> bool: return event.type == &"damaged"))
	world.heal(npc, 5)
	same(world.get_status(npc).health, 85.0)
	world.blast(Vector3(0, 1, 1), 3, 30)
	check(world.get_status(npc).health < 85)
	world.set_health(npc, 0)
	check(not world.get_status(npc).alive)
	world.resurrect(npc)
	same(world.get_status(npc).health, 100.0)


func test_an_actor_with_no_node_is_moved_and_shot() -> void:
	var world := field()
	var player := world.add_actor(Vector3.ZERO, "one")
	same(world.move_actor(player, Vector3(5, 0, 0), 1), OK)
	near(world.get_status(player).position, Vector3(5, 0, 0), 0)
	check(absf(world.get_status(player).yaw - 1) < 0.001)
	world.launch("witch", "dart", Vector3(0, 1, 0), Vector3(5, 1, 0))
	run(world, 0.2)
	same(world.get_projectiles()[0].weapon, "dart")
	near(world.get_projectiles()[0].position, Vector3(2, 1, 0), 0.4)
	run(world, 1)
	same(world.get_status(player).health, 93.0)


func test_a_sound_alerts_a_monster() -> void:
	var world := field()
	var brute := add_npc("brute")
	run(world, 1)
	same(brute.get_status().state, "idle")
	same(world.make_sound("combat", Vector3(0, 0, 5), 10), OK)
	run(world, 1)
	same(brute.get_status().state, "alert")


func test_variables_of_every_sort() -> void:
	var world := field()
	var npc := world.spawn("dummy", Vector3.ZERO)
	same(world.get_variable(npc, "post"), Vector3(1, 2, 3))
	var values := {"mood": 2.5, "word": "bye", "post": Vector3.ONE, "friend": true}
	for variable: String in values:
		same(world.set_variable(npc, variable, values[variable]), OK)
	same(world.get_status(npc).variables, values)
	world.set_variable_to_id(npc, "friend", npc)
	same([typeof(world.get_variable(npc, "friend")), world.get_variable(npc, "friend")], [TYPE_INT, npc])


func test_conditions_are_read_and_set() -> void:
	var world := field()
	var npc := add_npc("dummy")
	run(world, 0.5)
	check(not world.has_condition(npc.id, "cheerful"))
	var states := record(npc.state_changed)
	var sounds := record(npc.sound_made)
	var messages := record(npc.message_sent)
	world.set_variable(npc.id, "mood", 9)
	same(world.set_condition(npc.id, "alarm"), OK)
	run(world, 0.5)
	check(world.has_condition(npc.id, "cheerful") and "cheerful" in npc.get_status().conditions)
	same([states[0][0], sounds, messages], ["alarmed", [["yelp", 1.0]], [["alarmed", 9.0]]])
	world.set_state(npc.id, "calm")
	world.step()
	same(npc.get_status().state, "calm")


func test_threat_is_read_and_set() -> void:
	var world := field()
	var witch := world.spawn("witch", Vector3.ZERO)
	var tank := world.add_actor(Vector3(9, 0, 0))
	var mage := world.add_actor(Vector3(-9, 0, 0))
	world.add_threat(witch, tank, 10)
	world.add_threat(witch, mage, 50)
	run(world, 0.3)
	same([world.get_threat(witch, tank), world.get_status(witch).threats[mage]], [10.0, 50.0])
	same(world.get_status(witch).enemy, mage)
	world.taunt(witch, tank, 3)
	run(world, 0.3)
	same(world.get_status(witch).enemy, tank)
	world.clear_threat(witch)
	same(world.get_status(witch).threats.size(), 0)


func test_orders_approach_time_out_and_give_way_to_a_hold() -> void:
	var world := field()
	var npc := add_npc("dummy")
	var player := add_player(Vector3(8, 0, 0))
	var ends := record(npc.order_ended)
	npc.order(DenizenOrder.approach(player.id).within(1, 2).then_enter("alarmed"))
	run(world, 4)
	near(npc.position, player.position, 2)
	same(npc.get_status().state, "alarmed")
	npc.order(DenizenOrder.idle(9).timeout(1))
	run(world, 2)
	npc.order(DenizenOrder.idle(9))
	world.hold(npc.id)
	world.step()
	same(ends.map(func(end: Array) -> String: return end[1]), ["done", "timed_out", "cancelled"])
	world.release(npc.id)
	run(world, 0.3)
	same(npc.get_status().state, "alarmed")


func test_an_events_details_have_particles_and_say_nobody_with_0() -> void:
	var world := field()
	var npc := world.spawn("dummy", Vector3.ZERO)
	var blows := events_of(world, &"damaged")
	var effects := events_of(world, &"effect")
	world.damage(npc, 1)
	world.set_condition(npc, "alarm")
	run(world, 1)
	same([blows[0].data.by, blows[0].data.damage_type], [0, null])
	var particles: DenizenParticles = effects[0].data.particles
	same([particles.sprite, particles.count, particles.speed], ["drop", 3, Vector2(1, 2)])


func test_inputs_and_outputs_of_a_levels_entities() -> void:
	var world := outpost()
	var doors := events_of(world, &"door")
	var inputs := record(world.input_received)
	var scenes := events_of(world, &"scene")
	same(world.fire("store_door", "Open"), OK)
	world.fire("store_door", "Color", "255 0 0")
	same(world.fire_output("balcony", "OnTrigger"), OK)
	run(world, 2)
	same([doors[0].data.door, doors[0].data.open], [world.find_fixture("store_door"), true])
	same(inputs, [["store_door", "Color", "255 0 0"]])
	same(scenes[0].name, "salute")


func test_obstacles_change_paths() -> void:
	var world := field()
	var length := func() -> float:
		world.step()
		return world.find_path(Vector3(-6, 0, 0), Vector3(6, 0, 0), "dummy").length
	var wall := world.add_box_obstacle(Vector3(1, 3, 8), Vector3.ZERO)
	near(world.get_fixtures()[0].bounds.size, Vector3(1, 3, 8), 0.01)
	check(length.call() > 14)
	world.move_obstacle(wall, Vector3(0, 0, 3), PI / 2)
	check(length.call() < 12.1)
	var post := world.add_cylinder_obstacle(2, 3, Vector3(0, 0, -0.5))
	check(length.call() > 12.4)
	same(world.remove_fixture(post), OK)
	check(length.call() < 12.1)


func test_a_path_that_fails_says_why() -> void:
	add_box(Vector3(1, 6, 24), Vector3.ZERO)
	var path := field().find_path(Vector3(-6, 0, 0), Vector3(6, 0, 0))
	check(not path.complete and not path.reason.is_empty())


func test_a_sight_rule_blinds_and_a_damage_rule_is_armour() -> void:
	var world := field()
	var player := add_player(Vector3(0, 0, -3))
	world.set_loudness(player.id, 0)
	var brute := add_npc("brute")
	world.sight_rule = func(line: DenizenSightLine) -> Variant: return line.target != player.id
	run(world, 2)
	same(brute.get_status().enemy, 0)
	world.sight_rule = Callable()
	world.damage_rule = func(blow: DenizenBlow) -> void:
		if world.get_node_of(blow.target) == player:
			blow.amount = 1
			blow.hit_group = "generic"
	var blows := record(player.damaged)
	run(world, 4)
	same(blows[0], [1.0, brute.id])


func test_an_ability_rule_takes_over() -> void:
	var world := field()
	var witch := world.spawn("witch", Vector3.ZERO)
	var player := world.add_actor(Vector3(0, 0, -9))
	world.ability_rule = func(landing: DenizenLanding) -> bool:
		return [landing.caster, landing.target, landing.ability] == [witch, player, "bolt"]
	var landings := events_of(world, &"cast_landed")
	check(world.cast(witch, "bolt", player))
	run(world, 0.5)
	same([landings[0].data.taken_over, world.get_status(player).health], [true, 100.0])


func test_stealth_phases_and_feelings_decide_who_is_seen() -> void:
	var world := field()
	var brute := world.spawn("brute", Vector3.ZERO)
	var player := world.add_actor(Vector3(0, 0, -5))
	var reasons := {world.explain_sight(brute, player): true}
	for change: Callable in [
		world.set_visibility.bind(player, 0.0), world.set_phases.bind(player, 2),
	]:
		var before := world.snapshot()
		same(change.call(), OK)
		reasons[world.explain_sight(brute, player)] = true
		run(world, 1)
		same(world.get_status(brute).enemy, 0)
		world.restore(before)
	same(reasons.size(), 3)
	var other := world.spawn("dummy", Vector3(1, 0, -8))
	world.set_feeling(brute, other, "nemesis")
	run(world, 1)
	same(world.get_status(brute).enemy, other)


func test_an_npc_is_thrown_and_patrols() -> void:
	var world := field()
	var brute := add_npc("brute")
	world.knock(brute.id, Vector3(4, 6, 0))
	run(world, 0.3)
	check(brute.position.y > 0.4 and brute.position.x > 1)
	world.set_patrol(brute.id, [Vector3(-8, 0, 0), Vector3(-8, 0, 1)])
	run(world, 15)
	near(brute.position, Vector3(-8, 0, 0.5), 1)


func test_a_game_moves_a_host_driven_npc_that_has_no_node() -> void:
	var world := field()
	var puppet := world.spawn("puppet", Vector3.ZERO)
	world.order(puppet, DenizenOrder.move_to(Vector3(5, 0, 0)))
	for _tick: int in 90:
		world.step()
		var pose := world.get_poses()[0]
		world.report_body(puppet, pose.position + pose.velocity / 30)
	near(world.get_status(puppet).position, Vector3(5, 0, 0))


func test_difficulty_sets_the_health_of_those_spawned_later() -> void:
	var world := outpost()
	same(world.set_difficulty("hard"), OK)
	same(world.get_status(world.spawn("soldier", Vector3(0, 0, 6))).health, 80.0)
