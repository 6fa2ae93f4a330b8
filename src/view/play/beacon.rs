//! The moment at which a Tower is lit.

use bevy_egui::egui::{Align2, Color32, Id, Mesh, Stroke, Ui, Vec2, vec2};

use crate::{
    rules::{Entry, Event},
    view::{
        map::Sheet,
        theme::{CREAM, GOLD, PANEL, bold},
    },
};

/// How many of the marker's strides it lasts.
const STRIDES: f32 = 7.0;

/// Sends rays and a ring of light out from a Tower that has just been lit, under its name.
pub fn show(ui: &Ui, sheet: &Sheet, journal: &[Entry], busy: bool, stride: f32) {
    // The lighting is often an order's last step, and so is first seen on the frame after it.
    let was_busy = ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or_default(Id::new("busy")), busy));
    let lit = journal
        .iter()
        .enumerate()
        .rev()
        .take(40)
        .find(|(_, entry)| matches!(entry.event, Event::Rekindled { .. }));
    let Some((index, entry)) = lit.filter(|_| stride > 0.0) else { return };
    let (now, id) = (ui.input(|input| input.time), Id::new(("lit", index, entry.clock.0)));
    // One that was lit before this game was opened is old news.
    let began = ui.data_mut(|data| *data.get_temp_mut_or(id, if busy || was_busy { now } else { -60.0 }));
    let progress =
        std::time::Duration::from_secs_f64((now - began).max(0.0)).as_secs_f32() / (stride * STRIDES);
    if progress >= 1.0 {
        return;
    }
    let (painter, lamp) = (&sheet.painter, sheet.centre(entry.hex) - vec2(0.0, sheet.radius * 0.55));
    let (strength, reach) =
        ((progress * 8.0).min(1.0) * (2.5 - progress * 2.5).min(1.0), sheet.rect.width() * progress.sqrt());
    let mut rays = Mesh::default();
    for ray in 0..18_u8 {
        let way =
            |by: f32| Vec2::angled((f32::from(ray) + by) * std::f32::consts::TAU / 18.0 + progress * 0.5);
        rays.colored_vertex(lamp, GOLD.lerp_to_gamma(CREAM, 0.4).gamma_multiply(strength).additive());
        for by in [0.0, 0.55] {
            rays.colored_vertex(lamp + way(by) * reach, Color32::TRANSPARENT);
        }
        rays.add_triangle(u32::from(ray) * 3, u32::from(ray) * 3 + 1, u32::from(ray) * 3 + 2);
    }
    painter.add(rays);
    painter.circle_stroke(
        lamp,
        reach * 0.8,
        Stroke::new(14.0 * (1.0 - progress), GOLD.gamma_multiply(strength)),
    );
    let banner = sheet.rect.with_min_y(sheet.rect.min.y + 50.0).with_max_y(sheet.rect.min.y + 124.0);
    painter.rect_filled(banner, 0, PANEL.gamma_multiply(strength * 0.95));
    painter.text(
        banner.center(),
        Align2::CENTER_CENTER,
        entry.prose().heading.unwrap_or_default(),
        bold(32.0),
        GOLD.gamma_multiply(strength),
    );
    ui.ctx().request_repaint();
}
