//! What a batch has found: its figures and charts, its tables, and each of its games.

use bevy_egui::egui::{Button, ScrollArea, Ui};
use egui_plot::{Bar, BarChart, Line, LineStyle};

use super::batch::Batch;
use crate::{
    content::words,
    playtest::lab::{Dusk, Estimate, Report, Run, percent, points, verdict},
    rules::journal::words::count,
    view::{
        session::{Request, Requests},
        theme::{BLUE, CREAM, GOLD, GREEN, MUTED, RED, VIOLET},
        widgets::{caption, heading, muted, pick, plot, table, text},
    },
};

words! { Tab, "a tab" { Charts = "charts", Tables = "tables", Games = "games" } }

pub fn show(ui: &mut Ui, batch: &Batch, report: &Report, tab: &mut Tab, requests: &mut Requests) {
    ui.label(heading(format!("Won {}", percent(report.tally().win_rate())), 17.0).color(GOLD));
    ui.label(muted(format!(
        "{} by the {} bot. Ranges are 95% intervals.",
        count(report.tally().runs, "game"),
        report.bot
    )));
    for (.., contrast) in report.compared() {
        let before = report.findings.tallies[0].win_rate().value * 100.0;
        ui.label(text(format!("Unchanged rules win {before:.1}% on the same seeds."), 12.5, CREAM));
        ui.label(heading(
            format!("{} points: {}", points(contrast.wins()), verdict(contrast.wins(), 1)),
            13.5,
        ));
    }
    ui.horizontal(|ui| {
        for &one in Tab::ALL {
            pick(ui, [80.0, 26.0], &one.title(), one, tab);
        }
    });
    match tab {
        Tab::Charts => charts(ui, batch, report),
        Tab::Tables => {
            ScrollArea::both().auto_shrink(false).show(ui, |ui| {
                for (title, rows) in report.tables() {
                    caption(ui, title);
                    table(ui, title, &rows, None);
                }
            });
        }
        Tab::Games => games(ui, batch, report, requests),
    }
}

/// A line, between dotted lines for its interval.
fn banded(points: &[(f64, Estimate)], colour: bevy_egui::egui::Color32) -> [Line<'static>; 3] {
    let line = |part: fn(&Estimate) -> f64| {
        Line::new("", points.iter().map(|(x, y)| [*x, part(y)]).collect::<Vec<_>>()).color(colour)
    };
    let edge = |part| line(part).width(0.7).style(LineStyle::dotted_dense());
    [line(|y| y.value).width(2.0), edge(|y| y.low), edge(|y| y.high)]
}

fn charts(ui: &mut Ui, batch: &Batch, report: &Report) {
    let (tally, height) = (report.tally(), ui.available_height() / 5.0 - 29.0);
    caption(
        ui,
        if report.comparisons() > 0 {
            "Per cent won so far: changed, and unchanged (dashed)"
        } else {
            "Per cent won so far"
        },
    );
    plot("wins", height).include_x(f64::from(batch.experiment.runs)).include_y(100.0).show(ui, |plot| {
        let rates = |variant: usize| {
            let scaled = |Estimate { value, low, high }| Estimate {
                value: value * 100.0,
                low: low * 100.0,
                high: high * 100.0,
            };
            batch
                .history
                .iter()
                .map(|(runs, rates)| (f64::from(*runs), scaled(rates[variant])))
                .collect::<Vec<_>>()
        };
        let [reference, ..] = banded(&rates(0), MUTED);
        for line in [reference.style(LineStyle::dashed_dense())]
            .into_iter()
            .chain(banded(&rates(batch.experiment.subject), GOLD))
        {
            plot.line(line);
        }
    });
    caption(ui, "Games by last day: won (left) and not (right)");
    plot("endings", height).show(ui, |plot| {
        let bars = tally.games_by(|run| (run.days, run.won())).into_iter().map(|((day, won), games)| {
            let (aside, colour) = if won { (-0.2, GREEN) } else { (0.2, RED) };
            Bar::new(f64::from(day) + aside, games.into()).width(0.36).fill(colour).stroke((0.0, colour))
        });
        plot.bar_chart(BarChart::new("", bars.collect()));
    });
    for ((name, figure), colour) in Dusk::FIGURES.into_iter().zip([BLUE, RED, VIOLET]) {
        caption(ui, &format!("{name} of one person at camp, by day"));
        // A day that few parties reach says little, and its interval would dwarf the rest.
        let dusks = tally.dusks.iter().filter(|(_, dusk)| dusk.parties * 50 > tally.runs && dusk.parties > 4);
        let means: Vec<_> = dusks.map(|(&day, dusk)| (f64::from(day), figure(dusk))).collect();
        plot(name, height).show(ui, |plot| banded(&means, colour).map(|line| plot.line(line)));
    }
}

fn games(ui: &mut Ui, batch: &Batch, report: &Report, requests: &mut Requests) {
    let mut row = |ui: &mut Ui, name: String, run: &Run| {
        let words = format!(
            "{name}: {} on day {}, {}",
            run.cause_in_words(),
            run.days,
            count(run.injuries, "injury")
        );
        let button =
            Button::new(text(words, 12.0, if run.won() { GREEN } else { RED })).right_text("Watch ›");
        if ui.add(button.min_size([ui.available_width(), 26.0].into())).clicked() {
            requests.push(Request::Rerun(
                Box::new(batch.experiment.subject().clone()),
                Some((run.seed, batch.bot)),
            ));
        }
    };
    caption(ui, "Worth watching");
    for (name, run) in report.tally().worth_watching() {
        row(ui, format!("The {name}, seed {}", run.seed), &run);
    }
    caption(ui, "Every game");
    ScrollArea::vertical().auto_shrink(false).show_rows(ui, 26.0, batch.runs.len(), |ui, shown| {
        for run in &batch.runs[shown] {
            row(ui, format!("Seed {}", run.seed), run);
        }
    });
}
