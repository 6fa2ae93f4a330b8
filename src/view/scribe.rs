//! Setting down a table's journey by clicking its hexes.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{Button, Key, Modifiers, Panel, TextEdit, vec2},
};

use super::{
    Draw, Request, Requests, Screen,
    dialogs::Dialog,
    journal,
    map::{Canvas, hex_summary},
    widgets::{SIDES, gold, has_keys, heading, muted, paces, panel, pressed, screen, top_bar},
};
use crate::{
    journey::Record,
    rules::{Journal, Known, told::Told},
};

/// How many of the latest entries are shown.
const SHOWN: usize = 120;

pub fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        show_scribe.in_set(Draw::Screen).run_if(in_state(Screen::Scribe)),
    );
}

fn show_scribe(
    mut contexts: EguiContexts,
    (known, entries, record): (Res<Known>, Res<Journal>, Res<Record>),
    mut requests: ResMut<Requests>,
    mut canvas: Canvas,
    mut note: Local<String>,
) -> Result {
    let (ui, requests, session) =
        (&mut screen(contexts.ctx_mut()?), &mut *requests, Res::clone(&canvas.session));
    let links = vec![
        ("Journey", Key::J, Request::Go(Screen::Viewer)),
        ("Menu", Key::Escape, Request::Show(Dialog::menu())),
    ];
    top_bar(ui, links, requests, |ui, _| {
        ui.label(heading(
            format!("Day {} · {}", known.clock.woke.day(), known.clock.now.time_of_day()),
            15.5,
        ));
        ui.label(muted(format!("  {}: a table's journey", known.level)).size(13.0));
    });
    panel(Panel::right("journal"), SIDES[1]).show(ui, |ui| {
        let latest = entries[entries.len().saturating_sub(SHOWN)..].iter().filter(|entry| !entry.secret);
        journal::show(ui, latest, &known.rules, requests, |_| {});
    });
    let begun = !record.orders.is_empty() || record.outset.start.is_some();
    panel(Panel::bottom("scribe"), 78.0).show(ui, |ui| {
        ui.label(muted(if begun {
            "Click each hex that the party entered. Nothing is rolled, and it saves itself as you go."
        } else {
            "Click each hex that the party entered. A first click away from the party moves the start there."
        }));
        ui.horizontal(|ui| {
            requests
                .extend(paces(ui, known.march.pace, |_, _| {}).map(|pace| Request::Tell(Told::Pace(pace))));
            let undo = has_keys(ui) && ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::Z));
            if ui.add_enabled(begun, Button::new("Undo (Ctrl+Z)").min_size(vec2(0.0, 28.0))).clicked() || undo
            {
                requests.push(Request::Undo);
            }
            let field =
                TextEdit::singleline(&mut *note).hint_text("A note, then Enter").char_limit(2000).margin(6);
            let field = ui.add(field.desired_width(ui.available_width() - 170.0));
            if field.lost_focus()
                && ui.input(|input| input.key_pressed(Key::Enter))
                && !note.trim().is_empty()
            {
                requests.push(Request::Tell(Told::Note(std::mem::take(&mut *note).trim().into())));
            }
            if gold(ui, "Camp (Space)", "", vec2(146.0, 30.0)).clicked() || pressed(ui, Key::Space) {
                requests.push(Request::Tell(Told::Camp));
            }
        });
    });

    let chart = session.secrets.as_ref().map_or(&known.atlas, |secrets| &secrets.atlas);
    let map = canvas.show(ui, chart, &known.rules, known.hex);
    let marker = canvas.lens.follow(&map.sheet, known.hex, 0.15);
    map.sheet.trail(&session.trail, entries.len());
    map.sheet.sites(chart);
    map.hovered.into_iter().for_each(|hex| map.sheet.ring(hex, false));
    map.sheet.names(chart);
    map.sheet.party(chart, marker);
    map.tooltip(|ui, hex| hex_summary(ui, chart, &known.rules, hex));

    let grid = known.atlas.grid();
    match map
        .clicked
        .or(map.step.map(|side| grid.step(known.hex, side)))
        .filter(|&hex| chart.cell(hex).is_some())
    {
        Some(hex) if !begun && grid.distance(hex, known.hex) > 1 => requests.push(Request::Begin(hex)),
        Some(hex) => requests.push(Request::Tell(Told::Step(hex))),
        None if map.response.secondary_clicked() => requests.push(Request::Undo),
        None => {}
    }
    Ok(())
}
