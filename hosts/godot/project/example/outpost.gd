## The outpost, from its project folder. Denizen runs the NPCs; this draws the level and what happens in it.
extends Node3D

const Player := preload("player.gd")
const CUTAWAY := preload("cutaway.gdshader")
const CAMERA_OFFSET := Vector3(0, 31, 17)
const LOOK_AHEAD := Vector3(0, 0, -8.5)
const HEADROOM := 2.4
const TRACER_SECONDS := 0.15
const LOG_LINES := 6

var _fixtures: Dictionary[int, AnimatableBody3D] = {}
var _material := ShaderMaterial.new()
var _lines: PackedStringArray = []

@onready var _world: DenizenWorld = $DenizenWorld
@onready var _player: Player = $Player
@onready var _camera: Camera3D = $Camera
@onready var _log: Label = $Log
@onready var _health: Label = $Health


func _ready() -> void:
	_material.shader = CUTAWAY
	_add_solid(StaticBody3D.new(), _world.get_level_faces())
	for fixture: DenizenFixture in _world.get_fixtures():
		if fixture.type != &"link":
			_fixtures[fixture.id] = AnimatableBody3D.new()
			_add_solid(_fixtures[fixture.id], _world.get_fixture_faces(fixture.id))


func _physics_process(delta: float) -> void:
	for id: int in _fixtures:
		_fixtures[id].transform = _world.get_fixture_transform(id)
	var focus := _player.position + LOOK_AHEAD
	_camera.look_at_from_position(focus + CAMERA_OFFSET, focus)
	var ceiling := _player.position.y + HEADROOM
	_material.set_shader_parameter(&"ceiling", ceiling)
	for figure: Node3D in _world.get_children():
		figure.visible = figure.position.y < ceiling
	for projectile: DenizenProjectile in _world.get_projectiles():
		_add_tracer(projectile.position, projectile.position - projectile.velocity * delta)
	_health.text = "Your health: %d" % _world.get_status(_player.actor.id).health


func _unhandled_key_input(event: InputEvent) -> void:
	var key := event as InputEventKey
	if key.pressed and not key.echo and key.keycode == KEY_I:
		var url := _world.attach_inspector()
		_note("The inspector is at " + url if url else DenizenWorld.get_last_error())


func _on_event_occurred(event: DenizenEvent) -> void:
	match event.type:
		&"shot":
			_add_tracer(event.data.from, event.data.to)
		&"damaged":
			_note("%s loses %d health" % [event.name, ceili(event.data.amount)])
		&"died":
			_note("%s dies" % event.name)
		&"speech":
			_note("%s says \"%s\"" % [event.name, event.data.line])


func _note(line: String) -> void:
	_lines.append(line)
	_lines = _lines.slice(-LOG_LINES)
	_log.text = "\n".join(_lines)


func _add_solid(body: PhysicsBody3D, faces: PackedVector3Array) -> void:
	var surface := SurfaceTool.new()
	surface.begin(Mesh.PRIMITIVE_TRIANGLES)
	surface.set_smooth_group(-1)
	for corner: Vector3 in faces:
		surface.add_vertex(corner)
	surface.generate_normals()
	var mesh := MeshInstance3D.new()
	mesh.mesh = surface.commit()
	mesh.material_override = _material
	var collider := CollisionShape3D.new()
	collider.shape = mesh.mesh.create_trimesh_shape()
	body.add_child(mesh)
	body.add_child(collider)
	add_child(body)


func _add_tracer(from: Vector3, to: Vector3) -> void:
	if from.is_equal_approx(to):
		return
	var tracer := $Tracer.duplicate() as MeshInstance3D
	add_child(tracer)
	tracer.look_at_from_position(from.lerp(to, 0.5), to)
	tracer.scale.z = from.distance_to(to)
	tracer.show()
	get_tree().create_timer(TRACER_SECONDS).timeout.connect(tracer.queue_free)
