//! How each level of corruption shows, at dawn.

use std::fmt::NumBuffer;

use super::{History, Ranks, Signs};
use crate::rules::{
    party::{Fate, Leave, Maxima},
    prelude::*,
    scene::Play,
    stamina::Stamina,
};

rule! {
    /// level 1 only hints, levels 2 to 4 have real effects, and level 5 is lost.
    Symptoms = "corruption.symptoms" {
        /// The chance in a hundred, each dawn, that a clean person has a hint.
        clean_hints: 0..=100,
        /// The chance in a hundred of a hint at level 1.
        hints: 0..=100,
        /// The chance in a hundred of a symptom at levels 2 to 4.
        symptoms: 0..=100,
        /// The chance in a hundred that someone at level 4 hides the marks, rather than mutates.
        hides_marks: 0..=100,
        /// The maximum Stamina that mutation adds.
        mutated_stamina: 0..=10,
        /// The weeks, before Discipline, in which someone at level 5 burns out.
        weeks: 0..=100,
    }
}

/// The night's tests are over, and what comes of them shows.
#[derive(Resource, Debug, Serialize, Deserialize)]
pub(super) struct Show;

type Bodies<'w, 's> =
    Roster<'w, 's, (&'static Ranks, &'static mut History, &'static mut Signs, &'static mut Stamina)>;

pub(super) fn show_symptoms(known: Res<Known>, mut bodies: Bodies, mut table: Table) {
    let (rule, today) = (known.rule::<Symptoms>(), known.clock.now.day());
    for who in &known.members {
        let Some((ranks, mut history, mut signs, mut stamina)) = bodies.get(who.id) else { continue };
        let level = ranks.level(&known.rules);
        if level == 5 {
            table.then(Leave { who: who.id, fate: Fate::Taken, rule: Symptoms::ID.into() });
            continue;
        }
        let hides = level == 4
            && *history
                .hides
                .get_or_insert_with(|| table.dice.of("corruption.mutation").percent(rule.hides_marks));
        let (marked, mutated) = (level >= 3 && !hides, level == 4 && !hides);
        if (marked, mutated) != (signs.marked, signs.mutated) {
            (signs.marked, signs.mutated, signs.exposed) = (marked, mutated, marked);
            set_boost(&known, who, &mut stamina, if mutated { rule.mutated_stamina } else { 0 });
            table.note(Symptoms::ID, Event::Marks { marked, mutated }).about(who);
        }
        if let Some(title) = (!who.beast).then(|| play_symptom(&known, who, level, &mut table)).flatten() {
            signs.hint = Some((title, today));
            signs.exposed |= level >= 2;
        }
    }
    for gone in known.departed.iter() {
        if let Some((_, mut history, ..)) = bodies.get(gone.character.id)
            && history.burns_out.take_if(|day| *day <= today).is_some()
        {
            table.note(Symptoms::ID, Event::BurntOut).about(&gone.character).secret = true;
        }
    }
}

/// Perhaps plays an entry from the level's table. Returns its title, if the party sees whose it is.
fn play_symptom(known: &Known, who: &Member, level: i32, table: &mut Table) -> Option<Text> {
    let rule = known.rule::<Symptoms>();
    // Each person has a stream of their own, so one's secret never shifts another's hints.
    let dice = table.dice.of([Symptoms::ID, ".", who.id.0.format_into(&mut NumBuffer::new())].concat());
    let chance = match level {
        0 => rule.clean_hints,
        1 => rule.hints,
        _ => rule.symptoms,
    };
    if !dice.percent(chance) || !who.is_able() || known.clock.now < who.signs.immune_until && level == 0 {
        return None;
    }
    let entries =
        known.rules.symptoms.values().filter(|entry| {
            entry.level.is_some_and(|of| *of == level.max(1)) && known.may_take(entry).is_ok()
        });
    let entry = dice.weighted(entries.map(|entry| (entry, entry.weight())))?;
    if entry.anonymous {
        table.note(Symptoms::ID, Event::Culprit).about(who).secret = true;
    }
    table.then(Play::new(Symptoms::ID, entry.clone()).about(who.id));
    entry.title.clone().filter(|_| !entry.anonymous)
}

pub(super) fn set_boost(known: &Known, who: &Member, stamina: &mut Stamina, boost: i32) {
    stamina.boost = boost;
    stamina.now = stamina.now.min(Maxima::of(&known.rules, &who.sheet, who.exhaustion, boost).stamina);
}
