//! Lets the window sleep while nothing moves.

use std::time::Duration;

use bevy::{
    prelude::*,
    window::{RequestRedraw, WindowEvent},
    winit::{UpdateMode, WinitSettings},
};

/// How long it stays awake after the last stir, as a change of screen or a new texture takes some frames to show.
const LINGER: Duration = Duration::from_millis(500);
const LINGER_FRAMES: u32 = 8;

pub fn plugin(app: &mut App) {
    app.add_systems(Last, doze);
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
