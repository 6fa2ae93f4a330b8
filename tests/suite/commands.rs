//! The commands' public flags, fields and exit codes.

use std::fs::File;

use serde_json::Value;
use sixmile::rules::Family;

use crate::support::{Ran, Scratch, is, says};

fn entries(lines: &str) -> Vec<Value> {
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn run_prints_one_entry_a_line_and_a_lost_game_exits_0() {
    let here = Scratch::new();
    let journal = entries(&here.ok("run first-light --bot random --json"));
    for entry in &journal {
        assert!(
            ["day", "time", "hex", "rule", "text", "secret"].iter().all(|field| !entry[field].is_null()),
            "{entry}"
        );
    }
    is!(journal.last().map(|last| [&last["rule"], &last["outcome"]]), ["goal.end", "lost"]);
}

#[test]
fn secrets_are_printed_only_when_asked_for() {
    let here = Scratch::new();
    let shown = ["", "--secrets", "--json"]
        .map(|flag| here.ok(&format!("run first-light {flag}")).contains("the Shadow's edge."));
    assert_eq!(shown, [false, true, true]);
}

#[test]
fn orders_come_from_a_file_as_people_type_it_and_a_bot_takes_over() {
    let here = Scratch::new();
    let run = |orders: &str, flags: &str| {
        here.write("orders", orders)
            .ok(&format!("run first-light --without complications --orders orders --json {flags}"))
    };
    let clean = run("pace rush\nmarch 1806 1706\ncamp\n", "");
    assert_eq!(
        run("\u{feff}# Day one\r\n\r\n  PACE Rush\r\nMarch 1806, 1706  # the road\r\ncamp", ""),
        clean
    );
    is!(
        entries(&clean)
            .iter()
            .filter(|entry| entry["rule"] == "travel.enter")
            .map(|entry| &entry["time"])
            .collect::<Vec<_>>(),
        ["07:36", "09:12"]
    );
    let whole = run("pace rush\nmarch 1806 1706\ncamp\n", "--bot careful");
    assert!(whole.starts_with(&clean) && whole.contains("goal.end"));
}

#[test]
fn a_bad_order_is_named_with_its_line_and_saves_nothing() {
    let here = Scratch::new();
    here.write("orders", "camp\nmrach 1806")
        .fails("run first-light --orders orders", &["orders:2", "`march`"]);
    here.write("orders", "camp\nmarch 4040")
        .fails("run first-light --orders orders --save trip.json", &["orders:2", "not on the map"]);
    assert!(!here.path("trip.json").exists());
}

#[test]
fn typed_orders_are_shown_what_is_legal_and_can_ask_for_a_preview() {
    let here = Scratch::new();
    here.write("typed", "? march 1403\ncamp\n");
    let ran =
        Ran::of(here.command("run first-light --orders -").stdin(File::open(here.path("typed")).unwrap()));
    says(ran.err, &["march 1806", "buy food 1", "Stays on course", "A failure may end at", "Day 2, 06:00"]);
    says(ran.out, &["A night at Ferrow"]);
}

#[test]
fn each_family_can_be_left_out() {
    let here = Scratch::new();
    let fired = |flags: &str| {
        entries(&here.ok(&format!("run first-light --json {flags}")))
            .iter()
            .map(|entry| entry["rule"].to_string())
            .collect::<String>()
    };
    let rules = ["travel.enter", "rest.hunger", "complication.roll", "corruption.", "trap.", "shadow.spread"];
    says(fired(""), &rules);
    for (family, rule) in Family::ALL.iter().zip(rules) {
        let rest = fired(&format!("--without {family}"));
        assert!(!rest.contains(rule) && rest.contains("rest.sleep"), "{family}");
    }
    here.write("orders", "cast lark sense_corruption dov")
        .fails("run first-light --without magic --orders orders", &["left out"]);
}

#[test]
fn odds_are_exact_and_follow_the_rules_in_force() {
    let here = Scratch::new();
    let odds = |arguments: &str| {
        (here.json(&format!("odds {arguments}"))["probability"].as_f64().unwrap() * 1e6).round()
    };
    is!(odds("dice --pool 6 --difficulty 8 --complexity 3"), 435_765.0);
    is!(odds("dice --pool 1 --difficulty 7 --complexity 1 --modifier -2"), 200_000.0);
    is!(odds("dice --pool 1 --difficulty 5 --complexity 2 --set check.dice.ten_bonus=0"), 0.0);
    is!(
        odds("flip --cards -1 --bonus 0 --dtn 14"),
        (1e6_f64 * 4.0 * 3.0 * 2.0 / (52.0 * 51.0 * 50.0)).round()
    );
}

#[test]
fn the_rulebook_quotes_the_values_in_force() {
    let here = Scratch::new();
    let book = here.json("rules navigate.check --set navigate.check.base_difficulty=17");
    is!((&book["rules"][0]["id"], &book["values"]["navigate.check.base_difficulty"]), ["navigate.check", 17]);
    says(&book["rules"][0]["text"], &["17"]);
    here.fails("rules navigate.chek", &["`navigate.check`"]);
}

#[test]
fn check_counts_a_levels_hexes_and_the_shipped_ones_draw_no_warning() {
    let here = Scratch::new();
    for (level, hexes) in [("first-light", 240), ("far-west", 1120)] {
        let report = here.json(&format!("check {level}"));
        is!((&report["hexes"], &report["warnings"]), [hexes, []]);
    }
    let report = here
        .write("isle.toml", "map.terrain = '.~f'\ntraps = [{ hex = '0301', kind = 'pit' }]")
        .json("check isle.toml");
    is!(report["biomes"], { "forest": 1, "plains": 1, "water": 1 });
    says(&report["warnings"], &["0301 cannot be reached"]);
}

#[test]
fn bad_flags_exit_2_and_bad_input_exits_1() {
    let here = Scratch::new();
    for arguments in [
        "run",
        "run first-light --bot clever",
        "run first-light --without weather",
        "odds dice --pool x",
        "fly",
    ] {
        assert_eq!(here.run(arguments).code, Some(2), "{arguments}");
    }
    here.fails("run frist-light", &["`first-light`"]);
    here.fails("run first-light --rules missing.toml", &["missing.toml", "cannot read"]);
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_a_plain_message_points_to_the_other_commands() {
    let ran = Ran::of(Scratch::new().command("").env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY"));
    says(&ran.err, &["window", "sixmile run first-light"]);
    assert!(ran.code == Some(1) && !ran.err.contains("panic"), "{}", ran.err);
}

#[test]
fn every_command_has_help_with_an_example_and_is_completed() {
    let here = Scratch::new();
    let (help, completions) = (here.ok("--help"), here.ok("completions bash"));
    let listed =
        help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let commands =
        listed.filter(|line| !line.starts_with("   ")).filter_map(|line| line.split_whitespace().next());
    let commands: Vec<_> = commands.filter(|command| *command != "help").collect();
    assert!(commands.len() > 10, "{help}");
    for command in commands {
        says(here.ok(&format!("{command} --help")), &[&format!("\n  sixmile {command} ")]);
        says(&completions, &[&format!("sixmile,{command})")]);
    }
}

#[test]
#[cfg(unix)]
fn rules_and_levels_can_come_from_a_pipe() {
    let level = "name = 'Piped'\nmap.terrain = '...'";
    for (arguments, piped, expected) in [
        (
            "rules check.dice --level first-light --rules /dev/stdin",
            "check.dice.ten_bonus = 3",
            "ten_bonus = 3",
        ),
        ("run /dev/stdin --days 1", level, "Piped"),
        ("check /dev/stdin", level, "3 hexes"),
    ] {
        let (file, mut pipe) = std::io::pipe().unwrap();
        std::io::Write::write_all(&mut pipe, piped.as_bytes()).unwrap();
        drop(pipe);
        says(crate::support::Ran::of(Scratch::new().command(arguments).stdin(file)).out, &[expected]);
    }
}

#[test]
fn ids_of_several_words_can_be_ordered_and_saved() {
    let here = Scratch::new();
    let level = "map.terrain = '..'\nparty = { members = ['hesper'], supplies = { coin = 9 } }
        sites = [{ name = 'Well', hex = '0101', kind = 'town', offers = ['old, dry well'] }]
        rules.offers.'old, dry well' = { label = 'Look', effects = [{ coin = 1 }] }
        rules.creatures.'grey, old ass' = { name = 'Ass', price = 2, talents = { fitness = 1, agility = 1, intellect = 1, sense = 1 } }";
    let orders = "visit old, dry well\nbuy grey, old ass 1\nsell grey-old-ass";
    here.write("well.toml", level)
        .write("orders", orders)
        .ok("run well.toml --orders orders --save trip.json");
    says(here.ok("replay trip.json --verify"), &["no difference in 3 orders"]);
}

#[test]
fn a_game_is_played_out_and_saved_though_nobody_reads_it() {
    let (here, (reader, writer)) = (Scratch::new(), std::io::pipe().unwrap());
    drop(reader);
    here.write("orders", "camp\ncamp\ncamp");
    let arguments = "run first-light --without complications --orders orders --save trip.json";
    assert!(here.command(arguments).stdout(writer).status().unwrap().success());
    assert_eq!(sixmile::journey::store::load(&here.path("trip.json")).unwrap().day, 4);
}

#[test]
fn a_new_difficulty_on_a_save_takes_the_place_of_the_old() {
    let here = Scratch::new();
    here.ok("run first-light --difficulty hard --days 0 --save trip.json");
    for (difficulty, percent) in [("easy", 50), ("hard", 25), ("normal", 50)] {
        here.ok(&format!("run trip.json --difficulty {difficulty} --days 0 --save trip.json"));
        let save = sixmile::journey::store::load(&here.path("trip.json")).unwrap();
        let scenario =
            save.record.scenario(sixmile::rules::Expedition::manifest(&*sixmile::rules::Game::default()));
        assert_eq!(scenario.unwrap().content.values["rest.camp.percent"], percent, "{difficulty}");
    }
}

#[test]
fn a_save_that_is_no_longer_text_is_not_written_over() {
    let (here, garbled) = (Scratch::new(), b"{\"game\":\"sixmile\",\"level\":\"\xc3");
    here.write("trip.json", garbled).fails("playtest first-light --runs 1 -o trip.json", &["this is a save"]);
    assert_eq!(std::fs::read(here.path("trip.json")).unwrap(), garbled);
}
