//! The phase clock: whose turn it is, who has fallen or lost heart, and when the fight is over.

use super::{
    Beat, Finish, Skirmish, Team, Turn,
    act::Act,
    fighter::Fighters,
    mount::{Jolt, Unseat},
    muster::Disperse,
};
use crate::{
    content::{Aspect, Skill, Trait},
    rules::{Answer, Question, Topic, prelude::*},
};

rule! {
    /// whoever is earliest on the clock acts.
    PhaseClock = "combat.clock" {
        /// The phases in a round.
        round: 1..=100,
        /// The phases that a major or a minor action takes.
        action: 1..=100,
        /// The phases lost by the side that is caught out.
        surprise: 0..=100,
        /// The rounds after which the opponents break off.
        rounds: 1..=50,
        /// The minutes that a fight takes out of the day.
        minutes: 0..=1440,
        /// The chance in a hundred that a space gives cover, for each point of Density.
        cover: 0..=20,
        /// The same for a rock.
        rocks: 0..=10,
    }

    /// opponents lose heart.
    Morale = "combat.morale" {
        /// The DTN of Discipline + Will.
        dtn: 1..=40,
        /// What each opponent fallen or fled adds to it.
        per_loss: 0..=10,
        /// The share of its Health below which a wound calls for the test.
        percent: 0..=100,
    }
}

/// The next thing on the clock is to happen.
#[derive(Resource, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Next {
    Turn,
    /// The player has left the rest of the fight to the party.
    Delegated,
}

/// A round after the first has begun.
#[derive(Resource, Debug, Serialize, Deserialize)]
pub struct NewRound;

/// A fighter can no longer act, and goes down.
#[derive(Resource, Debug, Serialize, Deserialize)]
pub struct Fall(pub MemberId);

/// A member changes sides.
#[derive(Resource, Debug, Serialize, Deserialize)]
pub struct Betray {
    /// Who.
    pub who: MemberId,
    /// The rule that makes them.
    pub rule: RuleId,
}

impl<'a> Skirmish<'a> {
    /// Each able fighter's next turn, in no set order. A controlled mount has none of its own.
    pub fn turns(self) -> impl Iterator<Item = Turn<'a>> {
        let led = move |id| self.fighters.iter().any(|rider| rider.mount == Some(id) && rider.reins);
        self.everyone()
            .filter(move |who| who.is_able() && !(who.body.beast && led(who.id)))
            .map(move |who| Turn { fight: self, who })
    }

    /// The turn that is earliest on the clock. The party wins a tie.
    pub fn next(self) -> Option<Turn<'a>> {
        self.turns().min_by_key(|turn| (turn.who.phase, turn.who.id))
    }

    fn finish(self) -> Option<Finish> {
        match () {
            () if self.stalwarts().next().is_none() => {
                Some(if self.field.scattered { Finish::Fled } else { Finish::Beaten })
            }
            () if self.team(Team::Foes).all(|foe| foe.body.beast) => Some(Finish::Won),
            () => (self.field.round > self.rule::<PhaseClock>().rounds).then_some(Finish::Drawn),
        }
    }
}

pub(super) fn next_turn(next: Res<Next>, known: Res<Known>, mut board: Fighters, mut table: Table) {
    let Some(fight) = known.skirmish() else { return };
    let fallen = |id| fight.get(id).is_none_or(|who| !who.fallen && !who.is_able());
    if *next == Next::Delegated {
        board.field(|field| field.delegated = true);
    } else if let Some(fighter) = fight.fighters.iter().find(|fighter| fallen(fighter.id)) {
        table.then(Fall(fighter.id));
    } else if let Some(finish) = fight.finish() {
        return table.then(Disperse(finish));
    } else if let Some(turn @ Turn { who, .. }) = fight.next() {
        if who.phase >= fight.field.round * known.rule::<PhaseClock>().round {
            board.field(|field| field.round += 1);
            table.note(PhaseClock::ID, Event::Skirmish(Beat::Round { round: fight.field.round + 1 }));
            table.then(NewRound);
        } else if who.shaken && !who.routed {
            test_morale(turn, &mut board, &mut table);
        } else if turn.is_commanded() && !fight.field.delegated {
            let (title, answers) =
                (format!("{}'s turn", who.body.name).into(), vec![Answer::plain("Resolve for me")]);
            let question = Question { rule: PhaseClock::ID.into(), topic: Topic::Turn, title, answers };
            return table.agenda.ask(question, Next::Delegated);
        } else {
            table.then(Act(who.id, turn.instinct()));
        }
    }
    table.then(Next::Turn);
}

pub(super) fn take_command(order: Res<Order>, known: Res<Known>, mut table: Table) {
    if let Order::Act(action) = &*order
        && let Some(turn) = known.skirmish().and_then(Skirmish::next)
    {
        turn.resolve(action).into_iter().for_each(|action| table.then(Act(turn.who.id, action)));
        table.then(Next::Turn);
    }
}

fn test_morale(Turn { fight, who }: Turn, board: &mut Fighters, table: &mut Table) {
    board.change(who.id, |fighter| fighter.shaken = false);
    if who.is_member || who.body.beast || who.body.sheet.is(Trait::Fearless) {
        return;
    }
    let rule = fight.rule::<Morale>();
    let dtn = Dtn(rule.dtn + rule.per_loss * fight.field.losses);
    let check = table.roll(Morale::ID, fight.flip(who.body, Some(Skill::Discipline), Aspect::Will, dtn));
    board.change(who.id, |fighter| fighter.routed = !check.passed());
    table.note(Morale::ID, Event::Skirmish(Beat::Nerve)).about(who.body).check(check);
}

/// A fallen member lies where an ally can help them. Opponents, and the dead, leave the board.
pub(super) fn fall(fall: Res<Fall>, known: Res<Known>, mut board: Fighters, mut table: Table) {
    let (Some(fight), id) = (known.skirmish(), fall.0) else { return };
    if let Some(rider) = fight.rider(id) {
        table.then(Unseat(rider.id, Jolt::KnockedDown));
    }
    match fight.get(id) {
        Some(who) if who.is_member => {
            board.let_go(id);
            board.get_down(fight, who);
            board.change(id, |fighter| (fighter.fallen, fighter.prone, fighter.held_by) = (true, true, None));
        }
        Some(who) => {
            table.note(super::Actions::ID, Event::Skirmish(Beat::Fell)).about(who.body);
            board.remove(id);
        }
        None => board.remove(id),
    }
}

pub(super) fn change_sides(betray: Res<Betray>, known: Res<Known>, mut board: Fighters, mut table: Table) {
    let Some(Turn { fight, who }) = known.skirmish().and_then(|fight| fight.turn_of(betray.who)) else {
        return;
    };
    let team = if who.team == Team::Party { Team::Foes } else { Team::Party };
    board.let_go(who.id);
    board.get_down(fight, who);
    board.change(who.id, |fighter| (fighter.team, fighter.held_by) = (team, None));
    table.note(betray.rule.clone(), Event::Skirmish(Beat::Turned { to: team })).about(who.body);
}
