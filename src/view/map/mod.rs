//! The map that every screen shares: tiles beneath, and ink on top.

mod lens;
mod marks;
mod minimap;
mod overview;
mod route;
mod shadow;
mod sheets;
mod tiles;

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_ecs_tilemap::TilemapPlugin;
use bevy_egui::egui::{self, Key, Sense, Ui};
use hexx::Vec2;

pub use lens::{Lens, Sheet};
pub use marks::hex_summary;

use super::{session::Session, theme, widgets::pressed};
use crate::{
    art::TILE_RADIUS,
    content::{Content, HexId, Side},
    journey::Chart,
    rules::combat::{BOARD, Skirmish},
};

pub fn plugin(app: &mut App) {
    let [red, green, blue, _] = theme::WELL.to_array();
    app.add_plugins(TilemapPlugin)
        .insert_resource(ClearColor(Color::srgb_u8(red, green, blue)))
        .init_resource::<Lens>()
        .init_resource::<tiles::Dressed>()
        .add_systems(Startup, |mut commands: Commands| _ = commands.spawn((Camera2d, Msaa::Off)));
}

/// The keys that lie around S as the sides lie around a hex.
const STEP_KEYS: [Key; 6] = [Key::W, Key::E, Key::D, Key::S, Key::A, Key::Q];

/// Draws a [`Chart`] in whatever room the panels have left.
#[derive(SystemParam)]
pub struct Canvas<'w, 's> {
    pub lens: ResMut<'w, Lens>,
    pub session: Res<'w, Session>,
    tiles: tiles::Tiles<'w, 's>,
    journal: Res<'w, crate::rules::Journal>,
    /// The minimap's, and the map's own from far off.
    overviews: Local<'s, [overview::Overview; 2]>,
    gloom: Local<'s, (u32, bevy::platform::collections::HashMap<HexId, f32>)>,
    camera: Single<'w, 's, (&'static mut Transform, &'static mut GlobalTransform), With<Camera2d>>,
}

/// The map in this frame, and what the player did to it.
pub struct Map {
    /// To draw on.
    pub sheet: Sheet,
    pub response: egui::Response,
    pub hovered: Option<HexId>,
    pub clicked: Option<HexId>,
    /// The way that a key asks to step.
    pub step: Option<Side>,
    home: HexId,
}

impl Canvas<'_, '_> {
    /// Draws the ground, the Shadow and the hex numbers. Home brings `home` to the middle.
    pub fn show(&mut self, ui: &mut Ui, chart: &dyn Chart, rules: &Content, home: HexId) -> Map {
        let rect = ui.available_rect_before_wrap();
        let response = ui.allocate_rect(rect, Sense::CLICK | Sense::DRAG);
        let sheet = self.lens.focus(ui, &response, chart.grid(), home);

        self.aim_camera(ui, &sheet, Vec2::ZERO);
        if sheet.is_far() {
            let (stamp, grain) = (self.stamp(chart), overview::Grain { samples: 1024, blank: theme::PAPER });
            sheet.painter.rect_filled(rect, 0, theme::WELL);
            self.overviews[1]
                .draw(&sheet.painter, (chart, rules), stamp, grain, |point| sheet.to_screen(point));
        }
        if self.tiles.dress(self.session.generation, chart, rules, &sheet) {
            ui.ctx().request_repaint();
        }
        if std::mem::replace(&mut self.gloom.0, self.session.generation) != self.session.generation {
            self.gloom.1.clear();
        }
        // Only the party's own map shows the Shadow creeping; one that is scrubbed or painted keeps up at once.
        let creep =
            if chart.edition() == 0 { 0.25 * ui.input(|input| input.stable_dt).min(0.2) } else { 1.0 };
        sheet.shadow(chart, &mut self.gloom.1, creep);
        sheet.fronts(chart);
        sheet.numbers(chart);

        let at = |point: egui::Pos2| sheet.hex_at(point).filter(|&hex| chart.cell(hex).is_some());
        Map {
            hovered: response.hover_pos().filter(|_| !response.dragged()).and_then(at),
            clicked: response.interact_pointer_pos().filter(|_| response.clicked()).and_then(at),
            step: step_key(ui),
            sheet,
            response,
            home,
        }
    }
}

impl Canvas<'_, '_> {
    /// Draws the ground of a fight, beneath a strip of this height.
    pub fn show_field(&mut self, ui: &mut Ui, fight: Skirmish, strip: f32) -> Map {
        let rect = ui.available_rect_before_wrap();
        let response = ui.allocate_rect(rect, Sense::CLICK);
        let sheet = Sheet::fitting(ui, rect, rect.with_min_y(rect.min.y + strip), BOARD);
        self.aim_camera(ui, &sheet, tiles::BACKSTAGE);
        if self.tiles.dress_field(fight) {
            ui.ctx().request_repaint();
        }
        let at = |point: Option<egui::Pos2>| sheet.hex_at(point?);
        let (hovered, clicked) =
            (at(response.hover_pos()), at(response.interact_pointer_pos()).filter(|_| response.clicked()));
        Map { hovered, clicked, step: step_key(ui), sheet, response, home: HexId::new(1, BOARD.rows / 2) }
    }

    fn stamp(&self, chart: &dyn Chart) -> overview::Stamp {
        (
            self.session.generation,
            self.journal.len(),
            chart.edition() + usize::from(self.session.secrets.is_some()) * usize::from(u16::MAX),
        )
    }

    /// Both transforms are set, so that the tiles move in the same frame as the ink on them.
    fn aim_camera(&mut self, ui: &Ui, sheet: &Sheet, offset: Vec2) {
        let middle = (sheet.to_plane(ui.ctx().viewport_rect().center()) + offset) * TILE_RADIUS;
        let scale = TILE_RADIUS / (sheet.radius * ui.ctx().zoom_factor());
        *self.camera.0 =
            Transform::from_xyz(middle.x, -middle.y, 0.0).with_scale(Vec3::new(scale, scale, 1.0));
        *self.camera.1 = (*self.camera.0).into();
    }
}

fn step_key(ui: &Ui) -> Option<Side> {
    Side::ALL.iter().zip(STEP_KEYS).find(|&(_, key)| pressed(ui, key)).map(|(&side, _)| side)
}

impl Map {
    /// Shows something beside the pointer.
    pub fn tooltip(&self, add: impl FnOnce(&mut Ui, HexId)) {
        let Some(hex) = self.hovered else { return };
        // It stands clear of the hex, and of the figures on the ones around it.
        let clear =
            egui::Rect::from_center_size(self.sheet.centre(hex), egui::vec2(2.0, 3.6) * self.sheet.radius);
        // If there is room, it goes on the side away from the route.
        let [above, below] = [clear.min.y - self.sheet.rect.min.y, self.sheet.rect.max.y - clear.max.y]
            .map(|room| room > 120.0);
        let (corner, at) = if !above || below && hex.row > self.home.row {
            (egui::Align2::CENTER_TOP, clear.center_bottom())
        } else {
            (egui::Align2::CENTER_BOTTOM, clear.center_top())
        };
        let area = egui::Area::new(egui::Id::new("hex tip")).order(egui::Order::Tooltip).interactable(false);
        area.pivot(corner).fixed_pos(at).constrain_to(self.sheet.rect).fade_in(false).show(
            &self.response.ctx,
            |ui| {
                super::widgets::floating().inner_margin(9).show(ui, |ui| {
                    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
                    ui.spacing_mut().item_spacing.y = 3.0;
                    add(ui, hex);
                });
            },
        );
    }
}
