//! A bot that goes as far and as fast as its legs will bear, and minds little else.

use super::{
    Bot,
    appraise::Appraiser,
    chores::{self, first_allowed},
    heading,
};
use crate::{
    content::Pace,
    rules::{Known, Order, Stream, Topic},
};

/// The hexes that it sets out to cover each day.
const DAILY: usize = 5;

/// Rushes five hexes a day whatever the odds, takes every gamble, and keeps up any Dark spell.
#[derive(Clone, Copy, Debug)]
pub struct Reckless;

impl Bot for Reckless {
    fn decide(&self, known: &Known, _: &mut Stream) -> Order {
        let appraiser = Appraiser { known, caution: 0.15 };
        match &known.question {
            Some(question) if question.topic == Topic::GoOn => {
                let hurts = known
                    .forecast_ahead()
                    .is_some_and(|ahead| ahead.tolls.iter().any(|toll| toll.injuries > 1));
                Order::Choose(if hurts { 2 } else { 1 })
            }
            Some(question) => appraiser.answer(question),
            None => chores::mend(known, 15)
                .or_else(|| chores::take_offers(&appraiser))
                .or_else(|| chores::shop(known, 4))
                .or_else(|| chores::pack(known))
                .or_else(|| dabble(known))
                .or_else(|| rush(known))
                .unwrap_or(Order::Camp),
        }
    }
}

/// Casts Dark spells while there is Mana, and lets them go when it runs out.
fn dabble(known: &Known) -> Option<Order> {
    known.able().find_map(|who| {
        let orders =
            who.sheet.spells.iter().filter(|spell| spell.is_dark()).filter_map(|&spell| match who.mana.0 {
                0 => Some(Order::Release(who.handle.clone(), spell)),
                3.. => Some(Order::Cast { caster: who.handle.clone(), spell, target: None }),
                _ => None,
            });
        first_allowed(known, orders)
    })
}

fn rush(known: &Known) -> Option<Order> {
    let mut via = heading::route(known, -1).filter(|_| known.march.today.hexes == 0)?;
    if known.march.pace != Pace::Rush {
        return first_allowed(known, [Order::Pace(Pace::Rush)]);
    }
    via.truncate(DAILY);
    first_allowed(known, [true, false].map(|gallop| Order::March { via: via.clone(), gallop }))
}
