## Drives the editor's side in a real editor. It takes the program that runs a game, a free port for the editor's debug
## server, and perhaps a file for a screenshot.
@tool
extends SceneTree

const YARD := "res://tests/shipped/yard.tscn"
const Plugin := preload("res://addons/denizen/editor/plugin.gd")

var _failures: PackedStringArray = []


func check(holds: bool, what: String) -> void:
	if not holds:
		_failures.append(what)


func wait_for(what: String, holds: Callable) -> void:
	var deadline := Time.get_ticks_msec() + 30_000
	while not holds.call() and Time.get_ticks_msec() < deadline:
		await process_frame
	check(holds.call(), what)


func _initialize() -> void:
	await wait_for("the plugin starts", func() -> bool: return Engine.has_meta(&"denizen_adviser"))
	var files := EditorInterface.get_resource_filesystem()
	await wait_for("the files are scanned", func() -> bool: return not files.is_scanning() and files.get_file_type(YARD) != "")
	var plugin: Plugin = (Engine.get_meta(&"denizen_adviser") as Node).get_parent()
	await create_timer(2.0).timeout
	check(files.get_file_type("res://tests/kinds.luau") == "TextFile", "the dock shows scripts")

	EditorInterface.open_scene_from_path("res://tests/dummy.tscn")
	await process_frame
	plugin.adviser.refresh()
	check("juggler" in plugin.adviser.kinds_for(null), "a scene with no world knows every script's kinds")

	EditorInterface.open_scene_from_path(YARD)
	await process_frame
	plugin.adviser.refresh()
	var yard := EditorInterface.get_edited_scene_root()
	var guard: DenizenNpc = yard.get_node("Guard")
	var world: DenizenWorld = yard.get_node("DenizenWorld")
	var kind: Dictionary = guard.get_property_list().filter(func(it: Dictionary) -> bool: return it.name == "kind")[0]
	check("sentry" in str(kind.hint_string).split(","), "`kind` is a list")
	check(not world.is_running() and plugin.adviser.warnings_for(guard).is_empty(), "nothing runs, and nothing is wrong")
	guard.kind = "sentri"
	check("Did you mean `sentry`" in "".join(plugin.adviser.warnings_for(guard)), "a slip in a kind is a warning")
	guard.kind = "sentry"
	world.source_code = "return npc 'a' { helth = 1 }"
	plugin.adviser.refresh()
	check("health" in "".join(plugin.adviser.warnings_for(world)), "a mistake in a script is a warning")
	world.source_code = ""
	plugin.adviser.refresh()

	plugin.toolbar.bake()
	check(world.get_child_count(true) == 1 and world.get_child_count() == 0, "the navmesh is previewed")
	EditorInterface.set_main_screen_editor("3D")
	EditorInterface.get_selection().clear()
	EditorInterface.get_selection().add_node(guard)
	EditorInterface.edit_node(guard)
	await wait_for("the NPC has a gizmo", func() -> bool: return not guard.get_gizmos().is_empty())

	var words := OS.get_cmdline_user_args()
	await _debug(plugin, words[0], words[1].to_int())
	for file: String in words.slice(2):
		await _photograph(file)
	print("The editor: %s" % ("passed" if _failures.is_empty() else "FAILED: " + "; ".join(_failures)))
	quit(0 if _failures.is_empty() else 1)


func _debug(plugin: Plugin, program: String, port: int) -> void:
	EditorInterface.get_editor_settings().set_setting("network/debug/remote_port", port)
	var keep_open := func() -> void:
		for menu: PopupMenu in root.find_children("Debug", "PopupMenu", true, false):
			for index: int in range(menu.item_count).filter(func(it: int) -> bool: return "Server Open" in menu.get_item_text(it)):
				menu.id_pressed.emit(menu.get_item_id(index))
	keep_open.call()
	var game := OS.create_process(program, ["--headless", "--remote-debug", "tcp://127.0.0.1:%d" % port, YARD])
	await wait_for("the game is heard from", func() -> bool: return plugin.debugger.tabs and plugin.debugger.tabs[0].session.is_active())
	var tab := plugin.debugger.tabs[0]
	var lists := func() -> bool:
		tab.session.send_message("denizen:watch", [true, "sentry"])
		return tab.table.get_root().get_child_count() == 1
	await wait_for("the debugger lists the guard", lists)
	tab.table.get_root().get_child(0).select(0)
	await wait_for("it says what that is doing", func() -> bool: return "patrol, because" in tab.chosen.text)
	OS.kill(game)
	keep_open.call()


func _photograph(file: String) -> void:
	EditorInterface.select_file("res://tests/shipped/ai/npcs/sentry.luau")
	await create_timer(2.0).timeout
	EditorInterface.get_editor_viewport_3d().get_camera_3d().look_at_from_position(Vector3(3, 11, 15), Vector3(0, 0, 2.5))
	await RenderingServer.frame_post_draw
	await RenderingServer.frame_post_draw
	root.get_texture().get_image().save_png(file)
