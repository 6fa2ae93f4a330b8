//! An entry's real dice and cards.

use bevy_egui::egui::{Align2, Color32, Sense, Shape, Stroke, StrokeKind, Ui, Vec2, vec2};

use super::muted;
use crate::{
    art::ink,
    rules::{
        Entry, Event,
        check::{Card, Check},
        journal::words,
    },
    view::theme::{CREAM, GOLD, GREEN, MUTED, PANEL, RAISED, RED, bold, plain},
};

const RED_SUIT: Color32 = Color32::from_rgb(0xb0, 0x22, 0x1c);

/// Shows what was rolled or flipped for an entry, and what it came to.
pub fn luck(ui: &mut Ui, entry: &Entry) {
    let row = |ui: &mut Ui, add: &dyn Fn(&mut Ui)| {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = Vec2::splat(3.0);
            add(ui);
        });
    };
    match (&entry.check, &entry.event) {
        (Some(check @ Check::Dice { rolls, modifier, difficulty, .. }), event) => {
            // A threat's successes are bad news.
            let threat = matches!(event, Event::Tested { asked: crate::content::CheckSpec::Passive { .. } });
            let mut faces = rolls.to_vec();
            faces.sort_unstable_by(|a, b| b.cmp(a));
            row(ui, &|ui| {
                for &face in &faces {
                    let hit = face == 10 || i32::from(face) + modifier >= *difficulty;
                    die(ui, face, hit.then_some(if threat { RED } else { GREEN }), 23.0);
                }
            });
            ui.label(muted(words::result(check)).size(11.0));
        }
        (Some(check @ Check::Flip { cards, kept, .. }), _) => row(ui, &|ui| {
            let kept = cards.iter().position(|card| card.value() == *kept);
            for (index, &one) in cards.iter().enumerate() {
                card(ui, one, kept == Some(index));
            }
            ui.add_space(4.0);
            ui.add(
                bevy_egui::egui::Label::new(muted(words::result(check).replace(", ", ",\n")).size(11.0))
                    .extend(),
            );
        }),
        (None, Event::Damaged { damage }) if !damage.cards.is_empty() => {
            row(ui, &|ui| damage.cards.iter().for_each(|&one| card(ui, one, one.is_heart())));
        }
        (None, Event::Veered { roll, .. }) => die(ui, *roll, Some(RED), 23.0),
        _ => {}
    }
}

/// A d10. One that counts is filled and bold.
pub fn die(ui: &mut Ui, face: u8, counts: Option<Color32>, size: f32) {
    let (rect, _) = ui.allocate_exact_size(vec2(size, size * 1.1), Sense::hover());
    let corners = ink::corners().map(|corner| rect.center() + vec2(-corner.y, corner.x) * size * 0.55);
    ui.painter().add(Shape::convex_polygon(corners.to_vec(), counts.unwrap_or(RAISED), Stroke::NONE));
    let (font, colour) =
        if counts.is_some() { (bold(size * 0.5), PANEL) } else { (plain(size * 0.5), MUTED) };
    ui.painter().text(rect.center(), Align2::CENTER_CENTER, face, font, colour);
}

/// A playing card. One that counts stands proud of the others.
fn card(ui: &mut Ui, card: Card, counts: bool) {
    let (place, _) = ui.allocate_exact_size(vec2(28.0, 41.0), Sense::hover());
    let rect = place.shrink2(vec2(1.0, 2.5)).translate(vec2(0.0, if counts { -1.5 } else { 2.0 }));
    let (edge, colour) =
        (Stroke::new(if counts { 2.0 } else { 0.0 }, GOLD), if card.is_red() { RED_SUIT } else { PANEL });
    let painter = ui.painter();
    painter.rect(rect, 3, CREAM, edge, StrokeKind::Middle);
    painter.text(rect.center() - vec2(0.0, 8.0), Align2::CENTER_CENTER, card.face(), bold(13.0), colour);
    painter.text(rect.center() + vec2(0.0, 7.0), Align2::CENTER_CENTER, card.suit(), plain(15.0), colour);
}
