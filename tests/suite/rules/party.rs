use sixmile::content::{Aspect, Good, Talent};

use crate::support::{SHIPPED, ground, is, says};

#[test]
fn character_stats_follow_from_the_talents() {
    let game = ground().begin();
    let stats = game.each(|who| [who.health.now, who.stamina.now, who.mana.0, game.known().speed_of(who)]);
    is!(stats, [[35, 5, 7, 4], [40, 7, 5, 5], [30, 5, 7, 5]]);
}

#[test]
fn character_stats_of_the_ready_made_are_those_of_new_characters() {
    for scenario in SHIPPED.iter() {
        is!(sixmile::rules::lint::content(&scenario.content), []);
        for (id, sheet) in &scenario.content.characters {
            assert!(Talent::ALL.iter().all(|&talent| sheet.talent(talent) >= 2), "{id}");
        }
    }
}

#[test]
fn character_aspects_are_half_the_talent_unless_stated() {
    let game = ground().members("ash bo").set("characters.bo.aspects.will=4").begin();
    let aspects =
        |who: &_| Aspect::ALL.iter().map(|&aspect| game.known().aspect(who, aspect)).collect::<Vec<_>>();
    is!(game.each(aspects), [[2, 1, 2, 2], [2, 2, 4, 2]]);
}

#[test]
fn character_load_is_spread_to_slow_the_party_least() {
    // Ash carries 55 lb at Speed 4. Bo can take 9 lb over his 65 and still keep up with that.
    let mut game = ground().members("ash bo").supplies("food = 124, water = 2, medicine = 2").begin();
    is!(game.known().travel_speed(), 9);
    is!(game.give("drop medicine").known().travel_speed(), 10);
    is!(game.known().load.spare, 0);
}

#[test]
fn character_load_stops_speed_at_nothing_and_counts_riders() {
    is!(ground().members("ash").supplies("food = 900").begin().known().travel_speed(), 6);
    let mut game = ground().members("ash").beasts("horse").supplies("food = 80").begin();
    is!([game.give("ride ash horse").known().load.speed, game.known().load.spare], [8, 0]);
}

#[test]
fn character_companion_joins_once_and_may_bring_secret_ranks() {
    for (die, corrupted) in [(3, true), (4, false)] {
        let mut game = ground().offer("hire", "effects = [{ join = 'dusk' }]").begin();
        game.dice("character.companion", &[die]).give("visit hire");
        is!(game.each(|who| who.name.clone()), ["Ash", "Bo", "Cyra", "Dusk"]);
        assert_eq!(game.ranks()[3] > 0, corrupted);
        is!(
            game.wrote("character.companion", "secret"),
            (if corrupted { vec![false, true] } else { vec![false] })
        );
        is!(game.camp(1).give("visit hire").wrote("character.companion", "event"), ["no_room"]);
    }
}

#[test]
fn character_companion_can_be_sent_away_unless_they_are_the_last() {
    let mut game = ground().members("ash bo").begin();
    game.give("dismiss ash").refuses("dismiss bo", "cannot go on without Bo").refuses("rest ash", "nobody");
}

#[test]
fn game_start_sets_out_the_levels_party_at_dawn() {
    let game = ground().key("intro", "'Go west.'").key("party.tasks", "{ bo = 'track' }").begin();
    is!([game.time(), game.known().hex.to_string()], ["1 06:00", "0512"]);
    is!([game.holds(Good::Food), game.holds(Good::Coin)], [30, 100]);
    is!(game.each(|who| who.duty.task), ["none", "track", "none"]);
    says(&game.wrote("game.start", "text")[0], &["Go west."]);
}

#[test]
fn game_referee_shows_secrets_only_to_a_marked_game() {
    use sixmile::rules::referee::Secrets;
    let mut game = ground().trap("0101", "pit").ranks("bo = 3").begin();
    assert!(Secrets::of(&mut game.game).is_none());
    is!(game.give("referee").wrote("game.referee", "event"), ["refereed"]);
    let secrets = Secrets::of(&mut game.game).unwrap();
    is!(secrets.ranks.values().collect::<Vec<_>>(), [0, 3, 0]);
    is!([secrets.atlas.traps().count(), game.known().atlas.traps().count()], [1, 0]);
    assert!(game.known().refereed);
}

#[test]
fn goal_end_wins_by_lighting_and_then_returning() {
    let level = ground().charted().site("0511", "tower", "").key("goal", "{ towers = 1, reach = '0512' }");
    let mut game = level.begin();
    assert!(game.give("march 0511; rekindle").known().ending.is_none());
    is!(game.give("march 0512").wrote("goal.end", "outcome"), ["won"]);
    game.refuses("camp", "the game is over");
}

#[test]
fn goal_score_counts_the_win_its_spare_days_towers_places_and_losses() {
    let level = ground().charted().site("0511", "tower", "").key("goal", "{ towers = 1, last_day = 9 }");
    let mut game = level.clone().begin();
    is!(game.known().score().0, 0);
    let (total, parts) = game.give("march 0511; rekindle").known().score();
    // No more days count as spare than were played, so that a far deadline is no fortune.
    is!((total, parts.map(|part| part.1)), [620, [500, 10, 100, 10, 0, 0]]);
    let mut hard = level.set("goal.score.percent=140").ranks("cyra = 50").begin();
    let (total, parts) = hard.camp(1).give("march 0511; rekindle").known().score();
    is!((total, parts[5].1), [(620 + 10 - 75) * 140 / 100, -75]);
}

#[test]
fn goal_end_loses_to_the_last_day_the_shadow_or_an_empty_party() {
    let mut late = ground().key("goal.last_day", "2").begin();
    assert!(late.camp(1).known().ending.is_none());
    is!(late.camp(1).wrote("goal.end", "cause"), ["too_late"]);
    let mut overrun = ground().looming(1).key("goal.defend", "'0305'").begin();
    assert!(overrun.camp(1).known().ending.is_none());
    is!(overrun.camp(1).wrote("goal.end", "cause"), ["shadow_came"]);
    let mut alone = ground().members("ash").ranks("ash = 50").begin();
    is!(alone.camp(1).wrote("goal.end", "cause"), ["nobody_left"]);
    is!(alone.wrote("goal.end", "outcome"), ["lost"]);
}

#[test]
fn character_companion_finds_no_room_past_six_people_or_six_beasts() {
    let joining = "{ join = 'dusk' }, { join = 'dov' }, { join = 'lark' }, { join = 'cale' }";
    let mut game = ground().at("town").beasts("mule mule mule mule mule").befall("ash", joining).begin();
    is!(game.each(|who| who.name.clone()), ["Ash", "Bo", "Cyra", "Dusk", "Dov", "Lark"]);
    game.give("buy mule").refuses("buy mule", "no room");
}

#[test]
fn a_lasting_trait_changes_travel_while_its_owner_is_able_and_is_gained_once() {
    let quirk = "{ quirk = { name = 'Long legs', stat = 'speed', amount = 2 } }";
    let plain = ground().begin().known().travel_speed().0;
    let mut game = ground()
        .befall("bo", quirk)
        .befall("bo", quirk)
        .offer("fall", "who = 'leader'\neffects = [{ damage = { stun = 99 } }]")
        .begin();
    assert_eq!(game.camp(3).known().travel_speed().0, plain + 2);
    assert_eq!(game.give("lead bo; visit fall").known().stat(sixmile::content::Stat::Speed), 0);
}

#[test]
fn goal_end_waits_for_an_errand_and_is_lost_with_an_escort_or_a_taint() {
    let errand = ground().charted().offer("fetch", "effects = [{ flag = 'found' }]");
    let errand = errand.key("goal.errand", "{ at = '0512', flag = 'found' }").key("goal.reach", "'0511'");
    is!(errand.begin().give("march 0511").wrote("goal.end", "cause"), []);
    is!(errand.begin().give("visit fetch; march 0511").wrote("goal.end", "cause"), ["arrived"]);
    is!(
        errand.clone().key("goal.escort", "['bo']").begin().give("dismiss bo").wrote("goal.end", "cause"),
        ["escort_lost"]
    );
    for (ranks, cause) in [("bo = 9", "arrived"), ("bo = 10", "tainted")] {
        let mut game = errand.clone().key("goal.taint", "10").ranks(ranks).begin();
        is!(game.give("visit fetch; march 0511").wrote("goal.end", "cause"), [cause]);
    }
}

#[test]
fn one_secret_carrier_is_drawn_by_the_seed() {
    let ground = ground().key("party.carrier", "{ among = ['bo', 'cyra'], ranks = 6 }");
    let drawn: std::collections::BTreeSet<_> =
        (0..8).map(|seed| ground.clone().seed(seed).begin().ranks()).collect();
    is!(drawn, [[0, 0, 6], [0, 6, 0]]);
}
