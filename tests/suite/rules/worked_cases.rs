//! The rulebook's ten worked cases, with the dice and cards forced.

use sixmile::{
    content::Seconds,
    rules::{Family, corruption::Ranks},
};

use crate::support::{ground, is};

#[test]
fn case_1_density_beyond_travel_speed_costs_stamina() {
    let mut game = ground().terrain(".ffh").charted().begin();
    is!(game.known().travel_speed(), 10);
    game.give("march 0511 0510 0509");
    is!(game.wrote("travel.enter", "density"), [4, 4, 3]);
    is!(game.wrote("travel.enter", "stamina"), [1, 1, 2]);
    is!(game.stamina(), [1, 3, 1]);
}

#[test]
fn case_2_excess_load_costs_speed() {
    let mut game = ground().members("ash").supplies("food = 75").begin();
    is!(game.known().capacity(game.who("ash")), 55);
    is!(game.known().load.penalty, 3);
    for (dropped, penalty) in [(10, 2), (1, 1), (8, 1), (1, 0)] {
        is!(game.give(&format!("drop food {dropped}")).known().load.penalty, penalty);
    }
}

#[test]
fn case_3_hours_and_overtime() {
    let cases = [
        ("normal", "0508", 7 * 3600 + 40 * 60 + 48, vec![]),
        ("rush", "0507", 8 * 3600, vec![]),
        ("normal", "0507", 5 * 6912, vec![12]),
        ("normal", "0506", 6 * 6912, vec![12, 15, 18]),
    ];
    for (pace, to, seconds, dtns) in cases {
        let mut game = ground().members("bo").charted().without(Family::Stamina).begin();
        game.give(&format!("pace {pace}; march {to}"));
        assert_eq!(game.known().clock.now - Seconds::hours(6), Seconds(seconds));
        is!(game.wrote("travel.overtime", "check.dtn"), dtns);
    }
}

#[test]
fn case_4_two_successes_hold_two_hexes_and_then_the_party_veers() {
    let mut game = ground().begin();
    game.dice("navigate.check", &[9, 8, 7, 5, 4, 2]).dice("navigate.veer", &[3]).give("march 0511 0510 0509");
    is!(game.wrote("navigate.check", "check"), [{
        "kind": "dice", "rolls": [9, 8, 7, 5, 4, 2], "modifier": 0, "difficulty": 8, "complexity": 3,
        "successes": 2, "passed": false
    }]);
    is!(game.wrote("navigate.veer", "heading"), ["south_east"]);
    is!(game.wrote("travel.enter", "hex"), ["0511", "0510", "0610"]);
}

#[test]
fn case_5_a_ten_counts_twice_only_when_it_would_have_succeeded() {
    for (base, successes, passed) in [(5, 3, true), (8, 1, false)] {
        let mut game = ground().set(&format!("navigate.check.base_difficulty={base}")).begin();
        game.dice("navigate.check", &[10, 8, 1, 1, 1, 1]).give("march 0511 0510 0509");
        is!(game.wrote("navigate.check", "check.successes"), [successes]);
        is!(game.wrote("navigate.check", "check.passed"), [passed]);
    }
}

#[test]
fn case_6_a_rushing_spotter_keeps_the_lower_of_two_cards() {
    let mut game = ground().charted().trap("0511", "pit").begin();
    game.cards("trap.detect", "KS 9D").give("pace rush; march 0511");
    is!(game.wrote("trap.detect", "check"), [{
        "kind": "flip", "count": 0, "cards": ["KS", "9D"], "kept": 9, "bonus": 2, "dtn": 12, "passed": false
    }]);
}

#[test]
fn case_7_a_pit_and_an_avoided_pit() {
    for (dodge, stun, lethal) in [("2C 3C", 7, 1), ("AC 3C", 3, 0)] {
        let mut game = ground().charted().trap("0511", "pit").begin();
        game.cards("trap.detect", "2S 3S").cards("trap.avoid", dodge).cards("harm.damage", "QH 3S 9C");
        game.give("march 0511");
        is!(game.wrote("harm.damage", "damage"), [{ "cards": ["QH", "3S", "9C"], "stun": stun, "lethal": lethal }]);
        is!([game.who("ash").health.now, game.who("ash").health.lethal], [35 - stun, lethal]);
    }
}

#[test]
fn case_8_treatment_without_supplies() {
    for (best, successes) in [(8, 0), (9, 1), (10, 2)] {
        let mut game = ground()
            .supplies("food = 9")
            .befall("bo", "{ injury = 'agility' }, { injury = 'sense' }")
            .begin();
        game.dice("injury.treat", &[best, 1, 1, 1, 1, 1, 1]).give("treat bo agility");
        is!(game.wrote("injury.treat", "check"), [{
            "kind": "dice", "rolls": [best, 1, 1, 1, 1, 1, 1], "modifier": -2, "difficulty": 7, "complexity": 2,
            "successes": successes, "passed": best == 10
        }]);
    }
}

#[test]
fn case_9_ranks_and_levels() {
    let game = ground().begin();
    let levels = [0, 1, 9, 10, 19, 20, 34, 35, 49, 50].map(|ranks| Ranks(ranks).level(&game.known().rules));
    assert_eq!(levels, [0, 1, 1, 2, 2, 3, 3, 4, 4, 5]);
}

#[test]
fn case_10_a_rekindled_tower_cleanses_those_inside_for_a_week() {
    let level =
        ground().at("tower").shade("##").charted().ranks("ash = 30, bo = 30").set("tower.rekindle.range=0");
    let mut game = level.key("goal.last_day", "9").begin();
    game.give("dismiss bo; rekindle; march 0511");
    is!(game.ranks(), [0, 0]);
    assert_eq!(game.camp(7).wrote("corruption.exposure", "check").len(), 0);
    is!(game.camp(1).wrote("corruption.exposure", "check.dtn"), [15, 15]);
    // Bo was outside, and the end of the game tells what Bo kept.
    is!(game.camp(1).wrote("corruption.levels", "ranks").last(), 30);
}
