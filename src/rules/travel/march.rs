//! A march, from departure to halt.

use super::{Enter, Gallop, Navigate, Veer, navigate::sides_turned, tasks};
use crate::{
    content::{Pace, Task},
    rules::{
        Answer, Question, Topic,
        board::Hexes,
        complications::Complication,
        day::Entered,
        journal::words,
        prelude::*,
        stamina::{Overspend, Reserve},
    },
};

/// The party's pace, what it has walked today, and the course that it is on.
#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct March {
    /// The pace, as last set.
    pub pace: Pace,
    /// What adds up until the party sleeps.
    pub today: Today,
    /// When the mounts can next gallop.
    pub mounts_ready: Seconds,
    /// The march under way.
    pub course: Option<Course>,
}

/// What adds up until the party sleeps.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Today {
    /// The hexes entered.
    #[serde(deserialize_with = "crate::content::count")]
    pub hexes: i32,
    /// Their Density.
    pub density: Density,
    /// The time spent walking.
    pub walked: Seconds,
    /// The highest Density of any biome entered.
    pub roughest: Density,
    /// Who has navigated. Nobody can again until the party sleeps.
    pub navigator: Option<MemberId>,
    /// The rest of a navigated route on which the party halted. It can still be taken up.
    pub cleared: Vec<HexId>,
    /// The tasks that members had when the party first set off.
    pub tasks: Vec<(MemberId, Task)>,
    /// Whether the party has gone in stealth, and so cannot forage.
    pub crept: bool,
    /// Whether the party has foraged its own hex, and so cannot march.
    pub foraged: bool,
    /// The encounters that the trackers will still see early.
    #[serde(deserialize_with = "crate::content::count")]
    pub warnings: i32,
}

/// A march under way.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Course {
    /// The hexes still to enter, and whether each was uncharted at departure.
    pub ahead: Vec<(HexId, bool)>,
    /// After a failed navigation, the steps left before the party turns aside.
    pub veers_in: Option<usize>,
    /// The steps taken since it turned aside.
    pub veered: Option<i32>,
    gallop: bool,
    interrupted: bool,
}

/// Why a march stopped short.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Halt {
    /// The player said so.
    Chosen,
    /// The next hex cannot be entered.
    Blocked,
}

/// The party is to take its next step.
#[derive(Resource, Debug, Serialize, Deserialize)]
pub(super) enum Walk {
    /// The order itself is the go-ahead.
    First,
    /// The player is asked first, if something has happened or the step would injure.
    Next,
    /// The player has been asked.
    Asked,
}

/// Something has happened on the way, after which the party may go on or halt.
#[derive(Resource, Debug, Serialize, Deserialize)]
pub struct Interrupted;

pub(super) fn depart(order: Res<Order>, known: Res<Known>, mut march: ResMut<March>, mut table: Table) {
    if let Order::Pace(pace) = *order {
        march.pace = pace;
    }
    let Order::March { via, gallop } = &*order else { return };
    let Ok(route) = known.march_route(via, *gallop) else { return };
    let (to, hexes) =
        (known.place_name(route[route.len() - 1]), i32::try_from(route.len()).unwrap_or_default());
    table.note(
        super::PaceRule::ID,
        Event::Departed {
            to,
            route: route.clone(),
            pace: known.real_pace(march.pace),
            slowed: known.is_slowed(),
        },
    );

    if march.today.tasks.is_empty() {
        march.today.tasks = known.people().map(|person| (person.id, person.duty.task)).collect();
    }
    let mut course = Course {
        ahead: route.iter().map(|&hex| (hex, false)).collect(),
        veers_in: None,
        veered: None,
        gallop: *gallop,
        interrupted: false,
    };
    if let Some(navigation) = known.navigation(&route)
        && let Some(navigator) = known.member(navigation.who)
    {
        let check = table.roll(Navigate::ID, navigation.pool);
        course.veers_in = navigation.first_miss(check.successes());
        for &place in &navigation.uncharted {
            course.ahead[place].1 = true;
        }
        march.today.navigator = Some(navigator.id);
        table
            .note(Navigate::ID, Event::Navigated { holds: course.veers_in.is_none() })
            .about(navigator)
            .check(check);
    }
    // Setting off again can only lose warnings, or many short marches would beat one long one.
    let most = if march.today.hexes == 0 { i32::MAX } else { march.today.warnings };
    if most > 0 && known.rules.has::<Complication>() {
        march.today.warnings = tasks::track(&known, &march.today, hexes, &mut table).min(most);
    }
    march.course = Some(course);
    table.then(Walk::First);
}

pub(super) fn walk(
    walk: Res<Walk>,
    known: Res<Known>,
    hexes: Hexes,
    mut march: ResMut<March>,
    mut table: Table,
) {
    let march = &mut *march;
    let Some(mut course) =
        march.course.take().filter(|course| !course.ahead.is_empty() && known.able().next().is_some())
    else {
        return;
    };
    if matches!(*walk, Walk::Asked) && table.agenda.answer() > 0 {
        table.note(Enter::ID, Event::Halted { why: Halt::Chosen });
        march
            .today
            .cleared
            .extend(course.ahead.iter().filter(|_| course.veered.is_none()).map(|&(hex, _)| hex));
        return;
    }
    if course.veers_in == Some(0) {
        turn_aside(&mut course, &known, &mut table);
    }
    let (hex, uncharted) = course.ahead[0];
    let heading = known.atlas.grid().side_towards(known.hex, hex);
    let Some(crossing) =
        heading.zip(hexes.ground(hex)).and_then(|(heading, ground)| known.cross(heading, ground))
    else {
        table.note(Enter::ID, Event::Halted { why: Halt::Blocked });
        return;
    };
    let guide = march.today.navigator.filter(|_| uncharted);
    let stride = known.stride(
        hex,
        crossing,
        march.today.density,
        march.pace,
        std::mem::take(&mut course.gallop),
        guide,
    );

    let may_halt = course.veers_in.is_none()
        && course.veered.is_none_or(|steps| steps >= known.rule::<Veer>().steps_before_halt);
    let short = known.able().filter(|who| known.overspends(who, Reserve::Stamina, stride.cost_to(who.id)));
    let injured: Vec<_> = short.map(|who| who.name.clone()).collect();
    if matches!(*walk, Walk::Next) && may_halt && (course.interrupted || !injured.is_empty()) {
        let (rule, title) = match &injured[..] {
            [] if course.veered.is_some() => (Veer::ID, "The party is off course".into()),
            [] => (Enter::ID, "Go on, or halt?".into()),
            names => (Overspend::ID, format!("The next hex would injure {}", words::list(names)).into()),
        };
        let answers = vec![Answer::plain("Go on"), Answer::plain("Halt here")];
        table.agenda.ask(Question { rule: rule.into(), topic: Topic::GoOn, title, answers }, Walk::Asked);
        course.interrupted = false;
    } else {
        course.ahead.remove(0);
        course.veers_in = course.veers_in.map(|steps| steps - 1);
        course.veered = course.veered.map(|steps| steps + 1);
        table.then(Entered(stride));
        table.then(Walk::Next);
    }
    march.course = Some(course);
}

fn turn_aside(course: &mut Course, known: &Known, table: &mut Table) {
    let roll = table.dice.of(Veer::ID).d10();
    let sides = sides_turned(roll);
    let (heading, line) = known.veering(known.hex, course.ahead[0].0, sides);
    course.ahead = line.take(course.ahead.len()).map(|hex| (hex, !known.is_charted(hex))).collect();
    // The player is asked whether to go on as soon as a halt is allowed.
    (course.veers_in, course.veered, course.interrupted) = (None, Some(0), true);
    table.note(Veer::ID, Event::Veered { roll, sides, heading: known.atlas.grid().compass(heading) });
}

pub(super) fn enter_hex(
    entered: Res<Entered>,
    known: Res<Known>,
    hexes: Hexes,
    mut march: ResMut<March>,
    mut table: Table,
) {
    let Some((_, biome)) = hexes.ground(entered.hex).and_then(|ground| known.rules.biome(ground.biome))
    else {
        return;
    };
    table.position.0 = entered.hex;
    table.spend(entered.time);

    let March { pace, today, mounts_ready, .. } = &mut *march;
    today.hexes += 1;
    today.density += entered.crossing.density;
    today.walked += entered.time;
    today.roughest = today.roughest.max(biome.passable().unwrap_or_default());
    today.crept |= *pace == Pace::Stealth;
    if entered.gallop {
        *mounts_ready = table.clock.now + Seconds::hours(known.rule::<Gallop>().recovery_hours);
        table.note(Gallop::ID, Event::Galloped);
    }
    let stamina = if known.rules.has::<Overspend>() { entered.stamina } else { 0 };
    let super::Crossing { density, road, ford } = entered.crossing;
    table.note(Enter::ID, Event::Entered { biome: biome.title.clone(), density, road, ford, stamina });
}

pub(super) fn note_interruption(mut march: ResMut<March>) {
    if let Some(course) = &mut march.course {
        course.interrupted = true;
    }
}

pub(super) fn start_afresh(mut march: ResMut<March>) {
    march.today = default();
    march.course = None;
}
