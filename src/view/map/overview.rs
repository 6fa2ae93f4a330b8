//! A whole map as one small picture: for the minimap, and for when hexes are too small to draw.

use bevy_egui::egui::{
    self, Color32, ColorImage, Painter, Pos2, Rect, Stroke, StrokeKind, TextureHandle, TextureOptions,
};
use hexx::Vec2;

use crate::{
    art::ink,
    content::{Content, Feature, Grid, HexId},
    journey::Chart,
    view::theme::{self, CREAM, GOLD, VIOLET, WELL},
};

/// The most sites that are marked, besides Towers.
const MOST_SITES: usize = 150;

/// What an overview was made of: the game, its journal's length, and the chart's edition.
pub type Stamp = (u32, usize, usize);

/// A picture that is made again only when its chart has changed.
#[derive(Default)]
pub struct Overview(Option<(Stamp, TextureHandle, Vec<HexId>)>);

/// How an overview looks.
#[derive(Clone, Copy)]
pub struct Grain {
    /// The most hexes each way. A larger map is sampled.
    pub samples: i32,
    /// The colour of what is unknown.
    pub blank: Color32,
}

impl Overview {
    pub fn draw(
        &mut self,
        painter: &Painter,
        (chart, rules): (&dyn Chart, &Content),
        stamp: Stamp,
        grain: Grain,
        to_screen: impl Fn(Vec2) -> Pos2,
    ) {
        let grid = chart.grid();
        let (_, texture, sites) = match &mut self.0 {
            Some(made) if made.0 == stamp => made,
            stale => {
                let (towers, mut others): (Vec<_>, Vec<_>) = chart
                    .landmarks()
                    .into_iter()
                    .partition(|&hex| chart.landmark(hex).is_some_and(|site| site.has(Feature::Tower)));
                others.truncate(if others.len() > MOST_SITES { 0 } else { MOST_SITES });
                let picture = picture(chart, rules, grain);
                // A new texture would be blank for a frame, so the old one is painted over.
                let texture = match stale.take() {
                    Some((_, mut texture, _)) if texture.size() == picture.size => {
                        texture.set_partial([0, 0], picture, TextureOptions::LINEAR);
                        texture
                    }
                    _ => painter.ctx().load_texture("overview", picture, TextureOptions::LINEAR),
                };
                stale.insert((stamp, texture, [others, towers].concat()))
            }
        };
        let (low, high) = grid.bounds();
        let whole = Rect::from_min_max(to_screen(low - 0.8), to_screen(high + 0.8));
        painter.image(
            texture.id(),
            whole,
            Rect::from_min_max(Pos2::ZERO, egui::pos2(1.0, 1.0)),
            Color32::WHITE,
        );
        for site in sites.iter().filter_map(|&hex| chart.landmark(hex)) {
            let at = to_screen(grid.centre(site.hex));
            if site.has(Feature::Tower) {
                let tower = Rect::from_center_size(at, egui::vec2(4.0, 9.0));
                painter.rect(
                    tower,
                    0,
                    if site.lit { GOLD } else { WELL },
                    Stroke::new(1.0, GOLD),
                    StrokeKind::Outside,
                );
            } else {
                painter.circle(at, 2.0, CREAM, Stroke::new(1.0, WELL));
            }
        }
    }
}

/// A pixel for each hex or, on a small map, several, so that it keeps its edges.
fn picture(chart: &dyn Chart, rules: &Content, grain: Grain) -> ColorImage {
    let Grid { cols, rows, first, .. } = chart.grid();
    let [width, height] = [cols, rows].map(|hexes| (hexes * 4).clamp(1, grain.samples));
    let colour = |pixel: HexId| {
        let cell = chart.cell(HexId::new(
            first.col + (pixel.col - 1) * cols / width,
            first.row + (pixel.row - 1) * rows / height,
        ))?;
        let ground = cell
            .ground
            .and_then(|ground| rules.biome(ground.biome))
            .map_or(grain.blank, |(_, biome)| theme::colour(biome.colour));
        let gloom = ink::gloom(cell.shade);
        let shadow = || theme::colour(ink::SHADOW).lerp_to_gamma(VIOLET, 0.45 - gloom / 2.0);
        Some(if gloom > 0.0 { ground.lerp_to_gamma(shadow(), (gloom * 1.7).min(0.95)) } else { ground })
    };
    let pixels = Grid::new(width, height).hexes().map(|pixel| colour(pixel).unwrap_or(WELL)).collect();
    ColorImage::new([width, height].map(|side| side.unsigned_abs() as usize), pixels)
}
