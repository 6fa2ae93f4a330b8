//! An action, from its cost to its effect.

use super::{
    Action, Beat, Blow, Concentrate, Control, Gait, Independent, PhaseClock, Team, Turn,
    fighter::{Fighters, Opponent},
    strike::{Strike, knock_down},
};
use crate::{
    content::{Aspect, Skill},
    rules::{
        check::Flip,
        harm::{Health, Incapacitated},
        prelude::*,
        stamina::{Pay, Reserve, Stamina},
    },
};

rule! {
    /// what a fighter can do with a turn.
    Actions = "combat.actions" {
        /// The successes that an attack needs.
        complexity: 1..=10,
        /// The STUN of someone with no weapon.
        bare_stun: 0..=100,
        /// The cards flipped for their damage.
        bare_cards: 0..=20,
        /// The dice gained for an ally beside the target, and again for striking down from a mount.
        advantage: 0..=10,
        /// The dice lost for attacking while prone, and again for shooting with an enemy adjacent.
        hindrance: 0..=10,
        /// What cover adds to Reactions.
        cover: 0..=10,
        /// What Hold adds to Reactions.
        hold: 0..=10,
        /// What a Charge or a Reckless Move takes off Reactions.
        exposed: 0..=10,
        /// What being prone takes off Reactions, and again being Immobilized.
        helpless: 0..=10,
        /// The STUN that a Charge adds, or twice that from a mount.
        charge: 0..=20,
        /// How many times Speed a Reckless Move covers.
        reckless: 1..=5,
        /// The spaces that a Running Leap covers.
        leap: 2..=12,
        /// The DTN of Athletics to land a leap, or to break a hold.
        athletics_dtn: 1..=40,
        /// The Stamina that a maneuver costs.
        stamina: 0..=10,
        /// What the damage of a shove, a trip or a grapple is divided by.
        divisor: 1..=10,
        /// The STUN that a smash adds.
        smash: 0..=50,
    }
}

/// A fighter starts on an action.
#[derive(Resource, Debug, Serialize, Deserialize)]
pub(super) struct Act(pub MemberId, pub Action);

/// Any opportunity attacks are over, and the action takes effect if it still can.
#[derive(Resource, Debug, Serialize, Deserialize)]
pub(super) struct Deed {
    pub who: MemberId,
    pub action: Action,
    /// Whose legs take them where, if it moves them.
    journey: Option<(MemberId, HexId)>,
}

impl Turn<'_> {
    /// The phases that an action takes. A rider loses none when the mount moves.
    pub fn phases(self, action: Action) -> i32 {
        let phases = self.rule::<PhaseClock>().action;
        match action {
            Action::Go(..) if self.who.mount.is_some() => 0,
            _ if action.takes_concentration() => phases * self.rule::<Concentrate>().actions,
            _ => phases,
        }
    }

    /// The flip to land a leap, or to break a hold.
    pub(super) fn athletics(self, who: &Member) -> Flip {
        self.flip(
            who,
            Some(Skill::Athletics),
            Aspect::SoftStrength,
            Dtn(self.rule::<Actions>().athletics_dtn),
        )
    }

    /// What an action costs a member.
    pub(super) fn price(self, action: Action) -> Option<Pay> {
        let (reserve, amount, rule) = match action {
            Action::Maneuver(..) => (Reserve::Stamina, self.rule::<Actions>().stamina, Actions::ID),
            Action::Cast(spell, _) => (Reserve::Mana, self.spell_cost(spell), super::BattleSpells::ID),
            _ => return None,
        };
        Some(Pay { who: self.who.id, reserve, amount, rule: rule.into() })
    }
}

pub(super) fn begin(
    act: Res<Act>,
    known: Res<Known>,
    mut board: Fighters,
    mut opponents: Query<(&Opponent, &mut Stamina)>,
    mut table: Table,
) {
    let Act(id, action) = *act;
    let Some(turn @ Turn { fight, who }) = known.skirmish().and_then(|fight| fight.turn_of(id)) else {
        return;
    };
    let rule = known.rule::<Actions>();
    let guard = match action {
        Action::Hold => rule.hold,
        Action::Charge(_) | Action::Go(Gait::Dash, _) => -rule.exposed,
        _ => 0,
    };
    let (phases, beat) = (turn.phases(action), known.rule::<PhaseClock>().action);
    board.change(id, |fighter| (fighter.phase, fighter.guard) = (who.phase + phases, guard));
    // A controlled mount keeps its rider's place, and Holds if it is not moved.
    if let Some(mount) = who.mount.filter(|_| who.reins) {
        board.change(mount, |mount| {
            mount.guard = match action {
                Action::Go(..) | Action::Charge(_) => guard,
                _ if mount.phase <= who.phase => rule.hold,
                _ => mount.guard,
            };
            mount.phase = who.phase + phases.max(beat);
        });
    }
    if let Some(rider) = fight.rider(id) {
        table
            .note(Independent::ID, Event::Skirmish(Beat::OwnWill { rider: rider.body.name.clone() }))
            .about(who.body);
    }
    if let Action::Cast(spell, _) = action
        && action.takes_concentration()
    {
        table.note(Concentrate::ID, Event::Skirmish(Beat::Concentrates { spell })).about(who.body);
    }
    let journey = turn.destination(action).and_then(|space| Some((turn.mover().ok()?.id, space)));
    let provoker = journey.map_or(id, |(mover, _)| mover);
    for enemy in turn.provoked(action) {
        table.then(Strike { by: enemy.id, at: provoker, blow: Blow::Opportunity });
    }
    table.then(Deed { who: id, action, journey });
    if let (Action::Maneuver(..), Some(pay)) = (action, turn.price(action)) {
        match opponents.iter_mut().find(|(opponent, _)| opponent.id == id) {
            Some((_, mut stamina)) => stamina.now -= pay.amount,
            None => table.then(pay),
        }
    }
}

pub(super) fn carry_out(
    deed: Res<Deed>,
    known: Res<Known>,
    mut board: Fighters,
    mut bodies: Roster<&mut Health>,
    mut table: Table,
) {
    let turn = known.skirmish().and_then(|fight| fight.turn_of(deed.who)).filter(|turn| turn.who.is_able());
    let Some(turn @ Turn { fight, who }) = turn else { return };
    if let Some((mover, space)) = deed.journey
        && !travel(turn, deed.action, mover, space, &mut board, &mut table)
    {
        return;
    }
    let mut note = |beat| _ = table.note(Actions::ID, Event::Skirmish(beat)).about(who.body);
    match deed.action {
        Action::Attack(at) => table.then(Strike { by: who.id, at, blow: Blow::Plain }),
        Action::Charge(at) => table.then(Strike { by: who.id, at, blow: Blow::Charge }),
        Action::Maneuver(maneuver, at) => {
            table.then(Strike { by: who.id, at, blow: Blow::Maneuver(maneuver) });
        }
        // A beast that keeps out of it is no news.
        Action::Hold if !who.body.beast => note(Beat::Held),
        Action::Stand => {
            board.change(who.id, |fighter| fighter.prone = false);
            note(Beat::Stood);
        }
        Action::Struggle => {
            let check = table.roll(Actions::ID, turn.athletics(who.body));
            board.change(who.id, |fighter| _ = fighter.held_by.take_if(|_| check.passed()));
            table.note(Actions::ID, Event::Skirmish(Beat::Struggled)).about(who.body).check(check);
        }
        Action::Aid(ally) => {
            let (Some(ally), Some(mut health)) = (fight.get(ally), bodies.get(ally)) else { return };
            health.now = known.rule::<Incapacitated>().help_health.min(ally.body.most.health);
            board.change(ally.id, |fighter| (fighter.fallen, fighter.phase) = (false, who.phase));
            table.note(Incapacitated::ID, Event::Helped).about(ally.body);
        }
        Action::Flee => {
            let together = [Some(who), who.mount.and_then(|mount| fight.get(mount)), fight.rider(who.id)];
            for gone in together.into_iter().flatten() {
                board.field(|field| field.scattered |= gone.team == Team::Party && !gone.body.beast);
                board.remove(gone.id);
            }
            note(Beat::Fled { team: who.team });
        }
        _ => {}
    }
}

/// Takes a fighter to a space, and returns whether whatever carries them could still go.
fn travel(
    turn: Turn,
    action: Action,
    mover: MemberId,
    space: HexId,
    board: &mut Fighters,
    table: &mut Table,
) -> bool {
    let Some(mover) = turn.get(mover).filter(super::Combatant::is_able) else { return false };
    board.place(mover.id, space);
    let rule = if mover.id == turn.who.id { Actions::ID } else { Control::ID };
    let gait = match action {
        Action::Go(gait, _) => gait,
        _ if rule == Actions::ID => return true,
        _ => Gait::Move,
    };
    let check = (gait == Gait::Leap).then(|| table.roll(Actions::ID, turn.athletics(mover.body)));
    let stumbles = check.as_ref().is_some_and(|check| !check.passed());
    let mount = (rule == Control::ID).then(|| mover.body.name.clone());
    table.note(rule, Event::Skirmish(Beat::Went { gait, to: space, mount })).about(turn.who.body).check =
        check;
    if stumbles {
        knock_down(turn.fight, mover, board, table);
    }
    true
}
