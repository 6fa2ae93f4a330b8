//! How a plugin declares its rules, steps, content and saved state.

use std::{any::TypeId, collections::BTreeMap, sync::Arc};

use bevy::ecs::system::ScheduleSystem;
use bevy::prelude::*;
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Result, Value, from_value, to_value};

use super::{During, Rule, RuleSet, Rulebook, Step, agenda::AnyStep, playbook::Playbook};
use crate::content::{Content, Manifest, RuleSpec, Source};

#[derive(Clone, Copy)]
pub(super) struct StepKind {
    pub kind: TypeId,
    pub load: fn(Value) -> Result<Box<dyn AnyStep>>,
}

#[derive(Clone, Copy)]
pub(super) struct StateKind {
    pub reset: fn(&mut World),
    pub remove: fn(&mut World),
    pub save: fn(&World) -> Result<Value>,
    pub load: fn(&mut World, Value) -> Result<()>,
}

#[derive(Clone, Copy)]
pub(super) struct PartKind {
    pub save: fn(EntityRef) -> Option<Result<Value>>,
    pub load: fn(&mut EntityWorldMut, Value) -> Result<()>,
}

/// Everything that the plugins have declared, under stable names.
#[derive(Resource, Clone, Default)]
pub(super) struct Registry {
    rules: Vec<(TypeId, RuleSpec)>,
    /// The last game's, which the next in a batch can use again.
    rulebook: Rulebook,
    pub steps: BTreeMap<&'static str, StepKind>,
    pub states: BTreeMap<&'static str, StateKind>,
    pub parts: BTreeMap<&'static str, PartKind>,
}

impl Registry {
    pub fn rulebook(&mut self, content: &Arc<Content>) -> Rulebook {
        if !self.rulebook.is_of(content) {
            self.rulebook = Rulebook::new(content.clone(), &self.rules);
        }
        self.rulebook.clone()
    }
}

/// What a rule plugin adds to an [`App`]. Names go into saves, so keep them stable.
pub trait RulesApp {
    /// Declares a rule, whose values the rules files must then give within its limits.
    fn add_rule<R: Rule>(&mut self) -> &mut Self;

    /// Lays a rules file over the shipped ones: a plugin's default values, rulebook pages and tables.
    fn add_content(&mut self, name: &str, toml: &str) -> &mut Self;

    /// Has these systems run, in their set's turn, whenever a step of some type is resolved.
    fn answer<M>(
        &mut self,
        step: During,
        set: RuleSet,
        systems: impl IntoScheduleConfigs<ScheduleSystem, M>,
    ) -> &mut Self;

    /// Has these systems run after every step. Put them in one of the [`AfterStep`](super::AfterStep) sets.
    fn after_each_step<M>(&mut self, systems: impl IntoScheduleConfigs<ScheduleSystem, M>) -> &mut Self;

    /// Declares a type of step, so that saves can hold it.
    fn add_step<S: Step>(&mut self, name: &'static str) -> &mut Self;

    /// Adds a resource that starts each game at its default, and is saved.
    fn add_state<T: Resource + Default + Serialize + DeserializeOwned>(
        &mut self,
        name: &'static str,
    ) -> &mut Self;

    /// Saves this component wherever a [`Piece`](super::Piece) has it.
    fn add_part<T: Component + Serialize + DeserializeOwned>(&mut self, name: &'static str) -> &mut Self;
}

impl RulesApp for App {
    fn answer<M>(
        &mut self,
        step: During,
        set: RuleSet,
        systems: impl IntoScheduleConfigs<ScheduleSystem, M>,
    ) -> &mut Self {
        self.world_mut().resource_mut::<Playbook>().schedule(step, set).add_systems(systems.in_set(set));
        self
    }

    fn after_each_step<M>(&mut self, systems: impl IntoScheduleConfigs<ScheduleSystem, M>) -> &mut Self {
        self.world_mut().resource_mut::<Playbook>().after().add_systems(systems);
        self
    }

    fn add_rule<R: Rule>(&mut self) -> &mut Self {
        self.world_mut().resource_mut::<Manifest>().rules.push(R::SPEC);
        self.world_mut().resource_mut::<Registry>().rules.push((TypeId::of::<R>(), R::SPEC));
        self
    }

    fn add_content(&mut self, name: &str, toml: &str) -> &mut Self {
        self.world_mut().resource_mut::<Manifest>().content.push(Source::new(name, toml));
        self
    }

    fn add_step<S: Step>(&mut self, name: &'static str) -> &mut Self {
        let kind = StepKind { kind: TypeId::of::<S>(), load: |json| Ok(Box::new(from_value::<S>(json)?)) };
        let taken = self.world_mut().resource_mut::<Registry>().steps.insert(name, kind);
        assert!(taken.is_none(), "two steps are named `{name}`");
        self
    }

    fn add_state<T: Resource + Default + Serialize + DeserializeOwned>(
        &mut self,
        name: &'static str,
    ) -> &mut Self {
        let kind = StateKind {
            reset: |world| world.insert_resource(T::default()),
            remove: |world| drop(world.remove_resource::<T>()),
            save: |world| to_value(world.resource::<T>()),
            load: |world, json| from_value::<T>(json).map(|state| world.insert_resource(state)),
        };
        let taken = self.world_mut().resource_mut::<Registry>().states.insert(name, kind);
        assert!(taken.is_none(), "two states are named `{name}`");
        self.init_resource::<T>()
    }

    fn add_part<T: Component + Serialize + DeserializeOwned>(&mut self, name: &'static str) -> &mut Self {
        let kind = PartKind {
            save: |piece| piece.get::<T>().map(to_value),
            load: |piece, json| from_value::<T>(json).map(|part| _ = piece.insert(part)),
        };
        let taken = self.world_mut().resource_mut::<Registry>().parts.insert(name, kind);
        assert!(taken.is_none(), "two parts are named `{name}`");
        self
    }
}
