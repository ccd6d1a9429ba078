## The files of a Godot project that Denizen might read.
@tool

const SCRIPTS: PackedStringArray = ["luau", "lua"]
const TABLES: PackedStringArray = ["csv", "tsv"]
const LEVELS: PackedStringArray = ["map", "vmf", "bsp", "baked", "obj", "gltf", "glb"]
## What each sort of file may name in its own text.
const NAMED := "glb|gltf|bin|qc|qci|smd|mdl|ani|obj|map|vmf|bsp|baked|png|r16|raw|vcd|vpk"
const NAMERS: PackedStringArray = ["luau", "lua", "toml", "gltf", "qc", "qci", "vmf"]


## Every file, but for those that Godot is told to ignore.
static func all_under(folder: String) -> PackedStringArray:
	var files: PackedStringArray = []
	if FileAccess.file_exists(folder.path_join(".gdignore")):
		return files
	for file: String in DirAccess.get_files_at(folder):
		files.append(folder.path_join(file))
	for inner: String in DirAccess.get_directories_at(folder):
		files.append_array(all_under(folder.path_join(inner)))
	return files


static func is_script(file: String) -> bool:
	return file.get_extension().to_lower() in SCRIPTS and not file.ends_with(".d.luau")


## Scripts, settings and tables, with the levels and models that they name. A world may be set up in code, where no
## export can see it, so this goes by the files alone.
static func needed(files: PackedStringArray) -> PackedStringArray:
	var found: Dictionary[String, bool] = {}
	var waiting: Array[String] = []
	for file: String in files:
		var ending := file.get_extension().to_lower()
		var is_table := ending in TABLES and file.containsn("/spawns/")
		if is_script(file) or is_table or file.get_file().to_lower() == "denizen.toml" or _is_a_projects_level(file):
			waiting.append(file)
	var quoted := RegEx.create_from_string("(?i)[\"']([^\"'\\n]+\\.(?:%s))[\"']" % NAMED)
	while waiting:
		var file: String = waiting.pop_back()
		if file in found:
			continue
		found[file] = true
		var ending := file.get_extension().to_lower()
		if ending in NAMERS:
			for named: RegExMatch in quoted.search_all(FileAccess.get_file_as_string(file)):
				waiting.append_array(_meanings(named.get_string(1), file.get_base_dir()))
		if ending == "mdl":
			# Source keeps a model's collision and its frames beside it.
			for part: String in ["phy", "ani"]:
				waiting.append_array(_meanings("%s.%s" % [file.get_file().get_basename(), part], file.get_base_dir()))
		if ending == "qc":
			# It names these without their ending.
			waiting.append_array(Array(all_under(file.get_base_dir())).filter(_is_smd))
	return PackedStringArray(found.keys())


static func _is_smd(file: String) -> bool:
	return file.get_extension().to_lower() == "smd"


static func _is_a_projects_level(file: String) -> bool:
	var folder := file.get_base_dir()
	if file.get_extension().to_lower() not in LEVELS or folder == "res://":
		return false
	return DirAccess.dir_exists_absolute(folder.path_join("npcs")) or FileAccess.file_exists(folder.path_join("denizen.toml"))


## A name starts from its file's folder, or from that of a project above.
static func _meanings(named: String, folder: String) -> Array[String]:
	var meanings: Array[String] = []
	while true:
		var path := (named if named.begins_with("res://") else folder.path_join(named.replace("\\", "/"))).simplify_path()
		if FileAccess.file_exists(path) and not path.begins_with("res://.."):
			meanings.append(path)
		if folder == "res://":
			break
		folder = folder.get_base_dir()
	return meanings
