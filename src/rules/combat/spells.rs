//! Spells in a fight, and the concentration that most of them take.

use super::{Action, Beat, Betray, Combatant, Team, Turn, act::Deed, strike::Reel};
use crate::{
    content::{Damage, Maneuver, Spell, Within},
    rules::{
        corruption::Remove,
        harm::Hurt,
        journal::words::count,
        magic::{Spells, Sustained},
        prelude::*,
    },
};

rule! {
    /// concentrating in a fight takes the whole round, and provokes.
    Concentrate = "combat.concentrate" {
        /// The actions that it takes: the major and the minor.
        actions: 1..=4,
    }

    /// Flare burns, and Bind holds.
    BattleSpells = "combat.spells" {
        /// The spaces that a spell reaches.
        range: 1..=12,
        /// The Mana that Flare costs.
        flare_mana: 0..=10,
        /// The STUN that it deals.
        flare_stun: 0..=100,
        /// The STUN that it deals to a Shadow creature.
        flare_shadow: 0..=100,
        /// The Mana that Bind costs.
        bind_mana: 0..=10,
        /// The STUN that it deals.
        bind_stun: 0..=100,
    }
}

impl Action {
    /// Whether it takes concentration. Every spell does but Bind, which is what makes Bind tempting.
    pub fn takes_concentration(self) -> bool {
        matches!(self, Self::Cast(spell, _) if spell != Spell::Bind)
    }
}

impl Known {
    pub(in crate::rules) fn battle_spell_effect(&self, spell: Spell) -> String {
        let rule = self.rule::<BattleSpells>();
        let within = count(rule.range, "space");
        if spell == Spell::Flare {
            format!(
                "{} STUN to an enemy within {within} and each one beside it, or {} to the Shadow's own. It never misses.",
                rule.flare_stun, rule.flare_shadow
            )
        } else {
            format!(
                "{} STUN to an enemy within {within}, and it is Immobilized. It never misses, and brings a secret test at dawn.",
                rule.bind_stun
            )
        }
    }
}

impl<'a> Turn<'a> {
    pub(super) fn may_cast(self, spell: Spell, target: Option<MemberId>) -> Result<(), Refusal> {
        let (who, range) = (self.who, self.rule::<BattleSpells>().range);
        self.needs_plugin::<Spells>("magic")?;
        who.must(who.is_member && who.body.sheet.spells.contains(&spell), "does not know that spell")?;
        if spell.is_for_fights() {
            return self
                .enemy_within(target.ok_or(Refusal::Needs("someone to cast it on"))?, range)
                .map(drop);
        }
        let target = target.map(|id| self.aimed_at(id)).transpose()?;
        if let Some(target) = target {
            target.must(target.is_member, "is past such help")?;
            target.must(target.distance(who) <= range, "is out of reach")?;
        }
        self.known.may_cast(&who.body.handle, spell, target.map(|target| &target.body.handle))
    }

    /// The enemies that a Flare at one of them burns, each with its STUN.
    pub fn flared(self, at: Combatant<'a>) -> impl Iterator<Item = (Combatant<'a>, i32)> {
        let rule = self.rule::<BattleSpells>();
        let near = self.enemies(self.who).filter(move |enemy| enemy.distance(at) <= 1);
        near.map(move |enemy| (enemy, if enemy.is_shadow() { rule.flare_shadow } else { rule.flare_stun }))
    }
}

pub(super) fn cast(
    deed: Res<Deed>,
    known: Res<Known>,
    mut casters: Roster<&mut Sustained>,
    mut table: Table,
) {
    let Action::Cast(spell, target) = deed.action else { return };
    let turn = known.skirmish().and_then(|fight| fight.turn_of(deed.who)).filter(|turn| turn.who.is_able());
    let Some(turn @ Turn { fight, who }) = turn else { return };
    let target = target.and_then(|id| fight.get(id));
    let sear = |who, stun| Hurt {
        who,
        damage: Damage { stun: Within::clamped(stun), internal: true, ..default() },
        divisor: 1,
    };
    match (spell, target) {
        (Spell::Flare, Some(at)) => {
            turn.flared(at).for_each(|(enemy, stun)| table.then(sear(enemy.id, stun)));
        }
        (Spell::Bind, Some(at)) => {
            casters.get(who.id).into_iter().for_each(|mut spells| spells.today = true);
            table.then(sear(at.id, known.rule::<BattleSpells>().bind_stun));
            table.then(Reel { by: who.id, at: at.id, maneuver: Maneuver::Grapple });
        }
        // The spells of the road work as they do there, and Remove Corruption calls a traitor back.
        _ => {
            let handle = |who: Combatant| who.body.handle.clone();
            table.then(Order::Cast { caster: handle(who), spell, target: target.map(handle) });
            if let Some(traitor) =
                target.filter(|at| spell == Spell::RemoveCorruption && at.team == Team::Foes)
            {
                table.then(Betray { who: traitor.id, rule: Remove::ID.into() });
            }
            return;
        }
    }
    let target = target.map_or_default(|at| at.body.name.clone());
    table.note(BattleSpells::ID, Event::Skirmish(Beat::Cast { spell, target })).about(who.body);
    turn.price(deed.action).into_iter().for_each(|pay| table.then(pay));
}
