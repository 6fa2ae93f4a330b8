//! Lets the window sleep while nothing moves.

use std::time::Duration;

use bevy::{
    prelude::*,
    window::{RequestRedraw, WindowEvent},
    winit::{UpdateMode, WinitSettings},
};
use bevy_egui::{
    EguiInput, EguiPreUpdateSet,
    egui::{Event, Modifiers},
};

/// How long it stays awake after the last stir, as a change of screen or a new texture takes some frames to show.
const LINGER: Duration = Duration::from_millis(500);
const LINGER_FRAMES: u32 = 8;

pub fn plugin(app: &mut App) {
    let hush = drop_old_news.after(EguiPreUpdateSet::ProcessInput).before(EguiPreUpdateSet::BeginPass);
    app.add_systems(PreUpdate, hush).add_systems(Last, doze);
}

/// `bevy_egui` reports the modifier keys in every frame, and egui answers any event by asking for another.
fn drop_old_news(mut input: Single<&mut EguiInput>, mut held: Local<Modifiers>) {
    input.events.retain(|event| match event {
        Event::ModifiersChanged(now) => std::mem::replace(&mut *held, *now) != *now,
        _ => true,
    });
}

fn doze(
    (mut redraws, mut events): (MessageReader<RequestRedraw>, MessageReader<WindowEvent>),
    time: Res<Time<Real>>,
    mut stirred: Local<(Duration, u32)>,
    mut settings: ResMut<WinitSettings>,
) {
    let (at, frames_since) = &mut *stirred;
    *frames_since = frames_since.saturating_add(1);
    if redraws.read().count() + events.read().count() > 0 {
        (*at, *frames_since) = (time.elapsed(), 0);
    }
    let awake = *frames_since < LINGER_FRAMES || time.elapsed() < *at + LINGER;
    let mode =
        if awake { UpdateMode::Continuous } else { UpdateMode::reactive_low_power(Duration::from_mins(1)) };
    *settings = WinitSettings { focused_mode: mode, unfocused_mode: mode };
}
