//! A journey of many days, worked out from the same forecasts as a day's march.

use std::collections::{BTreeMap, BTreeSet};

use super::{Enter, Forecast, Measure, Router, Today};
use crate::{
    content::{Feature, Good, Pace, Shade},
    rules::{
        check::Chance,
        corruption::{Cause, Exposure, Weekly},
        day::{Clock, Sleep},
        prelude::*,
    },
};

/// A route, cut into days on which nothing goes wrong and nothing is foraged.
#[derive(Clone, Debug, PartialEq)]
pub struct Itinerary {
    /// The pace.
    pub pace: Pace,
    /// Every hex, from the first.
    pub path: Vec<HexId>,
    /// Each day.
    pub legs: Vec<Leg>,
}

/// One day of an [`Itinerary`].
#[derive(Clone, Debug, PartialEq)]
pub struct Leg {
    /// The day.
    pub day: i32,
    /// Its march, which has no strides on a day of rest.
    pub march: Forecast,
    /// Where it ends.
    pub camp: HexId,
    /// Whether there is a roof there.
    pub comfort: bool,
    /// The food eaten by the end of it, since the first day.
    pub eaten: i32,
    /// The tests against corruption at the next dawn. One against growth has the DTN of each carrier's level.
    pub tests: Vec<(Cause, Option<Dtn>)>,
}

impl Itinerary {
    /// Its whole Density.
    pub fn density(&self) -> Density {
        self.legs.iter().flat_map(|leg| &leg.march.strides).map(|stride| stride.crossing.density).sum()
    }

    /// Its length.
    pub fn miles(&self) -> i32 {
        self.legs.iter().map(|leg| leg.march.miles).sum()
    }

    /// The time spent walking.
    pub fn time(&self) -> Seconds {
        self.legs.iter().map(|leg| leg.march.time).sum()
    }

    /// The food that it takes.
    pub fn food(&self) -> i32 {
        self.legs.last().map_or(0, |leg| leg.eaten)
    }

    /// The chance of straying on one or more of its days.
    pub fn strays(&self) -> Chance {
        Chance::of_any(self.legs.iter().map(|leg| !leg.march.holds))
    }

    /// How many of its dawns test everyone against corruption.
    pub fn tests(&self) -> usize {
        self.legs.iter().flat_map(|leg| &leg.tests).filter(|(_, dtn)| dtn.is_some()).count()
    }
}

impl Leg {
    /// The least Stamina that anyone has left when the march ends.
    pub fn stamina(&self) -> i32 {
        self.march.tolls.iter().map(|toll| toll.stamina).min().unwrap_or_default()
    }

    /// Its tests in a few words: `edge 9, weekly`.
    pub fn tests_in_words(&self) -> String {
        let name = |&(cause, dtn): &(Cause, Option<Dtn>)| match (cause, dtn) {
            (Cause::Heart, Some(dtn)) => format!("heart {dtn}"),
            (Cause::Wall, Some(dtn)) => format!("Wall {dtn}"),
            (_, Some(dtn)) => format!("edge {dtn}"),
            (_, None) => "weekly".into(),
        };
        self.tests.iter().map(name).collect::<Vec<_>>().join(", ")
    }
}

/// Plans journeys on a party's map.
pub struct Planner<'a> {
    known: &'a Known,
    /// The party as it will be, part of the way along.
    ahead: Known,
    router: Router,
}

impl<'a> Planner<'a> {
    /// A planner for this party, from this moment.
    pub fn new(known: &'a Known) -> Self {
        Self { known, ahead: known.clone(), router: Router::default() }
    }

    /// The least-Density route through the waypoints, day by day, at each of [`Pace::ALL`].
    ///
    /// # Errors
    /// Why a waypoint cannot be reached.
    pub fn at_each_pace(&mut self, waypoints: &[HexId]) -> Result<Vec<Itinerary>, Refusal> {
        self.known.needs_plugin::<Enter>("travel")?;
        waypoints.iter().skip(1).try_for_each(|&hex| self.known.may_stand_on(hex))?;
        let mut path = Vec::from_iter(waypoints.first().copied());
        for pair in waypoints.windows(2) {
            path.extend(
                self.router
                    .way(self.known, pair[0], pair[1], Measure::Density)
                    .ok_or_else(|| self.known.no_way(pair[1]))?,
            );
        }
        let at = |&pace| Itinerary { pace, legs: self.legs(&path, pace, true), path: path.clone() };
        Ok(Pace::ALL.iter().map(at).collect())
    }

    /// How many days, today among them, the party takes over a route from its own hex.
    pub fn days_over(&mut self, route: &[HexId], pace: Pace) -> usize {
        self.legs(&[&[self.known.hex], route].concat(), pace, false).len()
    }

    /// Every hex that the party can reach within this many days, with how many it takes.
    pub fn rings(&mut self, from: HexId, pace: Pace, days: usize) -> BTreeMap<HexId, usize> {
        let (known, mut rings) = (self.known, BTreeMap::from([(from, 0)]));
        // A hex is no nearer than the last on its way, so the rings grow outwards until the days run out.
        let (mut tried, mut open) = (BTreeSet::from([from]), vec![from]);
        while let Some(hex) = open.pop() {
            for next in known.atlas.grid().neighbours(hex).filter(|&next| tried.insert(next)) {
                let Some(way) = self.router.way(known, from, next, Measure::Density) else { continue };
                let takes = self.legs(&[&[from], &way[..]].concat(), pace, false).len();
                if takes <= days {
                    rings.insert(next, takes);
                    open.push(next);
                }
            }
        }
        rings
    }

    fn legs(&mut self, path: &[HexId], pace: Pace, with_tests: bool) -> Vec<Leg> {
        let Some((&from, mut rest)) = path.split_first() else { return Vec::new() };
        let (known, ahead) = (self.known, &mut self.ahead);
        (ahead.hex, ahead.clock) = (from, known.clock);
        ahead.members.clone_from(&known.members);
        ahead.march.clone_from(&known.march);
        ahead.statuses.clone_from(&known.statuses);
        ahead.march.course = None;
        ahead.supplies.change(Good::Food, i32::MAX);

        let (mut legs, mut calendar) = (Vec::<Leg>::new(), Calendar::of(known));
        while !rest.is_empty() {
            let sound = if ahead.march.today.foraged { 0 } else { ahead.days_leg(rest, pace) };
            // A hex that no amount of rest makes easy is taken alone, whatever it costs.
            let tired =
                |who: &Member| who.stamina.now < who.most.stamina && ahead.restores(who.most.stamina, 0) > 0;
            let may_wait = ahead.able().any(tired) || ahead.march.today != Today::default();
            let (today, later) = rest.split_at(if may_wait { sound } else { sound.max(1) });
            let (start, day, march) = (ahead.hex, ahead.clock.woke.day(), ahead.forecast(today, pace, false));
            (ahead.hex, rest) = (today.last().copied().unwrap_or(start), later);
            let eaten = legs.last().map_or(0, |leg| leg.eaten) + ahead.camp_forecast().eats;
            sleep_after(ahead, &march);
            let touched = [&[start], today].concat();
            let tests =
                if with_tests { calendar.due(known, &touched, day, ahead.clock.woke.day()) } else { vec![] };
            legs.push(Leg { day, march, camp: ahead.hex, comfort: ahead.in_comfort(), eaten, tests });
        }
        legs
    }
}

/// Takes the party to the dawn after a march, counting on neither a good fire nor a good supper.
fn sleep_after(party: &mut Known, march: &Forecast) {
    for toll in &march.tolls {
        let restored = party.member(toll.who).map_or(0, |who| party.restores(who.most.stamina, 0));
        if let Some(who) = party.members.iter_mut().find(|who| who.id == toll.who) {
            who.stamina.now = (toll.stamina + restored).min(who.most.stamina);
        }
    }
    let dawn = party.rule::<Sleep>().waking_after(party.clock.now + march.time);
    party.clock = Clock { now: dawn, woke: dawn, camped: false };
    party.march.today = default();
    party.statuses.pass_dawn();
}

/// Counts towards the tests that do not come daily.
struct Calendar {
    growth_day: i32,
    wall_days: i32,
}

impl Calendar {
    fn of(known: &Known) -> Self {
        Self { growth_day: known.outlook.growth_day, wall_days: 0 }
    }

    fn due(&mut self, known: &Known, touched: &[HexId], day: i32, dawn: i32) -> Vec<(Cause, Option<Dtn>)> {
        if !known.rules.has::<Exposure>() {
            return Vec::new();
        }
        let (rule, atlas) = (known.rule::<Exposure>(), &known.atlas);
        let mut outdoors = touched.iter().filter(|&&hex| !atlas.has(hex, Feature::Tower));
        let so_far = if day == known.clock.woke.day() { known.outlook.worst } else { Shade::Clear };
        let worst = outdoors.clone().map(|&hex| known.shade_on(hex, day)).fold(so_far, Shade::max);
        let cause = if worst == Shade::Heart { Cause::Heart } else { Cause::Edge };
        let mut tests = Vec::from_iter(known.ground_test(worst).map(|dtn| (cause, Some(dtn))));

        let is_wall = |near| atlas.ground(near).is_some_and(|ground| ground.wall);
        if outdoors.any(|&hex| atlas.grid().around(hex, rule.wall_range).any(is_wall)) {
            self.wall_days = (self.wall_days + 1) % rule.wall_days;
            tests.extend((self.wall_days == 0).then_some((Cause::Wall, Some(Dtn(rule.wall_dtn)))));
        }
        if dawn >= self.growth_day {
            self.growth_day += known.rule::<Weekly>().days;
            let sheltered = touched.last().is_some_and(|&camp| atlas.has(camp, Feature::Tower));
            tests.extend((!sheltered).then_some((Cause::Growth, None)));
        }
        tests
    }
}
