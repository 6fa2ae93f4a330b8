//! Before setting out: the difficulty, who goes, and what they carry.

mod recruit;

use std::{collections::BTreeMap, sync::Arc};

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{
        Button, CentralPanel, Frame, Grid, Key, Label, Panel, ScrollArea, Sense, Stroke, Ui, UiBuilder, vec2,
    },
};
use serde::Serialize;

use super::{
    Draw, Request, Requests, Screen,
    theme::{BLUE, CARD, CREAM, GOLD, MUTED, RED, WELL},
    widgets::{
        caption, card, figure, glossed, gold, heading, muted, panel, pick, picture, pressed, screen, text,
        top_bar,
    },
};
use crate::{
    art,
    content::{
        Difficulty, Good, Id, Outfit, PartyFile, Recipe, Scenario, Sheet, Skill, Source, Talent, Within,
    },
    rules::{Expedition, Game, Known, Order, journal::words, site::Trade},
};
use recruit::Recruit;

pub fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        show_muster.in_set(Draw::Screen).run_if(in_state(Screen::Muster)),
    );
}

/// The party being chosen for a level.
#[derive(Resource)]
pub struct Muster {
    files: Recipe,
    scenario: Scenario,
    outfit: Outfit,
    difficulty: Difficulty,
    choice: Choice,
    /// A game begun with the choice as it last stood, to read its load and Speed from.
    trial: (Game, Option<Choice>),
    recruit: Option<Recruit>,
}

/// A party file.
#[derive(Clone, PartialEq, Serialize)]
struct Choice {
    #[serde(flatten)]
    party: PartyFile,
    /// Those of the player's own making.
    characters: BTreeMap<Id, Arc<Sheet>>,
}

impl Muster {
    pub fn new(files: Recipe, scenario: Scenario, outfit: Outfit) -> Self {
        let choice = Choice { party: scenario.level.party.clone(), characters: default() };
        Self {
            files,
            scenario,
            outfit,
            difficulty: default(),
            choice,
            trial: (Game::default(), None),
            recruit: None,
        }
    }

    fn room(&self) -> usize {
        self.outfit.people.map_or(4, |people| people.unsigned_abs() as usize)
    }

    fn price(&self, good: Good) -> i32 {
        let rule: Trade = crate::rules::Rule::from_content(&self.scenario.content);
        match good {
            Good::Food => rule.food,
            Good::Medicine => rule.medicine,
            Good::Wagon => rule.wagon,
            Good::Water | Good::Coin => 0,
        }
    }

    /// The coin that is left.
    fn purse(&self) -> i32 {
        let party = &self.choice.party;
        let goods = party.supplies.iter().map(|(&good, amount)| self.price(good) * **amount);
        let beasts = party
            .beasts
            .iter()
            .filter_map(|id| self.scenario.content.creatures.get(id)?.price)
            .map(Within::get);
        *self.outfit.budget - goods.chain(beasts).sum::<i32>()
    }

    /// Brings the party file and the trial game up to date with what has been clicked.
    fn settle(&mut self) {
        let (purse, party) = (self.purse(), &mut self.choice.party);
        party.supplies.insert(Good::Coin, Within::clamped(purse));
        party.tasks.retain(|who, _| party.members.contains(who));
        party.ranks.retain(|who, _| party.members.contains(who) || party.beasts.contains(who));
        party.carrier.iter_mut().for_each(|carrier| carrier.among.retain(|who| party.members.contains(who)));
        if self.trial.1.as_ref() == Some(&self.choice) {
            return;
        }
        let mut scenario = self.scenario.clone();
        Arc::make_mut(&mut scenario.level).party = self.choice.party.clone();
        Arc::make_mut(&mut scenario.content).characters.extend(self.choice.characters.clone());
        self.trial.0.begin(&scenario, 0);
        self.trial.1 = Some(self.choice.clone());
    }

    /// The level with this party. Each navigates, tracks or forages, as they are best at.
    fn recipe(&self) -> Recipe {
        let (mut choice, known) = (self.choice.clone(), self.trial.0.known());
        choice.party.tasks =
            known.people().map(|who| (who.key.clone(), crate::playtest::fitting_task(known, who))).collect();
        let party = toml::to_string(&choice).map(|text| Source::new("the chosen party", &text)).ok();
        let rules =
            Source::difficulty(self.difficulty).into_iter().chain(self.files.rules.iter().cloned()).collect();
        Recipe { party, rules, ..self.files.clone() }
    }
}

fn show_muster(
    mut contexts: EguiContexts,
    mut muster: ResMut<Muster>,
    mut requests: ResMut<Requests>,
) -> Result {
    let (ui, muster, requests) = (&mut screen(contexts.ctx_mut()?), &mut *muster, &mut *requests);
    muster.settle();
    let (name, before) = (muster.scenario.level.name.clone(), muster.choice.clone());
    top_bar(ui, vec![("Title", Key::F10, Request::Go(Screen::Title))], requests, |ui, _| {
        ui.label(heading(format!("{name}: who goes, and with what?"), 15.5));
    });
    panel(Panel::right("outfit"), 380.0).frame(Frame::new().fill(super::theme::PANEL).inner_margin(16)).show(
        ui,
        |ui| {
            Panel::bottom("set out")
                .frame(Frame::NONE)
                .show_separator_line(false)
                .exact_size(150.0)
                .resizable(false)
                .show(ui, |ui| set_out(ui, muster, requests));
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| outfit(ui, muster));
        },
    );
    CentralPanel::default().frame(Frame::new().fill(WELL).inner_margin(14)).show(ui, |ui| {
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| roster(ui, muster));
    });
    if let Some(sheet) = recruit::show(ui, &mut muster.recruit, &muster.scenario.content) {
        let (id, room) = (Id::from(format!("own-{}", muster.choice.characters.len() + 1)), muster.room());
        let word = Id::from(heck::ToKebabCase::to_kebab_case(&*sheet.name));
        let id = if muster.scenario.content.sheet(&word).is_some()
            || muster.choice.characters.contains_key(&word)
        {
            id
        } else {
            word
        };
        muster.choice.party.members.truncate(room - 1);
        muster.choice.party.members.push(id.clone());
        muster.choice.characters.insert(id, sheet.into());
    }
    if muster.choice != before {
        ui.ctx().request_repaint();
    }
    Ok(())
}

fn roster(ui: &mut Ui, muster: &mut Muster) {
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
    let builder = UiBuilder::new()
        .sense(Sense::click())
        .layout(bevy_egui::egui::Layout::top_down(bevy_egui::egui::Align::LEFT));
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

fn outfit(ui: &mut Ui, muster: &mut Muster) {
    caption(ui, "Difficulty");
    ui.horizontal(|ui| {
        let about = [
            "Better nights, quieter country, and a slower Shadow.",
            "The rules as they stand.",
            "Thinner nights, a busier Shadow, and opponents who stay.",
        ];
        for (&one, about) in Difficulty::ALL.iter().zip(about) {
            pick(ui, [108.0, 30.0], &one.title(), one, &mut muster.difficulty).on_hover_text(about);
        }
    });
    ui.add_space(6.0);
    let (purse, content) = (muster.purse(), muster.scenario.content.clone());
    caption(ui, &format!("The outfit: {purse} of {} coin left, to carry", muster.outfit.budget));
    Grid::new("outfit").spacing([8.0, 5.0]).min_col_width(20.0).show(ui, |ui| {
        for (good, lot, most) in
            [(Good::Food, 4, 400), (Good::Water, 2, 60), (Good::Medicine, 1, 50), (Good::Wagon, 1, 1)]
        {
            let (held, price) =
                (muster.choice.party.supplies.get(&good).map_or(0, |held| **held), muster.price(good));
            let about = if good == Good::Wagon {
                "keeps to easy ground".into()
            } else {
                format!("{} lb", muster.trial.0.known().weight(good))
            };
            let change = ware(
                ui,
                [&format!("icons/{good}"), &good.title(), &about],
                price,
                held,
                held < most && purse >= price.max(0) * lot,
            );
            muster.choice.party.supplies.insert(good, Within::clamped(held + change * lot));
        }
        for (id, sheet, price) in
            content.creatures.iter().filter_map(|(id, sheet)| Some((id, sheet, *sheet.price?)))
        {
            let (beasts, known) = (&mut muster.choice.party.beasts, muster.trial.0.known());
            let held = beasts.iter().map(|beast| i32::from(beast == id)).sum();
            let about = if sheet.is(crate::content::Trait::Mount) {
                "a mount".into()
            } else {
                sheet.capacity.map(|pounds| format!("carries {pounds} lb")).unwrap_or_default()
            };
            match ware(
                ui,
                [&art::portrait(sheet, true), &sheet.name, &about],
                price,
                held,
                purse >= price && known.may_take_on(id).is_ok(),
            ) {
                1 => beasts.push(id.clone()),
                -1 => _ = beasts.iter().position(|beast| beast == id).map(|place| beasts.remove(place)),
                _ => {}
            }
        }
    });
}

/// A row of the market. Returns whether one lot more, or less, is wanted.
fn ware(ui: &mut Ui, [drawing, name, about]: [&str; 3], price: i32, held: i32, more: bool) -> i32 {
    picture(ui, drawing, 26.0);
    ui.vertical(|ui| {
        ui.set_width(190.0);
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.label(heading(name, 13.0));
        ui.label(
            muted(format!("{} · {about}", if price == 0 { "free".into() } else { format!("{price} coin") }))
                .size(11.0),
        );
    });
    let less = ui.add_enabled(held > 0, Button::new("−")).clicked();
    ui.label(heading(held.to_string(), 14.0));
    let more = ui.add_enabled(more, Button::new("+")).clicked();
    ui.end_row();
    i32::from(more) - i32::from(less)
}

fn set_out(ui: &mut Ui, muster: &Muster, requests: &mut Requests) {
    let known: &Known = muster.trial.0.known();
    let (load, mouths) = (known.load, known.people().map(|_| 1).sum::<i32>());
    ui.horizontal(|ui| {
        let remark = if load.penalty > 0 {
            format!("⚠ −{} Speed", load.penalty)
        } else {
            format!("{} lb to spare", load.spare)
        };
        figure(
            ui,
            110.0,
            ["Load", &format!("{} lb", load.shared), &remark],
            if load.penalty > 0 { RED } else { CREAM },
        );

        figure(ui, 110.0, ["Travel Speed", &known.travel_speed().to_string(), "Density a day"], CREAM);
        figure(
            ui,
            110.0,
            [
                "Food for",
                &words::count(known.supplies.of(Good::Food) / mouths.max(1), "day"),
                "before forage",
            ],
            CREAM,
        );
    });
    let ready = known.allows(&Order::Camp).is_ok() && mouths > 0 && muster.purse() >= 0;
    let hint = if ready {
        "Space"
    } else if mouths == 0 {
        "take someone"
    } else {
        "over the budget"
    };
    if ui
        .add_enabled_ui(ready, |ui| gold(ui, "Set out", hint, vec2(ui.available_width(), 66.0)))
        .inner
        .clicked()
        || ready && pressed(ui, Key::Space)
    {
        requests.push(Request::SetOut(muster.recipe(), None));
    }
}
