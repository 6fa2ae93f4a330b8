//! A new expedition, on a generated map.

use bevy_egui::egui::{Button, DragValue, Key, Ui, vec2};

use super::frame;
use crate::{
    content::{Difficulty, Seedling},
    view::{
        Request, Requests,
        session::{Purpose, fresh_seed},
        widgets::{caption, gold, pick, pressed},
    },
};

const SIZES: [(&str, [i32; 2]); 3] =
    [("One Tower", [16, 12]), ("Two Towers", [24, 16]), ("Three Towers", Seedling::USUAL)];

pub fn show(ui: &Ui, seedling: &mut Seedling, requests: &mut Requests) {
    frame(ui, "A new expedition", 400.0, requests, |ui, requests| {
        caption(ui, "Size");
        ui.horizontal(|ui| {
            for (label, size) in SIZES {
                pick(ui, [128.0, 30.0], label, size, &mut seedling.size)
                    .on_hover_text(format!("{} by {} hexes", size[0], size[1]));
            }
        });
        caption(ui, "How soon the Shadow comes");
        ui.horizontal(|ui| {
            for &one in Difficulty::ALL {
                pick(ui, [128.0, 30.0], &one.title(), one, &mut seedling.difficulty);
            }
        });
        caption(ui, "Seed");
        ui.horizontal(|ui| {
            ui.add_sized([128.0, 28.0], DragValue::new(&mut seedling.seed));
            if ui.button("Another").clicked() {
                seedling.seed = fresh_seed();
            }
        });
        ui.add_space(8.0);
        ui.horizontal(|ui| {
            if gold(ui, "Make it", "", vec2(190.0, 36.0)).clicked() || pressed(ui, Key::Space) {
                requests.push(Request::Grow(*seedling, Purpose::Play));
            }
            if ui.add(Button::new("Open it in the editor").min_size(vec2(0.0, 36.0))).clicked() {
                requests.push(Request::Grow(*seedling, Purpose::Edit));
            }
        });
    });
}
