//! Winning and losing.

use super::{Agenda, corruption::Ranks, harm::Collapse, prelude::*};
use crate::content::Shade;

/// Ends the game when the level's goal is met, or lost.
pub struct GoalPlugin;

impl Plugin for GoalPlugin {
    fn build(&self, app: &mut App) {
        app.add_rule::<GoalRule>()
            .add_rule::<Score>()
            .add_state::<Verdict>("verdict")
            .add_step::<Ended>("ended")
            .answer(during::<Ended>(), RuleSet::Referee, close_the_journal)
            .after_each_step(judge.in_set(AfterStep::Judge));
    }
}

rule! {
    /// a level says what wins and what loses.
    GoalRule = "goal.end" {}

    /// points for what an expedition has done.
    Score = "goal.score" {
        /// For winning.
        won: 0..=10_000,
        /// For each day that a win has to spare.
        day: 0..=1000,
        /// For each Tower lit.
        tower: 0..=1000,
        /// For each site visited.
        site: 0..=1000,
        /// For each artifact held.
        artifact: 0..=1000,
        /// Taken off for each person killed, or taken by the Shadow.
        loss: 0..=1000,
        /// The share of all this that counts. A difficulty changes it.
        percent: 0..=1000,
    }
}

crate::content::words! {
    /// Why a game ended.
    Ending, "an ending" {
        /// The Towers are lit.
        TowersLit = "towers_lit",
        /// The party has come to the place that it sought.
        Arrived = "arrived",
        /// Nobody is left in the party.
        NobodyLeft = "nobody_left",
        /// Everyone fell, far from help.
        PartyDown = "party_down",
        /// The Shadow took the place to be defended.
        ShadowCame = "shadow_came",
        /// The last day has passed.
        TooLate = "too_late",
        /// Someone who was to be escorted has left the party.
        EscortLost = "escort_lost",
        /// The party came to its goal with the Shadow in it.
        Tainted = "tainted",
    }
}

/// Won or lost.
#[derive(Clone, Copy, Debug, derive_more::Display, PartialEq, Eq, Serialize, Deserialize)]
#[display(rename_all = "lowercase")]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "the names say it")]
pub enum Outcome {
    Won,
    Lost,
}

impl Ending {
    /// Whether it is a win.
    pub fn outcome(self) -> Outcome {
        if matches!(self, Self::TowersLit | Self::Arrived) { Outcome::Won } else { Outcome::Lost }
    }
}

/// How the game ended, once it has.
#[derive(Resource, Debug, Default, Serialize, Deserialize)]
pub(super) struct Verdict(pub Option<Ending>);

/// The game is over, and secrets can be told.
#[derive(Resource, Debug, Serialize, Deserialize)]
pub struct Ended(pub Ending);

impl Known {
    /// The score so far, and the points for each thing that goes into it.
    pub fn score(&self) -> (i64, [(&'static str, i64); 6]) {
        let (rule, won) =
            (self.rule::<Score>(), self.ending.is_some_and(|ending| ending.outcome() == Outcome::Won));
        let last = self
            .goal
            .last_day
            .into_iter()
            .chain(self.shadow.and_then(|shadow| shadow.arrives).map(|day| day - 1))
            .min();

        let (today, times) = (self.clock.now.day(), |count: usize, each: i32| {
            i64::try_from(count).unwrap_or_default() * i64::from(each)
        });
        let spare = last.map_or(0, |last| (last - today).clamp(0, today));
        let lost = self
            .departed
            .iter()
            .filter(|gone| !gone.character.beast && gone.fate != super::party::Fate::Parted);
        let parts = [
            ("The goal", times(won.into(), rule.won)),
            ("Days to spare", times(won.into(), spare.saturating_mul(rule.day))),
            ("Towers", times(self.atlas.towers(true).count(), rule.tower)),
            (
                "Places",
                times(
                    self.atlas.sites().filter(|site| site.state.visited && !site.is_label()).count(),
                    rule.site,
                ),
            ),
            ("Artifacts", times(self.supplies.artifacts.len(), rule.artifact)),
            ("Losses", -times(lost.count(), rule.loss)),
        ];
        (parts.iter().map(|part| part.1).sum::<i64>().max(0) * i64::from(rule.percent) / 100, parts)
    }

    /// The errand that is still to be done.
    pub fn errand(&self) -> Option<&crate::content::Errand> {
        self.goal.errand.as_ref().filter(|errand| !self.flags.contains(&errand.flag))
    }

    /// The known places, any one of which is the next that the goal asks for.
    pub fn aims(&self) -> Vec<HexId> {
        if self.atlas.towers_lit() < self.goal.towers {
            return self.atlas.towers(false).collect();
        }
        let place = self.errand().map(|errand| &errand.place).or(self.goal.reach.as_ref());
        place.iter().map(|place| place.hex).collect()
    }

    fn verdict(&self) -> Option<Ending> {
        let goal = &self.goal;
        if self.people().next().is_none() {
            // Before anyone has joined, the game is still being set up.
            return (!self.departed.is_empty()).then_some(Ending::NobodyLeft);
        }
        if goal.last_day.is_some_and(|last| self.clock.now.day() > last) {
            return Some(Ending::TooLate);
        }
        if goal.defend.as_ref().is_some_and(|place| self.atlas.shade(place.hex) != Shade::Clear) {
            return Some(Ending::ShadowCame);
        }
        if goal.escort.iter().any(|key| !self.is_stranger(key) && self.people().all(|who| who.key != *key)) {
            return Some(Ending::EscortLost);
        }
        match &goal.reach {
            _ if self.atlas.towers_lit() < goal.towers || self.errand().is_some() => None,
            None if goal.errand.is_some() => Some(Ending::Arrived),
            Some(place) => (place.hex == self.hex).then_some(Ending::Arrived),
            None => (goal.towers > 0).then_some(Ending::TowersLit),
        }
    }
}

/// A party that has fallen is left until the agenda is done, as someone may yet get up.
fn judge(known: Res<Known>, told: Option<Res<super::told::AtTheTable>>, mut agenda: ResMut<Agenda>) {
    if known.ending.is_some() {
        return;
    }
    if let Some(ending) = known.verdict().filter(|_| told.is_none()) {
        agenda.clear();
        agenda.then(Ended(ending));
    } else if agenda.is_waiting() && known.able().next().is_none() && known.people().next().is_some() {
        agenda.clear();
        agenda.then(Collapse);
    }
}

fn close_the_journal(
    ended: Res<Ended>,
    known: Res<Known>,
    mut souls: Roster<&Ranks>,
    mut verdict: ResMut<Verdict>,
    mut table: Table,
) {
    let mut carries =
        |ranks| known.members.iter().any(|who| souls.get(who.id).is_some_and(|own| own.0 >= ranks));
    let tainted = ended.0.outcome() == Outcome::Won && known.goal.taint.is_some_and(&mut carries);
    let cause = *verdict.0.insert(if tainted { Ending::Tainted } else { ended.0 });
    let place = match cause {
        Ending::Arrived => {
            known.goal.reach.as_ref().or(known.goal.errand.as_ref().map(|errand| &errand.place))
        }
        Ending::ShadowCame => known.goal.defend.as_ref(),
        _ => None,
    };
    let place = place.map(|place| place.name.clone());
    table.note(GoalRule::ID, Event::Ended { outcome: cause.outcome(), cause, place });
}
