//! A table's journey, from a game master's notes.

use sixmile::{
    content::Source,
    journey::{
        self, Journeying, View,
        export::{Excerpt, Format},
        notes,
    },
    rules::{Expedition, Game, Order, told::Told},
};

use crate::support::{hex, is, journey_of, resaved, says, shipped};

const NOTES: &str = "day 1: 1806 1706 camp \"Carts, all going east\"\nday 3: rush 1606 1506\n";

fn record(text: &str) -> Result<(Game, Vec<String>), String> {
    let mut game = journey::game([]);
    let warnings = notes::record(&mut game, shipped("first-light"), &Source::new("notes.txt", text));
    warnings.map(|warnings| (game, warnings)).map_err(|trouble| trouble.to_string())
}

#[test]
fn game_record_sets_down_the_days_and_rolls_nothing() {
    let (mut game, warnings) = record(NOTES).unwrap();
    let days: Vec<_> = journey_of(&game).days.iter().map(|day| (day.day, day.to, day.miles)).collect();
    is!((days, warnings), [[[1, "1706", 12], [3, "1506", 12]], []]);
    assert!(game.journal().iter().all(|entry| entry.luck().is_none()));
    assert!(
        game.journal()
            .iter()
            .any(|entry| entry.text() == "Carts, all going east" && entry.hex == hex("1706"))
    );
    assert_eq!(resaved(&game).first_difference(&mut game).unwrap(), None);
}

#[test]
fn a_step_that_the_rules_refuse_gets_a_warning_and_stands() {
    let (game, warnings) = record("day 1: 1805 1705 1704\nday 2: 1205").unwrap();
    says(&warnings[0], &["notes.txt:1", "1704 is water"]);
    says(&warnings[1], &["notes.txt:2", "5 hexes away"]);
    is!((warnings.len(), game.known().hex), [2, "1205"]);
}

#[test]
fn notes_as_people_type_them_tell_the_same_journey() {
    let clean = record(NOTES).unwrap().0.journal().clone();
    for typed in [
        "Our second trip\r\n\r\nDAY 1 - 1806, 1706, Camp. “Carts, all going east”\r\n  Day3:\tRUSH 1606 → 1506  # wet\r\n",
        "Ferrow and back\n* day 1: ferrow -> 1806 -> 1706; camp; \"Carts, all going east\"\n\n* day 3: rush\n1606\n1506",
    ] {
        assert_eq!(*record(typed).unwrap().0.journal(), clean, "{typed}");
    }
}

#[test]
fn a_fault_in_the_notes_is_named_with_its_line() {
    for (typed, parts) in [
        ("day 1: 1806\nday 2: cmap", ["notes.txt:2", "`camp`"]),
        ("day 4: 1806\nday 2: 1706", ["notes.txt:2", "day 2 comes after day 4"]),
        ("day 1: 1806 camp 1706 camp\nday 2: 1606", ["notes.txt:2", "day 2 has already ended"]),
        ("day 1: 9999", ["notes.txt:1", "not on the map"]),
        ("day 1: \"open", ["notes.txt:1", "not closed"]),
        ("day 99999999999: 1806", ["notes.txt:1", "1 to 10000"]),
        ("\n", ["notes.txt", "no journey"]),
    ] {
        says(record(typed).err().unwrap(), &parts);
    }
}

#[test]
fn undo_takes_back_one_thing_and_a_tables_journey_can_be_played_on() {
    let (mut game, _) = record("day 1: 1806 1706").unwrap();
    let before = game.save().unwrap();
    notes::tell(&mut game, Told::Step(hex("1605"))).unwrap();
    notes::undo(&mut game).unwrap();
    assert_eq!(game.save().unwrap(), before);
    game.play(Order::Camp).unwrap();
    assert!(game.known().goal.can_be_won() && game.journal().iter().any(|entry| entry.luck().is_some()));
    assert_eq!(resaved(&game).first_difference(&mut game).unwrap(), None);
}

#[test]
fn no_goal_ends_a_tables_journey_even_when_it_is_opened_again() {
    let (mut game, _) = record("day 1: 1806 camp\nday 40: 1706").unwrap();
    let save = resaved(&game);
    game.take_up(&save).unwrap();
    assert!(game.save().unwrap() == save && save.outcome.is_none());
    let advances: Vec<_> = game.journal().iter().filter(|entry| &*entry.rule == "shadow.spread").collect();
    is!((advances.len(), advances[0].text().contains("Candlemas")), [1, true]);
}

#[test]
fn a_game_played_on_from_a_camp_starts_at_the_next_dawn() {
    let (mut game, _) = record("day 1: 1806 camp").unwrap();
    game.play("pace rush".parse().unwrap()).unwrap();
    is!(
        (game.known().clock.now.day(), game.known().clock.now.time_of_day(), game.known().clock.camped),
        [2, "06:00", false]
    );
    assert_eq!(resaved(&game).first_difference(&mut game).unwrap(), None);
}

#[test]
fn the_chronicle_keeps_the_pace_that_was_told() {
    let journey = journey_of(&record(&format!("{NOTES}camp 1405 stealth 1306")).unwrap().0);
    let chronicle = Excerpt::whole(&journey, View::Party).render(Format::Markdown).unwrap();
    let chronicle = String::from_utf8(chronicle).unwrap();
    let verbs = chronicle.split(' ').filter(|word| ["walk", "hurry", "creep"].contains(word));
    let mut verbs: Vec<_> = verbs.collect();
    verbs.dedup();
    is!(verbs, ["walk", "hurry", "creep"]);
}

#[test]
fn notes_can_name_hexes_below_zero() {
    let here = crate::support::Scratch::new();
    here.write("map.txt", "-0101 grass\n0001 grass\n0101 grass\n00-01 grass\n0000 grass")
        .write("notes", "day 1: 0001, -0101 0000 00-01")
        .ok("record map.txt notes -o trip.json");
    let save = journey::store::load(&here.path("trip.json")).unwrap();
    let mut hexes: Vec<_> = save.record.frames.iter().map(|frame| frame.hex).collect();
    hexes.dedup();
    is!(hexes[hexes.len() - 3..], ["-0101", "0000", "00-01"]);
}
