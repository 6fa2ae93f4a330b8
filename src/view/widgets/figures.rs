//! Tables and charts.

use bevy_egui::egui::{Grid, Sense, Ui};
use egui_plot::{AxisHints, GridInput, GridMark, Plot};

use super::{card, heading, text};
use crate::{
    journey::export::table::Table,
    view::theme::{CREAM, GOLD, MUTED, RED, VIOLET},
};

/// A chart that is only looked at. Its figures start from 0.
pub fn plot(id: &str, height: f32) -> Plot<'static> {
    Plot::new(id)
        .height(height)
        .allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false)
        .sense(Sense::hover())
        .show_x(false)
        .show_y(false)
        .custom_x_axes(vec![AxisHints::new_x().label_spacing(8.0..=12.0)])
        .custom_y_axes(vec![
            AxisHints::new_y()
                .formatter(|mark, _| ((mark.value * 100.0).round() / 100.0).to_string())
                .label_spacing(6.0..=10.0)
                .min_thickness(26.0),
        ])
        .x_grid_spacer(|axis| round_marks(&axis, 7.0, 1.0))
        .y_grid_spacer(move |axis| round_marks(&axis, f64::from(height / 45.0).max(3.0), 0.01))
        .grid_color(CREAM.gamma_multiply(0.35))
        .include_y(0.0)
}

/// At most about this many marks, a round step apart that is no less than `finest`.
fn round_marks(&GridInput { bounds: (low, high), .. }: &GridInput, most: f64, finest: f64) -> Vec<GridMark> {
    let steps = (0..12).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * finest * 10_f64.powi(power)));
    let step_size = steps.into_iter().find(|step| (high - low) / step <= most).unwrap_or(f64::MAX);
    let values = (0..).map(|index| ((low / step_size).ceil() + f64::from(index)) * step_size + 0.0);
    values.take_while(|&value| value <= high).map(|value| GridMark { value, step_size }).collect()
}

/// A table, with one row picked out.
pub fn table(ui: &mut Ui, id: &str, table: &Table, chosen: Option<usize>) {
    card().show(ui, |ui| {
        Grid::new(id).spacing([11.0, 3.0]).min_col_width(10.0).show(ui, |ui| {
            table.headings.iter().for_each(|name| _ = ui.label(text(*name, 10.5, MUTED)));
            ui.end_row();
            for (index, row) in table.rows.iter().enumerate() {
                for (cell, name) in row.iter().zip(&table.headings) {
                    ui.label(match *name {
                        _ if chosen == Some(index) => heading(cell, 11.5).color(GOLD),
                        _ if cell.contains('!') => text(cell, 11.5, RED),
                        "Tests" => text(cell, 11.5, VIOLET),
                        _ => text(cell, 11.5, CREAM),
                    });
                }
                ui.end_row();
            }
        });
    });
}
