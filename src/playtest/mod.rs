//! Bots. Each sees only what a player sees, and plans from the same previews.

mod appraise;
mod careful;
mod chores;
mod heading;
mod random;
mod reckless;

use bevy::prelude::World;

pub use careful::Careful;
pub use random::Random;
pub use reckless::Reckless;

use crate::{
    content::words,
    journey::Journeying,
    rules::{Dice, Expedition, Known, Order, Refusal, Stream},
};

/// Something that plays the party.
///
/// A bot keeps no state, so that a game handed to it at any decision goes on in the same way.
pub trait Bot {
    /// The next order, which [`Known::allows`] must accept. `dice` is the bots' own stream.
    fn decide(&self, known: &Known, dice: &mut Stream) -> Order;
}

words! {
    /// The bots that ship with Sixmile.
    BotName, "a bot" { Careful = "careful", Reckless = "reckless", Random = "random" }
}

impl BotName {
    /// The bot of this name.
    pub fn bot(self) -> &'static dyn Bot {
        match self {
            Self::Careful => &Careful,
            Self::Reckless => &Reckless,
            Self::Random => &Random,
        }
    }
}

/// Asks a bot for its next order.
pub fn ask(world: &mut World, bot: &dyn Bot) -> Order {
    let mut dice = world.resource_mut::<Dice>().of("bot").clone();
    let order = bot.decide(world.known(), &mut dice);
    *world.resource_mut::<Dice>().of("bot") = dice;
    order
}

/// Lets a bot play until the game ends, or the party wakes on or after `last_dawn`.
///
/// # Errors
/// If the bot gives an order that is refused.
pub fn play(world: &mut World, bot: &dyn Bot, last_dawn: i32) -> Result<(), Refusal> {
    while !is_done(world.known(), last_dawn) {
        let order = ask(world, bot);
        world.play(order)?;
    }
    Ok(())
}

/// Whether the game has ended, or has come to that day's dawn.
pub fn is_done(known: &Known, last_dawn: i32) -> bool {
    known.ending.is_some() || known.clock.woke.day() >= last_dawn
}
