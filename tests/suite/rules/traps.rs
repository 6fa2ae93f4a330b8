use sixmile::content::Good;

use crate::support::{Trial, ground, is};

/// A party that is about to miss a trap, and whose leader will flip these cards to dodge it.
fn blundering(kind: &str, dodge: &str) -> Trial {
    let mut game = ground().charted().trap("0511", kind).begin();
    game.cards("trap.detect", "2S 3S").cards("trap.avoid", dodge).cards("harm.damage", "2C 3C 4C 2C 3C 4C");
    game
}

#[test]
fn trap_detect_falls_to_the_best_spotter_and_a_found_trap_stays_found() {
    let mut game = ground().charted().trap("0511", "pit").begin();
    game.cards("trap.detect", "10S 2S").give("lead bo; march 0511");
    is!((game.wrote("trap.detect", "who"), game.wrote("trap.avoid", "who")), [["Ash"], []]);
    is!(game.known().atlas.traps().map(|trap| trap.hex).collect::<Vec<_>>(), ["0511"]);
    is!(game.give("march 0512 0511").wrote("trap.detect", "check"), []);
}

#[test]
fn trap_detect_failing_springs_it_on_the_leader() {
    let mut game = blundering("pit", "2C 3C");
    is!(game.give("lead cyra; march 0511").wrote("harm.damage", "who"), ["Cyra"]);
}

#[test]
fn trap_detect_meets_traps_that_a_complication_lays() {
    let mut game = ground().charted().only_complication("trap", "effects = [{ trap = 'pit' }]").begin();
    is!(game.dice("complication.roll", &[1]).give("march 0511").wrote("trap.detect", "check.dtn"), [12]);
    assert_eq!(game.known().atlas.traps().count(), 1);
}

#[test]
fn trap_avoid_spares_all_of_a_snare_and_half_of_a_pit() {
    is!(blundering("snare", "JC 2C").give("march 0511").wrote("harm.damage", "damage.stun"), []);
    is!(blundering("pit", "JC 2C").give("march 0511").wrote("harm.damage", "damage.stun"), [2]);
}

#[test]
fn trap_pit_is_noticed_and_avoided_at_twelve_and_deals_five_and_three_cards() {
    let mut game = blundering("pit", "10C 2C");
    game.give("march 0511");
    is!([game.wrote("trap.detect", "check.dtn"), game.wrote("trap.avoid", "check.dtn")], [[12], [12]]);
    is!(game.wrote("harm.damage", "damage"), [{ "cards": ["2C", "3C", "4C"], "stun": 5, "lethal": 0 }]);
}

#[test]
fn trap_snare_hangs_its_victim_until_they_are_cut_down_or_lowered() {
    for (answer, card, health, time) in
        [(1, "10C", 40 - 5, "1 07:55"), (1, "9C", 40 - 10, "1 07:55"), (2, "2C", 40 - 5, "1 08:55")]
    {
        let mut game = blundering("snare", "9C 2C");
        game.give("lead bo; march 0511");
        is!([game.wrote("trap.detect", "check.dtn"), game.wrote("trap.avoid", "check.dtn")], [[12], [12]]);
        is!(game.wrote("harm.damage", "damage.cards"), [["2C", "3C", "4C"]]);
        game.refuses("camp", "needs an answer").cards("trap.snare", card).give(&format!("choose {answer}"));
        is!((game.who("bo").health.now, game.time()), [health, time]);
    }
}

#[test]
fn trap_snare_cannot_be_lowered_with_no_ally() {
    let mut game = ground().members("ash").charted().trap("0511", "snare").begin();
    game.cards("trap.detect", "2S 3S")
        .cards("trap.avoid", "2S 3S")
        .give("march 0511")
        .refuses("choose 2", "no such answer");
}

#[test]
fn trap_others_injure_spoil_corrupt_and_raise_an_alarm() {
    is!(blundering("jaws", "2C 3C").give("march 0511").wrote("injury.gain", "talent"), ["agility"]);
    is!(blundering("slurry", "2C 3C").give("march 0511").holds(Good::Food), 25);
    is!(
        blundering("black-thorn", "2C 3C").cards("corruption.exposure", "2C").give("march 0511").ranks(),
        [4, 0, 0]
    );
    let mut game = ground()
        .charted()
        .trap("0511", "bells")
        .only_complication("creature", "effects = [{ coin = -9 }]")
        .begin();
    game.cards("trap.detect", "2S 3S").cards("trap.avoid", "2S 3S").dice("complication.roll", &[10]);
    is!(game.give("march 0511").holds(Good::Coin), 91);
}
