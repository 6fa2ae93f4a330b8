//! Why an order is not taken.

use crate::content::{Good, HexId, Spell, Text};

/// Why an order is not taken. It has changed nothing.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[expect(missing_docs, reason = "each message says it")]
pub enum Refusal {
    #[error("the game is over")]
    Over,
    #[error("the last order is still being carried out")]
    Busy,
    #[error("\"{0}\" needs an answer first: choose 1 to {1}")]
    Unanswered(Text, usize),
    #[error("a fight is on: take the turn, or choose 1 to have the party fight it out")]
    InFight,
    #[error("{0} {1}")]
    Fighter(Text, &'static str),
    #[error("there is nothing to choose")]
    NoQuestion,
    #[error("there is no such answer: choose 1 to {0}")]
    NoSuchAnswer(usize),
    #[error("the {0} rules are left out of this game")]
    LeftOut(&'static str),
    #[error("{0}")]
    Unknown(String),
    #[error("that needs {0}")]
    Needs(&'static str),
    #[error("that needs {needed} {good}, and the party has {held}")]
    Lacks { good: Good, needed: i32, held: i32 },
    #[error("that cannot be done here and now")]
    NotNow,
    #[error("that has been done once today")]
    DoneToday,
    #[error("that is so already")]
    AlreadySo,
    #[error("hex {0} is not on the map")]
    OffMap(HexId),
    #[error("hex {0} is {1}, which cannot be entered")]
    Impassable(HexId, String),
    #[error("no known way leads to {0}: it is cut off by ground that {1}")]
    NoWay(HexId, &'static str),
    #[error("the party is there already")]
    AlreadyThere,
    #[error("a march can be at most {0} hexes long")]
    TooFar(usize),
    #[error("the party has navigated once today, and keeps to charted hexes until it sleeps")]
    Uncharted,
    #[error("the party has spent the day foraging")]
    Foraged,
    #[error("only a party that has not marched today can forage its own hex")]
    Marched,
    #[error("the party cannot gallop: {0}")]
    NoGallop(&'static str),
    #[error("{0} is a beast")]
    Beast(Text),
    #[error("{0} is incapacitated")]
    Incapacitated(Text),
    #[error("nobody is able to")]
    NobodyAble,
    #[error("{0} is not trained to carry a rider")]
    NoMount(Text),
    #[error("{0} has a rider already")]
    Ridden(Text),
    #[error("{0} is at full Health")]
    Unhurt(Text),
    #[error("{0} is not at 0 Health")]
    NotDown(Text),
    #[error("{0} has no such untreated injury")]
    NothingToTreat(Text),
    #[error("{} cannot cast {}", .0, .1.title())]
    NoSuchSpell(Text, Spell),
    #[error("that needs a town")]
    NotInTown,
    #[error("there can be only one of those at a time")]
    OneOnly,
    #[error("that would fetch no coin: sell more at once")]
    Worthless,
    #[error("the party has no room for more")]
    NoRoom,
    #[error("they have travelled with the party before")]
    AlreadyMet,
    #[error("the party cannot go on without {0}")]
    LastOne(Text),
}

impl Refusal {
    /// Refuses, unless the condition holds.
    #[inline]
    pub(in crate::rules) fn unless(self, condition: bool) -> Result<(), Self> {
        condition.ok_or(self)
    }
}
