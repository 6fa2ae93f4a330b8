//! The phase clock, along the top of the board.

use bevy_egui::egui::{Align2, Color32, Rect, Stroke, StrokeKind, Vec2, pos2, vec2};

use crate::{
    art,
    rules::combat::{PhaseClock, Skirmish, Team},
    view::{
        map::Sheet,
        theme::{CREAM, EDGE, GOLD, MUTED, PANEL, RED, bold, plain},
        widgets::{float_of, paint_picture},
    },
};

pub const HEIGHT: f32 = 62.0;

/// Shows a round and a half from the present phase, with each fighter over the phase in which they next act.
pub fn show(sheet: &Sheet, fight: Skirmish) {
    let (painter, strip) = (&sheet.painter, sheet.rect.with_max_y(sheet.rect.min.y + HEIGHT));
    painter.rect_filled(strip, 0, PANEL);
    painter.text(
        strip.left_center() + vec2(8.0, -8.0),
        Align2::LEFT_CENTER,
        format!("Round {}", fight.field.round),
        bold(15.0),
        CREAM,
    );
    painter.text(
        strip.left_center() + vec2(8.0, 12.0),
        Align2::LEFT_CENTER,
        "Phase clock",
        plain(11.0),
        MUTED,
    );
    let Some(next) = fight.next() else { return };
    let (round, now, left) = (fight.rule::<PhaseClock>().round, next.who.phase, strip.min.x + 100.0);
    let waiting = |phase| fight.turns().filter(move |turn| turn.who.phase == phase);
    let last = fight.turns().map(|turn| turn.who.phase).max().unwrap_or(now).max(now + round.min(10));
    // A phase is as wide as those who wait on it need.
    let slots = |phase| float_of(waiting(phase).count().max(1));
    let slot = ((strip.max.x - 8.0 - left) / (now..=last).map(slots).sum::<f32>()).min(46.0);
    let (mut x, line) = (left, strip.max.y - 18.0);
    for phase in now..=last {
        let (width, starts_round) = (slot * slots(phase), phase % round == 0);
        let colour = if phase == now { GOLD } else { MUTED };
        painter.hline(
            x + 2.0..=x + width - 2.0,
            line,
            Stroke::new(2.0, if phase == now { GOLD } else { EDGE }),
        );
        painter.text(
            pos2(x + width / 2.0, line + 9.0),
            Align2::CENTER_CENTER,
            phase % round + 1,
            plain(10.5),
            colour,
        );
        if starts_round && phase != now {
            painter.vline(x, strip.y_range().shrink(6.0), Stroke::new(1.0, MUTED));
        }
        for turn in waiting(phase) {
            let (who, size) = (turn.who, (slot - 5.0).min(34.0));
            let face =
                Rect::from_center_size(pos2(x + slot / 2.0, line - 4.0 - size / 2.0), Vec2::splat(size));
            paint_picture(painter, &art::portrait(&who.body.sheet, who.body.beast), face, Color32::WHITE);
            let rim = if who.id == next.who.id {
                GOLD
            } else if who.team == Team::Foes {
                RED
            } else {
                CREAM
            };
            // An enemy's frame is square.
            let rounding = if who.team == Team::Foes { 2.0 } else { size / 2.0 };
            painter.rect_stroke(face, rounding, Stroke::new(1.5, rim), StrokeKind::Middle);
            super::board::number(painter, who, face);
            x += slot;
        }
        x += if waiting(phase).next().is_none() { slot } else { 0.0 };
    }
}
