//! Shortcuts. Code names each by its usual key, which the player may have replaced.

use std::{collections::BTreeMap, sync::Arc};

use bevy_egui::egui::{Context, Id, Key, Memory, Modifiers, Ui};

/// The key that stands in for each one replaced.
#[derive(Clone, Default)]
pub struct Bindings(Arc<BTreeMap<Key, Key>>);

impl Bindings {
    pub fn of(names: &BTreeMap<String, String>) -> Self {
        Self(Arc::new(
            names.iter().filter_map(|(usual, own)| Key::from_name(usual).zip(Key::from_name(own))).collect(),
        ))
    }

    pub fn install(self, ctx: &Context) {
        ctx.data_mut(|data| data.insert_temp(Id::NULL, self));
    }
}

/// The key that does what this one usually does.
pub fn bound(ui: &Ui, usual: Key) -> Key {
    ui.data(|data| data.get_temp::<Bindings>(Id::NULL)?.0.get(&usual).copied()).unwrap_or(usual)
}

/// A list of usual keys, such as `C, F, X`, as the player has them.
pub fn as_bound(ui: &Ui, usual: &str) -> String {
    let own = |word: &str| {
        let name = word.trim_end_matches([' ', ',']);
        let key = Key::from_name(name).filter(|&key| bound(ui, key) != key && !usual.contains("Ctrl"));
        key.map_or(word.to_owned(), |key| word.replace(name, bound(ui, key).name()))
    };
    usual.split_inclusive(' ').map(own).collect()
}

/// Whether keys go to the screen, rather than to a dialog or to a field being typed in.
pub fn has_keys(ui: &Ui) -> bool {
    !ui.ctx().text_edit_focused() && ui.memory(|memory| memory.is_above_modal_layer(ui.layer_id()))
}

/// Keeps the gold action's key for that alone: egui would also press whichever button Tab has picked.
pub(super) fn reserve_gold_key(ui: &Ui) {
    let key = bound(ui, Key::Space);
    if !ui.ctx().text_edit_focused() && ui.input(|input| input.key_pressed(key)) {
        ui.memory_mut(Memory::stop_text_input);
    }
}

/// Whether a shortcut was pressed.
pub fn pressed(ui: &Ui, usual: Key) -> bool {
    let key = bound(ui, usual);
    has_keys(ui) && ui.input_mut(|input| input.consume_key(Modifiers::NONE, key))
}

/// The number keys, from 1.
pub fn number_key(index: usize) -> Option<Key> {
    Key::from_name(&(index + 1).to_string())
}
