//! Nothing that the party is shown depends on what it does not know.

use sixmile::{
    content::Pace,
    playtest::{self, BotName},
    rules::{Entry, Expedition, Game, Known, Order, known::Sight, referee::Secrets},
};

use crate::support::{Ground, SHIPPED, ground, hex, says};

/// Every preview, refusal and forecast that a player could ask for, with what each bot would do.
fn all_that_is_shown(game: &mut Game) -> String {
    let advice = BotName::ALL.iter().map(|bot| playtest::ask(game, &*bot.bot())).collect::<Vec<_>>();
    let known = game.known();
    let previews: Vec<_> = known.orders().iter().map(|order| known.preview(order)).collect();
    let marches = known.atlas.grid().hexes().map(|to| {
        let route = known.march_route(&[to], false);
        route.map(|route| (known.forecast(&route, Pace::Normal, false), known.strayings(&route)))
    });
    format!("{:?}", (known, previews, marches.collect::<Vec<_>>(), advice, public(game)))
}

fn public(game: &Game) -> Vec<&Entry> {
    game.journal().iter().filter(|entry| !entry.secret).collect()
}

#[test]
fn changing_an_unknown_hex_a_hidden_trap_a_hidden_site_or_a_rank_changes_no_preview() {
    let shown = |ground: Ground| all_that_is_shown(&mut ground.with_complications().begin().game);
    let plain = shown(ground());
    let secrets = [
        ("water", ground().paint("0509 0409 0609", '~')),
        ("mountains", ground().paint("0510", 'm')),
        ("a road", ground().key("map.roads", "['0501 0509']")),
        ("the Wall", ground().key("map.wall", "['0110 1110']")),
        ("a trap", ground().trap("0511", "pit")),
        ("a hidden site", ground().site("0512", "ruin", "hidden = true")),
        ("an unseen town", ground().site("0508", "town", "")),
        ("ranks", ground().ranks("bo = 9, ash = 25")),
    ];
    for (secret, ground) in secrets {
        assert!(shown(ground) == plain, "{secret} shows");
    }
    assert!(shown(ground().paint("0511", 'm')) != plain, "a hex in sight does not show");
}

#[test]
fn secret_tests_shift_no_public_roll() {
    for seed in 0..4 {
        let journal = |ranks: &str| {
            let quiet = ground().set("corruption.symptoms.hints=0").set("corruption.symptoms.clean_hints=0");
            let mut game = quiet.with_complications().seed(seed).ranks(ranks).begin();
            game.camp(8);
            (public(&game.game).into_iter().cloned().collect::<Vec<_>>(), game.game.journal().len())
        };
        let ((clean, few), (corrupt, more)) = (journal("bo = 0"), journal("bo = 2"));
        assert_eq!(clean, corrupt);
        assert!(more > few);
    }
}

fn assert_no_secret_in(known: &Known, game: &Game) {
    let told = format!("{:?}", public(game));
    for (hex, _) in known
        .atlas
        .grid()
        .hexes()
        .map(|hex| (hex, known.atlas.sight(hex)))
        .filter(|(_, sight)| *sight == Sight::Unknown)
    {
        assert!(known.atlas.ground(hex).is_none() && known.atlas.site(hex).is_none(), "{hex} shows");
    }
    for site in SHIPPED[1].level.sites.iter().filter(|site| site.hidden) {
        assert_eq!(
            known.atlas.site(site.hex).is_some(),
            told.contains(&format!("{:?}", site.name)),
            "{}",
            site.name
        );
    }
    for trap in known.atlas.traps() {
        assert!(game.journal().iter().any(|entry| entry.hex == trap.hex && &*entry.rule == "trap.detect"));
    }
    for entry in game.journal().iter().filter(|_| known.ending.is_none()) {
        let tested = ["exposure", "contagion", "weekly", "levels"]
            .iter()
            .any(|rule| *entry.rule == format!("corruption.{rule}"));
        assert!(entry.secret || !tested, "{entry:?} is public");
    }
}

#[test]
fn no_secret_reaches_the_party_in_any_bots_game() {
    let mut game = Game::default();
    for (seed, bot) in (0..9).zip(BotName::ALL.iter().cycle()) {
        game.begin(&SHIPPED[1], seed);
        for dawn in [3, 9, 15] {
            playtest::play(&mut game, &*bot.bot(), dawn).unwrap();
            assert_no_secret_in(game.known(), &game);
        }
    }
}

#[test]
fn game_referee_shows_everything_and_marks_the_game() {
    let mut game = ground().trap("0505", "pit").site("0101", "ruin", "hidden = true").ranks("bo = 3").begin();
    assert!(Secrets::of(&mut game.game).is_none());
    says(&game.give(&Order::Referee.to_string()).wrote("game.referee", "text")[0], &["has been used"]);
    let secrets = Secrets::of(&mut game.game).unwrap();
    assert!(
        secrets.atlas.site(hex("0101")).is_some()
            && secrets.atlas.traps().any(|trap| trap.hex == hex("0505"))
    );
    assert_eq!(secrets.ranks.values().map(|ranks| ranks.0).collect::<Vec<_>>(), [0, 3, 0]);
    assert!(game.known().refereed && game.known().atlas.site(hex("0101")).is_none());
}
