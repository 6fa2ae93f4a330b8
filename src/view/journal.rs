//! The journal panel: entries as cards, each of which opens its rule.

use bevy_egui::egui::{CursorIcon, Margin, ScrollArea, Sense, Ui, UiBuilder};

use super::{
    Request, Requests,
    dialogs::Dialog,
    theme::{self, BLUE, CREAM, RED, VIOLET},
    widgets::{caption, card, die, heading, luck, muted, text},
};
use crate::{
    content::Content,
    rules::{
        Entry, Event,
        journal::{Prose, Tone},
    },
};

/// Shows the entries under a heading, newest last. `above` goes before the oldest.
pub fn show<'a>(
    ui: &mut Ui,
    entries: impl Iterator<Item = &'a Entry>,
    rules: &Content,
    requests: &mut Requests,
    above: impl FnOnce(&mut Ui),
) {
    ui.label(heading("Journal", 17.0));
    let told: Vec<_> = entries.map(|entry| (entry, entry.prose())).collect();
    ScrollArea::vertical().auto_shrink(false).stick_to_bottom(true).animated(false).show(ui, |ui| {
        above(ui);
        let follows = |_: &_, (_, next): &(&Entry, Prose)| next.heading.is_none();
        for (index, mut group) in told.chunk_by(follows).enumerate() {
            let woke = group[0].0.event == Event::Woke;
            if woke || index == 0 {
                caption(ui, &format!("Day {}", group[0].0.clock.day()));
            }
            group = &group[usize::from(woke)..];
            if !group.is_empty() {
                show_card(ui, group, rules, requests);
            }
        }
    });
}

fn show_card(ui: &mut Ui, group: &[(&Entry, Prose)], rules: &Content, requests: &mut Requests) {
    let quiet = group.iter().all(|(entry, prose)| prose.tone == Tone::Quiet && entry.check.is_none());
    let frame = if quiet { card().fill(theme::PANEL).inner_margin(Margin::symmetric(10, 0)) } else { card() };
    let title = |entry: &Entry| {
        rules.rulebook.get(&*entry.rule).map_or_else(|| entry.rule.to_string(), |page| page.title.to_string())
    };
    let why = |entry: &Entry| Request::Show(Dialog::rule(&entry.rule));
    frame.show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.spacing_mut().item_spacing.y = if quiet { 1.0 } else { 4.0 };
        ui.spacing_mut().interact_size.y = 14.0;
        for (entry, prose) in group {
            let builder = UiBuilder::new().sense(Sense::CLICK);
            let response = ui.scope_builder(builder, |ui| show_entry(ui, entry, prose)).response;
            let tip = |ui: &mut Ui| {
                super::widgets::define(ui, &prose.body);
                ui.label(text(format!("{}  Why? {} ›", entry.clock.time_of_day(), title(entry)), 12.0, BLUE));
            };
            if response.on_hover_cursor(CursorIcon::PointingHand).on_hover_ui(tip).clicked() {
                requests.push(why(entry));
            }
        }
        let failed = group.iter().find(|(entry, prose)| {
            prose.tone == Tone::Bad
                && entry.check.is_some()
                && !matches!(entry.event, Event::Skirmish(crate::rules::combat::Beat::Struck { .. }))
        });
        if let Some((entry, _)) = failed
            && ui.link(text(format!("Why? {} ›", title(entry)), 11.5, BLUE)).clicked()
        {
            requests.push(why(entry));
        }
    });
}

/// One entry's words, with its dice or cards.
pub fn show_entry(ui: &mut Ui, entry: &Entry, prose: &Prose) {
    let colour = theme::tone(prose.tone);
    if let Some(words) = &prose.heading {
        ui.label(heading(words, if prose.tone == Tone::Quiet { 11.5 } else { 13.0 }).color(colour));
    }
    if let Event::Rolled { roll, at_most } = entry.event {
        ui.horizontal(|ui| {
            die(ui, roll, (i32::from(roll) <= at_most).then_some(RED), 17.0);
            let words = format!("{} ({at_most} in 10)", prose.body.trim_end_matches('.'));
            ui.add(bevy_egui::egui::Label::new(muted(words).size(11.0)).wrap());
        });
        return;
    }
    match (&*prose.body, entry.secret) {
        ("", _) => {}
        (body, true) => _ = ui.label(text(format!("Secret: {body}"), 12.0, VIOLET)),
        (body, _) if prose.tone == Tone::Quiet => _ = ui.label(muted(body).size(11.5)),
        (body, _) => _ = ui.label(text(body, 12.0, if prose.heading.is_some() { CREAM } else { colour })),
    }
    luck(ui, entry);
}
