//! The machinery that every rule shares: the schedules, the agenda, the dice and saved state.

mod agenda;
mod dice;
mod game;
mod playbook;
mod registry;
mod rulebook;
mod snapshot;
mod table;

use bevy::prelude::*;

pub use agenda::{Agenda, Answer, Question, Step, Topic};
pub use dice::{Dice, Stream};
pub use game::{Expedition, Game, InPlay, Resume, SetOut, Setup};
pub use playbook::{AfterStep, During, RuleSet, during};
pub use registry::RulesApp;
pub use rulebook::{Rule, RuleId, Rulebook};
pub use snapshot::{Piece, ResumeError, Snapshot};
pub use table::Table;

use super::{Journal, Order};
use crate::content::Manifest;

/// Sets up the engine. It comes before any other rule plugin.
pub struct EnginePlugin;

impl Plugin for EnginePlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<playbook::Playbook>()
            .init_resource::<Manifest>()
            .init_resource::<registry::Registry>()
            .init_resource::<Agenda>()
            .add_state::<Dice>("dice")
            .init_resource::<Journal>()
            .add_step::<Setup>("setup")
            .add_step::<SetOut>("set_out")
            .add_step::<Resume>("resume")
            .add_step::<Order>("order");
    }
}
