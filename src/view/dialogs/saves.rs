//! The list of saves.

use std::{path::PathBuf, time::Duration};

use bevy_egui::egui::{Align, Layout, ScrollArea, Ui};

use super::frame;
use crate::{
    journey::store,
    rules::journal::words::count,
    view::{
        Request, Requests, Screen, library,
        widgets::{card, heading, muted},
    },
};

const ROW: f32 = 54.0;

/// Each save with when it was written, and what is in it once its row has been seen.
pub type Shelf = Vec<(PathBuf, Duration, Option<String>)>;

fn age(age: Duration) -> String {
    match age.as_secs() / 60 {
        0 => "just now".into(),
        minutes @ ..120 => format!("{} ago", count(minutes, "minute")),
        minutes @ ..2880 => format!("{} ago", count(minutes / 60, "hour")),
        minutes => format!("{} ago", count(minutes / 1440, "day")),
    }
}

pub fn show(ui: &Ui, shelf: &mut Option<Shelf>, requests: &mut Requests) {
    let shelf = shelf
        .get_or_insert_with(|| library::saves().into_iter().map(|(path, time)| (path, time, None)).collect());
    frame(ui, "Saved journeys", 600.0, requests, |ui, requests| {
        if shelf.is_empty() {
            ui.label("There are none yet. A game saves itself at every decision.");
        }
        ScrollArea::vertical().max_height(430.0).min_scrolled_height(430.0).show_rows(
            ui,
            ROW,
            shelf.len(),
            |ui, rows| {
                for (path, written, about) in &mut shelf[rows] {
                    let about = about.get_or_insert_with(|| {
                        store::load(path).map_or("Cannot be read".into(), |save| save.summary())
                    });
                    let name = if library::is_autosave(path) {
                        "Autosave".into()
                    } else {
                        path.file_stem().unwrap_or_default().to_string_lossy()
                    };
                    card().show(ui, |ui| {
                        ui.allocate_ui_with_layout(
                            [ui.available_width(), ROW - 16.0].into(),
                            Layout::right_to_left(Align::Center),
                            |ui| {
                                for (label, screen) in [("Watch", Screen::Viewer), ("Open", Screen::Play)] {
                                    if ui.button(label).clicked() {
                                        requests.push(Request::Open(path.clone(), screen));
                                    }
                                }
                                ui.vertical(|ui| {
                                    ui.style_mut().wrap_mode = Some(bevy_egui::egui::TextWrapMode::Truncate);
                                    ui.label(heading(&*about, 13.5));
                                    ui.label(muted(format!("{name} · {}", age(*written))));
                                });
                            },
                        );
                    });
                }
            },
        );
        ui.label(muted(format!(
            "They are kept in {}. Drop any other save on the window to open it.",
            library::folder().display()
        )));
    });
}
