//! How a band measures up against the party, before any blow is struck.

use std::fmt;

use crate::{
    content::Band,
    rules::{check::Chance, journal::words, prelude::*},
};

/// One side of a fight that has not begun.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Strength {
    /// The chance that one of its plain attacks hits, on open ground.
    hits: Chance,
    /// The STUN that it deals when each of it attacks once.
    damage: f64,
    health: i32,
}

/// How a band measures up against the party.
#[derive(Clone, Debug, PartialEq)]
pub struct Prospects {
    kinds: Vec<(Text, usize)>,
    party: Strength,
    band: Strength,
}

impl Prospects {
    /// A rough guess at the share of its Health that the party would lose in winning.
    pub fn toll(&self) -> f64 {
        // A band strikes at about half strength over a fight, as its members fall or run.
        let turns = f64::from(self.band.health) / self.party.damage.max(0.1);
        (0.5 * turns * self.band.damage / f64::from(self.party.health.max(1))).min(1.0)
    }
}

impl fmt::Display for Prospects {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let kind = |(name, number): &(Text, usize)| {
            if *number > 1 { format!("{name} ×{number}") } else { name.to_string() }
        };
        let (kinds, Self { party, band, .. }) = (self.kinds.iter().map(kind).collect::<Vec<_>>(), self);
        write!(
            f,
            "{} ({} Health to the party's {}; they hit {} of the time, the party {})",
            words::list(&kinds),
            band.health,
            party.health,
            band.hits,
            party.hits
        )
    }
}

impl Known {
    /// How a band measures up against the party's able people.
    pub fn prospects(&self, band: &Band) -> Prospects {
        let foes = self.line_up(band);
        let (foes, people): (Vec<_>, Vec<_>) =
            (foes.iter().map(|(foe, _)| foe).collect(), self.able().collect());
        let strength = |side: &[&Member], other: &[&Member]| {
            let pairs = side.iter().flat_map(|by| other.iter().map(move |at| (by, at)));
            let [hits, damage, pairs] = pairs.fold([0.0; 3], |[hits, damage, pairs], (by, at)| {
                let chance = self.attacking(by, at, 0, 0).chance().0;
                [
                    hits + chance,
                    damage + chance * f64::from(self.damage_of(&by.sheet).past(&at.sheet)),
                    pairs + 1.0,
                ]
            });
            let share = side.iter().map(|_| 1.0).sum::<f64>() / pairs.max(1.0);
            Strength {
                hits: Chance(hits / pairs.max(1.0)),
                damage: damage * share,
                health: side.iter().map(|who| who.health.now).sum(),
            }
        };
        let mut kinds = indexmap::IndexMap::<Text, usize>::new();
        for foe in &foes {
            *kinds.entry(foe.sheet.name.clone()).or_default() += 1;
        }
        Prospects {
            kinds: kinds.into_iter().collect(),
            party: strength(&people, &foes),
            band: strength(&foes, &people),
        }
    }
}
