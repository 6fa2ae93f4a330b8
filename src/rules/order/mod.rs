//! Orders: the only way in which a player, a bot or a test changes a game.

mod legal;
mod preview;
mod refusal;
mod text;

pub use preview::Preview;
pub use refusal::Refusal;
pub use text::ORDER_FORMS;

use super::{combat::Action, prelude::*};
use crate::content::{Good, Pace, Spell, Talent, Task};

/// Something that the party is told to do. Members are named by their handles.
#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Order {
    /// March through these waypoints.
    March {
        /// The waypoints. Gaps between them are filled by the easiest known way.
        via: Vec<HexId>,
        /// Whether to take the first hex at a gallop.
        gallop: bool,
    },
    /// Set the pace.
    Pace(Pace),
    /// Give someone a task for the march.
    Task(Id, Task),
    /// Put these members at the front of the marching order.
    Lead(Vec<Id>),
    /// Put a rider on a mount.
    Ride(Id, Id),
    /// Have a rider walk.
    Dismount(Id),
    /// Eat, and sleep until dawn.
    Camp,
    /// Forage this hex, instead of marching.
    Forage,
    /// Search this hex for a hidden site.
    Search,
    /// Have someone take a short rest.
    Rest(Id),
    /// Have this cryture's keeper meditate with it.
    Meditate(Id),
    /// Try to treat someone's injury: in this Talent, or else the worst.
    Treat(Id, Option<Talent>),
    /// Pay a town's doctor to treat it.
    Doctor(Id, Option<Talent>),
    /// Help up someone at 0 Health.
    Help(Id),
    /// Cast a spell.
    Cast {
        /// Who casts it.
        caster: Id,
        /// Which.
        spell: Spell,
        /// On whom, for a Light spell.
        target: Option<Id>,
    },
    /// Have a caster let a Dark spell go.
    Release(Id, Spell),
    /// Activate an artifact.
    Activate(Id),
    /// Take one of this site's offers.
    Visit(Id),
    /// Take the offer that rekindles this Tower.
    Rekindle,
    /// Buy this many of a ware.
    Buy(Id, i32),
    /// Sell this many of a supply, or a beast.
    Sell(Id, i32),
    /// Leave this much of a supply behind.
    Drop(Good, i32),
    /// Send a member away.
    Dismiss(Id),
    /// Take the turn that has come in a fight.
    Act(Action<Id>),
    /// Answer the waiting question, counting from 1.
    Choose(usize),
    /// Look behind the screen, which marks the game.
    Referee,
}

impl Order {
    /// A march to one hex.
    pub fn march_to(hex: HexId) -> Self {
        Self::March { via: vec![hex], gallop: false }
    }
}

/// A run condition: the order being carried out is of one of these kinds.
macro_rules! ordered {
    ($($kind:ident)|+) => {
        |order: Res<Order>| matches!(*order, $(Order::$kind { .. })|+)
    };
}
pub(super) use ordered;
