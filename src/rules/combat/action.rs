//! What a fighter can do with a turn, and how it is typed.

use std::fmt;

use crate::{
    content::{Maneuver, Spell, words},
    rules::prelude::*,
};

words! {
    /// The ways to cross the board.
    Gait, "a way to move" {
        /// A Combat Move: as many spaces as Speed.
        Move = "move",
        /// A Reckless Move: twice as far, off guard.
        Dash = "dash",
        /// A Running Leap, over whatever is between.
        Leap = "leap",
        /// Shift Position: one step, which provokes nothing.
        Shift = "shift",
    }
}

impl Gait {
    /// What the rules call it.
    pub fn name(self) -> &'static str {
        ["Combat Move", "Reckless Move", "Running Leap", "Shift Position"][self as usize]
    }
}

/// One turn's action. An order names fighters by their handles, and the rules by their numbers.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action<Who = MemberId> {
    /// Strike an enemy in reach.
    Attack(Who),
    /// Run at one, and strike harder.
    Charge(Who),
    /// Pay Stamina to do more than hurt one.
    Maneuver(Maneuver, Who),
    /// Go to a space. A controlled mount does it for its rider.
    Go(Gait, HexId),
    /// Stay, on guard.
    Hold,
    /// Get up from prone.
    Stand,
    /// Try to break a hold.
    Struggle,
    /// Help up an adjacent ally at 0 Health.
    Aid(Who),
    /// Cast a spell.
    Cast(Spell, Option<Who>),
    /// Climb onto an adjacent creature.
    Mount(Who),
    /// Get down onto an adjacent space.
    Alight(HexId),
    /// Take control of the mount, or give it its head.
    Reins,
    /// Run off the board.
    Flee,
}

impl<Who> Action<Who> {
    /// Whom it is aimed at.
    pub fn target(&self) -> Option<&Who> {
        match self {
            Self::Attack(who)
            | Self::Charge(who)
            | Self::Maneuver(_, who)
            | Self::Aid(who)
            | Self::Mount(who) => Some(who),
            Self::Cast(_, who) => who.as_ref(),
            _ => None,
        }
    }

    /// The same action, with its target named in another way.
    pub(super) fn naming<To, E>(&self, name: impl FnOnce(&Who) -> Result<To, E>) -> Result<Action<To>, E> {
        Ok(match self {
            Self::Attack(who) => Action::Attack(name(who)?),
            Self::Charge(who) => Action::Charge(name(who)?),
            Self::Maneuver(maneuver, who) => Action::Maneuver(*maneuver, name(who)?),
            Self::Go(gait, space) => Action::Go(*gait, *space),
            Self::Hold => Action::Hold,
            Self::Stand => Action::Stand,
            Self::Struggle => Action::Struggle,
            Self::Aid(who) => Action::Aid(name(who)?),
            Self::Cast(spell, who) => Action::Cast(*spell, who.as_ref().map(name).transpose()?),
            Self::Mount(who) => Action::Mount(name(who)?),
            Self::Alight(space) => Action::Alight(*space),
            Self::Reins => Action::Reins,
            Self::Flee => Action::Flee,
        })
    }
}

impl Action<Id> {
    /// The action that these words are, if they have the form of one.
    pub(in crate::rules) fn read(verb: &str, rest: &[&str]) -> Result<Option<Self>, String> {
        Ok(Some(match (verb, rest) {
            ("attack", &[who]) => Self::Attack(who.into()),
            ("charge", &[who]) => Self::Charge(who.into()),
            ("hold", []) => Self::Hold,
            ("stand", []) => Self::Stand,
            ("struggle", []) => Self::Struggle,
            ("aid", &[who]) => Self::Aid(who.into()),
            ("spell", [spell]) => Self::Cast(spell.parse()?, None),
            ("spell", &[spell, who]) => Self::Cast(spell.parse()?, Some(who.into())),
            ("mount", &[who]) => Self::Mount(who.into()),
            ("alight", [space]) => Self::Alight(space.parse()?),
            ("reins", []) => Self::Reins,
            ("flee", []) => Self::Flee,
            (_, &[word]) => match (verb.parse(), verb.parse()) {
                (Ok(gait), _) => Self::Go(gait, word.parse()?),
                (_, Ok(maneuver)) => Self::Maneuver(maneuver, word.into()),
                _ => return Ok(None),
            },
            _ => return Ok(None),
        }))
    }
}

impl fmt::Display for Action<Id> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Attack(who) => write!(f, "attack {who}"),
            Self::Charge(who) => write!(f, "charge {who}"),
            Self::Maneuver(maneuver, who) => write!(f, "{maneuver} {who}"),
            Self::Go(gait, space) => write!(f, "{gait} {space}"),
            Self::Hold => f.write_str("hold"),
            Self::Stand => f.write_str("stand"),
            Self::Struggle => f.write_str("struggle"),
            Self::Aid(who) => write!(f, "aid {who}"),
            Self::Cast(spell, None) => write!(f, "spell {spell}"),
            Self::Cast(spell, Some(who)) => write!(f, "spell {spell} {who}"),
            Self::Mount(who) => write!(f, "mount {who}"),
            Self::Alight(space) => write!(f, "alight {space}"),
            Self::Reins => f.write_str("reins"),
            Self::Flee => f.write_str("flee"),
        }
    }
}
