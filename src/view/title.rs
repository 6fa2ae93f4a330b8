//! The title screen.

use std::path::PathBuf;

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, Button, Key, Ui, UiBuilder, vec2},
};

use super::{
    Draw, Request, Requests, Screen,
    dialogs::Dialog,
    library,
    theme::{CARD, CREAM, GOLD, MUTED},
    widgets::{backdrop, card, gold, heading, muted, pressed, screen, text},
};
use crate::{
    content::{Recipe, Source, Text, shipped_levels},
    journey::store,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Doorstep>()
        .add_systems(OnEnter(Screen::Title), look_about)
        .add_systems(EguiPrimaryContextPass, show_title.in_set(Draw::Screen).run_if(in_state(Screen::Title)));
}

/// What the title screen offers.
#[derive(Resource, Default)]
struct Doorstep {
    /// The newest save and what is in it, unless that game is over.
    latest: Option<(PathBuf, String)>,
    /// The shipped levels, the first to play first, each with its name and summary.
    levels: Vec<(Source, Text, Text)>,
}

fn look_about(mut doorstep: ResMut<Doorstep>) {
    doorstep.latest = library::saves().into_iter().next().and_then(|(path, _)| match store::load(&path) {
        Ok(save) => save.outcome.is_none().then(|| (path, save.summary())),
        Err(_) => Some((path, "The last save cannot be read".into())),
    });
    doorstep.levels = shipped_levels()
        .filter_map(|level| level.blurb().map(|(name, summary)| (level, name, summary)))
        .collect();
    doorstep.levels.sort_by_key(|(level, ..)| (level.name() != "first-light", level.name() != "far-west"));
}

fn show_title(
    mut contexts: EguiContexts,
    doorstep: Res<Doorstep>,
    editor: Option<Res<super::editor::Editor>>,
    mut requests: ResMut<Requests>,
) -> Result {
    let ui = &mut screen(contexts.ctx_mut()?);
    let whole = ui.max_rect();
    // A game that is about to open needs no title.
    if !requests.is_empty() {
        return Ok(());
    }
    backdrop(ui, "scenes/title", whole);
    let corner = egui::pos2(whole.width() * 0.81 - 200.0, (whole.height() - 750.0).max(10.0) / 2.0);
    ui.scope_builder(
        UiBuilder::new().max_rect(egui::Rect::from_min_size(corner, vec2(400.0, 780.0))),
        |ui| {
            ui.label(heading("SIXMILE", 60.0).color(GOLD).extra_letter_spacing(7.0));
            ui.label(text(
                "The Wall has fallen, and the Shadow is walking east. Go west, and light the Towers.",
                15.0,
                CREAM,
            ));
            ui.add_space(4.0);
            if let Some((path, about)) = &doorstep.latest {
                if gold(ui, "Continue", about, vec2(400.0, 54.0)).clicked() || pressed(ui, Key::Space) {
                    requests.push(Request::Open(path.clone(), Screen::Play));
                }
                ui.add_space(4.0);
            }
            for (index, level) in doorstep.levels.iter().enumerate() {
                show_level(ui, level, index == 0 && doorstep.latest.is_none(), &mut requests);
            }
            ui.horizontal(|ui| {
                let back = editor.is_some().then_some(("The editor", Request::Go(Screen::Editor)));
                let made = [
                    ("New expedition", Request::Show(Dialog::new_level())),
                    ("Open a file", Request::Show(Dialog::open())),
                ];
                let width = if back.is_some() { 128.0 } else { 197.0 };
                for (label, request) in made.into_iter().chain(back) {
                    requests.extend(
                        ui.add_sized([width, 34.0], Button::new(heading(label, 12.0)))
                            .clicked()
                            .then_some(request),
                    );
                }
            });
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 0.0;
                let links = [
                    ("Saved journeys", Request::Show(Dialog::Saves(None))),
                    ("Rulebook", Request::Show(Dialog::rule(""))),
                    ("Settings", Request::Show(Dialog::Settings(None))),
                    #[cfg(not(target_family = "wasm"))]
                    ("Quit", Request::Quit),
                ];
                for (label, request) in links {
                    requests.extend(
                        ui.add(Button::new(text(label, 14.0, CREAM)).frame_when_inactive(false))
                            .clicked()
                            .then_some(request),
                    );
                }
            });
            ui.label(text("Drop a map, a level or a save on this window to open it.", 11.0, MUTED));
        },
    );
    Ok(())
}

fn show_level(
    ui: &mut Ui,
    (level, name, summary): &(Source, Text, Text),
    first: bool,
    requests: &mut Requests,
) {
    card().fill(CARD.gamma_multiply(0.92)).inner_margin(10).show(ui, |ui| {
        ui.spacing_mut().item_spacing = vec2(2.0, 3.0);
        ui.set_width(ui.available_width());
        ui.label(heading(&**name, 16.0));
        ui.label(muted(&**summary));
        ui.horizontal(|ui| {
            let (files, size) = (|| Recipe::of(level.clone()), vec2(96.0, 28.0));
            let set_out = if first {
                gold(ui, "Set out", "", size)
            } else {
                ui.add_sized(size, Button::new(heading("Set out", 13.0)))
            };
            if set_out.clicked() || first && pressed(ui, Key::Space) {
                requests.push(Request::Muster(files()));
            }
            let tools = [
                ("Plan", "For a game master: plan a route. Shows the whole map.", Request::Survey(files())),
                (
                    "Record",
                    "For a game master: set down a journey hex by hex. Shows the whole map.",
                    Request::SetDown(files()),
                ),
                (
                    "Playtest",
                    "For a designer: change the rules in the lab. Shows the whole map.",
                    Request::Lab(files()),
                ),
                ("Edit", "Change a copy of it. Shows the whole map.", Request::Edit(files())),
            ];
            for (label, tip, request) in tools {
                if ui.add(Button::new(muted(label)).frame_when_inactive(false)).on_hover_text(tip).clicked() {
                    requests.push(request);
                }
            }
        });
    });
}
