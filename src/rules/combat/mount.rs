//! Riding in a fight: getting on, keeping control, and coming off.

use super::{
    Action, BOARD, Beat, Combatant, Seat, Skirmish, Spaces, Turn, act::Deed, fighter::Fighters, in_a_fight,
};
use crate::{
    content::{Aspect, Skill, Talent, Trait},
    rules::{Answer, Question, Topic, check::Flip, prelude::*},
};

/// Resolves mounting, the reins, and every way to be unseated.
pub struct MountPlugin;

impl Plugin for MountPlugin {
    fn build(&self, app: &mut App) {
        app.add_rule::<Climb>()
            .add_rule::<Control>()
            .add_rule::<Independent>()
            .add_rule::<Forced>()
            .add_rule::<KnockedDown>()
            .add_rule::<RiderProne>()
            .add_rule::<Opening>()
            .add_step::<Unseat>("mount.unseat")
            .add_step::<Land>("mount.land");
        in_a_fight::<Deed, _>(app, RuleSet::Mounts, ride);
        in_a_fight::<Unseat, _>(app, RuleSet::Mounts, unseat);
        in_a_fight::<Land, _>(app, RuleSet::Mounts, land);
    }
}

rule! {
    /// a Combat Move mounts a willing, adjacent creature.
    Climb = "mount.climb" {
        /// The capacity in pounds of the smallest creature that will bear a rider untrained.
        capacity: 0..=5000,
    }

    /// a rider may control a trained mount.
    Control = "mount.control" {
        /// A mount with this Intellect or more is never controlled.
        intellect: 1..=6,
    }

    /// an uncontrolled mount keeps its own place on the clock, and its own will.
    Independent = "mount.independent" {}

    /// the mount is moved against its will.
    Forced = "mount.forced" {
        /// The DTN of Ride.
        dtn: 1..=40,
    }

    /// the mount is knocked prone.
    KnockedDown = "mount.knocked_down" {
        /// The DTN of Acrobatics.
        dtn: 1..=40,
    }

    /// the rider is knocked prone.
    RiderProne = "mount.rider_prone" {
        /// The DTN of Ride.
        dtn: 1..=40,
    }

    /// an opportunity attack that the mount provokes may strike either.
    Opening = "mount.opportunity" {}
}

/// What threatens a rider's seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Jolt {
    Forced,
    KnockedDown,
    RiderProne,
}

/// A rider is to keep their seat, or lose it.
#[derive(Resource, Debug, Serialize, Deserialize)]
pub(super) struct Unseat(pub MemberId, pub Jolt);

/// The player has picked the space on which a rider lands.
#[derive(Resource, Debug, Serialize, Deserialize)]
struct Land(MemberId);

impl Known {
    /// Whether a rider could control a creature.
    pub fn is_biddable(&self, mount: &Member) -> bool {
        mount.sheet.is(Trait::Mount)
            && mount.sheet.talent(Talent::Intellect) < self.rule::<Control>().intellect
    }

    /// The rule for a jolt, and the rider's flip against it.
    fn keeping_seat(&self, rider: &Member, jolt: Jolt) -> (&'static str, Flip) {
        let (rule, skill, dtn) = match jolt {
            Jolt::Forced => (Forced::ID, Skill::Ride, self.rule::<Forced>().dtn),
            Jolt::KnockedDown => (KnockedDown::ID, Skill::Acrobatics, self.rule::<KnockedDown>().dtn),
            Jolt::RiderProne => (RiderProne::ID, Skill::Ride, self.rule::<RiderProne>().dtn),
        };
        (rule, self.flip(rider, Some(skill), Aspect::SoftStrength, Dtn(dtn)))
    }
}

impl Skirmish<'_> {
    /// The free spaces beside someone, the furthest from any enemy first.
    pub fn landings(self, who: Combatant) -> Vec<HexId> {
        let mut spaces: Vec<_> = (Spaces::of(who.space).beside() & self.free()).into();
        spaces.sort_by_key(|&space| {
            -self.enemies(who).map(|enemy| BOARD.distance(space, enemy.space)).min().unwrap_or(0)
        });
        spaces
    }
}

impl Turn<'_> {
    pub(super) fn may_ride(self, action: Action) -> Result<(), Refusal> {
        let who = self.who;
        Refusal::LeftOut("mount").unless(self.rules.has::<Climb>())?;
        who.must(who.held_by.is_none(), "is Immobilized")?;
        match (action, who.mount.and_then(|mount| self.get(mount))) {
            (Action::Mount(_), Some(_)) => who.must(false, "is mounted already"),
            (Action::Mount(mount), None) => {
                let mount = self.aimed_at(mount)?;
                let bears = mount.body.sheet.is(Trait::Mount)
                    || self.capacity(mount.body) >= self.rule::<Climb>().capacity;
                who.must(!who.body.beast, "is a beast")?;
                who.must(!who.prone, "is prone")?;
                mount.must(mount.body.beast && mount.team == who.team && bears, "will not bear a rider")?;
                mount.must(mount.is_able() && !mount.prone, "is not on its feet")?;
                mount.must(self.rider(mount.id).is_none(), "has a rider already")?;
                mount.must(mount.distance(who) == 1, "is not adjacent")
            }
            (_, None) => who.must(false, "is not mounted"),
            (Action::Alight(space), _) => {
                who.must(self.landings(who).contains(&space), "can get down only onto a free, adjacent space")
            }
            (_, Some(mount)) => mount.must(self.is_biddable(mount.body), "cannot be controlled"),
        }
    }
}

impl Fighters<'_, '_> {
    fn dismount(&mut self, id: MemberId, space: HexId) {
        self.change(id, |rider| (rider.mount, rider.reins) = (None, false));
        self.place(id, space);
    }

    /// Puts someone who is riding on the ground beside the mount, or as near to it as there is room.
    pub(super) fn get_down(&mut self, fight: Skirmish, who: Combatant) {
        if who.mount.is_some() {
            self.dismount(who.id, fight.free().nearest(who.space).unwrap_or(who.space));
        }
    }
}

fn ride(deed: Res<Deed>, known: Res<Known>, mut board: Fighters, mut table: Table) {
    let Some(Turn { fight, who }) = known.skirmish().and_then(|fight| fight.turn_of(deed.who)) else {
        return;
    };
    let (mount, reins) = match deed.action {
        Action::Mount(mount) => (fight.get(mount), true),
        Action::Reins => (who.mount.and_then(|mount| fight.get(mount)), !who.reins),
        Action::Alight(space) => {
            board.dismount(who.id, space);
            table.note(Climb::ID, Event::Skirmish(Beat::Alighted)).about(who.body);
            return;
        }
        _ => return,
    };
    let Some(mount) = mount else { return };
    let (reins, name) = (reins && known.is_biddable(mount.body), mount.body.name.clone());
    if who.mount.is_none() {
        board.place(who.id, mount.space);
        table.note(Climb::ID, Event::Skirmish(Beat::Mounted { mount: name.clone() })).about(who.body);
    }
    board.change(who.id, |rider| (rider.mount, rider.reins) = (Some(mount.id), reins));
    if reins {
        board.change(mount.id, |mount| mount.phase = who.phase);
    }
    let rule = if reins { Control::ID } else { Independent::ID };
    table.note(rule, Event::Skirmish(Beat::Reins { mount: name, held: reins })).about(who.body);
}

fn unseat(unseat: Res<Unseat>, known: Res<Known>, mut board: Fighters, mut table: Table) {
    let Unseat(id, jolt) = *unseat;
    let Some(turn @ Turn { fight, who }) = known.skirmish().and_then(|fight| fight.turn_of(id)) else {
        return;
    };
    if !who.is_able() {
        return board.get_down(fight, who);
    }
    let (rule, flip) = known.keeping_seat(who.body, jolt);
    let (check, spaces) = (table.roll(rule, flip), fight.landings(who));
    let seat = match (check.passed(), jolt) {
        (false, _) => Seat::Thrown,
        (true, Jolt::KnockedDown) => Seat::Leapt,
        (true, _) => Seat::Kept,
    };
    table.note(rule, Event::Skirmish(Beat::Jolted { seat, team: who.team })).about(who.body).check(check);
    match (seat, &spaces[..]) {
        (Seat::Kept, _) => {}
        (Seat::Leapt, [_, _, ..]) if turn.is_commanded() && !fight.field.delegated => {
            let label = |&space: &HexId| {
                let side = BOARD.side_towards(who.space, space).map(crate::content::Side::title);
                Answer::plain(&format!("{}, on {space}", side.unwrap_or_default()))
            };
            let title = format!("Where does {} land?", who.body.name).into();
            let question = Question {
                rule: rule.into(),
                topic: Topic::Choice,
                title,
                answers: spaces.iter().map(label).collect(),
            };
            board.field(|field| field.landing = Some(id));
            table.agenda.ask(question, Land(id));
        }
        (Seat::Leapt, &[safest, ..]) => board.dismount(id, safest),
        _ => {
            board.get_down(fight, who);
            board.change(id, |rider| rider.prone = seat == Seat::Thrown);
        }
    }
}

fn land(land: Res<Land>, known: Res<Known>, mut board: Fighters, table: Table) {
    board.field(|field| field.landing = None);
    if let Some(Turn { fight, who }) = known.skirmish().and_then(|fight| fight.turn_of(land.0))
        && let Some(&space) = fight.landings(who).get(table.agenda.answer())
    {
        board.dismount(who.id, space);
    }
}
