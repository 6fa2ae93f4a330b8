//! Who sees whom, and the ways out of a fight.

use sixmile::{content::Good, rules::Family};

use crate::support::{Ground, Trial, arena, is, says};

fn labels(game: &Trial) -> Vec<&str> {
    game.known().question.as_ref().unwrap().answers.iter().map(sixmile::rules::Answer::label).collect()
}

fn lurking() -> Ground {
    arena("post").set("bands.them.stealth=4").set("combat.encounter.even=2").set("combat.encounter.ambush=4")
}

#[test]
fn combat_encounter_rolls_stealth_against_the_best_alertness() {
    for (dice, first, answers) in [
        ([6, 5, 1, 1], "party", ["Evade", "Strike first"]),
        ([6, 6, 6, 5], "neither", ["Flee", "Fight"]),
        ([10, 6, 6, 1], "foes", ["Flee", "Stand and fight"]),
    ] {
        let mut game = lurking().members("bo ash").begin();
        game.dice("combat.encounter", &dice).give("visit meet");
        is!(
            [game.wrote("combat.encounter", "first"), game.wrote("combat.encounter", "check.difficulty")],
            [[first], [6]]
        );
        assert_eq!(labels(&game), answers);
    }
}

#[test]
fn combat_encounter_gives_the_first_move_to_whoever_saw_first() {
    for (dice, phases) in [([1; 4], [4, 9]), ([6, 6, 1, 1], [4, 4]), ([9; 4], [9, 9])] {
        let mut game = lurking().begin();
        game.dice("combat.encounter", &dice).give("visit meet; choose 2");
        // A post that moves first has held once by the time that Ash can act.
        assert_eq!(["ash", "post"].map(|who| game.fighter(who).phase), phases);
    }
}

#[test]
fn combat_encounter_is_evaded_or_fled_at_a_price_and_a_failure_is_an_ambush() {
    let mut game = lurking().set("combat.encounter.minutes=60").begin();
    game.dice("combat.encounter", &[1, 1, 1, 1, 3, 3, 3, 1, 1, 1]).give("visit meet; choose 1");
    is!(
        (game.time(), game.known().fight.is_some(), game.known().meeting.is_some()),
        ["1 07:00", false, false]
    );

    let mut game = lurking().begin();
    game.dice("combat.encounter", &[1; 10]).give("visit meet; choose 1");
    is!(game.wrote("combat.clock", "first"), ["foes"]);

    let fleeing = lurking()
        .set("combat.encounter.flee_dtn=11")
        .set("combat.encounter.flee_stamina=2")
        .set("opponents.post.speed=7");
    let mut game = fleeing.begin();
    game.dice("combat.encounter", &[9; 4]).cards("combat.encounter", "QS").give("visit meet; choose 1");
    is!(
        (game.wrote("combat.encounter", "check.dtn"), game.stamina(), game.known().fight.is_some()),
        [[14], [3], false]
    );
    let mut game = fleeing.begin();
    game.dice("combat.encounter", &[9; 4]).cards("combat.encounter", "JS").give("visit meet; choose 1");
    is!(game.wrote("combat.clock", "first"), ["foes"]);
}

#[test]
fn combat_encounter_is_evaded_for_certain_in_stealth_or_with_a_tracker() {
    for (order, rule) in [("pace stealth", "travel.pace"), ("task bo track", "task.track")] {
        let ground = lurking()
            .members("ash bo")
            .charted()
            .only_complication("creature", "text = 'There.'\neffects = [{ encounter = 'them' }]");
        let mut game = ground.begin();
        game.dice("complication.roll", &[1]).dice("task.track", &[10]).give(&format!("{order}; march 0511"));
        is!(game.wrote(rule, "warned"), [true]);
        game.give("choose 1");
        is!((game.wrote("combat.encounter", "check"), game.known().question.is_some()), [[], false]);
    }
}

#[test]
fn combat_encounter_lets_insight_catch_a_lie() {
    let toll = "[[bands.them.parley]]\nlabel = 'Pay'\ncost = { coin = 5 }\neffects = ['truce']";
    let parley = |lies: &str| {
        arena("post")
            .layer(toll)
            .set(lies)
            .set("combat.encounter.lie_dice=4")
            .set("combat.encounter.lie_complexity=3")
            .begin()
    };
    let mut honest = parley("bands.them.lies=0");
    honest.give("visit meet; choose 2");
    is!((honest.holds(Good::Coin), honest.known().fight.is_some()), [95, false]);

    let mut caught = parley("bands.them.lies=100");
    caught.dice("combat.lie", &[4, 4, 3, 1]).give("visit meet");
    assert_eq!(labels(&caught), ["Evade", "Strike first"]);

    let mut fooled = parley("bands.them.lies=100");
    fooled.dice("combat.lie", &[4, 4, 4, 1]).give("visit meet");
    is!(fooled.wrote("combat.encounter", "secret"), [false, true]);
    fooled.give("choose 2");
    is!((fooled.holds(Good::Coin), fooled.wrote("combat.clock", "first")), [95, ["foes"]]);
}

#[test]
fn a_lie_that_is_not_caught_changes_nothing_that_the_party_knows() {
    let ground = arena("post")
        .layer("[[bands.them.parley]]\nlabel = 'Talk'\neffects = ['truce']")
        .set("bands.them.lies=50");
    let games = (0..12).map(|seed| {
        let mut game = ground.clone().seed(seed).begin();
        game.dice("combat.lie", &[10; 4]).give("visit meet");
        (game.wrote("combat.encounter", "secret").len(), game.known().clone())
    });
    let (liars, honest): (Vec<_>, Vec<_>) = games.partition(|(entries, _)| *entries == 2);
    assert_eq!(liars[0].1, honest[0].1);
    let answer = &liars[0].1.question.as_ref().unwrap().answers[1];
    says(liars[0].1.stakes(&answer.scene, &[]).lines().concat(), &["a lie 42% of the time"]);
}

#[test]
fn shadow_creatures_test_everyone_once_unless_they_are_evaded() {
    let tests = |dice: &[u8], orders| {
        let mut game = lurking().members("ash bo").set("opponents.post.traits=['shadow']").begin();
        game.dice("combat.encounter", dice).give(orders).wrote("corruption.exposure", "check.dtn")
    };
    is!(tests(&[1, 1, 1, 1, 9, 9, 9], "visit meet; choose 1"), []);
    is!(tests(&[1; 4], "visit meet; choose 2"), [7, 7]);
    is!(tests(&[9; 4], "visit meet; choose 2"), [7, 7]);
}

#[test]
fn without_combat_a_band_is_only_words() {
    let mut game = arena("post").without(Family::Combat).begin();
    game.give("visit meet; visit fight").refuses("hold", "a turn in a fight");
}
