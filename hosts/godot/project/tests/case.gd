## What the tests share: checks, and a small level with a world that is stepped by hand.
extends Node3D

const KINDS := "res://tests/kinds.luau"
const OUTPOST := "res://../../../examples/outpost"

var errors: Log
var failures: PackedStringArray = []
var checks := 0


class Log extends Logger:
	var warnings: PackedStringArray = []
	var _errors: PackedStringArray = []

	func take() -> PackedStringArray:
		var taken := _errors
		_errors = []
		return taken

	func _log_error(
		_function: String, file: String, line: int, code: String, rationale: String,
		_editor_notify: bool, error_type: int, _script_backtraces: Array[ScriptBacktrace]
	) -> void:
		if error_type == ERROR_TYPE_WARNING:
			warnings.append(code + rationale)
		else:
			_errors.append("%s %s (%s:%d)" % [code, rationale, file, line])


func check(holds: bool, what := "it does not hold") -> void:
	checks += 1
	if not holds:
		var callers := get_stack().filter(func(frame: Dictionary) -> bool: return "/cases/" in frame.source)
		failures.append("line %d: %s" % [callers[0].line, what] if callers else what)


func same(got: Variant, wanted: Variant) -> void:
	check(got == wanted, "got %s, not %s" % [got, wanted])


func near(got: Vector3, wanted: Vector3, within := 0.3) -> void:
	check(got.distance_to(wanted) <= within, "%s is not within %s of %s" % [got, within, wanted])


## A call gave `wanted`, and logged exactly one error, which holds `words`.
func refused(got: Variant, wanted: Variant, words: String) -> void:
	same(got, wanted)
	logged(words)


func logged(words: String) -> void:
	var taken := errors.take()
	check(taken.size() == 1 and words in taken[0], "logged %s, not one error with `%s`" % [taken, words])


## How many warnings that hold `words` have been logged since this was last asked.
func warned(words: String) -> int:
	var count := Array(errors.warnings).filter(func(warning: String) -> bool: return words in warning).size()
	errors.warnings = []
	return count


## A list that gains the arguments of each emission.
func record(source: Signal) -> Array[Array]:
	var emissions: Array[Array] = []
	source.connect(func(...arguments: Array) -> void: emissions.append(arguments))
	return emissions


func add_shape(shape: Shape3D, at: Vector3, body: PhysicsBody3D = StaticBody3D.new()) -> PhysicsBody3D:
	var collider := CollisionShape3D.new()
	collider.shape = shape
	body.add_child(collider)
	body.position = at
	add_child(body)
	return body


func add_box(size: Vector3, at: Vector3, body: PhysicsBody3D = StaticBody3D.new()) -> PhysicsBody3D:
	var box := BoxShape3D.new()
	box.size = size
	return add_shape(box, at, body)


func add_floor() -> void:
	add_box(Vector3(24, 1, 24), Vector3(0, -0.5, 0))


## Across the middle, from z = -4 to 4.
func add_wall() -> PhysicsBody3D:
	return add_box(Vector3(1, 3, 8), Vector3(0, 1.5, 0))


## One that is not in the tree yet.
func new_world() -> DenizenWorld:
	var world := DenizenWorld.new()
	world.name = "World"
	world.scripts = [KINDS]
	world.auto_advance = false
	return world


func start(world := new_world()) -> DenizenWorld:
	add_child(world, true)
	return world


func field() -> DenizenWorld:
	add_floor()
	return start()


func outpost() -> DenizenWorld:
	var world := new_world()
	world.project_path = OUTPOST
	world.level_source = DenizenWorld.LEVEL_PROJECT
	return start(world)


func new_npc(kind: String, at := Vector3.ZERO) -> DenizenNpc:
	var npc := DenizenNpc.new()
	npc.kind = kind
	npc.position = at
	return npc


func add_npc(kind: String, at := Vector3.ZERO, parent: Node = self) -> DenizenNpc:
	var npc := new_npc(kind, at)
	parent.add_child(npc, true)
	return npc


func add_player(at: Vector3) -> DenizenActor:
	var actor := DenizenActor.new()
	actor.position = at
	add_child(actor, true)
	return actor


func npc_scene() -> PackedScene:
	var npc := DenizenNpc.new()
	var scene := PackedScene.new()
	scene.pack(npc)
	npc.free()
	return scene


func run(world: DenizenWorld, seconds: float) -> void:
	for _tick: int in roundi(seconds * 30):
		world.step()


func frames(count: int) -> void:
	for _frame: int in count:
		await get_tree().physics_frame
