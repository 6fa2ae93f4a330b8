//! Charts of how each member fared, around the cursor.

use bevy_egui::egui::{Color32, Ui};
use egui_plot::{Line, LineStyle, VLine};

use crate::{
    content::Text,
    journey::{Moment, View, Vitals},
    view::{
        theme::{BLUE, CREAM, GOLD, GREEN, RED, VIOLET},
        widgets::{caption, heading, muted, plot, text},
    },
};

/// How many days a chart spans.
const SPAN: i32 = 12;

const COLOURS: [Color32; 6] = [GOLD, BLUE, GREEN, RED, VIOLET, CREAM];

/// Each line has its own dashes as well as its own colour, and a sample of them for the key.
const STYLES: [(LineStyle, &str); 4] = [
    (LineStyle::Solid, "━━"),
    (LineStyle::Dashed { length: 7.0 }, "╸╸"),
    (LineStyle::Dotted { spacing: 4.0 }, "···"),
    (LineStyle::Dashed { length: 3.0 }, "┅┅"),
];

type Measure = fn(&Vitals) -> i32;

pub fn show(ui: &mut Ui, moment: &Moment, names: &[Text]) {
    let today = moment.journey.day(moment.day);
    ui.label(heading(&*moment.place_name(moment.hex), 15.0));
    ui.label(muted(format!("This day: {} miles, Density {}", today.miles, today.density)));
    if moment.journey.save.record.told {
        let total: i32 =
            moment.journey.days.iter().take_while(|day| day.day <= moment.day).map(|day| day.miles).sum();
        ui.label(muted(format!(
            "{total} miles in all.\n\nA table's journey has no rolls, so there is nothing to chart."
        )));
        return;
    }
    ui.horizontal_wrapped(|ui| {
        for (index, name) in names.iter().enumerate() {
            let sample = STYLES[index % STYLES.len()].1;
            ui.label(text(
                format!("{sample}\u{a0}{}", name.replace(' ', "\u{a0}")),
                11.5,
                COLOURS[index % COLOURS.len()],
            ));
        }
    });
    let secret = moment.view == View::Referee;
    let charts: [(_, Measure); 4] = [
        ("Stamina", |who| who.stamina),
        ("Health", |who| who.health),
        ("Injuries", |who| who.injuries),
        ("Corruption", |who| who.ranks),
    ];
    let height = ui.available_height() / if secret { 4.0 } else { 3.0 } - 30.0;
    for (title, measure) in charts.into_iter().take(3 + usize::from(secret)) {
        caption(ui, title);
        chart(ui, title, height, moment, names, measure);
    }
}

fn chart(ui: &mut Ui, title: &str, height: f32, moment: &Moment, names: &[Text], measure: Measure) {
    let (journey, whole) = (moment.journey, moment.journey.span());
    let first = (moment.day - SPAN / 2).min(whole.end() + 1 - SPAN).max(*whole.start());
    let last = (first + SPAN - 1).min(*whole.end());
    let frames = journey.day(first).frames.start..journey.day(last).frames.end;
    let plot = plot(title, height).include_x(f64::from(first)).include_x(f64::from(last + 1)).include_y(3.0);
    plot.show(ui, |plot| {
        for (index, name) in names.iter().enumerate() {
            let points = frames.clone().map(|frame| journey.at(frame, moment.view)).filter_map(|then| {
                Some([then.days_in(), measure(then.party.iter().find(|who| who.name == *name)?).into()])
            });
            let line = Line::new(&**name, points.collect::<Vec<_>>());
            plot.line(
                line.color(COLOURS[index % COLOURS.len()]).style(STYLES[index % STYLES.len()].0).width(1.5),
            );
        }
        plot.vline(VLine::new("", moment.days_in()).color(CREAM).width(1.0));
    });
}
