//! The designer's changes to the rules, and the panel of controls that makes them.

use std::collections::{BTreeMap, BTreeSet};

use bevy_egui::egui::{Align, Button, DragValue, Label, Layout, ScrollArea, TextEdit, Ui};

use crate::{
    content::{Chapter, Error, Manifest, Source},
    playtest::lab::Variant,
    rules::Family,
    view::{
        theme::{CREAM, GOLD},
        widgets::{caption, choice, heading, muted, text},
    },
};

/// Changes to the rules in force.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Draft {
    values: BTreeMap<String, i32>,
    pub without: BTreeSet<Family>,
}

impl Draft {
    /// The changed values as a rules file, if there are any.
    pub fn file(&self) -> Option<String> {
        let lines: Vec<_> = self.values.iter().map(|(key, value)| format!("{key} = {value}\n")).collect();
        (!lines.is_empty()).then(|| lines.concat())
    }

    /// The reference with these changes.
    pub fn over(&self, reference: &Variant, manifest: &Manifest) -> Result<Variant, Error> {
        let changed =
            self.file().map(|file| reference.under(Source::new("changed", &file), manifest)).transpose()?;
        Ok(changed
            .unwrap_or_else(|| reference.clone())
            .without(&self.without.iter().copied().collect::<Vec<_>>()))
    }

    pub fn show(&mut self, ui: &mut Ui, chapters: &[Chapter], search: &mut String) {
        ui.horizontal(|ui| {
            ui.label(heading("Change the rules", 17.0));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if ui.add_enabled(*self != Self::default(), Button::new("Reset")).clicked() {
                    *self = Self::default();
                }
            });
        });
        caption(ui, "Plugins in play");
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = [4.0; 2].into();
            for &family in Family::ALL {
                if ui.add(choice(&family.title(), !self.without.contains(&family))).clicked()
                    && !self.without.remove(&family)
                {
                    self.without.insert(family);
                }
            }
        });
        caption(ui, &format!("Values: {} changed", self.values.len()));
        ui.add(
            TextEdit::singleline(search)
                .hint_text("Search the values")
                .margin(6)
                .desired_width(f32::INFINITY),
        );
        let search = search.to_lowercase();
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            (ui.spacing_mut().item_spacing.y, ui.spacing_mut().button_padding) = (3.0, [7.0, 2.0].into());
            for chapter in chapters {
                self.chapter(ui, chapter, &search);
            }
        });
    }

    fn chapter(&mut self, ui: &mut Ui, chapter: &Chapter, search: &str) {
        let found = chapter.values.iter().filter(|value| {
            let words = format!("{} {} {}", value.key, chapter.page.title, value.spec.about).to_lowercase();
            search.split_whitespace().all(|word| words.contains(word))
        });
        for (index, value) in found.enumerate() {
            if index == 0 {
                ui.add_space(4.0);
                ui.label(heading(&*chapter.page.title, 13.0));
            }
            let mut now = self.values.get(&value.key).copied().unwrap_or(value.now);
            ui.horizontal(|ui| {
                let name = text(
                    value.spec.name.replace('_', " "),
                    12.0,
                    if now == value.now { CREAM } else { GOLD },
                );
                ui.add(Label::new(name)).on_hover_text(format!("{}\n{}", value.key, value.spec.about.trim()));
                if now != value.now {
                    ui.label(muted(format!("was {}", value.now)).size(11.0));
                }
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    ui.spacing_mut().item_spacing.x = 2.0;
                    now += i32::from(ui.add_enabled(now < value.spec.high, Button::new("+")).clicked());
                    ui.add(DragValue::new(&mut now).range(value.spec.low..=value.spec.high).speed(0.05));
                    now -= i32::from(ui.add_enabled(now > value.spec.low, Button::new("−")).clicked());
                });
            });
            self.values.remove(&value.key);
            self.values.extend((now != value.now).then(|| (value.key.clone(), now)));
        }
    }
}
