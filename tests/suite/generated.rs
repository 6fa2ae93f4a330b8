//! Levels grown from a seed.

use sixmile::{
    content::{Difficulty, Recipe, Seedling, Source},
    playtest::{self, BotName},
    rules::{Expedition, Game, goal::Outcome},
};

use crate::support::{SHIPPED, says};

fn grow(seed: u64, size: [i32; 2], difficulty: Difficulty) -> Source {
    Seedling { seed, size, difficulty }.grow(&SHIPPED[0].content).unwrap()
}

#[test]
fn a_seed_gives_one_level_and_another_seed_another() {
    let [one, again, other] = [1, 1, 2].map(|seed| grow(seed, Seedling::USUAL, Difficulty::Normal));
    assert!(one.text() == again.text() && one.text().lines().skip(1).ne(other.text().lines().skip(1)));
    let thin = Seedling { seed: 0, size: [3, 900], difficulty: Difficulty::Easy };
    says(thin.grow(&SHIPPED[0].content).unwrap_err(), &["from 12x8"]);
}

#[test]
fn at_any_shape_every_site_can_be_reached_and_there_are_roads_and_towers() {
    let game = Game::default();
    for (seed, size) in (0..).zip([Seedling::SMALLEST, [12, 60], [70, 8], [33, 21], [90, 60]].repeat(3)) {
        let difficulty = Difficulty::ALL[usize::try_from(seed % 3).unwrap()];
        let scenario = Recipe::of(grow(seed, size, difficulty)).load(game.manifest()).unwrap();
        let (level, reached) = (&scenario.level, scenario.level.reachable(&scenario.content));
        assert!(level.sites.iter().all(|site| reached.get(site.hex) == Some(&true)), "{seed}");
        assert!(level.ground.iter().any(|(_, hex)| hex.is_some_and(|hex| hex.road.any())), "{seed}");
        assert!(level.goal.towers > 0 && level.shadow_period.is_some(), "{seed}");
    }
}

#[test]
fn a_careful_party_wins_40_to_85_in_100_on_fifty_usual_maps() {
    let mut game = Game::default();
    let wins = (0..50).filter(|&seed| {
        let level =
            Recipe::of(grow(seed, Seedling::USUAL, Difficulty::Normal)).load(game.manifest()).unwrap();
        game.begin(&level, seed);
        playtest::play(&mut game, &*BotName::Careful.bot(), playtest::LAST_DAWN).unwrap();
        game.known().ending.unwrap().outcome() == Outcome::Won
    });
    let percent = 2 * wins.count();
    assert!((40..=85).contains(&percent), "{percent}");
}
