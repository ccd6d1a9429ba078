## The debugger's Denizen tab: what each NPC of the running game is doing, and why.
@tool
extends EditorDebuggerPlugin

const COLUMNS: PackedStringArray = ["NPC", "Kind", "Health", "Doing", "Because"]

var tabs: Dictionary[int, Tab] = {}


class Tab extends VBoxContainer:
	var session: EditorDebuggerSession
	var filter := LineEdit.new()
	var table := Tree.new()
	var chosen := Label.new()

	func _init() -> void:
		name = "Denizen"
		var row := HBoxContainer.new()
		filter.placeholder_text = "Filter by name or kind"
		filter.size_flags_horizontal = SIZE_EXPAND_FILL
		filter.text_changed.connect(watch.unbind(1))
		row.add_child(filter)
		var inspect := Button.new()
		inspect.text = "Open Inspector"
		inspect.pressed.connect(func() -> void: session.send_message("denizen:inspect", []))
		row.add_child(inspect)
		table.columns = COLUMNS.size()
		table.hide_root = true
		table.column_titles_visible = true
		table.select_mode = Tree.SELECT_ROW
		table.size_flags_vertical = SIZE_EXPAND_FILL
		for column: int in COLUMNS.size():
			table.set_column_title(column, COLUMNS[column])
			table.set_column_expand_ratio(column, 4 if column > 2 else 1)
		table.create_item()
		chosen.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
		for part: Control in [row, table, chosen]:
			add_child(part)
		visibility_changed.connect(watch)

	func watch() -> void:
		if session and session.is_active():
			session.send_message("denizen:watch", [is_visible_in_tree(), filter.text])

	## The selection follows its NPC as rows come and go.
	func list(rows: Array) -> void:
		var selected := table.get_selected().get_text(0) if table.get_selected() else ""
		var items := table.get_root().get_children()
		for spare: TreeItem in items.slice(rows.size()):
			spare.free()
		for index: int in rows.size():
			var item := items[index] if index < items.size() else table.create_item()
			for column: int in COLUMNS.size():
				item.set_text(column, rows[index][column])
			if rows[index][0] == selected:
				item.select(0)
				chosen.text = "%s is doing %s, because %s." % [selected, rows[index][3], rows[index][4]]


func _has_capture(prefix: String) -> bool:
	return prefix == "denizen"


func _setup_session(id: int) -> void:
	tabs[id] = Tab.new()
	tabs[id].session = get_session(id)
	get_session(id).add_session_tab(tabs[id])


func _capture(message: String, data: Array, id: int) -> bool:
	match message:
		"denizen:ready":
			tabs[id].watch()
		"denizen:npcs":
			tabs[id].list(data)
		"denizen:inspector" when data[0]:
			OS.shell_open(data[0])
		"denizen:inspector":
			tabs[id].chosen.text = data[1]
	return true
