//! Opening a file, saying what a map's names mean, and the question before unsaved work is lost.

use std::path::PathBuf;

use bevy_egui::egui::{
    Align, Button, ComboBox, Grid, Key, Layout, ScrollArea, TextEdit, TextWrapMode, Ui, vec2,
};

use super::{Dialog, frame};
use crate::{
    content::{Content, Legend, Meaning, Reading},
    view::{
        Request, Requests, library,
        session::Purpose,
        theme::{CREAM, RED},
        widgets::{gold, muted, text},
    },
};

/// A folder being looked through.
#[derive(Clone, Debug, Default)]
pub struct Browser {
    typed: String,
    /// What is in it, folders first, once it has been read.
    listing: Option<Vec<(PathBuf, bool)>>,
}

impl Browser {
    fn go(&mut self, folder: &std::path::Path) {
        (self.typed, self.listing) = (folder.display().to_string(), Some(library::listing(folder)));
    }
}

pub fn browse(ui: &Ui, browser: &mut Browser, requests: &mut Requests) {
    let [(_, first), ..] = library::places();
    if browser.listing.is_none() {
        browser.go(&first);
    }
    frame(ui, "Open a level, a map or a save", 620.0, requests, |ui, requests| {
        let mut next = None;
        ui.horizontal(|ui| {
            let up = PathBuf::from(&browser.typed).parent().map(|parent| ("Up", parent.to_owned()));
            for (label, folder) in library::places().into_iter().chain(up) {
                next = ui.button(label).clicked().then_some(folder).or(next.take());
            }
        });
        let field = ui.add(TextEdit::singleline(&mut browser.typed).margin(6).desired_width(f32::INFINITY));
        if field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) {
            match PathBuf::from(browser.typed.trim().trim_matches('"')) {
                folder if folder.is_dir() => next = Some(folder),
                file => requests.push(Request::Bring(file, Purpose::Play, None)),
            }
        }
        let listing = browser.listing.as_deref().unwrap_or_default();
        ScrollArea::vertical().max_height(380.0).min_scrolled_height(380.0).auto_shrink(false).show_rows(
            ui,
            28.0,
            listing.len(),
            |ui, rows| {
                for (path, is_folder) in &listing[rows] {
                    let name = path.file_name().unwrap_or_default().to_string_lossy();
                    ui.allocate_ui_with_layout(
                        vec2(ui.available_width(), 28.0),
                        Layout::right_to_left(Align::Center),
                        |ui| {
                            for (label, purpose) in [("Edit", Purpose::Edit), ("Play", Purpose::Play)]
                                .into_iter()
                                .filter(|_| !is_folder)
                            {
                                requests.extend(
                                    ui.button(label)
                                        .clicked()
                                        .then(|| Request::Bring(path.clone(), purpose, None)),
                                );
                            }
                            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                                ui.style_mut().wrap_mode = Some(TextWrapMode::Truncate);
                                if !is_folder {
                                    ui.add_space(10.0);
                                    ui.label(name);
                                } else if ui
                                    .add(
                                        Button::new(muted(format!("{name} ›")).size(13.0))
                                            .frame_when_inactive(false),
                                    )
                                    .clicked()
                                {
                                    next = Some(path.clone());
                                }
                            });
                        },
                    );
                }
            },
        );
        ui.label(muted("Sixmile reads Text Mapper, Tiled and Worldographer maps. A file can also be dropped on the window."));
        if let Some(folder) = next {
            browser.go(&folder);
        }
    });
}

/// A map whose names are being given meanings.
#[derive(Clone, Debug)]
pub struct Naming {
    path: PathBuf,
    purpose: Purpose,
    names: Vec<Reading>,
    meanings: Vec<Meaning>,
}

impl Naming {
    pub fn new(path: PathBuf, purpose: Purpose, mut names: Vec<Reading>, content: &Content) -> Self {
        names.sort_by_key(|reading| reading.meaning.is_some());
        names.truncate(500);
        Self { path, purpose, names, meanings: Meaning::all(content).collect() }
    }
}

pub fn legend(ui: &Ui, naming: &mut Naming, requests: &mut Requests) {
    frame(ui, "What do this map's names mean?", 560.0, requests, |ui, requests| {
        ui.label(muted("Ground that is left unknown shows in pink, and can be walked at Density 3."));
        ScrollArea::vertical().max_height(440.0).min_scrolled_height(440.0).auto_shrink([false, true]).show(
            ui,
            |ui| {
                Grid::new("names").spacing([14.0, 4.0]).show(ui, |ui| {
                    for (index, Reading { name, count, meaning }) in naming.names.iter_mut().enumerate() {
                        ui.label(name.chars().take(40).collect::<String>());
                        ui.label(muted(format!("×{count}")));
                        let now = meaning.as_ref().map_or(text("⚠ unknown", 13.0, RED), |meaning| {
                            text(meaning.to_string(), 13.0, CREAM)
                        });
                        ComboBox::from_id_salt(index).width(150.0).height(420.0).selected_text(now).show_ui(
                            ui,
                            |ui| {
                                for one in &naming.meanings {
                                    ui.selectable_value(meaning, Some(one.clone()), one.to_string());
                                }
                            },
                        );
                        ui.end_row();
                    }
                });
            },
        );
        if gold(ui, "Open it", "", vec2(150.0, 36.0)).clicked() {
            let mut legend = Legend::default();
            for (name, meaning) in
                naming.names.iter().filter_map(|reading| Some((&reading.name, reading.meaning.clone()?)))
            {
                legend.set(name, meaning);
            }
            requests.push(Request::Bring(naming.path.clone(), naming.purpose, Some(legend)));
        }
    });
}

pub fn unsaved(ui: &Ui, next: &Request, requests: &mut Requests) {
    frame(ui, "Save the level first?", 420.0, requests, |ui, requests| {
        ui.label("The level in the editor has changes that are not saved.");
        ui.horizontal(|ui| {
            let next = || Box::new(next.clone());
            requests.extend(
                gold(ui, "Save it", "", vec2(130.0, 34.0))
                    .clicked()
                    .then(|| Request::SaveLevel(Some(next()))),
            );
            for (label, request) in
                [("Discard the changes", Request::Discard(next())), ("Cancel", Request::Show(Dialog::None))]
            {
                requests.extend(
                    ui.add(Button::new(label).min_size(vec2(0.0, 34.0))).clicked().then_some(request),
                );
            }
        });
    });
}
