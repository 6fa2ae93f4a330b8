//! A rule from outside the crate: frost builds up over nights in the open, and tests everyone's endurance.
//!
//! Run it with `cargo run --example frost`.

use sixmile::{
    content::{Aspect, Recipe, Source},
    playtest::{self, Careful},
    rules::{
        Expedition, Game, RulePlugins,
        day::Dawn,
        prelude::*,
        stamina::{Pay, Reserve},
    },
};

rule! {
    /// nights in the open take Stamina.
    Frost = "weather.frost" {
        /// The DTN after one night in the open. Each further night adds 1.
        dtn: 1..=40,
        /// The Stamina that a failure takes.
        stamina: 0..=5,
    }
}

/// The rule's values and its page in the rulebook. `--set` and rules files can override them.
const CONTENT: &str = r#"
weather.frost = { dtn = 11, stamina = 1 }

[rulebook."weather.frost"]
title = "Frost"
text = "Whoever wakes in the open checks External Endurance, from DTN {dtn}, or pays {stamina} Stamina."
"#;

/// The nights since the party last slept under a roof.
#[derive(Resource, Default, Serialize, Deserialize)]
struct ColdNights(i32);

struct FrostPlugin;

impl Plugin for FrostPlugin {
    fn build(&self, app: &mut App) {
        app.add_rule::<Frost>().add_content("frost.toml", CONTENT).add_state::<ColdNights>("frost").answer(
            during::<Dawn>(),
            RuleSet::Extra,
            bite,
        );
    }
}

fn bite(known: Res<Known>, mut nights: ResMut<ColdNights>, mut table: Table) {
    nights.0 = if known.in_comfort() { 0 } else { nights.0 + 1 };
    let rule = known.rule::<Frost>();
    for who in known.able().filter(|_| nights.0 > 0) {
        let flip = known.flip(who, None, Aspect::ExternalEndurance, Dtn(rule.dtn + nights.0 - 1));
        let check = table.roll(Frost::ID, flip);
        let tale = if check.passed() {
            "{who} stamps the frost off."
        } else {
            table.then(Pay {
                who: who.id,
                reserve: Reserve::Stamina,
                amount: rule.stamina,
                rule: Frost::ID.into(),
            });
            "{who} wakes stiff with cold."
        };
        table.note(Frost::ID, Event::Tale { title: None, tale: tale.into() }).about(who).check(check);
    }
}

/// A bot's first week of `first-light`, as the frost tells it.
fn frosty_week(settings: &[&str]) -> Result<Vec<String>, Box<dyn std::error::Error>> {
    let mut game = Game::new((RulePlugins, FrostPlugin));
    let files = settings.iter().fold(Recipe::of(Source::level("first-light")?), |files, one| files.with(one));
    let scenario = files.load(game.manifest())?;
    game.begin(&scenario, 7);
    playtest::play(&mut game, &Careful, 8)?;
    let frost = game.journal().iter().filter(|entry| &*entry.rule == Frost::ID);
    Ok(frost.map(|entry| format!("Day {}: {}", entry.clock.day(), entry.text())).collect())
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("{}", frosty_week(&[])?.join("\n"));
    Ok(())
}

#[test]
fn the_rule_plays_and_its_values_can_be_set() -> Result<(), Box<dyn std::error::Error>> {
    let (mild, bitter) =
        (frosty_week(&["weather.frost.dtn=1"])?.concat(), frosty_week(&["weather.frost.dtn=40"])?.concat());
    assert!(mild.contains("stamps the frost off") && !mild.contains("Stamina"));
    assert!(bitter.contains("−1 Stamina") && !bitter.contains("stamps the frost off"));
    Ok(())
}
