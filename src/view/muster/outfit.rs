//! The difficulty, what the budget buys, and the load that it makes.

use bevy_egui::egui::{Button, Grid, Key, Ui, vec2};

use super::Muster;
use crate::{
    art,
    content::{Difficulty, Good, Within},
    rules::{Expedition, Known, Order, journal::words},
    view::{
        Request, Requests,
        theme::{CREAM, RED},
        widgets::{caption, figure, gold, heading, muted, pick, picture, pressed},
    },
};

pub fn show(ui: &mut Ui, muster: &mut Muster) {
    caption(ui, "Difficulty");
    ui.horizontal(|ui| {
        let about = [
            "Better nights, quieter country, and a slower Shadow.",
            "The rules as they stand.",
            "Thinner nights, a busier Shadow, and opponents who stay.",
        ];
        for (&one, about) in Difficulty::ALL.iter().zip(about) {
            pick(ui, [108.0, 30.0], &one.title(), one, &mut muster.difficulty).on_hover_text(about);
        }
    });
    ui.add_space(6.0);
    let (purse, content) = (muster.purse(), muster.scenario.content.clone());
    caption(ui, &format!("The outfit: {purse} of {} coin left for the road", muster.outfit.budget));
    Grid::new("outfit").spacing([8.0, 5.0]).min_col_width(20.0).show(ui, |ui| {
        for (good, lot, most) in
            [(Good::Food, 4, 400), (Good::Water, 2, 60), (Good::Medicine, 1, 50), (Good::Wagon, 1, 1)]
        {
            let (held, price) =
                (muster.choice.party.supplies.get(&good).map_or(0, |held| **held), muster.price(good));
            let about = if good == Good::Wagon {
                "keeps to easy ground".into()
            } else {
                format!("{} lb", muster.trial.0.known().weight(good))
            };
            let change = ware(
                ui,
                [&format!("icons/{good}"), &good.title(), &about],
                price,
                held,
                held < most && purse >= price.max(0) * lot,
            );
            muster.choice.party.supplies.insert(good, Within::clamped(held + change * lot));
        }
        for (id, sheet, price) in
            content.creatures.iter().filter_map(|(id, sheet)| Some((id, sheet, *sheet.price?)))
        {
            let (beasts, known) = (&mut muster.choice.party.beasts, muster.trial.0.known());
            let held = beasts.iter().map(|beast| i32::from(beast == id)).sum();
            let about = if sheet.is(crate::content::Trait::Mount) {
                "a mount".into()
            } else {
                sheet.capacity.map_or_default(|pounds| format!("carries {pounds} lb"))
            };
            match ware(
                ui,
                [&art::portrait(sheet, true), &sheet.name, &about],
                price,
                held,
                purse >= price && known.may_take_on(id).is_ok(),
            ) {
                1 => beasts.push(id.clone()),
                -1 => _ = beasts.iter().position(|beast| beast == id).map(|place| beasts.remove(place)),
                _ => {}
            }
        }
    });
}

/// A row of the market. Returns whether one lot more, or less, is wanted.
fn ware(ui: &mut Ui, [drawing, name, about]: [&str; 3], price: i32, held: i32, more: bool) -> i32 {
    picture(ui, drawing, 26.0);
    ui.vertical(|ui| {
        ui.set_width(190.0);
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.label(heading(name, 13.0));
        ui.label(
            muted(format!("{} · {about}", if price == 0 { "free".into() } else { format!("{price} coin") }))
                .size(11.0),
        );
    });
    let less = ui.add_enabled(held > 0, Button::new("−")).clicked();
    ui.label(heading(held.to_string(), 14.0));
    let more = ui.add_enabled(more, Button::new("+")).clicked();
    ui.end_row();
    i32::from(more) - i32::from(less)
}

pub fn set_out(ui: &mut Ui, muster: &Muster, requests: &mut Requests) {
    let known: &Known = muster.trial.0.known();
    let (load, mouths) = (known.load, known.mouths());
    ui.horizontal(|ui| {
        let remark = if load.penalty > 0 {
            format!("⚠ −{} Speed", load.penalty)
        } else {
            format!("{} lb to spare", load.spare)
        };
        figure(
            ui,
            110.0,
            ["Load", &format!("{} lb", load.shared), &remark],
            if load.penalty > 0 { RED } else { CREAM },
        );

        figure(ui, 110.0, ["Travel Speed", &known.travel_speed().to_string(), "Density a day"], CREAM);
        figure(ui, 110.0, ["Food for", &words::count(known.days_of_food(), "day"), "before forage"], CREAM);
    });
    let ready = known.allows(&Order::Camp).is_ok() && mouths > 0 && muster.purse() >= 0;
    let hint = if ready {
        "Space"
    } else if mouths == 0 {
        "take someone"
    } else {
        "over the budget"
    };
    if ui
        .add_enabled_ui(ready, |ui| gold(ui, "Set out", hint, vec2(ui.available_width(), 66.0)))
        .inner
        .clicked()
        || ready && pressed(ui, Key::Space)
    {
        requests.push(Request::SetOut(muster.recipe(), None));
    }
}
