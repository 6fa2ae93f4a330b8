//! What led to a loss.

use crate::rules::{Entry, Event, Rule, combat::Beat, goal::Ending, site::Rekindle};

/// The most setbacks that are told.
const SETBACKS: usize = 6;

/// The last few setbacks that bear on how a game was lost, each after the decision that risked it.
pub fn inquest(journal: &[Entry], ending: Ending) -> Vec<&Entry> {
    let bears = |entry: &Entry| match (ending, &entry.event) {
        (Ending::Tainted, Event::Ranks { .. } | Event::Sensed { .. }) => true,
        (Ending::Tainted | Ending::TowersLit | Ending::Arrived, _) => false,
        (Ending::ShadowCame | Ending::TooLate, event) => match event {
            Event::Navigated { holds } => !holds,
            Event::Delayed { minutes } => *minutes >= 240,
            Event::Fell { why } => *why != crate::rules::party::Down::Stunned,
            Event::Collapsed { .. } => true,
            _ => &*entry.rule == Rekindle::ID && entry.went_badly(),
        },
        (
            _,
            Event::Fell { .. }
            | Event::Left { .. }
            | Event::Overspent { .. }
            | Event::Starving
            | Event::Skirmish(Beat::Began { .. } | Beat::Turned { .. }),
        ) => true,
        (_, Event::Tested { .. } | Event::TrapNoticed { .. } | Event::Treated { .. }) => {
            entry.went_badly() && !entry.secret
        }
        _ => false,
    };
    let setbacks = (0..journal.len()).rev().filter(|&index| bears(&journal[index])).take(SETBACKS);
    let decision = |index: usize| {
        let today = (0..index).rev().take_while(|&earlier| journal[earlier].event != Event::Woke);
        today
            .into_iter()
            .find(|&earlier| matches!(journal[earlier].event, Event::Chose { .. } | Event::Departed { .. }))
    };
    let told: std::collections::BTreeSet<_> =
        setbacks.flat_map(|index| decision(index).into_iter().chain([index])).collect();
    told.into_iter().map(|index| &journal[index]).collect()
}
