//! The cards of those who could go.

use bevy_egui::egui::{Align, Button, Label, Layout, Sense, Stroke, Ui, UiBuilder, vec2};

use super::{Muster, choice::Choice, recruit::Recruit};
use crate::{
    art,
    content::{Sheet, Skill, Talent},
    rules::journal::words,
    view::{
        theme::{BLUE, CARD, CREAM, GOLD, MUTED},
        widgets::{caption, card, glossed, heading, muted, picture, text},
    },
};

pub fn show(ui: &mut Ui, muster: &mut Muster) {
    let (content, room) = (muster.scenario.content.clone(), muster.room());
    ui.label(text(&*muster.scenario.level.intro, 13.0, CREAM));
    let Choice { party, characters } = &mut muster.choice;
    caption(
        ui,
        &format!("The party: {} of {room}. Click to take someone, or leave them", party.members.len()),
    );
    let everyone: Vec<_> = content.characters.iter().chain(&*characters).map(Some).chain([None]).collect();
    for row in everyone.chunks(4) {
        ui.columns(4, |columns| {
            for (ui, who) in columns.iter_mut().zip(row) {
                let Some((id, sheet)) = who else {
                    if ui
                        .add_sized([ui.available_width(), 60.0], Button::new("Make someone of your own"))
                        .clicked()
                    {
                        muster.recruit = Some(Recruit::default());
                    }
                    continue;
                };
                let place = party.members.iter().position(|member| member == *id);
                match (sheet_card(ui, sheet, place, party.members.len() < room), place) {
                    (true, Some(place)) => _ = party.members.remove(place),
                    (true, None) if party.members.len() < room => party.members.push((*id).clone()),
                    _ => {}
                }
            }
        });
    }
}

/// Someone's card, with their place in the line if they are going. Returns whether it was clicked.
fn sheet_card(ui: &mut Ui, sheet: &Sheet, place: Option<usize>, room: bool) -> bool {
    let builder = UiBuilder::new().sense(Sense::click()).layout(Layout::top_down(Align::LEFT));
    let scope = ui.scope_builder(builder, |ui| {
        let lit = ui.response().hovered() && room || ui.response().has_focus();
        card()
            .stroke(Stroke::new(
                1.5,
                if place.is_some() {
                    GOLD
                } else if lit {
                    MUTED
                } else {
                    CARD
                },
            ))
            .show(ui, |ui| {
                ui.set_min_size(vec2(ui.available_width(), 172.0));
                ui.spacing_mut().item_spacing.y = 3.0;
                ui.horizontal(|ui| {
                    picture(ui, &art::portrait(sheet, false), 50.0);
                    ui.vertical(|ui| {
                        ui.add(Label::new(heading(&*sheet.name, 15.0)).truncate());
                        ui.label(place.map_or(muted("stays"), |place| {
                            text(
                                format!(
                                    "✓ goes, {} in line",
                                    ["first", "second", "third", "fourth"].get(place).unwrap_or(&"later")
                                ),
                                12.0,
                                GOLD,
                            )
                        }));
                    });
                });
                ui.label(muted(&*sheet.about).size(11.0));
                let talents: Vec<_> = Talent::ALL
                    .iter()
                    .map(|&talent| format!("{}\u{a0}{}", talent.title(), sheet.talent(talent)))
                    .collect();
                glossed(
                    ui,
                    text(format!("{}\n{}", talents[..2].join(" · "), talents[2..].join(" · ")), 11.0, CREAM),
                );
                let mut skills: Vec<_> = Skill::ALL
                    .iter()
                    .map(|&skill| (sheet.skill(skill), skill))
                    .filter(|(rank, _)| *rank > 1)
                    .collect();
                skills.sort_by_key(|(rank, _)| -rank);
                let skills = skills.iter().map(|(rank, skill)| format!("{}\u{a0}{rank}", skill.title()));
                ui.label(text(skills.collect::<Vec<_>>().join(" · "), 11.0, CREAM));
                let magic = sheet
                    .spells
                    .first()
                    .map(|spell| if spell.is_dark() { "Dark spells" } else { "Light spells" }.to_owned());
                let gifts: Vec<_> = magic
                    .into_iter()
                    .chain(sheet.traits.iter().map(|one| one.title()))
                    .chain(sheet.quirks.iter().map(words::quirk))
                    .collect();
                glossed(ui, text(gifts.join(" · "), 11.0, BLUE));
            });
    });
    let response = if place.is_none() && !room {
        scope.response.on_hover_text("The party is full. Leave someone first.")
    } else {
        scope.response
    };
    response.clicked()
}
