//! A bot that plays well: it weighs each length and pace of march by its forecast.

use super::{
    Bot,
    appraise::Appraiser,
    chores::{self, first_allowed},
    heading,
};
use crate::{
    content::{Feature, HexId, Pace, Shade},
    rules::{Known, Order, Stream, Topic, party::MemberId, travel::Forecast},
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
            .or_else(|| first_allowed(known, (known.days_of_food() < 7).then_some(Order::Forage)))
            .unwrap_or(Order::Camp),
    }
}

/// Whether the game is lost at the next dawn.
fn is_last_day(known: &Known) -> bool {
    let tomorrow = known.clock.woke.day() + 1;
    known.goal.last_day.is_some_and(|last| tomorrow > last)
        || known.shadow.and_then(|shadow| shadow.arrives).is_some_and(|day| tomorrow >= day)
}

fn should_go_on(known: &Known) -> bool {
    let Some(course) = known.march.course.as_ref().filter(|course| course.veered.is_none()) else {
        return false;
    };
    let next: Vec<_> = course.ahead.iter().take(1).map(|&(hex, _)| hex).collect();
    let forecast = known.forecast(&next, known.march.pace, false);
    is_last_day(known) || !forecast.injures() && !known.loses_a_day(known.clock.now + forecast.time)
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
    let starving = known.days_of_food() == 0 && today.hexes == 0 && known.people().any(|who| !who.meals.fed);
    !today.foraged && (is_last_day(known) || !starving && known.able().all(|who| who.stamina.now > 0))
}

/// A party that must arrive clean spends its spare days under the last roof, drawing corruption out.
fn lingers(known: &Known, route: &[HexId]) -> bool {
    let spare = known.goal.last_day.is_some_and(|last| last > known.clock.woke.day() + 1);
    known.goal.taint.is_some()
        && spare
        && known.in_comfort()
        && route.len() <= 6
        && known.able().any(|who| who.sheet.casts_light())
}

fn march(known: &Known) -> Option<Order> {
    let route = heading::route(known, 1).filter(|route| !lingers(known, route))?;
    let (open, desperate) = (heading::open(known, &route), is_last_day(known));
    let mut best =
        (-weariness(known, known.hex, known.able().map(|who| (who.id, who.stamina.now))), 0, Pace::Normal);
    for length in 1..=open {
        let (way, normal) = (&route[..length], known.forecast(&route[..length], Pace::Normal, false));
        if normal.injures() && !desperate {
            break;
        }
        // On the last day, only a march that arrives is worth anything.
        let dash = if desperate && length == route.len() { 100.0 * normal.holds.0 } else { 0.0 };
        let gain = progress(way, &normal) + dash;
        // Hurrying saves hours, and creeping spends them to see creatures first.
        let other = match () {
            () if !normal.overtime.is_empty() => Some(Pace::Rush),
            () => (normal.shade != Shade::Clear && length <= 2 && known.days_of_food() > 2)
                .then_some(Pace::Stealth),
        };
        let other = other.map(|pace| (pace, known.forecast(way, pace, false)));
        for (pace, forecast) in [(Pace::Normal, normal)].into_iter().chain(other) {
            let score = gain - cost(known, way[length - 1], pace, &forecast);
            best = if score > best.0 { (score, length, pace) } else { best };
        }
    }
    let (_, length, pace) = Some(best).filter(|&(_, length, _)| length > 0)?;
    if pace != known.march.pace {
        return first_allowed(known, [Order::Pace(pace)]);
    }
    first_allowed(
        known,
        [Order::March { via: route[..length].to_vec(), gallop: known.may_gallop(pace).is_ok() }],
    )
}

/// The hexes that a march gains, on average. A party that turns aside halts after one step, which loses a little.
fn progress(route: &[HexId], forecast: &Forecast) -> f64 {
    let hexes = |count: usize| (0..count).map(|_| 1.0).sum::<f64>();
    forecast.navigation.as_ref().map_or(hexes(route.len()), |navigation| {
        let gained = |successes| {
            navigation.first_miss(successes).map_or(hexes(route.len()), |miss| hexes(miss) - 0.35)
        };
        navigation
            .pool
            .distribution()
            .into_iter()
            .map(|(successes, chance)| chance.0 * gained(successes))
            .sum()
    })
}

/// What a march costs, in hexes of progress.
fn cost(known: &Known, end: HexId, pace: Pace, forecast: &Forecast) -> f64 {
    let checks: f64 = forecast.overtime.iter().map(|_| 1.0).sum();
    let harm: f64 = forecast
        .tolls
        .iter()
        .map(|toll| 3.0 * f64::from(toll.injuries) + 0.4 * toll.exhaustion.0 * checks)
        .sum();
    let manner = match pace {
        Pace::Stealth => -0.05,
        Pace::Normal => 0.0,
        Pace::Rush => 0.1,
    };
    let late = if known.loses_a_day(known.clock.now + forecast.time) { 4.0 } else { 0.0 };
    harm + manner + late + weariness(known, end, forecast.tolls.iter().map(|toll| (toll.who, toll.stamina)))
}

/// What it costs tomorrow, to camp on a hex with this Stamina left.
fn weariness(known: &Known, camp: HexId, left: impl Iterator<Item = (MemberId, i32)>) -> f64 {
    let comfort = known.atlas.has(camp, Feature::Comfort);
    let each = left.filter_map(|(who, left)| {
        let most = known.member(who)?.most.stamina;
        let short = if comfort { 0 } else { (most - left - known.restores_in_the_wild(most, 1)).max(0) };
        Some(0.3 * f64::from(short) + if left == 0 { 0.15 } else { 0.0 })
    });
    each.fold(0.0, f64::max)
}
