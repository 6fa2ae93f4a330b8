//! Mends what `bevy_egui` tells egui of the pointer and the keys.

use bevy::{prelude::*, window::CursorLeft};
use bevy_egui::{
    EguiInput, EguiPreUpdateSet,
    egui::{Event, Modifiers},
};

use super::dialogs::Dialog;

pub fn plugin(app: &mut App) {
    let mend = (drop_old_news, let_the_pointer_go).chain();
    app.add_systems(
        PreUpdate,
        mend.after(EguiPreUpdateSet::ProcessInput).before(EguiPreUpdateSet::BeginPass),
    );
}

/// The modifier keys are reported in every frame, and egui answers any event by asking for another.
fn drop_old_news(mut input: Single<&mut EguiInput>, mut held: Local<Modifiers>) {
    input.events.retain(|event| match event {
        Event::ModifiersChanged(now) => std::mem::replace(&mut *held, *now) != *now,
        _ => true,
    });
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
