//! Exports, made with no window or GPU.
//!
//! Each is built from [`Moment`](super::Moment)s and entries in one [`View`], so what the party does not
//! know is never written.

mod chronicle;
mod legend;
mod legs;
mod map;
mod page;
mod stock;
pub mod table;
pub mod text;

use std::{
    ops::{Range, RangeInclusive},
    path::Path,
};

use super::{DaySummary, Journey, Mark, Moment, View, store};
use crate::{
    art::Drawing,
    content::{Error, words},
};

words! {
    /// The kinds of export, each under its file's extension.
    Format, "a kind of export" { Svg = "svg", Png = "png", Html = "html", Markdown = "md", Csv = "csv" }
}

impl Format {
    /// The format that a file's name asks for.
    ///
    /// # Errors
    /// If it asks for none.
    pub fn of(path: &Path) -> Result<Self, Error> {
        path.extension().unwrap_or_default().to_string_lossy().parse().map_err(|_| {
            Error::new(path.display(), "the name does not say what to export")
                .fix("end it in .svg, .png, .html, .md or .csv".to_owned())
        })
    }

    /// What it is for.
    pub fn about(self) -> &'static str {
        match self {
            Self::Svg => "A map to print (SVG)",
            Self::Png => "A map to share (PNG)",
            Self::Html => "A page that replays it (HTML)",
            Self::Markdown => "A chronicle (Markdown)",
            Self::Csv => "Days and legs (CSV)",
        }
    }
}

/// Some days of a journey, in one view.
#[derive(Clone, Copy, Debug)]
pub struct Excerpt<'a> {
    journey: &'a Journey,
    view: View,
    /// Never empty.
    days: &'a [DaySummary],
}

impl<'a> Excerpt<'a> {
    /// Every day.
    pub fn whole(journey: &'a Journey, view: View) -> Self {
        Self { journey, view, days: &journey.days }
    }

    /// These days.
    ///
    /// # Errors
    /// If the journey has none of them.
    pub fn of(journey: &'a Journey, view: View, days: &RangeInclusive<i32>) -> Result<Self, Error> {
        let [from, to] =
            [*days.start() - 1, *days.end()].map(|day| journey.days.partition_point(|one| one.day <= day));
        let found = journey.days.get(from..to).filter(|found| !found.is_empty());
        found.map(|days| Self { journey, view, days }).ok_or_else(|| {
            let (first, last) = journey.span().into_inner();
            Error::new(
                "--days",
                format!("the journey has no such day: it runs from day {first} to day {last}"),
            )
        })
    }

    fn first(&self) -> &'a DaySummary {
        &self.days[0]
    }

    fn last(&self) -> &'a DaySummary {
        &self.days[self.days.len() - 1]
    }

    fn frames(&self) -> Range<usize> {
        self.first().frames.start..self.last().frames.end
    }

    fn end(&self) -> Moment<'a> {
        self.journey.at_dusk(self.last().day, self.view)
    }

    fn marks(&self) -> impl Iterator<Item = &'a Mark> + use<'a> {
        let entries = self.first().entries.start..self.last().entries.end;
        self.journey.trail.marks().iter().filter(move |mark| entries.contains(&mark.entry))
    }

    /// The frame that first shows an entry.
    fn frame_of(&self, entry: usize) -> usize {
        self.journey.frame_of(entry).clamp(self.frames().start, self.frames().end - 1)
    }

    /// `Days 1 to 6 · 96 miles · won · the party's view`.
    fn caption(&self) -> String {
        let (first, last, save) = (self.first().day, self.last().day, &self.journey.save);
        let miles = self.days.iter().fold(0_i32, |miles, day| miles.saturating_add(day.miles));
        let begun = !save.record.orders.is_empty();
        let outcome = save.outcome.filter(|_| last == *self.journey.span().end());
        let parts = [
            begun.then(|| {
                if first == last { format!("Day {first}") } else { format!("Days {first} to {last}") }
            }),
            begun.then(|| format!("{miles} miles")),
            outcome.map(|outcome| outcome.to_string()),
            Some(format!("{}the {}'s view", if begun { "" } else { "From " }, self.view)),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
    }

    /// The export's bytes.
    ///
    /// # Errors
    /// If the map is too large to draw.
    pub fn render(&self, format: Format) -> Result<Vec<u8>, Error> {
        let failed = |cause: String| Error::new("export", cause);
        Ok(match format {
            Format::Svg => map::Plate::of(self, false)?.svg().into(),
            Format::Png => {
                let plate = map::Plate::of(self, false)?;
                let width = plate.pixels_across();
                let pixels = Drawing::parse(&plate.svg()).and_then(|drawing| drawing.render(width));
                let pixels = pixels.ok_or_else(|| failed("the map cannot be drawn".into()))?;
                pixels.encode_png().map_err(|error| failed(error.to_string()))?
            }
            Format::Html => page::write(self)?.into(),
            Format::Markdown => chronicle::write(self).into(),
            Format::Csv => legs::write(self).map_err(|error| failed(error.to_string()))?,
        })
    }
}

/// Writes an export to a file, whole or not at all.
///
/// # Errors
/// If it cannot be made or written.
pub fn write(excerpt: &Excerpt, format: Format, path: &Path) -> Result<(), Error> {
    let bytes = excerpt.render(format)?;
    store::replace(path, |file| file.write_all(&bytes))
}
