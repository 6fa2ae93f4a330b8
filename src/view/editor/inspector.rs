//! The editor's forms: the picked site, the level's name, its goal and its party.

use bevy_egui::egui::{Button, ComboBox, DragValue, Grid, ScrollArea, TextEdit, Ui};
use toml_edit::{Array, Item, Value};

use super::Editor;
use crate::{
    content::{Draft, Good, HexId, PartyFile},
    journey::Chart,
    view::widgets::{caption, choice, muted},
};

/// The most sites that a list offers.
const LISTED: usize = 200;

pub fn show(ui: &mut Ui, editor: &mut Editor) {
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().button_padding = [6.0, 3.0].into();
        ui.scope(|ui| {
            ui.set_min_height(124.0);
            match editor.picked {
                Some(hex) => site(ui, editor, hex),
                None => _ = ui.label(muted("Pick a hex to name its site.")),
            }
        });
        caption(ui, "The level");
        for (key, hint) in
            [("name", "Its name"), ("summary", "A line about it"), ("intro", "What the party is told")]
        {
            if let Some(typed) = field(ui, key, written(&editor.draft, key), hint) {
                editor.change(Some(key), |draft| {
                    draft.set_or_clear(key, (!typed.is_empty()).then(|| typed.into()));
                });
            }
        }
        caption(ui, "The goal");
        Grid::new("goal").spacing([8.0, 4.0]).show(ui, |ui| {
            number(ui, editor, "Towers to light", "goal.towers", 100);
            place(ui, editor, "Then reach", "goal.reach");
            place(ui, editor, "Defend", "goal.defend");
            number(ui, editor, "Last day", "goal.last_day", 10_000);
            number(ui, editor, "Shadow's period", "shadow.period", 1000);
        });
        party(ui, editor);
    });
}

fn written<'a>(draft: &'a Draft, key: &str) -> &'a str {
    draft.get(key).and_then(Item::as_str).unwrap_or_default()
}

/// A text field, and what has been typed into it. It keeps its own copy while it has the keys, as a level trims names.
fn field(ui: &mut Ui, id: &str, now: &str, hint: &str) -> Option<String> {
    let id = ui.id().with(id);
    let own =
        ui.data(|data| data.get_temp::<String>(id)).filter(|_| ui.memory(|memory| memory.has_focus(id)));
    let mut typed = own.unwrap_or_else(|| now.to_owned());
    let changed = ui
        .add(
            TextEdit::singleline(&mut typed)
                .id(id)
                .hint_text(hint)
                .margin(5)
                .char_limit(2000)
                .desired_width(f32::INFINITY),
        )
        .changed();
    ui.data_mut(|data| data.insert_temp(id, typed.clone()));
    changed.then_some(typed)
}

fn site(ui: &mut Ui, editor: &mut Editor, hex: HexId) {
    caption(ui, &format!("Hex {hex}"));
    let Some(site) = editor.plan.landmark(hex).map(|site| site.site.clone()) else {
        ui.label(muted("It has no site."));
        return;
    };
    if let Some(name) = field(ui, "site name", &site.name, "Its name").filter(|name| !name.trim().is_empty())
    {
        editor.change(Some(&format!("name {hex}")), |draft| {
            draft.amend("sites", hex, "name", Some(&name.as_str().into()));
            // Whatever named the site follows it.
            for key in ["start", "goal.reach", "goal.defend", "goal.errand.at"] {
                if written(draft, key).trim().to_lowercase() == site.name.to_lowercase() {
                    draft.set(key, name.trim());
                }
            }
        });
    }
    if let Some(told) =
        field(ui, "site text", site.text.as_deref().unwrap_or_default(), "What is told on arriving")
    {
        let told = (!told.is_empty()).then(|| told.into());
        editor.change(Some(&format!("text {hex}")), |draft| draft.amend("sites", hex, "text", told.as_ref()));
    }
    ui.horizontal(|ui| {
        for (label, key, so) in
            [("Hidden", "hidden", site.hidden), ("Known from the start", "known", site.known)]
        {
            if ui.add(choice(label, so)).clicked() {
                editor.change(None, |draft| draft.amend("sites", hex, key, (!so).then_some(&true.into())));
            }
        }
    });
}

/// A row with a number that can be dragged, typed or stepped. Returns it if it has changed.
fn stepper(ui: &mut Ui, label: &str, before: i64, most: i64) -> Option<i64> {
    let mut now = before;
    ui.label(muted(label));
    ui.horizontal(|ui| {
        now -= i64::from(ui.add_enabled(now > 0, Button::new("−")).clicked());
        ui.add(
            DragValue::new(&mut now)
                .range(0..=most)
                .speed(0.1)
                .custom_formatter(|n, _| if n == 0.0 { "none".into() } else { n.to_string() }),
        );
        now += i64::from(ui.add_enabled(now < most, Button::new("+")).clicked());
    });
    ui.end_row();
    (now != before).then_some(now)
}

fn number(ui: &mut Ui, editor: &mut Editor, label: &str, key: &str, most: i64) {
    if let Some(now) = stepper(ui, label, editor.draft.get(key).and_then(Item::as_integer).unwrap_or(0), most)
    {
        editor.change(Some(key), |draft| draft.set_or_clear(key, (now > 0).then(|| now.into())));
    }
}

fn place(ui: &mut Ui, editor: &mut Editor, label: &str, key: &str) {
    let before = written(&editor.draft, key).to_owned();
    let mut now = before.clone();
    ui.label(muted(label));
    ComboBox::from_id_salt(key)
        .width(140.0)
        .truncate()
        .selected_text(if now.is_empty() { "nowhere" } else { &before })
        .show_ui(ui, |ui| {
            ui.selectable_value(&mut now, String::new(), "nowhere");
            let sites = editor.plan.level.sites.iter().take(LISTED).map(|site| site.name.to_string());
            for name in editor.picked.map(|hex| hex.to_string()).into_iter().chain(sites) {
                ui.selectable_value(&mut now, name.clone(), name);
            }
        });
    ui.end_row();
    if now != before {
        editor.change(None, |draft| draft.set_or_clear(key, (!now.is_empty()).then(|| now.into())));
    }
}

fn party(ui: &mut Ui, editor: &mut Editor) {
    let (content, before) = (editor.content.clone(), editor.plan.level.party.clone());
    let mut party = before.clone();
    caption(ui, "The party");
    for (sheets, chosen) in
        [(&content.characters, &mut party.members), (&content.creatures, &mut party.beasts)]
    {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = [3.0, 3.0].into();
            for (id, sheet) in sheets {
                if ui.add(choice(&sheet.name, chosen.contains(id))).clicked()
                    && chosen.extract_if(.., |one| one == id).count() == 0
                {
                    chosen.push(id.clone());
                }
            }
        });
    }
    Grid::new("supplies").spacing([8.0, 4.0]).show(ui, |ui| {
        for &good in Good::ALL {
            let held = party.supplies.get(&good).map_or(0, |amount| amount.get().into());
            let now = stepper(ui, &good.title(), held, if good == Good::Wagon { 1 } else { 10_000 });
            party.supplies.extend(now.and_then(|now| Some((good, now.try_into().ok()?))));
        }
    });
    if party != before {
        editor.change((party.supplies != before.supplies).then_some("supplies"), |draft| {
            write_party(draft, &party, &before);
        });
    }
}

/// Writes what has changed in a party. A level that had the usual one gets all of it.
fn write_party(draft: &mut Draft, party: &PartyFile, before: &PartyFile) {
    let fresh = draft.get("party").is_none();
    for (key, ids, old) in
        [("party.members", &party.members, &before.members), ("party.beasts", &party.beasts, &before.beasts)]
    {
        if fresh || ids != old {
            draft.set(key, ids.iter().map(ToString::to_string).collect::<Array>());
        }
    }
    for (good, amount) in &party.supplies {
        draft.set(&format!("party.supplies.{good}"), i64::from(amount.get()));
    }
    for (who, task) in &party.tasks {
        draft.set_or_clear(
            &format!("party.tasks.{who}"),
            party.members.contains(who).then(|| Value::from(task.word())),
        );
    }
    for who in party.ranks.keys().filter(|who| !party.members.contains(who) && !party.beasts.contains(who)) {
        draft.set_or_clear(&format!("party.ranks.{who}"), None);
    }
}
