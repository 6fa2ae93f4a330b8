use sixmile::{content::Good, rules::Order};

use crate::support::{ground, is, says};

const BRUISE: &str = "{ damage = { stun = 10 } }";

#[test]
fn stamina_overspend_injures_once_a_payment_and_the_pool_stops_at_nothing() {
    let mut game = ground().members("ash").terrain(".mmm").charted().begin();
    game.give("march 0511 0510 0509");
    says(&game.known().question.as_ref().unwrap().title, &["would injure Ash"]);
    is!((game.stamina(), game.injuries()), [[1], [0]]);
    game.give("choose 1");
    is!(game.wrote("travel.enter", "stamina"), [7]);
    is!((game.stamina(), game.injuries()), [[0], [1]]);
}

#[test]
fn stamina_overspend_covers_mana_and_a_free_act_with_nothing_left() {
    is!(ground().befall("bo", "{ mana = -5 }").begin().injuries(), [0, 0, 0]);
    is!(ground().befall("bo", "{ mana = -6 }").begin().injuries(), [0, 1, 0]);
    let mut spent = ground().charted().set("travel.enter.stamina=0").befall("bo", "{ stamina = -7 }").begin();
    is!(spent.give("march 0511").injuries(), [0, 1, 0]);
}

#[test]
fn rest_short_refills_health_for_water_stamina_and_ten_minutes() {
    let mut game = ground().supplies("water = 1").befall("ash", BRUISE).befall("bo", BRUISE).begin();
    game.refuses("rest cyra", "full Health").give("rest ash");
    is!((game.each(|who| who.health.now), game.stamina(), game.time()), [[35, 30, 30], [4, 7, 5], "1 06:10"]);
    game.refuses("rest bo", "1 water");
}

#[test]
fn rest_short_water_refills_at_rivers_lakes_springs_and_towns() {
    let dry = ground().charted().supplies("water = 0");
    let wet = [
        dry.clone().key("map.rivers", "['0511 0611']"),
        dry.clone().paint("0510", '~'),
        dry.clone().site("0511", "spring", ""),
        dry.clone().site("0511", "town", ""),
    ];
    is!(dry.begin().give("march 0511").holds(Good::Water), 0);
    is!(wet.map(|level| level.begin().give("march 0511").holds(Good::Water)), [6, 6, 6, 6]);
}

#[test]
fn rest_meditate_refills_a_crytures_health_for_its_keepers_mana() {
    let bite = format!("who = 'beast'\nwhen.beast = true\neffects = [{BRUISE}]");
    let mut game = ground().members("ash").beasts("emberfox").offer("bite", &bite).begin();
    is!(game.give("visit bite").who("emberfox").health.now, 15);
    game.refuses("rest emberfox", "meditation").give("meditate emberfox");
    is!((game.who("emberfox").health.now, game.who("ash").mana, game.time()), [25, 6, "1 06:10"]);
}

#[test]
fn rest_sleep_in_comfort_restores_everything() {
    for kind in ["town", "church", "tower"] {
        let mut game =
            ground().at(kind).with_complications().befall("bo", "{ stamina = -7 }, { mana = -5 }").begin();
        is!((game.camp(1).who("bo").stamina.now, game.who("bo").mana), [7, 5]);
        is!(game.wrote("complication.roll", "roll"), []);
    }
}

#[test]
fn rest_sleep_lasts_to_the_first_dawn_that_is_eight_hours_off() {
    for (minutes, wakes) in [(960, "2 06:00"), (961, "3 06:00")] {
        let mut game =
            ground().shade("+").members("ash").befall("ash", &format!("{{ minutes = {minutes} }}")).begin();
        is!(game.camp(1).time(), wakes);
        assert_eq!(game.wrote("corruption.exposure", "check").len(), 1, "daily effects resolve once");
    }
}

#[test]
fn rest_camp_restores_half_and_one_more_for_each_of_fire_and_supper() {
    for (fire, supper, stamina, mana) in [(7, 7, 4, 3), (8, 7, 5, 4), (8, 8, 6, 5)] {
        let mut game = ground().with_complications().befall("bo", "{ stamina = -7 }, { mana = -5 }").begin();
        game.dice("rest.camp", &[fire, 1, 1, 1, 1, supper, 1, 1, 1, 1, 1])
            .dice("complication.roll", &[10])
            .camp(1);
        is!(game.wrote("rest.camp", "who"), ["Ash", "Cyra"]);
        is!((game.who("bo").stamina.now, game.who("bo").mana), [stamina, mana]);
        is!(game.wrote("complication.roll", "roll"), [10]);
    }
}

#[test]
fn rest_hunger_feeds_the_longest_unfed_first_and_injures_the_rest() {
    let mut game = ground().supplies("food = 2").offer("alms", "effects = [{ food = 1 }]").begin();
    is!(game.camp(1).injuries(), [0, 0, 1]);
    game.give("visit alms").camp(1);
    is!((game.injuries(), game.holds(Good::Food)), [[1, 1, 1], 0]);
}

#[test]
fn rest_hunger_spares_whoever_ate_within_a_day() {
    let mut game = ground()
        .members("ash")
        .supplies("food = 1")
        .befall("ash", "{ minutes = 600 }")
        .set("rest.hunger.hours=39")
        .begin();
    is!(game.camp(2).injuries(), [0]);
    is!(game.camp(1).injuries(), [1]);
}

#[test]
fn the_night_ahead_names_a_roof_that_is_in_reach_and_says_that_sleep_refills_no_health() {
    let night = |level: crate::support::Ground| level.begin().known().preview(&Order::Camp).lines.join(" ");
    let near = || ground().charted().site("0511", "town", "");
    says(night(near()), &["Site 0511 has a roof"]);
    assert!(!night(near().befall("ash", "{ stamina = -20 }")).contains("roof"));
    assert!(!night(ground().charted().site("0510", "town", "")).contains("roof"));
    assert!(!night(ground()).contains("Health"));
    says(night(ground().befall("ash", BRUISE)), &["does not refill Health"]);
}
