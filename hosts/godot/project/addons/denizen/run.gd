## godot --headless --script res://addons/denizen/run.gd -- check|test|playtest SCENE [SEEDS]
##
## The scene's own scripts run as it enters the tree, so a level that they build is included.
extends SceneTree

const COMMANDS: Dictionary[String, StringName] = { "check": &"check", "test": &"run_tests", "playtest": &"playtest" }


func _initialize() -> void:
	var words := OS.get_cmdline_user_args()
	if words.size() < 2 or words[0] not in COMMANDS or not ResourceLoader.exists(words[1], "PackedScene"):
		printerr("After `--`, give check, test or playtest, then a scene, and then perhaps a number of seeds.")
		quit(2)
		return
	await process_frame
	var scene := (load(words[1]) as PackedScene).instantiate()
	root.add_child(scene)
	var worlds := get_nodes_in_group(&"_denizen_worlds")
	if worlds.is_empty():
		printerr("%s has no DenizenWorld." % words[1])
		quit(2)
		return
	var passed := true
	for world: DenizenWorld in worlds:
		var seeds := [words[2].to_int()] if words.size() > 2 and words[0] != "check" else []
		var report: Dictionary = world.callv(COMMANDS[words[0]], seeds)
		print("\n".join(report.lines))
		passed = passed and report.passed
	quit(0 if passed else 1)
