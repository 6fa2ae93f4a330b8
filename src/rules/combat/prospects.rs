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
    kinds: Vec<(Text, u8)>,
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
        let kind = |(name, number): &(Text, u8)| {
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
        let mut kinds: Vec<(Member, u8)> = Vec::new();
        for key in &band.opponents {
            match kinds.iter_mut().find(|(foe, _)| foe.key == *key) {
                Some((_, number)) => *number = number.saturating_add(1),
                None => kinds.extend(self.opponent(key).map(|foe| (foe, 1))),
            }
        }
        let (foes, people): (Vec<_>, Vec<_>) = (
            kinds.iter().map(|(foe, number)| (foe, *number)).collect(),
            self.able().map(|who| (who, 1)).collect(),
        );
        Prospects {
            party: self.strength(&people, &foes),
            band: self.strength(&foes, &people),
            kinds: foes.iter().map(|&(foe, number)| (foe.name.clone(), number)).collect(),
        }
    }

    /// One side against another. Each is its kinds of fighter, with how many there are of each.
    fn strength(&self, side: &[(&Member, u8)], other: &[(&Member, u8)]) -> Strength {
        let size = |side: &[(&Member, u8)]| side.iter().map(|kind| f64::from(kind.1)).sum::<f64>().max(1.0);
        let (mut hits, mut damage) = (0.0, 0.0);
        for &(by, attackers) in side {
            let blow = self.damage_of(&by.sheet);
            for &(at, targets) in other {
                let landed =
                    self.attacking(by, at, 0, 0).chance().0 * f64::from(attackers) * f64::from(targets);
                hits += landed;
                damage += landed * f64::from(blow.past(&at.sheet));
            }
        }
        Strength {
            hits: Chance(hits / size(side) / size(other)),
            damage: damage / size(other),
            health: side.iter().map(|&(who, number)| who.health.now * i32::from(number)).sum(),
        }
    }
}
