//! A game's whole state as plain data.

use std::collections::BTreeMap;

use bevy::ecs::archetype::{Archetype, ArchetypeEntity};
use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Agenda, Question, agenda::Pending, registry::Registry};
use crate::{content::HexId, rules::party::MemberId};

/// The stable identity of an entity of the game. Order by this, never by [`Entity`].
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Piece {
    /// A hex of the level.
    Hex(HexId),
    /// The level's site on a hex.
    Site(HexId),
    /// One of the level's traps on a hex.
    Trap(HexId, u32),
    /// A trap that a complication laid.
    LaidTrap(u32),
    /// Someone who is or was in the party.
    Member(MemberId),
    /// The encounter under way, and its battlefield.
    Encounter,
    /// One of its opponents.
    Opponent(MemberId),
}

/// A save names each piece, so that a day's changes are written as a few short paths.
impl From<Piece> for String {
    fn from(piece: Piece) -> Self {
        match piece {
            Piece::Hex(hex) => format!("hex {hex}"),
            Piece::Site(hex) => format!("site {hex}"),
            Piece::Trap(hex, number) => format!("trap {hex} {number}"),
            Piece::LaidTrap(number) => format!("laid_trap {number}"),
            Piece::Member(id) => format!("member {}", id.0),
            Piece::Encounter => "encounter".into(),
            Piece::Opponent(id) => format!("opponent {}", id.0),
        }
    }
}

impl TryFrom<String> for Piece {
    type Error = Box<dyn std::error::Error>;

    fn try_from(name: String) -> Result<Self, Self::Error> {
        Ok(match name.split(' ').collect::<Vec<_>>()[..] {
            ["hex", hex] => Self::Hex(hex.parse()?),
            ["site", hex] => Self::Site(hex.parse()?),
            ["trap", hex, number] => Self::Trap(hex.parse()?, number.parse()?),
            ["laid_trap", number] => Self::LaidTrap(number.parse()?),
            ["encounter"] => Self::Encounter,
            ["opponent", id] => Self::Opponent(MemberId(id.parse()?)),
            ["member", id] => Self::Member(MemberId(id.parse()?)),
            _ => return Err(format!("`{name}` is not a piece of the game").into()),
        })
    }
}

/// A game between two steps, less its journal and the level and content that it is played with.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Snapshot {
    states: BTreeMap<String, Value>,
    pieces: BTreeMap<Piece, BTreeMap<String, Value>>,
    agenda: Vec<(String, Value, Option<Question>)>,
}

/// Why a snapshot cannot be taken up.
#[derive(Debug, thiserror::Error)]
pub enum ResumeError {
    /// It comes from a game with more plugins.
    #[error("the game holds `{0}`, which no plugin in play knows")]
    Unknown(String),
    /// A part of it is not what its plugin wrote.
    #[error("the game's state is damaged: {0}")]
    Damaged(#[from] serde_json::Error),
    /// It has no party, and has not ended.
    #[error("the game's state is damaged: nobody is in the party")]
    NoParty,
    /// The level has changed under the party's feet.
    #[error("the party stands on {0}, where it cannot stand in this level")]
    Stranded(HexId),
}

impl Snapshot {
    pub(super) fn of(world: &World) -> serde_json::Result<Self> {
        let registry = world.resource::<Registry>();
        let states = registry.states.iter().map(|(&name, state)| Ok((name.to_owned(), (state.save)(world)?)));

        let mut pieces = BTreeMap::new();
        // Entities of one archetype have the same parts, so the first speaks for a whole map of bare hexes.
        let has_parts = |first: &ArchetypeEntity| {
            registry.parts.values().any(|part| (part.save)(world.entity(first.id())).is_some())
        };
        let kinds = world
            .archetypes()
            .iter()
            .map(Archetype::entities)
            .filter(|all| all.first().is_some_and(has_parts));
        for entity in kinds.flatten().map(|one| world.entity(one.id())) {
            let Some(&piece) = entity.get::<Piece>() else { continue };
            let parts = registry.parts.iter();
            let parts = parts
                .filter_map(|(&name, part)| Some((part.save)(entity)?.map(|json| (name.to_owned(), json))));
            pieces.insert(piece, parts.collect::<Result<_, _>>()?);
        }
        // A step that no plugin in play has declared would do nothing, and so is left out.
        let agenda = world.resource::<Agenda>().stack.iter().filter_map(|pending| {
            let (&name, _) = registry.steps.iter().find(|(_, step)| step.kind == pending.kind())?;
            Some(pending.step.to_json().map(|json| (name.to_owned(), json, pending.question.clone())))
        });
        Ok(Self {
            states: states.collect::<serde_json::Result<_>>()?,
            pieces,
            agenda: agenda.collect::<Result<_, _>>()?,
        })
    }

    /// Lays the state over a freshly set-up level. Sites and traps that the level no longer has are dropped.
    pub(super) fn restore(&self, world: &mut World) -> Result<(), ResumeError> {
        fn find<T: Copy>(kinds: &BTreeMap<&str, T>, name: &str) -> Result<T, ResumeError> {
            kinds.get(name).copied().ok_or_else(|| ResumeError::Unknown(name.into()))
        }
        let registry = world.resource::<Registry>().clone();
        for (name, json) in &self.states {
            (find(&registry.states, name)?.load)(world, json.clone())?;
        }
        let mut query = world.query::<(&Piece, Entity)>();
        let placed: BTreeMap<_, _> = query.iter(world).map(|(&piece, entity)| (piece, entity)).collect();
        for (piece, parts) in &self.pieces {
            let mut entity = match (placed.get(piece), piece) {
                (Some(&entity), _) => world.entity_mut(entity),
                (None, Piece::Hex(_) | Piece::Site(_) | Piece::Trap(..)) => continue,
                (None, _) => world.spawn(*piece),
            };
            for (name, json) in parts {
                (find(&registry.parts, name)?.load)(&mut entity, json.clone())?;
            }
        }
        for (name, json, question) in &self.agenda {
            let step = (find(&registry.steps, name)?.load)(json.clone())?;
            world.resource_mut::<Agenda>().stack.push(Pending { step, question: question.clone() });
        }
        Ok(())
    }
}
