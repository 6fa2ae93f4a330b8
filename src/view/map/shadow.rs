//! The Shadow on the map: its gloom, and the line of its front.

use bevy::platform::collections::HashMap;
use bevy_egui::egui::{Mesh, Shape, Stroke};

use super::{Sheet, marks::fan};
use crate::{
    art::ink,
    content::{HexId, Shade, Side},
    journey::Chart,
    view::theme,
};

impl Sheet {
    /// Shades each hex from its own gloom in the middle to its neighbours' at the corners.
    ///
    /// `shown` is each hex's gloom in the last frame, which moves this much towards what it should be.
    pub(super) fn shadow(&self, chart: &dyn Chart, shown: &mut HashMap<HexId, f32>, by: f32) {
        // Ground that the party has seen stays legible.
        let due = |hex| {
            chart
                .cell(hex)
                .map(|cell| ink::gloom(cell.shade) * if cell.ground.is_some() { 0.62 } else { 1.0 })
        };
        let before = std::mem::take(shown);
        shown.extend(self.hexes().filter_map(|hex| {
            let due = due(hex)?;
            let now = before.get(&hex).map_or(due, |was| due.clamp(was - by, was + by));
            ((now - due).abs() > 1e-3).then(|| self.painter.ctx().request_repaint());
            Some((hex, now))
        }));
        let gloom = |hex| shown.get(&hex).copied();
        let mut mesh = Mesh::default();
        for hex in self.hexes() {
            let Some(own) = gloom(hex) else { continue };
            let around: [f32; 6] =
                std::array::from_fn(|side| gloom(self.grid.step(hex, Side::ALL[side])).unwrap_or(own));
            if own + around.iter().sum::<f32>() > 0.0 {
                let rim =
                    std::array::from_fn(|corner| (own + around[corner] + around[(corner + 5) % 6]) / 3.0);
                fan(
                    &mut mesh,
                    (self.centre(hex), own),
                    self.corners(hex, 1.0),
                    rim,
                    theme::colour(ink::SHADOW),
                );
            }
        }
        self.painter.add(mesh);
    }

    /// Draws where the edge ends in dashes and where the heart ends in a full line, so that neither needs its colour.
    pub(super) fn fronts(&self, chart: &dyn Chart) {
        let stroke = Stroke::new((self.radius * 0.06).clamp(1.0, 3.5), theme::colour(ink::SHADOW));
        let cells = self.hexes().filter_map(|hex| Some((hex, chart.cell(hex)?)));
        for (hex, cell) in cells.filter(|(_, cell)| cell.shade != Shade::Clear) {
            let lighter =
                |&(_, next): &(Side, HexId)| chart.cell(next).is_some_and(|next| next.shade < cell.shade);
            for (side, _) in self.grid.steps(hex).filter(lighter) {
                let corners = self.corners(hex, 1.0);
                let ends = [corners[side as usize], corners[side.turned(1) as usize]];
                if cell.shade == Shade::Heart {
                    self.painter.line_segment(ends, stroke);
                } else {
                    self.painter.extend(Shape::dashed_line(
                        &ends,
                        stroke,
                        self.radius * 0.2,
                        self.radius * 0.14,
                    ));
                }
            }
        }
    }
}
