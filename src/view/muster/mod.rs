//! Before setting out: the difficulty, who goes, and what they carry.

mod choice;
mod outfit;
mod recruit;
mod roster;

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{CentralPanel, Frame, Key, Panel, ScrollArea},
};

pub use choice::Muster;

use super::{
    Draw, Request, Requests, Screen,
    theme::WELL,
    widgets::{heading, panel, screen, top_bar},
};

pub fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        show_muster.in_set(Draw::Screen).run_if(in_state(Screen::Muster)),
    );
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
                .show(ui, |ui| outfit::set_out(ui, muster, requests));
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| outfit::show(ui, muster));
        },
    );
    CentralPanel::default().frame(Frame::new().fill(WELL).inner_margin(14)).show(ui, |ui| {
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| roster::show(ui, muster));
    });
    if let Some(sheet) = recruit::show(ui, &mut muster.recruit, &muster.scenario.content) {
        muster.take_on(sheet);
    }
    if muster.choice != before {
        ui.ctx().request_repaint();
    }
    Ok(())
}
