//! What the journal records of encounters and fights, and its words for it.

use super::{Blow, First, Gait, Team};
use crate::{
    content::{Maneuver, Spell},
    rules::{
        harm::DamageDealt,
        journal::{Prose, Tone, words},
        prelude::*,
    },
};

/// One thing that happens in an encounter or a fight. A `team` is that of whoever the entry is about.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "beat", rename_all = "snake_case")]
#[expect(missing_docs, reason = "`prose` puts each into words")]
pub enum Beat {
    Met { first: First, warned: bool, leader: Option<Text> },
    Lied,
    Treachery,
    Began { opponents: Vec<Text>, first: First },
    Round { round: i32 },
    Went { gait: Gait, to: HexId, mount: Option<Text> },
    Held,
    Stood,
    Struggled,
    Struck { target: Text, with: Option<Text>, blow: Blow, team: Team },
    Wounded { damage: DamageDealt },
    Shoved { to: HexId, team: Team },
    Prone { team: Team },
    Immobilized { team: Team },
    Concentrates { spell: Spell },
    Cast { spell: Spell, target: Text },
    Mounted { mount: Text },
    Reins { mount: Text, held: bool },
    OwnWill { rider: Text },
    Alighted,
    Jolted { seat: Seat, team: Team },
    Nerve,
    Turned { to: Team },
    Fell,
    Fled { team: Team },
    Ended { finish: Finish },
}

/// What comes of a threat to a rider's seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Seat {
    /// They stay on.
    Kept,
    /// They land standing.
    Leapt,
    /// They land prone.
    Thrown,
}

/// How a fight ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Finish {
    /// Every opponent has fallen or fled.
    Won,
    /// Those of the party who could still stand have run.
    Fled,
    /// All of them are down.
    Beaten,
    /// The rounds have run out.
    Drawn,
}

/// The tone of something that goes well, or ill, for one of a side.
fn for_team(team: Team, well: bool) -> Tone {
    if (team == Team::Party) == well { Tone::Good } else { Tone::Bad }
}

impl Beat {
    pub(in crate::rules) fn is_threat(&self) -> bool {
        matches!(
            self,
            Self::Met { .. }
                | Self::Lied
                | Self::Nerve
                | Self::Struck { team: Team::Foes, .. }
                | Self::Jolted { team: Team::Foes, .. }
        )
    }

    /// Whether a story of the journey would tell it, rather than only an account of the fight.
    pub fn is_story(&self) -> bool {
        matches!(
            self,
            Self::Met { .. }
                | Self::Lied
                | Self::Treachery
                | Self::Began { .. }
                | Self::Turned { .. }
                | Self::Ended { .. }
                | Self::Jolted { seat: Seat::Thrown, .. }
        )
    }

    pub(in crate::rules) fn prose(&self, who: &str, passed: bool) -> Prose {
        use Tone::{Bad, Good, Plain, Quiet, Shadow};
        match self {
            Self::Met { first, warned, leader } => met(who, *first, *warned, leader.as_deref()),
            Self::Lied if passed => {
                Bad.line(format!("They mean to break any truce, and {who} does not see it."))
            }
            Self::Lied => Good.line(format!("{who} can tell that their word is worth nothing.")),
            Self::Treachery => Bad.headed("Treachery", "They wait until backs are turned."),
            Self::Began { opponents, first } => {
                let edge = [" The party moves first.", "", " They move first."][*first as usize];
                Plain.headed("A fight", format!("Against {}.{edge}", words::list(opponents)))
            }
            Self::Round { round } => Quiet.headed(format!("Round {round}"), ""),
            Self::Went { gait, mount, .. } => {
                let verb = ["moves", "sprints", "leaps", "takes a step"][*gait as usize];
                Quiet.line(match mount {
                    Some(mount) => format!("{mount} {verb}, with {who} at the reins."),
                    None => format!("{who} {verb}."),
                })
            }
            Self::Held => Quiet.line(format!("{who} holds, on guard.")),
            Self::Stood => Quiet.line(format!("{who} gets up.")),
            Self::Struggled => {
                Plain.line(format!("{who} {}.", if passed { "breaks free" } else { "struggles in vain" }))
            }
            Self::Struck { target, with, blow, team } => {
                let heading = match blow {
                    Blow::Plain => format!("{who} attacks {target}"),
                    Blow::Charge => format!("{who} charges {target}"),
                    Blow::Opportunity => format!("{who} has an opening on {target}"),
                    Blow::Maneuver(Maneuver::Smash) => format!("{who} swings hard at {target}"),
                    Blow::Maneuver(maneuver) => format!("{who} tries to {maneuver} {target}"),
                };
                let hit = with.as_ref().map_or("A hit.".into(), |with| format!("A hit, with {with}."));
                if passed {
                    for_team(*team, true).headed(heading, hit)
                } else {
                    Plain.headed(heading, "A miss.")
                }
            }
            Self::Wounded { damage } => Prose { tone: Good, ..damage.prose(who) },
            Self::Shoved { team, .. } => for_team(*team, false).line(format!("{who} is driven back.")),
            Self::Prone { team } => for_team(*team, false).line(format!("{who} goes down, prone.")),
            Self::Immobilized { team } => for_team(*team, false).line(format!("{who} is Immobilized.")),
            Self::Concentrates { spell } => Plain
                .headed(format!("{who} concentrates"), format!("{} takes the whole round.", spell.title())),
            Self::Cast { spell: Spell::Bind, target } => {
                Shadow.headed("Bind", format!("{who} speaks, and {target}'s shadow takes hold of it."))
            }
            Self::Cast { target, .. } => {
                Good.line(format!("{who} opens a hand, and it is noon around {target}."))
            }
            Self::Mounted { mount } => Plain.line(format!("{who} climbs onto {mount}.")),
            Self::Reins { mount, held: true } => Quiet.line(format!("{mount} answers to {who}'s reins.")),
            Self::Reins { mount, held: false } => {
                Plain.line(format!("{mount} will go its own way, with {who} or without."))
            }
            Self::OwnWill { rider } => {
                Quiet.line(format!("{who} makes up its own mind, with {rider} on its back."))
            }
            Self::Alighted => Quiet.line(format!("{who} gets down.")),
            Self::Jolted { seat, team } => {
                let how =
                    ["keeps the saddle", "springs clear, and lands standing", "is thrown, and lands prone"]
                        [*seat as usize];
                for_team(*team, *seat != Seat::Thrown).line(format!("{who} {how}."))
            }
            Self::Nerve if passed => Plain.line(format!("{who} stands its ground.")),
            Self::Nerve => Good.line(format!("{who} has had enough.")),
            Self::Turned { to: Team::Foes } => Shadow.headed(
                format!("{who} turns"),
                "It is done without anger, as one changes hands on a bucket.",
            ),
            Self::Turned { to: Team::Party } => Good.headed(format!("{who} comes back"), "For now."),
            Self::Fell => Good.line(format!("{who} falls.")),
            Self::Fled { team } => for_team(*team, false).line(format!("{who} runs, and is gone.")),
            Self::Ended { finish: Finish::Won } => {
                Good.headed("The fight is won", "The party has the ground.")
            }
            Self::Ended { finish: Finish::Fled } => {
                Bad.headed("The party is driven off", "It creeps back later for whoever fell.")
            }
            Self::Ended { finish: Finish::Beaten } => {
                Bad.headed("The fight is lost", "Nobody is left standing.")
            }
            Self::Ended { finish: Finish::Drawn } => {
                Plain.headed("They break off", "Neither side has anything left to try.")
            }
        }
    }
}

fn met(lookout: &str, first: First, warned: bool, leader: Option<&str>) -> Prose {
    let seen = match first {
        First::Party if warned => {
            Tone::Good.line("The party knew that they were there, and has not been seen.")
        }
        First::Party => Tone::Good.line(format!("{lookout} sees them first.")),
        First::Neither => Tone::Plain.line("Each side sees the other at the same moment."),
        First::Foes => Tone::Bad.line(format!("They are close before {lookout} knows it.")),
    };
    match leader {
        Some(leader) => Tone::Shadow
            .headed(format!("{leader} has come back"), format!("Not alone, and not to stay. {}", seen.body)),
        None => seen,
    }
}
