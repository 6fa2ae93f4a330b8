//! Stamina and Mana: paying them, overspending them, and getting them back.

mod camp;
mod rest;

use derive_more::Display;

pub use camp::{Camp, CampForecast, Hunger, Meals};
pub use rest::{Meditate, ShortRest};

use super::{
    day::{Entered, MakeCamp, Supper, Wake},
    harm::Injure,
    prelude::*,
    scene::Apply,
};

/// Takes payment for every hex and [`Pay`], and restores it in rest and sleep.
pub struct StaminaPlugin;

impl Plugin for StaminaPlugin {
    fn build(&self, app: &mut App) {
        app.add_rule::<Overspend>()
            .add_rule::<ShortRest>()
            .add_rule::<Meditate>()
            .add_rule::<Camp>()
            .add_rule::<Hunger>()
            .add_state::<camp::Comforts>("camp")
            .add_step::<Pay>("stamina.pay")
            .answer(
                during::<Order>(),
                RuleSet::Stamina,
                rest::rest_or_meditate.run_if(ordered!(Rest | Meditate)),
            )
            .answer(during::<Entered>(), RuleSet::Stamina, (pay_for_hex, rest::refill_water).chain())
            .answer(during::<Pay>(), RuleSet::Stamina, pay)
            .answer(during::<Apply>(), RuleSet::Stamina, drain_or_restore.run_if(applying!(Stamina | Mana)))
            .answer(during::<MakeCamp>(), RuleSet::Stamina, rest::refill_water)
            .answer(during::<Supper>(), RuleSet::Stamina, (camp::build_fire_and_cook, camp::eat).chain())
            .answer(during::<Wake>(), RuleSet::Stamina, (camp::restore_in_sleep, camp::go_hungry).chain());
    }
}

rule! {
    /// paying what one lacks causes an injury.
    Overspend = "stamina.overspend" {
        /// The injuries that each such payment causes.
        injuries: 0..=5,
    }
}

/// What the body has left to give.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[component(summary_tick)]
pub struct Stamina {
    /// Stamina left.
    #[serde(deserialize_with = "crate::content::count")]
    pub now: i32,
    /// What is added to its maximum by something unnatural.
    #[serde(deserialize_with = "crate::content::count")]
    pub boost: i32,
    /// What tonight's troubles will take out of tonight's sleep.
    #[serde(deserialize_with = "crate::content::count")]
    pub broken_sleep: i32,
}

/// Mana left.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[component(summary_tick)]
pub struct Mana(#[serde(deserialize_with = "crate::content::count")] pub i32);

/// One of the two things that can be paid.
#[derive(Clone, Copy, Debug, Display, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "the names say it")]
pub enum Reserve {
    Stamina,
    Mana,
}

impl Reserve {
    /// The reserve that an effect changes, and by how much.
    pub fn changed_by(effect: &Effect) -> Option<(Self, i32)> {
        match *effect {
            Effect::Stamina(amount) => Some((Self::Stamina, *amount)),
            Effect::Mana(amount) => Some((Self::Mana, *amount)),
            _ => None,
        }
    }
}

/// Someone is to pay Stamina or Mana. Without this plugin, nothing comes of it.
#[derive(Resource, Debug, Serialize, Deserialize)]
pub struct Pay {
    /// Who.
    pub who: MemberId,
    /// Which.
    pub reserve: Reserve,
    /// How much.
    #[serde(deserialize_with = "crate::content::count")]
    pub amount: i32,
    /// The rule that asks for it.
    pub rule: RuleId,
}

/// Whether a payment is more than is left, or is a strenuous act with nothing left.
pub(super) fn overdrawn(left: i32, amount: i32) -> bool {
    amount > left || left == 0
}

impl Known {
    /// Whether paying this now would injure the member.
    pub fn overspends(&self, who: &Member, reserve: Reserve, amount: i32) -> bool {
        self.rule::<Overspend>().injuries > 0
            && match reserve {
                Reserve::Stamina => !self.clock.camped && overdrawn(who.stamina.now, amount),
                Reserve::Mana => amount > who.mana.0,
            }
    }
}

type Reserves<'w, 's> = Roster<'w, 's, (&'static mut Stamina, &'static mut Mana)>;

/// Takes a payment. The pool stops at 0, and a shortfall injures.
fn take(
    known: &Known,
    who: &Member,
    reserve: Reserve,
    amount: i32,
    reserves: &mut Reserves,
    table: &mut Table,
) {
    let Some((mut stamina, mut mana)) = reserves.get(who.id) else { return };
    match reserve {
        Reserve::Stamina if known.clock.camped => stamina.broken_sleep += amount,
        Reserve::Stamina => stamina.now = (stamina.now - amount).max(0),
        Reserve::Mana => mana.0 = (mana.0 - amount).max(0),
    }
    if known.overspends(who, reserve, amount) {
        table.note(Overspend::ID, Event::Overspent { reserve }).about(who);
        for _ in 0..known.rule::<Overspend>().injuries {
            table.then(Injure { who: who.id, talent: None });
        }
    }
}

fn pay_for_hex(entered: Res<Entered>, known: Res<Known>, mut reserves: Reserves, mut table: Table) {
    for who in known.able() {
        take(&known, who, Reserve::Stamina, entered.cost_to(who.id), &mut reserves, &mut table);
    }
}

fn pay(pay: Res<Pay>, known: Res<Known>, mut reserves: Reserves, mut table: Table) {
    let Some(who) = known.member(pay.who) else { return };
    if pay.amount > 0 {
        table.note(pay.rule.clone(), Event::Reserve { reserve: pay.reserve, change: -pay.amount }).about(who);
    }
    take(&known, who, pay.reserve, pay.amount, &mut reserves, &mut table);
}

fn drain_or_restore(apply: Res<Apply>, known: Res<Known>, mut reserves: Reserves, mut table: Table) {
    let Some((reserve, change)) = Reserve::changed_by(&apply.effect).filter(|&(_, change)| change != 0)
    else {
        return;
    };
    // What falls on several is told once.
    let entry = table.note(apply.rule.clone(), Event::Reserve { reserve, change });
    if let [one] = apply.members(&known).collect::<Vec<_>>()[..] {
        entry.about(one);
    }
    for who in apply.members(&known) {
        match (reserves.get(who.id), reserve) {
            _ if change < 0 => take(&known, who, reserve, -change, &mut reserves, &mut table),
            (Some((mut stamina, _)), Reserve::Stamina) => {
                stamina.now = (stamina.now + change).min(who.most.stamina);
            }
            (Some((_, mut mana)), Reserve::Mana) => mana.0 = (mana.0 + change).min(who.most.mana),
            (None, _) => {}
        }
    }
}
