//! Tiles for the hexes near the camera. The ground's are the rules' own hex entities.

use bevy::{ecs::system::SystemParam, platform::collections::HashMap, prelude::*};
use bevy_ecs_tilemap::{FrustumCulling, prelude::*};
use bevy_egui::egui::Color32;
use hexx::Vec2;

use super::{Sheet, sheets::atlas};
use crate::{
    art::{self, TILE, TILE_RADIUS, VARIANTS, ink},
    content::{Content, Grid, Ground, HexId, Layout, Shade, Sides},
    journey::Chart,
    rules::{
        board::Board,
        combat::{BOARD, Skirmish, Spaces},
        known::{Cell, Sight},
    },
    view::theme::{self, PAPER},
};

/// The tilemaps, from the bottom up. One entity holds one tile, so each needs its own.
#[derive(Clone, Copy, PartialEq)]
enum Layer {
    Ground,
    Terrain,
    River,
    Road,
    Shadow,
}

const LAYERS: [Layer; 5] = [Layer::Ground, Layer::Terrain, Layer::River, Layer::Road, Layer::Shadow];

/// All that a hex's tiles depend on: its cell, and whether a site stands on it.
type Look = (Cell, bool);

/// Where in the plane the board of a fight is laid: well west of any map.
pub const BACKSTAGE: Vec2 = Vec2::new(-4000.0, 0.0);

/// The tiles that exist.
#[derive(Resource, Default)]
pub struct Dressed {
    generation: u32,
    /// Each layer's texture, for flat-topped hexes and for pointy-topped ones.
    textures: [Vec<Handle<Image>>; 2],
    tilemaps: Vec<Entity>,
    hexes: HashMap<HexId, (Look, Vec<Entity>)>,
    /// The ground and cover of the last fight, and its tiles and tilemaps.
    field: (Option<(Cell, Spaces)>, Vec<Entity>),
}

#[derive(SystemParam)]
pub struct Tiles<'w, 's> {
    dressed: ResMut<'w, Dressed>,
    board: Res<'w, Board>,
    images: ResMut<'w, Assets<Image>>,
    commands: Commands<'w, 's>,
}

impl Layer {
    fn drawings(self, layout: Layout) -> Vec<String> {
        let pieces: Vec<_> = match self {
            Self::Terrain => {
                return art::terrains().filter_map(|name| art::svg(&name)).map(String::from).collect();
            }
            Self::Ground => (0..2 * VARIANTS).map(ink::wash).collect(),
            Self::River => Sides::all().map(ink::river).collect(),
            Self::Road => Sides::all().map(ink::road).collect(),
            Self::Shadow => Shade::ALL.iter().copied().map(ink::hatching).collect(),
        };
        pieces.into_iter().map(|piece| ink::tile(&ink::turned(piece, layout))).collect()
    }

    /// The drawing and tint of a hex's tile, if it has one in this layer.
    fn tile(self, hex: HexId, (cell, built_on): Look, rules: &Content) -> Option<(u32, Color32)> {
        let biome = cell.ground.and_then(|ground| rules.biome(ground.biome));
        // What has only been seen from afar is drawn more faintly than what is charted.
        let strength = if cell.sight == Sight::Charted { 1.0 } else { 0.72 };
        let line = |sides: Sides| sides.any().then_some((sides.index(), Color32::WHITE));
        match self {
            Self::Ground => {
                let colour = biome
                    .map_or(PAPER, |(_, biome)| PAPER.lerp_to_gamma(theme::colour(biome.colour), strength));
                Some((art::scatter(hex) / VARIANTS % (2 * VARIANTS), colour))
            }
            Self::Terrain if built_on || cell.ground?.wall => None,
            Self::Terrain => {
                let name = art::terrain(hex, biome?)?;
                let (index, _) = (0..).zip(art::terrains()).find(|(_, drawn)| *drawn == name)?;
                Some((index, Color32::WHITE.gamma_multiply(0.5 + strength / 2.0)))
            }
            Self::River => line(cell.ground?.river),
            Self::Road => line(cell.ground?.road),
            Self::Shadow => (cell.shade != Shade::Clear).then_some((cell.shade as u32, Color32::WHITE)),
        }
    }
}

impl Tiles<'_, '_> {
    /// Makes the tiles in view match the chart, and drops the rest. Returns whether any changed.
    pub fn dress(&mut self, generation: u32, chart: &dyn Chart, rules: &Content, sheet: &Sheet) -> bool {
        if self.dressed.generation != generation {
            self.dressed.generation = generation;
            self.lay_tilemaps(chart.grid());
        }
        let near = sheet.rect.expand(8.0 * sheet.radius);
        let gone = |&hex: &HexId| sheet.is_far() || !near.contains(sheet.centre(hex));
        for (hex, (_, overlays)) in self.dressed.hexes.extract_if(|hex, _| gone(hex)).collect::<Vec<_>>() {
            self.despawn(overlays);
            if let Some(entity) = self.board.entity(hex) {
                self.commands.entity(entity).insert(TileVisible(false));
            }
        }

        let mut changed = false;
        for hex in sheet.hexes() {
            let Some(look) =
                chart.cell(hex).map(|cell| (cell, chart.landmark(hex).is_some_and(|site| !site.is_label())))
            else {
                continue;
            };
            if self.dressed.hexes.get(&hex).is_none_or(|(old, _)| *old != look) {
                let overlays = self.spawn(hex, look, chart.grid(), rules);
                self.dressed.hexes.insert(hex, (look, overlays));
                changed = true;
            }
        }
        changed
    }

    fn despawn(&mut self, entities: Vec<Entity>) {
        for entity in entities {
            self.commands.entity(entity).despawn();
        }
    }

    /// Gives a hex its tiles, and returns the entities of the overlays, which are reused if it has them.
    fn spawn(&mut self, hex: HexId, look: Look, grid: Grid, rules: &Content) -> Vec<Entity> {
        let mut overlays = self.dressed.hexes.remove(&hex).map_or_default(|(_, overlays)| overlays);
        // A level in the editor may have hexes that no game has laid out.
        overlays.resize_with(LAYERS.len() - usize::from(self.board.entity(hex).is_some()), || {
            self.commands.spawn_empty().id()
        });
        let entities = self.board.entity(hex).into_iter().chain(overlays.iter().copied());
        for ((layer, &tilemap), entity) in LAYERS.into_iter().zip(&self.dressed.tilemaps).zip(entities) {
            let Some((index, tint)) = layer.tile(hex, look, rules) else {
                self.commands.entity(entity).insert(TileVisible(false));
                continue;
            };
            self.commands.entity(entity).insert(tile(grid, hex, tilemap, index, tint));
        }
        overlays
    }

    /// Clears away the last level's tiles, and makes empty tilemaps for this one.
    fn lay_tilemaps(&mut self, grid: Grid) {
        let overlays = self.dressed.hexes.drain().flat_map(|(_, (_, overlays))| overlays).collect();
        let tilemaps = std::mem::take(&mut self.dressed.tilemaps);
        self.despawn([overlays, tilemaps].concat());
        self.dressed.tilemaps = LAYERS.map(|layer| self.lay(layer, grid, Vec2::ZERO)).into();
    }

    /// Lays the board of a fight in the biome underfoot, unless it is laid already. Returns whether it was not.
    pub fn dress_field(&mut self, fight: Skirmish) -> bool {
        let Some(&cell) = fight.atlas.cell(fight.hex) else { return false };
        let cell = Cell { ground: cell.ground.map(|ground| Ground { wall: false, ..ground }), ..cell };
        if self.dressed.field.0.replace((cell, fight.field.cover)) == Some((cell, fight.field.cover)) {
            return false;
        }
        let mut entities = Vec::new();
        for layer in [Layer::Ground, Layer::Terrain] {
            let tilemap = *entities.push_mut(self.lay(layer, BOARD, BACKSTAGE));
            for space in BOARD.hexes() {
                let bare = layer == Layer::Terrain && !fight.field.cover.has(space);
                if let Some((index, tint)) = layer.tile(space, (cell, false), &fight.rules) {
                    let tint = if bare { tint.gamma_multiply(0.1) } else { tint };
                    entities.push(self.commands.spawn(tile(BOARD, space, tilemap, index, tint)).id());
                }
            }
        }
        let old = std::mem::replace(&mut self.dressed.field.1, entities);
        self.despawn(old);
        true
    }

    /// Makes an empty tilemap, this far from the plane's origin.
    fn lay(&mut self, layer: Layer, grid: Grid, at: Vec2) -> Entity {
        let textures = &mut self.dressed.textures[usize::from(grid.layout.is_pointy())];
        if textures.is_empty() {
            let images = bevy::tasks::ComputeTaskPool::get().scope(|scope| {
                for layer in LAYERS {
                    scope.spawn(async move { atlas(&layer.drawings(grid.layout)).unwrap_or_default() });
                }
            });
            *textures = images.into_iter().map(|image| self.images.add(image)).collect();
        }
        let (grid_size, offset) = grid.tile_spacing(TILE_RADIUS);
        let place = offset + at * TILE_RADIUS;
        let place = Vec3::new(place.x, place.y, f32::from(layer as u8));
        let tilemap = TilemapBundle {
            grid_size,
            map_type: grid.tilemap_type(),
            size: grid.tilemap_size(),
            texture: TilemapTexture::Single(textures[layer as usize].clone()),
            tile_size: TilemapTileSize::new(TILE.into(), TILE.into()),
            transform: Transform::from_translation(place),
            global_transform: GlobalTransform::from_translation(place),
            frustum_culling: FrustumCulling(false),
            ..default()
        };
        self.commands.spawn(tilemap).id()
    }
}

fn tile(grid: Grid, hex: HexId, tilemap: Entity, index: u32, tint: Color32) -> TileBundle {
    let [red, green, blue, alpha] = tint.to_srgba_unmultiplied();
    TileBundle {
        position: grid.tile(hex),
        old_position: TilePosOld(grid.tile(hex)),
        tilemap_id: TilemapId(tilemap),
        texture_index: TileTextureIndex(index),
        color: TileColor(Color::srgba_u8(red, green, blue, alpha)),
        ..default()
    }
}
