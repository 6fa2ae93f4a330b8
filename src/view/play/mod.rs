//! The screen on which a game is played.

mod aims;
mod beacon;
mod fight;
mod hints;
mod march;
mod party;
mod plan;
mod question;
mod site;
mod status;

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, Color32, Key, Panel, Ui},
};

pub use party::{conditions, traits};
pub use plan::Plan;

use super::{
    Draw, Request, Requests, Screen,
    dialogs::{Dialog, Notice},
    journal,
    map::{Canvas, Map, hex_summary},
    session::Playback,
    theme::CREAM,
    widgets::{SIDES, muted, panel, pressed, screen, text, top_bar},
};
use crate::{
    content::HexId,
    journey::Record,
    rules::{Journal, Known, Order, Refusal, check::Chance, journal::words},
};
use plan::{Proposal, Proposals};

/// How many journal entries are shown at first, and how many more each click adds.
const PAGE: usize = 90;

/// The height of the panel under the map, and under the board.
const LOWER_PANEL: f32 = 144.0;

const NIGHT: Color32 = Color32::from_rgb(0x0c, 0x10, 0x2c);

pub fn plugin(app: &mut App) {
    app.init_resource::<Plan>()
        .add_systems(EguiPrimaryContextPass, show_game.in_set(Draw::Screen).run_if(in_state(Screen::Play)));
}

fn show_game(
    mut contexts: EguiContexts,
    (known, entries, record): (Res<Known>, Res<Journal>, Res<Record>),
    (mut plan, mut playback, mut requests): (ResMut<Plan>, ResMut<Playback>, ResMut<Requests>),
    mut canvas: Canvas,
    (mut settings, notice): (ResMut<super::settings::Settings>, Res<Notice>),
    (mut proposals, mut command): (Local<Proposals>, Local<fight::Command>),
) -> Result {
    let (ui, requests) = (&mut screen(contexts.ctx_mut()?), &mut *requests);
    let session = Res::clone(&canvas.session);
    let (secrets, fresh) = (session.secrets.as_ref(), known.is_changed());
    let known = &*known;
    plan.keep_up(known);
    let (picked, pointed) = proposals.refresh(known, &plan, fresh);
    let ahead = Proposal::under_way(known).filter(|_| known.fight.is_none());
    let shown = ahead
        .as_ref()
        .or(picked.filter(|_| plan.is_for_today(known)))
        .or(pointed.filter(|_| plan.is_empty()));

    let mut links = vec![
        ("Journey", Key::J, Request::Go(Screen::Viewer)),
        ("Planner", Key::L, Request::Go(Screen::Planner)),
        ("Rules", Key::R, Request::Show(Dialog::rule(""))),
        ("Menu", Key::F10, Request::Show(Dialog::menu())),
    ];
    if session.from_editor {
        links.insert(0, ("Editor", Key::B, Request::Go(Screen::Editor)));
    }
    if session.from_lab {
        links.insert(0, ("Lab", Key::B, Request::Go(Screen::Lab)));
    }
    top_bar(ui, links, requests, |ui, requests| status::bar(ui, known, requests));
    let small_map = panel(Panel::left("party"), SIDES[0])
        .show(ui, |ui| party::panel(ui, known, secrets, shown, requests))
        .inner;
    panel(Panel::right("journal"), SIDES[1]).show(ui, |ui| {
        let open = secrets.is_some() || known.ending.is_some();
        let mut readable: Vec<_> =
            entries.iter().rev().filter(|entry| open || !entry.secret).take(PAGE * plan.pages + 1).collect();
        let earlier = readable.len() > PAGE * plan.pages;
        // Start at a heading, so that no card is cut in two.
        while earlier && readable.pop_if(|oldest| oldest.prose().heading.is_none()).is_some() {}
        journal::show(ui, readable.into_iter().rev(), &known.rules, requests, |ui| {
            plan.pages += usize::from(earlier && ui.button("Earlier entries").clicked());
        });
    });
    let room = ui.available_rect_before_wrap();
    if let Some(fight) = known.skirmish() {
        fight::show(ui, fight, &entries, (&mut command, &mut playback), &mut canvas, requests);
        hints::show(ui, known, &plan, &mut settings, &notice, room.with_max_y(room.max.y - LOWER_PANEL));
        return Ok(());
    }
    panel(Panel::bottom("march"), LOWER_PANEL)
        .show(ui, |ui| march::panel(ui, known, shown, &mut plan, &mut playback, requests));

    let chart = secrets.map_or(&known.atlas, |secrets| &secrets.atlas);
    let mut map = canvas.show(ui, chart, &known.rules, known.hex);
    let sheet = &map.sheet;
    sheet.other_trail(&record.other_trail);
    sheet.trail(&session.trail, entries.len());
    sheet.sites(chart);
    let night = ui.ctx().animate_bool_with_time("night".into(), known.clock.camped, playback.tempo.stride());
    sheet.painter.rect_filled(sheet.rect, 0, super::theme::wash(NIGHT, 0.4 * night));
    let marker = canvas.lens.follow(sheet, known.hex, playback.tempo.stride());
    map.hovered.into_iter().for_each(|hex| sheet.ring(hex, false));
    if let Some(proposal) = ahead.as_ref().or(picked).or(shown) {
        proposal.draw(sheet, known, shown.is_some());
    }
    sheet.names(chart);
    sheet.party(chart, marker);
    canvas.minimap(ui, small_map, (chart, &known.rules), known.hex, sheet);

    let aim = aims::show(ui, &mut map, known, &entries, &plan);
    let sheet = &map.sheet;
    status::chips(ui, known, secrets.is_some(), sheet.rect);
    beacon::show(ui, sheet, &entries, known.busy, playback.tempo.stride());
    hints::show(ui, known, &plan, &mut settings, &notice, sheet.rect);
    match &known.question {
        Some(_)
            if settings.presses_on && playback.bot.is_none() && question::all_is_well(known, &entries) =>
        {
            requests.give(Order::Choose(1));
        }
        Some(asked) if !known.busy => {
            question::show(ui, known, asked, &entries, (sheet.rect, marker), requests);
        }
        _ if known.busy || known.ending.is_some() => {}
        _ => site::show(ui, known, &plan, sheet.rect, requests),
    }
    map.tooltip(|ui, hex| {
        hex_summary(ui, chart, &known.rules, hex);
        if let Some(proposal) = pointed {
            route_summary(ui, known, proposal);
        }
    });
    if let Some(hex) = steer(ui, &map, aim, known, &mut plan, requests) {
        canvas.lens.reveal(sheet, hex);
    }
    Ok(())
}

fn route_summary(ui: &mut Ui, known: &Known, proposal: &Proposal) {
    let Some(forecast) = &proposal.forecast else {
        // The hex's own summary says when it cannot be entered.
        if let Some(why) = proposal.refusal.as_ref().filter(|why| !matches!(why, Refusal::Impassable(..))) {
            ui.label(muted(textwrap::fill(&words::sentence(&why.to_string()), 40)));
        }
        return;
    };
    if let Some(last) = forecast.strides.last().filter(|_| proposal.today == proposal.route.len()) {
        ui.label(muted(format!(
            "Complication here {}",
            Chance::in_ten(known.danger(last.hex, last.crossing.density))
        )));
        ui.label(text(format!("{} miles · on course {}", forecast.miles, forecast.holds), 12.0, CREAM));
    } else {
        ui.label(text(
            format!("{} away: more than a day", words::count(proposal.route.len(), "hex")),
            12.0,
            CREAM,
        ));
    }
}

/// Takes the clicks and keys that pick a route. Returns a hex that a key has picked.
fn steer(
    ui: &Ui,
    map: &Map,
    aim: Option<HexId>,
    known: &Known,
    plan: &mut Plan,
    requests: &mut Requests,
) -> Option<HexId> {
    let before = plan.clone();
    plan.pointed = map.hovered;
    if pressed(ui, Key::Escape) {
        if plan.is_empty() {
            requests.show(Dialog::menu());
        }
        plan.clear();
    }
    if map.response.secondary_clicked() {
        plan.clear();
    }
    let stepped = map.step.map(|side| known.atlas.grid().step(plan.target().unwrap_or(known.hex), side));
    let stepped = stepped.filter(|&hex| known.atlas.cell(hex).is_some());
    if let Some(hex) =
        map.clicked.or(aim).or(stepped).filter(|_| known.ending.is_none() && known.march.course.is_none())
    {
        plan.pick(known, hex, ui.input(|input: &egui::InputState| input.modifiers.shift));
    }
    if *plan != before {
        ui.ctx().request_repaint();
    }
    stepped
}
