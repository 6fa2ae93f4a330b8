//! The party's stores, and a town's market.

use bevy_egui::egui::{Button, Grid, Ui};

use super::{frame, scrolled};
use crate::{
    art,
    content::Good,
    rules::{Known, Order},
    view::{
        Requests,
        widgets::{caption, heading, muted, order_button, order_card, picture, warning},
    },
};

fn load(ui: &mut Ui, known: &Known) {
    let load = known.load;
    let room = format!("{} lb more can be carried at Travel Speed {}.", load.spare, known.travel_speed());
    ui.label(muted(format!("The shared load is {} lb. {room}", load.shared)));
    if load.penalty > 0 {
        ui.label(warning(&format!("The weight costs {} Speed.", load.penalty)));
    }
}

pub fn stores(ui: &Ui, known: &Known, requests: &mut Requests) {
    frame(ui, "Stores", 460.0, requests, |ui, requests| {
        load(ui, known);
        scrolled(ui, |ui| {
            Grid::new("stores").spacing([14.0, 6.0]).min_col_width(24.0).show(ui, |ui| {
                for &good in
                    Good::ALL.iter().filter(|&&good| good != Good::Wagon || known.supplies.of(good) > 0)
                {
                    let held = known.supplies.of(good);
                    picture(ui, &format!("icons/{good}"), 24.0);
                    ui.label(good.title());
                    ui.label(heading(held.to_string(), 14.0));
                    ui.label(muted(format!("{} lb", held * known.weight(good))));
                    for count in [1, 5].into_iter().filter(|_| good != Good::Coin) {
                        order_button(
                            ui,
                            known,
                            Order::Drop(good, count),
                            Button::new(format!("Drop {count}")),
                            requests,
                        );
                    }
                    ui.end_row();
                }
            });
            if !known.supplies.artifacts.is_empty() {
                caption(ui, "Artifacts to use");
            }
            for (number, (id, _)) in known.supplies.artifacts.iter().enumerate() {
                order_card(ui, known, Order::Activate(id.clone()), Some(number), requests);
            }
        });
    });
}

pub fn market(ui: &Ui, known: &Known, requests: &mut Requests) {
    frame(ui, "The market", 570.0, requests, |ui, requests| {
        ui.horizontal(|ui| {
            picture(ui, "icons/coin", 20.0);
            ui.label(heading(format!("{} coin", known.supplies.of(Good::Coin)), 15.0));
        });
        load(ui, known);
        Grid::new("wares").spacing([12.0, 6.0]).min_col_width(24.0).show(ui, |ui| {
            for ware in known.wares() {
                let sheet = known.rules.creatures.get(&ware.id).filter(|_| ware.good.is_none());
                let alike = || known.members.iter().map(|who| i32::from(who.key == ware.id)).sum();
                picture(
                    ui,
                    &sheet.map_or(format!("icons/{}", ware.id), |sheet| art::portrait(sheet, true)),
                    28.0,
                );
                let name = ui.label(heading(&*ware.title, 13.5));
                if let Some(sheet) = sheet {
                    let carries = sheet.capacity.map_or_default(|pounds| format!(" Carries {pounds} lb."));
                    name.on_hover_text(format!("{}{carries}", sheet.about));
                }
                ui.label(format!("{} coin", ware.price));
                ui.label(muted(format!(
                    "{} held",
                    ware.good.map_or_else(alike, |good| known.supplies.of(good))
                )));

                let bulk = ware.good.is_some_and(|good| good != Good::Wagon);
                order_button(ui, known, Order::Buy(ware.id.clone(), 1), Button::new("Buy 1"), requests);
                if bulk {
                    order_button(ui, known, Order::Buy(ware.id.clone(), 5), Button::new("Buy 5"), requests);
                } else {
                    ui.label("");
                }
                // A cheap thing is sold in the smallest lot that fetches a coin.
                let lot = (1..=100).find(|&count| known.sale(&ware.id, count).is_ok()).unwrap_or(1);
                for count in [lot, 5 * lot].into_iter().take(1 + usize::from(bulk)) {
                    order_button(
                        ui,
                        known,
                        Order::Sell(ware.id.clone(), count),
                        Button::new(format!("Sell {count}")),
                        requests,
                    );
                }
                ui.end_row();
            }
        });
    });
}
