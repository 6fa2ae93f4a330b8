//! The odds calculator.

use bevy_egui::egui::{Grid, Slider, Ui};
use egui_plot::{Bar, BarChart};

use super::frame;
use crate::{
    content::Dtn,
    rules::{
        Known,
        check::{DiceRule, Distribution, Flip, Pool, Test},
    },
    view::{
        session::Requests,
        theme::{EDGE, GOLD, GREEN},
        widgets::{caption, heading, muted, plot},
    },
};

/// The two checks that are being worked out.
#[derive(Clone, Copy, Debug)]
pub struct Calculator(Pool, Flip);

impl Calculator {
    pub fn new(known: &Known) -> Self {
        let pool = Pool {
            dice: 7,
            difficulty: 8,
            complexity: 3,
            modifier: 0,
            ten_bonus: known.rule::<DiceRule>().ten_bonus,
        };
        Self(pool, Flip { count: 2, bonus: 2, dtn: Dtn(12) })
    }
}

pub fn show(ui: &Ui, Calculator(pool, flip): &mut Calculator, requests: &mut Requests) {
    frame(ui, "Exact odds", 720.0, requests, |ui, _| {
        ui.columns_const(|[left, right]| {
            let dice = [
                ("Dice", &mut pool.dice, 0..=20),
                ("Difficulty", &mut pool.difficulty, 1..=15),
                ("Complexity", &mut pool.complexity, 1..=15),
                ("Modifier", &mut pool.modifier, -5..=5),
            ];
            sliders(left, "A pool of dice", dice);
            result(left, (*pool).into(), "Successes", pool.distribution(), pool.complexity);
            sliders(
                right,
                "A flip of cards",
                [
                    ("Cards", &mut flip.count, -4..=10),
                    ("Bonus", &mut flip.bonus, -5..=10),
                    ("DTN", &mut flip.dtn.0, 2..=24),
                ],
            );
            result(right, (*flip).into(), "Total", flip.distribution(), flip.dtn.0);
        });
    });
}

fn sliders<const N: usize>(
    ui: &mut Ui,
    title: &str,
    rows: [(&str, &mut i32, std::ops::RangeInclusive<i32>); N],
) {
    caption(ui, title);
    ui.vertical(|ui| {
        ui.set_height(104.0);
        (ui.spacing_mut().slider_width, ui.spacing_mut().button_padding.y) = (170.0, 1.0);
        Grid::new(title).min_col_width(84.0).show(ui, |ui| {
            for (name, value, range) in rows {
                ui.label(name);
                ui.add(Slider::new(value, range));
                ui.end_row();
            }
        });
    });
}

fn result(ui: &mut Ui, test: Test, name: &str, results: Distribution, needed: i32) {
    ui.label(heading(format!("{:.2}% to pass", test.chance().0 * 100.0), 19.0).color(GOLD));
    ui.label(muted(format!("{name}, in per cent: {test}")));
    let bars = results.into_iter().map(|(result, chance)| {
        let colour = if result >= needed { GREEN } else { EDGE };
        Bar::new(result.into(), chance.0 * 100.0).width(0.8).fill(colour).stroke((0.0, colour))
    });
    plot(name, 150.0).show(ui, |plot| plot.bar_chart(BarChart::new("", bars.collect())));
}
