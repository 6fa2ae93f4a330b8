//! Traps: noticing them, dodging them, and getting down from a snare.

use std::sync::Arc;

use super::{
    InPlay, Piece, Resume, Setup,
    board::{Board, Hexes, StandsOn},
    day::Entered,
    harm::Hurt,
    known::KnownTrap,
    prelude::*,
    scene::{Apply, Play},
    travel::Interrupted,
};
use crate::content::{Aspect, CheckSpec, Damage, Scene, Skill, TrapKind, Within};

/// Spawns the level's traps, and resolves each one that the party walks up to.
pub struct TrapPlugin;

impl Plugin for TrapPlugin {
    fn build(&self, app: &mut App) {
        app.add_rule::<Detect>()
            .add_rule::<Avoid>()
            .add_rule::<Snare>()
            .add_rule::<Pit>()
            .add_rule::<OtherTraps>()
            .add_part::<KnownTrap>("found_trap")
            .add_step::<Approach>("trap.approach")
            .add_step::<Hanging>("trap.hanging")
            .answer(during::<Setup>(), RuleSet::Traps, set_traps)
            .answer(during::<Resume>(), RuleSet::Traps, mark_found_traps)
            .answer(during::<Entered>(), RuleSet::Traps, come_upon_traps)
            .answer(during::<Apply>(), RuleSet::Traps, lay_trap.run_if(applying!(Trap)))
            .answer(during::<Approach>(), RuleSet::Traps, detect_or_spring)
            .answer(during::<Hanging>(), RuleSet::Traps, offer_way_down);
    }
}

rule! {
    /// Notice + Perception finds a trap.
    Detect = "trap.detect" {}
    /// an Aspect check at the last moment.
    Avoid = "trap.avoid" {
        /// What the damage is divided by, for a trap that still hurts when avoided.
        divisor: 1..=10,
    }
    /// a snare hangs its victim up.
    Snare = "trap.snare" {
        /// The DTN to notice it.
        detection: 1..=40,
        /// The DTN to avoid it.
        avoidance: 0..=40,
        /// The STUN that it deals.
        stun: 0..=100,
        /// The cards flipped for its damage.
        cards: 0..=20,
        /// The DTN of Acrobatics to land well after a quick cut.
        cut_dtn: 1..=40,
        /// The minutes that a careful lowering takes.
        lower_minutes: 1..=1440,
    }
    /// a pit deals half damage even when avoided.
    Pit = "trap.pit" {
        /// The DTN to notice it.
        detection: 1..=40,
        /// The DTN to avoid it.
        avoidance: 0..=40,
        /// The STUN that it deals.
        stun: 0..=100,
        /// The cards flipped for its damage.
        cards: 0..=20,
    }
    /// further traps injure, spoil, raise an alarm or corrupt.
    OtherTraps = "trap.others" {}
}

/// A trap on a hex. Once found, its entity also has a [`KnownTrap`].
#[derive(Component, Clone, Debug, Serialize, Deserialize)]
pub struct Trap {
    hex: HexId,
    kind: Arc<TrapKind>,
    detection: Dtn,
}

impl Trap {
    fn new(hex: HexId, kind: &Arc<TrapKind>, detection: Option<i32>) -> Self {
        Self { hex, kind: kind.clone(), detection: Dtn(detection.unwrap_or(*kind.detection)) }
    }

    /// How it shows on a map.
    pub fn marked(&self) -> KnownTrap {
        KnownTrap { hex: self.hex, title: self.kind.title.clone() }
    }

    fn rule(&self) -> RuleId {
        self.kind.rule.as_ref().map_or(OtherTraps::ID.into(), RuleId::from)
    }

    fn damage(&self) -> Damage {
        Damage { stun: self.kind.stun, cards: self.kind.cards, internal: self.kind.internal, shadow: false }
    }
}

/// The party walks up to a hidden trap: one of the level's, or one that is only now laid.
#[derive(Resource, Debug, Serialize, Deserialize)]
struct Approach(Option<Piece>, Trap);

/// Someone hangs in this trap.
#[derive(Resource, Debug, Serialize, Deserialize)]
struct Hanging(MemberId, Trap);

fn set_traps(play: Res<InPlay>, board: Res<Board>, mut commands: Commands) {
    let mut on_hex = std::collections::BTreeMap::new();
    for placed in &play.level.traps {
        if let (Some(kind), Some(hex)) = (play.content.traps.get(&placed.kind), board.entity(placed.hex)) {
            let number = *on_hex.entry(placed.hex).and_modify(|number| *number += 1).or_insert(0);
            commands.spawn((
                Piece::Trap(placed.hex, number),
                Trap::new(placed.hex, kind, placed.detection.map(Within::get)),
                StandsOn(hex),
            ));
        }
    }
}

fn mark_found_traps(found: Query<&KnownTrap>, mut known: ResMut<Known>) {
    known.atlas.traps.extend(found.iter().cloned());
}

fn come_upon_traps(
    entered: Res<Entered>,
    hexes: Hexes,
    hidden: Query<(&Piece, &Trap), bevy::prelude::Without<KnownTrap>>,
    mut table: Table,
) {
    let mut traps: Vec<_> = hidden.iter_many(hexes.standing(entered.hex)).matched().collect();
    traps.sort_by_key(|(piece, _)| **piece);
    for (&piece, trap) in traps {
        table.then(Approach(Some(piece), trap.clone()));
    }
}

fn lay_trap(apply: Res<Apply>, known: Res<Known>, mut table: Table) {
    if let Effect::Trap(kind) = &apply.effect
        && let Some(kind) = known.rules.traps.get(kind)
    {
        table.then(Approach(None, Trap::new(known.hex, kind, None)));
    }
}

fn detect_or_spring(
    approach: Res<Approach>,
    mut known: ResMut<Known>,
    (board, hexes): (Res<Board>, Hexes),
    pieces: Query<(Entity, &Piece)>,
    found: Query<&Piece, With<KnownTrap>>,
    mut table: Table,
    mut commands: Commands,
) {
    let Approach(piece, trap) = &*approach;
    let notice = |who: &Member| known.flip(who, Some(Skill::Observation), Aspect::Perception, trap.detection);
    let spotter = known.best(|who| (notice(who).chance(), notice(who).count + notice(who).bonus));
    let (Some(spotter), Some(leader), Some(hex)) = (spotter, known.able().next(), board.entity(trap.hex))
    else {
        return;
    };
    let check = table.roll(Detect::ID, notice(spotter));
    let passed = check.passed();
    table.note(Detect::ID, Event::TrapNoticed { trap: trap.kind.title.clone() }).about(spotter).check(check);
    if !passed {
        spring(trap, leader, &known, &mut table);
    }

    known.atlas.traps.insert(trap.marked());
    if let Some((entity, _)) = pieces
        .iter_many(hexes.standing(trap.hex))
        .matched()
        .find(|(_, standing)| Some(*standing) == piece.as_ref())
    {
        commands.entity(entity).insert(trap.marked());
    } else {
        let laid = found.iter().map(|piece| u32::from(matches!(piece, Piece::LaidTrap(_)))).sum();
        commands.spawn((Piece::LaidTrap(laid), trap.clone(), trap.marked(), StandsOn(hex)));
    }
}

fn spring(trap: &Trap, victim: &Member, known: &Known, table: &mut Table) {
    let kind = &trap.kind;
    let tell = |table: &mut Table| {
        _ = table.note(trap.rule(), Event::Tale { title: None, tale: kind.text.clone() }).about(victim);
    };
    // A trap that hurts either way has gone off before anyone twists aside.
    if kind.half {
        tell(table);
    }
    let avoided = *kind.avoidance > 0 && {
        let check = table.roll(
            Avoid::ID,
            known.flip(victim, None, kind.aspect.unwrap_or(Aspect::SoftStrength), Dtn(*kind.avoidance)),
        );
        let passed = check.passed();
        table.note(Avoid::ID, Event::TrapDodged { half: kind.half }).about(victim).check(check);
        passed
    };
    if !avoided && !kind.half {
        tell(table);
    }
    if (!avoided || kind.half) && *kind.stun + *kind.cards > 0 {
        table.then(Hurt {
            who: victim.id,
            damage: trap.damage(),
            divisor: if avoided { known.rule::<Avoid>().divisor } else { 1 },
        });
    }
    for effect in kind.effects.iter().filter(|_| !avoided) {
        table.then(Apply {
            rule: trap.rule(),
            effect: effect.clone(),
            who: [victim.id].into_iter().collect(),
        });
    }
    if kind.hangs && !avoided {
        table.then(Hanging(victim.id, trap.clone()));
    }
    table.then(Interrupted);
}

fn offer_way_down(hanging: Res<Hanging>, known: Res<Known>, mut table: Table) {
    let Hanging(victim, trap) = &*hanging;
    if known.member(*victim).is_none() {
        return;
    }
    let rule = known.rule::<Snare>();
    let told = |text: &str, effects| Scene { text: Some(text.into()), effects, ..default() };
    let cut = Scene {
        label: Some("Cut the rope".into()),
        check: Some(CheckSpec::Flip {
            skill: Some(Skill::Acrobatics),
            aspect: Aspect::SoftStrength,
            dtn: Within::clamped(rule.cut_dtn),
        }),
        pass: Some(told("{who} turns in the air and lands well.", vec![]).into()),
        fail: Some(told("{who} comes down head first.", vec![Effect::Damage(trap.damage())]).into()),
        ..default()
    };
    let lower = Scene {
        label: Some("Lower them carefully".into()),
        ..told(
            "{who} is let down an inch at a time.",
            vec![Effect::Minutes(Within::clamped(rule.lower_minutes))],
        )
    };
    let ally = known.able().any(|ally| ally.id != *victim);
    let may_cut = !ally || known.member(*victim).is_some_and(Member::is_able);
    let choices =
        [may_cut.then_some(cut), ally.then_some(lower)].into_iter().flatten().map(Arc::new).collect();
    table.then(
        Play::new(trap.rule(), Arc::new(Scene { choices, ..default() }))
            .about(*victim)
            .titled(trap.kind.title.clone()),
    );
}
