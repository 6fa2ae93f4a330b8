//! The whole map in small. A click or a drag on it moves the view.

use bevy_egui::egui::{self, Rect, Sense, Stroke, StrokeKind, Ui};
use hexx::Vec2;

use super::{Canvas, Sheet, overview::Grain};
use crate::{
    art::ink,
    content::{Content, HexId},
    journey::Chart,
    view::theme::{self, CREAM, RAISED, WELL},
};

impl Canvas<'_, '_> {
    pub fn minimap(
        &mut self,
        ui: &mut Ui,
        place: Rect,
        (chart, rules): (&dyn Chart, &Content),
        party: HexId,
        sheet: &Sheet,
    ) {
        let (grid, painter, stamp) = (chart.grid(), ui.painter_at(place), self.stamp(chart));
        let (low, high) = grid.bounds();
        let scale =
            (Vec2::new(place.width() - 10.0, place.height() - 10.0) / (high - low + 1.8)).min_element();
        let middle = (low + high) / 2.0;
        let to_screen =
            |point: Vec2| place.center() + egui::Vec2::from(((point - middle) * scale).to_array());
        painter.rect_filled(place, 6, WELL);
        self.overviews[0].draw(
            &painter,
            (chart, rules),
            stamp,
            Grain { samples: 160, blank: RAISED },
            to_screen,
        );
        painter.circle(
            to_screen(grid.centre(party)),
            3.5,
            theme::colour(ink::TRAIL),
            Stroke::new(1.2, CREAM),
        );
        let view = Rect::from_min_max(
            to_screen(sheet.to_plane(sheet.rect.min)),
            to_screen(sheet.to_plane(sheet.rect.max)),
        );
        painter.rect_stroke(
            view.intersect(place.shrink(2.0)),
            2,
            Stroke::new(1.2, CREAM),
            StrokeKind::Middle,
        );
        if let Some(pointer) =
            ui.interact(place, egui::Id::new("minimap"), Sense::CLICK | Sense::DRAG).interact_pointer_pos()
        {
            self.lens.centre = middle + Vec2::from(<[f32; 2]>::from(pointer - place.center())) / scale;
        }
    }
}
