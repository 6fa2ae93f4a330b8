//! Small turns of phrase that the journal, the previews and the panels share.

use std::fmt::Display;

use crate::{
    content::{CheckSpec, Good, Stat, Status},
    rules::check::Check,
};

/// `1 hex`, `3 hexes`.
pub fn count<N: Display + PartialEq + From<u8>>(number: N, noun: &str) -> String {
    match noun.strip_suffix('y').filter(|stem| !stem.ends_with(['a', 'e', 'o'])) {
        _ if number == N::from(1) => format!("1 {noun}"),
        Some(stem) => format!("{number} {stem}ies"),
        None if noun.ends_with(['x', 's']) => format!("{number} {noun}es"),
        None => format!("{number} {noun}s"),
    }
}

/// A title in the middle of a sentence: `the homing needle`.
pub fn mention(title: &str) -> String {
    match title.split_once(' ') {
        Some((article @ ("The" | "A" | "An"), rest)) => format!("{} {rest}", article.to_lowercase()),
        _ => title.into(),
    }
}

/// `+2`, `−3`.
pub fn signed(number: i32) -> String {
    format!("{}{}", if number < 0 { '−' } else { '+' }, number.unsigned_abs())
}

/// `−3 food`.
pub fn supplies(good: Good, change: i32) -> String {
    format!("{} {good}", signed(change))
}

/// `Dov, Lark and Hesper`.
pub fn list<T: Display>(items: &[T]) -> String {
    match items {
        [] => "nobody".into(),
        [one] => one.to_string(),
        [most @ .., last] => {
            format!("{} and {last}", most.iter().map(T::to_string).collect::<Vec<_>>().join(", "))
        }
    }
}

/// The items with spaces between.
pub fn spaced<T: Display>(items: &[T]) -> String {
    items.iter().map(T::to_string).collect::<Vec<_>>().join(" ")
}

/// The text with a capital, and a full stop if it has no other ending.
pub fn sentence(text: &str) -> String {
    let mut letters = text.chars();
    let stop = if text.trim_end_matches(['"', '”', '’', '»']).ends_with(['.', '!', '?', '…']) {
        ""
    } else {
        "."
    };
    letters.next().map_or_default(|first| format!("{}{}{stop}", first.to_uppercase(), letters.as_str()))
}

/// `Sense + Survival`.
pub fn check_name(check: CheckSpec) -> String {
    match check {
        CheckSpec::Dice { talent, skill, .. } => format!("{} + {}", talent.title(), skill.title()),
        CheckSpec::Flip { skill: Some(skill), aspect, .. } => {
            format!("{} + {}", skill.title(), aspect.title())
        }
        CheckSpec::Flip { skill: None, aspect, .. } => aspect.title(),
        CheckSpec::Passive { stat, .. } => stat.title(),
    }
}

/// What a check came to: `2 successes at 8+, 3 needed`, `9 + 2 = 11, 12 needed`.
pub fn result(check: &Check) -> String {
    match *check {
        Check::Dice { successes, difficulty, modifier, complexity, .. } => {
            format!("{} at {}+, {complexity} needed", count(successes, "success"), difficulty - modifier)
        }
        Check::Flip { kept, bonus, dtn, .. } => {
            format!(
                "{kept} {} {} = {}, {dtn} needed",
                if bonus < 0 { '−' } else { '+' },
                bonus.abs(),
                kept + bonus
            )
        }
    }
}

/// A lasting trait, with what it does.
pub fn quirk(quirk: &crate::content::Quirk) -> String {
    format!("{}: {}", quirk.name, change(quirk.stat, *quirk.amount))
}

/// What adding to a stat does.
pub fn change(stat: Stat, by: i32) -> String {
    let (amount, dice) = (signed(by), if by.abs() == 1 { "die" } else { "dice" });
    match stat {
        Stat::Speed => format!("{amount} Travel Speed"),
        Stat::Slowed => if by > 0 { "slowed" } else { "not slowed" }.into(),
        Stat::Navigation => format!("{amount} {dice} to navigate"),
        Stat::Sight => format!("{amount} sight"),
        Stat::Notice => format!("{amount} {} to notice", if by.abs() == 1 { "card" } else { "cards" }),
        Stat::Forage => format!("{amount} {dice} to forage"),
        Stat::Rest => format!("{amount} to rest in camp"),
        Stat::Danger => format!("{amount} in 10 for complications"),
        Stat::Sated => if by > 0 { "no need to eat" } else { "hungry as ever" }.into(),
    }
}

/// What a status does, and for how many more days.
pub fn status(status: &Status, days: i32) -> String {
    let span = match days {
        ..=1 => "until dawn".into(),
        2 => "today and tomorrow".into(),
        _ => format!("for {days} days"),
    };
    format!("{} {span}", change(status.stat, *status.amount))
}
