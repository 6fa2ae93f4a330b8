//! Panning, zooming, and the way between the screen and the plane of the hexes.

use bevy::prelude::Resource;
use bevy_egui::egui::{self, Key, Painter, Pos2, Rect, Response, Ui};
use hexx::Vec2;

use crate::{
    content::{Grid, HexId},
    rules::Known,
    view::widgets::{has_keys, pressed},
};

/// The least radius at which hexes are drawn one by one, and the most, in points.
const RADII: [f32; 2] = [9.5, 130.0];

/// The points that the arrow keys pan in a second.
const PAN_SPEED: f32 = 900.0;

/// Where the player is looking.
#[derive(Resource, Clone, Copy, Debug)]
pub struct Lens {
    /// The point of the plane in the middle of the map.
    pub centre: Vec2,
    /// A hex's radius, in points.
    radius: f32,
    /// Where the middle is gliding to.
    glide: Option<Vec2>,
    /// Where the party's marker is, on its way to the party's hex.
    pub marker: Vec2,
    /// Whether a drag with the left button paints, and so does not pan.
    pub brush: bool,
    /// Whether it has yet to be fitted to the whole map, once the room for that is known.
    fitting: bool,
}

impl Default for Lens {
    fn default() -> Self {
        Self {
            centre: Vec2::ZERO,
            radius: 40.0,
            glide: None,
            marker: Vec2::ZERO,
            brush: false,
            fitting: false,
        }
    }
}

impl Lens {
    /// A lens with the party in the middle.
    pub fn on(known: &Known) -> Self {
        let centre = known.atlas.grid().centre(known.hex);
        Self { centre, marker: centre, ..Self::default() }
    }

    /// A lens on the middle of the map, from far enough off to see all of it.
    pub fn over_all(known: &Known) -> Self {
        Self { marker: Self::on(known).marker, ..Self::over(known.atlas.grid()) }
    }

    /// The same, for a map with no party on it.
    pub fn over(grid: Grid) -> Self {
        let (low, high) = grid.bounds();
        Self { centre: low.midpoint(high), fitting: true, ..Self::default() }
    }

    /// Walks the marker towards a hex at so many seconds a hex, and keeps it in view while it moves.
    pub fn follow(&mut self, sheet: &Sheet, hex: HexId, stride: f32) -> Pos2 {
        let (ctx, goal) = (sheet.painter.ctx(), sheet.grid.centre(hex));
        if self.marker != goal {
            let pace = self.marker.distance(goal).max(3_f32.sqrt()) / stride.max(1e-6);
            self.marker = self.marker.move_towards(goal, pace * ctx.input(|input| input.stable_dt));
            self.reveal(sheet, hex);
            ctx.request_repaint();
        }
        sheet.to_screen(self.marker)
    }

    /// Glides to a hex, unless it is well inside the view already.
    pub fn reveal(&mut self, sheet: &Sheet, hex: HexId) {
        let inner = Rect::from_center_size(sheet.rect.center(), sheet.rect.size() * 0.3);
        if !inner.contains(sheet.centre(hex)) {
            self.glide = Some(sheet.grid.centre(hex));
        }
    }

    /// Takes this frame's drags, wheel and keys.
    pub(super) fn focus(&mut self, ui: &Ui, response: &Response, grid: Grid, home: HexId) -> Sheet {
        let (rect, seconds) = (response.rect, ui.input(|input| input.stable_dt));
        let free = has_keys(ui) && ui.memory(|memory| memory.focused().is_none());
        let held = |key| {
            if free && ui.input(|input| input.key_down(key) || input.key_pressed(key)) { 1.0 } else { 0.0 }
        };
        let keys = egui::vec2(
            held(Key::ArrowRight) - held(Key::ArrowLeft),
            held(Key::ArrowDown) - held(Key::ArrowUp),
        );
        let painting = self.brush && response.dragged_by(egui::PointerButton::Primary);
        let pan = keys * PAN_SPEED * seconds.min(0.1)
            - if painting { egui::Vec2::ZERO } else { response.drag_delta() };
        self.centre += Vec2::new(pan.x, pan.y) / self.radius;

        let wheel = ui.input(|input| (input.smooth_scroll_delta.y * 0.002).exp() * input.zoom_delta());
        let (zoom, about) = match response.hover_pos() {
            _ if pressed(ui, Key::Plus) || pressed(ui, Key::Equals) => (1.25, rect.center()),
            _ if pressed(ui, Key::Minus) => (0.8, rect.center()),
            Some(pointer) => (wheel, pointer),
            None => (1.0, rect.center()),
        };
        let (low, high) = grid.bounds();
        let whole = (Vec2::new(rect.width(), rect.height()) / (high - low + 3.0)).min_element();
        if std::mem::take(&mut self.fitting) {
            self.radius = self.radius.min(whole);
        }
        self.zoom(zoom, about - rect.center(), whole.clamp(1e-3, RADII[0]));

        if pressed(ui, Key::Home) {
            self.glide = Some(grid.centre(home));
        }
        let goal = self.glide.filter(|_| pan == egui::Vec2::ZERO).map(|goal| self.confined(goal, grid, rect));
        self.glide = goal.filter(|goal| goal.distance(self.centre) > 0.02);
        self.centre = self.confined(
            self.centre.lerp(goal.unwrap_or(self.centre), 1.0 - (-7.0 * seconds).exp()),
            grid,
            rect,
        );
        if self.glide.is_some() || keys != egui::Vec2::ZERO {
            ui.ctx().request_repaint();
        }
        Sheet { painter: ui.painter_at(rect), rect, grid, middle: self.centre, radius: self.radius }
    }

    /// Zooms, keeping still the point that is this far from the middle.
    fn zoom(&mut self, by: f32, about: egui::Vec2, least: f32) {
        let (about, before) = (Vec2::new(about.x, about.y), self.radius);
        self.radius = (before * by).clamp(least, RADII[1]);
        self.centre += about / before - about / self.radius;
    }

    /// The nearest middle from which the map still fills the view, as far as it is large enough to.
    fn confined(&self, middle: Vec2, grid: Grid, rect: Rect) -> Vec2 {
        let (low, high) = grid.bounds();
        let inset = Vec2::new(rect.width(), rect.height()) / (2.0 * self.radius) - 1.4;
        let (low, high) = (low + inset, high - inset);
        middle.clamp(low.min(high), low.max(high))
    }
}

/// The part of the map in view, to draw on.
pub struct Sheet {
    pub painter: Painter,
    pub rect: Rect,
    pub grid: Grid,
    /// A hex's radius, in points.
    pub radius: f32,
    middle: Vec2,
}

impl Sheet {
    /// The whole of a small grid, as large as fits in `room`, which is a part of `rect`.
    pub(super) fn fitting(ui: &Ui, rect: Rect, room: Rect, grid: Grid) -> Self {
        let (low, high) = grid.bounds();
        let radius = (Vec2::new(room.width(), room.height()) / (high - low + 2.3)).min_element().max(1.0);
        let middle =
            low.midpoint(high) - Vec2::from(<[f32; 2]>::from(room.center() - rect.center())) / radius;
        Self { painter: ui.painter_at(rect), rect, grid, radius, middle }
    }

    pub fn to_screen(&self, point: Vec2) -> Pos2 {
        self.rect.center() + egui::Vec2::from(((point - self.middle) * self.radius).to_array())
    }

    pub fn to_plane(&self, point: Pos2) -> Vec2 {
        self.middle + Vec2::from(<[f32; 2]>::from(point - self.rect.center())) / self.radius
    }

    pub fn centre(&self, hex: HexId) -> Pos2 {
        self.to_screen(self.grid.centre(hex))
    }

    pub fn hex_at(&self, point: Pos2) -> Option<HexId> {
        self.grid.hex_at(self.to_plane(point))
    }

    /// Whether hexes are too small to draw one by one.
    pub fn is_far(&self) -> bool {
        self.radius < RADII[0]
    }

    /// Every hex that is to be drawn.
    pub fn hexes(&self) -> impl Iterator<Item = HexId> + use<> {
        let grid = if self.is_far() { Grid::default() } else { self.grid };
        grid.hexes_between(self.to_plane(self.rect.min), self.to_plane(self.rect.max))
    }

    /// A hex's corners on the screen, at a share of its size.
    pub fn corners(&self, hex: HexId, share: f32) -> [Pos2; 6] {
        let turn = Vec2::from_angle(self.grid.layout.turn().to_radians()) * share;
        crate::art::ink::corners().map(|corner| self.to_screen(self.grid.centre(hex) + turn.rotate(corner)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sheet(lens: Lens) -> Sheet {
        let rect = Rect::from_min_size(egui::pos2(250.0, 46.0), egui::vec2(860.0, 600.0));
        let painter = Painter::new(egui::Context::default(), egui::LayerId::background(), rect);
        Sheet { painter, rect, grid: Grid::new(2000, 2000), middle: lens.centre, radius: lens.radius }
    }

    #[test]
    fn picking_is_right_just_inside_and_outside_every_corner_at_any_zoom_and_place() {
        for radius in [RADII[0], 40.0, RADII[1]] {
            for hex in [(2, 2), (3, 2), (100, 101), (1998, 1999), (1999, 1998)]
                .map(|(col, row)| HexId::new(col, row))
            {
                let centre = Grid::default().centre(hex) + Vec2::new(1.3, -0.7);
                let sheet = sheet(Lens { centre, radius, ..Lens::default() });
                for (inside, outside) in sheet.corners(hex, 0.98).into_iter().zip(sheet.corners(hex, 1.02)) {
                    assert_eq!(sheet.hex_at(inside), Some(hex), "radius {radius}");
                    assert_ne!(sheet.hex_at(outside), Some(hex), "radius {radius}");
                }
            }
        }
    }

    #[test]
    fn zooming_keeps_the_point_under_the_pointer() {
        let mut lens = Lens { centre: Vec2::new(30.0, 20.0), ..Lens::default() };
        let pointer = egui::pos2(400.0, 500.0);
        let before = sheet(lens).to_plane(pointer);
        lens.zoom(1.7, pointer - sheet(lens).rect.center(), RADII[0]);
        assert!(sheet(lens).to_plane(pointer).distance(before) < 1e-4);
    }
}
