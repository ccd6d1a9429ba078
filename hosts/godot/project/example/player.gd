## An ordinary character. Its DenizenActor is all that NPCs need to see, chase and hit it.
extends CharacterBody3D

const SPEED := 5.0
const JUMP_SPEED := 5.0
const REACH := 2.5

@onready var actor: DenizenActor = $DenizenActor
@onready var _world := actor.find_world()
@onready var _start := position


func _physics_process(delta: float) -> void:
	var way := Input.get_vector(&"ui_left", &"ui_right", &"ui_up", &"ui_down") * SPEED
	velocity = Vector3(way.x, velocity.y, way.y) + get_gravity() * delta
	if way:
		rotation.y = atan2(-way.x, -way.y)
	if is_on_floor() and Input.is_key_pressed(KEY_SPACE):
		velocity.y = JUMP_SPEED
	move_and_slide()


func _unhandled_key_input(event: InputEvent) -> void:
	var key := event as InputEventKey
	if key.pressed and not key.echo and key.keycode == KEY_F:
		_world.make_sound("combat", position, 15.0, actor.id)
		for pose: DenizenPose in _world.get_poses():
			if pose.position.distance_to(position) < REACH:
				_world.damage(pose.id, 20.0, actor.id, "club")


func _on_died(_by: int) -> void:
	_world.resurrect(actor.id)
	_world.teleport(actor.id, _start)
