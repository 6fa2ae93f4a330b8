//! What the fighter whose turn it is may do, where they can go, and whom that provokes.

use super::{Action, Actions, BOARD, Combatant, Gait, Skirmish, Spaces, Team};
use crate::{
    content::{Maneuver, Tactics, suggest},
    rules::{Topic, prelude::*},
};

/// One fighter's turn.
#[derive(Clone, Copy, Debug, derive_more::Deref)]
pub struct Turn<'a> {
    /// The fight.
    #[deref]
    pub fight: Skirmish<'a>,
    /// Whose it is.
    pub who: Combatant<'a>,
}

impl Known {
    /// The turn in a fight that the player is being asked to take.
    pub fn turn(&self) -> Option<Turn<'_>> {
        self.question.as_ref().filter(|question| question.topic == Topic::Turn)?;
        self.skirmish()?.next()
    }
}

impl Combatant<'_> {
    /// Refuses with this said of them, unless the condition holds.
    pub(super) fn must(self, condition: bool, or_else: &'static str) -> Result<(), Refusal> {
        condition.ok_or_else(|| Refusal::Fighter(self.body.name.clone(), or_else))
    }

    /// Whether they strike at whoever leaves their reach.
    fn threatens(self) -> bool {
        self.range() == 1 && !self.prone && !self.routed && self.tactics() != Tactics::Timid
    }
}

impl<'a> Skirmish<'a> {
    /// A fighter's turn.
    pub fn turn_of(self, id: MemberId) -> Option<Turn<'a>> {
        Some(Turn { fight: self, who: self.get(id)? })
    }
}

impl<'a> Turn<'a> {
    /// Whose legs carry them this turn: their own, or those of a controlled mount that has not yet moved.
    ///
    /// # Errors
    /// Why they cannot move.
    pub fn mover(self) -> Result<Combatant<'a>, Refusal> {
        let (who, mount) = (self.who, self.who.mount.and_then(|mount| self.get(mount)));
        who.must(mount.is_none() || who.reins, "does not control the mount")?;
        let mover = mount.unwrap_or(who);
        mover.must(mover.phase <= who.phase, "has moved already")?;
        mover.must(!mover.prone, "is prone")?;
        [who, mover]
            .iter()
            .try_for_each(|one| one.must(one.held_by.is_none(), "is Immobilized"))
            .map(|()| mover)
    }

    /// The enemies who would strike at them for leaving, or for concentrating.
    fn guards(self) -> impl Iterator<Item = Combatant<'a>> {
        self.enemies(self.who).filter(|enemy| enemy.threatens())
    }

    /// The free spaces within so many steps. Enemies bar the way, and a step into their reach is the last.
    fn within(self, steps: i32) -> Spaces {
        let enemies: Spaces = self.enemies(self.who).map(|enemy| enemy.space).collect();
        let open = !(self.field.rocks | enemies);
        let quiet = !self.guards().map(|enemy| enemy.space).collect::<Spaces>().beside();
        let mut reached = Spaces::of(self.who.space);
        let mut edge = reached;
        for _ in 0..steps {
            edge = edge.beside() & open & !reached;
            reached |= edge;
            edge = edge & quiet;
        }
        reached & self.free()
    }

    /// The spaces that they can go to in one way.
    pub fn reach(self, gait: Gait) -> Spaces {
        let (Ok(mover), rule) = (self.mover(), self.rule::<Actions>()) else { return default() };
        let speed = self.speed_of(mover.body);
        match gait {
            Gait::Move => self.within(speed),
            Gait::Dash => self.within(speed * rule.reckless),
            Gait::Shift => self.within(speed.min(1)),
            Gait::Leap => {
                let here = Spaces::of(mover.space);
                BOARD.around(mover.space, rule.leap.min(speed)).collect::<Spaces>()
                    & self.free()
                    & !here.beside()
            }
        }
    }

    /// The space in which an action would leave them, if it moves them.
    pub fn destination(self, action: Action) -> Option<HexId> {
        let here = self.who.space;
        match action {
            Action::Go(gait, space) => self.reach(gait).has(space).then_some(space),
            Action::Charge(target) => {
                let run = self.reach(Gait::Move) & !Spaces::of(here).beside();
                (run & Spaces::of(self.get(target)?.space).beside()).nearest(here)
            }
            Action::Flee => {
                let rim = |space: &HexId| {
                    [1, BOARD.cols].contains(&space.col) || [1, BOARD.rows].contains(&space.row)
                };
                self.mover().ok()?;
                (self.reach(Gait::Dash) | Spaces::of(here))
                    .iter()
                    .filter(rim)
                    .min_by_key(|&space| BOARD.distance(here, space))
            }
            _ => None,
        }
    }

    /// Who would have an opportunity attack for an action.
    pub fn provoked(self, action: Action) -> impl Iterator<Item = Combatant<'a>> {
        let here = self.who.space;
        self.guards().filter(move |enemy| {
            enemy.distance(self.who) == 1
                && match action {
                    Action::Go(Gait::Shift, _) => false,
                    Action::Go(_, space) => {
                        BOARD.distance(here, space) > 1 || BOARD.distance(enemy.space, space) > 1
                    }
                    Action::Charge(_) | Action::Flee => true,
                    _ => action.takes_concentration(),
                }
        })
    }

    /// The maneuvers that they know.
    pub fn maneuvers(self) -> &'a [Maneuver] {
        let body = self.who.body;
        if self.who.is_member && !body.beast { Maneuver::ALL } else { &body.sheet.maneuvers }
    }

    /// Someone on the board.
    pub(super) fn aimed_at(self, id: MemberId) -> Result<Combatant<'a>, Refusal> {
        self.get(id).ok_or(Refusal::Needs("someone on the board"))
    }

    /// An able enemy within so many spaces.
    pub(super) fn enemy_within(self, id: MemberId, range: i32) -> Result<Combatant<'a>, Refusal> {
        let target = self.aimed_at(id)?;
        target.must(target.team != self.who.team, "is on the same side")?;
        target.must(target.is_able(), "is down already")?;
        target.must(target.distance(self.who) <= range, "is out of reach").map(|()| target)
    }

    /// Whether they may take an action.
    ///
    /// # Errors
    /// Why not.
    pub fn allows(self, action: Action) -> Result<(), Refusal> {
        let who = self.who;
        let gets_there = |or_else| self.mover()?.must(self.destination(action).is_some(), or_else);
        match action {
            Action::Hold => Ok(()),
            Action::Attack(target) => self.enemy_within(target, who.range()).map(drop),
            Action::Charge(target) => {
                let target = self.enemy_within(target, i32::MAX)?;
                who.must(who.range() == 1, "fights from a distance")?;
                target.must(target.distance(who) > 1, "is too close to charge")?;
                gets_there("has no clear run of two spaces or more")
            }
            Action::Maneuver(maneuver, target) => {
                who.must(self.maneuvers().contains(&maneuver), "does not know that maneuver")?;
                who.must(
                    who.is_member || who.body.stamina.now >= self.rule::<Actions>().stamina,
                    "is spent",
                )?;
                let trained = who.body.sheet.maneuvers.contains(&maneuver);
                self.enemy_within(target, if trained { who.range() } else { 1 }).map(drop)
            }
            Action::Go(..) => gets_there("cannot get there that way"),
            Action::Flee => gets_there("cannot reach the edge of the board"),
            Action::Stand => who.must(who.prone, "is not prone"),
            Action::Struggle => who.must(who.held_by.is_some(), "is not held"),
            Action::Aid(target) => {
                let target = self.aimed_at(target)?;
                who.must(!who.body.beast, "is a beast")?;
                target.must(target.is_member && target.team == who.team, "is not an ally")?;
                target.must(target.body.health.now == 0, "is not at 0 Health")?;
                target.must(target.distance(who) <= 1, "is out of reach")
            }
            Action::Cast(spell, target) => self.may_cast(spell, target),
            Action::Mount(_) | Action::Alight(_) | Action::Reins => self.may_ride(action),
        }
    }

    /// Whether the player gives their orders: a person's, or those of a cryture beside its keeper.
    pub fn is_commanded(self) -> bool {
        let who = self.who;
        let kept = || self.stalwarts().any(|person| who.body.duty.keeper == Some(person.id));
        who.team == Team::Party && (!who.body.beast || kept() && self.rider(who.id).is_none())
    }

    /// The action that an order's words stand for.
    pub(in crate::rules) fn resolve(self, action: &Action<Id>) -> Result<Action, Refusal> {
        action.naming(|name| {
            self.everyone().find(|who| who.body.handle == *name).map(|who| who.id).ok_or_else(|| {
                let nearest = suggest(name, self.everyone().map(|who| &who.body.handle));
                Refusal::Unknown(format!("nobody on the board is called `{name}`: {nearest}"))
            })
        })
    }

    /// The same, if it is allowed.
    pub(in crate::rules) fn commanded(self, action: &Action<Id>) -> Result<Action, Refusal> {
        self.resolve(action).and_then(|action| self.allows(action).map(|()| action))
    }

    /// The order that gives an action.
    pub fn order(self, action: Action) -> Order {
        let named = action.naming(|&id| self.aimed_at(id).map(|who| who.body.handle.clone()));
        Order::Act(named.unwrap_or(Action::Hold))
    }

    /// Every order that would be taken.
    pub fn orders(self) -> Vec<Order> {
        let spells = &self.who.body.sheet.spells;
        let aimed = self.everyone().map(|who| who.id).flat_map(|id| {
            let maneuvers = self.maneuvers().iter().map(move |&maneuver| Action::Maneuver(maneuver, id));
            let casts = spells.iter().map(move |&spell| Action::Cast(spell, Some(id)));
            [Action::Attack, Action::Charge, Action::Aid, Action::Mount]
                .map(|aim| aim(id))
                .into_iter()
                .chain(maneuvers)
                .chain(casts)
        });
        let others = [Action::Hold, Action::Stand, Action::Struggle, Action::Reins, Action::Flee].into_iter();
        let others = others.chain(spells.iter().map(|&spell| Action::Cast(spell, None)));
        let others = others.chain(Spaces::of(self.who.space).beside().iter().map(Action::Alight));
        let moves = Gait::ALL
            .iter()
            .flat_map(|&gait| self.reach(gait).iter().map(move |space| Action::Go(gait, space)));
        let allowed = aimed.chain(others).filter(|&action| self.allows(action).is_ok());
        allowed.chain(moves).map(|action| self.order(action)).collect()
    }
}
