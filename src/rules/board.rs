//! The hexes, as entities.

use std::sync::Arc;

use bevy::ecs::{
    change_detection::{ContiguousMut, Tick},
    component::ComponentInfo,
    resource::{IS_RESOURCE, IsResource},
    system::SystemParam,
};

use super::{InPlay, Piece, Setup, prelude::*};
use crate::content::{Ground, HexMap, Level, Shade};

/// Spawns an entity with [`Ground`] and a [`Shade`] for each hex of the level.
pub struct BoardPlugin;

impl Plugin for BoardPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<Board>().answer(
            during::<Setup>(),
            RuleSet::Board,
            (lay_out_hexes, restore_hexes).chain(),
        );
    }
}

/// Finds a hex's entity.
#[derive(Resource, Default)]
pub struct Board {
    hexes: HexMap<Option<Entity>>,
    level: Option<Arc<Level>>,
}

impl Board {
    /// The entity of a hex that is on the map.
    pub fn entity(&self, hex: HexId) -> Option<Entity> {
        self.hexes.get(hex).copied().flatten()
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
    // Another game on the same level keeps its hexes, unless something has been added to one.
    let ground = world.register_component::<Ground>();
    let mut kinds = world.archetypes().iter().filter(|kind| kind.contains(ground) && !kind.is_empty());
    let Board { hexes, level: last } = world.resource();
    if last.as_ref().is_some_and(|last| Arc::ptr_eq(last, &level))
        && kinds.all(|kind| kind.component_count() == 3)
    {
        return;
    }
    drop(kinds);
    for old in hexes.iter().filter_map(|(_, &entity)| entity).collect::<Vec<_>>() {
        world.despawn(old);
    }
    seat_resources(world);
    let hexes = level.ground.iter().zip(level.shade.iter());
    let hexes = hexes.filter_map(|((hex, ground), (_, &shade))| Some((Piece::Hex(hex), (*ground)?, shade)));
    // Counted first, so that a huge map's tables are made at their full size, once.
    let mut entities = world.spawn_batch(hexes.collect::<Vec<_>>());
    let board =
        HexMap::from_fn(level.ground.grid(), |hex| level.ground.get(hex)?.and_then(|_| entities.next()));
    drop(entities);
    world.insert_resource(Board { hexes: board, level: Some(level.clone()) });
}

/// Gives every resource its entity before the hexes take the low numbers. Bevy keeps each resource in an array as
/// long as that number, which after a million hexes is 4 MB for every type of step.
fn seat_resources(world: &mut World) {
    let is_resource =
        |info: &ComponentInfo| info.required_components().iter_ids().any(|id| id == IS_RESOURCE);
    let resources =
        world.components().iter_registered().filter_map(|(id, info)| is_resource(info).then_some(id));
    for id in resources.filter(|&id| world.resource_entities().get(id).is_none()).collect::<Vec<_>>() {
        world.spawn(IsResource::new(id));
    }
}

/// Undoes what the last game did to the hexes.
fn restore_hexes(play: Res<InPlay>, mut hexes: Query<(&Piece, &mut Ground, &mut Shade)>) {
    for (pieces, grounds, shades) in hexes.contiguous_iter_mut().into_iter().flatten() {
        restore(pieces, grounds, |hex| *play.level.ground.get(hex)?);
        restore(pieces, shades, |hex| play.level.shade.get(hex).copied());
    }
}

/// Puts back what has changed in one column. That is little of a large map, so it asks of many hexes at once.
fn restore<T>(pieces: &[Piece], column: ContiguousMut<T>, first: impl Fn(HexId) -> Option<T>) {
    const RUN: usize = 128;
    // A plain `split` would mark every hex as changed.
    let (values, mut ticks) = ContiguousMut::bypass_change_detection_split(column);
    let (last_run, this_run) = (ticks.last_run(), ticks.this_run());
    let is_new = |tick: &Tick| tick.is_newer_than(last_run, this_run);
    let runs = ticks.changed_mut().chunks_mut(RUN).zip(values.chunks_mut(RUN)).zip(pieces.chunks(RUN));
    let altered = runs.filter(|((ticks, _), _)| ticks.iter().fold(false, |any, tick| any | is_new(tick)));
    for ((ticks, values), pieces) in altered {
        for ((tick, value), piece) in ticks.iter_mut().zip(values).zip(pieces) {
            if is_new(tick)
                && let Piece::Hex(hex) = *piece
                && let Some(first) = first(hex)
            {
                (*value, *tick) = (first, this_run);
            }
        }
    }
}
