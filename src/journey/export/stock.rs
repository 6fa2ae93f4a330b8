//! The pieces of SVG that a map and its legend are both made of.

use hexx::Vec2;
use indexmap::IndexMap;

use super::text::markup;
use crate::{
    art::{self, TILE_RADIUS as R, ink},
    content::{Colour, Layout, Shade},
};

/// Drawings that are defined once, and only if they are used.
#[derive(Default)]
pub(super) struct Stock(pub IndexMap<String, String>, pub Layout);

impl Stock {
    /// A piece of line work at a point.
    pub fn line(&mut self, id: String, at: Vec2, draw: impl FnOnce() -> String) -> String {
        let layout = self.1;
        self.upright(id, at, || ink::turned(draw(), layout))
    }

    fn upright(&mut self, id: String, at: Vec2, draw: impl FnOnce() -> String) -> String {
        let used = format!(r##"<use xlink:href="#{id}" x="{:.0}" y="{:.0}"/>"##, at.x, at.y);
        self.0.entry(id).or_insert_with(draw);
        used
    }

    /// A shipped drawing, this many hex radii across.
    pub fn picture(&mut self, name: &str, at: Vec2, radii: f32) -> String {
        let (id, size) = (format!("{}-{:.0}", name.replace('/', "-"), radii * 100.0), radii * R);
        self.upright(id.clone(), at, || {
            let place = format!(
                r#"<svg x="{0:.0}" y="{0:.0}" width="{size:.0}" height="{size:.0}" overflow="visible" "#,
                -size / 2.0
            );
            let svg = art::svg(name).unwrap_or_default().trim().replacen("<svg ", &place, 1);
            // Its own ids must not meet another drawing's.
            [" id=\"", "href=\"#", "url(#"]
                .iter()
                .fold(svg, |svg, start| svg.replace(start, &format!("{start}{id}-")))
        })
    }

    /// A hex of one colour.
    pub fn hex(&mut self, at: Vec2, colour: Colour, opacity: f32) -> String {
        let hex = self.line("hex".into(), at, || {
            format!(
                r#"<path d="{}" stroke="{}" stroke-opacity=".16" stroke-width="2"/>"#,
                ink::outline(1.0),
                ink::INK
            )
        });
        hex.replace("/>", &format!(r#" fill="{colour}" fill-opacity="{opacity}"/>"#))
    }

    /// The Shadow on a hex.
    pub fn shadow(&mut self, at: Vec2, shade: Shade) -> String {
        self.hex(at, ink::SHADOW, ink::gloom(shade) * 0.54)
            + &self.line(shade.to_string(), at, || ink::hatching(shade))
    }
}

/// Words with a rim of paper.
pub(super) fn letter(at: Vec2, words: &str, size: u8, colour: Colour) -> String {
    let (words, paper) = (markup(words), ink::PAPER);
    format!(
        r#"<text x="{:.0}" y="{:.0}" font-size="{size}" font-weight="bold" fill="{colour}" stroke="{paper}" stroke-width="9" stroke-linejoin="round" paint-order="stroke">{words}</text>"#,
        at.x, at.y
    )
}

/// A step of a trail: walked, with an arrowhead, or only meant.
pub(super) fn step(from: Vec2, to: Vec2, colour: Colour, dashes: &str) -> String {
    let line = format!(
        r#"<path d="M{:.0} {:.0}L{:.0} {:.0}" stroke="{colour}" stroke-width="13" stroke-linecap="round" stroke-dasharray="{dashes}"/>"#,
        from.x, from.y, to.x, to.y
    );
    let (tip, back) = (from.lerp(to, 0.62), (from - to).normalize_or_zero() * 44.0);
    let head = [tip, tip + back + back.perp() * 0.55, tip + back - back.perp() * 0.55]
        .map(|at| format!("{:.0},{:.0}", at.x, at.y));
    if dashes == WALKED {
        format!(r#"{line}<polygon points="{}" fill="{colour}"/>"#, head.join(" "))
    } else {
        line
    }
}

pub(super) const WALKED: &str = "none";
pub(super) const MEANT: &str = "1 26";
pub(super) const OTHER: &str = "26 20";
