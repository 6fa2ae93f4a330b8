//! The game master's word: a table's journey set down as it went, with no rolls.

use super::{
    board::Hexes,
    day::{Sleep, Start, Wake},
    prelude::*,
    site::TakeStock,
    travel::{Crossing, Enter, March},
};
use crate::content::Pace;

/// Resolves [`Told`].
pub struct ToldPlugin;

impl Plugin for ToldPlugin {
    fn build(&self, app: &mut App) {
        app.add_rule::<Record>().add_step::<Told>("told").answer(during::<Told>(), RuleSet::Referee, heed);
    }
}

rule! {
    /// a table's journey stands as it is told.
    Record = "game.record" {}
}

/// While this exists the journey is a table's, which no goal ends.
#[derive(Resource)]
pub struct AtTheTable;

/// Something that is so because the game master says it is.
#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Told {
    /// The party wakes on this day.
    Day(i32),
    /// It goes on at this pace.
    Pace(Pace),
    /// It enters this hex.
    Step(HexId),
    /// It makes camp.
    Camp,
    /// Something worth writing down.
    Note(Text),
    /// The game's files have been edited.
    Amended,
}

fn heed(told: Res<Told>, known: Res<Known>, hexes: Hexes, march: Option<ResMut<March>>, mut table: Table) {
    match *told {
        Told::Day(day) => {
            let at = Seconds::days(day - 1) + Seconds::hours(known.rule::<Sleep>().wake_hour);
            table.then(Wake { at, slept: at - known.clock.now });
        }
        Told::Pace(pace) => march.into_iter().for_each(|mut march| march.pace = pace),
        Told::Step(hex) => step(hex, &known, &hexes, &mut table),
        Told::Camp => {
            table.clock.camped = true;
            let camped = Event::Camped { place: known.place_name(known.hex), comfort: known.in_comfort() };
            table.note(Sleep::ID, camped);
        }
        Told::Note(ref note) => _ = table.note(Record::ID, Event::Note { note: note.clone() }),
        Told::Amended => _ = table.note(Start::ID, Event::Amended),
    }
}

fn step(hex: HexId, known: &Known, hexes: &Hexes, table: &mut Table) {
    let Some(ground) = hexes.ground(hex) else { return };
    let Some((_, biome)) = known.rules.biome(ground.biome) else { return };
    let grid = known.atlas.grid();
    let (distance, side) = (grid.distance(known.hex, hex), grid.side_towards(known.hex, hex));
    let crossing = side.and_then(|side| known.cross(side, ground));
    let fault = match (crossing, side, biome.passable()) {
        (Some(_), ..) => None,
        (None, _, None) => Some(Refusal::Impassable(hex, biome.title.to_lowercase()).to_string()),
        (None, Some(_), _) => Some(format!("a wagon cannot enter {hex} off the road")),
        (None, None, _) => Some(format!("{hex} does not touch {}: it is {distance} hexes away", known.hex)),
    };

    // However far the party is said to go, it gets there on the day that the notes give.
    let midnight = Seconds::days(known.clock.woke.day()) - Seconds::minutes(1);
    let arrival = known.clock.now + Seconds(known.hex_time(known.march.pace).0 * i64::from(distance));
    let late = (arrival > midnight && known.clock.now < midnight)
        .then(|| format!("the party could not reach {hex} before midnight"));
    (table.position.0, table.clock.now) = (hex, arrival.min(midnight));

    let bare = Crossing { density: biome.passable().unwrap_or_default(), road: false, ford: false };
    let Crossing { density, road, ford } = crossing.unwrap_or(bare);
    table.note(Enter::ID, Event::Entered { biome: biome.title.clone(), density, road, ford, stamina: 0 });
    for why in fault.into_iter().chain(late) {
        table.note(Record::ID, Event::Overruled { why: why.into() });
    }
    table.then(TakeStock);
}
