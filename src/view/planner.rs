//! The route planner: waypoints on the map, and the itinerary that they make at each pace.

use std::collections::BTreeMap;

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{Button, Key, Panel, ScrollArea, Ui},
};

use super::{
    Draw, Request, Requests, Screen,
    dialogs::Dialog,
    map::{Canvas, hex_summary},
    theme::CREAM,
    widgets::{self, caption, choice, heading, muted, paces, panel, pressed, screen, text, top_bar, warning},
};
use crate::{
    content::{HexId, Pace},
    journey::export::table,
    rules::{
        Known, Refusal,
        journal::words,
        travel::{Itinerary, Planner},
    },
};

/// How many days' rings are drawn.
const RING_DAYS: usize = 5;

pub fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        show_planner.in_set(Draw::Screen).run_if(in_state(Screen::Planner)),
    );
}

/// What is being planned, on the map of this party.
#[derive(Resource)]
pub struct Survey {
    known: Known,
    back: Screen,
    asked: Asked,
    answered: Option<Asked>,
    /// One for each pace.
    itineraries: Result<Vec<Itinerary>, Refusal>,
    rings: BTreeMap<HexId, usize>,
}

#[derive(Clone, PartialEq)]
struct Asked {
    waypoints: Vec<HexId>,
    pace: Pace,
    rings: bool,
}

impl Survey {
    /// A blank plan from where the party stands, which returns to a screen.
    pub fn new(known: Known, back: Screen) -> Self {
        let asked = Asked { waypoints: vec![known.hex], pace: known.march.pace, rings: false };
        Self { known, back, asked, answered: None, itineraries: Ok(Vec::new()), rings: BTreeMap::new() }
    }

    fn work_out(&mut self) {
        let (asked, before) = (&self.asked, self.answered.replace(self.asked.clone()));
        if before.as_ref() == Some(asked) {
            return;
        }
        let mut planner = Planner::new(&self.known);
        self.itineraries = planner.at_each_pace(&asked.waypoints);
        let centre =
            |asked: &Asked| asked.waypoints.first().filter(|_| asked.rings).map(|&from| (from, asked.pace));
        if before.as_ref().and_then(centre) != centre(asked) {
            self.rings = centre(asked).map_or_default(|(from, pace)| planner.rings(from, pace, RING_DAYS));
        }
    }
}

fn show_planner(
    mut contexts: EguiContexts,
    mut survey: ResMut<Survey>,
    mut requests: ResMut<Requests>,
    mut canvas: Canvas,
) -> Result {
    let ui = &mut screen(contexts.ctx_mut()?);
    survey.work_out();
    let Survey { known, back, asked, itineraries, rings, answered } = &mut *survey;
    let chosen = itineraries
        .as_ref()
        .ok()
        .and_then(|all| all.get(asked.pace as usize))
        .filter(|one| !one.legs.is_empty());

    let links =
        vec![("Back", Key::Escape, Request::Go(*back)), ("Rules", Key::R, Request::Show(Dialog::rule("")))];
    top_bar(ui, links, &mut requests, |ui, _| {
        ui.label(heading("The planner", 15.5));
        let whose = if *back == Screen::Play { "as far as the party knows it" } else { "the whole map" };
        ui.label(muted(format!("  {}: {whose}", known.level)).size(13.0));
    });
    panel(Panel::right("itinerary"), 560.0).show(ui, |ui| {
        controls(ui, known, asked);
        match (&*itineraries, chosen) {
            (Err(refusal), _) => _ = ui.label(warning(&words::sentence(&refusal.to_string()))),
            (Ok(all), Some(chosen)) => {
                caption(ui, "The paces side by side");
                widgets::table(ui, "paces", &table::paces(all), Some(asked.pace as usize));
                caption(ui, "Day by day");
                ui.label(muted(table::ASSUMPTIONS).size(11.0));
                let mut days = table::days(known, chosen);
                days.drop_column("Through");
                ScrollArea::both().auto_shrink(false).show(ui, |ui| widgets::table(ui, "days", &days, None));
            }
            (Ok(_), None) => {
                _ = ui.label(text(
                    "Click the map to add a waypoint. A right click takes the last one back.",
                    13.0,
                    CREAM,
                ));
            }
        }
    });

    let home = asked.waypoints.first().copied().unwrap_or(known.hex);
    let map = canvas.show(ui, &known.atlas, &known.rules, home);
    let sheet = &map.sheet;
    sheet.rings(rings);
    sheet.sites(&known.atlas);
    asked.waypoints.iter().for_each(|&hex| sheet.ring(hex, true));
    map.hovered.into_iter().for_each(|hex| sheet.ring(hex, false));
    if let Some(Itinerary { path, legs, .. }) = chosen {
        sheet.route(path[0], &path[1..], path.len());
        for leg in legs {
            sheet.badge(leg.camp, leg.day);
        }
    }
    sheet.names(&known.atlas);
    sheet.party(&known.atlas, sheet.centre(home));
    map.tooltip(|ui, hex| hex_summary(ui, &known.atlas, &known.rules, hex));

    let last = asked.waypoints.last().copied();
    if map.response.secondary_clicked() || pressed(ui, Key::Backspace) {
        asked.waypoints.pop();
    }
    // A key moves the last waypoint, or with Shift adds one beside it.
    let stepped = map
        .step
        .map(|side| known.atlas.grid().step(last.unwrap_or(home), side))
        .filter(|&hex| known.atlas.cell(hex).is_some());
    if stepped.is_some() && asked.waypoints.len() > 1 && !ui.input(|input| input.modifiers.shift) {
        asked.waypoints.pop();
    }
    asked.waypoints.extend(map.clicked.or(stepped).filter(|&hex| Some(hex) != last));
    if answered.as_ref() != Some(asked) {
        ui.ctx().request_repaint();
    }
    Ok(())
}

fn controls(ui: &mut Ui, known: &Known, asked: &mut Asked) {
    ui.horizontal(|ui| {
        let explain =
            |ui: &mut Ui, pace| widgets::preview(ui, &known.preview(&crate::rules::Order::Pace(pace)));
        asked.pace = paces(ui, asked.pace, explain).unwrap_or(asked.pace);
        ui.add_space(12.0);
        let rings = ui.add_sized([100.0, 28.0], choice("Day rings", asked.rings));
        asked.rings ^=
            rings.on_hover_text("How far the party gets in 1 to 5 days.").clicked() || pressed(ui, Key::G);
        if ui.add_sized([130.0, 28.0], Button::new("Start elsewhere")).clicked() {
            asked.waypoints.clear();
        }
    });
    let names: Vec<_> = asked.waypoints.iter().map(|&hex| known.place_name(hex)).collect();
    ui.label(heading(
        if names.is_empty() { "Click where the journey starts".into() } else { names.join(" → ") },
        14.0,
    ));
}
