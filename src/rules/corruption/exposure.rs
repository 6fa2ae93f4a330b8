//! When the tests fall due: for ground crossed, company kept, and corruption's own growth.

use smallvec::SmallVec;

use super::{
    Cause, Modifiers, Signs,
    symptoms::Show,
    trial::{Souls, Trial},
};
use crate::{
    content::{Feature, Shade},
    rules::{board::Hexes, day::Position, prelude::*, scene::Apply, site::Shelter},
};

rule! {
    /// the Shadow, its creatures and Dark spells call for tests.
    Exposure = "corruption.exposure" {
        /// The ranks that a failure gives.
        ranks: 0..=50,
        /// The DTN for long travel close to the Wall.
        wall_dtn: 1..=40,
        /// The days spent in the Wall's lands between tests.
        wall_days: 1..=365,
        /// How many hexes from the Wall its lands reach.
        wall_range: 0..=20,
        /// The DTN for being near a Shadow creature.
        creature_dtn: 1..=40,
        /// The DTN for a day in the Shadow's edge.
        edge_dtn: 1..=40,
        /// The DTN for a serious wound from a Shadow creature.
        wound_dtn: 1..=40,
        /// The DTN for a day in the Shadow's heart.
        heart_dtn: 1..=40,
        /// The DTN for a day of keeping up a Dark spell.
        spell_dtn: 1..=40,
    }
    /// corruption passes between companions.
    Contagion = "corruption.contagion" {
        /// The DTN.
        dtn: 1..=40,
        /// The days between tests.
        days: 1..=365,
        /// The level of a carrier beside whom the test is daily.
        daily_level: 1..=6,
        /// The shift gained outside the Shadow.
        outside: 0..=10,
    }
    /// anyone with a rank tests against its growing.
    Weekly = "corruption.weekly" {
        /// The days between tests.
        days: 1..=365,
        /// The DTN at level 1.
        dtn_1: 1..=40,
        /// The DTN at level 2.
        dtn_2: 1..=40,
        /// The DTN at level 3.
        dtn_3: 1..=40,
        /// The DTN at level 4.
        dtn_4: 1..=40,
        /// The flips gained by treatment on consecrated ground.
        treatment: 0..=10,
        /// The flips lost in the Shadow's heart.
        heart: 0..=10,
        /// The ranks that a failure gives.
        ranks: 0..=50,
    }
}

/// The tests to come, which follow from where the party has been and so are no secret.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Outlook {
    /// The deepest Shadow touched since dawn, outside Towers.
    pub worst: Shade,
    /// The day of the next weekly test against growth.
    #[serde(deserialize_with = "crate::content::count")]
    pub growth_day: i32,
    /// The day of the next weekly test against companions.
    #[serde(deserialize_with = "crate::content::count")]
    pub contagion_day: i32,
}

impl Known {
    /// The Shadow that a party on this hex is exposed to.
    pub fn exposure_on(&self, hex: HexId) -> Shade {
        if self.atlas.has(hex, Feature::Tower) { Shade::Clear } else { self.atlas.shade(hex) }
    }

    /// The DTN of the test at dawn, for a day whose worst ground is this.
    pub fn ground_test(&self, worst: Shade) -> Option<Dtn> {
        let rule = self.rule::<Exposure>();
        let dtn = match worst {
            Shade::Clear => None,
            Shade::Edge => Some(rule.edge_dtn),
            Shade::Heart => Some(rule.heart_dtn),
        };
        dtn.map(Dtn).filter(|_| self.rules.has::<Exposure>())
    }
}

/// Time spent in the Wall's lands. It is secret, as the party may not have seen the Wall.
#[derive(Resource, Debug, Default, Serialize, Deserialize)]
pub(super) struct WallLands {
    today: bool,
    /// The days spent there since the last test for it.
    #[serde(deserialize_with = "crate::content::count")]
    days: i32,
}

pub(super) fn start_the_weeks(known: Res<Known>, mut outlook: ResMut<Outlook>) {
    outlook.growth_day = 1 + known.rule::<Weekly>().days;
    outlook.contagion_day = 1 + known.rule::<Contagion>().days;
}

/// Notes the ground that the party has just entered, or starts the day on.
pub(super) fn touch_ground(
    here: Res<Position>,
    known: Res<Known>,
    hexes: Hexes,
    mut outlook: ResMut<Outlook>,
    mut wall: ResMut<WallLands>,
) {
    outlook.worst = outlook.worst.max(known.exposure_on(here.0));
    let mut near = known.atlas.grid().around(here.0, known.rule::<Exposure>().wall_range);
    wall.today = wall.today
        || !known.atlas.has(here.0, Feature::Tower)
            && near.any(|near| hexes.ground(near).is_some_and(|ground| ground.wall));
}

pub(super) fn expose(apply: Res<Apply>, known: Res<Known>, mut souls: Souls, mut table: Table) {
    let Effect::Exposure { dtn, ranks } = apply.effect else { return };
    let rule = known.rule::<Exposure>();
    let trial = Trial::new(
        Cause::Contact,
        dtn.map_or(rule.creature_dtn, |dtn| *dtn),
        ranks.map_or(rule.ranks, |ranks| *ranks),
    );
    for who in apply.members(&known).filter(|_| !known.atlas.has(known.hex, Feature::Tower)) {
        souls.test(&known, who, trial, &mut table);
    }
}

pub(super) fn test_at_dawn(
    known: Res<Known>,
    outlook: Res<Outlook>,
    wall: Res<WallLands>,
    mut souls: Souls,
    mut table: Table,
) {
    let rule = known.rule::<Exposure>();
    let trial = |cause, dtn| Trial::new(cause, dtn, rule.ranks);
    let sheltered = known.atlas.has(known.hex, Feature::Tower);
    if sheltered {
        table.note(Shelter::ID, Event::Sheltered);
    }
    // Ranks gained this dawn count from the next.
    let levels: SmallVec<_, 8> = known
        .members
        .iter()
        .map(|who| (who, souls.ranks(who.id)))
        .filter(|(_, ranks)| ranks.0 > 0)
        .map(|(who, ranks)| (who, ranks.level(&known.rules)))
        .collect();
    for who in &known.members {
        let cause = if outlook.worst == Shade::Heart { Cause::Heart } else { Cause::Edge };
        let ground = [
            known.ground_test(outlook.worst).map(|dtn| trial(cause, dtn.0)),
            (wall.today && wall.days + 1 >= rule.wall_days).then(|| trial(Cause::Wall, rule.wall_dtn)),
        ];
        let others = [
            (who.sustained.today || !who.sustained.spells.is_empty())
                .then(|| trial(Cause::DarkSpell, rule.spell_dtn)),
            who.health.shadow_wound.then(|| trial(Cause::Wound, rule.wound_dtn)),
            contagion(&known, &outlook, who, &levels),
            levels
                .iter()
                .find(|(carrier, _)| carrier.id == who.id)
                .and_then(|&(_, level)| growth(&known, &outlook, who, level)),
        ];
        for trial in ground.into_iter().chain(others.into_iter().filter(|_| !sheltered)).flatten() {
            souls.test(&known, who, trial, &mut table);
        }
    }
    table.then(Show);
}

/// The one test, if any is due, against all the other carriers in the party.
fn contagion(known: &Known, outlook: &Outlook, who: &Member, levels: &[(&Member, i32)]) -> Option<Trial> {
    let rule = known.rule::<Contagion>();
    let outside = known.atlas.shade(known.hex) == Shade::Clear;
    if outside && known.atlas.ground(known.hex)?.safe {
        return None;
    }
    let weekly = known.clock.now.day() >= outlook.contagion_day;
    let mut carriers = levels
        .iter()
        .filter(|&&(other, level)| other.id != who.id && (weekly || level >= rule.daily_level))
        .peekable();
    carriers.peek()?;
    let knowing = carriers.all(|(carrier, _)| carrier.signs.exposed);
    let shift = i32::from(outside) * rule.outside + i32::from(knowing) * known.rule::<Modifiers>().knowing;
    Some(Trial { shift, ..Trial::new(Cause::Companion, rule.dtn, known.rule::<Exposure>().ranks) })
}

fn growth(known: &Known, outlook: &Outlook, who: &Member, level: i32) -> Option<Trial> {
    let rule = known.rule::<Weekly>();
    let dtn =
        *[rule.dtn_1, rule.dtn_1, rule.dtn_2, rule.dtn_3, rule.dtn_4].get(usize::try_from(level).ok()?)?;
    let flips = i32::from(who.signs.cared_for) * rule.treatment
        - i32::from(known.atlas.shade(known.hex) == Shade::Heart) * rule.heart;
    (known.clock.now.day() >= outlook.growth_day)
        .then_some(Trial { flips, ..Trial::new(Cause::Growth, dtn, rule.ranks) })
}

pub(super) fn turn_the_day(
    known: Res<Known>,
    mut outlook: ResMut<Outlook>,
    mut wall: ResMut<WallLands>,
    mut signs: Query<&mut Signs>,
) {
    let today = known.clock.now.day();
    let new_week = today >= outlook.growth_day;
    for mut signs in signs.iter_mut().filter(|signs| signs.cleansed || signs.cared_for) {
        signs.cleansed = false;
        signs.cared_for &= !new_week;
    }
    let next = |due: i32, days: i32| if today < due { due } else { due + days * ((today - due) / days + 1) };
    *outlook = Outlook {
        growth_day: next(outlook.growth_day, known.rule::<Weekly>().days),
        contagion_day: next(outlook.contagion_day, known.rule::<Contagion>().days),
        worst: Shade::Clear,
    };
    *wall = WallLands {
        today: false,
        days: (wall.days + i32::from(wall.today)) % known.rule::<Exposure>().wall_days,
    };
}
