//! Looking back on a journey, playing on from it, and going on under edited files.

use sixmile::{
    content::Shade,
    journey::{self, Act, Chart, Journeying, Sign, View},
    playtest::{self, BotName},
    rules::{Expedition, Order},
};

use crate::support::{ground, hex, is, journey_of, played, resaved, says, shipped};

#[test]
fn each_day_shows_the_map_and_the_party_as_they_were() {
    let mut game = journey::game([]);
    game.set_out(shipped("far-west"), 2).unwrap();
    let mut dusks = Vec::new();
    while !playtest::is_done(game.known(), 14) {
        let order = playtest::ask(&mut game, &*BotName::Careful.bot());
        game.play(order).unwrap();
        dusks.push((game.resource::<journey::Record>().frames.len() - 1, game.known().clone()));
    }
    let journey = journey_of(&game);
    for (frame, then) in dusks.iter().step_by(5) {
        let moment = journey.at(*frame, View::Party);
        is!((moment.hex, moment.day), [then.hex, then.clock.woke.day()]);
        is!(
            moment.party.iter().map(|who| who.stamina).collect::<Vec<_>>(),
            then.members.iter().map(|who| who.stamina.now).collect::<Vec<_>>()
        );
        for hex in then.atlas.grid().hexes() {
            assert_eq!(moment.cell(hex), Chart::cell(&then.atlas, hex), "{hex}");
            assert_eq!(
                moment.landmark(hex).map(|site| site.lit),
                then.atlas.landmark(hex).map(|site| site.lit)
            );
            assert_eq!(moment.trap(hex).is_some(), then.atlas.trap(hex).is_some());
        }
    }
    let shadowed = |day| {
        journey
            .at_dusk(day, View::Party)
            .grid()
            .hexes()
            .filter(|&hex| {
                journey.at_dusk(day, View::Party).cell(hex).is_some_and(|cell| cell.shade != Shade::Clear)
            })
            .count()
    };
    assert_ne!(shadowed(1), shadowed(13));
}

#[test]
fn the_referee_sees_what_the_party_does_not() {
    let journey = journey_of(
        &ground().trap("0505", "pit").site("0101", "ruin", "hidden = true").ranks("bo = 1").begin().game,
    );
    for (view, sees) in [(View::Party, false), (View::Referee, true)] {
        let moment = journey.at(0, view);
        let seen = [
            moment.trap(hex("0505")).is_some(),
            moment.landmark(hex("0101")).is_some(),
            moment.entries_today().any(|entry| entry.secret),
        ];
        assert_eq!(seen, [sees; 3]);
    }
}

#[test]
fn the_trail_keeps_the_way_meant_beside_the_way_taken() {
    let mut game = ground().begin();
    game.dice("navigate.check", &[9, 8, 7, 5, 4, 2])
        .dice("navigate.veer", &[3])
        .give("march 0511 0510 0509")
        .camp(1);
    let marks: Vec<_> =
        journey_of(&game.game).trail.marks().iter().map(|mark| (mark.sign, mark.hex)).collect();
    let expected = [
        (Sign::Step(hex("0512")), "0511"),
        (Sign::Step(hex("0511")), "0510"),
        (Sign::Meant(hex("0510")), "0509"),
        (Sign::Step(hex("0510")), "0610"),
        (Sign::Camp, "0610"),
    ];
    assert_eq!(marks, expected.map(|(sign, label)| (sign, hex(label))));
}

#[test]
fn playing_on_from_any_day_starts_at_that_dawn_and_remembers_the_other_trail() {
    let whole = resaved(&played("first-light", BotName::Careful, 4, 400));
    let mut game = journey::game([]);
    for day in 1..=whole.day {
        game.take_up(&whole.play_on_from(day).unwrap()).unwrap();
        is!((game.known().clock.now.day(), game.known().clock.now.time_of_day()), [day, "06:00"]);
        playtest::play(&mut game, &*BotName::Careful.bot(), 400).unwrap();
        assert_eq!(*game.journal(), whole.journal);
    }
    game.take_up(&whole.play_on_from(2).unwrap()).unwrap();
    game.play(Order::Camp).unwrap();
    let other = resaved(&game);
    is!(other.record.other_trail.last(), "0306");
    assert_eq!(other.first_difference(&mut game).unwrap(), None);
}

#[test]
fn a_game_goes_on_under_edited_rules_and_a_broken_edit_changes_nothing() {
    let mut game = ground().charted().begin();
    let amend = |ground: crate::support::Ground| Act::Amended { files: Box::new(ground.charted().recipe()) };
    let before = game.give("march 0511").game.save().unwrap();
    says(game.game.act(amend(ground().set("travel.enter.stamina=99"))).unwrap_err(), &["out of range"]);
    says(game.game.act(amend(ground().paint("0511", '~'))).unwrap_err(), &["stands on 0511"]);
    assert_eq!(game.game.save().unwrap(), before);
    game.game.act(amend(ground().set("travel.enter.stamina=3").paint("0510", 'f'))).unwrap();
    is!((game.give("march 0510").wrote("travel.enter", "density"), game.stamina()), [[4], [1, 3, 1]]);
}

#[test]
fn an_inquest_gives_the_setbacks_of_a_loss_in_order_and_none_for_a_win() {
    use sixmile::{journey::inquest, rules::goal::Outcome};
    let mut losses = 0;
    for (bot, seed) in (0..4).flat_map(|seed| [(BotName::Careful, seed), (BotName::Random, seed)]) {
        let game = played("first-light", bot, seed, 99);
        let ending = game.known().ending.unwrap();
        let told = inquest(game.journal(), ending);
        assert!(told.is_empty() || ending.outcome() == Outcome::Lost, "{bot} {seed}");
        assert!(told.is_sorted_by_key(|entry| entry.clock) && told.len() <= 12);
        losses += usize::from(!told.is_empty());
    }
    assert!(losses > 0);
}
