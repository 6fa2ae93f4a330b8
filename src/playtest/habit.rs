//! A bot that does everything carefully but choose its march.

use super::{Bot, careful, chores::first_allowed, heading};
use crate::{
    content::Pace,
    rules::{Known, Order, Stream},
};

/// Plays as [`Careful`](super::Careful) does, except that it always marches one distance at one pace.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Habit {
    /// The hexes that it sets out to cover each day.
    pub hexes: u8,
    /// The pace.
    pub pace: Pace,
}

impl Habit {
    /// The pair that wins `far-west` most often.
    pub const BEST: Self = Self { hexes: 4, pace: Pace::Normal };
}

impl Bot for Habit {
    fn decide(&self, known: &Known, _: &mut Stream) -> Order {
        careful::decide(known, |known| {
            let today = &known.march.today;
            let left = usize::try_from(i32::from(self.hexes) - today.hexes).ok().filter(|&left| left > 0)?;
            let route = heading::route(known, 1)?;
            let via = route[..heading::open(known, &route).min(left)].to_vec();
            if known.march.pace != self.pace {
                return first_allowed(known, [Order::Pace(self.pace)]);
            }
            // It does not set off again after halting to spare someone.
            let spares = today.hexes > 0 && known.forecast(&via, self.pace, false).injures();
            first_allowed(known, (!spares).then_some(Order::March { via, gallop: false }))
        })
    }
}
