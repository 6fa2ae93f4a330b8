use sixmile::content::Good;

use crate::support::{Ground, ground, is};

fn blow(damage: &str) -> Ground {
    ground().offer("blow", &format!("who = 'leader'\neffects = [{{ damage = {{ {damage} }} }}]"))
}

fn hurt(talents: &[&str]) -> String {
    talents.iter().map(|talent| format!("{{ injury = '{talent}' }}")).collect::<Vec<_>>().join(", ")
}

#[test]
fn harm_damage_takes_the_fitting_resistance_and_adds_hearts() {
    for (internal, stun) in [(false, 4 + 4), (true, 4)] {
        let level = blow(&format!("stun = 5, cards = 3, internal = {internal}"));
        let mut game = level
            .set("characters.ash.external_resistance=1")
            .set("characters.ash.internal_resistance=9")
            .begin();
        game.cards("harm.damage", "2H AH KD").give("visit blow");
        is!([game.who("ash").health.now, game.who("ash").health.lethal], [35 - stun, 2]);
        is!(game.camp(1).who("ash").health.lethal, 1);
        is!(game.give("drop food 27").camp(1).who("ash").health.lethal, 1);
    }
}

#[test]
fn harm_damage_kills_when_the_lethal_track_is_full() {
    for (last, alive) in [("2S", 3), ("QH", 2)] {
        let mut game = blow("cards = 11").begin();
        game.cards("harm.damage", &format!("2H 3H 4H 5H 6H 7H 8H 9H 10H JH {last}")).give("visit blow");
        is!(game.known().members.len(), alive);
    }
}

#[test]
fn injury_gain_costs_a_die_and_a_flip_and_has_a_fitting_description() {
    let mut game = ground().trap("0511", "pit").befall("ash", &hurt(&["sense"])).begin();
    let name = &game.who("ash").injuries[0].name;
    assert!(game.known().rules.injuries[&sixmile::content::Talent::Sense].contains(name));
    game.dice("navigate.check", &[9; 5]).give("march 0511");
    is!((game.pools("navigate.check"), game.wrote("trap.detect", "check.count")), [[5], [1]]);
}

#[test]
fn injury_gain_comes_of_reaching_no_health_and_falls_on_any_talent() {
    let talent = |seed| blow("stun = 35").seed(seed).begin().give("visit blow").who("ash").injuries[0].talent;
    assert_eq!((0..12).map(talent).collect::<std::collections::BTreeSet<_>>().len(), 4);
}

#[test]
fn injury_treat_uses_a_supply_and_is_tried_once_a_day() {
    let mut game = ground().befall("bo", &hurt(&["fitness"])).begin();
    game.refuses("treat ash", "no such untreated injury").dice("injury.treat", &[5; 7]).give("treat bo");
    is!(
        [game.wrote("injury.treat", "check.difficulty"), game.wrote("injury.treat", "check.modifier")],
        [[6], [0]]
    );
    is!((game.holds(Good::Medicine), game.time()), [1, "1 06:30"]);
    game.refuses("treat bo", "once today").camp(1).dice("injury.treat", &[6; 7]).give("treat bo");
    assert!(game.who("bo").injuries[0].rested.is_some());
    let mut bare = ground().supplies("coin = 1").befall("bo", &hurt(&["fitness"])).begin();
    is!(bare.give("treat bo").wrote("injury.treat", "check.modifier"), [-2]);
}

#[test]
fn injury_heal_takes_one_treated_injury_a_night_and_leaves_the_untreated() {
    let mut game = ground().at("town").befall("bo", &hurt(&["fitness", "agility", "sense"])).begin();
    is!(game.give("doctor bo fitness; doctor bo sense").holds(Good::Coin), 94);
    is!([1, 1, 1].map(|nights| game.camp(nights).injuries()[1]), [2, 1, 1]);
    ground().befall("bo", &hurt(&["sense"])).begin().refuses("doctor bo", "needs a town");
}

#[test]
fn injury_incapacitated_at_no_health_until_an_ally_helps() {
    let mut game = blow("stun = 99").begin();
    assert!(!game.give("visit blow").who("ash").is_able());
    game.refuses("rest ash", "help first").refuses("help bo", "not at 0").give("help ash");
    is!((game.who("ash").health.now, game.who("ash").is_able(), game.time()), [1, true, "1 06:10"]);
}

#[test]
fn injury_incapacitated_by_injuries_dies_in_three_days_unless_treated() {
    let level = ground().befall("ash", &hurt(&["agility", "agility"]));
    let mut neglected = level.begin();
    assert!(!neglected.camp(2).who("ash").is_able());
    is!(neglected.camp(1).wrote("injury.incapacitated", "fate"), ["untreated"]);
    let mut treated = level.begin();
    treated.camp(2).dice("injury.treat", &[9; 7]).give("treat ash");
    assert!(treated.camp(3).who("ash").is_able());
}

#[test]
fn injury_party_down_is_death_unless_a_town_is_within_a_hex() {
    let mut near = blow("stun = 99").members("ash").site("0511", "town", "").begin();
    near.give("visit blow");
    is!((near.known().hex, near.time(), near.who("ash").is_able()), ["0511", "2 06:00", true]);
    let mut far = blow("stun = 99").members("ash").site("0510", "town", "").begin();
    is!(far.give("visit blow").wrote("goal.end", "cause"), ["party_down"]);
}

#[test]
fn injury_heal_takes_eight_hours_of_rest() {
    // The doctor's half hour ends at 22:00, and the party wakes at 06:00.
    let late = ground().at("town").befall("ash", "{ injury = 'sense' }, { minutes = 930 }");
    for (level, left) in [(late.clone(), 0), (late.set("injury.heal.rest_hours=9"), 1)] {
        is!(level.begin().give("doctor ash").camp(1).injuries()[0], left);
    }
}
