//! What Mana buys: spells, the control of crytures, and the power of artifacts.

use smallvec::SmallVec;

use super::{
    combat::BattleSpells,
    corruption::Remove,
    day::Dawn,
    party::Supplies,
    prelude::*,
    scene::Play,
    stamina::{Pay, Reserve},
};
use crate::content::{Spell, Stat, suggest};

/// Casts and keeps up spells, and takes each day's Mana for them and for crytures.
pub struct MagicPlugin;

impl Plugin for MagicPlugin {
    fn build(&self, app: &mut App) {
        app.add_rule::<Spells>()
            .add_rule::<Crytures>()
            .add_part::<Sustained>("spells")
            .answer(
                during::<Order>(),
                RuleSet::Magic,
                (cast_or_release, activate).chain().run_if(ordered!(Cast | Release | Activate)),
            )
            .answer(during::<Dawn>(), RuleSet::Magic, keep_up);
    }
}

rule! {
    /// Light spells find and remove corruption. Dark ones are useful, and risk it.
    Spells = "magic.spells" {
        /// The Mana that Sense Corruption costs.
        sense_mana: 0..=10,
        /// The chance in ten that it finds corruption of level 1.
        sense_chance: 0..=10,
        /// The Mana that a Dark spell costs when cast, and again at each dawn.
        dark_mana: 0..=10,
        /// The Travel Speed that Long Stride adds.
        stride_speed: 0..=20,
        /// The navigator's dice that Night Eyes adds.
        eyes_dice: 0..=20,
        /// The hexes of sight that Night Eyes adds.
        eyes_sight: 0..=10,
    }
    /// crytures and artifacts cost Mana.
    Crytures = "mana.crytures" {
        /// How many crytures a keeper controls for nothing.
        free: 0..=12,
        /// The Mana a day for each one past that.
        upkeep: 0..=10,
        /// The Mana to activate an artifact.
        activation: 0..=10,
    }
}

/// The Dark spells that someone keeps up.
#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[component(summary_tick)]
pub struct Sustained {
    /// Those that are up now.
    pub spells: SmallVec<Spell, 3>,
    /// Whether any has been cast or let go in the course of today. Letting go at dusk does not dodge the test.
    pub today: bool,
}

impl Known {
    /// What ongoing spells add to a stat. The same spell twice adds once.
    pub(super) fn spell_bonus(&self, stat: Stat) -> i32 {
        let when_up = |spell, bonus: fn(Spells) -> i32| {
            if self.able().any(|who| who.sustained.spells.contains(&spell)) { bonus(self.rule()) } else { 0 }
        };
        match stat {
            Stat::Speed => when_up(Spell::LongStride, |rule| rule.stride_speed),
            Stat::Navigation => when_up(Spell::NightEyes, |rule| rule.eyes_dice),
            Stat::Sight => when_up(Spell::NightEyes, |rule| rule.eyes_sight),
            Stat::Sated => when_up(Spell::HollowBelly, |_| 1),
            _ => 0,
        }
    }

    /// The Mana that a spell costs to cast.
    pub fn spell_cost(&self, spell: Spell) -> i32 {
        match spell {
            Spell::RemoveCorruption => self.rule::<Remove>().mana,
            Spell::SenseCorruption => self.rule::<Spells>().sense_mana,
            Spell::Flare => self.rule::<BattleSpells>().flare_mana,
            Spell::Bind => self.rule::<BattleSpells>().bind_mana,
            _ => self.rule::<Spells>().dark_mana,
        }
    }

    /// The Mana that a person must find at each dawn for crytures, and for spells.
    pub fn upkeep(&self, who: &Member) -> (i32, i32) {
        let rule = self.rule::<Crytures>();
        let extra = (self.crytures_of(who).map(|_| 1).sum::<i32>() - rule.free).max(0);
        (extra * rule.upkeep, who.sustained.spells.iter().map(|&spell| self.spell_cost(spell)).sum())
    }

    pub(super) fn may_cast(&self, caster: &Id, spell: Spell, target: Option<&Id>) -> Result<(), Refusal> {
        self.needs_plugin::<Spells>("magic")?;
        let caster = self.able_person(caster)?;
        Refusal::NoSuchSpell(caster.name.clone(), spell).unless(caster.sheet.spells.contains(&spell))?;
        Refusal::Needs("a fight").unless(!spell.is_for_fights())?;
        if spell.is_dark() {
            Refusal::Needs("no target: the spell falls on the whole party").unless(target.is_none())?;
            return Refusal::AlreadySo.unless(!caster.sustained.spells.contains(&spell));
        }
        self.needs_plugin::<Remove>("corruption")?;
        let target = self.named(target.ok_or(Refusal::Needs("someone to cast it on"))?)?;
        Refusal::DoneToday.unless(spell != Spell::RemoveCorruption || !target.signs.cleansed)
    }

    pub(super) fn may_release(&self, caster: &Id, spell: Spell) -> Result<(), Refusal> {
        Refusal::Needs("that spell to be up").unless(self.person(caster)?.sustained.spells.contains(&spell))
    }

    /// The payment for activating an artifact, by whoever has most Mana.
    ///
    /// # Errors
    /// Why it cannot be activated.
    pub fn activation(&self, artifact: &Id) -> Result<Pay, Refusal> {
        self.needs_plugin::<Crytures>("magic")?;
        let held = &self.supplies.artifacts;
        let unknown = || {
            Refusal::Unknown(format!(
                "the party has no `{artifact}`: {}",
                suggest(artifact, held.iter().map(|(id, _)| id))
            ))
        };
        Refusal::DoneToday.unless(!held.iter().find(|(id, _)| id == artifact).ok_or_else(unknown)?.1)?;
        self.may_take(&self.rules.artifacts.get(artifact).ok_or_else(unknown)?.power)?;
        let who = self.best(|who| who.mana.0).ok_or(Refusal::NobodyAble)?.id;
        Ok(Pay {
            who,
            reserve: Reserve::Mana,
            amount: self.rule::<Crytures>().activation,
            rule: Crytures::ID.into(),
        })
    }
}

/// Takes the Mana for any spell, and keeps up the Dark ones. Corruption works the Light ones.
fn cast_or_release(
    order: Res<Order>,
    known: Res<Known>,
    mut casters: Roster<&mut Sustained>,
    mut table: Table,
) {
    let (Order::Cast { caster, spell, .. } | Order::Release(caster, spell)) = &*order else { return };
    let Ok(caster) = known.named(caster) else { return };
    let Some(mut sustained) = casters.get(caster.id) else { return };
    let released = matches!(*order, Order::Release(..));
    if spell.is_dark() {
        sustained.spells.retain(|kept| kept != spell);
        sustained.spells.extend((!released).then_some(*spell));
        sustained.today |= !released || known.clock.now > known.clock.woke;
        table.note(Spells::ID, Event::DarkSpell { spell: *spell, released }).about(caster);
    }
    if !released {
        table.then(Pay {
            who: caster.id,
            reserve: Reserve::Mana,
            amount: known.spell_cost(*spell),
            rule: Spells::ID.into(),
        });
    }
}

fn activate(order: Res<Order>, known: Res<Known>, mut supplies: ResMut<Supplies>, mut table: Table) {
    let Order::Activate(id) = &*order else { return };
    let (Ok(pay), Some(artifact)) = (known.activation(id), known.rules.artifacts.get(id)) else { return };
    for (held, used) in &mut supplies.artifacts {
        *used |= held == id;
    }
    table.note(Crytures::ID, Event::Artifact { artifact: artifact.title.clone(), activated: true });
    let power = Play::new(Crytures::ID, artifact.power.clone()).about(pay.who).titled(artifact.title.clone());
    table.then(pay);
    table.then(power);
}

fn keep_up(
    known: Res<Known>,
    mut casters: Roster<&mut Sustained>,
    mut supplies: ResMut<Supplies>,
    mut table: Table,
) {
    if known.supplies.artifacts.iter().any(|(_, used)| *used) {
        supplies.artifacts.iter_mut().for_each(|(_, used)| *used = false);
    }
    for who in known.people() {
        if let Some(mut sustained) = casters.get(who.id).filter(|sustained| **sustained != default()) {
            // A caster who is down loses hold of their spells.
            sustained.spells.retain(|_| who.is_able());
            sustained.today = false;
        }
        let (crytures, spells) = known.upkeep(who);
        for (rule, amount) in [(Crytures::ID, crytures), (Spells::ID, spells)] {
            if amount > 0 && who.is_able() {
                table.then(Pay { who: who.id, reserve: Reserve::Mana, amount, rule: rule.into() });
            }
        }
    }
}
