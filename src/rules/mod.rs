//! The rules, as Bevy plugins over hex, character, site and trap entities.
//!
//! An [`Order`] goes in, and [`Entry`]s come out in the [`Journal`]. Between the two, steps come off
//! the [`Agenda`] one at a time, and each runs the systems that answer it. Whatever decides or
//! previews for the party reads [`Known`], which holds no secret.
//!
//! ```
//! use sixmile::{content::{Recipe, Source}, rules::{Expedition, Game, Order}};
//!
//! let mut game = Game::default();
//! let scenario = Recipe::of(Source::level("first-light")?).load(game.manifest())?;
//! game.begin(&scenario, 7);
//! game.submit(Order::Camp)?;
//! assert_eq!(game.known().clock.now.day(), 2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod board;
pub mod check;
pub mod combat;
pub mod complications;
pub mod corruption;
pub mod day;
mod engine;
pub mod goal;
pub mod harm;
pub mod journal;
pub mod known;
pub mod lint;
pub mod magic;
mod order;
pub mod party;
pub mod referee;
pub mod scene;
pub mod shadow;
pub mod site;
pub mod stamina;
pub mod status;
pub mod told;
pub mod traps;
pub mod travel;

use bevy::{app::PluginGroupBuilder, prelude::*};

pub use engine::*;
pub use journal::{Entry, Event, Journal};
pub use known::Known;
pub use order::{ORDER_FORMS, Order, Preview, Refusal};

use crate::content::words;

/// What a rule plugin needs, in one import.
pub mod prelude {
    pub use bevy::prelude::{
        App, Commands, Component, Deref, DerefMut, DetectChanges, Entity, IntoScheduleConfigs, Plugin, Query,
        Ref, Res, ResMut, Resource, With, World, default,
    };
    pub use serde::{Deserialize, Serialize};

    pub use super::{
        AfterStep, Event, Known, Order, Refusal, Rule, RuleId, RuleSet, RulesApp, Table, during,
        party::{Member, MemberId, Roster},
    };
    pub(in crate::rules) use super::{order::ordered, scene::applying};
    pub use crate::{
        content::{Density, Dtn, Effect, HexId, Id, Seconds, Text},
        rule,
    };
}

words! {
    /// The rule plugins that a game can do without.
    Family, "a plugin" {
        Travel = "travel", Stamina = "stamina", Complications = "complications",
        Corruption = "corruption", Traps = "traps", Shadow = "shadow", Magic = "magic",
        Combat = "combat",
    }
}

/// Every rule of Sixmile.
pub struct RulePlugins;

impl PluginGroup for RulePlugins {
    fn build(self) -> PluginGroupBuilder {
        PluginGroupBuilder::start::<Self>()
            .add(EnginePlugin)
            .add(check::CheckPlugin)
            .add(board::BoardPlugin)
            .add(day::DayPlugin)
            .add(party::PartyPlugin)
            .add(status::StatusPlugin)
            .add(harm::HarmPlugin)
            .add(scene::ScenePlugin)
            .add(site::SitePlugin)
            .add(referee::RefereePlugin)
            .add(known::KnownPlugin)
            .add(goal::GoalPlugin)
            .add(told::ToldPlugin)
            .add(travel::TravelPlugin)
            .add(stamina::StaminaPlugin)
            .add(traps::TrapPlugin)
            .add(complications::ComplicationPlugin)
            .add(magic::MagicPlugin)
            .add(combat::EncounterPlugin)
            .add(combat::CombatPlugin)
            .add(combat::MountPlugin)
            .add(shadow::ShadowPlugin)
            .add(corruption::CorruptionPlugin)
    }
}

impl RulePlugins {
    /// Every rule but these families.
    pub fn without(families: &[Family]) -> PluginGroupBuilder {
        families.iter().fold(Self.build(), |group, family| match family {
            Family::Travel => group.disable::<travel::TravelPlugin>(),
            Family::Stamina => group.disable::<stamina::StaminaPlugin>(),
            Family::Complications => group.disable::<complications::ComplicationPlugin>(),
            Family::Corruption => group.disable::<corruption::CorruptionPlugin>(),
            Family::Traps => group.disable::<traps::TrapPlugin>(),
            Family::Shadow => group.disable::<shadow::ShadowPlugin>(),
            Family::Magic => group.disable::<magic::MagicPlugin>(),
            Family::Combat => group
                .disable::<combat::EncounterPlugin>()
                .disable::<combat::CombatPlugin>()
                .disable::<combat::MountPlugin>(),
        })
    }
}
