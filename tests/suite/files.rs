//! The files that people write: how they lie over each other, and what is said of a fault.

use crate::support::{Scratch, ground, is, says};

const VALE: &str = include_str!("../../docs/samples/vale.toml");

#[test]
fn later_layers_override_only_what_they_name() {
    let here = Scratch::new();
    here.write("vale.toml", VALE)
        .write("a.toml", "site.trade = { food = 5, wagon = 50 }")
        .write("b.toml", "site.trade.wagon = 60");
    let prices = |flags: &str| {
        let values = &here.json(&format!("rules site.trade {flags}"))["values"];
        ["food", "medicine", "wagon"].map(|name| values[format!("site.trade.{name}")].clone())
    };
    is!(prices(""), [1, 3, 25]);
    is!(prices("--level vale.toml"), [2, 3, 25]);
    is!(prices("--level vale.toml --rules a.toml --rules b.toml"), [5, 3, 60]);
    is!(prices("--set site.trade.wagon=7 --rules a.toml"), [5, 3, 7]);
}

#[test]
fn a_rules_file_adds_a_biome_a_trap_a_creature_and_a_complication() {
    let house = ground().rules(include_str!("../../docs/samples/house-rules.toml")).terrain(".oo").charted();
    let mut game = house.clone().trap("0511", "peat-hole").begin();
    game.cards("trap.detect", "2H 3H").cards("trap.avoid", "2H 3H").give("march 0511");
    is!((game.wrote("travel.enter", "density"), game.wrote("trap.others", "change")), [[3], [-2]]);

    let mut game = house.only_complication("find", "weight = 0").begin();
    game.dice("complication.roll", &[1]).give("march 0511; choose 2");
    is!(game.who("pony").name, "Pony");
}

#[test]
fn a_party_file_replaces_the_levels_party() {
    let here = Scratch::new();
    here.write("party.toml", include_str!("../../docs/samples/party.toml")).write("orders", "dismiss wren");
    says(
        here.ok("run first-light --party party.toml --orders orders --secrets"),
        &["Sable has 4 ranks", "Wren leaves"],
    );
}

#[test]
fn a_level_as_people_save_it_plays_the_same() {
    let here = Scratch::new();
    let play = |bytes: &[u8]| here.write("vale.toml", bytes).ok("run vale.toml --days 2 --json");
    let clean = play(VALE.as_bytes());
    let utf16: Vec<_> = format!("\u{feff}{VALE}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(play(&utf16), clean);
    for typed in [
        format!("\u{feff}{}", VALE.replace('\n', "\r\n")),
        VALE.replace('\n', " \t\n\n"),
        VALE.replace("[[sites]]", "[[Sites]]")
            .replace("kind = \"town\"", "KIND = \" Town \"")
            .replace(" m ", " M "),
    ] {
        assert_eq!(play(typed.as_bytes()), clean);
    }
}

#[test]
fn a_fault_in_a_level_gives_its_file_line_cause_and_fix() {
    let here = Scratch::new();
    for (right, wrong, parts) in [
        ("kind = \"snare\"", "kind = \"snair\"", ["no trap `snair`", "`snare`"]),
        ("hidden = true", "hiden = true", ["`hiden`", "`hidden`"]),
        ("hex = \"0403\"", "hex = \"4003\"", ["not on the map", "1006"]),
        ("03 | h h f f f . . . ~ .", "03 | h h f q f . . . ~ .", ["hex 0403", "`f` forest"]),
        ("03 | h h f f f . . . ~ .", "03 | h h f f f . . . ~", ["row 3 has 9", "same number"]),
        ("start = \"Millford\"", "start = \"Milford\"", ["no site", "`Millford`"]),
        ("towers = 1", "towers = 2", ["2 Towers", "rekindle 1"]),
        ("period = 1", "period = 0", ["out of range", "1 to 1000"]),
        ("food = 2\n", "food = -2\n", ["site.trade.food", "1 to 1000"]),
        ("format = 1", "format = 2", ["format 2", "newer"]),
        ("name = \"The Vale\"", "name = “The Vale”", ["vale.toml", "straight quotes"]),
    ] {
        let line = VALE[..VALE.find(right).unwrap()].matches('\n').count() + 1;
        here.write("vale.toml", VALE.replace(right, wrong));
        here.fails("check vale.toml", &[&format!("vale.toml:{line}:"), parts[0], parts[1]]);
    }
}

#[test]
fn a_fault_in_rules_is_caught_on_loading() {
    let here = Scratch::new();
    let scene = "[complications.x]\ntitle = 'X'\nkind = 'find'\ntables = ['any']\n";
    for (rules, parts) in [
        (
            "\n[navigate.check]\nbase_dificulty = 4".into(),
            ["rules.toml:3", "`navigate.check.base_difficulty`"],
        ),
        ("travel.enter.stamina = 1.5".into(), ["rules.toml:1", "whole number"]),
        ("[biome.moor]\ndensity = 3".into(), ["rules.toml:2", "`biomes`"]),
        ("[biomes.forest]\nsymbol = 'm'".into(), ["rules.toml:2", "both have the symbol"]),
        (format!("{scene}effects = [{{ join = 'hespr' }}]"), ["rules.toml:5", "`hesper`"]),
        (format!("{scene}when.flag = 'never'"), ["rules.toml:5", "no effect sets"]),
        (
            format!("{scene}choices = [{{ label = 'Pay', cost.coin = 1 }}]"),
            ["rules.toml:5", "so that the game can go on"],
        ),
    ] {
        here.write("rules.toml", rules).fails("run first-light --rules rules.toml", &parts);
    }
    here.write("rules.toml", "party.members = ['hesper']").ok("check rules.toml");
    here.fails("run first-light --set travel.enter.stamna=2", &["`travel.enter.stamina`"]);
    here.write("latin.toml", b"\n# caf\xe9").fails("check latin.toml", &["latin.toml:2", "UTF-8"]);
}

#[test]
fn a_map_past_the_limit_is_refused() {
    let here = Scratch::new();
    here.write("wide.toml", format!("map.terrain = '{}'", ".".repeat(2001)))
        .fails("check wide.toml", &["2000 by 2000"]);
}

#[test]
fn a_scene_that_would_multiply_without_end_is_refused() {
    let level = |depth| {
        let check = "who = 'everyone', check.flip = { aspect = 'will', dtn = 1 }";
        let scene = (0..depth)
            .fold("{ text = 'Deep' }".to_owned(), |inner, _| format!("{{ {check}, pass = {inner} }}"));
        format!("[offers.pit]\nlabel = 'Go in'\nthen = {scene}")
    };
    let here = Scratch::new();
    here.write("two.toml", level(2)).write("nine.toml", level(9)).ok("check two.toml");
    here.fails("check nine.toml", &["20000 parts", "nest fewer checks"]);
}
