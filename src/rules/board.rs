//! The hexes, as entities.

use bevy::ecs::system::SystemParam;

use super::{InPlay, Piece, Setup, prelude::*};
use crate::content::{Ground, HexMap};

/// Spawns an entity with [`Ground`] and a [`Shade`](crate::content::Shade) for each hex of the level.
pub struct BoardPlugin;

impl Plugin for BoardPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<Board>()
            .add_systems(Rules, lay_out_hexes.in_set(during::<Setup>()).in_set(RuleSet::Board));
    }
}

/// Finds a hex's entity.
#[derive(Resource, Default)]
pub struct Board(HexMap<Option<Entity>>);

impl Board {
    /// The entity of a hex that is on the map.
    pub fn entity(&self, hex: HexId) -> Option<Entity> {
        self.0.get(hex).copied().flatten()
    }
}

/// Puts a site or a trap on a hex's entity.
#[derive(Component, Debug)]
#[relationship(relationship_target = Standing)]
pub struct StandsOn(pub Entity);

/// The sites and traps on a hex.
#[derive(Component, Debug)]
#[relationship_target(relationship = StandsOn)]
pub struct Standing(Vec<Entity>);

/// Reads the true map.
#[derive(SystemParam)]
pub struct Hexes<'w, 's> {
    board: Res<'w, Board>,
    hexes: Query<'w, 's, (&'static Ground, Option<&'static Standing>)>,
}

impl Hexes<'_, '_> {
    /// A hex's ground.
    pub fn ground(&self, hex: HexId) -> Option<Ground> {
        Some(*self.hexes.get(self.board.entity(hex)?).ok()?.0)
    }

    /// The sites and traps on a hex, in no set order.
    pub fn standing(&self, hex: HexId) -> &[Entity] {
        let standing = self.board.entity(hex).and_then(|entity| self.hexes.get(entity).ok()?.1);
        standing.map_or(&[], |standing| &standing.0)
    }
}

fn lay_out_hexes(world: &mut World) {
    let level = world.resource::<InPlay>().level.clone();
    let hexes = level.ground.iter().zip(level.shade.iter());
    let hexes = hexes.filter_map(|((hex, ground), (_, &shade))| Some((Piece::Hex(hex), (*ground)?, shade)));
    let mut entities = world.spawn_batch(hexes);
    let board =
        HexMap::from_fn(level.ground.grid(), |hex| level.ground.get(hex)?.and_then(|_| entities.next()));
    drop(entities);
    world.insert_resource(Board(board));
}
