## Draws bodies, and for a selected node its sight and its route. It also draws spots, stops and doors' hinges.
@tool
extends EditorNode3DGizmoPlugin

const Adviser := preload("adviser.gd")

const SIDES := 24

var adviser: Adviser


func _init() -> void:
	create_material("body", Color(1.0, 0.55, 0.2))
	create_material("sight", Color(1.0, 0.9, 0.3))
	create_material("route", Color(1.0, 0.3, 0.8))


func _get_gizmo_name() -> String:
	return "Denizen"


func _has_gizmo(node: Node3D) -> bool:
	return node.get_class() in Adviser.OURS


func _redraw(gizmo: EditorNode3DGizmo) -> void:
	gizmo.clear()
	var node := gizmo.get_node_3d()
	if node is DenizenSpot:
		_draw(gizmo, "route", _spot(node))
	elif node is DenizenPlatform:
		_draw(gizmo, "route", _stops(node))
	elif node is DenizenDoor:
		_draw(gizmo, "route", [Vector3.DOWN, Vector3.UP, Vector3.ZERO, (node as DenizenDoor).slide])
	elif node is DenizenActor:
		_draw(gizmo, "body", _body((node as DenizenActor).radius, (node as DenizenActor).height, 1.0))
	else:
		var kind := adviser.kind_of(node)
		var height: float = kind.get("height", 1.8)
		var front := -1.0 if node.get(&"use_model_front") else 1.0
		_draw(gizmo, "body", _body(kind.get("radius", 0.4), height, front))
		_draw(gizmo, "route", _route(node))
		if kind and node in EditorInterface.get_selection().get_selected_nodes():
			_draw(gizmo, "sight", _sight(kind.sight_range, kind.sight_cone, height * 0.9, front))


func _draw(gizmo: EditorNode3DGizmo, material: String, lines: PackedVector3Array) -> void:
	if lines:
		gizmo.add_lines(lines, get_material(material, gizmo))
		if material == "body":
			gizmo.add_collision_segments(lines)


## About -Z.
static func _arc(middle: Vector3, radius: float, degrees: float) -> PackedVector3Array:
	var lines: PackedVector3Array = []
	for side: int in SIDES:
		for end: int in [side, side + 1]:
			lines.append(middle + Vector3.FORWARD.rotated(Vector3.UP, deg_to_rad(degrees * (float(end) / SIDES - 0.5))) * radius)
	return lines


static func _body(radius: float, height: float, front: float) -> PackedVector3Array:
	var lines := _arc(Vector3.ZERO, radius, 360.0) + _arc(Vector3.UP * height, radius, 360.0)
	for way: Vector3 in [Vector3.LEFT, Vector3.RIGHT, Vector3.FORWARD, Vector3.BACK]:
		lines.append_array([way * radius, way * radius + Vector3.UP * height])
	var nose := Vector3.FORWARD * front * (radius + 0.4)
	lines.append_array([Vector3.LEFT * radius, nose, Vector3.RIGHT * radius, nose])
	return lines


static func _sight(reach: float, cone: float, height: float, front: float) -> PackedVector3Array:
	var eyes := Vector3.UP * height
	var lines := _arc(eyes, minf(reach, 500.0) * front, cone)
	lines.append_array([eyes, lines[0], eyes, lines[-1]])
	return lines


static func _route(node: Node3D) -> PackedVector3Array:
	var route := node.get(&"route") as Path3D
	var lines: PackedVector3Array = []
	if route == null or route.curve == null or not route.is_inside_tree():
		return lines
	var last := Vector3.ZERO
	var count := route.curve.point_count
	for index: int in count + int(route.curve.closed and count > 2):
		var stop := node.to_local(route.to_global(route.curve.get_point_position(index % count)))
		lines.append_array([last, stop] as PackedVector3Array + _arc(stop, 0.2, 360.0))
		last = stop
	return lines


static func _spot(spot: DenizenSpot) -> PackedVector3Array:
	var lines := _arc(Vector3.ZERO, maxf(spot.ring, 0.35), 360.0)
	lines.append_array([Vector3.LEFT * 0.35, Vector3.FORWARD * 0.7, Vector3.RIGHT * 0.35, Vector3.FORWARD * 0.7])
	return lines


static func _stops(platform: DenizenPlatform) -> PackedVector3Array:
	var lines: PackedVector3Array = []
	var last := Vector3.ZERO
	for offset: Vector3 in platform.stops:
		var stop := platform.to_local(platform.global_position + offset)
		lines.append_array([last, stop] as PackedVector3Array + _arc(stop, 0.5, 360.0))
		last = stop
	return lines
