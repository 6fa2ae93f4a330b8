//! Where a grid's hexes lie in a tilemap. Tiles count along `hexx`'s axes with y up, from a point off the map.

use bevy_ecs_tilemap::prelude::{HexCoordSystem, TilePos, TilemapGridSize, TilemapSize, TilemapType};
use hexx::{Hex, Vec2};

use super::{Grid, HexId};

impl Grid {
    /// The kind of tilemap whose tiles lie where this grid's hexes do.
    pub fn tilemap_type(self) -> TilemapType {
        TilemapType::Hexagon(if self.layout.is_pointy() {
            HexCoordSystem::Row
        } else {
            HexCoordSystem::Column
        })
    }

    /// No hex is further than this from the first, along either axis.
    fn span(self) -> i32 {
        self.cols + self.rows
    }

    /// The size of a tilemap that covers the grid.
    pub fn tilemap_size(self) -> TilemapSize {
        TilemapSize::new(2 * self.span().unsigned_abs(), 2 * self.span().unsigned_abs())
    }

    /// The spacing of tiles whose hexes have this radius, and where tile (0, 0) lies with y up.
    pub fn tile_spacing(self, radius: f32) -> (TilemapGridSize, Vec2) {
        let (span, size) = (self.span(), self.plane().rect_size() * radius);
        let zero =
            if self.layout.is_pointy() { Hex::new(-2 * span, span) } else { Hex::new(-span, 2 * span) };
        let zero = self.plane().hex_to_world_pos(self.axial(self.first) + zero) * radius;
        (TilemapGridSize::new(size.x, size.y), Vec2::new(zero.x, -zero.y))
    }

    /// A hex's tile.
    pub fn tile(self, hex: HexId) -> TilePos {
        let Hex { x, y } = self.axial(hex) - self.axial(self.first);
        let [x, y] = if self.layout.is_pointy() { [x + y, -y] } else { [x, -x - y] };
        TilePos::new((x + self.span()).unsigned_abs(), (y + self.span()).unsigned_abs())
    }
}
