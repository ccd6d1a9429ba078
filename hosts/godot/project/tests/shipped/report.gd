## Autoloaded by `hosts/godot/export`. Prints what the example and the yard come to, and how many bakes that took.
extends Node


func _ready() -> void:
	for scene: String in ["res://example/outpost.tscn", "res://tests/shipped/yard.tscn"]:
		await get_tree().process_frame
		get_tree().change_scene_to_file(scene)
		await get_tree().scene_changed
		var world: DenizenWorld = get_tree().current_scene.get_node("DenizenWorld")
		while world.is_running() and world.get_tick() < 90:
			await world.advanced
		print("report: %s has %d NPCs, and the hash %d" % [scene, world.get_npcs().size(), world.get_state_hash()])
	# No scene uses it, as when a script sets up the world.
	print("report: the height map is %d bytes long" % FileAccess.get_file_as_bytes("res://tests/shipped/hills/hills.r16").size())
	var cache := DirAccess.open("user://denizen/cache")
	print("bakes: %d" % (cache.get_files().size() if cache else 0))
	get_tree().quit()
