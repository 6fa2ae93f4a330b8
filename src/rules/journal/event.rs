//! The kinds of thing that can happen.

use crate::{
    content::{CheckSpec, Compass, Good, Pace, Spell, Status, Talent},
    rules::{
        combat::Beat,
        corruption::Cause,
        goal::{Ending, Outcome},
        harm::DamageDealt,
        party::{Down, Fate},
        prelude::*,
        stamina::Reserve,
        travel::Halt,
    },
};

/// What an entry records, beside its time, place, subject and check.
///
/// Another crate's rule tells its story with [`Event::Tale`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "snake_case")]
#[expect(missing_docs, reason = "`Entry::prose` puts each into words")]
pub enum Event {
    // Scenes. `{who}` in a tale stands for the entry's subject.
    Tale { title: Option<Text>, tale: Text },
    Encounter { title: Option<Text>, tale: Text },
    Tested { asked: CheckSpec },
    Chose { answer: Text },
    Delayed { minutes: i32 },
    Status { status: Status },
    Quirk { quirk: crate::content::Quirk },
    Supplies { good: Good, change: i32 },
    Artifact { artifact: Text, activated: bool },
    // Travel.
    Departed { to: Text, route: Vec<HexId>, pace: Pace, slowed: bool },
    Navigated { holds: bool },
    Veered { roll: u8, sides: u8, heading: Compass },
    Galloped,
    Entered { biome: Text, density: Density, road: bool, ford: bool, stamina: i32 },
    Halted { why: Halt },
    Overtime,
    Exhaustion { levels: i32, worse: bool },
    Tracked { warnings: i32 },
    Foraged { good: Good, amount: i32 },
    Rolled { roll: u8, at_most: i32 },
    SeenFirst { title: Text, creature: bool },
    TrapNoticed { trap: Text },
    TrapDodged { half: bool },
    // Sites.
    Sighted { site: Text, at: HexId },
    Surveyed { range: i32, charted: bool },
    Rumour { heard: Option<(Text, HexId)> },
    Searched { found: Option<Text> },
    Traded { ware: Text, count: i32, coin: i32 },
    Rekindled { tower: Text },
    // Stamina and rest.
    Reserve { reserve: Reserve, change: i32 },
    Overspent { reserve: Reserve },
    Rested { health: i32 },
    Camped { place: Text, comfort: bool },
    Fire,
    Cooked,
    Unfed,
    Woke,
    Starving,
    // Harm.
    Damaged { damage: DamageDealt },
    Recovered { health: i32 },
    Injured { talent: Talent, injury: Text },
    Treated { healer: Option<Text>, injury: Option<Text> },
    Healed { injury: Text },
    Fell { why: Down },
    Helped,
    Collapsed { town: Option<Text> },
    // Encounters and fights.
    Skirmish(Beat),

    // The party.
    Joined,
    NoRoom,
    Left { fate: Fate },
    // The Shadow.
    ShadowAdvanced { hexes: i32, overran: Vec<Text> },
    DarkSpell { spell: Spell, released: bool },
    Cleansed { caster: Text },
    Sensed { caster: Text, found: bool },
    Sheltered,
    Resisted { against: Cause },
    Ranks { ranks: i32, level: i32 },
    Marks { marked: bool, mutated: bool },
    Culprit,
    BurntOut,
    Revealed { ranks: i32, level: i32, peak: i32, since: Option<i32> },
    // The game.
    Note { note: Text },
    Overruled { why: Text },
    Amended,
    Refereed,
    Ended { outcome: Outcome, cause: Ending, place: Option<Text> },
}
