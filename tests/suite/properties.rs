//! What holds in every game, whatever legal orders are given.

use proptest::{prelude::*, test_runner::RngSeed};
use sixmile::{
    content::Good,
    playtest::{self, BotName},
    rules::{Expedition, Family, Game, Known, Order, RulePlugins},
};

use crate::support::SHIPPED;

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(6),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

fn assert_in_bounds(known: &Known) {
    for who in &known.members {
        assert!((0..=who.most.health).contains(&who.health.now), "{who:?}");
        assert!((0..who.most.lethal).contains(&who.health.lethal), "{who:?}");
        assert!((0..=who.most.stamina).contains(&who.stamina.now), "{who:?}");
        assert!((0..=who.most.mana).contains(&who.mana.0), "{who:?}");
    }
    assert!(Good::ALL.iter().all(|&good| known.supplies.of(good) >= 0));
    assert!(known.may_stand_on(known.hex).is_ok());
}

/// Plays up to this many orders, and checks the game after each.
fn play_soundly(game: &mut Game, bot: BotName, orders: usize) {
    for _ in 0..orders {
        if game.known().ending.is_some() {
            break;
        }
        assert!(!game.known().orders().is_empty(), "no order is legal");
        let (order, before) = (playtest::ask(game, &*bot.bot()), game.known().clock.now);
        assert_eq!(order.to_string().parse().as_ref(), Ok(&order));
        game.known().preview(&order);
        game.submit(order).unwrap();
        assert!(game.known().clock.now >= before);
        assert_in_bounds(game.known());
    }
    assert!(game.journal().is_sorted_by_key(|entry| entry.clock), "the journal goes back in time");
    for entry in game.journal().iter() {
        assert!(game.known().rules.rulebook.contains_key(&*entry.rule), "no page for {entry:?}");
        assert!(!entry.text().is_empty() && !entry.text().contains('{'), "{entry:?}");
    }
}

fn bots() -> impl Strategy<Value = BotName> {
    prop::sample::select(BotName::ALL)
}

/// Lines that look like orders, most of which are refused.
fn typed_lines() -> impl Strategy<Value = String> {
    let verbs: Vec<_> =
        sixmile::rules::ORDER_FORMS.iter().filter_map(|(form, _)| form.split(' ').next()).collect();
    let words = "hesper dov lark mule food wagon coin 0 1 7 -1 2147483647 1806 1703 0101 9999 rush navigate sense \
                 remove_corruption long_stride rumours";
    let words = prop::collection::vec(prop::sample::select(words.split(' ').collect::<Vec<_>>()), 0..3);
    (prop::sample::select(verbs), words).prop_map(|(verb, words)| format!("{verb} {}", words.join(" ")))
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn legal_orders_keep_a_game_sound(level in 0..2_usize, seed: u64, bot in bots()) {
        let mut game = Game::default();
        game.begin(&SHIPPED[level], seed);
        play_soundly(&mut game, bot, 150);
    }

    #[test]
    fn a_game_is_sound_without_any_plugins(without in prop::sample::subsequence(Family::ALL, 1..=7), seed: u64, bot in bots()) {
        let mut game = Game::new(RulePlugins::without(&without));
        game.begin(&SHIPPED[0], seed);
        play_soundly(&mut game, bot, 80);
    }

    #[test]
    fn a_game_is_sound_with_values_at_their_limits(limits in prop::collection::vec((any::<prop::sample::Index>(), any::<bool>()), 25), seed: u64) {
        let (mut game, mut scenario) = (Game::default(), SHIPPED[0].clone());
        let values: Vec<_> = scenario.content.chapters(game.manifest()).into_iter().flat_map(|rule| rule.values).collect();
        for (index, high) in limits {
            let value = index.get(&values);
            let limit = if high { value.spec.high } else { value.spec.low };
            std::sync::Arc::make_mut(&mut scenario.content).values.insert(value.key.clone(), limit);
        }
        game.begin(&scenario, seed);
        play_soundly(&mut game, BotName::Random, 80);
    }

    #[test]
    fn a_seed_repeats_exactly_even_in_a_used_world(seed: u64, bot in bots()) {
        let (mut fresh, mut used) = (Game::default(), Game::default());
        used.begin(&SHIPPED[1], !seed);
        playtest::play(&mut used, &*bot.bot(), 4).unwrap();
        for game in [&mut fresh, &mut used] {
            game.begin(&SHIPPED[0], seed);
            playtest::play(game, &*bot.bot(), 6).unwrap();
        }
        prop_assert_eq!(fresh.journal(), used.journal());
        prop_assert_eq!(fresh.snapshot().unwrap(), used.snapshot().unwrap());
    }

    #[test]
    fn a_refused_order_changes_nothing(lines in prop::collection::vec(typed_lines(), 60), seed: u64) {
        let mut game = Game::default();
        game.begin(&SHIPPED[0], seed);
        let mut refused = 0;
        for order in lines.iter().filter_map(|line| line.parse::<Order>().ok()) {
            let before = (game.snapshot().unwrap(), game.journal().len(), game.known().clone());
            if game.submit(order).is_err() {
                prop_assert!(before == (game.snapshot().unwrap(), game.journal().len(), game.known().clone()));
                refused += 1;
            }
        }
        prop_assert!(refused > 0);
    }
}
