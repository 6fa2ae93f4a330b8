//! The key to an exported map, which lists only what the map shows, and its scale.

use std::collections::BTreeMap;

use hexx::Vec2;

use super::{
    stock::{Stock, step},
    text::markup,
};
use crate::{
    art::ink,
    content::{Biome, Colour, Shade, Side, Sides},
};

/// The room that each entry takes.
const ENTRY: Vec2 = Vec2::new(430.0, 84.0);

enum Sample {
    Trail(Colour, &'static str),
    Picture(String),
    Way(fn(Sides) -> String),
    Shade(Shade),
    Biome(Colour, Option<String>),
}

/// Each sample under its group and its title.
#[derive(Default)]
pub(super) struct Legend(BTreeMap<(u8, String), Sample>);

impl Legend {
    pub fn trail(&mut self, title: &str, colour: Colour, dashes: &'static str) {
        self.0.insert((0, title.into()), Sample::Trail(colour, dashes));
    }

    pub fn picture(&mut self, title: String, drawing: String) {
        self.0.insert((1, title), Sample::Picture(drawing));
    }

    pub fn way(&mut self, title: &str, draw: fn(Sides) -> String) {
        self.0.insert((2, title.into()), Sample::Way(draw));
    }

    pub fn shade(&mut self, shade: Shade) {
        self.0.insert((3, format!("The Shadow's {shade}")), Sample::Shade(shade));
    }

    pub fn biome(&mut self, biome: &Biome, drawing: Option<String>) {
        self.0.entry((4, biome.title.to_string())).or_insert(Sample::Biome(biome.colour, drawing));
    }

    /// The legend at this width, and its height. A hex is so many miles, and so many of its units, across.
    pub fn svg(&self, stock: &mut Stock, width: f32, miles: i32, hex: f32) -> (String, f32) {
        let (mut at, mut parts) = (Vec2::new(0.0, 110.0), vec![scale(miles, hex)]);
        for ((_, title), sample) in &self.0 {
            if at.x + ENTRY.x > width {
                at = Vec2::new(0.0, at.y + ENTRY.y);
            }
            let across = Sides::all()
                .find(|sides| sides.iter().eq([Side::NorthEast, Side::SouthWest]))
                .unwrap_or_default();
            let (drawing, size) = match sample {
                Sample::Trail(colour, dashes) => {
                    (step(Vec2::new(-55.0, 0.0), Vec2::new(55.0, 0.0), *colour, dashes), 0.65)
                }
                Sample::Picture(name) => (stock.picture(name, Vec2::ZERO, 0.6), 1.0),
                Sample::Way(draw) => (draw(across), 0.4),
                Sample::Shade(shade) => (stock.shadow(Vec2::ZERO, *shade), 0.33),
                Sample::Biome(colour, name) => {
                    let drawing = name.as_ref().map(|name| stock.picture(name, Vec2::ZERO, 2.13));
                    (stock.hex(Vec2::ZERO, *colour, 1.0) + &drawing.unwrap_or_default(), 0.33)
                }
            };
            parts.push(format!(
                r#"<g transform="translate({:.0} {:.0})"><g transform="translate(40 40) scale({size})">{drawing}</g><text x="96" y="51" font-size="30">{}</text></g>"#,
                at.x, at.y, markup(title)
            ));
            at.x += ENTRY.x;
        }
        (parts.join("\n"), at.y + ENTRY.y)
    }
}

/// A bar of four blocks, each a round number of hexes long.
fn scale(miles: i32, hex: f32) -> String {
    let hexes = [1_u8, 2, 5, 10, 25, 50, 100]
        .into_iter()
        .find(|&hexes| f32::from(hexes) * hex >= 110.0)
        .unwrap_or(200);
    let (block, ink) = (f32::from(hexes) * hex, ink::INK);
    let blocks = (0..4_u8).map(|index| {
        let (x, fill) = (f32::from(index) * block, if index % 2 == 0 { ink } else { ink::PAPER });
        let distance = i32::from(index + 1) * i32::from(hexes) * miles;
        format!(
            r#"<rect x="{x:.0}" y="14" width="{block:.0}" height="16" fill="{fill}" stroke="{ink}" stroke-width="3"/><text x="{:.0}" y="68" font-size="28" text-anchor="middle">{distance}</text>"#,
            x + block
        )
    });
    let note = format!(
        r#"<text x="{:.0}" y="34" font-size="30">miles. A hex is {miles} miles across, and north is up.</text>"#,
        4.0 * block + 24.0
    );
    blocks.chain([note]).collect()
}
