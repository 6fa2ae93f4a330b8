//! Meeting a band: who saw whom, and whether to evade it, flee, parley or fight.

use std::sync::Arc;

use super::{Beat, muster::Muster};
use crate::{
    content::{Aspect, Band, CheckSpec, Passive, Pick, Scene, Skill, Talent, Trait, Within},
    rules::{
        Piece, Resume,
        check::{Chance, Pool},
        party::Character,
        prelude::*,
        scene::{Apply, Play},
    },
};

/// Answers the effects that bring on a band, up to the first blow.
pub struct EncounterPlugin;

impl Plugin for EncounterPlugin {
    fn build(&self, app: &mut App) {
        app.add_rule::<Encounters>()
            .add_part::<Encounter>("encounter")
            .add_step::<Forewarned>("encounter.forewarned")
            .add_step::<Meet>("encounter.meet")
            .add_step::<Clash>("encounter.clash")
            .add_step::<PartWays>("encounter.part")
            .answer(
                during::<Apply>(),
                RuleSet::Encounters,
                come_upon.run_if(applying!(Encounter | Fight | Ambush | Truce)),
            )
            .answer(during::<Forewarned>(), RuleSet::Encounters, take_warning)
            .answer(during::<Meet>(), RuleSet::Encounters, (meet, report).chain())
            .answer(during::<Clash>(), RuleSet::Encounters, (clash, report).chain())
            .answer(during::<PartWays>(), RuleSet::Encounters, (part_ways, report).chain())
            .answer(during::<Resume>(), RuleSet::Encounters, report);
    }
}

rule! {
    /// Alertness decides who sees whom first.
    Encounters = "combat.encounter" {
        /// The successes against Alertness with which a band is seen no sooner than it sees.
        even: 0..=30,
        /// The successes with which it sees the party first.
        ambush: 0..=30,
        /// The Complexity of Sense + Survival to evade it, against its best Alertness.
        evade: 1..=30,
        /// The minutes that it takes to go round.
        minutes: 1..=1440,
        /// The DTN of Athletics to flee, before the difference in Speed.
        flee_dtn: 1..=40,
        /// The Stamina that fleeing costs everyone.
        flee_stamina: 0..=10,
        /// The dice that a liar rolls against the party's best Insight.
        lie_dice: 0..=30,
        /// The successes that the lie needs.
        lie_complexity: 1..=30,
    }
}

/// Who saw the other first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "the names say it")]
pub enum First {
    Party,
    #[default]
    Neither,
    Foes,
}

/// The meeting under way.
#[derive(Component, Clone, Debug, Serialize, Deserialize)]
pub(super) struct Encounter {
    pub band: Id,
    pub first: First,
    /// A companion whom the Shadow has taken, at the band's head.
    pub leader: Option<Character>,
    /// Whether the band means to break any truce. Secret.
    lying: bool,
    /// Whether the party has been near enough to be tested against corruption.
    near: bool,
}

/// The party has warning, by this rule, of the band that it is about to meet.
#[derive(Resource, Debug, Serialize, Deserialize)]
pub struct Forewarned(pub RuleId);

/// That warning, until the meeting. No decision comes between the two, so it is never saved.
#[derive(Component)]
struct Warning(RuleId);

/// The party meets a band.
#[derive(Resource, Debug, Serialize, Deserialize)]
pub struct Meet {
    /// Which.
    pub band: Id,
    /// A lost companion who leads it.
    pub leader: Option<Character>,
}

/// The party comes face to face with a band: this one, or the one being met.
#[derive(Resource, Debug, Serialize, Deserialize)]
enum Clash {
    Fight(Id),
    Ambush(Id),
    Truce,
}

/// The encounter is over.
#[derive(Resource, Debug, Serialize, Deserialize)]
struct PartWays;

impl Known {
    fn best_passive(&self, stat: Passive) -> Option<(&Member, i32)> {
        self.best(|who| self.passive(who, stat)).map(|who| (who, self.passive(who, stat)))
    }

    /// A liar's dice, and whose Insight they are rolled against.
    fn lie(&self) -> Option<(&Member, Pool)> {
        let (rule, (who, insight)) = (self.rule::<Encounters>(), self.best_passive(Passive::Insight)?);
        Some((who, self.plain_pool(rule.lie_dice, insight).needing(rule.lie_complexity)))
    }

    /// The chance that the band being met will break a truce, given that nobody has caught it lying.
    pub fn treachery(&self) -> Chance {
        let lies = self.meeting.as_ref().map_or(0.0, |band| f64::from(*band.lies) / 100.0);
        let unseen = lies * self.lie().map_or(1.0, |(_, pool)| pool.chance().0);
        Chance(if unseen > 0.0 { unseen / (unseen + 1.0 - lies) } else { 0.0 })
    }

    /// The answer that keeps the party out of a fight: slipping away if it has not been seen, or else running.
    fn way_out(&self, id: &Id, band: &Band, first: First, warned: bool) -> Scene {
        let rule = self.rule::<Encounters>();
        let told = |text: &str, who, effect| Scene {
            text: Some(text.into()),
            who,
            effects: vec![effect],
            ..default()
        };
        let foes = band.opponents.iter().filter_map(|key| self.opponent(key));
        if first == First::Party {
            let away = told(
                "The party goes round, downwind, and is not seen.",
                None,
                Effect::Minutes(Within::clamped(rule.minutes)),
            );

            let alertness = foes.map(|foe| self.passive(&foe, Passive::Alertness)).max().unwrap_or(1);
            let (difficulty, complexity) = (Within::clamped(alertness), Within::clamped(rule.evade));
            let sneak = || Scene {
                who: Some(Pick::Best),
                check: Some(CheckSpec::Dice {
                    talent: Talent::Sense,
                    skill: Skill::Survival,
                    difficulty,
                    complexity,
                }),
                pass: Some(away.clone().into()),
                fail: Some(
                    told("{who} picks a way that runs straight into them.", None, Effect::Ambush(id.clone()))
                        .into(),
                ),
                ..default()
            };
            return Scene { label: Some("Evade".into()), ..if warned { away } else { sneak() } };
        }
        let mounted =
            |foe: Member| band.mounts.get(&foe.key).and_then(|mount| self.opponent(mount)).unwrap_or(foe);
        let theirs = foes.map(|foe| self.speed_of(&mounted(foe))).max().unwrap_or(0);
        let dtn = Within::clamped(rule.flee_dtn + theirs - self.load.speed);
        let winded = Effect::Stamina(Within::clamped(-rule.flee_stamina));
        Scene {
            label: Some("Flee".into()),
            who: Some(Pick::Best),
            check: Some(CheckSpec::Flip {
                skill: Some(Skill::Athletics),
                aspect: Aspect::ExternalEndurance,
                dtn,
            }),
            pass: Some(
                told("The party runs until there is nothing behind it.", Some(Pick::Everyone), winded).into(),
            ),
            fail: Some(
                told("The party is run down within a furlong.", None, Effect::Ambush(id.clone())).into(),
            ),
            ..default()
        }
    }
}

fn come_upon(apply: Res<Apply>, mut table: Table) {
    match &apply.effect {
        Effect::Encounter(band) => table.then(Meet { band: band.clone(), leader: None }),
        Effect::Fight(band) => table.then(Clash::Fight(band.clone())),
        Effect::Ambush(band) => table.then(Clash::Ambush(band.clone())),
        Effect::Truce => table.then(Clash::Truce),
        _ => {}
    }
}

fn take_warning(warned: Res<Forewarned>, mut commands: Commands) {
    commands.spawn((Piece::Encounter, Warning(warned.0.clone())));
}

impl Encounter {
    /// Coming near the Shadow's creatures tests everyone, once in an encounter.
    fn draw_near(&mut self, known: &Known, table: &mut Table) {
        let mut sheets = known.rules.bands.get(&self.band).into_iter().flat_map(|band| &band.opponents);
        let shadow =
            sheets.any(|key| known.rules.opponents.get(key).is_some_and(|sheet| sheet.is(Trait::Shadow)));
        if !std::mem::replace(&mut self.near, true) && (shadow || self.leader.is_some()) {
            let (effect, who) = (
                Effect::Exposure { dtn: None, ranks: None },
                known.members.iter().map(|who| who.id).collect(),
            );
            table.then(Apply { rule: Encounters::ID.into(), effect, who });
        }
    }
}

fn meet(
    meet: Res<Meet>,
    known: Res<Known>,
    warnings: Query<(Entity, &Warning)>,
    mut table: Table,
    mut commands: Commands,
) {
    let warning = warnings.single().ok().map(|(entity, warning)| {
        commands.entity(entity).despawn();
        warning.0.clone()
    });
    let (Some(band), Some((lookout, alertness))) =
        (known.rules.bands.get(&meet.band), known.best_passive(Passive::Alertness))
    else {
        return;
    };
    let rule = known.rule::<Encounters>();
    let check = warning
        .is_none()
        .then(|| table.roll(Encounters::ID, known.plain_pool(*band.stealth, alertness).needing(rule.ambush)));
    let first = match &check {
        Some(check) if check.passed() => First::Foes,
        Some(check) if check.successes() >= rule.even => First::Neither,
        _ => First::Party,
    };
    let (warned, leader) = (warning.is_some(), meet.leader.as_ref().map(|was| was.name.clone()));
    let seen = Event::Skirmish(Beat::Met { first, warned, leader });
    table.note(warning.unwrap_or(Encounters::ID.into()), seen).about(lookout).check = check;

    let lying = table.dice.of("combat.lie").percent(*band.lies);
    let caught = known.lie().filter(|_| lying).is_some_and(|(who, pool)| {
        let check = table.roll("combat.lie", pool);
        let caught = !check.passed();
        table.note(Encounters::ID, Event::Skirmish(Beat::Lied)).about(who).check(check).secret = !caught;
        caught
    });
    let mut encounter =
        Encounter { band: meet.band.clone(), first, leader: meet.leader.clone(), lying, near: false };
    if first != First::Party {
        encounter.draw_near(&known, &mut table);
    }
    commands.spawn((Piece::Encounter, encounter));

    let fight = match first {
        First::Party => ("Strike first", Effect::Fight(meet.band.clone())),
        First::Neither => ("Fight", Effect::Fight(meet.band.clone())),
        First::Foes => ("Stand and fight", Effect::Ambush(meet.band.clone())),
    };
    let fight = Scene { label: Some(fight.0.into()), effects: vec![fight.1], ..default() };
    let parleys =
        band.parley.iter().filter(|parley| !caught || !parley.can(&|effect| *effect == Effect::Truce));
    let way_out = Arc::new(known.way_out(&meet.band, band, first, warned));
    let choices = [way_out].into_iter().chain(parleys.cloned()).chain([fight.into()]).collect();
    table.then(Play::new(Encounters::ID, Scene { choices, ..default() }.into()).titled(band.title.clone()));
    table.then(PartWays);
}

fn clash(
    clash: Res<Clash>,
    known: Res<Known>,
    mut encounters: Query<&mut Encounter>,
    mut table: Table,
    mut commands: Commands,
) {
    let mut met = encounters.single_mut().ok();
    let mut encounter = match (&*clash, met.as_deref()) {
        (Clash::Truce, None) => return,
        (Clash::Truce, Some(met)) => met.clone(),
        (Clash::Fight(band) | Clash::Ambush(band), Some(met)) => {
            Encounter { band: band.clone(), ..met.clone() }
        }
        (Clash::Fight(band) | Clash::Ambush(band), None) => {
            Encounter { band: band.clone(), first: default(), leader: None, lying: false, near: false }
        }
    };
    encounter.draw_near(&known, &mut table);
    let truce = matches!(*clash, Clash::Truce);
    if truce && encounter.lying {
        table.note(Encounters::ID, Event::Skirmish(Beat::Treachery));
    }
    if !truce || encounter.lying {
        encounter.first = if matches!(*clash, Clash::Fight(_)) { encounter.first } else { First::Foes };
        table.then(Muster);
    }
    if let Some(met) = &mut met {
        **met = encounter;
    } else {
        commands.spawn((Piece::Encounter, encounter));
        table.then(PartWays);
    }
}

fn part_ways(encounters: Query<Entity, With<Encounter>>, mut commands: Commands) {
    encounters.iter().for_each(|entity| commands.entity(entity).despawn());
}

fn report(mut known: ResMut<Known>, encounters: Query<&Encounter>) {
    known.meeting =
        encounters.single().ok().and_then(|encounter| known.rules.bands.get(&encounter.band)).cloned();
}
