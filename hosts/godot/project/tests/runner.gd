## Runs every `test_` method of every script in `cases`, each in a scene of its own.
extends SceneTree

const Case := preload("case.gd")
const CASES := "res://tests/cases"

var _log := Case.Log.new()


func _initialize() -> void:
	OS.add_logger(_log)
	await process_frame
	var wanted := "".join(OS.get_cmdline_user_args())
	var passed := 0
	var failed := 0
	for file: String in ResourceLoader.list_directory(CASES):
		var script := load(CASES.path_join(file)) as GDScript
		if script == null or not script.can_instantiate():
			print("FAILED %s does not load: %s" % [file, _log.take()])
			failed += 1
			continue
		for method: Dictionary in script.get_script_method_list():
			var title := "%s: %s" % [file.get_basename(), method.name]
			if not str(method.name).begins_with("test_") or not (wanted.is_empty() or wanted in title):
				continue
			var failures := await _run(script, method.name)
			if failures.is_empty():
				passed += 1
			else:
				failed += 1
				print("FAILED %s\n  %s" % [title, "\n  ".join(failures)])
	print("Godot %s: %d passed, %d failed" % [Engine.get_version_info().string, passed, failed])
	OS.remove_logger(_log)
	quit(0 if failed == 0 and passed > 0 else 1)


## An error that the test did not expect fails it. That covers a script's mistakes and the add-on's panics.
func _run(script: GDScript, method: String) -> PackedStringArray:
	var case: Case = script.new()
	case.errors = _log
	root.add_child(case)
	await case.call(method)
	var failures := case.failures
	if case.checks == 0:
		failures.append("it checked nothing")
	case.queue_free()
	await process_frame
	await process_frame
	return failures + _log.take()
