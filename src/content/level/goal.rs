//! A level's goal, and whether the level lets it be reached.

use serde::{Deserialize, Serialize};

use super::{Level, Place, PlacedSite, file};
use crate::content::{
    Content, Effect, Feature, HexMap, Id, Shade,
    error::{Fault, Path},
    validate::all_refer,
};

/// What wins and what loses. A party with nobody left in it always loses.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Goal {
    /// How many Towers must be lit.
    pub towers: i32,
    /// Where the party must then stand.
    pub reach: Option<Place>,
    /// The last day on which the game can be won.
    pub last_day: Option<i32>,
    /// The place that the Shadow must not take.
    pub defend: Option<Place>,
    /// What must be done before the game can be won.
    pub errand: Option<Errand>,
    /// Who must not leave the party.
    pub escort: Vec<Id>,
    /// The ranks of corruption in anyone that turn a win into a loss.
    pub taint: Option<i32>,
}

/// Something to be done on the way.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Errand {
    /// Where.
    pub place: Place,
    /// The flag that says it is done.
    pub flag: Id,
}

impl Goal {
    /// Whether there is any way to win.
    pub fn can_be_won(&self) -> bool {
        self.towers > 0 || self.reach.is_some() || self.errand.is_some()
    }
}

impl Level {
    pub(super) fn set_goal(&mut self, file: &file::GoalFile, content: &Content) -> Result<(), Fault> {
        let goal = Goal {
            towers: *file.towers,
            reach: file.reach.as_ref().map(|place| self.place(place, "goal.reach")).transpose()?,
            last_day: file.last_day.map(|day| *day),
            errand: file
                .errand
                .as_ref()
                .map(|errand| {
                    Ok(Errand { place: self.place(&errand.at, "goal.errand.at")?, flag: errand.flag.clone() })
                })
                .transpose()?,
            escort: file.escort.clone(),
            taint: file.taint.map(|ranks| *ranks),
            defend: file.defend.as_ref().map(|place| self.place(place, "goal.defend")).transpose()?,
        };
        let reachable = if goal.can_be_won() { self.reachable(content) } else { HexMap::default() };
        let reached = |hex| reachable.get(hex) == Some(&true);
        let rekindles = |site: &PlacedSite| {
            site.offers.iter().filter_map(|id| content.offers.get(id)).any(|offer| offer.rekindles())
        };
        let towers = self
            .sites
            .iter()
            .filter(|site| site.has(Feature::Tower) && reached(site.hex) && rekindles(site))
            .count();
        if i32::try_from(towers).is_ok_and(|towers| towers < goal.towers) {
            let cause =
                format!("the goal is {} Towers, and the party can reach and rekindle {towers}", goal.towers);
            return Err(Path::of("goal.towers").fault(cause));
        }
        if let Some(place) = goal.reach.as_ref().filter(|place| !reached(place.hex)) {
            return Err(
                Path::of("goal.reach").fault(format!("no route leads from the start to {}", place.name))
            );
        }
        if let Some(place) =
            goal.defend.as_ref().filter(|place| self.shade.get(place.hex) != Some(&Shade::Clear))
        {
            return Err(
                Path::of("goal.defend").fault(format!("{} is in the Shadow from the start", place.name))
            );
        }
        all_refer(&Path::of("goal.escort"), "character", &goal.escort, &content.characters)?;
        if let Some(Errand { place, flag }) = &goal.errand {
            let offers = self
                .sites
                .iter()
                .filter(|site| site.hex == place.hex && reached(site.hex))
                .flat_map(|site| &site.offers);
            if !offers
                .filter_map(|id| content.offers.get(id))
                .any(|offer| offer.can(&|effect| *effect == Effect::Flag(flag.clone())))
            {
                return Err(Path::of("goal.errand").fault(format!(
                    "the party can reach no offer at {} that sets the flag `{flag}`",
                    place.name
                )));
            }
        }
        for site in &mut self.sites {
            let named = goal
                .reach
                .iter()
                .chain(&goal.defend)
                .chain(goal.errand.iter().map(|errand| &errand.place))
                .any(|place| place.hex == site.hex);
            site.known |= !site.hidden && (named || goal.towers > 0 && site.has(Feature::Tower));
        }
        self.goal = goal;
        Ok(())
    }
}
