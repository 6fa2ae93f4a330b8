//! An itinerary as tables, for the terminal and the window alike.

use std::fmt;

use crate::rules::{
    Known,
    journal::words,
    travel::{Itinerary, Leg},
};

/// What an itinerary takes for granted.
pub const ASSUMPTIONS: &str = "Each day is the longest march with no injury, no overtime and a better than even chance \
    to hold course. Nothing is foraged. Stamina is the least that anyone has left, and ! marks an injury.";

/// Rows of words under headings.
#[derive(Clone, Debug, PartialEq)]
pub struct Table {
    /// The headings.
    pub headings: Vec<&'static str>,
    /// The rows.
    pub rows: Vec<Vec<String>>,
}

impl Table {
    /// A table whose rows each have a cell for every heading.
    pub fn new<const N: usize>(
        headings: [&'static str; N],
        rows: impl IntoIterator<Item = [String; N]>,
    ) -> Self {
        Self { headings: headings.into(), rows: rows.into_iter().map(Vec::from).collect() }
    }

    /// Leaves out a column.
    pub fn drop_column(&mut self, heading: &str) {
        if let Some(column) = self.headings.iter().position(|one| *one == heading) {
            self.headings.remove(column);
            self.rows.iter_mut().for_each(|row| drop(row.remove(column)));
        }
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let headings: Vec<_> = self.headings.iter().map(|&heading| heading.to_owned()).collect();
        let rows = || [&headings].into_iter().chain(&self.rows);
        let widest = |column: usize| rows().map(|row| row[column].chars().count()).max().unwrap_or_default();
        let widths = Vec::from_fn(headings.len(), widest);
        rows().try_for_each(|row| {
            let cells: Vec<_> =
                row.iter().zip(&widths).map(|(cell, &width)| format!("{cell:width$}")).collect();
            writeln!(f, "{}", cells.join("  ").trim_end())
        })
    }
}

/// An itinerary, a row for each day.
pub fn days(known: &Known, itinerary: &Itinerary) -> Table {
    let row = |leg: &Leg| {
        let march = &leg.march;
        let through = march.hexes();
        let unless_resting = |cell: String| if through.is_empty() { "–".into() } else { cell };
        [
            leg.day.to_string(),
            if through.is_empty() { "rest".into() } else { through.len().to_string() },
            march.miles.to_string(),
            unless_resting(march.time.span()),
            unless_resting(format!("{} of {}", march.density, march.speed)),
            format!("{}{}", leg.stamina(), if march.injures() { " !" } else { "" }),
            leg.eaten.to_string(),
            unless_resting((!march.holds).to_string()),
            leg.tests_in_words(),
            known.place_name(leg.camp).to_string(),
            words::spaced(&through),
        ]
    };
    let headings = [
        "Day", "Hexes", "Miles", "Hours", "Density", "Stamina", "Food", "Strays", "Tests", "Camp", "Through",
    ];
    Table::new(headings, itinerary.legs.iter().map(row))
}

/// The same route at several paces, a row for each.
pub fn paces(itineraries: &[Itinerary]) -> Table {
    let row = |one: &Itinerary| {
        [
            one.pace.title(),
            one.legs.len().to_string(),
            one.miles().to_string(),
            one.time().span(),
            one.density().to_string(),
            one.food().to_string(),
            one.strays().to_string(),
            one.tests().to_string(),
        ]
    };
    Table::new(
        ["Pace", "Days", "Miles", "Hours", "Density", "Food", "Ever strays", "Tests"],
        itineraries.iter().map(row),
    )
}
