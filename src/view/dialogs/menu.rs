//! The menu, and the list of keys.

use bevy_egui::egui::{Grid, Key, TextEdit, Ui};

use super::{Dialog, frame, scrolled};
use crate::{
    journey::Record,
    rules::Known,
    view::{
        Request, Requests, Screen,
        theme::GOLD,
        widgets::{caption, choice, heading, muted, offer},
    },
};

const KEYS: [(&str, &[(&str, &str)]); 6] = [
    (
        "The map",
        &[
            ("Click", "Pick a hex"),
            ("Shift-click", "Add a waypoint"),
            ("Q W E A S D", "Move the pick by one hex"),
            ("N", "Pick the goal, or the next Tower"),
            ("Right click, Esc", "Cancel"),
            ("Drag, arrows", "Pan"),
            ("Wheel, + −", "Zoom"),
            ("Home", "Find the party"),
            ("Tab, Enter", "Reach and press any button"),
        ],
    ),
    (
        "The day",
        &[
            ("Space", "The gold action, or skip ahead"),
            ("1 to 9", "Answer, or open a member"),
            (", and .", "Shorten or lengthen the march"),
            ("P", "Change pace"),
            ("G", "Gallop"),
            ("C, F, X", "Camp, forage, search"),
            ("T, I, M", "Treat, stores, market"),
            ("V, then Tab", "Go through a site's offers"),
            ("J, L, R, F10", "Journey, planner, rules, menu"),
            ("F5, F4", "Act on a notice, or dismiss it"),
        ],
    ),
    (
        "A fight",
        &[
            ("Space", "The suggested action"),
            ("Q W E A S D, Enter", "Pick a space, and act on it"),
            ("1 to 9", "Pick a maneuver, a spell or a leap"),
            ("H, U, G, N, F", "Hold, stand up, struggle, reins, flee"),
            ("V", "Resolve for me"),
        ],
    ),
    (
        "The viewer",
        &[
            ("Space", "Play or pause"),
            (", and .", "Step"),
            ("Page Up, Down", "A day back or on"),
            ("V, P", "Change the view, or the speed"),
        ],
    ),
    (
        "The editor",
        &[("Q W E A S D, Enter", "Pick a hex, and use the tool on it"), ("Ctrl+Z, Y, S", "Undo, redo, save")],
    ),
    (
        "Planning and recording",
        &[("G", "Day rings"), ("Backspace", "Take back a waypoint"), ("Ctrl+Z", "Take back a recorded step")],
    ),
];

pub fn keys(ui: &Ui, requests: &mut Requests) {
    frame(ui, "Keys", 460.0, requests, |ui, requests| {
        if ui.button("Change keys").clicked() {
            requests.show(Dialog::Settings(None));
        }
        scrolled(ui, |ui| {
            for (title, keys) in KEYS {
                caption(ui, title);
                Grid::new(title).min_col_width(140.0).spacing([8.0, 3.0]).show(ui, |ui| {
                    for (key, does) in keys {
                        ui.label(heading(crate::view::widgets::as_bound(ui, key), 12.5).color(GOLD));
                        ui.label(*does);
                        ui.end_row();
                    }
                });
                ui.add_space(4.0);
            }
        });
    });
}

pub fn show(
    ui: &Ui,
    (known, record): (&Known, &Record),
    refereeing: bool,
    name: &mut String,

    requests: &mut Requests,
) {
    frame(ui, "Menu", 400.0, requests, |ui, requests| {
        let marked = if known.refereed { " · refereed" } else { "" };
        ui.label(muted(format!("{} · seed {}{marked}", known.level, record.outset.seed)));
        if known.ending.is_none() && !record.told {
            caption(ui, "Hand the game to a bot");
            ui.horizontal(|ui| {
                for &bot in crate::playtest::BotName::ALL {
                    if ui.add_sized([90.0, 28.0], choice(&bot.to_string(), false)).clicked() {
                        requests.push(Request::Hand(Some(bot)));
                    }
                }
            });
        }
        caption(ui, "Keep a copy");
        ui.horizontal(|ui| {
            let hint = format!("{} day {}", known.level, known.clock.woke.day());
            let field = ui.add(
                TextEdit::singleline(name).hint_text(&hint).char_limit(50).margin(6).desired_width(300.0),
            );
            if ui.button("Save").clicked()
                || field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter))
            {
                requests.push(Request::SaveAs(if name.trim().is_empty() { hint } else { name.clone() }));
            }
        });
        ui.add_space(4.0);

        let referee = match () {
            () if refereeing => ("Back to the party's view", ""),
            () if known.refereed || known.ending.is_some() => {
                ("The referee's view", "The whole map, and every secret roll.")
            }
            () => {
                ("The referee's view", "The whole map, and every secret roll. It marks this game for good.")
            }
        };
        let items = [
            (referee, Request::Referee(!refereeing)),
            (("Settings and keys", ""), Request::Show(Dialog::Settings(None))),
            (("Open a file", ""), Request::Show(Dialog::open())),
            (("Open a save", ""), Request::Show(Dialog::Saves(None))),
            (("Title screen", "The game saves itself at every decision."), Request::Go(Screen::Title)),
            #[cfg(not(target_family = "wasm"))]
            (("Quit", ""), Request::Quit),
        ];
        for ((label, note), request) in items {
            if offer(ui, label, true, |ui| _ = (!note.is_empty()).then(|| ui.label(muted(note)))).clicked() {
                requests.push(request);
            }
        }
    });
}
