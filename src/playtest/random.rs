//! A bot that gives any legal order.

use super::Bot;
use crate::rules::{
    Known, Order, Stream,
    combat::{Action, Gait},
};

/// Picks among the legal orders by chance, favouring those that move the day on.
#[derive(Clone, Copy, Debug)]
pub struct Random;

impl Bot for Random {
    fn decide(&self, known: &Known, dice: &mut Stream) -> Order {
        let far = dice
            .pick(known.atlas.grid().around(known.hex, 4))
            .map(Order::march_to)
            .filter(|order| known.allows(order).is_ok());
        let weight = |order: &Order| match order {
            Order::Camp => 200 + 150 * known.march.today.hexes.min(10),
            Order::Rekindle | Order::Help(_) | Order::Treat(..) => 200,
            Order::March { .. } => 60,
            Order::Dismiss(_) | Order::Act(Action::Go(Gait::Move | Gait::Dash, _)) => 1,

            Order::Choose(_) if known.turn().is_some() => 5,
            Order::Task(..) | Order::Drop(..) | Order::Lead(_) | Order::Cast { .. } => 4,
            _ => 25,
        };
        let orders = known.orders().into_iter().chain(far).map(|order| (weight(&order), order));
        dice.weighted(orders.map(|(weight, order)| (order, weight))).unwrap_or(Order::Camp)
    }
}
