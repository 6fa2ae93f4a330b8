//! An entry's real dice and cards.

use bevy_egui::egui::{Align2, Color32, Sense, Shape, Stroke, StrokeKind, Ui, Vec2, emath::Rot2, vec2};

use super::{float_of, muted};
use crate::{
    art::ink,
    rules::{
        Entry, Event,
        check::{Card, Check},
        combat::Beat,
        journal::words,
    },
    view::theme::{CREAM, GOLD, GREEN, MUTED, PANEL, RAISED, RED, bold, plain},
};

const RED_SUIT: Color32 = Color32::from_rgb(0xb0, 0x22, 0x1c);

/// Shows what was rolled or flipped for an entry, and what it came to.
pub fn luck(ui: &mut Ui, entry: &Entry) {
    tumbling(ui, entry, 1.0);
}

/// The same, part of the way from the throw (0) to lying still (1). Dice roll to rest, and cards turn over, one by one.
pub fn tumbling(ui: &mut Ui, entry: &Entry, progress: f32) {
    let own = |index: usize, of: usize| (progress * 2.0 - float_of(index) / float_of(of)).clamp(0.0, 1.0);
    let result =
        |words| muted(words).size(11.0).color(if progress < 1.0 { Color32::TRANSPARENT } else { MUTED });
    let row = |ui: &mut Ui, add: &dyn Fn(&mut Ui)| {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = Vec2::splat(3.0);
            add(ui);
        });
    };
    match (&entry.check, &entry.event) {
        (Some(check @ Check::Dice { rolls, modifier, difficulty, successes, .. }), _) => {
            let hits = |face: u8| face == 10 || i32::from(face) + modifier >= *difficulty;
            let mut faces = rolls.to_vec();
            faces.sort_unstable_by(|a, b| b.cmp(a));
            row(ui, &|ui| {
                for (index, &face) in faces.iter().enumerate() {
                    let colour = hits(face).then_some(if entry.is_threat() { RED } else { GREEN });
                    rolling_die(ui, face, colour, 23.0, 1.0 - own(index, faces.len()));
                }
            });
            let extra = successes - faces.iter().map(|&face| i32::from(hits(face))).sum::<i32>();
            let tens = if extra > 0 { format!(" (tens added {extra})") } else { String::new() };
            ui.label(result(words::result(check) + &tens));
        }
        (Some(check @ Check::Flip { cards, kept, .. }), _) => row(ui, &|ui| {
            let kept = cards.iter().position(|card| card.value() == *kept);
            for (index, &one) in cards.iter().enumerate() {
                card(ui, one, kept == Some(index), own(index, cards.len()));
            }
            ui.add_space(4.0);
            ui.add(
                bevy_egui::egui::Label::new(muted(words::result(check).replace(", ", ",\n")).size(11.0))
                    .extend(),
            );
        }),
        (None, Event::Damaged { damage } | Event::Skirmish(Beat::Wounded { damage }))
            if !damage.cards.is_empty() =>
        {
            row(ui, &|ui| {
                for (index, &one) in damage.cards.iter().enumerate() {
                    card(ui, one, one.is_heart(), own(index, damage.cards.len()));
                }
            });
        }
        (None, Event::Veered { roll, .. }) => die(ui, *roll, Some(RED), 23.0),
        _ => {}
    }
}

/// A d10. One that counts is filled and bold.
pub fn die(ui: &mut Ui, face: u8, counts: Option<Color32>, size: f32) {
    rolling_die(ui, face, counts, size, 0.0);
}

/// A d10 with this much of its roll to go, during which it shows other faces.
fn rolling_die(ui: &mut Ui, face: u8, counts: Option<Color32>, size: f32, left: f32) {
    let (rect, _) = ui.allocate_exact_size(vec2(size, size * 1.1), Sense::hover());
    let turns = (0..6_u8).filter(|&turn| f32::from(turn) < left * 6.0).fold(0, |turns, _| turns + 3);
    let (face, counts) = (1 + (face.saturating_sub(1) % 10 + turns) % 10, counts.filter(|_| left <= 0.0));
    let spin = Rot2::from_angle(left * left * 9.0);
    let corners = ink::corners().map(|corner| rect.center() + spin * vec2(-corner.y, corner.x) * size * 0.55);
    ui.painter().add(Shape::convex_polygon(corners.to_vec(), counts.unwrap_or(RAISED), Stroke::NONE));
    let (font, colour) =
        if counts.is_some() { (bold(size * 0.5), PANEL) } else { (plain(size * 0.5), MUTED) };
    ui.painter().text(rect.center(), Align2::CENTER_CENTER, face, font, colour);
}

/// A playing card. One that counts stands proud of the others.
fn card(ui: &mut Ui, card: Card, counts: bool, turned: f32) {
    let counts = counts && turned >= 1.0;
    let (place, _) = ui.allocate_exact_size(vec2(28.0, 41.0), Sense::hover());
    let rect = place.shrink2(vec2(1.0, 2.5)).translate(vec2(0.0, if counts { -1.5 } else { 2.0 }));
    let (edge, colour) =
        (Stroke::new(if counts { 2.0 } else { 0.0 }, GOLD), if card.is_red() { RED_SUIT } else { PANEL });
    let painter = ui.painter();
    let rect = rect.scale_from_center2(vec2((turned * 2.0 - 1.0).abs(), 1.0));
    painter.rect(rect, 3, if turned < 0.5 { RED_SUIT } else { CREAM }, edge, StrokeKind::Middle);
    if turned < 0.8 {
        return;
    }
    painter.text(rect.center() - vec2(0.0, 8.0), Align2::CENTER_CENTER, card.face(), bold(13.0), colour);
    painter.text(rect.center() + vec2(0.0, 7.0), Align2::CENTER_CENTER, card.suit(), plain(15.0), colour);
}
