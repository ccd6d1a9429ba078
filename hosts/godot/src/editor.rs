//! The way in for the editor's side of the add-on, which is GDScript under `addons/denizen/editor`.

use godot::classes::{EditorPlugin, Engine, GDScript, IEditorPlugin};
use godot::prelude::*;
use godot::register::info::{PropertyHint, PropertyHintInfo, PropertyInfo};

/// The engine's metadata under which that side leaves the object that answers for nodes.
const ADVISER: &str = "denizen_adviser";

/// A plugin in a library needs no switching on, so an export cannot be made without it.
#[derive(GodotClass)]
#[class(init, tool, base = EditorPlugin, internal)]
struct DenizenEditor {
    base: Base<EditorPlugin>,
}

#[godot_api]
impl IEditorPlugin for DenizenEditor {
    fn enter_tree(&mut self) {
        if let Some(plugin) = instance_of("editor/plugin.gd") {
            self.base_mut().add_child(&plugin);
        }
    }
}

/// A node of one of the add-on's scripts, which lie beside its `.gdextension`.
pub fn instance_of(script: &str) -> Option<Gd<Node>> {
    let extensions = godot::classes::GDExtensionManager::singleton().get_loaded_extensions();
    let ours = extensions.as_slice().iter().find(|path| path.ends_with("denizen.gdextension"))?;
    let mut script = try_load::<GDScript>(&ours.get_base_dir().path_join(script)).ok()?;
    script.instantiate(&[]).try_to().ok()
}

pub fn is_editing() -> bool {
    Engine::singleton().is_editor_hint()
}

fn ask(question: &str, node: &Gd<impl Inherits<Node>>) -> PackedStringArray {
    let engine = Engine::singleton();
    let adviser = engine.has_meta(ADVISER).then(|| engine.get_meta(ADVISER).try_to::<Gd<Object>>().ok());
    let answer = adviser.flatten().map(|mut adviser| adviser.call(question, vslice![node.clone().upcast()]));
    answer.and_then(|answer| answer.try_to().ok()).unwrap_or_default()
}

pub fn warnings_for(node: &Gd<impl Inherits<Node>>) -> PackedStringArray {
    ask("warnings_for", node)
}

/// Makes `kind` a list, which may still be typed in.
pub fn suggest_kinds(node: &Gd<impl Inherits<Node>>, property: &mut PropertyInfo) {
    if property.property_name == "kind" && is_editing() {
        let hint_string = GString::from(",").join(&ask("kinds_for", node));
        property.hint_info = PropertyHintInfo { hint: PropertyHint::ENUM_SUGGESTION, hint_string };
    }
}
