## The editor's side of the add-on. The library starts it, so there is nothing to switch on.
@tool
extends EditorPlugin

const Adviser := preload("adviser.gd")
const Debugger := preload("debugger.gd")
const Exporter := preload("exporter.gd")
const Gizmos := preload("gizmos.gd")
const Toolbar := preload("toolbar.gd")

const TEXT_FILES := "docks/filesystem/textfile_extensions"

var adviser := Adviser.new()
var debugger := Debugger.new()
var toolbar := Toolbar.new()

var _exporter := Exporter.new()
var _gizmos := Gizmos.new()


func _enter_tree() -> void:
	_show_in_dock(["luau", "toml"])
	Engine.set_meta(&"denizen_adviser", adviser)
	add_child(adviser)
	_gizmos.adviser = adviser
	toolbar.adviser = adviser
	_exporter.bench = self
	add_node_3d_gizmo_plugin(_gizmos)
	add_control_to_container(CONTAINER_SPATIAL_EDITOR_MENU, toolbar)
	add_debugger_plugin(debugger)
	add_export_plugin(_exporter)


func _exit_tree() -> void:
	remove_export_plugin(_exporter)
	remove_debugger_plugin(debugger)
	remove_control_from_container(CONTAINER_SPATIAL_EDITOR_MENU, toolbar)
	remove_node_3d_gizmo_plugin(_gizmos)
	Engine.remove_meta(&"denizen_adviser")
	toolbar.free()


func _show_in_dock(endings: PackedStringArray) -> void:
	var settings := EditorInterface.get_editor_settings()
	var shown := str(settings.get_setting(TEXT_FILES)).split(",", false)
	for ending: String in endings:
		if ending not in shown:
			shown.append(ending)
			settings.set_setting(TEXT_FILES, ",".join(shown))
