//! What opens over a screen: one dialog at a time, and a notice that waits to be read.

mod ending;
mod files;
mod member;
mod menu;
mod new_level;
mod odds;
mod rulebook;
mod saves;
mod settings;
mod stores;

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, Align, Align2, Button, Color32, Key, Layout, Modifiers, ScrollArea, Ui},
};

pub use files::Naming;
pub use member::{first_aid, needs_care};

use super::{
    Draw, Request, Requests, Screen,
    session::Session,
    theme::{CREAM, GOLD, MUTED, RED},
    widgets::{floating, heading, pressed, screen, text},
};
use crate::{
    content::Manifest,
    journey::{Record, Trouble},
    rules::{Journal, Known, party::MemberId},
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Dialog>()
        .init_resource::<Notice>()
        .add_systems(EguiPrimaryContextPass, (show_dialog, show_notice).chain().in_set(Draw::Dialogs));
}

/// The dialog that is open, with whatever has been typed into it.
#[derive(Resource, Clone, Debug, Default)]
pub enum Dialog {
    #[default]
    None,
    Rulebook(rulebook::Place),
    Keys,
    Odds(odds::Calculator),
    Menu {
        name: String,
    },
    Saves(Option<saves::Shelf>),
    Member(MemberId),
    Care,
    Stores,
    Market,
    Ending,
    Open(files::Browser),
    Legend(Naming),
    NewLevel(crate::content::Seedling),
    /// The editor has unsaved work, which this would lose.
    Unsaved(Box<Request>),
    /// The settings, with any key that waits for its replacement.
    Settings(Option<Key>),
}

impl Dialog {
    /// The rulebook, open at a rule, or at its first page if there is no such rule.
    pub fn rule(id: &str) -> Self {
        Self::Rulebook(rulebook::Place::at(id))
    }

    pub fn odds(known: &Known) -> Self {
        Self::Odds(odds::Calculator::new(known))
    }

    pub fn open() -> Self {
        Self::Open(files::Browser::default())
    }

    pub fn new_level() -> Self {
        let (seed, size) = (super::session::fresh_seed(), crate::content::Seedling::USUAL);
        Self::NewLevel(crate::content::Seedling { seed, size, difficulty: default() })
    }

    pub fn menu() -> Self {
        Self::Menu { name: String::new() }
    }
}

/// News or trouble, shown until it is put away.
#[derive(Resource, Clone, Debug, Default)]
pub struct Notice {
    pub title: String,
    pub text: String,
    pub bad: bool,
    /// What can be done about it.
    pub action: Option<(&'static str, Request)>,
    /// Whether it is about a changed file, and so lapses if the file is changed back.
    #[cfg_attr(target_family = "wasm", expect(dead_code, reason = "a browser watches no files"))]
    pub about_files: bool,
}

impl Notice {
    pub fn news(text: String) -> Self {
        Self { text, ..default() }
    }

    pub fn trouble(trouble: &Trouble) -> Self {
        Self { title: "That did not work".into(), text: trouble.to_string(), bad: true, ..default() }
    }
}

/// Draws a dialog's frame and heading. Esc, a right click, or a click outside closes it.
fn frame(
    ui: &Ui,
    title: &str,
    width: f32,
    requests: &mut Requests,
    add: impl FnOnce(&mut Ui, &mut Requests),
) {
    let modal = egui::Modal::new(egui::Id::new(title)).frame(floating().inner_margin(18));
    let shown = modal.backdrop_color(Color32::from_black_alpha(140)).show(ui.ctx(), |ui| {
        ui.set_width(width);
        let close = ui.horizontal(|ui| {
            ui.label(heading(title, 20.0));
            let close = Button::new(text("Close (Esc)", 12.0, MUTED)).frame_when_inactive(false);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| ui.add(close).clicked()).inner
        });
        ui.add_space(4.0);
        add(ui, requests);
        close.inner || ui.input(|input| input.pointer.secondary_clicked())
    });
    if shown.inner || shown.should_close() {
        requests.show(Dialog::None);
    }
}

/// Scrolls whatever is too tall for the window.
fn scrolled(ui: &mut Ui, add: impl FnOnce(&mut Ui)) {
    let tallest = ui.ctx().content_rect().height() - 110.0 - (ui.cursor().min.y - ui.min_rect().min.y);
    ScrollArea::vertical()
        .max_height(tallest)
        .min_scrolled_height(tallest)
        .auto_shrink([false, true])
        .show(ui, add);
}

fn show_dialog(
    mut contexts: EguiContexts,
    (mut dialog, mut requests, mut settings): (
        ResMut<Dialog>,
        ResMut<Requests>,
        ResMut<super::settings::Settings>,
    ),
    (known, record): (Option<Res<Known>>, Option<Res<Record>>),
    (journal, manifest, session, on): (Res<Journal>, Res<Manifest>, Res<Session>, Res<State<Screen>>),
    mut shipped: Local<Option<crate::content::Content>>,
) -> Result {
    let (ui, requests) = (&screen(contexts.ctx_mut()?), &mut *requests);
    if pressed(ui, Key::F1) {
        requests.show(Dialog::Keys);
    }
    let game = known
        .as_deref()
        .zip(record.as_deref())
        .filter(|_| ![Screen::Title, Screen::Editor, Screen::Muster].contains(on.get()));
    match (&mut *dialog, game) {
        (Dialog::Keys, _) => menu::keys(ui, requests),
        (Dialog::Settings(waiting), _) => settings::show(ui, &mut settings, waiting, requests),
        (Dialog::Open(_), _) if cfg!(target_family = "wasm") => ui.ctx().request_repaint(),
        (Dialog::Open(browser), _) => files::browse(ui, browser, requests),
        (Dialog::Legend(naming), _) => files::legend(ui, naming, requests),
        (Dialog::NewLevel(seedling), _) => new_level::show(ui, seedling, requests),
        (Dialog::Unsaved(next), _) => files::unsaved(ui, next, requests),
        (Dialog::Odds(calculator), _) => odds::show(ui, calculator, requests),
        (Dialog::Saves(shelf), _) => saves::show(ui, shelf, requests),
        (Dialog::Rulebook(place), Some((known, _))) => {
            rulebook::show(ui, place, &known.rules.chapters(&manifest), requests);
        }
        (Dialog::Rulebook(place), None) => {
            let rules =
                shipped.take().map_or_else(|| crate::content::Recipe::default().content(&manifest), Ok)?;
            rulebook::show(ui, place, &shipped.insert(rules).chapters(&manifest), requests);
        }
        (Dialog::Menu { name }, Some((known, record))) => {
            menu::show(ui, (known, record), session.secrets.is_some(), name, requests);
        }
        (Dialog::Member(id), Some((known, _))) => member::sheet(ui, known, *id, requests),
        (Dialog::Care, Some((known, _))) => member::care(ui, known, requests),
        (Dialog::Stores, Some((known, _))) => stores::stores(ui, known, requests),
        (Dialog::Market, Some((known, _))) => stores::market(ui, known, requests),
        (Dialog::Ending, Some((known, record))) => ending::show(ui, known, record, &journal, requests),
        (Dialog::None, _) | (_, None) => {}
    }
    if !requests.is_empty() {
        ui.ctx().request_repaint();
    }
    Ok(())
}

fn show_notice(
    mut contexts: EguiContexts,
    mut notice: ResMut<Notice>,
    mut requests: ResMut<Requests>,
) -> Result {
    if notice.text.is_empty() {
        return Ok(());
    }
    let ctx = contexts.ctx_mut()?;
    let area =
        egui::Area::new("notice".into()).order(egui::Order::Tooltip).anchor(Align2::CENTER_TOP, [0.0, 56.0]);
    let colour = if notice.bad { RED } else { GOLD };
    let frame = floating().stroke(egui::Stroke::new(1.5, colour));
    let mut read = false;
    area.show(ctx, |ui| {
        frame.show(ui, |ui| {
            ui.set_width(520.0);
            if !notice.title.is_empty() {
                ui.label(heading(&notice.title, 14.0).color(colour));
            }
            ui.label(text(notice.text.chars().take(900).collect::<String>(), 12.5, CREAM));
            ui.horizontal(|ui| {
                if let Some((label, request)) = &notice.action
                    && (ui.button(format!("{label} (F5)")).clicked()
                        || ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::F5)))
                {
                    requests.push(request.clone());
                    read = true;
                }
                read |= ui.button("Dismiss (F4)").clicked() || ui.input(|input| input.key_pressed(Key::F4));
            });
        });
    });
    if read {
        *notice = Notice::default();
        ctx.request_repaint();
    }
    Ok(())
}
