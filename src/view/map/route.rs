//! Routes not yet walked, and what may come of them.

use std::collections::BTreeMap;

use bevy_egui::egui::{Align2, Color32, Shape, Stroke, vec2};

use super::Sheet;
use crate::{
    art::ink,
    content::{HexId, Side},
    rules::check::Chance,
    view::{
        theme::{self, CREAM, INK, RED, bold},
        widgets::float_of,
    },
};

impl Sheet {
    /// Rings a hex: boldly if it is picked, and faintly if it is only pointed at.
    pub fn ring(&self, hex: HexId, picked: bool) {
        let (corners, width) = (self.corners(hex, 0.98).to_vec(), if picked { 3.0 } else { 1.5 });
        self.painter
            .add(Shape::closed_line(corners.clone(), Stroke::new(width + 2.0, theme::wash(INK, 0.6))));
        let fill = theme::wash(Color32::WHITE, 0.05);
        self.painter.add(Shape::convex_polygon(corners, fill, Stroke::new(width, Color32::WHITE)));
    }

    /// A route from a hex: a dashed line for what is walked today, and dots for the rest.
    pub fn route(&self, from: HexId, route: &[HexId], today: usize) {
        let width = (self.radius * 0.08).clamp(2.0, 5.0);
        for (place, (from, &to)) in [from].into_iter().chain(route.iter().copied()).zip(route).enumerate() {
            let ends = [self.centre(from), self.centre(to)];
            if !self.rect.expand(2.0 * self.radius).contains(ends[1]) {
                continue;
            }
            if place < today {
                self.painter.line_segment(ends, Stroke::new(width + 2.5, INK));
                self.painter.extend(Shape::dashed_line(
                    &ends,
                    Stroke::new(width, CREAM),
                    width * 2.6,
                    width * 1.2,
                ));
            } else {
                self.painter.extend(Shape::dotted_line(&ends, INK, width * 2.8, width * 0.85));
                self.painter.extend(Shape::dotted_line(&ends, CREAM, width * 2.8, width * 0.45));
            }
        }
    }

    /// A number in a disc on a hex.
    pub fn badge(&self, hex: HexId, number: impl ToString) {
        let (at, size) = (self.centre(hex), (self.radius * 0.28).round().clamp(8.0, 16.0));
        self.painter.circle(at, size, CREAM, Stroke::new(1.5, INK));
        self.painter.text(at, Align2::CENTER_CENTER, number, bold(size * 1.1), INK);
    }

    /// Outlines where a failure may land the party.
    pub fn strayings(&self, landings: &BTreeMap<HexId, Chance>) {
        for (&hex, _) in landings.iter().filter(|(_, chance)| chance.0 >= 0.005) {
            // A stronger tint would hide whatever lies in the Shadow.
            let (tint, edge) = (theme::wash(RED, 0.05), Stroke::new(2.0, RED));
            self.painter.add(Shape::convex_polygon(self.corners(hex, 0.9).to_vec(), tint, edge));
        }
    }

    /// A dot whose area is a share of the largest.
    pub fn heat(&self, hex: HexId, share: f64) {
        let size = bevy_egui::egui::emath::Numeric::from_f64(0.12 + 0.7 * share.sqrt());
        self.painter.circle(
            self.centre(hex),
            self.radius * f32::min(size, 1.0),
            theme::colour(ink::TRAIL),
            Stroke::new(0.8, CREAM),
        );
    }

    /// Letters the chance of ending on a hex.
    pub fn chance(&self, hex: HexId, chance: Chance) {
        if self.radius >= 20.0 && chance.0 >= 0.005 {
            let font = bold((self.radius * 0.3).round().clamp(10.0, 17.0));
            self.letter(self.centre(hex) + vec2(0.0, self.radius * 0.47), &chance.to_string(), &font, INK);
        }
    }

    /// Outlines how far the party gets in each number of days.
    pub fn rings(&self, days: &BTreeMap<HexId, usize>) {
        let colour = theme::colour(ink::OTHER_TRAIL);
        for hex in self.hexes() {
            let Some(&day) = days.get(&hex).filter(|&&day| day > 0) else { continue };
            let corners = self.corners(hex, 1.0);
            let tint = theme::wash(colour, 0.3 / (0.5 + float_of(day)));
            self.painter.add(Shape::convex_polygon(corners.to_vec(), tint, Stroke::NONE));
            let ends = |side| days.get(&self.grid.step(hex, side)).is_none_or(|&beyond| beyond > day);
            for (index, _) in Side::ALL.iter().enumerate().filter(|&(_, &side)| ends(side)) {
                self.painter
                    .line_segment([corners[index], corners[(index + 1) % 6]], Stroke::new(2.5, colour));
            }
            // A ring is numbered where it bulges, which is often enough to follow it by.
            if self.radius >= 18.0 && Side::ALL.iter().filter(|&&side| ends(side)).count() >= 3 {
                let font = bold((self.radius * 0.26).round().clamp(9.0, 15.0));
                self.letter(
                    self.centre(hex) + vec2(0.0, 0.55) * self.radius,
                    &day.to_string(),
                    &font,
                    colour,
                );
            }
        }
    }
}
