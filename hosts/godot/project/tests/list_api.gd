## Writes all that scripts and scenes can rely on in the add-on's classes to the file that is named.
extends SceneTree


func _initialize() -> void:
	var lines: PackedStringArray = []
	var titles := ClassDB.get_class_list()
	titles.sort()
	for title: String in titles:
		if title.begins_with("Denizen"):
			lines.append_array(_describe(title))
	FileAccess.open(OS.get_cmdline_user_args()[0], FileAccess.WRITE).store_string("\n".join(lines))
	quit()


func _describe(title: String) -> PackedStringArray:
	var members: PackedStringArray = []
	for constant: String in ClassDB.class_get_integer_constant_list(title, true):
		members.append("    const %s = %d" % [constant, ClassDB.class_get_integer_constant(title, constant)])
	for property: Dictionary in ClassDB.class_get_property_list(title, true):
		if not property.usage & PROPERTY_USAGE_GROUP:
			members.append("    " + _property(title, property))
	for method: Dictionary in ClassDB.class_get_method_list(title, true):
		var prefix := "static func" if method.flags & METHOD_FLAG_STATIC else "func"
		members.append("    %s %s -> %s" % [prefix, _signature(method), _type(method.return)])
	for emitted: Dictionary in ClassDB.class_get_signal_list(title, true):
		members.append("    signal " + _signature(emitted))
	members.sort()
	var prefix := "class" if ClassDB.can_instantiate(title) else "abstract class"
	members.insert(0, "%s %s extends %s" % [prefix, title, ClassDB.get_parent_class(title)])
	members.append("")
	return members


func _property(title: String, property: Dictionary) -> String:
	var line := "var %s: %s" % [property.name, _type(property)]
	if property.usage & PROPERTY_USAGE_STORAGE:
		# A scene leaves out a value that is the default, so that must not change either.
		var default: Variant = ClassDB.class_get_property_default_value(title, property.name)
		line += " = %s, exported" % var_to_str(default).replace("\n", "")
	if ClassDB.class_get_property_setter(title, property.name).is_empty():
		line += ", read-only"
	return line


func _signature(method: Dictionary) -> String:
	var arguments: PackedStringArray = []
	var given: Array = method.args
	var defaults: Array = method.default_args
	var first_optional := given.size() - defaults.size()
	for index: int in given.size():
		var text := "%s: %s" % [given[index].name, _type(given[index])]
		if index >= first_optional:
			text += " = " + var_to_str(defaults[index - first_optional])
		arguments.append(text)
	return "%s(%s)" % [method.name, ", ".join(arguments)]


func _type(value: Dictionary) -> String:
	if value.class_name != &"":
		return value.class_name
	if value.type == TYPE_NIL:
		return "Variant" if value.usage & PROPERTY_USAGE_NIL_IS_VARIANT else "void"
	if value.hint in [PROPERTY_HINT_ARRAY_TYPE, PROPERTY_HINT_DICTIONARY_TYPE]:
		return "%s[%s]" % [type_string(value.type), value.hint_string]
	return type_string(value.type)
