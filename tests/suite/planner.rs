//! The route planner.

use serde_json::Value;
use sixmile::{content::Pace, rules::travel::Planner};

use crate::support::{Ground, Scratch, ground, is, says};

/// A folder with the level, and the rules that hold its party.
fn folder(ground: &Ground) -> Scratch {
    let here = Scratch::new();
    here.write("ground.toml", ground.level()).write("sheets.toml", ground.recipe().rules[0].text());
    here
}

fn route(ground: &Ground, arguments: &str) -> Value {
    folder(ground).json(&format!("route ground.toml {arguments} --rules sheets.toml"))
}

fn column(list: &Value, field: &str) -> Vec<Value> {
    list.as_array().unwrap().iter().map(|row| row[field].clone()).collect()
}

#[test]
fn the_route_has_the_least_density_even_when_it_is_longer() {
    let over = route(&ground().terrain(".h."), "0512 0510");
    is!(
        (&over["path"], &over["density"], &over["miles"], &over["days"]),
        [["0512", "0511", "0510"], 5, 12, 1]
    );
    let round = route(&ground().terrain(".m."), "0512 0510");
    is!((&round["density"], &round["miles"]), [6, 18]);
    let by_road = route(&ground().terrain(".m.").key("map.roads", "['0512 0510']"), "0512 0510");
    is!(by_road["density"], 2);
}

#[test]
fn the_itinerary_is_what_the_game_then_plays() {
    let level = ground().charted().key("map.roads", "['0501 0514']").set("rest.camp.bonus=0");
    let plan = route(&level, "0512 0501");
    let mut game = level.begin();
    let way = game.known().route(&[crate::support::hex("0501")], false).unwrap();
    is!(Planner::new(game.known()).days_over(&way, Pace::Normal), plan["days"]);
    for day in plan["itinerary"].as_array().unwrap() {
        let hexes: Vec<_> = day["hexes"].as_array().unwrap().iter().filter_map(Value::as_str).collect();
        let woke = game.known().clock.now;
        game.give(&format!("march {}", hexes.join(" ")));
        let least = game.stamina().into_iter().min();
        is!(
            (game.known().clock.now - woke, least, game.known().hex),
            [day["seconds"], day["stamina"], day["camp"]]
        );
        is!(30 - game.camp(1).holds(sixmile::content::Good::Food), day["food"]);
    }
    is!((game.known().hex, game.injuries(), &plan["days"]), ["0501", [0, 0, 0], 3]);
}

#[test]
fn the_paces_stand_side_by_side_and_the_days_list_their_odds_and_tests() {
    let level = ground().shade("..+#").paint("0411 0611 0410 0610 0409 0609 0412 0612", '~');
    let plan = route(&level, "0512 0509 --pace stealth");
    is!(
        (column(&plan["paces"], "pace"), column(&plan["paces"], "seconds")),
        [["stealth", "normal", "rush"], [3 * 13_824, 3 * 6912, 3 * 5760]]
    );
    is!(column(&plan["itinerary"], "tests"), [[{ "against": "edge", "dtn": 9 }], [{ "against": "heart", "dtn": 15 }]]);
    let holds = Scratch::new().json("odds dice --pool 6 --difficulty 7 --complexity 2")["probability"]
        .as_f64()
        .unwrap();
    assert!((plan["itinerary"][0]["strays"].as_f64().unwrap() + holds - 1.0).abs() < 1e-9);
}

#[test]
fn waypoints_are_passed_in_order_and_rings_agree_with_routes() {
    is!(route(&ground(), "0512 0510 0511")["path"], ["0512", "0511", "0510", "0511"]);
    let level = ground().terrain(".ffm.hh");
    let rings = &route(&level, "0512 0511 --rings 3")["rings"];
    for days in 1..=3 {
        let furthest = rings[days.to_string()][0].as_str().unwrap();
        is!(route(&level, &format!("0512 {furthest}"))["days"], days);
    }
}

#[test]
fn an_unreachable_goal_says_why() {
    let here = folder(&ground().paint("0102 0201", '~').paint("0505", 'm'));
    for (goal, why) in
        [("0102", "is water"), ("0101", "cut off"), ("4040", "not on the map"), ("Nowhere", "no site")]
    {
        here.fails(&format!("route ground.toml 0512 {goal} --rules sheets.toml"), &[why]);
    }
    here.write("carters.toml", "members = ['ash']\nsupplies.wagon = 1");
    here.fails("route ground.toml 0512 0505 --rules sheets.toml --party carters.toml", &["wagon"]);
    says(here.ok("route first-light ferrow 0306"), &["Ferrow → Rook Tower", "Stealth", "edge 9"]);
}

#[test]
fn nobody_strays_from_a_road_that_is_yet_to_be_seen() {
    let plan = route(&ground().key("map.roads", "['0501 0514']"), "0512 0505");
    is!(column(&plan["itinerary"], "strays"), [0.0, 0.0]);
}

#[test]
fn a_router_that_goes_on_from_its_last_search_finds_ways_as_cheap_as_dijkstras() {
    use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
    use sixmile::{
        content::{Draft, Grid, HexId, HexMap, Layout, Recipe, Source},
        rules::{
            Expedition, Game,
            referee::Secrets,
            travel::{Measure, Router},
        },
    };
    let (mut dice, mut game) = (Xoshiro256PlusPlus::seed_from_u64(3), Game::default());
    for &layout in Layout::ALL {
        let grid = Grid { layout, ..Grid::new(13, 10) };
        let symbols = HexMap::from_fn(grid, |hex| {
            ['.', 'h', 'f', '~', '_'][dice.random_range(0..if hex == grid.first { 1 } else { 5 })]
        });
        let level = Source::new("random", &Draft::new("Random", &symbols).to_string());
        game.begin(&Recipe::of(level).load(game.manifest()).unwrap(), 0);
        let (known, mut router) = (Secrets::whole_map(&mut game), Router::default());
        let cost = |hex: HexId| ".hf".find(*symbols.get(hex)?).map(|place| place + 2);
        let steps = |&hex: &HexId| grid.neighbours(hex).filter_map(|next| Some((next, cost(next)?)));
        for from in grid.hexes().filter(|&hex| cost(hex).is_some()).step_by(9) {
            let cheapest = pathfinding::prelude::dijkstra_all(&from, steps);
            for to in grid.hexes().filter(|&to| to != from) {
                let way = router.way(&known, from, to, Measure::Density);
                let paid = way.as_ref().map(|way| way.iter().map(|&hex| cost(hex).unwrap()).sum());
                assert_eq!(paid, cheapest.get(&to).map(|best| best.1), "{layout} {from} {to}");
                let whole: Vec<_> = [from].into_iter().chain(way.unwrap_or_default()).collect();
                assert!(whole.windows(2).all(|step| grid.distance(step[0], step[1]) == 1));
            }
        }
    }
}
