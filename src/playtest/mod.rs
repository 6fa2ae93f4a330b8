//! Bots, and the [`lab`] that has them play many games. Each bot sees only what a player sees, and plans from the same previews.

mod appraise;
mod careful;
mod chores;
mod habit;
mod heading;
pub mod lab;
mod random;
mod reckless;

use std::{fmt, str::FromStr, sync::Arc};

use bevy::prelude::World;

pub use careful::Careful;
pub use chores::fitting_tasks;
pub use habit::Habit;
pub use random::Random;
pub use reckless::Reckless;

use crate::{
    content::suggest,
    journey::Journeying,
    rules::{Dice, Expedition, Known, Order, Refusal, Stream},
};

/// Something that plays the party.
///
/// A bot keeps no state, so that a game handed to it at any decision goes on in the same way.
pub trait Bot: Send + Sync {
    /// The next order, which [`Known::allows`] must accept. `dice` is the bots' own stream.
    fn decide(&self, known: &Known, dice: &mut Stream) -> Order;
}

/// The dawn at which a bot stops, in a game that nothing else ends.
pub const LAST_DAWN: i32 = 366;

/// The bots that ship with Sixmile. A habit other than the usual one is written `habit:4:rush`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is the bot of that name")]
pub enum BotName {
    #[default]
    Careful,
    Reckless,
    Random,
    Habit(Habit),
}

impl BotName {
    /// Every one, with the usual habit.
    pub const ALL: &[Self] = &[Self::Careful, Self::Reckless, Self::Random, Self::Habit(Habit::BEST)];

    /// The bot of this name.
    pub fn bot(self) -> Arc<dyn Bot> {
        match self {
            Self::Careful => Arc::new(Careful),
            Self::Reckless => Arc::new(Reckless),
            Self::Random => Arc::new(Random),
            Self::Habit(habit) => Arc::new(habit),
        }
    }
}

impl fmt::Display for BotName {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Careful => f.pad("careful"),
            Self::Reckless => f.pad("reckless"),
            Self::Random => f.pad("random"),
            Self::Habit(Habit::BEST) => f.pad("habit"),
            Self::Habit(Habit { hexes, pace }) => write!(f, "habit:{hexes}:{pace}"),
        }
    }
}

impl FromStr for BotName {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        let name = typed.trim().to_lowercase();
        if let Some(habit) = name.strip_prefix("habit:") {
            let (hexes, pace) = habit.split_once(':').unwrap_or((habit, "normal"));
            let hexes = hexes
                .parse()
                .ok()
                .filter(|hexes| (1..=8).contains(hexes))
                .ok_or("a habit is 1 to 8 hexes and a pace, as in habit:4:rush")?;
            return Ok(Self::Habit(Habit { hexes, pace: pace.parse()? }));
        }
        let bot = Self::ALL.iter().copied().find(|bot| bot.to_string() == name);
        bot.ok_or_else(|| {
            format!("`{typed}` is not a bot: {}", suggest(&name, Self::ALL.iter().map(Self::to_string)))
        })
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
