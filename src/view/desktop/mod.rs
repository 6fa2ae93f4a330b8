//! What only a window on a desktop has: an icon, and files that change under it.

mod reload;

use std::hash::{BuildHasher, RandomState};

use bevy::{ecs::system::NonSendMarker, prelude::*, winit::WINIT_WINDOWS};

use crate::art::Drawing;

pub fn plugin(app: &mut App) {
    app.add_plugins(reload::plugin).add_systems(Update, set_icon.run_if(run_once));
}

/// A seed that is short enough to pass on.
pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(()) % 1_000_000
}

fn set_icon(_: NonSendMarker) {
    let pixels = Drawing::shipped("sites/tower-lit").and_then(|drawing| drawing.render(64));
    let icon =
        pixels.and_then(|pixels| winit::window::Icon::from_rgba(pixels.take_demultiplied(), 64, 64).ok());
    WINIT_WINDOWS
        .with_borrow(|all| all.windows.values().for_each(|window| window.set_window_icon(icon.clone())));
}
