//! What another crate's plugin can rely on: the party sees what it changes, and the next game does not.

use bevy::prelude::*;
use sixmile::{
    content::{Ground, Scenario, Shade, Task},
    playtest::{self, Careful},
    rules::{
        Expedition, Game, Known, Order, Piece,
        corruption::Signs,
        harm::Health,
        party::{Character, Down, Duty, Line, Member},
        stamina::{Mana, Meals, Stamina},
        travel::Exhaustion,
    },
};

use crate::support::shipped;

fn far_west(game: &Game) -> Scenario {
    shipped("far-west").load(game.manifest()).unwrap()
}

/// Changes one component of the last person in line, and returns them as the party sees them a step later.
fn changed<T: Component<Mutability = bevy::ecs::component::Mutable>>(change: impl FnOnce(&mut T)) -> Member {
    let mut game = Game::default();
    game.begin(&far_west(&game), 1);
    let id = game.known().people().next_back().unwrap().id;
    let entity = game.resource::<Line>().entity(id).unwrap();
    change(&mut game.get_mut::<T>(entity).unwrap());
    game.submit(Order::Referee).unwrap();
    game.known().member(id).unwrap().clone()
}

#[test]
fn the_party_sees_a_component_that_was_changed_by_itself_and_what_follows_from_it() {
    assert_eq!(&*changed(|who: &mut Character| who.name = "Wren".into()).name, "Wren");
    assert_eq!(changed(|health: &mut Health| health.now = 0).down, Some(Down::Stunned));
    assert_eq!(changed(|stamina: &mut Stamina| stamina.boost = 2).most.stamina, 7);
    assert_eq!(changed(|tired: &mut Exhaustion| tired.0 = 9).down, Some(Down::Exhausted));
    assert_eq!(changed(|mana: &mut Mana| mana.0 = 1).mana.0, 1);
    assert!(!changed(|meals: &mut Meals| meals.fed = false).meals.fed);
    assert_eq!(changed(|duty: &mut Duty| duty.task = Task::Herbs).duty.task, Task::Herbs);
    assert!(changed(|signs: &mut Signs| signs.marked = true).signs.marked);
}

#[test]
fn what_the_party_has_been_shown_step_by_step_is_what_a_loaded_game_shows_it() {
    let (mut game, mut loaded) = (Game::default(), Game::default());
    let scenario = far_west(&game);
    for seed in 0..2 {
        game.begin(&scenario, seed);
        while game.known().ending.is_none() {
            let order = playtest::ask(&mut game, &Careful);
            game.submit(order).unwrap();
            loaded.resume(&scenario, &game.snapshot().unwrap(), default()).unwrap();
            assert!(game.known().eq(loaded.known()), "seed {seed}, entry {}", game.journal().len());
        }
    }
}

fn world_of(game: &mut Game) -> (Known, Vec<(Piece, Ground, Shade)>) {
    let mut hexes = game.query::<(&Piece, &Ground, &Shade)>();
    let mut hexes: Vec<_> =
        hexes.iter(game).map(|(&piece, &ground, &shade)| (piece, ground, shade)).collect();
    hexes.sort_by_key(|hex| hex.0);
    (game.known().clone(), hexes)
}

#[test]
fn the_next_game_on_a_level_starts_as_the_first_did() {
    let mut game = Game::default();
    let scenario = far_west(&game);
    game.begin(&scenario, 3);
    let first = world_of(&mut game);

    playtest::play(&mut game, &Careful, 20).unwrap();
    for (mut ground, mut shade) in game.query::<(&mut Ground, &mut Shade)>().iter_mut(&mut game).step_by(301)
    {
        (ground.wall, *shade) = (true, Shade::Heart);
    }
    assert_ne!(world_of(&mut game).0.atlas, first.0.atlas);
    game.begin(&scenario, 3);
    assert_eq!(world_of(&mut game), first);
}

#[test]
fn a_new_game_writes_only_to_the_hexes_that_the_last_one_changed() {
    let mut game = Game::default();
    let scenario = far_west(&game);
    game.begin(&scenario, 3);
    game.query::<&mut Ground>().iter_mut(&mut game).step_by(500).for_each(|mut ground| ground.safe.toggle());
    game.begin(&scenario, 3);
    let written = game.query_filtered::<(), Changed<Ground>>().iter(&game).count();
    assert_eq!(written, (40 * 28_usize).div_ceil(500));
}
