//! The time, the stores, the goal and the weather.

use bevy_egui::egui::{Align2, Color32, Rect, Response, Sense, Ui, UiBuilder};

use super::party::warded_until;
use crate::{
    content::Good,
    rules::{
        Known,
        journal::words::{self, count},
    },
    view::{
        Requests,
        dialogs::Dialog,
        theme::{BLUE, CREAM, GOLD, GREEN, MUTED, RED, VIOLET},
        widgets::{float, heading, muted, picture, text},
    },
};

fn item(ui: &mut Ui, icon: &str, words: String, colour: Color32) -> Response {
    let scope = ui.scope_builder(UiBuilder::new().sense(Sense::CLICK), |ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        picture(ui, &format!("icons/{icon}"), 18.0);
        ui.label(text(words, 13.0, colour));
    });
    ui.add_space(5.0);
    scope.response
}

/// The middle of the top bar.
pub fn bar(ui: &mut Ui, known: &Known, requests: &mut Requests) {
    let (now, goal, roomy) = (known.clock.now, &known.goal, ui.available_width() > 1250.0);
    picture(ui, if known.clock.camped { "icons/moon" } else { "icons/sun" }, 20.0);
    ui.label(heading(format!("Day {} · {}", now.day(), now.time_of_day()), 15.5));
    ui.add_space(14.0);

    for &good in Good::ALL.iter().filter(|&&good| good != Good::Wagon || known.has_wagon()) {
        let held = known.supplies.of(good);
        let short = good == Good::Food && known.days_of_food() < 2;
        let name = if roomy { format!("{} ", good.title()) } else { String::new() };
        let lasts = if good == Good::Food {
            format!(", for {} at {} a day", count(known.days_of_food(), "day"), known.daily_food())
        } else {
            String::new()
        };
        let shown = item(
            ui,
            good.word(),
            format!("{name}{held}{}", if short { " ⚠" } else { "" }),
            if short { RED } else { CREAM },
        );
        if shown.on_hover_text(format!("{}: {held}{lasts}", good.title())).clicked() {
            requests.show(Dialog::Stores);
        }
    }
    let held = &known.supplies.artifacts;
    if !held.is_empty() {
        let ready = held.iter().filter(|(_, used)| !used).count();
        let shown = item(ui, "artifact", ready.to_string(), if ready > 0 { BLUE } else { MUTED });
        if shown.on_hover_text(format!("{} to use. Click to see.", count(ready, "artifact"))).clicked() {
            requests.show(Dialog::Stores);
        }
    }
    ui.add_space(10.0);

    let aim = match &goal.reach {
        _ if known.atlas.towers_lit() < goal.towers || goal.towers > 0 && goal.reach.is_none() => {
            Some(format!("Towers lit {} of {}", known.atlas.towers_lit(), goal.towers))
        }
        place => known
            .errand()
            .map(|errand| &errand.place)
            .or(place.as_ref())
            .map(|place| format!("Reach {}", place.name)),
    };
    if let Some(aim) = aim {
        let by = goal.last_day.map_or_default(|day| format!(" by day {day}"));
        item(ui, "tower", aim + &by, GOLD).on_hover_text("What wins the game.");
    }
    if let Some(clock) = known.shadow {
        let when = |day: i32| {
            if day - now.day() == 1 {
                "at dawn".into()
            } else {
                format!("in {}", count(day - now.day(), "day"))
            }
        };
        let advance = format!("The Shadow advances {}", when(clock.next));
        let (words, tip) = match (&goal.defend, clock.arrives) {
            (Some(place), Some(day)) if known.ending.is_none() => (
                format!("{} falls {}", place.name, when(day)),
                format!(
                    "{advance}. If it takes {}, at dawn on day {day}, the game is lost. Each Tower lit puts that off.",
                    place.name
                ),
            ),
            _ => (advance, format!("It moves one hex east every {}.", count(clock.period, "day"))),
        };
        if item(ui, "shadow", words, VIOLET).on_hover_text(tip).clicked() {
            requests.show(Dialog::rule("shadow.spread"));
        }
    }
}

/// Whom a Tower's ward covers, and for how long.
fn ward(known: &Known) -> Option<String> {
    let day = known.members.iter().filter_map(|who| warded_until(known, who)).min()?;
    let bare: Vec<_> = known
        .members
        .iter()
        .filter(|who| warded_until(known, who).is_none())
        .map(|who| who.name.to_string())
        .collect();
    let but = if bare.is_empty() { String::new() } else { format!(", but for {}", words::list(&bare)) };
    Some(format!("until day {day}{but}"))
}

/// What affects the whole party, in a corner of the map.
pub fn chips(ui: &Ui, known: &Known, refereeing: bool, map: Rect) {
    let mut chips: Vec<_> = known
        .statuses
        .iter()
        .map(|(status, days)| (status.name.to_string(), words::status(status, *days), BLUE))
        .collect();
    let others = [
        (known.load.penalty > 0, "Overloaded", format!("−{} Speed", known.load.penalty), RED),
        (
            known.is_slowed() && known.stat(crate::content::Stat::Slowed) <= 0,
            "Carrying someone",
            "slowed".into(),
            RED,
        ),
        (refereeing, "The referee's view", "previews still use the party's map".into(), VIOLET),
    ];
    chips.extend(
        others.into_iter().filter(|(so, ..)| *so).map(|(_, name, does, colour)| (name.into(), does, colour)),
    );
    chips.extend(ward(known).map(|whom| ("Warded".into(), whom, GREEN)));
    if !chips.is_empty() {
        float(ui, "statuses", Align2::RIGHT_TOP, map, |ui| {
            ui.style_mut().wrap_mode = Some(bevy_egui::egui::TextWrapMode::Extend);
            ui.spacing_mut().item_spacing.y = 2.0;
            for group in chips.chunk_by(|one, next| one.0 == next.0) {
                ui.label(heading(&group[0].0, 12.0).color(group[0].2));
                for (_, does, _) in group {
                    crate::view::widgets::glossed(ui, muted(does).size(11.0));
                }
            }
        });
    }
}
