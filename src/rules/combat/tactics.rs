//! What a fighter does when nobody commands it: an opponent, a beast, or a party left to fight it out.

use smallvec::SmallVec;

use super::{Action, BOARD, Combatant, Gait, PhaseClock, Spaces, Team, Turn};
use crate::{
    content::{Maneuver, Spell, Tactics},
    rules::prelude::*,
};

/// The Stamina and Mana that a member keeps for the road.
const RESERVE: i32 = 3;

impl<'a> Turn<'a> {
    /// The action that they would take by themselves. It is always allowed.
    pub fn instinct(self) -> Action {
        let who = self.who;
        let engaged = self.enemies(who).any(|enemy| enemy.distance(who) == 1);
        let action = match who.tactics() {
            _ if who.prone => Some(Action::Stand),
            _ if self.has_had_enough() => self
                .first([Action::Flee, Action::Struggle])
                .or_else(|| self.back_off(Gait::Dash))
                .or_else(|| self.attack()),
            Tactics::Timid if !engaged => None,
            Tactics::Timid if self.rider(who.id).is_some() => {
                self.back_off(Gait::Move).or_else(|| self.attack())
            }
            Tactics::Timid => self.attack(),
            _ => self.fight_on(engaged),
        };
        action.unwrap_or(Action::Hold)
    }

    fn fight_on(self, engaged: bool) -> Option<Action> {
        let who = self.who;
        let skirmishes = engaged && who.tactics() == Tactics::Skirmisher && self.is_second_beat();
        let chore = || {
            self.first(
                self.team_mates()
                    .flat_map(|ally| [Action::Aid(ally.id)].into_iter().chain(self.would_ride(ally))),
            )
        };
        (!engaged)
            .then(chore)
            .flatten()
            .or_else(|| self.conjure(engaged))
            .or_else(|| skirmishes.then(|| self.back_off(Gait::Shift))?)
            .or_else(|| self.attack())
            .or_else(|| self.first([Action::Struggle]))
            .or_else(|| self.close_in())
    }

    fn first(self, actions: impl IntoIterator<Item = Action>) -> Option<Action> {
        actions.into_iter().find(|&action| self.allows(action).is_ok())
    }

    /// Those beside them on their own side, standing or not.
    fn team_mates(self) -> impl Iterator<Item = Combatant<'a>> {
        self.everyone().filter(move |ally| {
            ally.team == self.who.team && ally.distance(self.who) == 1 && (ally.fallen || ally.body.beast)
        })
    }

    fn would_ride(self, mount: Combatant) -> Option<Action> {
        let useful = self.is_biddable(mount.body) || mount.tactics() != Tactics::Timid;
        (useful && self.who.range() == 1).then_some(Action::Mount(mount.id))
    }

    /// Every other turn, so that a trick does not crowd out plain blows.
    fn is_second_beat(self) -> bool {
        self.who.phase / self.rule::<PhaseClock>().action % 2 == 1
    }

    /// An opponent runs when its nerve has gone. The party does when someone is down and the odds are long.
    fn has_had_enough(self) -> bool {
        let health =
            |team| self.team(team).filter(|who| !who.body.beast).map(|who| who.body.health.now).sum::<i32>();
        let lost_one =
            || self.everyone().any(|ally| ally.team == Team::Party && ally.fallen && !ally.body.beast);
        let alone =
            || self.stalwarts().count() == 1 && self.who.body.health.now * 3 < self.who.body.most.health;
        self.who.routed
            || self.who.team == Team::Party
                && !self.who.body.beast
                && (self.field.scattered
                    || (lost_one() || alone()) && health(Team::Party) < health(Team::Foes))
    }

    /// The enemies, the most wanted first.
    fn quarry(self) -> SmallVec<Combatant<'a>, 8> {
        let who = self.who;
        let want = |enemy: Combatant| {
            let (ridden, health, distance) =
                (self.rider(enemy.id).is_some(), enemy.body.health.now, enemy.distance(who));
            let harmless = i32::from(enemy.tactics() == Tactics::Timid || enemy.routed);
            match who.tactics() {
                Tactics::Unhorser if ridden || enemy.mount.is_some() => {
                    (-1, i32::from(ridden == self.is_second_beat()))
                }
                Tactics::Brute => (if ridden { 0 } else { harmless }, distance * 1000 - health),
                Tactics::Unhorser => (harmless, distance),
                _ => (harmless, health + 2 * distance),
            }
        };
        let mut enemies: SmallVec<_, 8> = self.enemies(who).map(|enemy| (want(enemy), enemy)).collect();
        enemies.sort_by_key(|&(want, _)| want);
        enemies.into_iter().map(|(_, enemy)| enemy).collect()
    }

    fn attack(self) -> Option<Action> {
        let who = self.who;
        let quarry = self.quarry();
        // Nobody wastes a turn on a pack animal that is only in the way.
        let worth_it = |enemy: &&Combatant| {
            enemy.tactics() != Tactics::Timid
                || self.rider(enemy.id).is_some()
                || who.tactics() == Tactics::Timid
        };
        let &at = quarry.iter().filter(worth_it).find(|enemy| enemy.distance(who) <= who.range())?;
        let mounted = at.mount.is_some() || self.rider(at.id).is_some();
        let useful = |&&maneuver: &&Maneuver| match maneuver {
            _ if who.is_member && (who.body.stamina.now <= RESERVE || self.clock.camped) => false,
            Maneuver::Smash if who.is_member => {
                at.body.health.now > self.damage_of(&who.body.sheet).past(&at.body.sheet) && at.is_shadow()
            }
            Maneuver::Trip if who.is_member => at.mount.is_some(),
            _ if who.is_member && !who.body.beast => false,
            Maneuver::Trip => !at.prone && (mounted || !self.is_second_beat()),
            Maneuver::Grapple => at.held_by.is_none(),
            Maneuver::Shove => mounted || self.is_second_beat(),
            Maneuver::Smash => self.is_second_beat() || at.held_by.is_some(),
        };
        let tricks =
            self.maneuvers().iter().filter(useful).map(|&maneuver| Action::Maneuver(maneuver, at.id));
        self.first(tricks.chain([Action::Attack(at.id)]))
    }

    fn conjure(self, engaged: bool) -> Option<Action> {
        let who = self.who;
        who.body.sheet.spells.iter().filter(|&&spell| who.body.mana.0 >= self.spell_cost(spell)).find_map(
            |&spell| {
                let spare = who.body.mana.0 - self.spell_cost(spell) >= RESERVE;
                let worth_it = |&enemy: &Combatant<'a>| match spell {
                    Spell::RemoveCorruption => enemy.is_member,
                    Spell::Flare => {
                        spare
                            && (self.flared(enemy).map(|(_, stun)| stun).sum::<i32>()
                                >= if engaged { 24 } else { 14 })
                    }
                    Spell::Bind => spare && who.team == Team::Foes && enemy.held_by.is_none(),
                    _ => false,
                };
                self.first(
                    self.enemies(who).filter(worth_it).map(|enemy| Action::Cast(spell, Some(enemy.id))),
                )
            },
        )
    }

    fn close_in(self) -> Option<Action> {
        let (who, quarry) = (self.who, self.quarry());
        let &wanted = quarry.first()?;
        self.mover().ok()?;
        if who.tactics() == Tactics::Lurker {
            let pounce = (self.reach(Gait::Leap) & Spaces::of(wanted.space).beside()).nearest(who.space);
            if pounce.is_some() || who.phase < self.rule::<PhaseClock>().action {
                return pounce.map(|space| Action::Go(Gait::Leap, space));
            }
        }
        let charges =
            quarry.iter().filter(|enemy| enemy.id == wanted.id || enemy.tactics() != Tactics::Timid);
        self.first(charges.map(|enemy| Action::Charge(enemy.id))).or_else(|| {
            let short = |space| {
                (BOARD.distance(space, wanted.space) - who.range()).abs() * 2
                    + i32::from(!self.field.cover.has(space))
            };
            let best =
                |gait| self.reach(gait).iter().min_by_key(|&space| short(space)).map(|space| (gait, space));
            let far = wanted.distance(who) > 2 * self.speed_of(who.body) + who.range();
            let (gait, space) = best(if far { Gait::Dash } else { Gait::Move })?;
            (short(space) < short(who.space)).then_some(Action::Go(gait, space))
        })
    }

    fn back_off(self, gait: Gait) -> Option<Action> {
        let room =
            |space| self.enemies(self.who).map(|enemy| BOARD.distance(space, enemy.space)).min().unwrap_or(0);
        let space = self.reach(gait).iter().max_by_key(|&space: &HexId| room(space))?;
        (room(space) > room(self.who.space)).then_some(Action::Go(gait, space))
    }
}
