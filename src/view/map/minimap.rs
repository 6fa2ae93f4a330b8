//! The whole map in small. A click or a drag on it moves the view.

use bevy::prelude::Vec2;
use bevy_egui::egui::{self, Mesh, Rect, Sense, Stroke, StrokeKind, Ui};

use super::{Lens, Sheet};
use crate::{
    art::ink,
    content::{Content, Feature, HexId},
    journey::Chart,
    view::{
        theme::{self, CREAM, GOLD, RAISED, VIOLET, WELL},
        widgets::float_of,
    },
};

/// The most columns or rows that are drawn. A larger map is sampled.
const SAMPLES: usize = 64;

pub fn minimap(
    ui: &mut Ui,
    place: Rect,
    (chart, rules): (&dyn Chart, &Content),
    party: HexId,
    sheet: &Sheet,
    lens: &mut Lens,
) {
    let (grid, painter) = (chart.grid(), ui.painter_at(place));
    let (low, high) = grid.bounds();
    let scale = (Vec2::new(place.width() - 10.0, place.height() - 10.0) / (high - low + 1.8)).min_element();
    let middle = (low + high) / 2.0;
    let to_screen = |point: Vec2| place.center() + egui::Vec2::from(((point - middle) * scale).to_array());
    painter.rect_filled(place, 6, WELL);

    let stride = (grid.cols.max(grid.rows).unsigned_abs() as usize).div_ceil(SAMPLES);
    let size =
        if grid.layout.is_pointy() { egui::vec2(3_f32.sqrt(), 1.5) } else { egui::vec2(1.5, 3_f32.sqrt()) };
    let size = size * scale * float_of(stride);
    let hexes = (grid.first.row..=grid.last().row).step_by(stride).flat_map(|row| {
        (grid.first.col..=grid.last().col).step_by(stride).map(move |col| HexId::new(col, row))
    });
    let (mut mesh, mut sites) = (Mesh::default(), Vec::new());
    for (hex, cell) in hexes.filter_map(|hex| Some((hex, chart.cell(hex)?))) {
        let biome = cell.ground.and_then(|ground| rules.biome(ground.biome));
        let ground = biome.map_or(RAISED, |(_, biome)| theme::colour(biome.colour));
        let gloom = theme::colour(ink::SHADOW).lerp_to_gamma(VIOLET, 0.45 - ink::gloom(cell.shade) / 2.0);
        let colour = ground.lerp_to_gamma(gloom, (ink::gloom(cell.shade) * 1.7).min(0.95));
        mesh.add_colored_rect(Rect::from_center_size(to_screen(grid.centre(hex)), size), colour);
        sites.extend(chart.landmark(hex));
    }
    painter.add(mesh);
    for site in sites {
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
    painter.circle(to_screen(grid.centre(party)), 3.5, theme::colour(ink::TRAIL), Stroke::new(1.2, CREAM));
    let view = Rect::from_min_max(
        to_screen(sheet.to_plane(sheet.rect.min)),
        to_screen(sheet.to_plane(sheet.rect.max)),
    );
    painter.rect_stroke(view.intersect(place.shrink(2.0)), 2, Stroke::new(1.2, CREAM), StrokeKind::Middle);

    if let Some(pointer) =
        ui.interact(place, egui::Id::new("minimap"), Sense::CLICK | Sense::DRAG).interact_pointer_pos()
    {
        lens.centre = middle + Vec2::from(<[f32; 2]>::from(pointer - place.center())) / scale;
    }
}
