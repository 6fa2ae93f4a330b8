//! Where the player means to go, and what today's part of that would cost.

use std::collections::BTreeMap;

use bevy::prelude::Resource;
use hexx::Vec2;

use crate::{
    content::{HexId, Seconds},
    rules::{
        Known, Order, Preview, Refusal,
        check::Chance,
        journal::words::{self, count},
        travel::{Forecast, Planner, Router},
    },
    view::map::Sheet,
};

/// A route of up to this many hexes is taken to be meant for one day.
const ONE_DAY: usize = 5;

/// A day's march along a long route is cut short, rather than hold its course less often than this.
const SURE_ENOUGH: Chance = Chance(0.7);

/// What the player has picked on the map.
#[derive(Resource, Clone, Debug, PartialEq)]
pub struct Plan {
    waypoints: Vec<HexId>,
    /// How many hexes to walk today, if the player has said.
    pub length: Option<usize>,
    pub gallop: bool,
    /// The waking of the day on which the party last marched along it.
    followed: Option<Seconds>,
    /// Whether the party has set off along it.
    begun: bool,
    /// The hex under the pointer.
    pub pointed: Option<HexId>,
    /// How many pages of the journal are shown.
    pub pages: usize,
}

impl Default for Plan {
    fn default() -> Self {
        Self {
            waypoints: Vec::new(),
            length: None,
            gallop: false,
            followed: None,
            begun: false,
            pointed: None,
            pages: 1,
        }
    }
}

impl Plan {
    /// Takes up a saved game's route.
    pub fn resumed(known: &Known, waypoints: &[HexId]) -> Self {
        Self {
            waypoints: waypoints.iter().copied().filter(|&hex| known.atlas.cell(hex).is_some()).collect(),
            followed: (known.march.today.hexes > 0).then_some(known.clock.woke),
            begun: true,
            ..Self::default()
        }
    }

    pub fn waypoints(&self) -> &[HexId] {
        &self.waypoints
    }

    pub fn is_empty(&self) -> bool {
        self.waypoints.is_empty()
    }

    pub fn target(&self) -> Option<HexId> {
        self.waypoints.last().copied()
    }

    /// Which way the target lies from the party, on the plane of the map. It is zero if there is none.
    pub fn bearing(&self, known: &Known) -> Vec2 {
        let grid = known.atlas.grid();
        grid.centre(self.target().unwrap_or(known.hex)) - grid.centre(known.hex)
    }

    pub fn clear(&mut self) {
        *self = Self { pointed: self.pointed, pages: self.pages, gallop: self.gallop, ..Self::default() };
    }

    /// Picks a target, or adds one after the others.
    pub fn pick(&mut self, known: &Known, hex: HexId, onward: bool) {
        let kept = if onward { std::mem::take(&mut self.waypoints) } else { Vec::new() };
        self.clear();
        self.waypoints = [kept, vec![hex]].concat();
        self.pass(known.hex);
    }

    /// Notes that a proposal has been ordered.
    pub fn follow(&mut self, known: &Known, proposal: &Proposal) {
        (self.followed, self.begun, self.length) =
            ((!proposal.calls_in).then_some(known.clock.woke), true, None);
    }

    /// Whether marching along it is the next thing to do, rather than camping.
    pub fn is_for_today(&self, known: &Known) -> bool {
        !self.is_empty() && self.followed != Some(known.clock.woke)
    }

    /// Drops the waypoint that the party has come to.
    pub fn pass(&mut self, hex: HexId) {
        if self.waypoints.first() == Some(&hex) {
            self.waypoints.remove(0);
        }
    }

    /// Drops what can no longer be done.
    pub fn keep_up(&mut self, known: &Known) {
        if known.ending.is_some() {
            self.clear();
        }
        self.gallop &= known.busy || known.may_gallop(known.march.pace).is_ok();
    }
}

/// A route, and the forecast for today's part of it.
#[derive(Clone, Debug, Default)]
pub struct Proposal {
    pub route: Vec<HexId>,
    /// How many of its hexes are for today.
    pub today: usize,
    pub forecast: Option<Forecast>,
    pub notes: Preview,
    /// The order that would start it.
    pub order: Option<Order>,
    /// Why it cannot be started today.
    pub refusal: Option<Refusal>,
    /// The chance to hold each length of march that could be chosen instead.
    pub lengths: Vec<Chance>,
    strayings: BTreeMap<HexId, Chance>,
    /// Whether it ends at a place on the way, with more of the day's march to come.
    calls_in: bool,
}

/// How much of a long route to offer for today, and whether that is only as far as a place worth calling at.
fn usual_leg(known: &Known, route: &[HexId]) -> (usize, bool) {
    let pace = known.march.pace;
    let mut lengths = (1..=known.days_leg(route, pace)).rev();
    let is_sound = |&length: &usize| {
        let forecast = known.forecast(&route[..length], pace, false);
        !forecast.is_tight() && forecast.holds >= SURE_ENOUGH
    };
    let leg = &route[..lengths.find(is_sound).unwrap_or(0)];
    let is_new = |hex: &HexId| {
        known.atlas.site(*hex).is_some_and(|site| !site.state.visited && !site.offers.is_empty())
    };
    // There is one navigation a day, so a march can be broken only if one of its two parts needs none.
    let charted = |part: &[HexId]| part.iter().all(|&hex| known.is_charted(hex));
    let call = leg.iter().position(is_new).map(|place| place + 1);
    let call = call.filter(|&call| call < leg.len() && (charted(&leg[..call]) || charted(&leg[call..])));
    (call.unwrap_or(leg.len()), call.is_some())
}

impl Proposal {
    fn new(known: &Known, router: &mut Router, plan: &Plan, waypoints: &[HexId]) -> Self {
        // A party that has navigated keeps to charted hexes if it can. If not, the route is for tomorrow.
        let charted = known.march.today.navigator.and_then(|_| known.route_by(router, waypoints, true).ok());
        let route = match charted.map_or_else(|| known.route_by(router, waypoints, false), Ok) {
            Ok(route) => route,
            Err(refusal) => return Self { refusal: Some(refusal), ..Self::default() },
        };
        let pace = known.march.pace;
        let allowed = |&length: &usize| known.march_route(&route[..length], plan.gallop).map(drop);
        let open: Vec<_> = (1..=route.len().min(8)).take_while(|length| allowed(length).is_ok()).collect();
        let Some(&longest) = open.last() else {
            return Self { refusal: allowed(&1).err(), route, ..Self::default() };
        };
        let whole = route.len() <= ONE_DAY && !plan.begun;
        let (usual, calls_in) =
            if whole { (route.len(), false) } else { usual_leg(known, &route[..longest]) };
        let today = plan.length.unwrap_or(usual).clamp(1, longest);
        let forecast = known.forecast(&route[..today], pace, plan.gallop);
        Self {
            notes: known.march_notes(&forecast),
            order: Some(Order::March { via: route[..today].to_vec(), gallop: plan.gallop }),
            refusal: None,
            calls_in: calls_in && today == usual,
            lengths: open.iter().map(|&length| known.forecast(&route[..length], pace, false).holds).collect(),
            strayings: known.strayings(&route[..today]),
            forecast: Some(forecast),
            today,
            route,
        }
    }

    /// Adds how long the whole route takes, if it goes on after today.
    fn with_days(mut self, known: &Known) -> Self {
        if let (Some(&end), true) = (self.route.last(), (1..self.route.len()).contains(&self.today)) {
            let days = Planner::new(known).days_over(&self.route, known.march.pace);
            let (place, way) = (words::mention(&known.place_name(end)), count(self.route.len(), "hex"));
            let line =
                format!("The route to {place} is {way}: about {}, with no mishap.", count(days, "day"));
            self.notes.lines.insert(0, line);
        }
        self
    }

    /// The rest of the march that the party is on.
    pub fn under_way(known: &Known) -> Option<Self> {
        let forecast =
            known.forecast_ahead().filter(|ahead| !ahead.strides.is_empty() && known.ending.is_none())?;
        let route = forecast.hexes();
        let notes = known.march_notes(&forecast);
        Some(Self { today: route.len(), route, notes, forecast: Some(forecast), ..Self::default() })
    }

    /// Draws it on the map: as today's march, or only as dots if it is for another day.
    pub fn draw(&self, sheet: &Sheet, known: &Known, for_today: bool) {
        let today = if for_today { &self.route[..self.today] } else { &[] };
        if for_today {
            sheet.strayings(&self.strayings);
        }
        self.route.last().into_iter().for_each(|&target| sheet.ring(target, true));
        sheet.route(known.hex, &self.route, today.len());
        for (number, &hex) in (1..).zip(today) {
            sheet.badge(hex, number);
        }
        if let (Some(&end), Some(forecast), false) = (today.last(), &self.forecast, self.strayings.is_empty())
        {
            let mut landings = self.strayings.clone();
            landings.entry(end).or_default().0 += forecast.holds.0;
            for (hex, chance) in landings {
                sheet.chance(hex, chance);
            }
        }
    }
}

/// The proposals for what is picked and what is pointed at, kept until either changes.
#[derive(Default)]
pub struct Proposals {
    made_for: Option<Plan>,
    router: Router,
    picked: Option<Proposal>,
    pointed: Option<Proposal>,
}

impl Proposals {
    pub fn refresh(
        &mut self,
        known: &Known,
        plan: &Plan,
        changed: bool,
    ) -> (Option<&Proposal>, Option<&Proposal>) {
        if changed {
            self.router = Router::default();
        }
        if changed || self.made_for.as_ref() != Some(plan) {
            let free = !known.busy && known.question.is_none() && known.ending.is_none();
            let pointed = plan.pointed.filter(|&hex| free && hex != known.hex);
            let same_pick =
                self.made_for.take().is_some_and(|last| Plan { pointed: plan.pointed, ..last } == *plan);
            if changed || !same_pick {
                self.picked = (free && !plan.is_empty())
                    .then(|| Proposal::new(known, &mut self.router, plan, &plan.waypoints).with_days(known));
            }
            self.pointed = pointed.map(|hex| {
                Proposal::new(
                    known,
                    &mut self.router,
                    &Plan { gallop: plan.gallop, ..Plan::default() },
                    &[hex],
                )
            });
            self.made_for = Some(plan.clone());
        }
        (self.picked.as_ref(), self.pointed.as_ref())
    }
}
