## In a game that the editor is debugging, tells its Denizen tab what each NPC is doing.
extends Node

const PERIOD := 0.25
const MOST_LISTED := 200

var _is_watched := false
var _filter := ""
var _since := 0.0


func _ready() -> void:
	process_mode = PROCESS_MODE_ALWAYS
	EngineDebugger.register_message_capture("denizen", _capture)
	EngineDebugger.send_message("denizen:ready", [])


func _exit_tree() -> void:
	EngineDebugger.unregister_message_capture("denizen")


func _process(delta: float) -> void:
	_since += delta
	if _is_watched and _since >= PERIOD:
		_since = 0.0
		EngineDebugger.send_message("denizen:npcs", _rows())


func _worlds() -> Array[DenizenWorld]:
	var running: Array[DenizenWorld] = []
	for world: DenizenWorld in get_tree().get_nodes_in_group(&"_denizen_worlds"):
		if world.is_running():
			running.append(world)
	return running


func _rows() -> Array:
	var rows := []
	for world: DenizenWorld in _worlds():
		for id: int in world.get_npcs():
			var status := world.get_status(id)
			if _filter.is_empty() or (status.name + " " + status.kind).containsn(_filter):
				var title := "%s #%d" % [status.name if status.name else status.kind, id]
				rows.append([title, status.kind, "%d" % ceili(status.health), " > ".join(status.doing), status.reason])
			if rows.size() == MOST_LISTED:
				return rows
	return rows


func _capture(message: String, data: Array) -> bool:
	if message == "watch":
		_is_watched = data[0]
		_filter = data[1]
	elif message == "inspect" and _worlds():
		var url := _worlds()[0].attach_inspector()
		EngineDebugger.send_message("denizen:inspector", [url, DenizenWorld.get_last_error()])
	return true
