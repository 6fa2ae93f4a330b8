use sixmile::content::Good;

use crate::support::{ground, hex, is};

#[test]
fn magic_spells_sense_level_1_unreliably_and_worse_always() {
    for (ranks, die, found) in [(0, 1, false), (1, 6, true), (1, 7, false), (10, 10, true)] {
        let mut game = ground().ranks(&format!("bo = {ranks}")).begin();
        game.dice("magic.spells", &[die]).give("cast cyra sense_corruption bo");
        is!((game.wrote("magic.spells", "found"), game.who("cyra").mana), [[found], 6]);
    }
}

#[test]
fn magic_spells_of_the_dark_tempt_and_last_until_released() {
    let mut game = ground().members("dusk").begin();
    game.give("cast dusk long_stride; cast dusk night_eyes; cast dusk hollow_belly");
    is!((game.known().travel_speed(), game.who("dusk").mana), [11 + 4, 3]);
    is!(game.dice("navigate.check", &[9; 6]).give("march 0511").pools("navigate.check"), [3 + 3]);
    is!(["0509", "0508"].map(|label| game.known().atlas.sight(hex(label))), ["seen", "unknown"]);
    is!((game.camp(1).holds(Good::Food), game.wrote("magic.spells", "change")), [30, [-3]]);
    is!(game.give("release dusk long_stride").known().travel_speed(), 11);
}

#[test]
fn mana_crytures_cost_one_a_day_past_the_first() {
    for (beasts, paid) in [("emberfox mule", vec![]), ("emberfox glimmoth mossback", vec![-2])] {
        is!(ground().members("ash").beasts(beasts).begin().camp(1).wrote("mana.crytures", "change"), paid);
    }
}

#[test]
fn mana_crytures_charges_for_an_artifact_once_a_day() {
    let mut game = ground().members("ash").key("party.artifacts", "['short-chain']").begin();
    is!((game.give("activate short-chain").who("ash").mana, game.known().travel_speed()), [6, 13]);
    game.refuses("activate short-chain", "once today").camp(1).give("activate short-chain");
}
