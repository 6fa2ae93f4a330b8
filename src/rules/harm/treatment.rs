//! Treating injuries, in the field or at a doctor's.

use super::{Health, Injuries, InjuryHeal};
use crate::{
    content::{Feature, Good, Skill, Talent},
    rules::{check::Pool, party::Supplies, prelude::*, scene::Apply},
};

rule! {
    /// Intellect + Healing treats one injury.
    Treat = "injury.treat" {
        /// The Difficulty, before the patient's Talent is taken off.
        base_difficulty: 0..=20,
        /// What each die loses without a medical supply.
        no_supply: 0..=10,
        /// The minutes that a try takes.
        minutes: 0..=1440,
    }
}

/// A try at treatment, before it is made.
#[derive(Clone, Copy, Debug)]
pub struct Treatment<'a> {
    /// Who is treated.
    pub patient: &'a Member,
    /// Who treats them.
    pub healer: &'a Member,
    /// The injured Talent.
    pub talent: Talent,
    /// The healer's dice.
    pub pool: Pool,
}

impl Member {
    /// The Talent to treat: the one asked for, or else the worst. A Shadow wound counts as Fitness.
    pub fn ailment(&self, talent: Option<Talent>) -> Option<Talent> {
        let fits = |hurt| talent.is_none_or(|talent| talent == hurt);
        let injury =
            self.injuries.worst(&self.sheet, |injury| injury.rested.is_none() && fits(injury.talent));
        let wound = Some(Talent::Fitness).filter(|&hurt| self.health.shadow_wound && fits(hurt));
        injury.map(|index| self.injuries[index].talent).or(wound)
    }
}

impl Known {
    fn patient(&self, name: &Id, talent: Option<Talent>) -> Result<(&Member, Talent), Refusal> {
        let patient = self.named(name)?;
        Ok((patient, patient.ailment(talent).ok_or(Refusal::NothingToTreat(patient.name.clone()))?))
    }

    /// The try that [`Order::Treat`] would make.
    ///
    /// # Errors
    /// Why there can be none.
    pub fn treatment(&self, name: &Id, talent: Option<Talent>) -> Result<Treatment<'_>, Refusal> {
        let (patient, talent) = self.patient(name, talent)?;
        Refusal::DoneToday.unless(!patient.injuries.tried)?;
        let rule = self.rule::<Treat>();
        let difficulty = rule.base_difficulty - patient.sheet.talent(talent);
        let (healer, pool) =
            self.best_at((Talent::Intellect, Skill::Healing), difficulty).ok_or(Refusal::NobodyAble)?;
        let modifier = if self.supplies.of(Good::Medicine) > 0 { 0 } else { -rule.no_supply };
        let pool = Pool { modifier, ..pool.needing(patient.injuries.total().max(1)) };
        Ok(Treatment { patient, healer, talent, pool })
    }

    pub(in crate::rules) fn may_see_doctor(&self, name: &Id, talent: Option<Talent>) -> Result<(), Refusal> {
        self.patient(name, talent)?;
        Refusal::NotInTown.unless(self.atlas.has(self.hex, Feature::Town))?;
        self.supplies.cover(Good::Coin, self.rule::<InjuryHeal>().doctor_price)
    }
}

type Patients<'w, 's> = Roster<'w, 's, (&'static mut Injuries, &'static mut Health)>;

/// Marks an injury to the Talent as treated, cleans any Shadow wound, and says which it was.
fn dress(patients: &mut Patients, who: MemberId, talent: Talent, now: Seconds) -> Option<Text> {
    let (mut injuries, mut health) = patients.get(who)?;
    health.shadow_wound = false;
    injuries.untreated_since[talent as usize] = now;
    let Some(injury) =
        injuries.list.iter_mut().find(|injury| injury.talent == talent && injury.rested.is_none())
    else {
        return Some("Shadow wound".into());
    };
    injury.rested = Some(Seconds(0));
    Some(injury.name.clone())
}

pub(super) fn treat(
    order: Res<Order>,
    known: Res<Known>,
    mut patients: Patients,
    mut supplies: ResMut<Supplies>,
    mut table: Table,
) {
    let time = Seconds::minutes(known.rule::<Treat>().minutes);
    match &*order {
        Order::Treat(name, talent) => {
            let Ok(Treatment { patient, healer, talent, pool }) = known.treatment(name, *talent) else {
                return;
            };
            table.spend(time);
            if let Some((mut injuries, _)) = patients.get(patient.id) {
                injuries.tried = true;
            }
            let check = table.roll(Treat::ID, pool);
            let injury =
                check.passed().then(|| dress(&mut patients, patient.id, talent, table.clock.now)).flatten();
            table
                .note(Treat::ID, Event::Treated { healer: Some(healer.name.clone()), injury })
                .about(patient)
                .check(check);
            supplies.account(&mut table, Treat::ID, Good::Medicine, -1);
        }
        Order::Doctor(name, talent) => {
            let Ok((patient, talent)) = known.patient(name, *talent) else { return };
            table.spend(time);
            let injury = dress(&mut patients, patient.id, talent, table.clock.now);
            table
                .note(InjuryHeal::ID, Event::Treated { healer: Some("The doctor".into()), injury })
                .about(patient);
            supplies.account(
                &mut table,
                InjuryHeal::ID,
                Good::Coin,
                -known.rule::<InjuryHeal>().doctor_price,
            );
        }
        _ => {}
    }
}

pub(super) fn treat_freely(apply: Res<Apply>, known: Res<Known>, mut patients: Patients, mut table: Table) {
    for patient in apply.members(&known).filter(|_| apply.effect == Effect::Treat) {
        if let Some(talent) = patient.ailment(None) {
            let injury = dress(&mut patients, patient.id, talent, known.clock.now);
            table.note(apply.rule.clone(), Event::Treated { healer: None, injury }).about(patient);
        }
    }
}
