//! Pending work as data: a stack of steps, some of which wait for the player's answer.

use std::{
    any::{Any, TypeId},
    sync::Arc,
};

use bevy::{ecs::component::Mutable, prelude::*};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::RuleId;
use crate::{
    content::{Scene, Text},
    rules::party::Whom,
};

/// A piece of pending work. While it is resolved, systems read it as a resource.
pub trait Step: Resource<Mutability = Mutable> + Serialize + DeserializeOwned {}

impl<T: Resource<Mutability = Mutable> + Serialize + DeserializeOwned> Step for T {}

/// A decision that the game waits on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Question {
    /// The rule that asks.
    pub rule: RuleId,
    /// What sort of decision it is.
    pub topic: Topic,
    /// Its heading.
    pub title: Text,
    /// What can be answered. `Order::Choose` counts them from 1.
    pub answers: Vec<Answer>,
}

/// The sorts of decision.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Topic {
    /// Each answer plays its scene.
    Choice,
    /// The first answer takes up the march again, and the second halts it.
    GoOn,
    /// A turn in a fight. Its one answer leaves the rest of the fight to the party; any `Order::Act` will do instead.
    Turn,
}

/// One way to answer a [`Question`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Answer {
    /// Its label, cost, check and consequences.
    pub scene: Arc<Scene>,
    /// Whom it falls on.
    pub who: Whom,
}

impl Answer {
    /// An answer that is only a label.
    pub fn plain(label: &str) -> Self {
        Self { scene: Arc::new(Scene { label: Some(label.into()), ..default() }), who: Whom::new() }
    }

    /// What its button says.
    pub fn label(&self) -> &str {
        self.scene.label.as_deref().unwrap_or_default()
    }
}

pub(super) trait AnyStep: Any + Send + Sync {
    fn install(self: Box<Self>, world: &mut World);
    fn to_json(&self) -> serde_json::Result<serde_json::Value>;
}

impl<S: Step> AnyStep for S {
    fn install(self: Box<Self>, world: &mut World) {
        match world.get_resource_mut::<S>() {
            Some(mut last) => *last = *self,
            None => world.insert_resource(*self),
        }
    }

    fn to_json(&self) -> serde_json::Result<serde_json::Value> {
        serde_json::to_value(self)
    }
}

pub(super) struct Pending {
    pub step: Box<dyn AnyStep>,
    pub question: Option<Question>,
}

impl Pending {
    pub fn kind(&self) -> TypeId {
        (&*self.step as &dyn Any).type_id()
    }
}

/// Everything that is still to happen before the player's next free order.
#[derive(Resource, Default)]
pub struct Agenda {
    /// The next step is last.
    pub(super) stack: Vec<Pending>,
    /// What the current step has added, first to last.
    added: Vec<Pending>,
    answer: usize,
}

impl Agenda {
    /// Adds a step, after any that the current one has added and before everything older.
    pub fn then(&mut self, step: impl Step) {
        self.added.push(Pending { step: Box::new(step), question: None });
    }

    /// Adds a step that waits until the question is answered.
    pub fn ask(&mut self, question: Question, step: impl Step) {
        self.added.push(Pending { step: Box::new(step), question: Some(question) });
    }

    /// Which answer, from 0, set the current step going.
    pub fn answer(&self) -> usize {
        self.answer
    }

    /// Drops all pending work.
    pub fn clear(&mut self) {
        self.stack.clear();
        self.added.clear();
    }

    /// Whether nothing more will happen until the player speaks.
    pub fn is_waiting(&self) -> bool {
        self.added.first().or(self.stack.last()).is_none_or(|next| next.question.is_some())
    }

    pub(super) fn question(&self) -> Option<&Question> {
        self.stack.last()?.question.as_ref()
    }

    pub(super) fn choose(&mut self, answer: usize) {
        self.answer = answer;
        if let Some(next) = self.stack.last_mut() {
            next.question = None;
        }
    }

    /// Drops the step that waits, whose question has been met in another way.
    pub(super) fn withdraw(&mut self) {
        self.stack.pop();
    }

    /// Puts what was added on the stack.
    pub(super) fn settle(&mut self) {
        self.stack.extend(self.added.drain(..).rev());
    }

    /// The next step, unless it waits for an answer.
    pub(super) fn take(&mut self) -> Option<Pending> {
        self.settle();
        self.stack.pop_if(|next| next.question.is_none())
    }
}
