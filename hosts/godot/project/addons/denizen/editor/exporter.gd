## Puts into an export all that Denizen reads, as it is on disk, and the bakes of each scene's world.
@tool
extends EditorExportPlugin

const Sources := preload("sources.gd")

const SHIPPED := "res://.denizen/bakes"

## Where scenes are put into the tree to be baked.
var bench: Node


func _get_name() -> String:
	return "Denizen"


func _export_begin(_features: PackedStringArray, _is_debug: bool, _path: String, _flags: int) -> void:
	var files := Sources.all_under("res://")
	var bakes := DirAccess.create_temp("denizen-bakes")
	var needed: Dictionary[String, bool] = {}
	for file: String in Sources.needed(files):
		needed[file] = true
	for scene: String in _scenes_with_worlds(files):
		for file: String in _bake(scene, bakes.get_current_dir()):
			needed[file] = true
	for file: String in needed:
		add_file(file, FileAccess.get_file_as_bytes(file), false)
	for bake: String in bakes.get_files():
		add_file(SHIPPED.path_join(bake), FileAccess.get_file_as_bytes(bakes.get_current_dir().path_join(bake)), false)


func _export_file(path: String, _type: String, _features: PackedStringArray) -> void:
	# Scripts are added above, and a game has no use for the editor's side.
	if Sources.is_script(path) or path.begins_with((get_script() as Script).resource_path.get_base_dir() + "/"):
		skip()


## Those that have one of their own, and those that have an instance of such a scene.
func _scenes_with_worlds(files: PackedStringArray) -> PackedStringArray:
	var texts: Dictionary[String, String] = {}
	for file: String in files:
		if file.get_extension() == "tscn":
			texts[file] = FileAccess.get_file_as_string(file)
	var found: PackedStringArray = []
	var signs: Array[String] = ['type="DenizenWorld"']
	while signs:
		var words: String = signs.pop_back()
		for file: String in texts.keys():
			if words in texts[file]:
				texts.erase(file)
				found.append(file)
				signs.append('path="%s"' % file)
	return found


## A world that cannot be built here, as when a script makes its level, is baked when the game runs.
func _bake(scene: String, folder: String) -> PackedStringArray:
	var packed := load(scene) as PackedScene
	var read: PackedStringArray = []
	if packed == null:
		return read
	var stage := SubViewport.new()
	stage.own_world_3d = true
	stage.add_child(packed.instantiate())
	bench.add_child(stage)
	for world: DenizenWorld in stage.find_children("*", "DenizenWorld", true, false):
		read.append_array(world.bake_into(folder))
	stage.free()
	return read
