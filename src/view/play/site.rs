//! What can be done at the site where the party stands.

use bevy_egui::egui::{Align, Align2, Key, Layout, Rect, Ui};

use crate::{
    journey::Chart,
    rules::{Known, Order},
    view::{
        Requests,
        dialogs::Dialog,
        widgets::{choice, float, heading, muted, order_button, picture, pressed},
    },
};

pub fn show(ui: &Ui, known: &Known, map: Rect, requests: &mut Requests) {
    let Some(site) = known.atlas.landmark(known.hex) else { return };
    let market = !known.wares().is_empty();
    if !market && known.offers().next().is_none() {
        return;
    }
    // The party travels west, so this covers the ground behind it.
    float(ui, "site", Align2::RIGHT_BOTTOM, map, |ui| {
        ui.set_width(230.0);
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
            if market && (ui.add(choice("Go to the market", false)).clicked() || pressed(ui, Key::M)) {
                requests.show(Dialog::Market);
            }
            let mut wanted = pressed(ui, Key::V);
            for (id, offer) in known.offers() {
                let button = choice(offer.label.as_deref().unwrap_or_default(), false);
                let button = order_button(ui, known, Order::Visit(id.clone()), button, requests);
                if button.enabled() && std::mem::take(&mut wanted) {
                    button.request_focus();
                }
            }
        });
    });
}
