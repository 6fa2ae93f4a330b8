use sixmile::content::Good;

use crate::support::{ground, hex, is, says};

#[test]
fn site_trade_buys_at_the_price_and_sells_at_half() {
    let mut game = ground().at("town").begin();
    game.give("buy food 5; buy medicine 2; buy wagon; buy mule");
    is!(
        [Good::Food, Good::Medicine, Good::Wagon, Good::Coin].map(|good| game.holds(good)),
        [35, 4, 1, 100 - 5 - 6 - 25 - 10]
    );
    game.refuses("buy wagon", "only one")
        .refuses("buy medicine 99", "297 coin")
        .refuses("buy mlue", "`mule`");
    is!((game.give("sell mule; sell food 5").holds(Good::Coin), game.known().members.len()), [54 + 5 + 2, 3]);
    ground().begin().refuses("buy food", "needs a town");
}

#[test]
fn site_visit_takes_an_offer_once_a_day_or_once_for_good() {
    let mut game = ground().at("town").site("0101", "ruin", "hidden = true").begin();
    game.give("visit rumours; visit local-map").refuses("visit rumours", "once today");
    assert!(game.known().atlas.site(hex("0101")).is_some());
    is!((game.known().atlas.sight(hex("0508")), game.holds(Good::Coin)), ["charted", 92]);
    game.camp(1).give("visit rumours").refuses("visit local-map", "not on offer");
}

#[test]
fn site_visit_says_what_a_prize_does_and_what_a_fight_is_for() {
    let rules =
        "bands.thieves = { title = 'Thieves', opponents = ['cutthroat'], won.effects = [{ coin = 7 }] }";
    for (effect, told) in [
        ("{ artifact = 'short-chain' }", "short chain (for Mana: +3 Travel Speed until dawn)"),
        ("{ join = 'cale' }", "Cale joins (+1 Travel Speed)"),
        ("{ fight = 'thieves' }", "if they are beaten, +7 coin."),
        ("{ flag = 'kind' }", "his may matter later"),
    ] {
        let game = ground().offer("try", &format!("effects = [{effect}]")).layer(rules).begin();
        says(game.known().preview(&"visit try".parse().unwrap()).lines.concat(), &[told]);
    }
}
