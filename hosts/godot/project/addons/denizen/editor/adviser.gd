## Knows the kinds of the scene that is being edited, and what is wrong with its nodes.
@tool
extends Node

const Sources := preload("sources.gd")

const PERIOD := 1.0
const OURS: PackedStringArray = [
	"DenizenWorld", "DenizenNpc", "DenizenActor", "DenizenSpawn", "DenizenSpot", "DenizenDoor", "DenizenPlatform",
]

## The last survey of the scene's world. A scene with none, such as one enemy's, goes by every script in the project.
var survey: Dictionary = { "error": "", "problems": [], "kinds": {} }

var _scripts: PackedStringArray = []
var _stamp := 0
var _since := PERIOD
var _stand_in := DenizenWorld.new()


func _ready() -> void:
	var stage := SubViewport.new()
	stage.add_child(_stand_in)
	add_child(stage)
	EditorInterface.get_resource_filesystem().filesystem_changed.connect(_list_scripts)
	_list_scripts()


func _process(delta: float) -> void:
	_since += delta
	if _since >= PERIOD:
		_since = 0.0
		refresh()


func edited_world() -> DenizenWorld:
	var worlds := _edited(["DenizenWorld"])
	return worlds[0] if worlds else null


## Surveys again if a script or a property has changed.
func refresh() -> void:
	var world := edited_world()
	var facts: Array = [EditorInterface.get_edited_scene_root(), Array(_scripts).map(FileAccess.get_modified_time)]
	if world:
		facts += [world.project_path, world.scripts, world.source_code, world.level_source, world.body_radius, world.body_height]
	var is_stale := facts.hash() != _stamp
	_stamp = facts.hash()
	if is_stale:
		survey = world.survey() if world else _survey_of_all()
	for node: Node in _edited(OURS) if is_stale else EditorInterface.get_selection().get_selected_nodes():
		if node.get_class() in OURS:
			node.update_configuration_warnings()
			if node is Node3D:
				(node as Node3D).update_gizmos()
			if is_stale:
				node.notify_property_list_changed()


func kind_of(node: Node) -> Dictionary:
	var kinds: Dictionary = survey.get("kinds", {})
	return kinds.get(str(node.get(&"kind")), {})


func kinds_for(_node: Node) -> PackedStringArray:
	var kinds: Dictionary = survey.get("kinds", {})
	var names := PackedStringArray(kinds.keys())
	names.sort()
	return names


func warnings_for(node: Node) -> PackedStringArray:
	var warnings: PackedStringArray = []
	if node is DenizenWorld:
		warnings.append_array([survey.error] if survey.error else survey.get("problems", []))
	elif node is DenizenNpc or node is DenizenSpawn:
		_doubt_kind(node, warnings)
	elif node is DenizenDoor or node is DenizenPlatform:
		_doubt_body(node, warnings)
	if node is DenizenNpc:
		_doubt_animation(node, warnings)
	if node is DenizenNpc or node is DenizenActor:
		_doubt_feet(node, warnings)
	return warnings


func _edited(classes: PackedStringArray) -> Array[Node]:
	var nodes: Array[Node] = []
	var scene := EditorInterface.get_edited_scene_root()
	for title: String in classes if scene else PackedStringArray():
		nodes.append_array(scene.find_children("*", title, true, false))
		if scene.is_class(title):
			nodes.append(scene)
	return nodes


func _list_scripts() -> void:
	_scripts = PackedStringArray(Array(Sources.all_under("res://")).filter(Sources.is_script))


func _survey_of_all() -> Dictionary:
	_stand_in.scripts = []
	var kinds: Dictionary = _stand_in.survey().get("kinds", {})
	var declared := RegEx.create_from_string(r"""\bnpc\s*\(?\s*["']([^"']+)""")
	for script: String in _scripts:
		var found := declared.search_all(FileAccess.get_file_as_string(script))
		if found:
			_stand_in.scripts = [script]
			kinds.merge(_stand_in.survey().get("kinds", {}), true)
		# One that extends a kind of another file does not build alone.
		for kind: RegExMatch in found:
			kinds.get_or_add(kind.get_string(1), {})
	return { "error": "", "problems": [], "kinds": kinds }


func _doubt_kind(node: Node, warnings: PackedStringArray) -> void:
	var kind := str(node.get(&"kind"))
	var kinds := kinds_for(node)
	var world := edited_world()
	var is_dressing := node is DenizenNpc and (world == null or world.level_source == DenizenWorld.LEVEL_PROJECT)
	if kind.is_empty() and not is_dressing:
		warnings.append("Choose a kind.")
	elif kind and kinds and kind not in kinds and not (kind.begins_with("npc_") or kind.begins_with("monster_")):
		var likeliest := kinds[0]
		for known: String in kinds:
			likeliest = known if known.similarity(kind) > likeliest.similarity(kind) else likeliest
		warnings.append("There is no kind `%s`. Did you mean `%s`?" % [kind, likeliest])
	var route := node.get(&"route") as Path3D
	if route and (route.curve == null or route.curve.point_count < 2):
		warnings.append("Its route needs two points or more.")


func _doubt_body(node: Node, warnings: PackedStringArray) -> void:
	var body := node.get_parent()
	if not (body is StaticBody3D or body is RigidBody3D or body is CSGShape3D):
		warnings.append("Make it a child of the body that moves, such as an AnimatableBody3D.")
	elif node is DenizenPlatform and (node as DenizenPlatform).stops.is_empty():
		warnings.append("Give it a stop to go to.")


## A body's origin is often at its middle, and a node there would float.
func _doubt_feet(node: Node3D, warnings: PackedStringArray) -> void:
	var lowest := INF
	for sibling: Node in node.get_parent().get_children() if node.get_parent() is PhysicsBody3D else []:
		var collider := sibling as CollisionShape3D
		if collider and collider.shape:
			lowest = minf(lowest, (collider.transform * collider.shape.get_debug_mesh().get_aabb()).position.y)
	if is_finite(lowest) and absf(node.position.y - lowest) > 0.3:
		warnings.append("It marks the feet, and the body's collider ends at y = %.2f. Move it there." % lowest)


func _doubt_animation(npc: DenizenNpc, warnings: PackedStringArray) -> void:
	var player := npc.animation_player
	var clips := Array(kind_of(npc).get("clips", []))
	# One scene may dress several kinds, so only a near miss of a clip is a slip.
	for key: StringName in npc.animation_names:
		for clip: String in [] if str(key) in clips else clips:
			if clip.similarity(key) > 0.6 and clip.rstrip("0123456789") != str(key).rstrip("0123456789"):
				warnings.append("`animation_names` has `%s`, which is no clip. Did you mean `%s`?" % [key, clip])
				break
	if player == null or npc.animation_tree:
		return
	var known := Array(player.get_animation_list()).map(_folded)
	for title: StringName in npc.animation_names.values():
		if str(title) and _folded(title) not in known:
			warnings.append("`animation_names` has `%s`, which is no animation." % title)
	if &"*" in npc.animation_names:
		return
	var lacking: PackedStringArray = []
	for clip: String in kind_of(npc).get("clips", []):
		var wanted := str(npc.animation_names.get(clip, clip))
		if wanted and _folded(wanted) not in known:
			lacking.append(clip)
	if lacking:
		warnings.append("These clips have no animation: %s. Give each one in `animation_names`, or an empty name." % ", ".join(lacking))


static func _folded(title: String) -> String:
	var last := title.replace("|", "/").get_file().to_lower().trim_suffix("-loop")
	return last.replace("_", "").replace("-", "").replace(" ", "")
