//! Orders as people type them, one to a line.

use std::{fmt, str::FromStr};

use super::Order;
use crate::{
    content::{Id, suggest},
    rules::combat::Action,
};

/// Each order's form, and what it does.
pub const ORDER_FORMS: &[(&str, &str)] = &[
    ("march HEX...", "march through these hexes, by the easiest known way between them"),
    ("gallop HEX...", "the same, with the first hex at a gallop"),
    ("pace stealth|normal|rush", "set the pace"),
    ("task NAME navigate|forage|herbs|track|none", "give someone a task for the march"),
    ("lead NAME...", "put these at the front of the marching order"),
    ("ride NAME MOUNT", "mount a beast"),
    ("dismount NAME", "go on foot"),
    ("camp", "eat, and sleep until dawn"),
    ("forage", "forage this hex instead of marching"),
    ("search", "search this hex for a hidden site"),
    ("rest NAME", "take a short rest, to refill Health"),
    ("meditate CRYTURE", "refill a cryture's Health"),
    ("treat NAME [TALENT]", "try to treat an injury"),
    ("doctor NAME [TALENT]", "pay a town's doctor to treat it"),
    ("help NAME", "help up someone at 0 Health"),
    ("cast CASTER SPELL [NAME]", "cast a spell, on someone if it is a Light one"),
    ("release CASTER SPELL", "let a Dark spell go"),
    ("activate ARTIFACT", "use an artifact"),
    ("visit OFFER", "take one of this site's offers"),
    ("rekindle", "rekindle this Tower"),
    ("buy WARE [N]", "buy food, medicine, a wagon or a beast"),
    ("sell WARE [N]", "sell them"),
    ("drop SUPPLY [N]", "leave supplies behind"),
    ("dismiss NAME", "send a member away"),
    ("attack NAME", "in a fight: strike an opponent in reach"),
    ("charge NAME", "run at one, and strike harder"),
    ("shove NAME", "pay Stamina to drive one back"),
    ("trip NAME", "pay Stamina to knock one prone"),
    ("grapple NAME", "pay Stamina to hold one Immobilized"),
    ("smash NAME", "pay Stamina to hit one hard"),
    ("move SPACE", "make a Combat Move"),
    ("dash SPACE", "make a Reckless Move, twice as far"),
    ("leap SPACE", "make a Running Leap"),
    ("shift SPACE", "Shift Position: one safe step"),
    ("hold", "stay, on guard"),
    ("stand", "get up from prone"),
    ("struggle", "try to break a hold"),
    ("aid NAME", "help up a fallen ally"),
    ("spell SPELL [NAME]", "cast a spell in a fight"),
    ("mount NAME", "climb onto an adjacent beast"),
    ("alight SPACE", "get down from it"),
    ("reins", "take control of the mount, or give it its head"),
    ("flee", "run off the board"),
    ("choose N", "answer a question; the number alone will do"),
    ("referee", "mark the game as refereed"),
];

fn verb_of(form: &str) -> &str {
    form.split(' ').next().unwrap_or_default()
}

fn number<T: FromStr>(word: &str) -> Result<T, String> {
    word.parse().map_err(|_| format!("`{word}` is not a number that fits here"))
}

fn is_gap(letter: char) -> bool {
    letter.is_whitespace() || letter == ',' || letter == ';'
}

/// All that follows a verb, as an id: that of an offer, an artifact or a ware may have spaces and commas in it.
fn object(line: &str) -> Id {
    line.trim_matches(is_gap).split_once(is_gap).unwrap_or_default().1.trim_matches(is_gap).into()
}

/// What is traded, and how many.
fn lot(line: &str) -> Result<(Id, i32), String> {
    let ware = object(line);
    match ware.rsplit_once(is_gap).filter(|(_, last)| !last.contains(char::is_alphabetic)) {
        Some((ware, count)) => Ok((ware.trim_matches(is_gap).into(), number(count)?)),
        None => Ok((ware, 1)),
    }
}

impl FromStr for Order {
    type Err = String;

    fn from_str(line: &str) -> Result<Self, String> {
        let line = line.to_lowercase();
        let words: Vec<_> = line.split(is_gap).filter(|word| !word.is_empty()).collect();
        let id = Id::from;
        let count = |rest: &[&str]| rest.first().map_or(Ok(1), |word| number(word));
        let talent = |rest: &[&str]| rest.first().map(|word| word.parse()).transpose();
        Ok(match words[..] {
            [verb @ ("march" | "gallop"), ref via @ ..] if !via.is_empty() => Self::March {
                via: via.iter().map(|hex| hex.parse()).collect::<Result<_, _>>()?,
                gallop: verb == "gallop",
            },
            ["pace", pace] => Self::Pace(pace.parse()?),
            ["task", who, task] => Self::Task(id(who), task.parse()?),
            ["lead", ref names @ ..] if !names.is_empty() => {
                Self::Lead(names.iter().copied().map(id).collect())
            }
            ["ride", who, mount] => Self::Ride(id(who), id(mount)),
            ["dismount", who] => Self::Dismount(id(who)),
            ["camp"] => Self::Camp,
            ["forage"] => Self::Forage,
            ["search"] => Self::Search,
            ["rest", who] => Self::Rest(id(who)),
            ["meditate", cryture] => Self::Meditate(id(cryture)),
            ["treat", who, ref rest @ ..] if rest.len() <= 1 => Self::Treat(id(who), talent(rest)?),
            ["doctor", who, ref rest @ ..] if rest.len() <= 1 => Self::Doctor(id(who), talent(rest)?),
            ["help", who] => Self::Help(id(who)),
            ["cast", caster, spell, ref rest @ ..] if rest.len() <= 1 => Self::Cast {
                caster: id(caster),
                spell: spell.parse()?,
                target: rest.first().copied().map(id),
            },
            ["release", caster, spell] => Self::Release(id(caster), spell.parse()?),
            ["activate", _, ..] => Self::Activate(object(&line)),
            ["visit", _, ..] => Self::Visit(object(&line)),
            ["rekindle"] => Self::Rekindle,
            ["buy", _, ..] => lot(&line).map(|(ware, count)| Self::Buy(ware, count))?,
            ["sell", _, ..] => lot(&line).map(|(ware, count)| Self::Sell(ware, count))?,
            ["drop", good, ref rest @ ..] if rest.len() <= 1 => Self::Drop(good.parse()?, count(rest)?),
            ["dismiss", who] => Self::Dismiss(id(who)),
            ["choose", answer] => Self::Choose(number(answer)?),
            [answer] if answer.len() <= 2 && answer.bytes().all(|byte| byte.is_ascii_digit()) => {
                Self::Choose(number(answer)?)
            }
            ["referee"] => Self::Referee,
            [] => return Err("there is no order here".into()),
            [verb, ref rest @ ..] => {
                if let Some(action) = Action::read(verb, rest)? {
                    return Ok(Self::Act(action));
                }
                let forms = ORDER_FORMS.iter().map(|(form, _)| *form);
                return Err(match forms.clone().find(|form| verb_of(form) == verb) {
                    Some(form) => format!("write it as `{form}`"),
                    None => format!("`{verb}` is not an order: {}", suggest(verb, forms.map(verb_of))),
                });
            }
        })
    }
}

impl fmt::Display for Order {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fn then<T: fmt::Display>(words: impl IntoIterator<Item = T>) -> String {
            words.into_iter().flat_map(|word| [" ".to_owned(), word.to_string()]).collect()
        }
        match self {
            Self::March { via, gallop } => {
                write!(f, "{}{}", if *gallop { "gallop" } else { "march" }, then(via))
            }
            Self::Pace(pace) => write!(f, "pace {pace}"),
            Self::Task(who, task) => write!(f, "task {who} {task}"),
            Self::Lead(names) => write!(f, "lead{}", then(names)),
            Self::Ride(who, mount) => write!(f, "ride {who} {mount}"),
            Self::Dismount(who) => write!(f, "dismount {who}"),
            Self::Camp => f.write_str("camp"),
            Self::Forage => f.write_str("forage"),
            Self::Search => f.write_str("search"),
            Self::Rest(who) => write!(f, "rest {who}"),
            Self::Meditate(cryture) => write!(f, "meditate {cryture}"),
            Self::Treat(who, talent) => write!(f, "treat {who}{}", then(talent)),
            Self::Doctor(who, talent) => write!(f, "doctor {who}{}", then(talent)),
            Self::Help(who) => write!(f, "help {who}"),
            Self::Cast { caster, spell, target } => write!(f, "cast {caster} {spell}{}", then(target)),
            Self::Release(caster, spell) => write!(f, "release {caster} {spell}"),
            Self::Activate(artifact) => write!(f, "activate {artifact}"),
            Self::Visit(offer) => write!(f, "visit {offer}"),
            Self::Rekindle => f.write_str("rekindle"),
            Self::Buy(ware, count) => write!(f, "buy {ware} {count}"),
            Self::Sell(ware, count) => write!(f, "sell {ware} {count}"),
            Self::Drop(good, count) => write!(f, "drop {good} {count}"),
            Self::Dismiss(who) => write!(f, "dismiss {who}"),
            Self::Act(action) => action.fmt(f),
            Self::Choose(answer) => write!(f, "choose {answer}"),
            Self::Referee => f.write_str("referee"),
        }
    }
}

impl TryFrom<String> for Order {
    type Error = String;

    fn try_from(line: String) -> Result<Self, String> {
        line.parse()
    }
}

impl From<Order> for String {
    fn from(order: Order) -> Self {
        order.to_string()
    }
}
