## The 3D editor's buttons, for a scene that has a world: the navmesh's preview, and the checks.
@tool
extends HBoxContainer

const Adviser := preload("adviser.gd")

const CHECKS: Dictionary[String, StringName] = { "Check": &"check", "Run Tests": &"run_tests", "Playtest": &"playtest" }
## Metres by which the preview is lifted off the floor.
const LIFT := 0.05

var adviser: Adviser

var _preview: MeshInstance3D


func _init() -> void:
	var button := Button.new()
	button.text = "Bake Navmesh"
	button.theme_type_variation = &"FlatButton"
	button.tooltip_text = "Shows where Denizen's NPCs can walk. The game then starts with this bake."
	button.pressed.connect(bake)
	add_child(button)
	var menu := MenuButton.new()
	menu.text = "Denizen"
	menu.theme_type_variation = &"FlatMenuButton"
	menu.flat = false
	for title: String in CHECKS.keys() + ["Hide Navmesh"]:
		menu.get_popup().add_item(title)
	menu.get_popup().index_pressed.connect(_choose)
	add_child(menu)


func _ready() -> void:
	var timer := Timer.new()
	timer.autostart = true
	timer.timeout.connect(func() -> void: visible = adviser.edited_world() != null)
	add_child(timer)


func bake() -> void:
	_hide_preview()
	var world := adviser.edited_world()
	var survey := world.survey(true)
	var faces: PackedVector3Array = survey.get("navmesh", [])
	if faces.is_empty():
		_toast(survey.error if survey.error else "There is nowhere to walk.", false)
		return
	var arrays := []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = Transform3D(Basis(), Vector3.UP * LIFT) * faces
	var mesh := ArrayMesh.new()
	mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
	var material := StandardMaterial3D.new()
	material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	material.albedo_color = Color(0.0, 0.4, 0.8, 0.5)
	_preview = MeshInstance3D.new()
	_preview.mesh = mesh
	_preview.material_override = material
	# With no owner it is not saved with the scene.
	world.add_child(_preview, false, INTERNAL_MODE_BACK)


func _hide_preview() -> void:
	if is_instance_valid(_preview):
		_preview.free()


func _choose(index: int) -> void:
	if index == CHECKS.size():
		_hide_preview()
		return
	var title: String = CHECKS.keys()[index]
	var report: Dictionary = adviser.edited_world().call(CHECKS[title])
	print("\n".join(report.lines))
	_toast("%s: %s. The Output panel has the details." % [title, "passed" if report.passed else "failed"], report.passed)


func _toast(words: String, is_well: bool) -> void:
	EditorInterface.get_editor_toaster().push_toast(words, EditorToaster.SEVERITY_INFO if is_well else EditorToaster.SEVERITY_ERROR)
