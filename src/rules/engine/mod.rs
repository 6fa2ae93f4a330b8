//! The machinery that every rule shares: one schedule, the agenda, the dice and saved state.

mod agenda;
mod dice;
mod game;
mod registry;
mod rulebook;
mod snapshot;
mod table;

use bevy::{
    ecs::schedule::{LogLevel, ScheduleBuildSettings, ScheduleLabel, SingleThreadedExecutor},
    prelude::*,
};

pub use agenda::{Agenda, Answer, During, Question, Step, Topic, during};
pub use dice::{Dice, Stream};
pub use game::{Expedition, Game, InPlay, Resume, SetOut, Setup};
pub use registry::RulesApp;
pub use rulebook::{Rule, RuleId, Rulebook};
pub use snapshot::{Piece, ResumeError, Snapshot};
pub use table::Table;

use super::{Journal, Order};
use crate::content::Manifest;

/// The schedule that holds every rule's systems. It runs once for each step on the [`Agenda`].
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rules;

/// The order in which the rules answer a step.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum RuleSet {
    /// Hex entities.
    Board,
    /// The clock, camp and waking.
    Day,
    /// Members and supplies.
    Party,
    /// Weather and other passing changes.
    Status,
    /// Marching, navigating and tasks.
    Travel,
    /// Sight, sites, trade and Towers.
    Sites,
    /// Stamina, Mana, rest and hunger.
    Stamina,
    /// Damage and injuries.
    Harm,
    /// Scenes and their choices.
    Scenes,
    /// Traps.
    Traps,
    /// Complications.
    Complications,
    /// Spells, crytures and artifacts.
    Magic,
    /// The Shadow's advance.
    Shadow,
    /// Corruption.
    Corruption,
    /// Other crates' rules. Order them among themselves with `before` and `after`.
    Extra,
    /// The referee's view and word, and the game's last entry.
    Referee,
    /// Brings [`Known`](super::Known) up to date, after every step.
    Report,
    /// Looks for a fallen party, a win or a loss, after every step.
    Judge,
    /// For whatever watches a game without changing it, after every step.
    Watch,
}

/// Sets up the [`Rules`] schedule. It comes before any other rule plugin.
pub struct EnginePlugin;

impl Plugin for EnginePlugin {
    fn build(&self, app: &mut App) {
        use RuleSet::{
            Board, Complications, Corruption, Day, Extra, Harm, Judge, Magic, Party, Referee, Report, Scenes,
            Shadow, Sites, Stamina, Status, Traps, Travel, Watch,
        };
        let mut schedule = Schedule::new(Rules);
        schedule
            .set_executor(SingleThreadedExecutor::new())
            .set_build_settings(ScheduleBuildSettings { ambiguity_detection: LogLevel::Error, ..default() })
            .configure_sets(
                (
                    Board,
                    Day,
                    Party,
                    Status,
                    Travel,
                    Sites,
                    Stamina,
                    Harm,
                    Scenes,
                    Traps,
                    Complications,
                    Magic,
                    Shadow,
                    Corruption,
                    Extra,
                    Referee,
                    Report,
                    Judge,
                    Watch,
                )
                    .chain(),
            );
        app.add_schedule(schedule)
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
