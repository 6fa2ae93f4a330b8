//! Saves: whole, safe to write, and refused with a reason when they are not sound.

use std::{fs, path::Path, process::Stdio, time::Duration};

use serde_json::{Value, json};
use sixmile::{
    content::Source,
    journey::{self, Journey, Journeying, Save, store},
    playtest::{self, BotName},
    rules::Expedition,
};

use crate::support::{Scratch, is, played, resaved, says, shipped};

#[test]
fn saving_and_loading_at_every_decision_changes_nothing() {
    let levels = ["first-light", "first-light", "far-west"].into_iter().cycle();
    for ((seed, &bot), level) in (0..).zip(BotName::ALL.iter().cycle().take(4)).zip(levels) {
        let mut broken = journey::game([]);
        broken.set_out(shipped(level), seed).unwrap();
        while !playtest::is_done(broken.known(), 4) {
            let (save, knew) = (resaved(&broken), broken.known().clone());
            broken.take_up(&save).unwrap();
            assert!(*broken.known() == knew, "{bot} on {level} knows something else after loading");
            let order = playtest::ask(&mut broken, &*bot.bot());
            broken.play(order).unwrap();
        }
        let [broken, whole] = [broken, played(level, bot, seed, 4)].map(|game| json!(game.save().unwrap()));
        assert_eq!(json_patch::diff(&broken, &whole).first(), None, "{bot} on {level}");
    }
}

/// The same for whole games, through the snapshot alone, which spares reading the files again.
#[test]
fn a_snapshot_at_every_decision_of_many_whole_games_changes_nothing() {
    let (mut whole, mut broken) = (sixmile::rules::Game::default(), sixmile::rules::Game::default());
    for (seed, &bot) in (0..15).zip(BotName::ALL.iter().cycle()) {
        let scenario = &crate::support::SHIPPED[usize::from(seed < 3)];
        whole.begin(scenario, seed);
        playtest::play(&mut whole, &*bot.bot(), 400).unwrap();
        broken.begin(scenario, seed);
        while broken.known().ending.is_none() {
            let text = serde_json::to_string(&broken.snapshot().unwrap()).unwrap();
            let journal = broken.journal().clone();
            broken.resume(scenario, &serde_json::from_str(&text).unwrap(), journal).unwrap();
            let order = playtest::ask(&mut broken, &*bot.bot());
            broken.submit(order).unwrap();
        }
        assert_eq!(broken.journal(), whole.journal(), "{bot}, seed {seed}");
    }
}

#[test]
fn a_run_cut_in_two_prints_the_journal_of_the_unbroken_run() {
    let here = Scratch::new();
    for bot in BotName::ALL {
        let first =
            here.ok(&format!("run first-light --seed 5 --bot {bot} --json --days 3 --save {bot}.json"));
        let rest = here.ok(&format!("run {bot}.json --bot {bot} --json"));
        assert_ne!(rest, "");
        assert_eq!(first + &rest, here.ok(&format!("run first-light --seed 5 --bot {bot} --json")));
    }
}

#[test]
fn a_save_needs_no_other_file() {
    let here = Scratch::new();
    here.write("vale.toml", include_str!("../../docs/samples/vale.toml"))
        .write("rules.toml", "rest.sleep.wake_hour = 9");
    here.ok("run vale.toml --rules rules.toml --without traps --days 1 --save trip.json");
    for name in ["vale.toml", "rules.toml"] {
        fs::remove_file(here.path(name)).unwrap();
    }
    says(
        here.write("orders", "camp").ok("run trip.json --orders orders --bot habit --days 1 --json"),
        &[r#""day":3,"time":"09:00""#],
    );
    says(here.ok("replay trip.json --verify"), &["no difference"]);
}

#[test]
fn a_rules_file_on_a_save_lies_over_the_settings_that_it_began_with() {
    let here = Scratch::new();
    here.write("vale.toml", include_str!("../../docs/samples/vale.toml"))
        .write("late.toml", "rest.sleep.wake_hour = 9")
        .write("orders", "camp");
    here.ok("run vale.toml --set rest.sleep.wake_hour=7 --days 1 --save trip.json");
    let flags = "--rules late.toml --orders orders --bot habit --days 1 --json --save late.json";
    says(here.ok(&format!("run trip.json {flags}")), &[r#""day":3,"time":"09:00""#]);
    says(here.ok("replay late.json --verify"), &["no difference"]);
}

#[test]
fn a_damaged_or_newer_save_is_refused_with_its_reason_and_left_as_it_is() {
    let here = Scratch::new();
    here.ok("run first-light --days 2 --save good.json");
    let good = here.read("good.json");
    let with = |pointer: &str, value: Value| {
        let mut save: Value = serde_json::from_str(&good).unwrap();
        *save.pointer_mut(pointer).unwrap() = value;
        save.to_string()
    };
    let damaged = [
        (good[..good.len() / 2].to_owned(), "cut short"),
        (with("/format", json!(2)), "format 2"),
        (with("/journal", json!([])), "no first day"),
        (with("/record/frames/1/day", json!(-4)), "damaged"),
        (with("/state/states/clock", json!("noon")), "damaged"),
        (with("/state/states/party/order", json!([])), "nobody is in the party"),
        (with("/state/states/position", json!("9999")), "9999"),
        (r#"{"name": "a shopping list"}"#.to_owned(), "not a Sixmile save"),
    ];
    for (text, reason) in damaged {
        here.write("bad.json", &text);
        for command in ["check bad.json", "run bad.json --save bad.json", "export bad.json -o out.svg"] {
            here.fails(command, &["bad.json", reason]);
        }
        assert_eq!(here.read("bad.json"), text);
    }
    here.fails("run first-light --days 1 --save bad.json", &["left as it is"]);
}

#[test]
fn the_save_before_is_kept_and_pointed_to() {
    let here = Scratch::new();
    here.ok("run first-light --days 1 --save trip.json");
    here.ok("run trip.json --days 1 --save trip.json");
    here.ok("run trip.json --days 0 --save trip.json");
    here.write("trip.json", "{");
    here.fails("run trip.json", &["trip.json.previous"]);
    says(here.ok("check trip.json.previous"), &["day 2"]);
}

#[test]
fn a_write_that_fails_half_way_leaves_the_old_file_and_no_litter() {
    let here = Scratch::new();
    here.write("trip.json", "old");
    let full = store::replace(&here.path("trip.json"), |file| {
        file.write_all("x".repeat(20_000).as_bytes())?;
        Err(std::io::ErrorKind::StorageFull.into())
    });
    says(full.unwrap_err(), &["trip.json", "no storage space"]);
    is!((here.read("trip.json"), fs::read_dir(here.path("")).unwrap().count()), ["old", 1]);
}

/// The process that `a_writer_killed_mid_save…` starts and kills. It saves two games in turn.
#[test]
#[ignore = "another test starts it"]
fn writer() {
    let Some(path) = std::env::var_os("SIXMILE_TEST_WRITER") else { return };
    let saves = ["a.json", "b.json"].map(|name| store::load(&Path::new(&path).with_file_name(name)).unwrap());
    for save in saves.iter().cycle().take(2000) {
        store::keep(save, path.as_ref()).unwrap();
    }
}

#[test]
fn a_writer_killed_mid_save_always_leaves_a_good_save() {
    let here = Scratch::new();
    let saves = [2, 4].map(|dawn| resaved(&played("first-light", BotName::Careful, 1, dawn)));
    for (name, save) in [("a.json", &saves[0]), ("b.json", &saves[1]), ("trip.json", &saves[0])] {
        store::keep(save, &here.path(name)).unwrap();
    }
    let drafts = || {
        fs::read_dir(here.path(""))
            .unwrap()
            .flatten()
            .filter(|file| file.file_name().to_string_lossy().starts_with('.'))
            .count()
    };
    let mut caught = 0;
    for round in (0..8).cycle().take(200) {
        let mut writer = std::process::Command::new(std::env::current_exe().unwrap());
        writer
            .args(["saves::writer", "--exact", "--ignored"])
            .env("SIXMILE_TEST_WRITER", here.path("trip.json"));
        let (before, mut writer) = (drafts(), writer.stdout(Stdio::null()).spawn().unwrap());
        while drafts() == before {
            assert!(writer.try_wait().unwrap().is_none(), "the writer stopped by itself");
            std::thread::yield_now();
        }
        std::thread::sleep(Duration::from_millis(round * 3));
        writer.kill().unwrap();
        writer.wait().unwrap();
        assert!(saves.contains(&store::load(&here.path("trip.json")).unwrap()));
        let previous = store::previous(&here.path("trip.json"));
        assert!(!previous.exists() || saves.contains(&store::load(&previous).unwrap()));
        // A draft left behind shows that the kill came in the middle of a write.
        caught += usize::from(drafts() > before);
        if caught == 8 {
            return;
        }
    }
    panic!("only {caught} kills came mid-save");
}

#[test]
fn verify_names_the_first_difference() {
    let here = Scratch::new();
    here.ok("run first-light --seed 3 --days 3 --save trip.json");
    let good: Value = serde_json::from_str(&here.read("trip.json")).unwrap();
    let first =
        good["journal"].as_array().unwrap().iter().position(|entry| entry["rule"] == "travel.enter").unwrap();
    let changes = [
        (format!("/journal/{first}/density"), json!(9), format!("entry {} differs", first + 1)),
        ("/outcome".into(), json!("won"), "`/outcome` differs".into()),
        ("/record/orders/0".into(), json!("rekindle"), "order 1, \"rekindle\", is refused".into()),
        ("/state/states/supplies/goods/3".into(), json!(999), "supplies/goods/3".into()),
    ];
    for (pointer, value, named) in changes {
        let mut save = good.clone();
        *save.pointer_mut(&pointer).unwrap() = value;
        here.write("edited.json", save.to_string()).fails("replay edited.json --verify", &[&named]);
    }
}

#[test]
fn a_save_and_a_level_in_format_1_open_whole() {
    let text = include_str!("../data/format-1.json");
    let save = Save::parse(&Source::new("format-1.json", text)).unwrap();
    assert!(json!(save) == serde_json::from_str::<Value>(text).unwrap(), "something in it was dropped");
    let mut game = journey::game([]);
    game.take_up(&save).unwrap();
    assert!(game.save().unwrap() == save, "something in it was changed");
    assert!(game.known().question.is_some(), "it was saved at a question");
    is!(Journey::of(save.clone(), game.manifest()).unwrap().span(), { "start": 1, "end": save.day });
    for from in [save.clone(), save.play_on_from(2).unwrap()] {
        game.take_up(&from).unwrap();
        playtest::play(&mut game, &*BotName::Careful.bot(), 400).unwrap();
        assert!(game.known().ending.is_some());
    }
    let here = Scratch::new();
    let report = here.write("old.toml", include_str!("../data/format-1.toml")).json("check old.toml");
    is!((&report["hexes"], &report["biomes"]["forest"], &report["warnings"]), [58, 13, []]);
}

#[test]
fn a_report_replaces_a_report_but_not_a_damaged_or_newer_save() {
    let here = Scratch::new();
    here.ok("run first-light --days 1 --save trip.json");
    let good = here.read("trip.json");
    for text in [good[..good.len() / 2].to_owned(), good.replacen(r#""format":1"#, r#""format":2"#, 1)] {
        here.write("trip.json", &text)
            .fails("playtest first-light --runs 1 -o trip.json", &["this is a save"]);
        assert_eq!(here.read("trip.json"), text);
    }
    here.ok("playtest first-light --runs 1 -o report.json");
    here.ok("playtest first-light --runs 2 -o report.json");
    says(here.read("report.json"), &[r#""runs": 2"#]);
}

#[test]
fn nothing_is_exported_over_a_save_and_a_bad_path_is_found_before_playing() {
    let here = Scratch::new();
    here.ok("run first-light --days 1 --save trip.md");
    here.fails("export trip.md -o trip.md", &["this is a save"]);
    here.fails("playtest trip.md", &["a level is needed"]);
    let ran = here.run("run first-light --save nowhere/trip.json");
    is!((ran.out, ran.err.contains("no such folder")), ["", true]);
}

#[test]
#[cfg(unix)]
fn a_private_save_stays_private() {
    use std::os::unix::fs::PermissionsExt;
    let here = Scratch::new();
    here.ok("run first-light --days 1 --save trip.json");
    fs::set_permissions(here.path("trip.json"), fs::Permissions::from_mode(0o600)).unwrap();
    here.ok("run trip.json --days 1 --save trip.json");
    is!(
        ["trip.json", "trip.json.previous"].map(|name| fs::metadata(here.path(name))
            .unwrap()
            .permissions()
            .mode()
            & 0o777),
        [0o600, 0o600]
    );
}
