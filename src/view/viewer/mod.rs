//! The journey viewer: a recorded journey, to scrub, play and step through.

mod charts;
mod timeline;

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{Button, Key, Panel, Ui, vec2},
};

use super::{
    Draw, Request, Requests, Screen,
    dialogs::Dialog,
    journal,
    map::{Canvas, hex_summary},
    widgets::{SIDES, caption, choice, gold, heading, muted, panel, pressed, screen, top_bar},
};
use crate::{
    content::Text,
    journey::{Journey, View, export::Format},
    rules::{Known, Order},
};

/// The seconds for which a frame stays when the journey plays.
const BEAT: f32 = 0.35;

pub fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        show_journey.in_set(Draw::Screen).run_if(in_state(Screen::Viewer)),
    );
}

/// The journey in the viewer.
#[derive(Resource)]
pub struct Reel {
    pub journey: Journey,
    pub view: View,
    names: Vec<Text>,
    cursor: timeline::Cursor,
}

impl Reel {
    /// A finished journey plays from its start. One that is still going opens on today.
    pub fn new(journey: Journey) -> Self {
        let playing = journey.save.outcome.is_some();
        let frame = if playing { 0 } else { journey.frames().len() - 1 };
        let cursor = timeline::Cursor { frame, playing, ..default() };
        Self { names: journey.names(), view: View::Party, cursor, journey }
    }
}

fn show_journey(
    mut contexts: EguiContexts,
    mut reel: ResMut<Reel>,
    known: Res<Known>,
    mut requests: ResMut<Requests>,
    mut canvas: Canvas,
) -> Result {
    let (ui, requests) = (&mut screen(contexts.ctx_mut()?), &mut *requests);
    let Reel { journey, view, names, cursor } = &mut *reel;
    cursor.run(ui, journey);
    let (moment, rules, told) =
        (journey.at(cursor.frame, *view), &*journey.scenario.content, journey.save.record.told);

    let back = if canvas.session.from_lab {
        ("Back to the lab", Screen::Lab)
    } else if told {
        ("Add to it", Screen::Scribe)
    } else {
        ("Back to the game", Screen::Play)
    };
    let links = vec![
        (back.0, Key::Escape, Request::Go(back.1)),
        ("Rules", Key::R, Request::Show(Dialog::rule(""))),
        ("Title", Key::F10, Request::Go(Screen::Title)),
    ];
    top_bar(ui, links, requests, |ui, _| {
        ui.label(heading(format!("Day {} · {}", moment.day, moment.clock.time_of_day()), 15.5));
        ui.add_space(12.0);
        ui.label(muted(journey.save.summary()).size(13.0));
    });
    panel(Panel::left("party"), SIDES[0]).show(ui, |ui| charts::show(ui, &moment, names));
    panel(Panel::right("journal"), SIDES[1])
        .show(ui, |ui| journal::show(ui, moment.entries_today(), rules, requests, |_| {}));
    panel(Panel::bottom("march"), 144.0).show(ui, |ui| {
        cursor.scrub(ui, journey);
        ui.horizontal(|ui| {
            ui.vertical(|ui| cursor.controls(ui, journey));
            ui.add_space(8.0);
            ui.vertical(|ui| views(ui, view, &known, told, requests));
            ui.add_space(8.0);
            ui.vertical(|ui| more(ui, moment.day, requests));
        });
    });

    let map = canvas.show(ui, &moment, rules, moment.hex);
    let marker = canvas.lens.follow(&map.sheet, moment.hex, BEAT / cursor.speed() * 0.8);
    map.sheet.other_trail(&journey.save.record.other_trail);
    map.sheet.trail(&journey.trail, moment.entries);
    map.sheet.sites(&moment);
    map.sheet.names(&moment);
    map.sheet.party(&moment, marker);
    map.tooltip(|ui, hex| hex_summary(ui, &moment, rules, hex));
    Ok(())
}

fn views(ui: &mut Ui, view: &mut View, known: &Known, told: bool, requests: &mut Requests) {
    let marks = !(known.refereed || known.ending.is_some() || told);
    caption(ui, "Whose view");
    ui.horizontal(|ui| {
        let mut swap = !marks && pressed(ui, Key::V);
        for &one in View::ALL {
            let button = ui.add(choice(&one.title(), one == *view).min_size(vec2(0.0, 32.0)));
            let warns = marks && one == View::Referee;
            let button = if warns {
                button.on_hover_text("This game is not over. Looking marks it for good.")
            } else {
                button
            };
            swap |= button.clicked() && one != *view;
        }
        if swap {
            *view = if *view == View::Party { View::Referee } else { View::Party };
            requests.extend(marks.then_some(Request::Give(Order::Referee)));
        }
    });
}

fn more(ui: &mut Ui, day: i32, requests: &mut Requests) {
    caption(ui, "From here");
    ui.horizontal(|ui| {
        let play_on = gold(ui, &format!("Play on from day {day}"), "", vec2(190.0, 32.0));
        if play_on
            .on_hover_text(
                "A new game from that dawn, with this one's trail drawn beside it. This one is kept.",
            )
            .clicked()
        {
            requests.push(Request::PlayOn(day));
        }
        let export = ui.add(Button::new("Export…").min_size(vec2(0.0, 32.0)));
        bevy_egui::egui::Popup::menu(&export).show(|ui| {
            for &format in Format::ALL {
                if ui.button(format.about()).clicked() {
                    requests.push(Request::Export(format));
                }
            }
        });
    });
}
