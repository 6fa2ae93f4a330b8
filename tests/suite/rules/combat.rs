//! The clock, each action, morale, spells and betrayal.

use sixmile::{
    content::Good,
    playtest::{self, BotName},
    rules::{Expedition, Order},
};

use crate::support::{Ground, HIT, MISS, Trial, arena, is};

/// Ash has walked up to the post, which has missed, and it is Ash's turn in phase 14.
fn engaged(ground: &Ground) -> Trial {
    let mut game = ground.begin();
    game.attacks(&[MISS]).give("visit fight; move 0704; move 0504");
    game
}

#[test]
fn combat_clock_gives_the_turn_to_the_earliest_and_moves_them_on_five() {
    let mut game = arena("post").members("ash bo").set("characters.bo.skills.reflexes=2").begin();
    game.give("visit fight").refuses("camp", "a fight is on");
    let turns = ["", "hold", "hold", "hold", "hold"]
        .map(|order| if order.is_empty() { game.turn() } else { game.give(order).turn() });
    assert_eq!(turns, ["bo 2", "ash 4", "bo 7", "ash 9", "bo 12"]);
    is!(game.wrote("combat.clock", "round"), [2]);
}

#[test]
fn combat_clock_strews_more_cover_on_denser_ground() {
    let cover = |terrain| {
        let mut game =
            arena("post").terrain(terrain).set("combat.clock.cover=4").set("combat.clock.rocks=10").begin();
        let field = *game.give("visit fight").known().skirmish().unwrap().field;
        assert!(!field.rocks.is_empty() && (field.rocks & field.rocks.beside()).is_empty());
        field.cover.iter().count()
    };
    assert!(cover(".") < cover("m"));
}

#[test]
fn combat_clock_ends_a_fight_that_nobody_presses() {
    let mut game = arena("post").set("combat.clock.minutes=20").begin();
    game.give("visit fight").give(&["hold"; 16].join(";"));
    is!((game.wrote("combat.clock", "finish"), game.time()), [["drawn"], "1 06:20"]);
    game.give("camp");
}

#[test]
fn combat_actions_attack_rolls_against_reactions_and_then_deals_damage() {
    let mut game = engaged(&arena("post"));
    game.attacks(&[[3, 3, 3, 3], [2, 2, 2, 1]]).give("attack post");
    is!(
        [game.wrote("combat.actions", "check.difficulty"), game.wrote("combat.actions", "check.passed")],
        [[3, 2], [true, false]]
    );
    game.attacks(&[[3, 3, 3, 2], [2; 4]]).give("attack post");
    is!(["post", "ash"].map(|who| game.fighter(who).body.health.now), [25, 29]);
}

#[test]
fn combat_actions_move_as_far_as_speed_allows() {
    let mut game = arena("post").begin();
    game.give("visit fight")
        .refuses("move 0504", "cannot get there")
        .refuses("dash 0104", "cannot get there")
        .refuses("shift 0804", "cannot get there")
        .refuses("leap 0604", "cannot get there")
        .refuses("attack post", "out of reach")
        .refuses("attack pots", "did you mean `post`")
        .refuses("charge post", "no clear run");
    game.give("dash 0302");
    is!((game.space("ash"), game.fighter("ash").guard), ["0302", -1]);
}

#[test]
fn combat_actions_charge_hits_harder_and_hold_guards() {
    let mut game = arena("post").begin();
    game.attacks(&[HIT, MISS, MISS]).give("visit fight; move 0804; charge post");
    // The post had held, and Ash is off guard.
    is!(
        (game.wrote("combat.actions", "check.difficulty"), &game.wrote("harm.damage", "damage.stun")[0]),
        [[6, 1], 7]
    );
    is!(game.give("hold").wrote("combat.actions", "check.difficulty"), [5]);
}

#[test]
fn combat_actions_leaving_reach_provokes_unless_by_shift_position() {
    for (order, provokes) in [
        ("move 0704", true),
        ("move 0604", true),
        ("leap 0704", true),
        ("flee", true),
        ("shift 0604", false),
        ("move 0505", false),
    ] {
        let mut game = engaged(&arena("post"));
        let warned =
            game.known().preview(&order.parse().unwrap()).warnings.concat().contains("Provokes Post");
        let blows = game.attacks(&[MISS]).give(order).wrote("combat.actions", "blow");
        assert_eq!(
            [warned, blows.first().is_some_and(|blow| blow == "opportunity")],
            [provokes; 2],
            "{order}"
        );
    }
}

#[test]
fn combat_actions_a_failed_leap_lands_prone_and_the_prone_must_stand() {
    let mut game = arena("post").begin();
    game.cards("combat.actions", "7S").give("visit fight; leap 0704").refuses("move 0804", "is prone");
    game.cards("combat.actions", "8S").give("stand; leap 1004").refuses("stand", "is not prone");
}

#[test]
fn combat_actions_maneuvers_cost_stamina_and_each_does_its_work() {
    let land = |order| {
        let mut game = engaged(&arena("post").members("ash").set("combat.actions.smash=7"));
        game.attacks(&[HIT, MISS]).give(order);
        assert_eq!(game.stamina(), [4]);
        (game.wrote("harm.damage", "damage.stun"), game)
    };
    let (stun, game) = land("shove post");
    is!((stun, game.space("post")), [[2], "0305"]);
    let (_, game) = land("trip post");
    is!(game.wrote("combat.actions", "beat"), ["struck", "prone", "stood"]);
    let (_, mut game) = land("grapple post");
    is!(game.attacks(&[MISS, MISS]).give("attack post").wrote("combat.actions", "check.difficulty")[0], 1);
    assert!(game.give("shift 0604").fighter("post").held_by.is_none());
    is!(land("smash post").0, [12]);
}

#[test]
fn combat_actions_a_hold_immobilizes_until_it_is_broken() {
    let mut game = arena("post").set("opponents.post.maneuvers=['grapple']").begin();
    game.attacks(&[HIT, MISS, MISS])
        .give("visit fight; move 0704; move 0504")
        .refuses("shift 0604", "Immobilized");
    game.cards("combat.actions", "7S 8S")
        .give("struggle")
        .refuses("flee", "Immobilized")
        .give("struggle; shift 0604");
}

#[test]
fn combat_actions_an_ally_adds_a_die_and_helps_up_the_fallen() {
    let mut game = arena("post").members("ash bo").set("opponents.post.attack.stun=40").begin();
    game.attacks(&[HIT]).give("visit fight; move 0704; move 0703; move 0504; move 0505");
    is!((game.who("bo").health.now, game.turn()), [0, "ash 14"]);
    game.attacks(&[MISS]).give("aid bo");
    is!((game.who("bo").health.now, game.turn(), game.fighter("bo").prone), [1, "ash 19", true]);
    game.dice("combat.actions", &[1; 9]).give("attack post");
    is!((game.pools("combat.actions"), game.turn()), [[5], "bo 19"]);
}

#[test]
fn combat_actions_a_win_brings_spoils_and_flight_brings_loss() {
    let band = "[bands.them]\nwon.effects = [{ coin = 7 }]\nlost.effects = [{ coin = -9 }]";
    let ground = arena("post").layer(band).set("opponents.post.health=5");
    let mut game = engaged(&ground);
    game.attacks(&[HIT]).give("attack post");
    is!((game.wrote("combat.clock", "finish"), game.holds(Good::Coin)), [["won"], 107]);
    let mut game = ground.begin();
    game.give("visit fight; flee");
    is!((game.wrote("combat.clock", "finish"), game.holds(Good::Coin)), [["fled"], 91]);
}

#[test]
fn a_party_beaten_far_from_help_dies_and_a_shadow_wound_is_tested() {
    let mut game = engaged(&arena("post").set("opponents.post.attack.stun=40"));
    game.attacks(&[HIT]).give("hold");
    is!(
        [game.wrote("combat.clock", "finish"), game.wrote("goal.end", "cause")],
        [["beaten"], ["party_down"]]
    );

    let mut game =
        engaged(&arena("post").set("opponents.post.attack.cards=1").set("opponents.post.traits=['shadow']"));
    game.attacks(&[HIT]).cards("harm.damage", "2H").give("flee; camp");
    is!(game.wrote("corruption.exposure", "against"), ["wound"]);
}

#[test]
fn combat_morale_breaks_when_an_ally_falls() {
    for (cards, finish) in [("7S 8S", vec![]), ("6S 8S", vec!["won"])] {
        let ground = arena("thug thug")
            .set("combat.morale.dtn=6")
            .set("combat.morale.per_loss=2")
            .set("combat.actions.bare_stun=10");
        let mut game = ground
            .set("opponents.thug.tactics=skirmisher")
            .set("opponents.thug.attack.range=12")
            .set("opponents.thug.health=2")
            .begin();
        game.dice("combat.actions", &[1; 16]).give("visit fight; dash 0304");
        game.cards("combat.morale", cards);
        while game.wrote("combat.morale", "check").is_empty() {
            let turn = game.known().turn().unwrap();
            let order = turn.order(turn.instinct()).to_string();
            game.give(&order);
        }
        is!((game.wrote("combat.morale", "check.dtn"), game.wrote("combat.clock", "finish")), [[8], finish]);
    }
}

fn casters() -> Ground {
    let spells = "[characters.ash]\nspells = ['flare', 'bind', 'remove_corruption', 'long_stride']\n\
                  [combat.spells]\nflare_stun = 7\nflare_shadow = 14\nflare_mana = 2\nbind_stun = 8\nrange = 5";
    arena("post").layer(spells)
}

#[test]
fn combat_concentrate_takes_both_actions_and_provokes() {
    let mut game = engaged(&casters());
    game.attacks(&[MISS; 3]).give("spell flare post");
    is!((game.wrote("combat.concentrate", "spell"), game.turn()), [["flare"], "ash 24"]);
    is!(game.wrote("combat.actions", "blow"), ["opportunity", "plain", "plain"]);

    let mut game = engaged(&casters().set("opponents.post.attack.stun=40"));
    game.attacks(&[HIT]).give("spell flare post");
    is!(game.wrote("combat.spells", "beat"), []);

    // On the road it is free.
    is!(casters().begin().give("cast ash remove_corruption ash").wrote("combat.concentrate", "beat"), []);
}

#[test]
fn combat_spells_flare_burns_a_crowd_and_bind_holds_at_a_price() {
    let mut game = casters()
        .set("bands.them.opponents=['post', 'post']")
        .set("opponents.post.traits=['shadow']")
        .begin();
    game.refuses("cast ash flare ash", "a fight")
        .give("visit fight")
        .refuses("spell flare post-1", "out of reach");
    game.give("move 0804; spell flare post-1");
    is!((game.wrote("harm.damage", "damage.stun"), game.who("ash").mana), [[14, 14], 5]);

    let mut game = casters().begin();
    game.cards("combat.actions", "2S 3S").give("visit fight; move 0804; spell bind post");
    is!(
        (game.fighter("post").held_by.is_some(), game.fighter("post").body.health.now, game.turn()),
        [true, 22, "ash 14"]
    );
    is!(game.give("flee; camp").wrote("corruption.exposure", "against"), ["dark_spell"]);

    let mut game = casters().begin();
    assert!(!game.give("visit fight; spell long_stride").who("ash").sustained.spells.is_empty());
}

#[test]
fn a_cryture_is_commanded_beside_its_keeper_and_a_mule_is_not() {
    let mut game = arena("post").beasts("emberfox mule").begin();
    game.give("visit fight");
    assert_eq!(
        [game.turn(), game.give("hold").turn(), game.give("hold").turn()],
        ["emberfox 0", "ash 4", "emberfox 5"]
    );
}

fn traitorous() -> Ground {
    casters().members("ash bo").ranks("bo = 40").set("corruption.betrayal.turns=100")
}

#[test]
fn corruption_betrayal_turns_level_4_who_is_taken_or_called_back() {
    let mut game = traitorous().begin();
    game.give("visit fight; hold; hold; hold; hold");
    is!((game.wrote("corruption.betrayal", "to"), game.who("bo").signs.exposed), [["foes"], true]);
    game.attacks(&[MISS; 2]).give("flee");
    is!((game.wrote("corruption.betrayal", "fate"), game.known().people().count()), [["taken"], 1]);

    let mut game = traitorous().begin();
    game.attacks(&[MISS]).give("visit fight; hold; hold; hold; hold; spell remove_corruption bo");
    is!((game.wrote("corruption.remove", "to"), game.turn()), [["party"], "bo 14"]);

    let mut game = traitorous().ranks("bo = 34").begin();
    is!(game.give("visit fight; hold; hold; hold; hold").wrote("corruption.betrayal", "to"), []);
}

#[test]
fn corruption_betrayal_brings_level_5_back_until_they_are_struck_down() {
    let ground = arena("post")
        .members("ash bo")
        .ranks("bo = 50")
        .set("corruption.betrayal.returns=100")
        .set("corruption.betrayal.days=1");
    let ground = ground
        .set("bands.the-taken.opponents=['post']")
        .set("bands.the-taken.stealth=0")
        .set("opponents.post.health=1");
    let mut game = ground
        .set("combat.actions.bare_stun=100")
        .set("combat.actions.complexity=1")
        .set("opponents.post.attack.stun=0")
        .begin();
    game.give("camp; camp; camp");
    is!(game.wrote("combat.encounter", "leader"), ["Bo"]);
    game.give("choose 2");
    assert!(game.fighter("bo").is_shadow());
    game.dice("combat.actions", &[10; 4]).give("charge bo; choose 1");
    is!(game.wrote("combat.clock", "finish"), ["won"]);
    is!(game.give("camp; camp").wrote("combat.encounter", "leader"), []);
}

#[test]
fn a_save_made_at_any_turn_of_a_fight_resumes_exactly() {
    for (seed, band) in (0..).zip(["horse-thieves", "the-loom", "crowned-one", "deserters"]) {
        let ground = arena("post")
            .members("ash bo cyra dusk")
            .beasts("pony greymantle mule")
            .set("combat.clock.rocks=5");
        let ground = ground.offer("band", &format!("effects = [{{ fight = '{band}' }}]")).seed(seed);
        let [mut whole, mut saved] = [ground.begin(), ground.begin()];
        for game in [&mut whole, &mut saved] {
            game.give("ride ash pony; ride bo greymantle; visit band");
        }
        while whole.known().fight.is_some() {
            let save = crate::support::resaved(&saved.game);
            sixmile::journey::Journeying::take_up(&mut *saved.game, &save).unwrap();
            assert_eq!(saved.known(), whole.known());
            let order = Some(playtest::ask(&mut whole.game, &*BotName::Random.bot()))
                .filter(|order| *order != Order::Choose(1));
            let order = order
                .or_else(|| whole.known().turn().map(|turn| turn.order(turn.instinct())))
                .unwrap_or(Order::Choose(1));
            for game in [&mut whole, &mut saved] {
                game.give(&order.to_string());
            }
        }
        assert_eq!(saved.game.journal(), whole.game.journal());
    }
}

#[test]
fn a_fight_between_any_bands_ends_and_keeps_the_board_sound() {
    let ground = arena("post")
        .members("ash bo cyra dusk")
        .beasts("pony mossback mule glimmoth")
        .ranks("dusk = 40")
        .terrain("m");
    let mut game = sixmile::rules::Game::default();
    let bands: Vec<_> = crate::support::SHIPPED[0].content.bands.keys().collect();
    let offers = bands.iter().fold(ground.set("combat.clock.rocks=5"), |ground, id| {
        ground.offer(id, &format!("effects = [{{ ambush = '{id}' }}]"))
    });
    let scenario = offers.recipe().load(game.manifest()).unwrap();
    for (seed, &band) in (0..70).zip(bands.iter().cycle()) {
        game.begin(&scenario, seed);
        game.submit("ride ash pony".parse().unwrap()).unwrap();
        game.submit(Order::Visit(band.clone())).unwrap();
        for turn in 0.. {
            let Some(fight) = game.known().skirmish() else { break };
            assert!(turn < 400, "the fight with {band} does not end");
            for who in fight.everyone().filter(|_| fight.field.landing.is_none()) {
                let others = fight.everyone().filter(|other| other.space == who.space && other.id != who.id);
                assert_eq!(
                    others.map(|other| other.id).collect::<Vec<_>>(),
                    Vec::from_iter(who.mount.or(fight.rider(who.id).map(|rider| rider.id)))
                );
                assert!(!fight.field.rocks.has(who.space));
            }
            assert!(fight.turns().all(|turn| turn.allows(turn.instinct()).is_ok()));
            let order = playtest::ask(&mut game, &*BotName::Random.bot());
            game.submit(order).unwrap();
        }
    }
}
