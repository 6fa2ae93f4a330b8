//! The rulebook: every rule with the values in force, searchable.

use bevy_egui::egui::{Align, Button, Grid, Key, Layout, ScrollArea, TextEdit, Ui, vec2};

use super::frame;
use crate::{
    content::{Chapter, Origin},
    view::{
        Requests,
        theme::{BLUE, CREAM, GOLD},
        widgets::{caption, card, heading, muted, text},
    },
};

/// Where the reader is.
#[derive(Clone, Debug)]
pub struct Place {
    rule: String,
    search: String,
    /// Whether the list has yet to scroll to the rule.
    fresh: bool,
}

impl Place {
    pub fn at(rule: &str) -> Self {
        Self { rule: rule.into(), search: String::new(), fresh: true }
    }
}

/// Whether every word is somewhere in the chapter, and whether they all are in its name.
fn matches(chapter: &Chapter, search: &str) -> Option<bool> {
    let name = format!("{} {}", chapter.id, chapter.page.title).to_lowercase();
    let body =
        chapter.page.paragraphs().map(|(_, text)| text).chain(chapter.values.iter().map(|value| &*value.key));
    let whole = body.fold(name.clone(), |whole, part| whole + " " + &part.to_lowercase());
    let has_all = |text: &str| search.to_lowercase().split_whitespace().all(|word| text.contains(word));
    has_all(&whole).then(|| has_all(&name))
}

pub fn show(ui: &Ui, place: &mut Place, chapters: &[Chapter], requests: &mut Requests) {
    let height = (ui.ctx().content_rect().height() - 190.0).min(640.0);
    frame(ui, "The rulebook", 900.0, requests, |ui, _| {
        let field = TextEdit::singleline(&mut place.search)
            .hint_text("Search the rules")
            .margin(7)
            .desired_width(246.0);
        let field = ui.add(field);
        if place.fresh {
            field.request_focus();
        }
        let mut found: Vec<_> =
            chapters.iter().filter_map(|one| Some((matches(one, &place.search)?, one))).collect();
        found.sort_by_key(|(by_name, _)| !by_name);
        let open = found.iter().position(|(_, one)| one.id == place.rule && !field.changed()).unwrap_or(0);
        let [up, down] =
            [Key::ArrowUp, Key::ArrowDown].map(|key| usize::from(ui.input(|input| input.key_pressed(key))));
        let open = (open + down).saturating_sub(up).min(found.len().saturating_sub(1));
        let Some(&(_, chapter)) = found.get(open) else {
            ui.add_sized([900.0, height], bevy_egui::egui::Label::new(muted("No rule has those words.")));
            return;
        };
        let moved = std::mem::replace(&mut place.rule, chapter.id.into()) != chapter.id
            || std::mem::take(&mut place.fresh);

        ui.horizontal_top(|ui| {
            ui.allocate_ui_with_layout(vec2(260.0, height), Layout::top_down_justified(Align::LEFT), |ui| {
                ScrollArea::vertical().id_salt("list").auto_shrink(false).animated(false).show(ui, |ui| {
                    ui.spacing_mut().item_spacing.y = 1.0;
                    for (_, one) in &found {
                        let row = ui.add(Button::selectable(one.id == chapter.id, &*one.page.title));
                        if moved && one.id == chapter.id {
                            row.scroll_to_me(Some(Align::Center));
                        }
                        if row.clicked() {
                            place.rule = one.id.into();
                        }
                    }
                });
            });
            ui.add_space(10.0);
            ui.allocate_ui_with_layout(
                vec2(ui.available_width(), height),
                Layout::top_down(Align::LEFT),
                |ui| {
                    ScrollArea::vertical()
                        .id_salt(chapter.id)
                        .auto_shrink(false)
                        .show(ui, |ui| page(ui, chapter));
                },
            );
        });
    });
}

fn page(ui: &mut Ui, chapter: &Chapter) {
    ui.label(heading(&*chapter.page.title, 22.0).color(GOLD));
    let origin =
        if chapter.page.origin == Origin::Fixed { "from the tabletop games" } else { "Sixmile's own" };
    ui.label(muted(format!("{} · {origin}", chapter.id)));
    for (label, words) in chapter.page.paragraphs() {
        ui.add_space(6.0);
        if let Some(label) = label {
            caption(ui, label);
        }
        ui.label(text(words, 14.0, CREAM).line_height(Some(20.0)));
    }
    if chapter.values.is_empty() {
        return;
    }
    ui.add_space(6.0);
    caption(ui, "Values in force");
    card().show(ui, |ui| {
        ui.set_width(ui.available_width());
        Grid::new("values").num_columns(3).spacing([14.0, 6.0]).show(ui, |ui| {
            for value in &chapter.values {
                let limits = format!("{}: {} to {}", value.key, value.spec.low, value.spec.high);
                ui.label(text(value.spec.name, 12.0, BLUE)).on_hover_text(limits);
                ui.label(heading(value.now.to_string(), 13.0));
                ui.add(bevy_egui::egui::Label::new(muted(value.spec.about.trim())).wrap());
                ui.end_row();
            }
        });
    });
}
