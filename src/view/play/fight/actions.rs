//! The panel under the board: whose turn it is, what they can do, and the one next action.

use bevy_egui::egui::{Align, Key, Layout, ScrollArea, Ui, vec2};
use heck::ToTitleCase;

use super::{Command, Intent};
use crate::{
    art,
    rules::{
        Order, Preview,
        combat::{Action, Gait, Skirmish, Turn},
    },
    view::{
        Request, Requests,
        session::Playback,
        theme::GOLD,
        widgets::{self, choice, gold, heading, muted, number_key, order_button, picture, pressed},
    },
};

const ACTION: [f32; 2] = [132.0, 84.0];

pub fn panel(
    ui: &mut Ui,
    fight: Skirmish,
    turn: Option<Turn>,
    command: &mut Command,
    playback: &mut Playback,
    requests: &mut Requests,
) {
    let suggested = turn.map(|turn| {
        let action = turn.instinct();
        (turn.order(action), turn.preview(action))
    });
    ui.horizontal_top(|ui| {
        let room = vec2(ui.available_width() - ACTION[0] - 10.0, ui.available_height());
        ui.allocate_ui_with_layout(room, Layout::top_down(Align::LEFT), |ui| {
            ui.set_min_size(room);
            ui.spacing_mut().item_spacing.y = 4.0;
            match turn.zip(suggested.as_ref()) {
                Some((turn, (_, preview))) => choices(ui, turn, preview, command, requests),
                None => {
                    _ = ui.label(heading(fight.meeting.as_ref().map_or("A fight", |band| &band.title), 15.5));
                }
            }
        });
        ui.vertical(|ui| {
            let (label, hint, request) = match (suggested, playback.bot) {
                (_, Some(bot)) => ("Take over".into(), format!("from {bot}"), Some(Request::Hand(None))),
                (Some((order, preview)), _) => {
                    let verb = order.to_string().split(' ').next().unwrap_or_default().to_title_case();
                    let hint = if preview.warnings.is_empty() { "Space" } else { "⚠ even so" };
                    (verb, hint.into(), Some(Request::Give(order)))
                }
                (None, _) => ("Skip".to_owned(), "Space".to_owned(), None),
            };
            let enabled = request.is_some() || fight.busy;
            let clicked =
                ui.add_enabled_ui(enabled, |ui| gold(ui, &label, &hint, ACTION.into())).inner.clicked();
            if clicked || pressed(ui, Key::Space) {
                playback.skip = request.is_none();
                requests.extend(request);
            }
            let resolve = ui
                .add_enabled_ui(turn.is_some(), |ui| {
                    ui.add_sized([ACTION[0], 34.0], choice("Resolve for me", false))
                })
                .inner;
            if resolve.on_hover_text("The party fights it out by the same rules. Key: V").clicked()
                || turn.is_some() && pressed(ui, Key::V)
            {
                requests.give(Order::Choose(1));
            }
        });
    });
}

fn choices(ui: &mut Ui, turn: Turn, preview: &Preview, command: &mut Command, requests: &mut Requests) {
    let who = turn.who;
    ui.horizontal(|ui| {
        picture(ui, &art::portrait(&who.body.sheet, who.body.beast), 26.0);
        ui.label(heading(format!("{}'s turn", who.body.name), 15.5));
        let hint = match command.intent {
            Intent::Fitting if who.mount.is_some() && turn.mover().is_ok() => {
                "Click a space to ride there and still act, or an enemy to strike."
            }
            Intent::Fitting if turn.mover().is_ok() => "Click an enemy to strike, or a space to move.",
            Intent::Fitting => "Click an enemy in reach to strike.",
            Intent::Maneuver(_) | Intent::Cast(_) => "Click whom. A right click cancels.",
            Intent::Leap | Intent::Alight => "Click where. A right click cancels.",
        };
        ui.label(muted(hint));
    });
    ui.horizontal_wrapped(|ui| {
        (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding) = (4.0, vec2(8.0, 5.0));
        let mut keys = (0..).map(number_key);
        for (label, intent, sample) in intents(turn) {
            let key = keys.next().flatten();
            let button = widgets::with_tip(ui.add(choice(&label, command.intent == intent)), |ui| {
                widgets::preview(ui, &turn.preview(sample));
                if let Some(key) = key {
                    ui.label(muted(format!("Key: {}", key.name())));
                }
            });
            if button.clicked() || key.is_some_and(|key| pressed(ui, key)) {
                command.intent = if command.intent == intent { Intent::Fitting } else { intent };
            }
        }
        let spells = who.body.sheet.spells.iter().map(|&spell| (Action::Cast(spell, None), None));
        let plain = [
            (Action::Hold, Key::H),
            (Action::Stand, Key::U),
            (Action::Struggle, Key::G),
            (Action::Reins, Key::N),
            (Action::Flee, Key::F),
        ];
        for (action, key) in plain.map(|(action, key)| (action, Some(key))).into_iter().chain(spells) {
            if turn.allows(action).is_ok() {
                order_button(
                    ui,
                    &turn,
                    turn.order(action),
                    choice(&turn.preview(action).label, false),
                    requests,
                );
                requests
                    .extend(key.filter(|&key| pressed(ui, key)).map(|_| Request::Give(turn.order(action))));
            }
        }
    });
    ScrollArea::vertical().min_scrolled_height(20.0).auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        ui.horizontal_wrapped(|ui| {
            ui.label(heading(format!("Suggested: {}.", preview.label), 12.0).color(GOLD));
            ui.label(muted(preview.lines.join(" ")));
        });
        preview.warnings.iter().for_each(|line| _ = ui.label(widgets::warning(line)));
    });
}

/// The intents that could be carried out now, each with an action that stands for it.
fn intents(turn: Turn) -> Vec<(String, Intent, Action)> {
    let first = |aim: &dyn Fn(_) -> Action| {
        turn.everyone().map(|at| aim(at.id)).find(|&action| turn.allows(action).is_ok())
    };
    let maneuvers = turn
        .maneuvers()
        .iter()
        .map(|&one| (one.title(), Intent::Maneuver(one), first(&|at| Action::Maneuver(one, at))));
    let spells = turn
        .who
        .body
        .sheet
        .spells
        .iter()
        .map(|&one| (one.title(), Intent::Cast(one), first(&|at| Action::Cast(one, Some(at)))));
    let leap = turn.reach(Gait::Leap).iter().next().map(|space| Action::Go(Gait::Leap, space));
    let alight =
        turn.landings(turn.who).into_iter().map(Action::Alight).find(|&action| turn.allows(action).is_ok());
    let others = [("Leap".into(), Intent::Leap, leap), ("Get down".into(), Intent::Alight, alight)];
    maneuvers
        .chain(spells)
        .chain(others)
        .filter_map(|(label, intent, sample)| Some((label, intent, sample?)))
        .collect()
}
