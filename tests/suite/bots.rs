//! The bots, and the shipped levels as they play.

use std::collections::BTreeSet;

use sixmile::{
    playtest::{self, BotName},
    rules::{Event, Expedition, Game, ORDER_FORMS, goal::Outcome},
};

use crate::support::{SHIPPED, ground};

fn finish(game: &mut Game, level: usize, bot: BotName, seed: u64) -> Outcome {
    game.begin(&SHIPPED[level], seed);
    playtest::play(game, &*bot.bot(), 400).unwrap();
    game.known().ending.unwrap().outcome()
}

/// A change here is a change to the game. If it is meant, accept it with `INSTA_UPDATE=always cargo test`.
#[test]
fn the_catalogue_of_seeds_is_unchanged() {
    let mut game = Game::default();
    let mut lines = vec![
        "level        bot       seed  outcome  day  hexes  strayed  injuries  entries  ending".to_string(),
    ];
    for (level, name) in ["first-light", "far-west"].into_iter().enumerate() {
        for (&bot, seed) in BotName::ALL.iter().flat_map(|bot| (0..4).map(move |seed| (bot, seed))) {
            let outcome = finish(&mut game, level, bot, seed).to_string();
            let (journal, day) = (game.journal(), game.known().clock.now.day());
            let count =
                |wanted: fn(&Event) -> bool| journal.iter().filter(|entry| wanted(&entry.event)).count();
            lines.push(format!(
                "{name:12} {:9} {seed:4}  {outcome:7} {day:4} {:6} {:8} {:9} {:8}  {}",
                bot,
                count(|event| matches!(event, Event::Entered { .. })),
                count(|event| matches!(event, Event::Veered { .. })),
                count(|event| matches!(event, Event::Injured { .. })),
                journal.len(),
                journal.last().unwrap().prose().heading.unwrap(),
            ));
        }
    }
    insta::assert_snapshot!("seeds", lines.join("\n"));
}

#[test]
fn first_light_rewards_care_and_a_normal_game_meets_all_five_families() {
    let mut game = Game::default();
    let (mut wins, mut whole) = ([0; 4], 0);
    for (&bot, seed) in BotName::ALL.iter().flat_map(|bot| (0..20).map(move |seed| (bot, seed))) {
        wins[BotName::ALL.iter().position(|&one| one == bot).unwrap()] +=
            i32::from(finish(&mut game, 0, bot, seed) == Outcome::Won);
        let met = |rule: &str| game.journal().iter().any(|entry| entry.rule.starts_with(rule));
        whole += i32::from(
            bot == BotName::Careful
                && ["navigate.", "rest.camp", "complication.", "corruption.exposure", "trap."]
                    .into_iter()
                    .all(met),
        );
    }
    let [careful, reckless, random, _] = wins;
    assert!(careful >= 16 && careful > reckless && reckless > random, "{wins:?}");
    assert!(whole >= 18, "{whole} of 20");
}

#[test]
fn the_bots_use_every_kind_of_order() {
    let mut unused: BTreeSet<_> = ORDER_FORMS.iter().filter_map(|(form, _)| form.split(' ').next()).collect();
    unused.remove("referee");
    let stable = ground().at("town").members("dusk cyra").beasts("horse horse emberfox").with_complications();
    let stable = stable.key("party.artifacts", "['short-chain']").site("0510", "tower", "");
    let stable = stable.offer("brawl", "effects = [{ coin = 99 }, { damage = { stun = 40 } }]");
    let stable = stable.offer(
        "wager",
        "who = 'beast'\nwhen.beast = true\neffects = [{ coin = 20 }, { damage = { stun = 3 } }]",
    );
    let stable = stable.offer("loom", "effects = [{ fight = 'the-loom' }]");
    let mut game = Game::default();
    let scenarios = [stable.recipe().load(game.manifest()).unwrap(), SHIPPED[0].clone()];
    for (seed, bot) in (0..400).zip(BotName::ALL.iter().cycle()) {
        game.begin(&scenarios[usize::from(seed % 4 == 0)], seed);
        if *bot == BotName::Random && seed % 3 > 0 {
            game.submit("ride cyra horse".parse().unwrap()).unwrap();
            game.submit("visit loom".parse().unwrap()).unwrap();
        }
        while !unused.is_empty() && !playtest::is_done(game.known(), 9) {
            let order = playtest::ask(&mut game, &*bot.bot());
            unused.remove(order.to_string().split(' ').next().unwrap());
            game.submit(order).unwrap();
        }
    }
    assert_eq!(unused, BTreeSet::new());
}
