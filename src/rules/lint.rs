//! What is legal in a file, and yet probably not what its writer meant.

use super::{Rule, party::Stats};
use crate::content::{Content, Level, Shade, Talent};

/// The Skill ranks of a new character, highest first.
pub const NEW_SKILLS: [i32; 6] = [3, 2, 2, 1, 1, 1];

/// Warnings about rules and tables.
pub fn content(content: &Content) -> Vec<String> {
    let mut warnings = Vec::new();
    let value = |key: &str| content.values.get(key).copied().unwrap_or_default();
    let points = value(&format!("{}.talent_points", Stats::ID));
    for (id, sheet) in &content.characters {
        let total: i32 = Talent::ALL.iter().map(|&talent| sheet.talent(talent)).sum();
        if total != points {
            warnings.push(format!(
                "character `{id}` has {total} Talent points, and a new character has {points}"
            ));
        }
        let mut ranks: Vec<_> = sheet.skills.values().map(|rank| **rank).filter(|&rank| rank > 0).collect();
        ranks.sort_unstable_by(|a, b| b.cmp(a));
        if ranks != NEW_SKILLS {
            warnings.push(format!(
                "character `{id}` has Skill ranks {ranks:?}, and a new character has {NEW_SKILLS:?}"
            ));
        }
    }
    if !(1..=5).map(|level| value(&format!("corruption.levels.level_{level}"))).is_sorted_by(|a, b| a < b) {
        warnings.push("the `corruption.levels` do not rise, so a level can be skipped".into());
    }
    warnings
}

/// Warnings about a level.
pub fn level(level: &Level, content: &Content) -> Vec<String> {
    let mut warnings = Vec::new();
    if !level.sites.is_empty() || !level.traps.is_empty() {
        let reachable = level.reachable(content);
        let sites =
            level.sites.iter().filter(|site| !site.is_label()).map(|site| (site.name.to_string(), site.hex));
        let traps = level.traps.iter().map(|trap| (format!("the {} trap", trap.kind), trap.hex));
        let cut_off = sites.chain(traps).filter(|(_, hex)| reachable.get(*hex) != Some(&true));
        warnings
            .extend(cut_off.map(|(name, hex)| format!("{name} at {hex} cannot be reached from the start")));
    }
    let drowned = level.ground.iter().filter(|(hex, ground)| {
        ground.is_some_and(|ground| ground.road.any()) && !level.passable(*hex, content)
    });
    warnings.extend(drowned.map(|(hex, _)| format!("a road crosses {hex}, which cannot be entered")));
    let shadowed = level.shade.iter().any(|(_, &shade)| shade != Shade::Clear);
    if level.shadow_period.is_some() && !shadowed {
        warnings.push("the Shadow has a `period` but lies on no hex".into());
    }
    if let Some(place) = level.goal.defend.as_ref().filter(|_| level.shadow_period.is_none() || !shadowed) {
        warnings.push(format!("the goal is to defend {}, but the Shadow never advances", place.name));
    }
    warnings
}
