//! The clock, the party's place, and the steps from making camp to the next dawn.

use super::{InPlay, SetOut, prelude::*, scene::Apply};
use crate::content::Feature;

/// Turns [`Order::Camp`] into [`MakeCamp`], [`Supper`], [`Night`], [`Wake`] and [`Dawn`], for other plugins to fill.
pub struct DayPlugin;

impl Plugin for DayPlugin {
    fn build(&self, app: &mut App) {
        app.add_rule::<Start>()
            .add_rule::<Sleep>()
            .add_state::<Clock>("clock")
            .add_state::<Position>("position")
            .add_step::<Entered>("entered")
            .add_step::<MakeCamp>("make_camp")
            .add_step::<Supper>("supper")
            .add_step::<Night>("night")
            .add_step::<Wake>("wake")
            .add_step::<Dawn>("dawn")
            .answer(during::<SetOut>(), RuleSet::Day, start_the_clock)
            .answer(during::<Order>(), RuleSet::Day, end_the_day.run_if(ordered!(Camp)))
            .answer(during::<Night>(), RuleSet::Day, fall_dark)
            .answer(during::<Wake>(), RuleSet::Day, wake)
            .answer(during::<Apply>(), RuleSet::Day, pass_time.run_if(applying!(Minutes)));
    }
}

rule! {
    /// a level says who sets out, from where and with what.
    Start = "game.start" {}
    /// sleep ends the day.
    Sleep = "rest.sleep" {
        /// The fewest hours that the party sleeps.
        hours: 1..=24,
        /// The hour at which it wakes.
        wake_hour: 0..=23,
    }
}

/// The time.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Clock {
    /// Now.
    pub now: Seconds,
    /// When the party last woke, or set out.
    pub woke: Seconds,
    /// Whether the party is in camp for the night.
    pub camped: bool,
}

/// The hex that the party stands on.
#[derive(Resource, Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Position(pub HexId);

impl Default for Position {
    fn default() -> Self {
        Self(HexId::new(1, 1))
    }
}

/// The party steps into a hex, at this cost. [`Known`] still has it on the last one.
#[derive(Resource, Debug, Deref, Serialize, Deserialize)]
pub struct Entered(pub super::travel::Stride);

/// The day's work is over.
#[derive(Resource, Debug, Serialize, Deserialize)]
pub struct MakeCamp;

/// The fire is built and the party eats.
#[derive(Resource, Debug, Serialize, Deserialize)]
pub struct Supper;

/// The night passes, in the wild.
#[derive(Resource, Debug, Serialize, Deserialize)]
pub struct Night;

/// Sleep does its work.
#[derive(Resource, Debug, Serialize, Deserialize)]
pub struct Wake {
    /// When the party wakes.
    pub at: Seconds,
    /// How long it has slept.
    pub slept: Seconds,
}

/// A new day: daily effects resolve.
#[derive(Resource, Debug, Serialize, Deserialize)]
pub struct Dawn;

impl Sleep {
    /// When a party that lies down at this time wakes.
    pub fn waking_after(self, bedtime: Seconds) -> Seconds {
        let earliest = bedtime + Seconds::hours(self.hours);
        let that_day = Seconds::days(earliest.day() - 1) + Seconds::hours(self.wake_hour);
        if that_day >= earliest { that_day } else { that_day + Seconds::days(1) }
    }
}

impl Known {
    /// Whether sleep here is sleep in comfort.
    pub fn in_comfort(&self) -> bool {
        self.atlas.has(self.hex, Feature::Comfort)
    }

    /// Whether a party that lies down at this time sleeps through a whole day.
    pub fn loses_a_day(&self, bedtime: Seconds) -> bool {
        self.rule::<Sleep>().waking_after(bedtime) > self.clock.woke + Seconds::days(1)
    }
}

fn start_the_clock(play: Res<InPlay>, known: Res<Known>, mut table: Table) {
    let now = Seconds::hours(known.rule::<Sleep>().wake_hour);
    *table.clock = Clock { now, woke: now, camped: false };
    table.position.0 = play.level.start;
    let tale =
        if play.level.intro.is_empty() { "The party sets out.".into() } else { play.level.intro.clone() };
    table.note(Start::ID, Event::Tale { title: Some(play.level.name.clone()), tale });
}

fn end_the_day(known: Res<Known>, mut table: Table) {
    let comfort = known.in_comfort();
    table.clock.camped = true;
    table.then(MakeCamp);
    table.then(Supper);
    if !comfort {
        table.then(Night);
    }
    let at = known.rule::<Sleep>().waking_after(known.clock.now);
    table.then(Wake { at, slept: at - known.clock.now });
    table.then(Dawn);
    table.note(Sleep::ID, Event::Camped { place: known.place_name(known.hex), comfort });
}

/// However early the party camped, what the night brings comes in its last hours of sleep.
fn fall_dark(known: Res<Known>, mut table: Table) {
    let rule = known.rule::<Sleep>();
    table.clock.now = rule.waking_after(known.clock.now) - Seconds::hours(rule.hours);
}

fn wake(wake: Res<Wake>, mut table: Table) {
    *table.clock = Clock { now: wake.at, woke: wake.at, camped: false };
    table.note(Sleep::ID, Event::Woke);
}

/// Time spent in camp comes out of the night, so the party still wakes when it meant to.
fn pass_time(apply: Res<Apply>, mut table: Table) {
    if let (Effect::Minutes(minutes), false) = (&apply.effect, table.clock.camped) {
        table.spend(Seconds::minutes(**minutes));
        table.note(apply.rule.clone(), Event::Delayed { minutes: **minutes });
    }
}
