use sixmile::content::Shade;

use crate::support::{Ground, ground, hex, is};

fn alone() -> Ground {
    ground().members("ash")
}

/// No symptom gets in the way of what is being tested.
fn quiet(level: Ground) -> Ground {
    level.set("corruption.symptoms.symptoms=0").supplies("food = 50, coin = 9")
}

#[test]
fn corruption_exposure_tests_daily_by_the_worst_ground_touched() {
    for (shade, dtns) in [("...", vec![]), (".+.", vec![9]), (".#+", vec![15])] {
        let mut game = alone().shade(shade).charted().begin();
        is!(game.give("march 0510; camp").wrote("corruption.exposure", "check.dtn"), dtns);
    }
}

#[test]
fn corruption_exposure_gives_a_rank_in_secret_on_a_failure() {
    for (card, ranks) in [("7C", 0), ("6C", 1)] {
        let mut game = alone().shade("+").begin();
        is!(game.cards("corruption.exposure", card).camp(1).ranks(), [ranks]);
        is!(game.wrote("corruption.exposure", "secret"), [true]);
        assert!(game.wrote("corruption.levels", "secret").iter().all(|secret| secret == true));
    }
}

#[test]
fn corruption_exposure_tests_every_seventh_day_near_the_wall() {
    let mut near = alone().key("map.wall", "['0201 0214']").begin();
    is!(near.camp(6).wrote("corruption.exposure", "check.dtn"), []);
    is!(near.camp(1).wrote("corruption.exposure", "check.dtn"), [7]);
    is!(
        alone().key("map.wall", "['0101 0114']").begin().camp(7).wrote("corruption.exposure", "check.dtn"),
        []
    );
}

#[test]
fn corruption_exposure_tests_for_creatures_wounds_and_dark_spells() {
    let mut met = alone().offer("meet", "effects = [{ exposure = {} }]").begin();
    is!(met.give("visit meet").wrote("corruption.exposure", "check.dtn"), [7]);
    for (treat, dtns) in [(1, vec![12]), (9, vec![])] {
        let mut bitten = ground()
            .offer("bite", "who = 'leader'\neffects = [{ damage = { cards = 1, shadow = true } }]")
            .begin();
        bitten
            .cards("harm.damage", "2H")
            .dice("injury.treat", &[treat; 7])
            .give("visit bite; treat ash; camp");
        is!(bitten.wrote("corruption.exposure", "check.dtn"), dtns);
    }
    let mut caster = ground().members("dusk").begin();
    is!(caster.give("cast dusk long_stride; camp; camp").wrote("corruption.exposure", "check.dtn"), [15, 15]);
}

#[test]
fn corruption_modifiers_shift_the_evil_and_light_casters_and_spare_the_immune() {
    let mut game =
        ground().members("ash cyra dusk bo").shade("+").set("characters.bo.traits=['immune']").begin();
    is!(game.camp(1).wrote("corruption.exposure", "check.bonus"), [2, 3, 1]);
}

#[test]
fn corruption_modifiers_help_against_a_companion_known_to_be_a_danger() {
    let mut game = quiet(ground().members("ash bo").ranks("bo = 20")).begin();
    is!(game.camp(2).wrote("corruption.contagion", "check.bonus"), [2 + 1, 2 + 1 + 1]);
}

#[test]
fn corruption_contagion_is_weekly_and_once_however_many_carry_it() {
    let mut game = quiet(ground().beasts("mule").ranks("bo = 1, mule = 1")).begin();
    is!(game.camp(6).wrote("corruption.contagion", "who"), []);
    is!(game.camp(1).wrote("corruption.contagion", "who"), ["Ash", "Bo", "Cyra", "Mule"]);
    is!(game.wrote("corruption.contagion", "check.dtn"), [7, 7, 7, 7]);
}

#[test]
fn corruption_contagion_is_daily_beside_level_3_easier_outside_the_shadow_and_absent_in_safe_lands() {
    for (shade, ranks, bonus) in
        [("+", 20, vec![2]), (".", 20, vec![3]), ("s", 20, vec![]), (".", 19, vec![])]
    {
        let mut game = quiet(ground().members("ash bo").shade(shade).ranks(&format!("bo = {ranks}"))).begin();
        is!(game.camp(1).wrote("corruption.contagion", "check.bonus"), bonus);
    }
}

#[test]
fn corruption_levels_are_told_when_the_game_ends() {
    let level = ground()
        .members("ash bo cyra dusk")
        .beasts("mule")
        .ranks("ash = 1, bo = 10, cyra = 20, dusk = 35, mule = 50");
    let mut game = level.charted().key("goal.reach", "'0511'").begin();
    is!(game.give("march 0511").wrote("corruption.levels", "level"), [1, 2, 3, 4, 5]);
    is!(game.wrote("corruption.levels", "secret"), [false, false, false, false, false]);
}

#[test]
fn corruption_weekly_grows_harder_with_the_level() {
    for (ranks, dtn) in [(1, 9), (10, 12), (20, 15), (35, 18)] {
        let mut game = quiet(alone().ranks(&format!("ash = {ranks}"))).begin();
        is!(game.cards("corruption.weekly", "2C").camp(6).wrote("corruption.weekly", "check"), []);
        is!((game.camp(1).wrote("corruption.weekly", "check.dtn"), game.ranks()), [[dtn], [ranks + 1]]);
    }
    is!(alone().begin().camp(7).wrote("corruption.weekly", "check"), []);
}

#[test]
fn corruption_weekly_is_helped_by_care_on_consecrated_ground_and_hindered_by_the_heart() {
    let mut cared = quiet(alone().at("church").ranks("ash = 1")).begin();
    is!(cared.give("visit priest").camp(14).wrote("corruption.weekly", "check.count"), [2, 1]);
    is!(
        quiet(alone().shade("#").ranks("ash = 1")).begin().camp(7).wrote("corruption.weekly", "check.count"),
        [0]
    );
}

#[test]
fn corruption_symptoms_at_level_1_are_hints_that_the_clean_have_less_often() {
    let hints = |ranks| {
        let level = alone()
            .at("town")
            .ranks(&format!("ash = {ranks}"))
            .set("rest.hunger.ration=0")
            .set("corruption.weekly.ranks=0");
        let mut game = level.begin();
        let hints = game.camp(100).wrote("corruption.symptoms", "event").len();
        assert!(!game.who("ash").signs.exposed && game.stamina() == [5] && game.injuries() == [0]);
        hints
    };
    assert!((1..=10).contains(&hints(0)) && (20..=42).contains(&hints(1)));
}

#[test]
fn corruption_symptoms_from_level_2_change_play() {
    let content = &crate::support::SHIPPED[0].content;
    for (level, ranks) in [(2, 10), (3, 20), (4, 35)] {
        let table = content
            .symptoms
            .values()
            .filter(|entry| entry.level.is_some_and(|of| *of == level))
            .collect::<Vec<_>>();
        assert!(table.len() >= 3 && table.iter().all(|entry| entry.can(&|_| true)), "level {level}");
        let mut game =
            ground().ranks(&format!("ash = {ranks}")).set("corruption.symptoms.symptoms=100").begin();
        let titles = game.camp(1).wrote("corruption.symptoms", "title");
        assert!(table.iter().any(|entry| titles.contains(&entry.title.as_deref().into())), "level {level}");
    }
}

#[test]
fn corruption_symptoms_mark_the_body_at_level_3_and_hide_or_mutate_at_4() {
    for (ranks, hides, marked, stamina) in
        [(19, 0, false, 5), (20, 0, true, 5), (35, 0, true, 7), (35, 100, false, 5)]
    {
        let mut game = quiet(alone().ranks(&format!("ash = {ranks}")))
            .set(&format!("corruption.symptoms.hides_marks={hides}"))
            .begin();
        is!((game.camp(1).who("ash").signs.marked, game.who("ash").most.stamina), [marked, stamina]);
    }
}

#[test]
fn corruption_symptoms_at_level_5_take_them_away_to_burn_out() {
    let mut game =
        quiet(ground().set("corruption.betrayal.returns=0").members("ash bo").shade("s").ranks("bo = 50"))
            .set("corruption.symptoms.clean_hints=0")
            .begin();
    is!(game.camp(1).wrote("corruption.symptoms", "fate"), ["taken"]);
    is!(game.camp(13).wrote("corruption.symptoms", "event"), []);
    is!(game.camp(1).wrote("corruption.symptoms", "event"), ["burnt_out"]);
}

#[test]
fn corruption_remove_takes_a_rank_once_a_day_and_looks_the_same_for_the_clean() {
    let texts = [0, 3].map(|ranks| {
        let mut game = ground().ranks(&format!("ash = {ranks}")).begin();
        game.give("cast cyra remove_corruption ash").refuses("cast cyra remove_corruption ash", "once today");
        is!((game.ranks()[0], game.who("cyra").mana, game.time()), [0.max(ranks - 1), 5, "1 06:10"]);
        game.refuses("cast bo remove_corruption ash", "cannot cast").wrote("corruption.remove", "text")
    });
    assert_eq!(texts[0], texts[1]);
}

#[test]
fn tower_shelter_skips_tests_inside_but_not_the_one_for_ground_crossed() {
    let mut game = quiet(alone().shade("###").charted().site("0510", "tower", "").ranks("ash = 1")).begin();
    is!(game.give("march 0510; camp").wrote("corruption.exposure", "check.dtn"), [15]);
    game.camp(7);
    is!([game.wrote("corruption.exposure", "check"), game.wrote("corruption.weekly", "check")], [[], []]);
}

#[test]
fn tower_rekindle_happens_once_cleanses_and_clears_the_shadow_around() {
    let mut game = ground().at("tower").shade("#####").beasts("mule").ranks("ash = 30, mule = 2").begin();
    is!(game.give("rekindle").ranks(), [0, 0, 0, 0]);
    is!(["0509", "0508"].map(|label| game.known().atlas.shade(hex(label))), ["clear", "heart"]);
    is!(game.who("ash").signs.immune_until.day(), 8);
    game.camp(1).refuses("rekindle", "a dark Tower");
}

#[test]
fn shadow_spread_goes_a_hex_east_each_period() {
    let mut game = ground().looming(2).key("goal.defend", "'0405'").begin();
    is!(game.known().shadow.unwrap().arrives, 7);
    let reach = |known: &sixmile::rules::Known| {
        known
            .atlas
            .grid()
            .hexes()
            .filter(|&hex| known.atlas.shade(hex) == Shade::Heart)
            .map(|hex| hex.col)
            .max()
    };
    is!([1; 4].map(|nights| reach(game.camp(nights).known())), [1, 2, 2, 3]);
}

#[test]
fn shadow_spread_is_slowed_and_held_by_a_lit_tower() {
    let mut game = ground().at("tower").looming(1).begin();
    is!(game.give("rekindle").known().shadow.unwrap().period, 2);
    game.camp(10);
    is!(
        ["0502", "0509", "0312"].map(|label| game.known().atlas.shade(hex(label))),
        ["heart", "clear", "clear"]
    );
}

#[test]
fn shadow_spread_gathers_creatures_at_a_dark_tower() {
    let mut game =
        ground().shade(".++").charted().site("0509", "tower", "known = true").with_complications().begin();
    is!(
        game.dice("complication.roll", &[10, 10]).give("march 0510").wrote("complication.roll", "at_most"),
        [3, 4]
    );
}
