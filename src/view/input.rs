//! Mends what `bevy_egui` tells egui of the pointer.

use bevy::{prelude::*, window::CursorLeft};
use bevy_egui::{EguiInput, EguiPreUpdateSet, egui::Event};

use super::dialogs::Dialog;

pub fn plugin(app: &mut App) {
    app.add_systems(
        PreUpdate,
        let_the_pointer_go.after(EguiPreUpdateSet::ProcessInput).before(EguiPreUpdateSet::BeginPass),
    );
}

/// A tooltip stays for as long as egui has the pointer over its widget: after it has left the window, which is not
/// reported, or under a dialog that a key has opened.
fn let_the_pointer_go(
    mut input: Single<&mut EguiInput>,
    mut left: MessageReader<CursorLeft>,
    (window, buttons): (Single<&Window>, Res<ButtonInput<MouseButton>>),
    (dialog, mut was_open): (Res<Dialog>, Local<bool>),
) {
    let open = !matches!(*dialog, Dialog::None);
    let opened = !std::mem::replace(&mut *was_open, open) && open;
    let gone = left.read().count() > 0 && window.cursor_position().is_none();
    if (opened || gone) && buttons.get_pressed().len() == 0 {
        input.events.push(Event::PointerGone);
    }
}
