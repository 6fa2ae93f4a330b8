//! Attacks: the dice against Reactions, the damage, and what a maneuver does besides.

use super::{
    Actions, BOARD, Beat, Combatant, Morale, Opening, Skirmish,
    fighter::{Fighters, Opponent},
    mount::{Jolt, Unseat},
};
use crate::{
    content::{Attack, Damage, Maneuver, Passive, Sheet, Tactics, Trait, Within},
    rules::{
        check::Pool,
        harm::{DamageRule, Health, Hurt},
        prelude::*,
    },
};

/// The sorts of attack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "the names say it")]
pub enum Blow {
    Plain,
    Charge,
    Opportunity,
    Maneuver(Maneuver),
}

/// An attack is to be rolled.
#[derive(Resource, Debug, Serialize, Deserialize)]
pub(super) struct Strike {
    pub by: MemberId,
    pub at: MemberId,
    pub blow: Blow,
}

/// A maneuver has landed, and dealt its damage.
#[derive(Resource, Debug, Serialize, Deserialize)]
pub(super) struct Reel {
    pub by: MemberId,
    pub at: MemberId,
    pub maneuver: Maneuver,
}

impl Known {
    /// Someone's attack on another, with these extra dice and this much added to the other's Reactions.
    pub(super) fn attacking(&self, by: &Member, at: &Member, dice: i32, guard: i32) -> Pool {
        self.pool(
            by,
            Attack::roll(by.sheet.attack.as_ref()),
            dice,
            (self.passive(at, Passive::Reactions) + guard).max(1),
        )
        .needing(self.rule::<Actions>().complexity)
    }

    /// What someone's attack deals.
    pub(super) fn damage_of(&self, sheet: &Sheet) -> Damage {
        let rule = self.rule::<Actions>();
        let bare = (Within::clamped(rule.bare_stun), Within::clamped(rule.bare_cards), false);
        let (stun, cards, internal) =
            sheet.attack.as_ref().map_or(bare, |attack| (attack.stun, attack.cards, attack.internal));
        Damage { stun, cards, internal, shadow: sheet.is(Trait::Shadow) }
    }
}

impl Skirmish<'_> {
    /// The dice of an attack made from a space.
    pub fn aim(self, by: Combatant, from: HexId, at: Combatant) -> Pool {
        let rule = self.rule::<Actions>();
        let flanked = self
            .team(by.team)
            .any(|ally| ally.space != by.space && ally.distance(at) == 1 && ally.tactics() != Tactics::Timid);
        let above = by.mount.is_some() && at.mount.is_none() && by.range() == 1;
        let crowded = by.range() > 1 && self.enemies(by).any(|enemy| BOARD.distance(from, enemy.space) == 1);
        let dice = (i32::from(flanked) + i32::from(above)) * rule.advantage
            - (i32::from(by.prone) + i32::from(crowded)) * rule.hindrance;
        let guard = at.guard + i32::from(self.field.cover.has(at.space)) * rule.cover
            - (i32::from(at.prone) + i32::from(at.held_by.is_some())) * rule.helpless;
        self.attacking(by.body, at.body, dice, guard)
    }

    /// What a blow deals if it lands.
    pub fn harm(self, by: Combatant, at: MemberId, blow: Blow) -> Hurt {
        let (rule, plain) = (self.rule::<Actions>(), self.damage_of(&by.body.sheet));
        let (more, divisor) = match blow {
            Blow::Plain | Blow::Opportunity => (0, 1),
            Blow::Charge => (rule.charge * if by.mount.is_some() { 2 } else { 1 }, 1),
            Blow::Maneuver(Maneuver::Smash) => (rule.smash, 1),
            Blow::Maneuver(_) => (0, rule.divisor),
        };
        Hurt {
            who: at,
            damage: Damage { stun: Within::clamped(*plain.stun + more), shadow: by.is_shadow(), ..plain },
            divisor,
        }
    }
}

impl<'a> Skirmish<'a> {
    /// Whom an opportunity attack strikes. Of a mount and its rider, it is the easier to hit; an unhorser's is the mount.
    pub fn opening(self, by: Combatant, provoker: Combatant<'a>) -> Combatant<'a> {
        let difficulty = |at| self.aim(by, by.space, at).difficulty;
        let rider =
            self.rider(provoker.id).filter(|rider| rider.is_able() && by.tactics() != Tactics::Unhorser);
        rider.filter(|&rider| difficulty(rider) <= difficulty(provoker)).unwrap_or(provoker)
    }
}

pub(super) fn strike(strike: Res<Strike>, known: Res<Known>, mut table: Table) {
    let Some(fight) = known.skirmish() else { return };
    let [Some(by), Some(mut at)] = [strike.by, strike.at].map(|id| fight.get(id).filter(Combatant::is_able))
    else {
        return;
    };
    let (blow, mut rule) = (strike.blow, Actions::ID);
    if blow == Blow::Opportunity && fight.rider(at.id).is_some() {
        (at, rule) = (fight.opening(by, at), Opening::ID);
    }
    let check = table.roll(Actions::ID, fight.aim(by, by.space, at));
    if check.passed() {
        table.then(fight.harm(by, at.id, blow));
        if let Blow::Maneuver(maneuver) = blow {
            table.then(Reel { by: by.id, at: at.id, maneuver });
        }
    }
    let with = by.body.sheet.attack.as_ref().map(|attack| attack.with.clone());
    let beat = Beat::Struck { target: at.body.name.clone(), with, blow, team: by.team };
    table.note(rule, Event::Skirmish(beat)).about(by.body).check(check);
}

pub(super) fn wound_opponent(
    hurt: Res<Hurt>,
    known: Res<Known>,
    mut opponents: Query<(&mut super::Fighter, &mut Health), With<Opponent>>,
    mut table: Table,
) {
    let Some(who) = known.skirmish().and_then(|fight| fight.get(hurt.who)) else { return };
    let Some((mut fighter, mut health)) = opponents.iter_mut().find(|(fighter, _)| fighter.id == who.id)
    else {
        return;
    };
    let damage = hurt.land(&known, who.body, &mut health, &mut table);
    fighter.shaken |=
        damage.stun > 0 && health.now * 100 < who.body.most.health * known.rule::<Morale>().percent;
    table.note(DamageRule::ID, Event::Skirmish(Beat::Wounded { damage })).about(who.body);
}

pub(super) fn reel(reel: Res<Reel>, known: Res<Known>, mut board: Fighters, mut table: Table) {
    let Some(fight) = known.skirmish() else { return };
    let (Some(by), Some(at)) = (fight.get(reel.by), fight.get(reel.at).filter(Combatant::is_able)) else {
        return;
    };
    let further = |&space: &HexId| BOARD.distance(by.space, space) > by.distance(at);
    let behind = (super::Spaces::of(at.space).beside() & fight.free()).iter().filter(further);
    let behind =
        behind.min_by_key(|&space| BOARD.aside(by.space, at.space, space)).filter(|_| at.mount.is_none());
    let mut note = |beat| _ = table.note(Actions::ID, Event::Skirmish(beat)).about(at.body);
    match (reel.maneuver, behind) {
        (Maneuver::Smash, _) => {}
        (Maneuver::Grapple, _) => {
            board.change(at.id, |fighter| fighter.held_by = Some(by.id));
            note(Beat::Immobilized { team: at.team });
        }
        (Maneuver::Shove, Some(to)) => {
            board.place(at.id, to);
            note(Beat::Shoved { to, team: at.team });
            fight.rider(at.id).into_iter().for_each(|rider| table.then(Unseat(rider.id, Jolt::Forced)));
        }
        // Whoever has nowhere to be driven goes over instead.
        (Maneuver::Trip | Maneuver::Shove, _) => knock_down(fight, at, &mut board, &mut table),
    }
}

/// Knocks a fighter prone. A rider may yet keep their seat, and a mount's rider loses theirs.
pub(super) fn knock_down(fight: Skirmish, who: Combatant, board: &mut Fighters, table: &mut Table) {
    if who.mount.is_some() {
        return table.then(Unseat(who.id, Jolt::RiderProne));
    }
    board.let_go(who.id);
    board.change(who.id, |fighter| fighter.prone = true);
    table.note(Actions::ID, Event::Skirmish(Beat::Prone { team: who.team })).about(who.body);
    fight.rider(who.id).into_iter().for_each(|rider| table.then(Unseat(rider.id, Jolt::KnockedDown)));
}
