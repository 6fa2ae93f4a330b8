//! An action's cost and odds in words.

use super::{Action, Actions, Blow, Combatant, Gait, Turn};
use crate::{
    content::Maneuver,
    rules::{
        Preview,
        check::{Chance, Test},
        harm::Incapacitated,
        journal::words::{self, count},
    },
};

impl Turn<'_> {
    /// The chance that an action hits, if it is an attack.
    pub fn chance(self, action: Action) -> Option<Chance> {
        self.roll_for(action).map(|(test, ..)| test.chance())
    }

    fn roll_for(self, action: Action) -> Option<(Test, String)> {
        let (at, blow) = match action {
            Action::Attack(at) => (at, Blow::Plain),
            Action::Charge(at) => (at, Blow::Charge),
            Action::Maneuver(maneuver, at) => (at, Blow::Maneuver(maneuver)),
            _ => return None,
        };
        let (at, from) = (self.get(at)?, self.destination(action).unwrap_or(self.who.space));
        Some((self.aim(self.who, from, at).into(), self.deals(self.who, at, blow)))
    }

    fn deals(self, by: Combatant, at: Combatant, blow: Blow) -> String {
        let hurt = self.harm(by, at.id, blow);
        let stun = hurt.damage.past(&at.body.sheet) / hurt.divisor;
        match *hurt.damage.cards {
            0 => format!("{stun} STUN"),
            cards => format!("{stun} STUN and {}", count(cards, "card")),
        }
    }

    /// An action's name, cost and odds, with a warning for each opportunity attack that it provokes.
    pub fn preview(self, action: Action) -> Preview {
        let (label, does) = self.describe(action);
        let hit = self
            .roll_for(action)
            .map(|(test, deals)| format!("{} to hit, for {deals}: {test}.", test.chance()));
        let time = match self.phases(action) {
            0 => "The mount moves, and the rider can still act.".into(),
            phases if action.takes_concentration() => format!("Concentration: {}.", count(phases, "phase")),
            phases => format!("{}.", count(phases, "phase")),
        };
        let lines = hit.into_iter().chain(does).chain([time]).collect();
        let mut preview =
            Preview { label, lines, warnings: Vec::new() }.paying(self.known, self.price(action));
        let provoker = self.destination(action).and(self.mover().ok()).unwrap_or(self.who);
        preview.warnings.extend(self.provoked(action).map(|enemy| {
            let at = self.opening(enemy, provoker);
            let (chance, deals) =
                (self.aim(enemy, enemy.space, at).chance(), self.deals(enemy, at, Blow::Opportunity));
            format!("Provokes {}: {chance} to hit {}, for {deals}.", enemy.body.name, at.body.name)
        }));
        preview
    }

    fn describe(self, action: Action) -> (String, Option<String>) {
        let rule = self.rule::<Actions>();
        let target = action.target().and_then(|&id| self.get(id));
        let name = target.map_or("", |target| &target.body.name);
        let exposed = format!("Reactions −{} until the next turn.", rule.exposed);
        let athletics = |who: Combatant, so| {
            let test = Test::from(self.athletics(who.body));
            format!("{} {so}: Athletics, {test}.", test.chance())
        };
        let (label, does) = match action {
            Action::Attack(_) => return (format!("Attack {name}"), None),
            Action::Charge(_) => (format!("Charge {name}"), exposed),
            Action::Maneuver(maneuver, _) => {
                let does = match maneuver {
                    Maneuver::Shove => "A hit drives it back a space, or else knocks it prone.",
                    Maneuver::Trip => "A hit knocks it prone.",
                    Maneuver::Grapple => "A hit leaves it Immobilized.",
                    Maneuver::Smash => "A heavier blow.",
                };
                (format!("{} {name}", maneuver.title()), does.into())
            }
            Action::Go(gait, space) => {
                let cover = self.field.cover.has(space).then(|| format!("Cover: Reactions +{}.", rule.cover));
                let risk = match gait {
                    Gait::Dash => Some(exposed),
                    Gait::Leap => Some(athletics(self.mover().unwrap_or(self.who), "to land standing")),
                    Gait::Move | Gait::Shift => None,
                };
                let told: Vec<_> = risk.into_iter().chain(cover).collect();
                return (gait.name().into(), (!told.is_empty()).then(|| words::spaced(&told)));
            }
            Action::Hold => ("Hold".into(), format!("Reactions +{} until the next turn.", rule.hold)),
            Action::Stand => ("Stand up".into(), "The prone cannot move, hit less and are hit more.".into()),
            Action::Struggle => ("Struggle".into(), athletics(self.who, "to break free")),
            Action::Aid(_) => (
                format!("Help up {name}"),
                format!("Gives {} Health.", self.rule::<Incapacitated>().help_health),
            ),
            Action::Cast(spell, _) => {
                let calls_back = target.is_some_and(|at| at.team != self.who.team)
                    && spell == crate::content::Spell::RemoveCorruption;
                let more = if calls_back { " It brings a traitor back to the party's side." } else { "" };
                (spell.title(), self.spell_effect(spell) + more)
            }
            Action::Mount(_) if target.is_some_and(|mount| self.is_biddable(mount.body)) => {
                (format!("Mount {name}"), "It will move as told, and leave its rider free to strike.".into())
            }
            Action::Mount(_) => {
                (format!("Mount {name}"), "It cannot be controlled, and will go its own way.".into())
            }
            Action::Alight(_) => return ("Get down".into(), None),
            Action::Reins if self.who.reins => {
                ("Loose the reins".into(), "The mount will act by its own will.".into())
            }
            Action::Reins => ("Take the reins".into(), "The mount will move as told.".into()),
            Action::Flee => {
                ("Flee".into(), "Leaves the board. The fight is lost once all who stand have gone.".into())
            }
        };
        (label, Some(does))
    }
}

impl super::Skirmish<'_> {
    /// What is so of a fighter, in a word or two each.
    pub fn postures(self, who: Combatant) -> Vec<String> {
        let name = |id| self.get(id).map_or("", |other| &other.body.name);
        let postures = [
            (!who.is_able()).then(|| "down".into()),
            (who.prone && who.is_able()).then(|| "prone".into()),
            who.held_by.map(|holder| format!("Immobilized by {}", name(holder))),
            who.mount
                .map(|mount| format!("{} {}", if who.reins { "rides" } else { "clings to" }, name(mount))),
            (who.guard > 0).then(|| "on guard".into()),
            (who.guard < 0).then(|| "off guard".into()),
            self.field.cover.has(who.space).then(|| "in cover".into()),
            who.routed.then(|| "fleeing".into()),
            (who.is_member && who.team == super::Team::Foes).then(|| "turned".into()),
        ];
        postures.into_iter().flatten().collect()
    }
}
