//! The real window. Run these with `cargo test --test suite window:: -- --ignored`.

use serde_json::json;
use sixmile::{
    journey::{Act, Save},
    rules::{Event, combat::Beat},
};

use crate::support::{Desk, Point, Ran, hex, is, says};

/// The corner of the gold button under the map, and of Continue on the title screen.
const ACTION: Point = (1000, 675);
const CONTINUE: Point = (950, 160);
/// The careful bot in the menu, and the corner of Run in the lab.
const CAREFUL_BOT: Point = (545, 257);
const RUN: Point = (715, 690);

/// Where a hex is drawn, this many columns east and half rows south of a party in the middle of the map.
fn beside(columns: isize, half_rows: isize) -> Point {
    (680_usize.saturating_add_signed(60 * columns), 345_usize.saturating_add_signed(half_rows * 346 / 10))
}

/// Charted plains around 1515, with a lake in an odd column and one in an even column.
fn desk() -> Desk {
    let mut rows = vec![".".repeat(30); 30];
    rows[15].replace_range(14..15, "~");
    rows[13].replace_range(15..16, "~");
    let desk = Desk::new();
    let level = format!(
        "name = 'Flat'\nstart = '1515'\nmap.charted = ['1510 1520']\nmap.terrain = '''\n{}'''",
        rows.join("\n")
    );
    desk.here.write("flat.toml", level).write("rules.toml", "");
    desk
}

fn hexes_entered(save: &Save) -> Vec<String> {
    let entered = save.journal.iter().filter(|entry| matches!(entry.event, Event::Entered { .. }));
    entered.map(|entry| entry.hex.to_string()).collect()
}

fn is_blue(desk: &Desk, (x, y): Point) -> bool {
    // Each of these is just inside one corner of the hex.
    [(x - 32, y), (x + 32, y), (x - 15, y + 28), (x + 15, y + 28)].into_iter().all(|at| {
        let [red, green, blue] = desk.pixel(at);
        // The title screen's violet has more blue than red too.
        blue > red && green > red
    })
}

#[test]
#[ignore = "it needs Xvfb"]
fn a_day_is_played_by_mouse_and_goes_on_after_the_game_is_killed() {
    let mut desk = desk();
    desk.open("play flat.toml --seed 1 --without complications");
    desk.wait("tiles that lie on their hexes", |desk| {
        is_blue(desk, beside(0, 2)) && is_blue(desk, beside(1, -1))
    });
    assert!(!is_blue(&desk, beside(1, 1)));

    desk.click(beside(0, -4));
    desk.click_gold(ACTION);
    let marched = desk.saved("flat-1", |save| !save.record.orders.is_empty());
    is!((&marched.record.orders, hexes_entered(&marched)), [["march 1514 1513"], ["1514", "1513"]]);
    is!(
        marched.record.frames.last().unwrap().party[0].stamina,
        marched.record.frames[0].party[0].stamina - 2
    );
    desk.click_gold(ACTION);
    desk.saved("flat-1", |save| save.day == 2);

    desk.open("");
    desk.click_gold(CONTINUE);
    desk.wait("the map", |desk| is_blue(desk, beside(0, 6)));
    desk.press("w");
    desk.click_gold(ACTION);
    desk.saved("flat-1", |save| hexes_entered(save).len() == 3);
    says(desk.here.ok("replay data/autosaves/flat-1.json --verify"), &["no difference in 3 orders"]);
}

#[test]
#[ignore = "it needs Xvfb"]
fn a_route_forgets_the_waypoints_passed_in_one_frame_and_is_still_picked_after_continue() {
    let mut desk = desk();
    std::fs::create_dir_all(desk.here.path("data")).unwrap();
    desk.here.write("data/settings.json", r#"{"tempo": "instant", "hints": false}"#);
    desk.open("play flat.toml --seed 1 --without complications");
    desk.wait("the map", |desk| is_blue(desk, beside(0, 2)));
    desk.click(beside(0, -2));
    desk.wait("the march", |desk| desk.is_gold(ACTION));
    desk.hold("shift");
    desk.and_see(|desk| desk.click(beside(-7, -7)));
    desk.release("shift");
    desk.click_gold(ACTION);
    let marched = desk.saved("flat-1", |save| !save.record.orders.is_empty());
    assert!(hexes_entered(&marched).len() > 1 && hexes_entered(&marched)[0] == "1514");
    is!(marched.waypoints, ["0811"]);

    desk.open("");
    desk.click_gold(CONTINUE);
    desk.click_gold(ACTION);
    desk.saved("flat-1", |save| save.day == 2);
    desk.click_gold(ACTION);
    desk.saved("flat-1", |save| hexes_entered(save).len() > hexes_entered(&marched).len());
}

#[test]
#[ignore = "it needs Xvfb"]
fn a_changed_file_is_offered_and_a_broken_one_stops_nothing() {
    let mut desk = desk();
    desk.open("play flat.toml --rules rules.toml --without complications");
    desk.wait("the map", |desk| is_blue(desk, beside(0, 2)));
    let notice = |desk: &Desk| desk.pixel((960, 64)) == [0x21, 0x1a, 0x17];
    desk.here.write("rules.toml", "rest.sleep.wake_hour = 99");
    desk.wait("the error", notice);
    desk.press("c");
    is!(desk.saved("flat-1", |save| save.day == 2).record.orders, ["camp"]);

    desk.press("F4");
    desk.wait("the error to go", |desk| !notice(desk));
    desk.here.write("rules.toml", "rest.sleep.wake_hour = 9");
    desk.wait("the offer", notice);
    desk.press("F5");
    desk.saved("flat-1", |save| matches!(save.record.orders.last(), Some(Act::Amended { .. })));
    desk.press("c");
    is!(desk.saved("flat-1", |save| save.day == 3).journal.last().unwrap().clock.time_of_day(), "09:00");
}

#[test]
#[ignore = "it needs Xvfb"]
fn a_damaged_autosave_is_left_alone_and_the_one_before_is_offered() {
    let mut desk = desk();
    std::fs::create_dir_all(desk.here.path("data/autosaves")).unwrap();
    desk.here.write("orders", "camp").ok(
        "run flat.toml --without complications --orders orders --save data/autosaves/flat-1.json.previous",
    );
    desk.here.write("data/autosaves/flat-1.json", "{ cut");
    desk.open("");
    desk.click_gold(CONTINUE);
    desk.wait("the reason", |desk| desk.pixel((440, 64)) == [0x21, 0x1a, 0x17]);
    desk.press("F5");
    desk.wait("the map", |desk| is_blue(desk, beside(0, 2)));
    desk.press("c");
    desk.saved("flat-2", |save| save.day == 3);
    assert_eq!(desk.here.read("data/autosaves/flat-1.json"), "{ cut");
}

#[test]
#[ignore = "it needs Xvfb"]
fn the_viewer_plays_on_from_an_earlier_day() {
    let mut desk = desk();
    desk.here
        .write("orders", "camp\nmarch 1514\ncamp")
        .ok("run flat.toml --without complications --orders orders --save trip.json");
    desk.open("replay trip.json");
    desk.wait("the map", |desk| is_blue(desk, beside(0, 4)));
    desk.press("Page_Up");
    desk.wait("the timeline to go back", |desk| desk.pixel((816, 683))[0] < 100);
    desk.click_gold((680, 745));
    desk.wait("the party back at the start", |desk| {
        is_blue(desk, beside(0, 2)) && desk.pixel((680, 745))[0] < 100
    });
    desk.press("c");
    let again = desk.saved("flat-1", |save| save.day == 3);
    is!((&again.record.orders, &again.record.other_trail), [["camp", "camp"], ["1515", "1514"]]);
}

#[test]
#[ignore = "it needs Xvfb"]
fn a_tables_journey_is_recorded_by_clicks_with_undo() {
    let mut desk = desk();
    desk.here.write("notes", "day 1: \"Off\"").ok("record flat.toml notes -o table.json");
    desk.open("play table.json");
    // This screen has no party panel, and a lower one under the map.
    let (x, y) = (555, 378);
    desk.wait("the map", |desk| is_blue(desk, (x, y + 69)));
    desk.click((x, y - 69));
    is!(
        desk.saved("flat-1", |save| !hexes_entered(save).is_empty()).record.frames.last().unwrap().hex,
        hex("1514")
    );
    desk.hold("ctrl");
    desk.press("z");
    desk.saved("flat-1", |save| hexes_entered(save).is_empty());
}

#[test]
#[ignore = "it needs Xvfb"]
fn with_no_graphics_driver_a_plain_message_points_to_the_other_commands() {
    let desk = desk();
    let ran = Ran::of(
        desk.command("").env("WGPU_BACKEND", "vulkan").env("VK_ICD_FILENAMES", desk.here.path("none")),
    );
    says(&ran.err, &["no graphics driver", "sixmile run first-light"]);
    assert!(ran.code == Some(1) && !ran.err.contains("panic"), "{}", ran.err);
}

#[test]
#[ignore = "it needs Xvfb"]
fn the_game_can_be_handed_to_a_bot_and_taken_back() {
    let mut desk = desk();
    desk.open("play flat.toml --seed 1 --without complications");
    desk.wait("the map", |desk| is_blue(desk, beside(0, 2)));
    desk.press("F10");
    desk.wait("the menu", |desk| !is_blue(desk, beside(0, 2)));
    desk.click(CAREFUL_BOT);
    desk.saved("flat-1", |save| save.day >= 2);
    desk.click_gold(ACTION);
    // The bot never searches here, so the player's order is the last.
    desk.wait("the player's order", |desk| {
        desk.press("x");
        json!(desk.saved("flat-1", |_| true).record.orders.last()) == "search"
    });
}

#[test]
#[ignore = "it needs Xvfb"]
fn the_lab_saves_changed_rules_and_opens_a_run_that_plays_on() {
    let mut desk = desk();
    desk.here.write("short.toml", "map.terrain = '........'\ngoal.reach = '0801'\nname = 'Short'");
    desk.open("lab short.toml");
    let gold = |desk: &Desk| desk.is_gold(RUN);
    desk.wait("the lab", gold);
    // The first value is `check.dice.ten_bonus`.
    desk.and_see(|desk| desk.click((290, 285)));
    desk.click((640, 764));
    desk.wait("the rules file", |desk| desk.here.path("data/rules/rules-1.toml").exists());
    assert_eq!(desk.here.read("data/rules/rules-1.toml"), "check.dice.ten_bonus = 2\n");
    desk.click(RUN);
    desk.wait("the tabs", |desk| desk.pixel((945, 155))[0] > 200);
    desk.click((1150, 155));
    desk.wait("the games", |desk| desk.pixel((1112, 155))[0] > 200);
    desk.click((1250, 208));
    desk.click_gold((680, 745));
    desk.wait("the game", |desk| desk.pixel((680, 745))[0] < 100);
    desk.press("c");
    says(json!(desk.saved("short-1", |_| true).record.outset.files.rules), &["ten_bonus = 2"]);
}

#[test]
#[ignore = "it needs Xvfb"]
fn a_saved_fight_goes_on_by_hand_and_is_then_resolved() {
    let mut desk = desk();
    let level = "name = 'Den'\nmap.terrain = '...'\nsites = [{ name = 'Den', hex = '0101', kind = 'ruin', offers = ['in'] }]
        rules.offers.in = { label = 'Go in', effects = [{ fight = 'winter-pack' }] }";
    desk.here
        .write("den.toml", level)
        .write("orders", "visit in")
        .ok("run den.toml --orders orders --save den.json");
    desk.open("play den.json");
    let is_over = |save: &Save| {
        save.journal.iter().any(|entry| matches!(entry.event, Event::Skirmish(Beat::Ended { .. })))
    };
    desk.click_gold(ACTION);
    assert!(!is_over(&desk.saved("den-1", |save| save.record.orders.len() == 2)));
    desk.wait("the fight's end", |desk| {
        desk.press("v");
        is_over(&desk.saved("den-1", |_| true))
    });
    says(desk.here.ok("replay data/autosaves/den-1.json --verify"), &["no difference"]);
}

#[test]
#[ignore = "it needs Xvfb"]
fn the_editor_paints_undoes_and_saves_with_the_files_comments() {
    const WATER: Point = (196, 165);
    const UNDO: Point = (286, 23);
    const SAVE: Point = (405, 23);
    let (mut desk, text, middle) = (desk(), "name = 'Strip' # mine\nmap.terrain = \"...\"\n", (680, 380));
    desk.here.write("strip.toml", text);
    desk.open("edit strip.toml");
    desk.wait("the editor", |desk| desk.pixel((1000, 760))[0] > 200);
    desk.click(WATER);
    desk.wait("the tool", |desk| desk.pixel((WATER.0 - 30, WATER.1))[0] > 200);
    let wet = |desk: &Desk| desk.pixel(middle)[2] > desk.pixel(middle)[0];
    desk.click(middle);
    desk.wait("water", wet);
    desk.click(SAVE);
    desk.wait("the file", |desk| desk.here.read("strip.toml") == text.replace("...", ".~."));
    desk.click(UNDO);
    desk.wait("plains", |desk| !wet(desk));
    desk.click(SAVE);
    desk.wait("the file as it was", |desk| desk.here.read("strip.toml") == text);
}

#[test]
#[ignore = "it needs Xvfb"]
fn a_window_that_is_left_alone_sleeps_and_a_key_wakes_it() {
    let mut desk = desk();
    desk.open("play flat.toml --seed 1 --without complications");
    desk.wait("the map", |desk| is_blue(desk, beside(0, 2)));
    desk.wait("sleep", Desk::is_asleep);
    desk.press("c");
    desk.saved("flat-1", |save| save.day == 2);
    desk.wait("sleep again", Desk::is_asleep);
}

#[test]
#[ignore = "it needs Xvfb"]
fn the_keys_alone_reach_a_far_goal_and_call_at_a_place_on_the_way() {
    let mut desk = desk();
    let level =
        "name = 'Far'\nmap.terrain = '................'\nmap.charted = ['0101 1601']\ngoal.reach = '1601'\nstart = '0101'
        sites = [{ name = 'Pit', hex = '0301', kind = 'ruin', offers = ['in'] }]
        rules.offers.in = { label = 'Go in', who = 'leader', effects = [{ injury = 'sense' }] }";
    desk.here.write("far.toml", level);
    desk.open("play far.toml --seed 1 --without complications");
    let orders = |count| desk.saved("far-1", |save| save.record.orders.len() >= count).record.orders;
    desk.wait("a route to the goal", |desk| {
        desk.press("n");
        desk.is_gold(ACTION)
    });
    desk.press("space");
    is!(orders(1), ["march 0201 0301"]);
    desk.wait("the offer", |desk| {
        desk.press("v");
        desk.press("Return");
        desk.saved("far-1", |_| true).record.orders.len() > 1
    });
    desk.wait("the next day", |desk| {
        desk.press("space");
        desk.saved("far-1", |_| true).day > 1
    });
    is!(orders(5)[1..5], ["visit in", "march 0401 0501", "treat hesper", "camp"]);
}
