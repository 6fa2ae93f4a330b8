//! What a route will cost and risk, if nothing happens on the way.

use smallvec::SmallVec;

use super::{Course, Enter, Navigation, Stride};
use crate::{
    content::{Pace, Shade},
    rules::{
        check::Chance,
        prelude::*,
        stamina::{Overspend, overdrawn},
    },
};

/// A route's cost and exact odds, given what the party knows.
#[derive(Clone, Debug, PartialEq)]
pub struct Forecast {
    /// Each step.
    pub strides: SmallVec<Stride, 6>,
    /// How far it is.
    pub miles: i32,
    /// How long it takes.
    pub time: Seconds,
    /// The day's Density at its end.
    pub density: Density,
    /// The Travel Speed to set that against.
    pub speed: Density,
    /// How many of its hexes are unknown, and so have an assumed Density.
    pub unknown: usize,
    /// The navigation that it calls for.
    pub navigation: Option<Navigation>,
    /// The chance to keep to it.
    pub holds: Chance,
    /// The chance of one or more complications along it.
    pub complication: Chance,
    /// The DTN of each overtime check.
    pub overtime: Vec<Dtn>,
    /// What it takes from each able person.
    pub tolls: SmallVec<Toll, 6>,
    /// The deepest Shadow on it, outside Towers.
    pub shade: Shade,
}

/// What a route takes from one person.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Toll {
    /// Who.
    pub who: MemberId,
    /// Their Stamina at its end.
    pub stamina: i32,
    /// The injuries that overspending gives them.
    pub injuries: i32,
    /// The chance that overtime gives them any exhaustion.
    pub exhaustion: Chance,
}

impl Forecast {
    /// The hexes that it enters.
    pub fn hexes(&self) -> Vec<HexId> {
        self.strides.iter().map(|stride| stride.hex).collect()
    }

    /// Whether it would injure anyone.
    pub fn injures(&self) -> bool {
        self.tolls.iter().any(|toll| toll.injuries > 0)
    }

    /// Whether someone would end it with no Stamina, when it may yet cost more than is foreseen.
    pub fn is_tight(&self) -> bool {
        (self.unknown > 0 || self.holds < Chance::CERTAIN) && self.tolls.iter().any(|toll| toll.stamina == 0)
    }
}

impl Known {
    /// The forecast for a route from here, each hex of which touches the one before.
    pub fn forecast(&self, route: &[HexId], pace: Pace, gallop: bool) -> Forecast {
        // A march under way has made its navigation check already.
        let navigation = self.navigation(route).filter(|_| self.march.course.is_none());
        let guide = |place: usize| match (&navigation, &self.march.course) {
            (Some(navigation), _) => navigation.uncharted.contains(&place).then_some(navigation.who),
            (None, course) => self.march.today.navigator.filter(|_| {
                course.as_ref().and_then(|course| course.ahead.get(place)).is_some_and(|step| step.1)
            }),
        };
        let (mut from, mut density) = (self.hex, self.march.today.density);
        let steps = route.iter().enumerate().map_while(|(place, &hex)| {
            let crossing = self.crossing(self.atlas.grid().side_towards(from, hex)?, hex)?;
            let stride = self.stride(hex, crossing, density, pace, gallop && place == 0, guide(place));
            (from, density) = (hex, density + crossing.density);
            Some(stride)
        });
        let strides: SmallVec<Stride, 6> = steps.collect();
        let time = strides.iter().map(|stride| stride.time).sum();
        let overtime: Vec<_> =
            self.overtime(self.march.today.walked, self.march.today.walked + time).collect();
        Forecast {
            miles: strides.iter().map(|_| self.rule::<Enter>().miles).sum(),
            time,
            density,
            speed: self.travel_speed(),
            unknown: strides.iter().filter(|stride| self.atlas.ground(stride.hex).is_none()).count(),
            holds: navigation.as_ref().map_or(Chance::CERTAIN, Navigation::holds),
            complication: Chance::of_any(
                strides.iter().map(|stride| Chance::in_ten(self.danger(stride.hex, stride.crossing.density))),
            ),
            tolls: self.able().map(|who| self.toll(who, &strides, &overtime)).collect(),
            shade: strides.iter().map(|stride| self.exposure_on(stride.hex)).max().unwrap_or_default(),
            navigation,
            overtime,
            strides,
        }
    }

    /// The forecast for the rest of the march under way, or as far as a party that has lost the way will keep to it.
    pub fn forecast_ahead(&self) -> Option<Forecast> {
        let Course { ahead, veers_in, .. } = self.march.course.as_ref()?;
        let route: Vec<_> = ahead.iter().take(veers_in.unwrap_or(usize::MAX)).map(|&(hex, _)| hex).collect();
        Some(self.forecast(&route, self.march.pace, false))
    }

    fn toll(&self, who: &Member, strides: &[Stride], overtime: &[Dtn]) -> Toll {
        let exhaustion = Chance::of_any(overtime.iter().map(|&dtn| !self.endurance(who, dtn).chance()));
        let mut toll = Toll { who: who.id, stamina: who.stamina.now, injuries: 0, exhaustion };
        for cost in
            strides.iter().map(|stride| stride.cost_to(who.id)).filter(|_| self.rules.has::<Overspend>())
        {
            toll.injuries +=
                if overdrawn(toll.stamina, cost) { self.rule::<Overspend>().injuries } else { 0 };
            toll.stamina = (toll.stamina - cost).max(0);
        }
        toll
    }

    /// How many hexes of a route make a sound day: no injury, no overtime, and better than even to hold.
    pub fn days_leg(&self, route: &[HexId], pace: Pace) -> usize {
        let sound = |&length: &usize| {
            let forecast = self.forecast(&route[..length], pace, false);
            let lost = self.march.today.navigator.is_some() && forecast.navigation.is_some();
            !lost && !forecast.injures() && forecast.overtime.is_empty() && forecast.holds.0 > 0.5
        };
        (1..=route.len()).take_while(sound).last().unwrap_or(0)
    }
}
