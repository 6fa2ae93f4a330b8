//! Plays scenes: the text, effects, checks and choices that content files describe.

mod conditions;
mod stakes;

use std::{collections::BTreeSet, sync::Arc};

pub use stakes::Stakes;

use super::{
    Answer, Question, Stream, Topic,
    check::{PassiveRule, Test},
    party::{Supplies, Whom},
    prelude::*,
};
use crate::content::{CheckSpec, Pick, Scene, SceneKind};

/// Resolves [`Play`] for complications, symptoms, sites and traps, and hands each effect on as an [`Apply`].
pub struct ScenePlugin;

impl Plugin for ScenePlugin {
    fn build(&self, app: &mut App) {
        app.add_state::<Flags>("flags")
            .add_step::<Play>("scene.play")
            .add_step::<Apply>("scene.apply")
            .add_step::<Attempt>("scene.attempt")
            .add_step::<Offer>("scene.offer")
            .add_step::<Chosen>("scene.chosen")
            .answer(during::<Play>(), RuleSet::Scenes, play_scene)
            .answer(during::<Apply>(), RuleSet::Scenes, set_flags)
            .answer(during::<Attempt>(), RuleSet::Scenes, attempt_check)
            .answer(during::<Offer>(), RuleSet::Scenes, offer_choices)
            .answer(during::<Chosen>(), RuleSet::Scenes, take_choice);
    }
}

/// What earlier scenes have marked.
#[derive(Resource, Clone, Debug, Default, PartialEq, Deref, Serialize, Deserialize)]
pub struct Flags(BTreeSet<Id>);

/// A scene, or one part of it, is to be played.
#[derive(Resource, Clone, Debug, Serialize, Deserialize)]
pub struct Play {
    rule: RuleId,
    scene: Arc<Scene>,
    /// The title of the whole scene, which heads its questions.
    title: Text,
    who: Whom,
    /// Whether `who` is settled, rather than inherited from the part before.
    cast: bool,
    anonymous: bool,
}

impl Play {
    /// A whole scene, journalled under a rule.
    pub fn new(rule: impl Into<RuleId>, scene: Arc<Scene>) -> Self {
        let title = scene.title.clone().or_else(|| scene.label.clone()).unwrap_or_default();
        Self { rule: rule.into(), title, who: Whom::new(), cast: false, anonymous: scene.anonymous, scene }
    }

    /// The same scene about this member, unless it picks its own.
    #[must_use]
    pub fn about(self, who: MemberId) -> Self {
        Self { who: [who].into_iter().collect(), ..self }
    }

    /// The same scene, with its questions under this heading.
    #[must_use]
    pub fn titled(self, title: Text) -> Self {
        Self { title, ..self }
    }

    fn part(&self, scene: &Arc<Scene>, who: Whom) -> Self {
        // A part that picks someone else no longer points at the one kept anonymous.
        let anonymous = self.anonymous && scene.who.is_none();
        Self {
            scene: scene.clone(),
            who,
            cast: false,
            anonymous,
            rule: self.rule.clone(),
            title: self.title.clone(),
        }
    }
}

/// An effect is to be applied. Each plugin answers the effects that are its own.
#[derive(Resource, Debug, Serialize, Deserialize)]
pub struct Apply {
    /// The rule to journal it under.
    pub rule: RuleId,
    /// What it does.
    pub effect: Effect,
    /// Whom the scene is about.
    pub who: Whom,
}

impl Apply {
    /// Those whom it falls on and who are still in the party.
    pub fn members<'a>(&'a self, known: &'a Known) -> impl Iterator<Item = &'a Member> {
        self.who.iter().filter_map(|&id| known.member(id))
    }
}

/// A run condition: the effect being applied is of one of these kinds.
macro_rules! applying {
    ($($kind:ident)|+) => {
        |apply: Res<$crate::rules::scene::Apply>| matches!(apply.effect, $(Effect::$kind { .. })|+)
    };
}
pub(super) use applying;

/// One member makes a scene's check.
#[derive(Resource, Debug, Serialize, Deserialize)]
struct Attempt(Play, MemberId);

/// A scene's choices are put to the player.
#[derive(Resource, Debug, Serialize, Deserialize)]
struct Offer(Play);

/// The player has taken one of these answers.
#[derive(Resource, Debug, Serialize, Deserialize)]
struct Chosen(Play, Vec<Answer>);

impl Known {
    /// Whom a scene is about, unless that is left to chance.
    pub fn cast(&self, scene: &Scene, inherited: &[MemberId]) -> Option<Whom> {
        let one = |who: Option<&Member>| Some(who.map(|who| who.id).into_iter().collect());
        match (scene.who, scene.check) {
            (None, _) if !inherited.is_empty() => Some(inherited.into()),
            (None | Some(Pick::Random | Pick::Beast), _) => None,
            (Some(Pick::Leader), _) => one(self.able().next()),
            (Some(Pick::Last), _) => one(self.able().next_back()),
            (Some(Pick::Best), Some(check)) => one(self.best(|who| self.test(who, check).chance())),
            (Some(Pick::Best), None) => one(self.best(|who| means_for(scene, who))),
            (Some(Pick::Everyone), _) => Some(self.able().map(|who| who.id).collect()),
        }
    }

    fn cast_with(&self, dice: &mut Stream, scene: &Scene, inherited: &[MemberId]) -> Whom {
        self.cast(scene, inherited).unwrap_or_else(|| {
            let beast = scene.who == Some(Pick::Beast);
            let candidates = self.members.iter().filter(|who| who.beast == beast && (beast || who.is_able()));
            dice.pick(candidates).map(|who| who.id).into_iter().collect()
        })
    }
}

/// How well someone can afford a scene: by Mana if it costs any, and otherwise by Stamina.
/// One that asks for a Light caster falls on a Light caster.
fn means_for(scene: &Scene, who: &Member) -> (bool, i32, i32) {
    let lit = scene.when.light == Some(true) && who.sheet.casts_light();
    let costs_mana = scene.can(&|effect| matches!(effect, Effect::Mana(amount) if **amount < 0));
    if costs_mana { (lit, who.mana.0, who.stamina.now) } else { (lit, who.stamina.now, who.mana.0) }
}

fn play_scene(play: Res<Play>, known: Res<Known>, mut supplies: ResMut<Supplies>, mut table: Table) {
    let scene = &play.scene;
    let who = if play.cast {
        play.who.clone()
    } else {
        known.cast_with(table.dice.of(play.rule.clone()), scene, &play.who)
    };
    // A trap is not announced: its own checks tell the story.
    if scene.text.is_some() || scene.title.is_some() && scene.kind != Some(SceneKind::Trap) {
        let (title, tale) = (scene.title.clone(), scene.text.clone().unwrap_or_default());
        let event = match scene.kind {
            Some(SceneKind::Creature) => Event::Encounter { title, tale },
            _ => Event::Tale { title, tale },
        };
        let entry = table.note(play.rule.clone(), event);
        if let (&[one], false) = (&who[..], play.anonymous) {
            entry.who = known.everyone().find(|who| who.id == one).map(|who| who.name.clone());
        }
    }
    for (&good, amount) in &scene.cost {
        supplies.account(&mut table, play.rule.clone(), good, -**amount);
    }
    for effect in &scene.effects {
        // Corruption and its care also reach the beasts, and those who are carried.
        let reaches_all =
            scene.who == Some(Pick::Everyone) && matches!(effect, Effect::Exposure { .. } | Effect::Care);
        let who =
            if reaches_all { known.members.iter().map(|member| member.id).collect() } else { who.clone() };
        table.then(Apply { rule: play.rule.clone(), effect: effect.clone(), who });
    }
    for &member in who.iter().filter(|_| scene.check.is_some()) {
        table.then(Attempt(play.clone(), member));
    }
    if let Some(next) = &scene.then {
        table.then(play.part(next, who.clone()));
    }
    if !scene.choices.is_empty() {
        table.then(Offer(Play { who, ..play.clone() }));
    }
}

fn attempt_check(attempt: Res<Attempt>, known: Res<Known>, mut table: Table) {
    let Attempt(play, who) = &*attempt;
    let (Some(spec), Some(who)) = (play.scene.check, known.member(*who)) else { return };
    let test = known.test(who, spec);
    let threat = matches!(test, Test::Threat(_));
    let rule = if threat { PassiveRule::ID.into() } else { play.rule.clone() };
    let hidden = play.anonymous || matches!(spec, CheckSpec::Passive { secret: true, .. });
    let check = table.roll(if hidden { "scene.secret".into() } else { rule.clone() }, test);
    let outcome = if check.passed() == threat { &play.scene.fail } else { &play.scene.pass };
    table.note(rule, Event::Tested { asked: spec }).about(who).check(check).secret = hidden;
    if let Some(outcome) = outcome {
        table.then(play.part(outcome, [who.id].into_iter().collect()));
    }
}

fn offer_choices(offer: Res<Offer>, known: Res<Known>, mut table: Table) {
    let play = &offer.0;
    // The question is public, so it must not carry the name of someone kept anonymous.
    let inherited = if play.anonymous { &[][..] } else { &play.who[..] };
    let dice = table.dice.of(play.rule.clone());
    let answers = play
        .scene
        .choices
        .iter()
        .map(|scene| Answer { who: known.cast_with(dice, scene, inherited), scene: scene.clone() });
    let answers: Vec<_> = answers.collect();
    let question = Question {
        rule: play.rule.clone(),
        topic: Topic::Choice,
        title: play.title.clone(),
        answers: answers.clone(),
    };
    table.agenda.ask(question, Chosen(play.clone(), answers));
}

fn take_choice(chosen: Res<Chosen>, mut table: Table) {
    let Chosen(play, answers) = &*chosen;
    let Some(answer) = answers.get(table.agenda.answer()) else { return };
    table.note(play.rule.clone(), Event::Chose { answer: answer.label().into() });
    table.then(Play { cast: true, anonymous: false, ..play.part(&answer.scene, answer.who.clone()) });
}

fn set_flags(apply: Res<Apply>, mut flags: ResMut<Flags>) {
    match &apply.effect {
        Effect::Flag(flag) => _ = flags.0.insert(flag.clone()),
        Effect::Unflag(flag) => _ = flags.0.remove(flag),
        _ => {}
    }
}
