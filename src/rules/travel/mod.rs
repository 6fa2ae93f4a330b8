//! Travel: marching from hex to hex, finding the way, and the work done along it.

mod forecast;
mod itinerary;
mod march;
mod navigate;
mod overtime;
mod route;
mod stride;
mod tasks;
mod ways;

pub use forecast::{Forecast, Toll};
pub use itinerary::{Itinerary, Leg, Planner};
pub use march::{Course, Halt, Interrupted, March, Today};
pub use navigate::{Navigate, Navigation, Veer};
pub use overtime::{Exhaustion, ExhaustionRule, Overtime};
pub use stride::{Crossing, Enter, Gallop, PaceRule, Stride, TravelSpeed, Wagon};
pub use tasks::{Forage, Track};
pub use ways::{Measure, Router};

use super::{
    day::{Entered, MakeCamp, Wake},
    prelude::*,
    scene::Apply,
};

/// Carries out [`Order::March`], one [`Entered`] step for each hex.
pub struct TravelPlugin;

impl Plugin for TravelPlugin {
    fn build(&self, app: &mut App) {
        app.add_rule::<Enter>()
            .add_rule::<TravelSpeed>()
            .add_rule::<PaceRule>()
            .add_rule::<Overtime>()
            .add_rule::<ExhaustionRule>()
            .add_rule::<Gallop>()
            .add_rule::<Wagon>()
            .add_rule::<Navigate>()
            .add_rule::<Veer>()
            .add_rule::<Forage>()
            .add_rule::<Track>()
            .add_state::<March>("march")
            .add_step::<march::Walk>("travel.walk")
            .add_step::<Interrupted>("travel.interrupted")
            .add_step::<overtime::LongHours>("travel.long_hours")
            .answer(
                during::<Order>(),
                RuleSet::Travel,
                (march::depart.run_if(ordered!(March | Pace)), tasks::forage_here.run_if(ordered!(Forage)))
                    .chain(),
            )
            .answer(during::<march::Walk>(), RuleSet::Travel, march::walk)
            .answer(
                during::<Entered>(),
                RuleSet::Travel,
                (march::enter_hex, overtime::count_the_hours).chain(),
            )
            .answer(during::<overtime::LongHours>(), RuleSet::Travel, overtime::test_endurance)
            .answer(during::<Interrupted>(), RuleSet::Travel, march::note_interruption)
            .answer(
                during::<Apply>(),
                RuleSet::Travel,
                overtime::tire_or_refresh.run_if(applying!(Exhaustion)),
            )
            .answer(during::<MakeCamp>(), RuleSet::Travel, tasks::bring_in_forage)
            .answer(
                during::<Wake>(),
                RuleSet::Travel,
                (overtime::sleep_off_exhaustion, march::start_afresh).chain(),
            );
    }
}
