//! The level editor. Each change is made to the level's text, which is then read as any level is.

mod inspector;
mod plan;
mod tools;
mod work;

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{Button, Key, Modifiers, Panel, PointerButton, Ui, vec2},
};

use super::{
    Draw, Request, Requests, Screen,
    dialogs::Dialog,
    map::{Canvas, Map, hex_summary},
    theme::{GOLD, GREEN},
    widgets::{SIDES, gold, has_keys, heading, muted, panel, pressed, screen, text, top_bar, warning},
};
use crate::{content::Recipe, rules::journal::words};
use plan::Plan;
use tools::Tool;
pub use work::Editor;

pub fn plugin(app: &mut App) {
    let shown = in_state(Screen::Editor).and_then(resource_exists::<Editor>);
    app.add_systems(EguiPrimaryContextPass, show_editor.in_set(Draw::Screen).run_if(shown));
}

fn show_editor(
    mut contexts: EguiContexts,
    mut editor: ResMut<Editor>,
    mut requests: ResMut<Requests>,
    mut canvas: Canvas,
) -> Result {
    let (ui, editor, requests) = (&mut screen(contexts.ctx_mut()?), &mut *editor, &mut *requests);
    let links = vec![
        ("Open", Key::O, Request::Show(Dialog::open())),
        ("Title", Key::F10, Request::Go(Screen::Title)),
    ];
    top_bar(ui, links, requests, |ui, requests| history(ui, editor, requests));
    panel(Panel::left("tools"), SIDES[0]).show(ui, |ui| tools::palette(ui, editor));
    panel(Panel::right("inspector"), SIDES[1]).show(ui, |ui| inspector::show(ui, editor));
    panel(Panel::bottom("verdict"), 70.0).show(ui, |ui| verdict(ui, editor, requests));

    canvas.lens.brush = editor.tool.is_dragged();
    let (plan, content) = (&editor.plan, editor.content.clone());
    let map = canvas.show(ui, plan, &content, plan.level.start);
    canvas.lens.brush = false;
    tools::outline(&map.sheet, editor);
    map.sheet.sites(plan);
    map.sheet.names(plan);
    map.sheet.party(plan, map.sheet.centre(plan.level.start));
    if editor.stroke.is_empty() && editor.tool == Tool::Pick {
        map.tooltip(|ui, hex| hex_summary(ui, plan, &content, hex));
    }
    wield(ui, &map, editor);
    Ok(())
}

/// Takes the clicks, drags and keys that use the tool in hand.
fn wield(ui: &Ui, map: &Map, editor: &mut Editor) {
    let (response, grid) = (&map.response, editor.grid());
    let at = |point| map.sheet.hex_at(point);
    if let Some(hex) = response.hover_pos().and_then(at) {
        map.sheet.ring(hex, false);
    }
    if let Some(side) = map.step {
        let next = grid.step(editor.picked.unwrap_or(editor.plan.level.start), side);
        editor.picked = Some(next).filter(|&hex| grid.contains(hex)).or(editor.picked);
    }
    let dragging = editor.tool.is_dragged() && response.dragged_by(PointerButton::Primary);
    if dragging {
        let origin = ui.input(|input| input.pointer.press_origin()).filter(|_| response.drag_started());
        for hex in origin.into_iter().chain(response.interact_pointer_pos()).filter_map(at) {
            let from = editor.stroke.pop().unwrap_or(hex);
            editor.stroke.extend(grid.line(from, hex));
        }
    }
    let clicked = response.interact_pointer_pos().filter(|_| response.clicked()).and_then(at);
    let pressed_on =
        editor.picked.filter(|_| ui.memory(|memory| memory.focused().is_none()) && pressed(ui, Key::Enter));
    if let Some(hex) = clicked.or(pressed_on) {
        let from = editor.stroke.pop();
        editor.stroke = grid.line(from.unwrap_or(hex), hex).collect();
        editor.picked = Some(hex);
        // A line is also drawn by a click at each end.
        if from.is_none() && matches!(editor.tool, Tool::Line(_)) {
            return;
        }
    } else if response.secondary_clicked() || pressed(ui, Key::Escape) {
        (editor.tool, editor.picked) =
            (if editor.stroke.is_empty() { Tool::Pick } else { editor.tool.clone() }, None);
        return editor.stroke.clear();
    } else if !response.drag_stopped_by(PointerButton::Primary) {
        return;
    }
    tools::apply(editor);
    ui.ctx().request_repaint();
}

fn history(ui: &mut Ui, editor: &mut Editor, requests: &mut Requests) {
    let chord =
        |ui: &Ui, key| has_keys(ui) && ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, key));
    for (label, key, back) in [("Undo", Key::Z, true), ("Redo", Key::Y, false)] {
        let some = !if back { &editor.undo } else { &editor.redo }.is_empty();
        if ui.add_enabled(some, Button::new(label)).on_hover_text(format!("Ctrl+{}", key.name())).clicked()
            || chord(ui, key)
        {
            editor.step(back);
        }
    }
    if ui.button("Save").on_hover_text("Ctrl+S").clicked()
        || ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::S))
    {
        requests.push(Request::SaveLevel(None));
    }
    ui.add_space(8.0);
    ui.label(heading(editor.name().chars().take(40).collect::<String>(), 15.5));
    if editor.is_changed() {
        ui.label(text("not saved", 12.0, GOLD));
    }
}

fn verdict(ui: &mut Ui, editor: &Editor, requests: &mut Requests) {
    let Plan { fault, warnings, level, .. } = &editor.plan;
    ui.horizontal_top(|ui| {
        let room = vec2(ui.available_width() - 230.0, 54.0);
        ui.allocate_ui(room, |ui| {
            ui.set_min_size(room);
            bevy_egui::egui::ScrollArea::vertical().min_scrolled_height(20.0).auto_shrink(false).show(
                ui,
                |ui| {
                    ui.vertical(|ui| {
                        ui.spacing_mut().item_spacing.y = 2.0;
                        ui.label(match fault {
                            Some(fault) => warning(&words::sentence(fault)),
                            None if level.goal.can_be_won() => {
                                text("It can be played, and won.", 12.5, GREEN)
                            }
                            None => text("It can be played, as a sandbox: it has no goal.", 12.5, GREEN),
                        });
                        for line in warnings.iter().take(50) {
                            ui.label(muted(words::sentence(line)));
                        }
                    });
                },
            );
        });
        let files = || Recipe { level: Some(editor.source(&editor.text())), ..editor.files.clone() };
        ui.add_enabled_ui(fault.is_none(), |ui| {
            if ui.add_sized([100.0, 50.0], Button::new("Playtest")).clicked() {
                requests.push(Request::Lab(files()));
            }
            if gold(ui, "Play", "Space", vec2(112.0, 50.0)).clicked()
                || fault.is_none() && pressed(ui, Key::Space)
            {
                requests.push(Request::SetOut(files(), None));
            }
        });
    });
}
