//! A bot that plays well: it weighs each length and pace of march by its forecast.

use super::{
    Bot,
    appraise::Appraiser,
    chores::{self, days_of_food, first_allowed},
    heading,
};
use crate::{
    content::{Feature, HexId, Pace, Shade},
    rules::{Known, Order, Stream, Topic, travel::Forecast},
};

/// Weighs every choice, mends before it marches, and never overspends if it can help it.
#[derive(Clone, Copy, Debug)]
pub struct Careful;

impl Bot for Careful {
    fn decide(&self, known: &Known, _: &mut Stream) -> Order {
        decide(known, march)
    }
}

/// The careful order, given a way to choose a march.
pub(super) fn decide(known: &Known, march: impl Fn(&Known) -> Option<Order>) -> Order {
    let appraiser = Appraiser { known, caution: 1.0 };
    match &known.question {
        Some(question) if question.topic == Topic::GoOn => {
            Order::Choose(if should_go_on(known) { 1 } else { 2 })
        }
        Some(question) => appraiser.answer(question),
        None if known.loses_a_day(known.clock.now + crate::content::Seconds::hours(1)) => Order::Camp,
        None => chores::mend(known, 50)
            .or_else(|| chores::take_offers(&appraiser))
            .or_else(|| chores::shop(known, 7))
            .or_else(|| chores::pack(known))
            .or_else(|| chores::assign(known))
            .or_else(|| search(known))
            .or_else(|| may_march(known).then(|| march(known))?)
            .or_else(|| chores::cleanse(known))
            .or_else(|| first_allowed(known, (days_of_food(known) < 7).then_some(Order::Forage)))
            .unwrap_or(Order::Camp),
    }
}

fn should_go_on(known: &Known) -> bool {
    let Some(course) = known.march.course.as_ref().filter(|course| course.veered.is_none()) else {
        return false;
    };
    let next: Vec<_> = course.ahead.iter().take(1).map(|&(hex, _)| hex).collect();
    let forecast = known.forecast(&next, known.march.pace, false);
    !forecast.injures() && !known.loses_a_day(known.clock.now + forecast.time)
}

/// Traps guard things worth having, so it searches where it has found one.
fn search(known: &Known) -> Option<Order> {
    let promising = known.atlas.site(known.hex).is_none()
        && !known.atlas.is_searched(known.hex)
        && known.atlas.traps().any(|trap| trap.hex == known.hex);
    (promising && known.searching()?.0.stamina.now > 3).then_some(Order::Search)
}

fn may_march(known: &Known) -> bool {
    let today = &known.march.today;
    let starving = days_of_food(known) == 0 && today.hexes == 0 && known.people().any(|who| !who.meals.fed);
    !today.foraged && !starving && known.able().all(|who| who.stamina.now > 0)
}

fn march(known: &Known) -> Option<Order> {
    let route = heading::route(known, 1)?;
    let open = heading::open(known, &route);
    let plans = (1..=open).flat_map(|length| Pace::ALL.iter().map(move |&pace| (length, pace)));
    let scored = plans.map(|(length, pace)| {
        (score(known, &route[..length], pace, &known.forecast(&route[..length], pace, false)), length, pace)
    });
    let (_, length, pace) = scored.filter(|(score, ..)| *score > 0.0).max_by(|a, b| a.0.total_cmp(&b.0))?;
    if pace != known.march.pace {
        return first_allowed(known, [Order::Pace(pace)]);
    }
    first_allowed(known, [true, false].map(|gallop| Order::March { via: route[..length].to_vec(), gallop }))
}

/// A march's worth, in hexes of progress.
fn score(known: &Known, route: &[HexId], pace: Pace, forecast: &Forecast) -> f64 {
    let Some(&end) = route.last() else { return 0.0 };
    let (hexes, holds) = (route.iter().map(|_| 1.0).sum::<f64>(), forecast.holds.0);
    let comfort = if known.atlas.has(end, Feature::Comfort) { holds } else { 0.0 };
    let spent: i32 = forecast.strides.iter().map(|stride| stride.stamina).sum();
    let left = forecast.tolls.iter().map(|toll| toll.stamina).min().unwrap_or_default();
    let harm: f64 =
        forecast.tolls.iter().map(|toll| 3.0 * f64::from(toll.injuries) + 0.8 * toll.exhaustion.0).sum();
    let manner = match pace {
        Pace::Normal => 0.0,
        Pace::Rush => -0.05 * hexes,
        Pace::Stealth if forecast.shade != Shade::Clear && days_of_food(known) > 2 => 0.1,
        Pace::Stealth => -0.5,
    };
    let late = if known.loses_a_day(known.clock.now + forecast.time) { 4.0 } else { 0.0 };
    let weary = (0.3 * f64::from(spent) + if left == 0 { 0.7 } else { 0.0 }) * (1.0 - comfort);
    hexes * (0.3 + 0.7 * holds) + 0.3 * comfort + manner - weary - harm - late
}
