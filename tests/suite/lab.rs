//! The lab: that it plays the real game, and that its figures can be trusted.

use std::{
    collections::BTreeMap,
    num::NonZero,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
};

use serde_json::{Value, json};
use sixmile::{
    playtest::{
        Bot, BotName,
        lab::{Estimate, Experiment, Findings, Measure, Sums, Variant, Verdict},
    },
    rules::{Expedition, Family, Game, Known, Order, Stream},
};

use crate::support::{Ground, Scratch, ground, is, says, shipped};

/// A level that is won exactly when one navigation check of six dice, for three hexes, is passed.
fn one_roll() -> Ground {
    ground().key("goal", "{ reach = '0509', last_day = 1 }").set("rest.hunger.ration=0")
}

/// A folder with that level, and the start of a command that playtests it.
fn folder() -> (Scratch, &'static str) {
    let here = Scratch::new();
    here.write("level.toml", one_roll().level()).write("sheets.toml", one_roll().recipe().rules[0].text());
    (here, "playtest level.toml --rules sheets.toml --without complications --bot habit:3:normal")
}

fn experiment(files: sixmile::content::Recipe, runs: u32) -> Experiment {
    Experiment { runs, ..Experiment::of(vec![Variant::new(files, Game::default().manifest()).unwrap()]) }
}

fn finish(experiment: &Experiment) -> Findings {
    experiment.run(&AtomicBool::new(false), |_, _| ()).unwrap()
}

#[track_caller]
fn assert_holds(estimate: &Value, exact: f64) {
    let [low, high] = ["low", "high"].map(|end| estimate[end].as_f64().unwrap());
    assert!((low..=high).contains(&exact) && high - low < 0.07, "{exact} against {estimate}");
}

#[test]
fn on_a_level_that_can_be_solved_the_intervals_hold_the_exact_odds() {
    let (here, playtest) = folder();
    let exact = |base: i32| {
        here.json(&format!("odds dice --pool 6 --complexity 3 --difficulty {}", base + 3))["probability"]
            .as_f64()
            .unwrap()
    };
    let report = here.json(&format!("{playtest} --runs 1000 --sweep navigate.check.base_difficulty=4,6"));
    assert_holds(&report["win_rate"], exact(5));
    assert_holds(&report["rules"]["navigate.check"]["failed"], 1.0 - exact(5));
    for (variant, base) in report["variants"].as_array().unwrap().iter().zip([4, 6]) {
        is!((&variant["set"], &variant["verdict"]), [{ "navigate.check.base_difficulty": base }, "real"]);
        assert_holds(&variant["win_rate"], exact(base));
        assert_holds(&variant["difference"], exact(base) - exact(5));
    }
    is!(report["marches"].as_array().unwrap().last(), { "hexes": 3, "pace": "normal", "count": 1000 });
    let strays: u64 = report["heat"]["stray"].as_object().unwrap().values().filter_map(Value::as_u64).sum();
    is!(strays, report["outcomes"]["too_late"]);
}

#[test]
fn results_are_the_same_on_any_number_of_threads() {
    let here = Scratch::new();
    let on = |threads| {
        let report = here.ok(&format!(
            "playtest first-light --runs 13 --without traps --threads {threads} --json -o runs.csv"
        ));
        (report, here.read("runs.csv"))
    };
    assert!(on(1) == on(2) && on(2) == on(5));
}

#[test]
fn run_i_of_a_batch_is_the_game_that_run_plays_with_that_seed() {
    let here = Scratch::new();
    for flags in ["--bot careful --set rest.camp.percent=30", "--bot random --without traps"] {
        let report =
            here.json(&format!("playtest first-light --runs 4 --seed 70 --threads 1 {flags} -o runs.csv"));
        let (mut fired, sheet) = (BTreeMap::<String, u32>::new(), here.read("runs.csv"));
        for run in 0..4 {
            let journal = here.ok(&format!("run first-light --seed {} {flags} --json", 70 + run));
            let journal: Vec<Value> =
                journal.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
            for entry in &journal {
                *fired.entry(entry["rule"].as_str().unwrap().into()).or_default() += 1;
            }
            let (last, hexes) =
                (journal.last().unwrap(), journal.iter().filter(|entry| entry["event"] == "entered").count());
            says(
                &sheet,
                &[&format!(
                    ",{run},{},{},{},{},{hexes},",
                    70 + run,
                    last["outcome"] == "won",
                    last["cause"].as_str().unwrap(),
                    last["day"]
                )],
            );
        }
        is!(report["rules_fired"], fired);
    }
}

#[test]
fn intervals_match_published_ones() {
    let rounded =
        |estimate: Estimate| [estimate.low, estimate.high].map(|end| (end * 1000.0).round() / 1000.0);
    // Newcombe's examples of Wilson's interval.
    is!(
        [(81, 263), (0, 20), (1, 29)].map(|(hits, tries)| rounded(Estimate::rate(hits, tries))),
        [[0.255, 0.366], [0.0, 0.161], [0.006, 0.172]]
    );
    // The numbers 1 to 30 have a standard error of 1.607, and Student's t is 2.045.
    let mut sums = Sums::default();
    (1..=30).for_each(|number| sums += Sums::of(number));
    is!(rounded(sums.mean(30)), [12.213, 18.787]);
    let modest = Estimate::paired(30, 12, 500);
    assert_eq!(
        [Estimate::paired(20, 15, 500).verdict(1), modest.verdict(300), modest.verdict(1)],
        [Verdict::Noise, Verdict::Unsure, Verdict::Real]
    );
}

#[test]
fn a_change_that_does_nothing_is_plainly_called_noise() {
    let (here, playtest) = folder();
    here.write("dear.toml", "site.trade.food = 9");
    says(
        here.ok(&format!("{playtest} --runs 30 --compare dear.toml")),
        &["dear.toml", "+0.0 (", "cannot be told from noise"],
    );
}

#[test]
fn a_compared_file_lies_over_a_setting_of_the_same_value_and_leaves_the_others() {
    let (here, playtest) = folder();
    here.write("hard.toml", "navigate.check.base_difficulty = 5");
    let playtest = format!("{playtest} --runs 60 --set navigate.check.base_difficulty=1");
    let rate = |flags: &str| here.json(&format!("{playtest} {flags}"))["variants"][0]["win_rate"].clone();
    let compared = rate("--compare hard.toml");
    assert_eq!(compared, rate("--sweep navigate.check.base_difficulty=5"));
    assert_ne!(compared, rate("--sweep navigate.check.base_difficulty=1"));
    here.write("dear.toml", "site.trade.food = 9");
    assert_eq!(rate("--compare dear.toml"), rate("--sweep navigate.check.base_difficulty=1"));
}

#[test]
fn two_sweeps_make_a_grid_and_sensitivity_ranks_what_matters_first() {
    let (here, playtest) = folder();
    let grid = here
        .json(&format!("{playtest} --runs 2 --sweep travel.enter.miles=5..7 --sweep site.trade.food=1,2"));
    is!((grid["variants"].as_array().unwrap().len(), &grid["variants"][5]["set"]), [6, { "travel.enter.miles": 7, "site.trade.food": 2 }]);
    let ranked = here.json(&format!("{playtest} --runs 40 --sensitivity=navigate"));
    let changes: Vec<_> = ranked["variants"]
        .as_array()
        .unwrap()
        .iter()
        .map(|one| one["difference"]["value"].as_f64().unwrap().abs())
        .collect();
    assert!(
        changes.is_sorted_by(|a, b| a >= b) && changes[0] > 0.3 && changes[changes.len() - 1] < 1e-9,
        "{changes:?}"
    );
}

#[test]
fn costs_are_put_down_to_the_rule_that_brought_them_on() {
    let level = one_roll()
        .charted()
        .trap("0511", "pit")
        .set("trap.pit.detection=40")
        .set("trap.pit.avoidance=0")
        .set("trap.pit.cards=0");
    let mut experiment = experiment(level.recipe(), 3);
    experiment.variants[0].without.insert(Family::Complications);
    let tally = &finish(&experiment).tallies[0];
    let costs = [
        ("trap.pit", Measure::Health),
        ("harm.damage", Measure::Health),
        ("trap.detect", Measure::Failed),
        ("travel.enter", Measure::Stamina),
    ];
    is!(costs.map(|(rule, measure)| tally.rule(&rule.into(), measure).mean(3).value), [5.0, 0.0, 1.0, 9.0]);
}

#[test]
fn the_report_lists_what_never_fired_and_seeds_that_are_what_it_says() {
    let here = Scratch::new();
    let report = here
        .json("playtest first-light --runs 12 --bot reckless --set complications.rain.weight=0 -o runs.csv");
    says(&report["never_fired"], &["\"rain\"", "travel.gallop"]);
    assert!(
        !["travel.enter", "check.dice", "\"pit\""]
            .iter()
            .any(|id| report["never_fired"].to_string().contains(id))
    );
    let sheet = here.read("runs.csv");
    let rows: Vec<Vec<_>> = sheet.lines().skip(1).map(|row| row.split(',').collect()).collect();
    let fastest = rows.iter().filter(|row| row[3] == "true").min_by_key(|row| row[5]).unwrap();
    is!(report["seeds"]["fastest"].to_string(), fastest[2]);
    is!(
        rows.iter().find(|row| report["seeds"]["worst"].as_u64() == row[2].parse().ok()).unwrap()[3],
        "false"
    );
}

#[test]
fn the_page_is_whole_keeps_names_as_text_and_gives_the_command_that_reproduces_it() {
    let (here, playtest) = folder();
    here.write("level.toml", one_roll().level().replace("Proving ground", "<b>Mine</b>"));
    let printed = here.ok(&format!(
        "{playtest} --runs 9 --seed 3 --set rest.camp.bonus=2 --sweep navigate.check.stamina=1 -o report.html"
    ));
    let page = here.read("report.html");
    says(&page, &["&lt;b&gt;Mine", "Where parties stray", "class=\"heat\"", "Corruption of one person"]);
    assert!(!page.contains("<b>Mine") && !page.contains("http") && !page.contains("NaN"));
    let command =
        page.split("<pre>sixmile ").nth(1).unwrap().split("</pre>").next().unwrap().replace("&#x27;", "");
    assert_eq!(here.ok(&command), printed);
}

#[test]
fn a_stopped_experiment_has_the_findings_of_its_first_seeds() {
    let (whole, stop) = (
        Experiment { threads: NonZero::new(3).unwrap(), ..experiment(one_roll().recipe(), 100_000) },
        AtomicBool::new(false),
    );
    let stopped =
        whole.run(&stop, |findings, _| stop.store(findings.runs() > 70, Ordering::Relaxed)).unwrap();
    assert!((71..5000).contains(&stopped.runs()));
    assert_eq!(stopped, finish(&Experiment { runs: stopped.runs(), ..whole }));
}

#[test]
#[cfg(unix)]
fn ctrl_c_reports_what_has_finished() {
    let (here, playtest) = folder();
    let mut command =
        here.command(&format!("{playtest} --runs 100000000 --sweep site.trade.food=2 --json -o runs.csv"));
    let child =
        command.stdout(std::process::Stdio::piped()).stderr(std::process::Stdio::piped()).spawn().unwrap();
    let is_filling = |file: std::fs::DirEntry| {
        file.file_name().to_string_lossy().starts_with('.') && file.metadata().unwrap().len() > 0
    };
    while !std::fs::read_dir(here.path("")).unwrap().flatten().any(is_filling) {
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    assert!(
        std::process::Command::new("sh")
            .args(["-c", &format!("kill -INT {}", child.id())])
            .status()
            .unwrap()
            .success()
    );
    let output = child.wait_with_output().unwrap();
    says(String::from_utf8_lossy(&output.stderr), &["Stopped after"]);
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(json!((here.read("runs.csv").lines().count() - 1) / 2), report["runs"]);
}

#[test]
fn bad_input_is_refused_before_any_game_is_played() {
    let here = Scratch::new();
    here.ok("run first-light --days 1 --save trip.json");
    for (flags, why) in [
        ("--sweep navigate.check.base_dificulty=4", "`navigate.check.base_difficulty`"),
        ("--sweep navigate.check.base_difficulty=4,99", "0 to 20"),
        ("--sweep navigate.check.base_difficulty", "KEY=A,B,C"),
        ("--sweep site.trade.food=1..900", "at most 400"),
        ("--sensitivity=nvigate", "`navigate."),
        ("-o report.pdf", ".html, .json or .csv"),
        ("-o nowhere/report.html", "no such folder"),
        ("-o trip.json", "this is a save"),
    ] {
        here.fails(&format!("playtest first-light --runs 100000000 {flags}"), &[why]);
    }
}

#[test]
fn another_crates_bot_plays_and_its_illegal_order_is_named() {
    struct Only(Order);
    impl Bot for Only {
        fn decide(&self, _: &Known, _: &mut Stream) -> Order {
            self.0.clone()
        }
    }
    let with = |order| Experiment {
        bot: Arc::new(Only(order)),
        seed: 8,
        last_dawn: 3,
        ..experiment(ground().at("town").recipe(), 2)
    };
    is!(finish(&with(Order::Camp)).tallies[0].games_by(|run| format!("{} {}", run.cause(), run.days)), { "undecided 3": 2 });
    says(
        with(Order::Rekindle).run(&AtomicBool::new(false), |_, _| ()).unwrap_err(),
        &["seed 8", "dark Tower"],
    );
}

#[test]
fn the_careful_bot_adapts_its_marches_to_the_rules_in_force() {
    let first_march = |setting: &str| {
        let mut game = ground().key("goal.reach", "'0501'").set("travel.speed.base=20").set(setting).begin();
        sixmile::playtest::play(&mut game.game, &sixmile::playtest::Careful, 2).unwrap();
        game.wrote("travel.pace", "route")[0].as_array().unwrap().len()
    };
    let marches =
        ["navigate.check.complexity_per_hex=0", "navigate.check.base_difficulty=5", "travel.enter.stamina=3"]
            .map(first_march);
    assert!(marches.is_sorted_by(|a, b| a > b), "{marches:?}");
}

#[test]
fn adapting_beats_the_best_habit() {
    let wins = |bot: &str| {
        finish(&Experiment {
            bot: bot.parse::<BotName>().unwrap().bot(),
            ..experiment(shipped("far-west"), 60)
        })
        .tallies[0]
            .win_rate()
            .value
    };
    let (careful, habit) = (wins("careful"), wins("habit"));
    assert!(careful > habit + 0.1, "{careful} against {habit}");
}
