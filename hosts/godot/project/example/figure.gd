## Stands for any NPC: a capsule of its size, whose AnimationPlayer has a few of the clips that kinds play.
extends DenizenNpc

const COLOURS: Dictionary[String, Color] = {
	"melon": Color.LIME_GREEN,
	"soldier": Color.ROYAL_BLUE,
	"medic": Color.WHITE,
	"skeleton": Color.KHAKI,
	"pit_drone": Color.ORANGE_RED,
}

@onready var _shape: Node3D = $Shape
@onready var _trunk: MeshInstance3D = $Shape/Pose/Trunk
@onready var _label: Label3D = $Label


func _ready() -> void:
	var status := get_status()
	var material := StandardMaterial3D.new()
	material.albedo_color = COLOURS.get(status.kind, Color.ORCHID)
	_trunk.material_override = material
	_shape.scale = Vector3(status.radius * 2.0, status.height / 2.0, status.radius * 2.0)
	_label.offset.y = -24.0


func _process(_delta: float) -> void:
	if id == 0:
		return
	var status := get_status()
	_label.text = "%s (%d)\n%s" % [status.name, ceili(status.health), status.state]
