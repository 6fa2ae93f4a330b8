//! What can be done at the site where the party stands.

use bevy_egui::egui::{Align, Align2, Key, Layout, Rect, Ui};

use super::Plan;
use crate::{
    journey::Chart,
    rules::{Known, Order},
    view::{
        Requests,
        dialogs::Dialog,
        widgets::{bound, choice, float, heading, muted, order_button, picture, pressed},
    },
};

pub fn show(ui: &Ui, known: &Known, plan: &Plan, map: Rect, requests: &mut Requests) {
    let Some(site) = known.atlas.landmark(known.hex) else { return };
    let market = !known.wares().is_empty();
    if !market && known.offers().next().is_none() {
        return;
    }
    // The party mostly travels west, so this covers the ground behind it, unless the route lies there.
    let corner =
        if plan.bearing(known).min_element() > 0.0 { Align2::LEFT_BOTTOM } else { Align2::RIGHT_BOTTOM };
    float(ui, "site", corner, map, |ui| {
        ui.set_width(300.0);
        ui.horizontal(|ui| {
            picture(ui, &site.art(), 38.0);
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 1.0;
                ui.label(heading(&*site.name, 14.5));
                ui.label(muted(&*site.kind.title));
            });
        });
        ui.with_layout(Layout::top_down_justified(Align::LEFT), |ui| {
            ui.spacing_mut().item_spacing.y = 4.0;
            if market
                && (ui
                    .add(choice("Go to the market", false).shortcut_text(bound(ui, Key::M).name()))
                    .clicked()
                    || pressed(ui, Key::M))
            {
                requests.show(Dialog::Market);
            }
            let mut key = Some(Key::V);
            for (id, offer) in known.offers() {
                let order = Order::Visit(id.clone());
                let key = key.take_if(|_| known.allows(&order).is_ok());
                let price = offer.cost.iter().map(|(good, amount)| format!("{amount} {}", good.word()));
                let aside: Vec<_> = price.chain(key.map(|key| bound(ui, key).name().into())).collect();
                let button = choice(offer.label.as_deref().unwrap_or_default(), false)
                    .shortcut_text(aside.join(" · "));
                let button = order_button(ui, known, order, button, requests);
                if key.is_some_and(|key| pressed(ui, key)) {
                    button.request_focus();
                }
            }
        });
    });
}
