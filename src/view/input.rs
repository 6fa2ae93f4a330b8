//! Mends what `bevy_egui` tells egui of the pointer and the keys.

use bevy::{prelude::*, window::CursorLeft};
use bevy_egui::{
    EguiInput, EguiPreUpdateSet,
    egui::{Event, Modifiers},
};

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

/// A pointer that has left the window is not reported, and its last tooltip would stay.
fn let_the_pointer_go(
    mut input: Single<&mut EguiInput>,
    mut left: MessageReader<CursorLeft>,
    (window, buttons): (Single<&Window>, Res<ButtonInput<MouseButton>>),
) {
    if left.read().count() > 0 && window.cursor_position().is_none() && buttons.get_pressed().len() == 0 {
        input.events.push(Event::PointerGone);
    }
}
