use sixmile::content::Good;

use crate::support::{ground, is};

const TOLL: &str =
    "choices = [{ label = 'Pay', cost = { coin = 500 } }, { label = 'Work', effects = [{ coin = 5 }] }]";

#[test]
fn complication_roll_is_a_d10_at_or_under_the_density() {
    for (die, coin) in [(4, 101), (5, 100)] {
        let mut game =
            ground().terrain(".f").charted().only_complication("find", "effects = [{ coin = 1 }]").begin();
        is!(game.dice("complication.roll", &[die]).give("march 0511").holds(Good::Coin), coin);
    }
}

#[test]
fn complication_roll_is_likelier_in_the_shadow() {
    let mut game = ground().shade("..+#").charted().with_complications().begin();
    is!(
        game.dice("complication.roll", &[10; 3]).give("march 0509").wrote("complication.roll", "at_most"),
        [2, 3, 4]
    );
}

#[test]
fn complication_roll_draws_on_the_shadows_table_only_in_the_shadow() {
    for (shade, coin) in [("..", 101), (".#", 150)] {
        let dark = "[complications.dark]\ntitle = 'Dark'\nkind = 'find'\ntables = ['shadow']\neffects = [{ coin = 50 }]";
        let level =
            ground().shade(shade).charted().only_complication("find", "effects = [{ coin = 1 }]").rules(dark);
        let mut game = level.set("complication.roll.heart_share=10").begin();
        is!(game.dice("complication.roll", &[1]).give("march 0511").holds(Good::Coin), coin);
    }
}

#[test]
fn complication_roll_pauses_a_march_for_a_choice_and_then_lets_it_go_on_or_halt() {
    for (answer, ends) in [(1, "0510"), (2, "0511")] {
        let mut game = ground().charted().only_complication("meeting", TOLL).begin();
        game.dice("complication.roll", &[1, 10]).give("march 0510");
        game.refuses("camp", "needs an answer")
            .refuses("choose 1", "500 coin")
            .refuses("choose 3", "no such answer");
        is!(game.give("choose 2").holds(Good::Coin), 105);
        is!(game.give(&format!("choose {answer}")).known().hex, ends);
    }
}

#[test]
fn complication_roll_heeds_an_entrys_conditions() {
    let mut game =
        ground().charted().only_complication("find", "when.time = 'night'\neffects = [{ coin = 1 }]").begin();
    is!(game.dice("complication.roll", &[1, 1]).give("march 0511").holds(Good::Coin), 100);
    is!(game.camp(1).holds(Good::Coin), 101);
}

#[test]
fn complication_roll_brings_weather_that_lasts_its_days() {
    let rain = "effects = [{ status = { name = 'Rain', stat = 'speed', amount = -3, days = 2 } }]";
    let mut game = ground().charted().only_complication("weather", rain).begin();
    is!(game.dice("complication.roll", &[1, 10, 10]).give("march 0511").known().travel_speed(), 7);
    is!(game.camp(1).known().travel_speed(), 7);
    is!(game.camp(1).known().travel_speed(), 10);
}

#[test]
fn complication_roll_does_not_find_an_artifact_that_the_party_holds() {
    let level = ground().charted().only_complication("find", "effects = [{ artifact = 'short-chain' }]");
    let mut game = level.key("party.artifacts", "['short-chain']").begin();
    is!(game.dice("complication.roll", &[1]).give("march 0511").wrote("complication.roll", "title"), [null]);
}

#[test]
fn complication_roll_for_the_night_comes_after_dark() {
    let mut game = ground().with_complications().begin();
    is!(
        (game.dice("complication.roll", &[10]).camp(1).wrote("complication.roll", "time"), game.time()),
        [["22:00"], "2 06:00"]
    );
}
