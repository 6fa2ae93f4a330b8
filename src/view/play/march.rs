//! The panel under the map: the pace, the day's cost and odds, and the one next action.

use bevy_egui::egui::{Align, Button, Key, Layout, ScrollArea, Ui, vec2};

use super::{Plan, plan::Proposal, question::may_go_on};
use crate::{
    rules::{
        Known, Order,
        check::Test,
        journal::words::{self, count},
        travel::{Forecast, Overtime},
    },
    view::{
        Requests,
        dialogs::{Dialog, first_aid, needs_care},
        session::Playback,
        theme::{CREAM, GOLD, GREEN, RED},
        widgets::{self, choice, explain, figure, gold, heading, muted, order_button, paces, pressed, text},
    },
};

const ACTION: [f32; 2] = [112.0, 100.0];

pub fn panel(
    ui: &mut Ui,
    known: &Known,
    shown: Option<&Proposal>,
    plan: &mut Plan,
    playback: &mut Playback,
    requests: &mut Requests,
) {
    ui.horizontal_top(|ui| {
        ui.add_space(4.0);
        ui.vertical(|ui| chores(ui, known, plan, requests));
        ui.add_space(10.0);
        let middle = vec2(ui.available_width() - ACTION[0] - 12.0, ui.available_height());
        ui.allocate_ui_with_layout(middle, Layout::top_down(Align::LEFT), |ui| {
            ui.set_min_size(middle);
            ui.spacing_mut().item_spacing.y = 2.0;
            match shown {
                Some(proposal @ Proposal { forecast: Some(forecast), .. }) => {
                    figures(ui, known, forecast);
                    lengths(ui, proposal, plan);
                    notes(ui, |ui| {
                        proposal
                            .notes
                            .warnings
                            .iter()
                            .for_each(|line| _ = widgets::glossed(ui, widgets::warning(line)));
                        proposal
                            .notes
                            .lines
                            .iter()
                            .for_each(|line| _ = widgets::glossed(ui, muted(line).size(11.0)));
                    });
                }
                Some(Proposal { refusal: Some(why), .. }) => {
                    ui.label(heading("No march there today", 15.0));
                    ui.label(muted(words::sentence(&why.to_string())));
                }
                _ => outlook(ui, known),
            }
        });
        ui.vertical(|ui| {
            ui.add_space(12.0);
            next_action(ui, known, shown, plan, playback, requests);
        });
    });
}

fn notes(ui: &mut Ui, add: impl FnOnce(&mut Ui)) {
    ScrollArea::vertical().min_scrolled_height(20.0).auto_shrink(false).show(ui, add);
}

fn chores(ui: &mut Ui, known: &Known, plan: &mut Plan, requests: &mut Requests) {
    ui.set_width(234.0);
    ui.horizontal(|ui| {
        ui.label(heading("Today's march", 15.5));
        if known.may_gallop(known.march.pace).is_ok() {
            let gallop = ui
                .add(choice("Gallop", plan.gallop).small())
                .on_hover_text("Take the first hex at double speed.");
            plan.gallop ^= gallop.clicked() || pressed(ui, Key::G);
        }
    });
    ui.add_enabled_ui(known.allows(&Order::Pace(known.march.pace)).is_ok(), |ui| {
        if let Some(pace) = paces(ui, known.march.pace, |ui, pace| explain(ui, known, &Order::Pace(pace)))
            .filter(|_| ui.is_enabled())
        {
            requests.give(Order::Pace(pace));
        }
    });
    ui.horizontal(|ui| {
        for (order, key) in [(Order::Search, Key::X), (Order::Forage, Key::F), (Order::Camp, Key::C)] {
            if pressed(ui, key) && known.allows(&order).is_ok() {
                requests.give(order.clone());
            }
            let button = choice(&known.preview(&order).label, false);
            ui.allocate_ui_with_layout(
                vec2(74.0, 28.0),
                Layout::centered_and_justified(bevy_egui::egui::Direction::TopDown),
                |ui| {
                    order_button(ui, known, order, button, requests);
                },
            );
        }
    });
    ui.horizontal(|ui| {
        let treat = if needs_care(known) {
            Button::new(heading("⚠ Treat", 12.5).color(RED))
        } else {
            choice("Treat", false)
        };
        for (button, key, dialog) in
            [(treat, Key::T, Dialog::Care), (choice("Stores", false), Key::I, Dialog::Stores)]
        {
            if ui.add_sized([114.0, 28.0], button).clicked() || pressed(ui, key) {
                requests.show(dialog);
            }
        }
    });
}

fn figures(ui: &mut Ui, known: &Known, forecast: &Forecast) {
    let width = ((ui.available_width() - 18.0) / 4.0).min(170.0);
    let (extra, walked) = (forecast.density - forecast.speed, known.march.today.walked + forecast.time);
    ui.horizontal(|ui| {
        let hours = format!("{} of {} h", walked.span(), known.rule::<Overtime>().hours);
        figure(ui, width * 0.93, ["Distance", &format!("{} miles", forecast.miles), &hours], CREAM)
            .on_hover_text("Walking past the day's hours risks exhaustion.");

        let (remark, colour) = if extra.0 > 0 {
            (format!("{extra} over: tiring"), RED)
        } else {
            ("no extra Stamina".into(), CREAM)
        };
        figure(
            ui,
            width * 1.05,
            ["Density", &format!("{} of {}", forecast.density, forecast.speed), &remark],
            colour,
        )
        .on_hover_text("The day's Density against Travel Speed. Each point over it costs Stamina.");

        let dice = forecast.navigation.as_ref().map(|navigation| navigation.pool);
        let course = known.march.course.as_ref();
        let (holds, remark, colour) = match (dice, course) {
            (_, Some(course)) if course.veers_in.is_some() || course.veered.is_some() => {
                ("Astray".into(), "the roll failed".into(), RED)
            }
            (_, Some(_)) => ("Sure".into(), "under way".into(), GREEN),
            (Some(pool), _) => {
                let remark =
                    format!("{} dice: {} at {}+", pool.dice, pool.complexity, pool.difficulty.min(10));
                (forecast.holds.to_string(), remark, if forecast.holds.0 < 0.5 { RED } else { GOLD })
            }
            (None, _) => (String::from("Sure"), String::from("all charted"), GREEN),
        };
        let navigator = known
            .navigator()
            .zip(dice)
            .map(|(who, pool)| format!("{} rolls {}.", who.name, Test::from(pool)));
        figure(ui, width * 1.05, ["Stay on course", &holds, &remark], colour)
            .on_hover_text(navigator.unwrap_or_else(|| "Only uncharted hexes call for a roll.".into()));

        let colour = if forecast.complication.0 > 0.5 { RED } else { CREAM };
        figure(ui, width * 0.9, ["Complication", &forecast.complication.to_string(), "one or more"], colour)
            .on_hover_text("Each hex rolls a d10 against its Density. Not every complication is bad.");
    });
}

/// The lengths of march that could be taken today, each with its chance to stay on course.
fn lengths(ui: &mut Ui, proposal: &Proposal, plan: &mut Plan) {
    if proposal.lengths.len() < 2 {
        return;
    }
    ui.horizontal(|ui| {
        (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding) = (3.0, vec2(6.0, 2.0));
        ui.label(muted("Hexes today ").size(11.0));
        for (length, holds) in (1..).zip(&proposal.lengths) {
            // A length is left out sooner than shown without its odds.
            if length > proposal.today && ui.available_width() < 60.0 {
                break;
            }
            let label = if holds.0 < 1.0 { format!("{length}: {holds}") } else { length.to_string() };
            let chip = ui.add(choice(&label, length == proposal.today));
            if chip.on_hover_text(format!("{}: stays on course {holds}.", count(length, "hex"))).clicked() {
                plan.length = Some(length);
            }
        }
    });
    let [less, more] = [Key::Comma, Key::Period].map(|key| usize::from(pressed(ui, key)));
    if less != more {
        plan.length = Some(proposal.today + more - less);
    }
}

/// The order that the gold button gives when no march is picked.
fn fitting(known: &Known) -> Option<Order> {
    let today = &known.march.today;
    let tried = || known.offers().any(|(_, offer)| offer.rekindles());
    let done = today.hexes > 0 || today.foraged || known.clock.now > known.clock.woke && tried();
    [Some(Order::Rekindle), done.then_some(Order::Camp)]
        .into_iter()
        .flatten()
        .find(|order| known.allows(order).is_ok())
}

fn outlook(ui: &mut Ui, known: &Known) {
    match fitting(known) {
        Some(order) => {
            let preview = known.preview(&order);
            let title = if order == Order::Camp { "The night ahead" } else { &preview.label };
            ui.label(heading(title, 15.0));
            notes(ui, |ui| widgets::preview(ui, &preview));
        }
        None if known.busy || known.question.is_some() || known.ending.is_some() => {}
        None => {
            ui.label(heading("Where to?", 15.0));
            ui.label(text(
                "Point at a hex to see its route, cost and odds. Click it, then March.",
                12.5,
                CREAM,
            ));
            ui.label(muted(format!(
                "A far hex makes a route of several days, and {} picks the goal. F1 lists the keys.",
                widgets::bound(ui, Key::N).name()
            )));
        }
    }
}

fn next_action(
    ui: &mut Ui,
    known: &Known,
    shown: Option<&Proposal>,
    plan: &mut Plan,
    playback: &mut Playback,
    requests: &mut Requests,
) {
    if let Some(bot) = playback.bot {
        if gold(ui, "Take over", &format!("from {bot}"), ACTION.into()).clicked() || pressed(ui, Key::Space) {
            requests.push(crate::view::session::Request::Hand(None));
        }
        return;
    }
    let march = shown.filter(|_| plan.is_for_today(known)).and_then(|proposal| proposal.order.clone());
    let order = march.or_else(|| fitting(known)).or_else(|| may_go_on(known).then_some(Order::Choose(1)));
    let risky = match &order {
        Some(Order::March { .. }) => shown.is_some_and(|proposal| !proposal.notes.warnings.is_empty()),
        order => order.as_ref().is_some_and(|order| !known.preview(order).warnings.is_empty()),
    };
    // Nobody is left untreated overnight for want of a reminder.
    let care_first = order == Some(Order::Camp) && !first_aid(known).is_empty();
    let label = match &order {
        _ if care_first => "Treat".into(),
        _ if known.busy => "Skip".into(),
        _ if known.ending.is_some() => "Ending".into(),
        Some(Order::Choose(_)) => "Go on".into(),
        _ if known.question.is_some() => "Answer".into(),
        Some(Order::March { .. }) | None => "March".into(),
        Some(Order::Rekindle) => "Rekindle".into(),
        Some(order) => known.preview(order).label,
    };
    let enabled = order.is_some() || known.busy || known.ending.is_some();
    let hint = match () {
        () if !enabled && known.question.is_none() => "pick a hex",
        () if !enabled => "on the map",
        () if risky && !known.busy => "⚠ even so",
        () => "Space",
    };
    let clicked = ui.add_enabled_ui(enabled, |ui| gold(ui, &label, hint, ACTION.into())).inner.clicked();
    match order {
        _ if !(clicked || enabled && pressed(ui, Key::Space)) => {}
        _ if known.busy => playback.skip = true,
        _ if care_first => requests.show(Dialog::Care),
        Some(order) => {
            if let (Order::March { .. }, Some(proposal)) = (&order, shown) {
                plan.follow(known, proposal);
            }
            requests.give(order);
        }
        None => requests.show(Dialog::Ending),
    }
}
