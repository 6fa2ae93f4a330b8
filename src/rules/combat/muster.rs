//! Putting both sides on the board, and clearing it afterwards.

use std::sync::Arc;

use super::{
    BOARD, Beat, Field, Fighter, Finish, First, PhaseClock, Spaces, Team, clock::Next, encounter::Encounter,
    fighter::Opponent,
};
use crate::{
    content::{Band, Passive, Sheet, Trait},
    rules::{
        Piece,
        corruption::Betrayal,
        party::{Character, Fate, Leave, Line},
        prelude::*,
        scene::Play,
    },
};

/// Opponents are numbered from here, where no member's number reaches.
const FIRST_OPPONENT: u32 = 1 << 30;

/// The encounter has come to blows.
#[derive(Resource, Debug, Serialize, Deserialize)]
pub(super) struct Muster;

/// The fight is over.
#[derive(Resource, Debug, Serialize, Deserialize)]
pub(super) struct Disperse(pub Finish);

impl Known {
    /// An opponent as its sheet has it, before a band gives it a number.
    pub(super) fn opponent(&self, key: &Id) -> Option<Member> {
        let sheet = self.rules.opponents.get(key)?.clone();
        let (id, key, handle, name) =
            (MemberId(FIRST_OPPONENT), key.clone(), key.clone(), sheet.name.clone());
        Some(Member::fresh(
            &self.rules,
            Character { id, key, handle, name, sheet, beast: false, gained: Vec::new() },
        ))
    }

    /// A band's opponents, each with any mount. Several of a kind are `wolf-1` and `wolf-2`.
    fn line_up(&self, band: &Band) -> Vec<(Member, Option<Member>)> {
        let mut ids = (FIRST_OPPONENT..).map(MemberId);
        let mut one = |key: &Id, number: Option<usize>, beast| {
            let (mut foe, word) = (self.opponent(key)?, key.hyphenated());
            let taken = self.everyone().any(|member| *member.handle == word);
            let who = &mut foe.character;
            (who.id, who.beast) = (ids.next()?, beast);
            match number.or(taken.then_some(0)) {
                Some(number) => {
                    (who.handle, who.name) =
                        (format!("{word}-{number}").into(), format!("{} {number}", who.name).into());
                }
                None => who.handle = word.into(),
            }
            Some(foe)
        };
        let all = &band.opponents;
        let pairs = all.iter().enumerate().filter_map(|(place, key)| {
            let alike = |keys: &[Id]| keys.iter().filter(|other| *other == key).count();
            let number = (alike(all) > 1).then(|| alike(&all[..=place]));
            let mounted = || all[..=place].iter().filter(|rider| band.mounts.contains_key(*rider)).count();
            let rider = one(key, number, false)?;
            Some((rider, band.mounts.get(key).and_then(|mount| one(mount, Some(mounted()), true))))
        });
        pairs.collect()
    }
}

/// A companion whom the Shadow has taken, as an opponent.
fn changed(known: &Known, was: &Character) -> Member {
    let traits = [&was.sheet.traits[..], &[Trait::Shadow, Trait::Fearless]].concat();
    let sheet = Sheet { traits, maneuvers: crate::content::Maneuver::ALL.into(), ..Sheet::clone(&was.sheet) };
    Member::fresh(&known.rules, Character { sheet: Arc::new(sheet), ..was.clone() })
}

/// Finds each fighter a space and a place on the clock.
struct Marshal<'a> {
    known: &'a Known,
    first: First,
    free: Spaces,
}

impl Marshal<'_> {
    /// A fighter and any mount. The party comes from the east; those who shoot, and beasts, stand behind.
    fn place(&mut self, team: Team, who: &Member, mount: Option<&Member>) -> Vec<Fighter> {
        let rule = self.known.rule::<PhaseClock>();
        let behind = who.beast || who.sheet.attack.as_ref().is_some_and(|attack| *attack.range > 1);
        let out = if self.first == First::Neither { 3 } else { 2 } + i32::from(behind) * 2;
        let wanted = HexId::new(
            (BOARD.cols + 1) / 2 + if team == Team::Party { out } else { -out },
            (BOARD.rows + 1) / 2,
        );
        let spread = |&space: &HexId| 2 * (space.col - wanted.col).abs() + BOARD.distance(space, wanted);
        let space = self.free.iter().min_by_key(spread).unwrap_or(wanted);
        self.free = self.free & !Spaces::of(space);
        let caught = self.first == if team == Team::Party { First::Foes } else { First::Party };
        let phase = |who| {
            (rule.action + 2 - self.known.passive(who, Passive::Reactions)).clamp(0, rule.action - 1)
                + i32::from(caught) * rule.surprise
        };
        let reins = mount.is_some_and(|mount| self.known.is_biddable(mount));
        let rider = Fighter {
            mount: mount.map(|mount| mount.id),
            reins,
            ..Fighter::new(who.id, team, space, phase(who))
        };
        let mount = mount
            .map(|mount| Fighter::new(mount.id, team, space, if reins { rider.phase } else { phase(mount) }));
        [rider].into_iter().chain(mount).collect()
    }
}

pub(super) fn take_the_field(
    known: Res<Known>,
    line: Res<Line>,
    encounters: Query<(Entity, &Encounter)>,
    mut table: Table,
    mut commands: Commands,
) {
    let (Ok((entity, encounter)), Some(_)) = (encounters.single(), known.able().next()) else { return };
    let Some(band) = known.rules.bands.get(&encounter.band) else { return };
    let field = Field::strewn(&known, table.dice.of(PhaseClock::ID));
    let mut marshal = Marshal { known: &known, first: encounter.first, free: !field.rocks };
    commands.entity(entity).insert(field);

    // Nobody sleeps in the saddle.
    let mount_of = |who| known.mount_of(who).filter(|_| !known.clock.camped);
    let ridden = |id| known.able().any(|who| mount_of(who).is_some_and(|mount| mount.id == id));
    for who in
        known.able().chain(known.members.iter().filter(|who| who.beast && who.is_able() && !ridden(who.id)))
    {
        for fighter in marshal.place(Team::Party, who, mount_of(who)) {
            line.entity(fighter.id)
                .into_iter()
                .for_each(|member| _ = commands.entity(member).insert(fighter));
        }
    }
    let leader = encounter.leader.iter().map(|was| (changed(&known, was), None));
    let mut opponents = Vec::new();
    for (who, mount) in leader.chain(known.line_up(band)) {
        opponents.push(who.name.clone());
        for (fighter, body) in
            marshal.place(Team::Foes, &who, mount.as_ref()).into_iter().zip([who].into_iter().chain(mount))
        {
            commands.spawn((
                Piece::Opponent(body.id),
                fighter,
                body.health,
                body.stamina,
                Opponent(body.character),
            ));
        }
    }
    table.note(PhaseClock::ID, Event::Skirmish(Beat::Began { opponents, first: encounter.first }));
    table.then(Next::Turn);
}

pub(super) fn count_the_cost(disperse: Res<Disperse>, known: Res<Known>, mut table: Table) {
    let (Some(fight), finish) = (known.skirmish(), disperse.0) else { return };
    if !known.clock.camped {
        table.spend(Seconds::minutes(known.rule::<PhaseClock>().minutes));
    }
    table.note(PhaseClock::ID, Event::Skirmish(Beat::Ended { finish }));
    for traitor in fight.team(Team::Foes).filter(|foe| foe.is_member) {
        table.then(Leave { who: traitor.id, fate: Fate::Taken, rule: Betrayal::ID.into() });
    }
    let aftermath = known.meeting.as_ref().and_then(|band| match finish {
        Finish::Won => band.won.clone(),
        Finish::Fled => band.lost.clone(),
        Finish::Beaten | Finish::Drawn => None,
    });
    if let Some(scene) = aftermath {
        table.then(Play::new(super::Encounters::ID, scene));
    }
}

pub(super) fn clear(
    fighters: Query<(Entity, bevy::prelude::Has<Opponent>), With<Fighter>>,
    fields: Query<Entity, With<Field>>,
    mut commands: Commands,
) {
    for (entity, opponent) in fighters {
        if opponent {
            commands.entity(entity).despawn();
        } else {
            commands.entity(entity).remove::<Fighter>();
        }
    }
    fields.iter().for_each(|entity| _ = commands.entity(entity).remove::<Field>());
}
