//! Those who are on the board, and the party's view of them.

use bevy::ecs::system::SystemParam;

use super::{BOARD, Field, Spaces};
use crate::{
    content::{Tactics, Trait},
    rules::{
        harm::Health,
        party::{Character, Down},
        prelude::*,
        stamina::Stamina,
    },
};

/// The two sides of a fight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "the names say it")]
pub enum Team {
    Party,
    Foes,
}

/// Where someone is on the board and on the clock. Members and opponents alike have it, while they fight.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[expect(clippy::struct_excessive_bools, reason = "each comes and goes by itself")]
pub struct Fighter {
    /// Who. Opponents have numbers that no member has.
    pub id: MemberId,
    /// Whose side they are on.
    pub team: Team,
    /// Their space. A rider shares the mount's.
    pub space: HexId,
    /// The phase in which they next act, counted from the start of the fight.
    #[serde(deserialize_with = "crate::content::count")]
    pub phase: i32,
    /// What their last action adds to their Reactions, until the next.
    #[serde(deserialize_with = "crate::content::count")]
    pub guard: i32,
    /// Whether they are prone.
    pub prone: bool,
    /// Whether they have fallen, and can no longer act.
    pub fallen: bool,
    /// Who holds them Immobilized.
    pub held_by: Option<MemberId>,
    /// What they ride.
    pub mount: Option<MemberId>,
    /// Whether they control it.
    pub reins: bool,
    /// Whether they must test their morale before they next act.
    pub shaken: bool,
    /// Whether they have failed that test, and want only to flee.
    pub routed: bool,
}

impl Fighter {
    pub(super) fn new(id: MemberId, team: Team, space: HexId, phase: i32) -> Self {
        let (prone, fallen, reins, shaken, routed) = default();
        Self {
            id,
            team,
            space,
            phase,
            guard: 0,
            prone,
            fallen,
            held_by: None,
            mount: None,
            reins,
            shaken,
            routed,
        }
    }
}

/// Who an opponent's entity is. It also has [`Health`], [`Stamina`] and a [`Fighter`].
#[derive(Component, Clone, Debug, Deref, Serialize, Deserialize)]
pub(super) struct Opponent(pub Character);

/// A fight, as the party sees it. Read it through [`Known::skirmish`].
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Fight {
    pub(super) field: Field,
    pub(super) fighters: Vec<Fighter>,
    opponents: Vec<Member>,
}

/// The fight under way, with all else that the party knows.
#[derive(Clone, Copy, Debug, derive_more::Deref)]
pub struct Skirmish<'a> {
    #[deref]
    pub(super) known: &'a Known,
    /// Its ground.
    pub field: &'a Field,
    pub(super) fighters: &'a [Fighter],
    opponents: &'a [Member],
}

/// Someone on the board.
#[derive(Clone, Copy, Debug, derive_more::Deref)]
pub struct Combatant<'a> {
    /// Their place and posture.
    #[deref]
    pub fighter: &'a Fighter,
    /// Their sheet and their wounds.
    pub body: &'a Member,
    /// Whether they belong to the party, whichever side they are on.
    pub is_member: bool,
}

impl Combatant<'_> {
    /// Whether they can act.
    pub fn is_able(&self) -> bool {
        self.body.is_able()
    }

    /// Whether their blows are the Shadow's: a Shadow creature's, or a traitor's.
    pub fn is_shadow(&self) -> bool {
        self.body.sheet.is(Trait::Shadow) || self.is_member && self.team == Team::Foes
    }

    /// How many spaces their attack reaches.
    pub fn range(&self) -> i32 {
        self.body.sheet.attack.as_ref().map_or(1, |attack| *attack.range)
    }

    /// How many spaces away another is.
    pub fn distance(&self, other: Self) -> i32 {
        BOARD.distance(self.space, other.space)
    }

    /// How they fight when left to themselves.
    pub fn tactics(&self) -> Tactics {
        let timid = self.body.beast && !self.body.is_cryture();
        self.body.sheet.tactics.unwrap_or(if timid { Tactics::Timid } else { Tactics::Pack })
    }
}

impl Known {
    /// The fight under way.
    pub fn skirmish(&self) -> Option<Skirmish<'_>> {
        let Fight { field, fighters, opponents } = self.fight.as_ref()?;
        Some(Skirmish { known: self, field, fighters, opponents })
    }
}

impl<'a> Skirmish<'a> {
    fn embody(self, fighter: &'a Fighter) -> Option<Combatant<'a>> {
        let member = self.known.member(fighter.id);
        let body = member.or_else(|| self.opponents.iter().find(|foe| foe.id == fighter.id))?;
        Some(Combatant { fighter, body, is_member: member.is_some() })
    }

    /// Everyone on the board.
    pub fn everyone(self) -> impl Iterator<Item = Combatant<'a>> + Clone {
        self.fighters.iter().filter_map(move |fighter| self.embody(fighter))
    }

    /// One of them.
    pub fn get(self, id: MemberId) -> Option<Combatant<'a>> {
        self.embody(self.fighters.iter().find(|fighter| fighter.id == id)?)
    }

    /// Those of a side who can act.
    pub fn team(self, team: Team) -> impl Iterator<Item = Combatant<'a>> + Clone {
        let fighters = self.fighters.iter().filter(move |fighter| fighter.team == team);
        fighters.filter_map(move |fighter| self.embody(fighter)).filter(Combatant::is_able)
    }

    /// Those of the other side who can act.
    pub fn enemies(self, of: Combatant) -> impl Iterator<Item = Combatant<'a>> + Clone + use<'a> {
        self.team(if of.team == Team::Party { Team::Foes } else { Team::Party })
    }

    /// The party's people who are still fighting for it.
    pub fn stalwarts(self) -> impl Iterator<Item = Combatant<'a>> + Clone {
        self.team(Team::Party).filter(|who| !who.body.beast)
    }

    /// Whoever rides a creature.
    pub fn rider(self, mount: MemberId) -> Option<Combatant<'a>> {
        self.embody(self.fighters.iter().find(|fighter| fighter.mount == Some(mount))?)
    }

    /// The spaces that someone could stand on.
    pub fn free(self) -> Spaces {
        !(self.field.rocks | self.fighters.iter().map(|fighter| fighter.space).collect())
    }
}

/// Changes those who are on the board.
#[derive(SystemParam)]
pub(super) struct Fighters<'w, 's> {
    on_board: Query<'w, 's, (Entity, &'static mut Fighter, bevy::prelude::Has<Opponent>)>,
    fields: Query<'w, 's, &'static mut Field>,
    commands: Commands<'w, 's>,
}

impl Fighters<'_, '_> {
    pub fn each(&mut self, mut change: impl FnMut(&mut Fighter)) {
        self.on_board.iter_mut().for_each(|(_, mut fighter, _)| change(&mut fighter));
    }

    pub fn change(&mut self, id: MemberId, change: impl FnOnce(&mut Fighter)) {
        if let Some((_, mut fighter, _)) = self.on_board.iter_mut().find(|(_, fighter, _)| fighter.id == id) {
            change(&mut fighter);
        }
    }

    pub fn field(&mut self, change: impl FnOnce(&mut Field)) {
        if let Ok(mut field) = self.fields.single_mut() {
            change(&mut field);
        }
    }

    /// Frees whomever a fighter holds.
    pub fn let_go(&mut self, id: MemberId) {
        self.each(|fighter| _ = fighter.held_by.take_if(|holder| *holder == id));
    }

    /// Moves a fighter, with any rider. Nobody keeps a hold, or is kept in one, on the way.
    pub fn place(&mut self, id: MemberId, space: HexId) {
        self.let_go(id);
        self.each(|fighter| {
            if fighter.id == id || fighter.mount == Some(id) {
                (fighter.space, fighter.held_by) = (space, None);
            }
        });
    }

    /// Takes a fighter off the board. An opponent's loss shakes the others.
    pub fn remove(&mut self, id: MemberId) {
        self.let_go(id);
        match self.on_board.iter().find(|(_, fighter, _)| fighter.id == id) {
            Some((entity, _, true)) => {
                self.commands.entity(entity).despawn();
                self.field(|field| field.losses += 1);
                self.each(|fighter| fighter.shaken |= fighter.team == Team::Foes);
            }
            Some((entity, ..)) => _ = self.commands.entity(entity).remove::<Fighter>(),
            None => {}
        }
    }
}

/// Brings [`Known::fight`] up to date.
pub(super) fn report(
    mut known: ResMut<Known>,
    field: Query<&Field>,
    fighters: Query<Ref<Fighter>>,
    opponents: Query<(&Opponent, &Health, &Stamina)>,
) {
    let Known { fight, rules, .. } = &mut *known;
    let Ok(&field) = field.single() else { return *fight = None };
    let fight = fight.get_or_insert_default();
    fight.field = field;
    if fight.fighters.len() != fighters.count() {
        fight.fighters = fighters.iter().map(|fighter| *fighter).collect();
        fight.fighters.sort_unstable_by_key(|fighter| fighter.id);
    }
    for now in fighters.iter().filter(DetectChanges::is_changed) {
        if let Some(seen) = fight.fighters.iter_mut().find(|seen| seen.id == now.id) {
            *seen = *now;
        }
    }
    if fight.opponents.len() != opponents.count() {
        fight.opponents = opponents.iter().map(|(who, ..)| Member::fresh(rules, who.0.clone())).collect();
        fight.opponents.sort_by_key(|foe| foe.id);
    }
    for (who, &health, &stamina) in opponents {
        if let Some(foe) = fight.opponents.iter_mut().find(|foe| foe.id == who.id) {
            (foe.health, foe.stamina) = (health, stamina);
            foe.down = (health.now == 0 || health.lethal >= foe.most.lethal).then_some(Down::Stunned);
        }
    }
}
