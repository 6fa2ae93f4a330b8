//! Complications: the roll for each hex, search and night, and the tables that it draws from.

use std::{collections::BTreeSet, sync::Arc};

use super::{
    Answer, InPlay, Question, Setup, Topic,
    combat::Forewarned,
    day::{Entered, Night},
    prelude::*,
    scene::{Apply, Play},
    site::Searched,
    travel::{Interrupted, March, PaceRule, Track},
};
use crate::content::{Content, Pace, Scene, SceneKind, Shade, Stat};

/// Rolls a d10 against the Density, and plays what the tables give.
pub struct ComplicationPlugin;

impl Plugin for ComplicationPlugin {
    fn build(&self, app: &mut App) {
        app.add_rule::<Complication>()
            .add_state::<Met>("complications")
            .add_step::<Roll>("complication.roll")
            .add_step::<Sighted>("complication.sighted")
            .answer(during::<Setup>(), RuleSet::Complications, sort_tables)
            .answer(during::<Entered>(), RuleSet::Complications, call_for_roll_on_the_way)
            .answer(during::<Searched>(), RuleSet::Complications, call_for_roll_here)
            .answer(during::<Night>(), RuleSet::Complications, call_for_roll_here)
            .answer(during::<Roll>(), RuleSet::Complications, roll_for_complication)
            .answer(during::<Sighted>(), RuleSet::Complications, meet_or_avoid)
            .answer(during::<Apply>(), RuleSet::Complications, answer_alarm.run_if(applying!(Alarm)));
    }
}

rule! {
    /// a d10 at or under the Density brings a complication.
    Complication = "complication.roll" {
        /// What the Shadow's edge adds to the Density.
        edge: -10..=10,
        /// What its heart adds.
        heart: -10..=10,
        /// The chance in ten that one in the edge comes from the Shadow's table.
        edge_share: 0..=10,
        /// The chance in ten that one in the heart does.
        heart_share: 0..=10,
        /// The share of its weight that an entry keeps once it has happened.
        repeat_percent: 0..=100,
    }
}

type Entries = Vec<(Id, Arc<Scene>)>;

/// The complications, sorted into each biome's table and the Shadow's.
#[derive(Resource)]
struct Tables {
    /// What they were sorted from.
    content: Arc<Content>,
    biomes: Vec<Entries>,
    shadow: Entries,
}

/// The complications that have happened in this game.
#[derive(Resource, Deref, Debug, Default, Serialize, Deserialize)]
pub struct Met(BTreeSet<Id>);

/// The die is to be rolled, for ground of this Density.
#[derive(Resource, Debug, Serialize, Deserialize)]
struct Roll(Density);

/// The party has seen an encounter early, and has said whether to meet it.
#[derive(Resource, Debug, Serialize, Deserialize)]
struct Sighted(Id, Arc<Scene>);

impl Known {
    /// What a d10 must show, or less, to bring a complication on a hex crossed at this Density.
    pub fn danger(&self, hex: HexId, density: Density) -> i32 {
        if !self.rules.has::<Complication>() {
            return 0;
        }
        let rule = self.rule::<Complication>();
        let shadow = match self.atlas.shade(hex) {
            Shade::Clear => 0,
            Shade::Edge => rule.edge + self.gathering(hex),
            Shade::Heart => rule.heart + self.gathering(hex),
        };
        (density.0 + shadow + self.stat(Stat::Danger)).clamp(0, 10)
    }
}

fn sort_tables(play: Res<InPlay>, last: Option<Res<Tables>>, mut commands: Commands) {
    let content = play.content.clone();
    if last.is_some_and(|last| Arc::ptr_eq(&last.content, &content)) {
        return;
    }
    let table = |names: &[&str]| -> Entries {
        let entries = content
            .complications
            .iter()
            .filter(|(_, entry)| entry.tables.iter().any(|table| names.contains(&&**table)));
        entries.map(|(id, entry)| (id.clone(), entry.clone())).collect()
    };
    let biomes =
        content.biomes.iter().map(|(id, biome)| table(&["any", id, biome.like.as_ref().unwrap_or(id)]));
    commands.insert_resource(Tables { biomes: biomes.collect(), shadow: table(&["shadow"]), content });
}

fn call_for_roll_on_the_way(entered: Res<Entered>, mut table: Table) {
    table.then(Roll(entered.crossing.density));
}

fn call_for_roll_here(known: Res<Known>, mut table: Table) {
    table.then(Roll(known.density_here()));
}

impl Tables {
    /// Draws an entry that fits the party's hex, and that passes the filter.
    fn draw(
        &self,
        known: &Known,
        met: &Met,
        table: &mut Table,
        wanted: impl Fn(&Scene) -> bool,
    ) -> Option<&(Id, Arc<Scene>)> {
        let rule = known.rule::<Complication>();
        // The draw has its own stream, so that rule variants whose tables differ still meet the same d10s.
        let dice = table.dice.of("complication.table");
        let share = match known.atlas.shade(known.hex) {
            Shade::Clear => 0,
            Shade::Edge => rule.edge_share,
            Shade::Heart => rule.heart_share,
        };
        let biome = self.biomes.get(usize::from(known.atlas.ground(known.hex)?.biome.0))?;
        let tables = [(dice.below(10) < share).then_some(&self.shadow), Some(biome)];
        tables.into_iter().flatten().find_map(|entries| {
            let open = entries.iter().filter(|(_, scene)| {
                wanted(scene) && known.may_take(scene).is_ok() && !known.has_the_prize(scene)
            });
            dice.weighted(open.map(|entry @ (id, scene)| {
                let percent = if !met.0.contains(id) {
                    100
                } else if scene.once {
                    0
                } else {
                    rule.repeat_percent
                };
                (entry, scene.weight() * percent)
            }))
        })
    }
}

fn roll_for_complication(
    roll: Res<Roll>,
    known: Res<Known>,
    tables: Res<Tables>,
    mut met: ResMut<Met>,
    march: Option<ResMut<March>>,
    mut table: Table,
) {
    if known.able().next().is_none() {
        return;
    }
    let (roll, at_most) = (table.dice.of(Complication::ID).d10(), known.danger(known.hex, roll.0));
    table.note(Complication::ID, Event::Rolled { roll, at_most });
    if i32::from(roll) > at_most {
        return;
    }
    let Some((id, scene)) = tables.draw(&known, &met, &mut table, |_| true) else {
        table.note(Complication::ID, Event::Tale { title: None, tale: "Nothing comes of it.".into() });
        return;
    };
    let encounter = matches!(scene.kind, Some(SceneKind::Creature | SceneKind::Meeting));
    match march.filter(|_| encounter).and_then(|mut march| first_sight(&known, &mut march)) {
        // An encounter asks its own question, in which a warning makes it safe to keep away.
        Some(rule) if scene.effects.iter().any(|effect| matches!(effect, Effect::Encounter(_))) => {
            table.then(Forewarned(rule.into()));
            happen(id, scene, &mut met, &mut table);
        }
        Some(rule) => {
            let title = scene.title.clone().unwrap_or_default();
            table.note(
                rule,
                Event::SeenFirst { title: title.clone(), creature: scene.kind == Some(SceneKind::Creature) },
            );
            let closer = Scene { label: Some("Go closer".into()), ..Scene::clone(scene) };
            let answers =
                vec![Answer::plain("Keep out of sight"), Answer { scene: closer.into(), who: default() }];
            table.agenda.ask(
                Question { rule: rule.into(), topic: Topic::Choice, title, answers },
                Sighted(id.clone(), scene.clone()),
            );
        }
        None => {
            happen(id, scene, &mut met, &mut table);
        }
    }
}

/// The rule by which a marching party sees an encounter early, if one does. A tracker's warning is used up.
fn first_sight(known: &Known, march: &mut March) -> Option<&'static str> {
    if known.marching_at()? == Pace::Stealth {
        return Some(PaceRule::ID);
    }
    (march.today.warnings > 0).then(|| {
        march.today.warnings -= 1;
        Track::ID
    })
}

fn happen(id: &Id, scene: &Arc<Scene>, met: &mut Met, table: &mut Table) {
    met.0.insert(id.clone());
    table.then(Play::new(Complication::ID, scene.clone()));
    table.then(Interrupted);
}

fn meet_or_avoid(sighted: Res<Sighted>, mut met: ResMut<Met>, mut table: Table) {
    if table.agenda.answer() == 0 {
        table.note(
            Complication::ID,
            Event::Tale { title: None, tale: "They keep out of sight, and the moment passes.".into() },
        );
    } else {
        happen(&sighted.0, &sighted.1, &mut met, &mut table);
    }
}

fn answer_alarm(known: Res<Known>, tables: Res<Tables>, mut met: ResMut<Met>, mut table: Table) {
    if let Some((id, scene)) =
        tables.draw(&known, &met, &mut table, |scene| scene.kind == Some(SceneKind::Creature))
    {
        happen(id, scene, &mut met, &mut table);
    }
}
