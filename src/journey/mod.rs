//! A journey that can be kept: its record, its save, and the ways to look back on it.
//!
//! [`JourneyPlugin`] watches a game and keeps its [`Record`]. [`Journeying`] plays through that record, a
//! [`Save`] is a snapshot plus the record, and a [`Journey`] reads one back without running any rule.

mod chart;
pub mod export;
mod inquest;
mod journeying;
pub mod notes;
mod record;
mod replay;
mod save;
pub mod store;
mod trail;
mod verify;

pub use chart::{Chart, Landmark};
pub use inquest::inquest;
pub use journeying::{Journeying, Trouble, game, refit};
pub use record::{Act, Frame, JourneyPlugin, Outset, Record, Vitals};
pub use replay::{DaySummary, Journey, Moment, View};
pub use save::{SAVE_FORMAT, Save};
pub use trail::{Mark, Sign, Trail};
