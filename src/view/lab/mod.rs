//! The lab: change the rules, have a bot play them many times, and see where it went.

mod batch;
mod draft;
mod results;

use std::{num::NonZero, time::Duration};

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{Align2, Button, Key, Panel, Ui, vec2},
};

use super::{
    Draw, Screen,
    dialogs::{Dialog, Notice},
    map::{Canvas, hex_summary},
    session::{Request, Requests},
    theme::CREAM,
    widgets::{
        caption, choice, float, gold, heading, muted, panel, pick, pressed, screen, text, top_bar, warning,
    },
};
use crate::{
    content::{Error, Manifest},
    playtest::{
        BotName,
        lab::{Experiment, Heat, Variant},
    },
    rules::Known,
};
use batch::Batch;
use draft::Draft;

const RUNS: [u32; 4] = [100, 1000, 10_000, 100_000];

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, show_lab.in_set(Draw::Screen).run_if(in_state(Screen::Lab)))
        .add_systems(OnEnter(Screen::Title), stop_batch.run_if(resource_exists::<Lab>));
}

/// The title screen does not lead back to a batch, so nobody would read the rest of it.
fn stop_batch(lab: Res<Lab>) {
    lab.batch.iter().for_each(Batch::cancel);
}

/// A level in the lab.
#[derive(Resource)]
pub struct Lab {
    reference: Variant,
    manifest: Manifest,
    /// Its whole map.
    known: Known,
    draft: Draft,
    search: String,
    bot: BotName,
    runs: u32,
    batch: Option<Batch>,
    /// The changes that the batch was started with.
    tried: Draft,
    heat: Heat,
    tab: results::Tab,
}

impl Lab {
    pub fn new(reference: Variant, manifest: Manifest, known: Known) -> Self {
        Self {
            reference,
            manifest,
            known,
            draft: Draft::default(),
            search: String::new(),
            bot: BotName::Careful,
            runs: RUNS[1],
            batch: None,
            tried: Draft::default(),
            heat: Heat::Walk,
            tab: results::Tab::Charts,
        }
    }

    fn start(&mut self) -> Result<(), Error> {
        let changed = (self.draft != Draft::default())
            .then(|| self.draft.over(&self.reference, &self.manifest))
            .transpose()?;
        let usual = Experiment::of([self.reference.clone()].into_iter().chain(changed).collect());
        // With cores to spare, one is left to the window.
        let threads = NonZero::new(usual.threads.get() - 1)
            .filter(|threads| threads.get() > 1)
            .unwrap_or(usual.threads);
        let experiment = Experiment {
            subject: usual.variants.len() - 1,
            bot: self.bot.bot(),
            runs: self.runs,
            threads,
            ..usual
        };
        (self.batch, self.tried) = (Some(Batch::start(experiment, self.bot)), self.draft.clone());
        Ok(())
    }

    fn controls(&mut self, ui: &mut Ui, requests: &mut Requests) -> Result<(), Error> {
        let (mut play, mut run) = (false, false);
        let running = self.batch.as_ref().filter(|batch| batch.is_running());
        ui.horizontal(|ui| {
            ui.vertical(|ui| {
                ui.horizontal(|ui| {
                    for &bot in BotName::ALL {
                        pick(ui, [88.0, 28.0], &bot.to_string(), bot, &mut self.bot);
                    }
                });
                ui.horizontal(|ui| {
                    for runs in RUNS {
                        pick(ui, [88.0, 28.0], &runs.to_string(), runs, &mut self.runs)
                            .on_hover_text("How many games.");
                    }
                });
                ui.horizontal(|ui| {
                    play = ui.add_sized([182.0, 28.0], Button::new("Play these rules")).clicked();
                    let save = Button::new("Save as a rules file").min_size(vec2(182.0, 28.0));
                    if ui
                        .add_enabled(self.draft.file().is_some(), save)
                        .on_disabled_hover_text("No value is changed.")
                        .clicked()
                    {
                        requests.extend(self.draft.file().map(Request::WriteRules));
                    }
                });
            });
            let (label, hint) = running.map_or(("Run", "Space".into()), |batch| {
                ("Cancel", format!("{} of {}", batch.runs.len(), batch.experiment.runs))
            });
            run = gold(ui, label, &hint, vec2(ui.available_width().clamp(100.0, 160.0), 96.0)).clicked()
                || pressed(ui, Key::Space);
        });
        if play {
            requests.push(Request::Rerun(Box::new(self.draft.over(&self.reference, &self.manifest)?), None));
        }
        match running {
            Some(batch) if run => batch.cancel(),
            None if run => self.start()?,
            _ => {}
        }
        Ok(())
    }
}

fn show_lab(
    mut contexts: EguiContexts,
    mut lab: ResMut<Lab>,
    mut requests: ResMut<Requests>,
    mut notice: ResMut<Notice>,
    mut canvas: Canvas,
    editor: Option<Res<super::editor::Editor>>,
) -> Result {
    let (ui, lab) = (&mut screen(contexts.ctx_mut()?), &mut *lab);
    lab.batch.iter_mut().for_each(Batch::catch_up);
    let mut links = vec![
        ("Odds", Key::O, Request::Show(Dialog::odds(&lab.known))),
        ("Rules", Key::R, Request::Show(Dialog::rule(""))),
        ("Title", Key::F10, Request::Go(Screen::Title)),
    ];
    if editor.is_some() {
        links.insert(0, ("Editor", Key::B, Request::Go(Screen::Editor)));
    }
    top_bar(ui, links, &mut requests, |ui, _| {
        ui.label(heading("The lab", 15.5));
        ui.label(muted(format!("  {}", lab.known.level)).size(13.0));
    });
    panel(Panel::left("draft"), 320.0).show(ui, |ui| {
        lab.draft.show(ui, &lab.reference.scenario.content.chapters(&lab.manifest), &mut lab.search);
    });
    let report = lab.batch.as_ref().and_then(|batch| Some((batch, batch.report()?)));
    panel(Panel::right("results"), 470.0).show(ui, |ui| {
        let fault = lab.batch.as_ref().and_then(|batch| batch.fault.as_deref());
        if let Some(words) = fault.or((lab.batch.is_some() && lab.tried != lab.draft).then_some("The rules have changed since this run.")) {
            ui.label(warning(words));
        }
        if let Some((batch, report)) = &report {
            results::show(ui, batch, report, &mut lab.tab, &mut requests);
        } else {
            ui.label(heading("What does a rule do to play?", 17.0));
            ui.label(text("Change a value or leave out a plugin, then Run. A bot plays the changed and the unchanged rules on the same seeds.", 13.0, CREAM));
        }
    });
    let heat: Vec<_> = report.iter().flat_map(|(_, report)| report.tally().heat_map(lab.heat)).collect();
    if let Err(error) =
        panel(Panel::bottom("controls"), 114.0).show(ui, |ui| lab.controls(ui, &mut requests)).inner
    {
        *notice = Notice::trouble(&error.into());
    }
    let (chart, rules) = (&lab.known.atlas, &lab.known.rules);
    let map = canvas.show(ui, chart, rules, lab.known.hex);
    map.sheet.sites(chart);
    for &(hex, _, share) in &heat {
        map.sheet.heat(hex, share);
    }
    map.sheet.names(chart);
    map.tooltip(|ui, hex| {
        hex_summary(ui, chart, rules, hex);
        if let Some((_, times, _)) = heat.iter().find(|(hot, ..)| *hot == hex) {
            ui.label(heading(format!("{}: {times}", lab.heat.title()), 12.5));
        }
    });
    float(ui, "heat", Align2::LEFT_TOP, map.sheet.rect, |ui| {
        caption(ui, "Where parties");
        ui.horizontal(|ui| {
            for &one in Heat::ALL {
                if ui.add(choice(one.word(), one == lab.heat)).clicked() {
                    lab.heat = one;
                }
            }
        });
    });
    if lab.batch.as_ref().is_some_and(Batch::is_running) {
        ui.ctx().request_repaint_after(Duration::from_millis(200));
    }
    Ok(())
}
