use sixmile::{
    content::{Good, Pace, Seconds},
    rules::{Family, known::Sight},
};

use crate::support::{Ground, ground, hex, hexes, is, says};

#[test]
fn travel_enter_costs_a_stamina_and_the_biomes_density() {
    let level =
        ground().terrain("..hdtfsjm").charted().set("travel.speed.base=100").set("travel.overtime.hours=24");
    let mut game = level.set("characters.bo.talents.fitness=5").members("bo").begin();
    game.give("march 0511 0510 0509 0508 0507 0506 0505 0504");
    is!(game.wrote("travel.enter", "density"), [2, 3, 3, 3, 4, 5, 5, 6]);
    is!(game.stamina(), [0]);
    is!(game.known().forecast(&hexes("0503"), Pace::Normal, false).miles, 6);
}

#[test]
fn travel_enter_counts_roads_followed_and_rivers_forded() {
    let level = ground().terrain(".ffff").charted().without(Family::Stamina);
    let mut game = level
        .key("map.roads", "['0512 0511', '0410 0510']")
        .key("map.rivers", "['0409 0509 0508', '0411 0511']")
        .begin();
    is!(game.give("march 0511 0510 0509 0508").wrote("travel.enter", "density"), [1, 4, 5, 4]);
}

#[test]
fn travel_enter_refuses_seen_water_and_stops_at_unseen_water() {
    let mut game = ground().paint("0513 0509", '~').begin();
    game.refuses("march 0513", "cannot be entered").refuses("march 1299", "not on the map");
    game.dice("navigate.check", &[10; 6]).give("march 0511 0510 0509");
    is!(game.wrote("travel.enter", "event"), ["entered", "entered", "halted"]);
    is!(game.known().hex, "0510");
}

#[test]
fn travel_speed_adds_density_up_until_the_party_sleeps() {
    let mut game = ground().terrain(".mm").charted().begin();
    is!(game.give("march 0511").wrote("travel.enter", "stamina"), [1]);
    is!(game.give("march 0510").wrote("travel.enter", "stamina"), [3]);
    is!(game.camp(1).give("march 0511").wrote("travel.enter", "stamina"), [1]);
}

#[test]
fn travel_speed_is_the_mounts_for_a_rider_and_ignores_the_carried() {
    let mut mounted = ground().members("ash").beasts("horse").charted().begin();
    is!(mounted.give("ride ash horse").known().travel_speed(), 14);
    is!([mounted.give("march 0511").who("ash").stamina.now, mounted.who("horse").stamina.now], [4, 8]);
    let mut carrying =
        ground().charted().befall("ash", "{ injury = 'agility' }, { injury = 'agility' }").begin();
    is!(carrying.known().travel_speed(), 11);
    is!(carrying.give("march 0511").stamina(), [5, 6, 4]);
}

#[test]
fn travel_pace_sets_the_time_of_a_hex() {
    for (pace, seconds) in [("normal", 6912), ("rush", 5760), ("stealth", 13_824)] {
        let mut game = ground().charted().begin();
        is!(game.give(&format!("pace {pace}; march 0511")).known().clock.now - Seconds::hours(6), seconds);
    }
    let mut carrying =
        ground().charted().befall("ash", "{ injury = 'agility' }, { injury = 'agility' }").begin();
    is!(carrying.give("pace rush; march 0511").known().clock.now - Seconds::hours(6), 13_824);
}

#[test]
fn travel_pace_at_a_rush_lowers_notice_and_alertness() {
    let scene = "who = 'leader'\ncheck.passive = { stat = 'alertness', pool = 1 }\npass.text = 'Seen.'";
    for (pace, alertness, cards) in [("normal", 6, 2), ("rush", 4, 0)] {
        let mut game = ground().charted().trap("0511", "pit").only_complication("hazard", scene).begin();
        game.cards("trap.detect", "AS AC")
            .dice("complication.roll", &[1])
            .give(&format!("pace {pace}; march 0511"));
        is!(game.wrote("check.passive", "check.difficulty"), [alertness]);
        is!(game.wrote("trap.detect", "check.count"), [cards]);
    }
}

#[test]
fn travel_pace_in_stealth_sees_creatures_first_and_forages_nothing() {
    for (kind, seen_first) in [("creature", true), ("meeting", true), ("hazard", false)] {
        let mut game = ground().charted().only_complication(kind, "text = 'Here.'").begin();
        game.dice("complication.roll", &[1, 10]).give("task cyra forage; pace stealth; march 0511");
        assert_eq!(game.known().question.is_some(), seen_first, "{kind}");
        if seen_first {
            game.give("choose 1");
        }
        is!(game.camp(1).wrote("task.forage", "event"), []);
    }
}

#[test]
fn travel_overtime_checks_each_hour_begun_and_a_failure_exhausts() {
    let mut game = ground().members("bo").charted().without(Family::Stamina).begin();
    game.cards("travel.overtime", "10C 2C QC 2C AC 2C").give("march 0506");
    is!(game.wrote("travel.overtime", "check.dtn"), [12, 15, 18]);
    is!(game.wrote("travel.overtime", "check.passed"), [true, false, false]);
    is!(game.who("bo").exhaustion, 2);
}

#[test]
fn travel_overtime_counts_only_walking() {
    let mut game = ground().members("bo").charted().befall("bo", "{ minutes = 300 }").begin();
    is!(game.give("march 0508").wrote("travel.overtime", "check"), []);
}

#[test]
fn travel_exhaustion_lowers_stamina_and_goes_a_level_a_fed_night() {
    let mut game = ground().befall("bo", "{ exhaustion = 2 }").befall("ash", "{ exhaustion = 5 }").begin();
    is!(game.each(|who| (who.most.stamina, who.is_able())), [[0, false], [5, true], [5, true]]);
    is!(game.camp(1).each(|who| who.exhaustion), [4, 1, 0]);
    is!(game.give("drop food 27").camp(1).each(|who| who.exhaustion), [4, 1, 0]);
}

#[test]
fn travel_gallop_halves_one_hex_and_the_mounts_then_recover() {
    let mut game = ground().members("ash bo").beasts("horse horse").charted().begin();
    game.give("ride ash horse").refuses("gallop 0511", "everyone must be mounted");
    game.give("ride bo horse-2; pace stealth").refuses("gallop 0511", "not in stealth");
    is!(game.give("pace normal; gallop 0511 0510").known().clock.now - Seconds::hours(6), 3456 + 6912);
    game.give("march 0509").refuses("gallop 0508", "must recover");
    is!(game.give("search; gallop 0508").wrote("travel.gallop", "event"), ["galloped"]);
}

#[test]
fn travel_wagon_carries_much_and_enters_dense_ground_only_by_road() {
    let level = ground().members("bo").terrain(".fs").paint("0513", 's').key("map.roads", "['0512 0513']");
    let mut game = level.charted().supplies("food = 665, wagon = 1").begin();
    is!([game.known().load.speed, game.known().load.spare], [5, 0]);
    is!(game.give("pace rush; march 0513 0512 0511").known().clock.now - Seconds::hours(6), 3 * 6912);
    game.refuses("march 0510", "a wagon cannot enter");
}

#[test]
fn travel_wagon_takes_the_incapacitated_without_slowing() {
    let level = ground()
        .charted()
        .supplies("wagon = 1")
        .befall("ash", "{ injury = 'agility' }, { injury = 'agility' }");
    is!(level.begin().give("march 0511").known().clock.now - Seconds::hours(6), 6912);
}

#[test]
fn travel_sight_reaches_further_from_hills_mountains_and_towers() {
    for (level, range) in
        [(ground(), 1), (ground().terrain("h"), 2), (ground().terrain("m"), 3), (ground().at("tower"), 3)]
    {
        let game = level.begin();
        let atlas = &game.known().atlas;
        for hex in atlas.grid().hexes() {
            let expected = match atlas.grid().distance(game.known().hex, hex) {
                0 => Sight::Charted,
                distance if distance <= range => Sight::Seen,
                _ => Sight::Unknown,
            };
            assert_eq!(atlas.sight(hex), expected, "{hex} at range {range}");
        }
    }
}

#[test]
fn travel_sight_charts_seen_roads_and_maps() {
    let mut game =
        ground().key("map.roads", "['0511 0509']").offer("map", "effects = [{ chart = 2 }]").begin();
    is!(
        ["0511", "0510", "0513"].map(|label| game.known().atlas.sight(hex(label))),
        ["charted", "unknown", "seen"]
    );
    game.give("visit map");
    is!(["0514", "0509"].map(|label| game.known().atlas.sight(hex(label))), ["charted", "unknown"]);
}

#[test]
fn navigate_check_counts_only_uncharted_hexes_and_is_made_once_a_day() {
    let mut game = ground().key("map.charted", "['0511 0510']").begin();
    is!(game.give("march 0511").wrote("navigate.check", "check"), []);
    game.dice("navigate.check", &[7, 7, 1, 1, 1, 1]).give("march 0510 0509 0508");
    is!(
        [game.wrote("navigate.check", "check.difficulty"), game.wrote("navigate.check", "check.complexity")],
        [[7], [2]]
    );
    is!(game.stamina(), [1, 3, 1]);
    game.refuses("march 0507", "navigated once today").give("march 0509");
}

#[test]
fn navigate_check_falls_to_whoever_has_the_task_and_can_cost_them_more() {
    let mut game = ground().set("navigate.check.stamina=1").begin();
    game.dice("navigate.check", &[6, 1, 1]).give("task bo navigate; march 0511");
    is!([game.wrote("navigate.check", "who"), game.wrote("travel.enter", "hex")], [["Bo"], ["0511"]]);
    is!(game.stamina(), [4, 5, 4]);
}

#[test]
fn navigate_check_with_seven_dice_is_the_days_gamble() {
    let game = ground().set("characters.ash.skills.survival=3").begin();
    let route = hexes("0511 0510 0509 0508 0507");
    let holds = [1, 2, 3, 4, 5]
        .map(|length| game.known().forecast(&route[..length], Pace::Normal, false).holds.to_string());
    is!(holds, ["99%", "87%", "53%", "20%", "3%"]);
}

#[test]
fn navigate_veer_turns_by_the_die_and_must_take_one_step() {
    for (die, first, second) in [
        (1, "0611", "0711"),
        (4, "0612", "0713"),
        (5, "0513", "0514"),
        (8, "0412", "0313"),
        (10, "0411", "0311"),
    ] {
        let mut game = ground().begin();
        game.dice("navigate.check", &[1; 6]).dice("navigate.veer", &[die]).give("march 0511 0510");
        is!(game.wrote("travel.enter", "hex"), [first]);
        says(&game.known().question.as_ref().unwrap().title, &["off course"]);
        is!(game.give("choose 1").known().hex, second);
    }
}

#[test]
fn navigate_veer_spends_successes_only_on_uncharted_hexes_and_stops_at_water() {
    let mut game = ground().key("map.charted", "['0510']").paint("0609", '~').begin();
    game.dice("navigate.check", &[9, 1, 1, 1, 1, 1]).dice("navigate.veer", &[1]).give("march 0511 0510 0509");
    is!(game.wrote("travel.enter", "event"), ["entered", "entered", "halted"]);
    is!(game.known().hex, "0510");
}

#[test]
fn navigate_veer_landings_and_holding_add_up_to_certainty() {
    let game = ground().begin();
    let route = hexes("0511 0510 0509");
    let astray: f64 = game.known().strayings(&route).values().map(|chance| chance.0).sum();
    assert!((astray + game.known().forecast(&route, Pace::Normal, false).holds.0 - 1.0).abs() < 1e-12);
}

#[test]
fn task_forage_rolls_against_the_roughest_ground_of_the_march() {
    for (task, good, held) in [("forage", Good::Food, 30 + 3 - 3), ("herbs", Good::Medicine, 2 + 3)] {
        let mut game = ground().terrain(".f.").charted().begin();
        game.dice("task.forage", &[6, 10, 5, 1, 1, 1, 1])
            .give(&format!("task cyra {task}; march 0511 0510; camp"));
        is!((&game.wrote("task.forage", "check.difficulty")[0], game.pools("task.forage")[0]), [6, 7]);
        is!(game.holds(good), held);
    }
}

#[test]
fn task_forage_is_not_for_the_navigator_and_at_home_is_once_a_day() {
    let mut game = ground().begin();
    is!(
        game.dice("navigate.check", &[9; 6])
            .give("task ash forage; march 0511; camp")
            .wrote("task.forage", "who"),
        []
    );
    is!(game.give("forage").wrote("task.forage", "who"), ["Ash", "Bo", "Cyra"]);
    is!(game.time(), "2 10:00");
    game.refuses("forage", "once today").refuses("march 0512", "spent the day foraging");
    game.camp(1).give("march 0512").refuses("forage", "has not marched");
}

#[test]
fn task_track_shows_one_encounter_early_for_each_success() {
    let mut game = ground().charted().only_complication("creature", "effects = [{ coin = -1 }]").begin();
    game.dice("task.track", &[7, 6, 1, 1, 1, 1])
        .dice("complication.roll", &[1, 1])
        .give("task bo track; march 0511 0510");
    is!(game.wrote("task.track", "check.difficulty"), [7]);
    is!(game.holds(Good::Coin), 100);
    is!(game.give("choose 1").holds(Good::Coin), 99);
}

#[test]
fn task_search_finds_a_hidden_site_for_an_hour_and_a_stamina() {
    let mut game = ground().terrain("f").site("0512", "ruin", "hidden = true").with_complications().begin();
    game.dice("task.search", &[7; 6]).dice("complication.roll", &[10, 10]).give("search");
    assert!(game.known().atlas.site(hex("0512")).is_none());
    is!(game.wrote("complication.roll", "at_most"), [4]);
    game.dice("task.search", &[8, 1, 1, 1, 1, 1]).give("search");
    is!(game.wrote("task.search", "found"), ["Site 0512"]);
    is!((game.time(), game.stamina()), ["1 08:00", [3, 7, 5]]);
}

#[test]
fn travel_enter_is_forecast_at_the_assumed_density_where_the_ground_is_unknown() {
    let game = ground().terrain(".hm").begin();
    let forecast = game.known().forecast(&[hex("0511"), hex("0510")], sixmile::content::Pace::Normal, false);
    is!((forecast.density, forecast.unknown), [3 + 4, 1]);
}

#[test]
fn navigate_check_warns_of_a_march_that_leaves_no_stamina_for_straying() {
    let warnings = |level: Ground, to| {
        let game = level.set("travel.enter.assumed=2").begin();
        let route = game.known().march_route(&[hex(to)], false).unwrap();
        game.known().march_notes(&game.known().forecast(&route, Pace::Rush, false)).warnings
    };
    says(warnings(ground(), "0507").concat(), &["no Stamina to spare"]);
    is!((warnings(ground(), "0508"), warnings(ground().charted(), "0507")), [[], []]);
}

#[test]
fn navigate_veer_is_not_forecast_as_if_the_party_kept_its_course() {
    let mut game =
        ground().only_complication("meeting", "choices = [{ label = 'A' }, { label = 'B' }]").begin();
    game.dice("navigate.check", &[9, 9, 1, 1, 1, 1]).dice("complication.roll", &[1]).give("march 0509");
    let ahead = game.known().forecast_ahead().unwrap();
    is!(ahead.hexes(), ["0510"]);
}
