//! What one step from hex to hex costs. The march and its forecast both ask here.

use crate::{
    content::{Good, Ground, Pace, Side, Stat},
    rules::prelude::*,
};

rule! {
    /// entering a hex costs Stamina, and its Density counts against the day.
    Enter = "travel.enter" {
        /// The miles across a hex.
        miles: 1..=100,
        /// The Stamina that each member pays for a hex.
        stamina: 0..=10,
        /// The Density of a step along a road.
        road: 0..=20,
        /// The Density added by crossing a river off the road.
        river: 0..=20,
        /// The Density that previews assume of an unknown hex.
        assumed: 1..=20,
    }
    /// the Density that a day's march covers.
    TravelSpeed = "travel.speed" {
        /// Travel Speed, before the party's lowest Speed.
        base: 0..=100,
        /// The Stamina that each point of Density beyond it costs.
        stamina: 0..=10,
    }
    /// how long a hex takes.
    PaceRule = "travel.pace" {
        /// The seconds that a hex takes at normal pace.
        normal: 60..=86_400,
        /// The seconds that a hex takes at a rush.
        rush: 60..=86_400,
        /// The seconds that a hex takes in stealth, or when slowed.
        stealth: 60..=86_400,
        /// The flips that a rush costs on Notice.
        rush_notice: 0..=10,
        /// What a rush takes off Alertness.
        rush_alertness: 0..=10,
    }
    /// riders can take one hex at speed.
    Gallop = "travel.gallop" {
        /// What the time of that hex is divided by.
        divisor: 1..=10,
        /// The hours before the mounts can gallop again.
        recovery_hours: 0..=240,
    }
    /// a wagon carries much, and keeps to easy ground.
    Wagon = "travel.wagon" {
        /// The pounds that it carries.
        capacity: 0..=10_000,
        /// Its Speed, which is a walker's.
        speed: 1..=30,
        /// It enters this Density or more only by road.
        density: 1..=21,
    }
}

/// The ground that a step crosses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Crossing {
    /// What it counts against Travel Speed, and what brings complications.
    pub density: Density,
    /// Whether it follows a road.
    pub road: bool,
    /// Whether it fords a river.
    pub ford: bool,
}

/// One step of a march, with all that it costs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stride {
    /// The hex entered.
    pub hex: HexId,
    /// The ground crossed.
    pub crossing: Crossing,
    /// The Stamina that each walker and rider pays.
    #[serde(deserialize_with = "crate::content::count")]
    pub stamina: i32,
    /// The navigator, and what they pay on top.
    pub guide: Option<(MemberId, i32)>,
    /// How long it takes.
    pub time: Seconds,
    /// Whether it is taken at a gallop.
    pub gallop: bool,
}

/// The values that every step asks for, looked up once for a whole search.
#[derive(Clone, Copy)]
pub(super) struct Footing<'a> {
    known: &'a Known,
    rule: Enter,
    /// The Density that the party can enter only by road.
    too_rough: i32,
}

impl Footing<'_> {
    #[inline]
    fn cross(self, heading: Side, ground: Ground) -> Option<Crossing> {
        let (biome, behind) = (self.known.rules.biome(ground.biome)?.1.passable()?, heading.turned(3));
        if ground.road.has(behind) {
            return Some(Crossing { density: Density(self.rule.road), road: true, ford: false });
        }
        let ford = ground.river.any() && !ground.river.has(behind);
        let density = biome + Density(if ford { self.rule.river } else { 0 });
        (biome.0 < self.too_rough).then_some(Crossing { density, road: false, ford })
    }

    #[inline]
    pub fn crossing(self, heading: Side, hex: HexId) -> Option<Crossing> {
        match self.known.atlas.cell(hex)?.ground {
            Some(ground) => self.cross(heading, ground),
            None => Some(Crossing { density: Density(self.rule.assumed), road: false, ford: false }),
        }
    }
}

impl Stride {
    /// The Stamina that one member pays for it.
    pub fn cost_to(&self, who: MemberId) -> i32 {
        self.stamina + self.guide.filter(|&(guide, _)| guide == who).map_or(0, |(_, extra)| extra)
    }
}

impl Known {
    /// Whether the party has a wagon with it.
    pub fn has_wagon(&self) -> bool {
        self.supplies.of(Good::Wagon) > 0 && self.rules.has::<Wagon>()
    }

    /// Whether the party is slowed, by a status or by carrying someone.
    pub fn is_slowed(&self) -> bool {
        self.stat(Stat::Slowed) > 0
            || !self.has_wagon() && self.members.iter().any(|member| !member.is_able())
    }

    /// The pace that the party keeps when asked for this one: it cannot rush when slowed, or with a wagon.
    pub fn real_pace(&self, pace: Pace) -> Pace {
        if pace == Pace::Rush && (self.is_slowed() || self.has_wagon()) { Pace::Normal } else { pace }
    }

    /// The party's pace, while it is on the march.
    pub fn marching_at(&self) -> Option<Pace> {
        self.march.course.as_ref().map(|_| self.real_pace(self.march.pace))
    }

    /// The Density that today's march covers at no extra cost.
    pub fn travel_speed(&self) -> Density {
        Density((self.rule::<TravelSpeed>().base + self.load.speed + self.stat(Stat::Speed)).max(0))
    }

    /// How long a hex takes at a pace.
    pub fn hex_time(&self, pace: Pace) -> Seconds {
        let rule = self.rule::<PaceRule>();
        Seconds(i64::from(match self.real_pace(pace) {
            Pace::Stealth => rule.stealth,
            _ if self.is_slowed() => rule.stealth,
            Pace::Normal => rule.normal,
            Pace::Rush => rule.rush,
        }))
    }

    /// Whether the party could gallop now, at this pace.
    ///
    /// # Errors
    /// Why not.
    pub fn may_gallop(&self, pace: Pace) -> Result<(), Refusal> {
        Refusal::NoGallop("everyone must be mounted")
            .unless(self.people().all(|person| self.mount_of(person).is_some()))?;
        Refusal::NoGallop("a wagon moves at walking pace").unless(!self.has_wagon())?;
        Refusal::NoGallop("not in stealth, nor when slowed")
            .unless(pace != Pace::Stealth && !self.is_slowed())?;
        Refusal::NoGallop("the mounts must recover first").unless(self.clock.now >= self.march.mounts_ready)
    }

    /// A step heading that way onto that ground, unless the party cannot enter it.
    pub(in crate::rules) fn cross(&self, heading: Side, ground: Ground) -> Option<Crossing> {
        self.footing().cross(heading, ground)
    }

    /// A step heading that way into a hex, as far as the party can tell.
    pub fn crossing(&self, heading: Side, hex: HexId) -> Option<Crossing> {
        self.footing().crossing(heading, hex)
    }

    pub(super) fn footing(&self) -> Footing<'_> {
        Footing {
            known: self,
            rule: self.rule(),
            too_rough: if self.has_wagon() { self.rule::<Wagon>().density } else { i32::MAX },
        }
    }

    /// The whole cost of a step, after `so_far` Density today. A `guide` is given for uncharted hexes.
    pub(super) fn stride(
        &self,
        hex: HexId,
        crossing: Crossing,
        so_far: Density,
        pace: Pace,
        gallop: bool,
        guide: Option<MemberId>,
    ) -> Stride {
        let speed = self.travel_speed();
        let excess = (so_far + crossing.density - so_far.max(speed)).0.max(0);
        let time = self.hex_time(pace);
        Stride {
            hex,
            crossing,
            stamina: self.rule::<Enter>().stamina + excess * self.rule::<TravelSpeed>().stamina,
            guide: guide.map(|guide| (guide, self.rule::<super::Navigate>().stamina)),
            time: if gallop { Seconds(time.0 / i64::from(self.rule::<Gallop>().divisor)) } else { time },
            gallop,
        }
    }
}
