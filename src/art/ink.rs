//! The map's own inks and line work, as pieces of SVG around a hex of radius [`TILE_RADIUS`] at the origin.

use hexx::Vec2;

use super::{TILE, TILE_RADIUS};
use crate::content::{Colour, Layout, Shade, Side, Sides};

/// Unsurveyed paper.
pub const PAPER: Colour = Colour([0xec, 0xdf, 0xbf]);
/// Lines and lettering.
pub const INK: Colour = Colour([0x3a, 0x2a, 0x1c]);
/// The party's trail.
pub const TRAIL: Colour = Colour([0x9c, 0x2b, 0x22]);
/// The trail of the journey that this one was played on from.
pub const OTHER_TRAIL: Colour = Colour([0x1f, 0x5f, 0x8f]);
/// The Shadow.
pub const SHADOW: Colour = Colour([0x42, 0x26, 0x6e]);

/// How much of the ground each depth of the Shadow hides.
pub fn gloom(shade: Shade) -> f32 {
    match shade {
        Shade::Clear => 0.0,
        Shade::Edge => 0.34,
        Shade::Heart => 0.8,
    }
}

/// A site's name in lines short enough to keep clear of the next hex's.
pub fn name_lines(name: &str) -> Vec<String> {
    let lines = textwrap::wrap(name, textwrap::Options::new(13).break_words(false));
    lines.into_iter().map(String::from).collect()
}

/// The corners of a hex of radius 1, clockwise from the top left. Side `n` runs from corner `n` to the next.
pub fn corners() -> [Vec2; 6] {
    let half = 3_f32.sqrt() / 2.0;
    [(-0.5, -half), (0.5, -half), (1.0, 0.0), (0.5, half), (-0.5, half), (-1.0, 0.0)].map(Vec2::from)
}

fn point(at: Vec2) -> String {
    format!("{:.1} {:.1}", at.x * TILE_RADIUS, at.y * TILE_RADIUS)
}

/// The path of a hex's outline, at a share of its size.
pub fn outline(share: f32) -> String {
    format!("M{}Z", corners().map(|corner| point(corner * share)).join("L"))
}

/// A piece of line work, turned to fit a map's hexes.
pub fn turned(piece: String, layout: Layout) -> String {
    if layout.is_pointy() {
        format!(r#"<g transform="rotate({})">{piece}</g>"#, layout.turn())
    } else {
        piece
    }
}

/// A piece of line work as a whole drawing, the size of a terrain drawing.
pub fn tile(piece: &str) -> String {
    let corner = -i32::from(TILE / 2);
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="{corner} {corner} {TILE} {TILE}">{piece}</svg>"#
    )
}

/// A white hex of mottled paper with an inked edge, to be tinted.
pub fn wash(seed: u32) -> String {
    let (inner, outer) = (outline(1.0), outline(1.012));
    format!(
        r##"<filter id="f" color-interpolation-filters="sRGB"><feTurbulence type="fractalNoise" baseFrequency=".017" numOctaves="4" seed="{seed}"/>
<feColorMatrix values="0 0 0 0 .45  0 0 0 0 .33  0 0 0 0 .18  .34 0 0 0 -.12"/><feComposite in2="SourceGraphic" operator="in"/></filter>
<path d="{outer}" fill="#fff"/><path d="{outer}" filter="url(#f)"/><path d="{inner}" fill="none" stroke="#b9ab96" stroke-width="3"/>"##
    )
}

/// The path that joins these sides: a curve between two, and otherwise spokes from the middle.
fn joining(sides: Sides, sway: f32) -> String {
    let ends: Vec<_> = sides.iter().map(Side::midpoint).collect();
    let spoke = |end: Vec2| {
        format!("M{}C{} {} 0 0", point(end * 1.01), point(end * 0.6), point(end * 0.4 + end.perp() * sway))
    };
    match ends[..] {
        [from, to] => {
            let bend = (to - from).perp() * sway * 0.5;
            let [start, leave, middle, reach, end] =
                [from * 1.01, from * 0.62, (from + to) * 0.22 + bend, to * 0.62, to * 1.01].map(point);
            let near = point((from + to) * 0.22 + bend + (from - to) * 0.16);
            format!("M{start}C{leave} {near} {middle}S{reach} {end}")
        }
        _ => ends.into_iter().map(spoke).collect(),
    }
}

/// A river that leaves by these sides.
pub fn river(sides: Sides) -> String {
    let path = joining(sides, 0.2);
    let pool = |radius, colour| match sides.iter().count() {
        1 => format!(r#"<circle r="{radius}" fill="{colour}"/>"#),
        _ => String::new(),
    };
    let (bank, water) = (pool(10, "#3f6577"), pool(7, "#8fbccb"));
    format!(
        r##"<g fill="none" stroke-linejoin="round"><path d="{path}" stroke="#3f6577" stroke-width="20"/>{bank}<path d="{path}" stroke="#8fbccb" stroke-width="14"/>{water}</g>"##
    )
}

/// A road that leaves by these sides.
pub fn road(sides: Sides) -> String {
    let path = joining(sides, 0.0);
    format!(
        r##"<g fill="none" stroke-linejoin="round"><path d="{path}" stroke="#5e4228" stroke-width="25"/><path d="{path}" stroke="#ead9ae" stroke-width="13"/></g>"##
    )
}

/// The hatching that tells the Shadow's edge from its heart without colour.
pub fn hatching(shade: Shade) -> String {
    let strokes = |angle: f32| {
        // Each stroke runs from side to side of the hex, so that no clipping is needed.
        let lines = (-3..=3_i8).map(|line| {
            let across = f32::from(line) * 2.0 / 7.0 * corners()[3].y;
            let along = 1.0 - across.abs() / 3_f32.sqrt();
            let turn = Vec2::from_angle(angle.to_radians());
            let [from, to] = [-along, along].map(|along| point(turn.rotate(Vec2::new(along, across))));
            format!("M{from}L{to}")
        });
        lines.collect::<String>()
    };
    let path = match shade {
        Shade::Clear => return String::new(),
        Shade::Edge => strokes(-60.0),
        Shade::Heart => strokes(-60.0) + &strokes(60.0),
    };
    format!(r##"<path d="{path}" stroke="#24123d" stroke-opacity=".3" stroke-width="3"/>"##)
}
