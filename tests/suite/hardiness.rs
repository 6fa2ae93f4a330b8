//! Mangled files and odd rules. `SIXMILE_SOAK=N` makes each test N times as long.

use std::{
    collections::BTreeSet,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::Arc,
};

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus as Dice, seq::IndexedRandom};
use serde_json::Value;
use sixmile::{
    content::{Difficulty, Legend, Recipe, Seedling, Source},
    journey::{self, Journey, Journeying, Save, notes},
    playtest::{self, BotName},
    rules::{Expedition, Game, Journal, Order},
};

use crate::support::{SHIPPED, maps, played, says, shipped};

fn times(usual: u64) -> u64 {
    usual * std::env::var("SIXMILE_SOAK").map_or(1, |more| more.parse().unwrap())
}

/// A text with a few of its words or numbers changed, dropped, doubled or cut short.
fn mangled(text: &str, dice: &mut Dice) -> String {
    const NUMBERS: &str =
        "0 1 -1 2 13 99 255 256 0000 9999 65536 2147483647 -2147483648 4294967295 9223372036854775807 1e30";
    const MARKS: [&str; 14] =
        ["", "\"", "[", "]", "{", "}", "<", "\n", "-", ".", "é", "\u{0}", "null", "true"];
    let mut pieces: Vec<_> =
        text.as_bytes().chunk_by(|a, b| a.is_ascii_alphanumeric() == b.is_ascii_alphanumeric()).collect();
    let numbers: Vec<_> = (0..pieces.len()).filter(|&at| pieces[at].iter().all(u8::is_ascii_digit)).collect();
    for _ in 0..dice.random_range(1..=3) {
        let [at, other] = [(); 2].map(|()| dice.random_range(0..pieces.len()));
        match (dice.random_range(0..12), numbers.choose(dice)) {
            (0..6, Some(&at)) => {
                pieces[at] = NUMBERS.split(' ').nth(dice.random_range(0..16)).unwrap().as_bytes();
            }
            (6, _) => pieces[at] = MARKS.choose(dice).unwrap().as_bytes(),
            (7, _) => pieces[at..].fill(b""),
            _ => pieces[at] = pieces[other],
        }
    }
    String::from_utf8_lossy_owned(pieces.concat())
}

/// Gives a reader mangled texts. It may refuse them, but not all of them, and it may not panic.
fn fuzz(text: &str, usual: u64, mut read: impl FnMut(&Source) -> Option<()>) {
    assert!(read(&Source::new("whole", text)).is_some());
    let (mut taken, mut panicked) = (0, Vec::new());
    for seed in 0..times(usual) {
        let source = Source::new("mangled", &mangled(text, &mut Dice::seed_from_u64(seed)));
        match catch_unwind(AssertUnwindSafe(|| read(&source))) {
            Ok(result) => taken += u64::from(result.is_some()),
            Err(_) => panicked.push(seed),
        }
    }
    assert!(panicked.is_empty() && taken > 0, "{taken} taken, and panics on {panicked:?}");
}

fn play(recipe: &Recipe) -> Option<()> {
    let mut game = Game::default();
    game.begin(&recipe.load(game.manifest()).ok()?, 0);
    playtest::play(&mut game, &*BotName::Careful.bot(), 3).unwrap();
    Some(())
}

#[test]
fn no_level_rules_or_party_file_causes_a_panic() {
    fuzz(include_str!("../../docs/samples/vale.toml"), 25, |level| play(&Recipe::of(level.clone())));
    fuzz(include_str!("../../docs/samples/house-rules.toml"), 25, |rules| {
        play(&shipped("first-light").under(rules.clone()).ok()?)
    });
    fuzz(include_str!("../../docs/samples/party.toml"), 25, |party| {
        play(&Recipe { party: Some(party.clone()), ..shipped("first-light") })
    });
}

#[test]
fn no_map_or_legend_causes_a_panic() {
    let chunk = r#"<chunk x="-2" y="0" width="2" height="2">1,2,3,1</chunk>"#;
    let objects = r#"<objectgroup><object name="Alder" class="town" x="4" y="8"/><object class="road" x="0" y="0"><polyline points="0,0 -40,30"/></object></objectgroup>"#;
    let tiled = maps::tiled(
        r#"staggeraxis="y" infinite="1""#,
        &(maps::layer(2, 2, r#"encoding="csv""#, chunk) + objects),
    );
    for map in [maps::TEXT_MAPPER, &tiled, &maps::worldographer("1.0", "COLUMNS")] {
        fuzz(map, 25, |map| play(&Recipe::of(maps::import(map.text()).ok()?.level)));
    }
    fuzz("gloam = swamp # wet\n\"tile #3\" = \"road\"", 200, |legend| {
        Legend::read(legend, &SHIPPED[0].content).ok().map(drop)
    });
}

#[test]
fn no_orders_or_notes_cause_a_panic() {
    let orders =
        "buy food 3\ntask dov forage\npace rush\ndrop water 1\nlead dov hesper\nmarch 1806 1706\ncamp";
    let mut game = Game::default();
    fuzz(orders, 200, |orders| {
        game.begin(&SHIPPED[0], 0);
        let orders: Vec<Order> = orders.text().lines().map(str::parse).collect::<Result<_, _>>().ok()?;
        for order in orders {
            game.known().preview(&order);
            _ = game.submit(order);
        }
        Some(())
    });
    fuzz(include_str!("../../docs/samples/notes.txt"), 25, |text| {
        notes::record(&mut journey::game([]), shipped("first-light"), text).ok().map(drop)
    });
}

#[test]
fn no_save_causes_a_panic() {
    let mut save =
        serde_json::to_value(played("first-light", BotName::Careful, 1, 3).save().unwrap()).unwrap();
    // The files are most of a save's text, and are mangled above.
    let files = save["record"]["outset"]["files"].take();
    fuzz(&save.to_string(), 25, |text| {
        let mut save: serde_json::Value = serde_json::from_str(text.text()).ok()?;
        *save.pointer_mut("/record/outset/files")? = files.clone();
        let (save, mut game) =
            (Save::parse(&Source::new("save", &save.to_string())).ok()?, journey::game([]));
        game.take_up(&save).ok()?;
        _ = playtest::play(&mut game, &*BotName::Careful.bot(), 5);
        Journey::of(save, game.manifest()).ok().map(drop)
    });
}

/// Plays games on generated maps, each map under 20 rule values drawn from within their limits.
fn soak(seeds: impl Iterator<Item = u64>) {
    const GAMES: u64 = 20;
    let mut game = Game::default();
    for seed in seeds {
        let mut dice = Dice::seed_from_u64(seed);
        let seedling = Seedling {
            seed,
            size: [dice.random_range(12..20), dice.random_range(8..14)],
            difficulty: *Difficulty::ALL.choose(&mut dice).unwrap(),
        };
        let level = Recipe::of(seedling.grow(&SHIPPED[0].content).unwrap()).load(game.manifest()).unwrap();
        let values: Vec<_> =
            level.content.chapters(game.manifest()).into_iter().flat_map(|rule| rule.values).collect();
        for round in 0..times(1).min(25) {
            let mut scenario = level.clone();
            for value in values.sample(&mut dice, 20) {
                Arc::make_mut(&mut scenario.content)
                    .values
                    .insert(value.key.clone(), dice.random_range(value.spec.low..=value.spec.high));
            }
            for (run, bot) in (0..GAMES).zip(BotName::ALL.iter().cycle()) {
                game.begin(&scenario, dice.random());
                let ended = (0..20_000).any(|_| {
                    playtest::is_done(game.known(), 20) || {
                        let order = playtest::ask(&mut game, &*bot.bot());
                        game.submit(order).unwrap();
                        false
                    }
                });
                assert!(ended, "map {seed}, round {round}, game {run} goes on for ever");
            }
        }
    }
}

#[test]
fn bot_games_on_generated_maps_under_random_rule_values_all_end() {
    let maps = times(2) / times(1).min(25);
    std::thread::scope(|threads| {
        for first in 0..2 {
            threads.spawn(move || soak((first..maps).step_by(2)));
        }
    });
}

#[test]
fn a_save_with_a_count_that_no_game_could_reach_is_refused() {
    let whole = serde_json::to_value(played("first-light", BotName::Careful, 1, 2).save().unwrap()).unwrap();
    for count in ["stamina/boost", "stamina/now", "health/lethal", "mana", "exhaustion", "ranks"] {
        let mut save = whole.clone();
        *save.pointer_mut(&format!("/state/pieces/member 0/{count}")).unwrap() = i32::MAX.into();
        let save = Save::parse(&Source::new("save", &save.to_string())).unwrap();
        says(journey::game([]).take_up(&save).unwrap_err(), &["damaged"]);
    }
}

/// The path of each whole number in some JSON.
fn numbers(json: &Value, path: &str) -> Vec<String> {
    match json {
        Value::Number(_) => vec![path.into()],
        Value::Array(items) => {
            (0..).zip(items).flat_map(|(place, item)| numbers(item, &format!("{path}/{place}"))).collect()
        }
        Value::Object(fields) => {
            fields.iter().flat_map(|(key, field)| numbers(field, &format!("{path}/{key}"))).collect()
        }
        _ => Vec::new(),
    }
}

#[test]
fn no_number_in_a_games_state_can_be_made_to_overflow() {
    let (scenario, mut game, mut other) = (&SHIPPED[1], Game::default(), Game::default());
    let (mut tried, mut faults) = (BTreeSet::new(), Vec::new());
    game.begin(scenario, 1);
    while !playtest::is_done(game.known(), 12) {
        let whole = serde_json::to_value(game.snapshot().unwrap()).unwrap();
        let kind = |path: &String| path.replace(|sign: char| sign.is_ascii_digit(), "");
        for path in
            numbers(&whole, "").iter().filter(|path| !path.contains("/dice/") && tried.insert(kind(path)))
        {
            for extreme in [i32::MIN, i32::MAX] {
                let mut state = whole.clone();
                *state.pointer_mut(path).unwrap() = extreme.into();
                let (state, dawn) = (serde_json::from_value(state), game.known().clock.woke.day() + 1);
                let play = AssertUnwindSafe(|| {
                    if state.is_ok_and(|state| other.resume(scenario, &state, Journal::default()).is_ok()) {
                        _ = playtest::play(&mut other, &playtest::Careful, dawn);
                    }
                });
                if catch_unwind(play).is_err() {
                    faults.push(format!("{path} = {extreme}"));
                    other = Game::default();
                }
            }
        }
        let order = playtest::ask(&mut game, &playtest::Careful);
        game.submit(order).unwrap();
    }
    assert!(tried.iter().any(|path| path.contains("fighter")), "the game had no fight");
    assert_eq!(faults, [""; 0]);
}
