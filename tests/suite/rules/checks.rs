use sixmile::{
    content::Dtn,
    rules::check::{Flip, Pool},
};

use crate::support::{Trial, ground, is};

/// Each row of a table of odds: its whole numbers, and its exact chance.
fn rows(table: &str) -> Vec<(Vec<i32>, f64)> {
    let row = |line: &str| {
        let cells: Vec<_> = line.split(',').collect();
        let (numbers, [numerator, denominator]) = cells.split_last_chunk().unwrap();
        let chance = numerator.parse::<f64>().unwrap() / denominator.parse::<f64>().unwrap();
        (numbers.iter().map(|cell| cell.parse().unwrap()).collect(), chance)
    };
    table.lines().skip(1).map(row).collect()
}

fn asking(check: &str) -> Trial {
    let scene = format!("who = 'leader'\ncheck.{check}\npass.text = 'Passed.'\nfail.text = 'Failed.'");
    ground().offer("test", &scene).begin()
}

#[test]
fn check_dice_odds_equal_the_independent_table() {
    let rows = rows(include_str!("../../data/dice.csv"));
    assert_eq!(rows.len(), 1782);
    for (row, exact) in rows {
        let pool =
            Pool { dice: row[0], difficulty: row[1], complexity: row[2], modifier: row[3], ten_bonus: 1 };
        assert!((pool.chance().0 - exact).abs() < 1e-12, "{pool:?}");
    }
}

#[test]
fn check_flip_odds_equal_the_independent_table() {
    let rows = rows(include_str!("../../data/flip.csv"));
    assert_eq!(rows.len(), 360);
    for (row, exact) in rows {
        let flip = Flip { count: row[0], bonus: row[1], dtn: Dtn(row[2]) };
        assert!((flip.chance().0 - exact).abs() < 1e-12, "{flip:?}");
    }
}

#[test]
fn check_dice_rolls_talent_and_skill_against_difficulty_and_complexity() {
    for (faces, successes, told) in [([7, 7, 10, 6, 1, 1], 4, "Passed."), ([7, 7, 9, 6, 1, 1], 3, "Failed.")]
    {
        let mut game =
            asking("dice = { talent = 'sense', skill = 'survival', difficulty = 7, complexity = 4 }");
        game.dice("site.visit", &faces).give("visit test");
        is!(game.pools("site.visit"), [6]);
        is!(game.wrote("site.visit", "check.successes"), [successes]);
        is!(game.wrote("site.visit", "text").last(), told);
    }
}

#[test]
fn check_flip_keeps_the_highest_card_and_adds_the_aspect() {
    for (cards, kept, passed) in [("3C 10D", 10, true), ("9H 2S", 9, false), ("AS KS", 14, true)] {
        let mut game = asking("flip = { skill = 'observation', aspect = 'perception', dtn = 12 }");
        game.cards("site.visit", cards).give("visit test");
        is!(game.wrote("site.visit", "check.kept"), [kept]);
        is!(game.wrote("site.visit", "check.passed"), [passed]);
    }
}

#[test]
fn check_flip_lets_no_card_pass_by_itself() {
    let mut game = asking("flip = { skill = 'observation', aspect = 'perception', dtn = 18 }");
    is!(game.cards("site.visit", "AS AH").give("visit test").wrote("site.visit", "check.passed"), [false]);
}

#[test]
fn check_flip_gives_a_specialist_one_more_card_and_steps_by_three() {
    let mut game =
        ground().members("ash").shade("+").set("characters.ash.traits=['resist_the_shadow']").begin();
    is!(game.camp(1).wrote("corruption.exposure", "check.count"), [2]);
    let hours = sixmile::content::Seconds::hours;
    is!(game.known().overtime(hours(0), hours(13)).collect::<Vec<_>>(), [12, 15, 18, 21]);
}

#[test]
fn check_aspect_flips_two_cards_with_no_skill() {
    let mut game = asking("flip = { aspect = 'external_endurance', dtn = 9 }");
    game.cards("site.visit", "7C 2D").give("visit test");
    is!(game.wrote("site.visit", "check"), [{
        "kind": "flip", "count": 2, "cards": ["7C", "2D"], "kept": 7, "bonus": 2, "dtn": 9, "passed": true
    }]);
}

#[test]
fn check_passive_rolls_the_threat_against_the_stat() {
    for (stat, score) in [("vigor", 4), ("reactions", 2), ("insight", 4), ("alertness", 6)] {
        let mut game = asking(&format!("passive = {{ stat = '{stat}', pool = 2, complexity = 2 }}"));
        game.dice("check.passive", &[score, score - 1]).give("visit test");
        is!(game.wrote("check.passive", "check.difficulty"), [score]);
        is!(game.wrote("site.visit", "text"), ["Passed."]);
    }
}

#[test]
fn check_passive_can_be_secret_and_counts_injuries() {
    let scene = "who = 'leader'\ncheck.passive = { stat = 'alertness', pool = 1, secret = true }\nfail.text = 'Caught.'";
    let mut game = ground().offer("test", scene).befall("ash", "{ injury = 'sense' }").begin();
    game.dice("scene.secret", &[5]).give("visit test");
    is!(game.wrote("check.passive", "secret"), [true]);
    is!(game.wrote("site.visit", "text"), ["Caught."]);
}
