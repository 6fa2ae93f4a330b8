//! The map as SVG: cropped to the journey, with a title above and a legend below.

use std::{collections::BTreeMap, ops::Range};

use hexx::Vec2;
use indexmap::IndexMap;

use super::{
    Excerpt,
    legend::Legend,
    stock::{MEANT, OTHER, Stock, WALKED, letter, step},
    text::markup,
};
use crate::{
    art::{self, TILE_RADIUS as R, ink},
    content::{Error, HexId, Shade, Sides},
    journey::{Chart, Mark, Moment, Sign},
    rules::known::Sight,
};

/// The most hexes that are drawn.
const LIMIT: usize = 250_000;
/// The most hexes that get drawings and numbers. On a larger map nobody could read them.
const DETAIL_LIMIT: usize = 6000;

/// The least of the plane that is shown, and the room left around a journey.
const LEAST: Vec2 = Vec2::new(19.0, 10.0);
const AROUND: f32 = 3.6;

/// What lies over what.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Layer {
    Ground,
    Ways,
    Shadow,
    Number,
    Trail,
    Site,
    Sign,
    Name,
}

/// A map being drawn. A piece of it lasts for some frames, which only a moving map marks.
pub(super) struct Plate<'a> {
    excerpt: &'a Excerpt<'a>,
    moving: bool,
    detailed: bool,
    /// The corners of what is shown, in the drawing's units.
    crop: [Vec2; 2],
    stock: Stock,
    layers: BTreeMap<Layer, String>,
    legend: Legend,
}

impl<'a> Plate<'a> {
    pub fn of(excerpt: &'a Excerpt<'a>, moving: bool) -> Result<Self, Error> {
        let grid = excerpt.end().grid();
        let (low, high) = grid.bounds();
        let (mut low, mut high) = (low - 1.1, high + 1.1);
        if excerpt.marks().any(|mark| matches!(mark.sign, Sign::Step(_))) {
            let hexes = excerpt.marks().map(|mark| mark.hex).chain([excerpt.first().from]);
            let (min, max) = hexes
                .map(|hex| grid.centre(hex))
                .fold((high, low), |(min, max), at| (min.min(at), max.max(at)));
            let half = ((max - min) / 2.0 + AROUND).max(LEAST / 2.0).min((high - low) / 2.0);
            let middle = min.midpoint(max).max(low + half).min(high - half);
            (low, high) = (middle - half, middle + half);
        }
        let hexes: Vec<_> = grid.hexes_between(low, high).take(LIMIT + 1).collect();
        if hexes.len() > LIMIT {
            return Err(Error::new("export", format!("a map can show at most {LIMIT} hexes"))
                .fix("export fewer days".to_owned()));
        }

        let crop = [low * R, high * R];
        let mut plate = Self {
            excerpt,
            moving,
            detailed: hexes.len() <= DETAIL_LIMIT,
            crop,
            stock: Stock(IndexMap::new(), grid.layout),
            layers: BTreeMap::new(),
            legend: Legend::default(),
        };
        for hex in hexes {
            plate.draw_hex(hex);
        }
        plate.draw_trail();
        Ok(plate)
    }

    pub fn place(&self, hex: HexId) -> Vec2 {
        self.excerpt.end().grid().centre(hex) * R
    }

    fn add(&mut self, layer: Layer, frames: Range<usize>, piece: &str) {
        let (whole, layer) = (self.excerpt.frames(), self.layers.entry(layer).or_default());
        if self.moving && frames != whole {
            layer.extend([
                &format!(r#"<g data-from="{}" data-to="{}">"#, frames.start, frames.end),
                piece,
                "</g>",
            ]);
        } else if frames.end == whole.end {
            layer.push_str(piece);
        }
    }

    /// Draws a hex as it is at the end and, on a moving map, as it was before each change.
    fn draw_hex(&mut self, hex: HexId) {
        let (journey, whole) = (self.excerpt.journey, self.excerpt.frames());
        let changes = journey.changes(hex).filter(|frame| whole.contains(frame)).chain([whole.start]);
        let mut frames: Vec<_> = if self.moving { changes.collect() } else { vec![whole.end - 1] };
        frames.sort_unstable();
        let mut lasting = BTreeMap::<Layer, (usize, String)>::new();
        for frame in frames {
            for (layer, piece) in self.look(&journey.at(frame, self.excerpt.view), hex) {
                let last = lasting.entry(layer).or_default();
                if last.1 != piece {
                    let (since, old) = std::mem::replace(last, (frame, piece));
                    (!old.is_empty()).then(|| self.add(layer, since..frame, &old));
                }
            }
        }
        for (layer, (since, piece)) in lasting.into_iter().filter(|(_, (_, piece))| !piece.is_empty()) {
            self.add(layer, since..whole.end, &piece);
        }
    }

    fn look(&mut self, moment: &Moment, hex: HexId) -> Vec<(Layer, String)> {
        let Some(cell) = moment.cell(hex) else { return Vec::new() };
        let (at, site, stock, legend) =
            (self.place(hex), moment.landmark(hex), &mut self.stock, &mut self.legend);
        let biome = cell.ground.and_then(|ground| moment.journey.scenario.content.biome(ground.biome));
        let wall = cell.ground.is_some_and(|ground| ground.wall);
        let [mut ways, mut shadow, mut number, mut sites, mut name] = [const { String::new() }; 5];

        let strength = if cell.sight == Sight::Charted || moment.view == crate::journey::View::Referee {
            1.0
        } else {
            0.72
        };
        let mut ground = stock.hex(at, biome.map_or(ink::PAPER, |(_, biome)| biome.colour), strength);
        if let Some((land, biome)) = cell.ground.zip(biome) {
            let drawing = self.detailed.then(|| art::terrain(hex, biome)).flatten();
            legend.biome(biome.1, drawing.clone());
            ground.extend(
                drawing
                    .filter(|_| site.is_none_or(|site| site.is_label()) && !wall)
                    .map(|drawing| stock.picture(&drawing, at, 2.13)),
            );
            for (kind, sides, draw) in
                [("River", land.river, ink::river as fn(Sides) -> String), ("Road", land.road, ink::road)]
            {
                if sides.any() {
                    ways += &stock.line(format!("{kind}-{}", sides.index()), at, || draw(sides));
                    legend.way(kind, draw);
                }
            }
            number.extend(
                self.detailed
                    .then(|| format!(r#"<text x="{:.0}" y="{:.0}">{hex}</text>"#, at.x, at.y - 0.63 * R)),
            );
        }
        if cell.shade != Shade::Clear {
            shadow = stock.shadow(at, cell.shade);
            legend.shade(cell.shade);
        }
        let pictures = [
            wall.then(|| ("The Wall".to_owned(), "sites/wall".to_owned(), Vec2::ZERO, 1.73)),
            site.filter(|site| !site.is_label()).map(|site| {
                (
                    format!("{}{}", site.kind.title, if site.lit { ", lit" } else { "" }),
                    site.art(),
                    Vec2::new(0.0, -0.08),
                    1.45,
                )
            }),
            moment
                .trap(hex)
                .map(|_| ("Trap".to_owned(), "sites/trap".to_owned(), Vec2::new(-0.55, 0.15), 0.6)),
        ];
        for (title, drawing, offset, size) in pictures.into_iter().flatten() {
            sites += &stock.picture(&drawing, at + offset * R, size);
            legend.picture(title, drawing);
        }
        for (line, words) in (0..=u8::MAX).zip(site.iter().flat_map(|site| ink::name_lines(&site.name))) {
            name += &letter(at + Vec2::new(0.0, 0.92 * R + 46.0 * f32::from(line)), &words, 44, ink::INK);
        }
        let layers = [Layer::Ground, Layer::Ways, Layer::Shadow, Layer::Number, Layer::Site, Layer::Name];
        layers.into_iter().zip([ground, ways, shadow, number, sites, name]).collect()
    }

    fn draw_trail(&mut self) {
        let (excerpt, whole) = (self.excerpt, self.excerpt.frames());
        for pair in excerpt.journey.save.record.other_trail.windows(2) {
            let [from, to] = [pair[0], pair[1]].map(|hex| self.place(hex) + Vec2::new(-0.1, -0.16) * R);
            self.add(Layer::Trail, whole.clone(), &step(from, to, ink::OTHER_TRAIL, OTHER));
            self.legend.trail("The earlier journey", ink::OTHER_TRAIL, OTHER);
        }
        let mut camps = BTreeMap::<HexId, Vec<&Mark>>::new();
        for mark in excerpt.marks() {
            let (at, since) = (self.place(mark.hex), excerpt.frame_of(mark.entry)..whole.end);
            match mark.sign {
                Sign::Step(from) | Sign::Meant(from) => {
                    let (title, dashes) = if mark.sign == Sign::Step(from) {
                        ("The way taken", WALKED)
                    } else {
                        ("The way meant", MEANT)
                    };
                    self.add(Layer::Trail, since, &step(self.place(from), at, ink::TRAIL, dashes));
                    self.legend.trail(title, ink::TRAIL, dashes);
                }
                Sign::Fight => {
                    let blades = self.stock.picture("sites/fight", at + Vec2::new(-0.45, -0.35) * R, 0.5);
                    self.add(Layer::Sign, since, &blades);
                    self.legend.picture("A fight".into(), "sites/fight".into());
                }
                Sign::Camp => camps.entry(mark.hex).or_default().push(mark),
                Sign::Trap | Sign::Tower => {}
            }
        }
        for (hex, nights) in camps {
            self.draw_camp(hex, &nights);
        }
        if !self.moving && excerpt.marks().next().is_some() {
            let end = excerpt.end();
            let aside = if end.landmark(end.hex).is_some() { Vec2::new(-0.55, -0.4) * R } else { Vec2::ZERO };
            let marker = self.stock.picture("sites/party", self.place(end.hex) + aside, 0.7);
            self.add(Layer::Sign, whole, &marker);
            self.legend.picture("The party".into(), "sites/party".into());
        }
    }

    /// A tent, with the days that ended there.
    fn draw_camp(&mut self, hex: HexId, nights: &[&Mark]) {
        let (at, excerpt) = (self.place(hex), self.excerpt);
        let tent = self.stock.picture("sites/camp", at + Vec2::new(0.5, -0.24) * R, 0.76);
        for (index, night) in nights.iter().enumerate() {
            let until =
                nights.get(index + 1).map_or(excerpt.frames().end, |next| excerpt.frame_of(next.entry));
            let days = match nights[..=index] {
                [first, .., last] if index > 2 => format!("{}…{}", first.day, last.day),
                ref few => few.iter().map(|night| night.day.to_string()).collect::<Vec<_>>().join(","),
            };
            let piece = tent.clone() + &letter(at + Vec2::new(0.5, 0.4) * R, &days, 46, ink::TRAIL);
            self.add(Layer::Sign, excerpt.frame_of(night.entry)..until, &piece);
        }
        self.legend.picture("Camp, with its day".into(), "sites/camp".into());
    }

    /// The width of a PNG: enough to print, within what any viewer opens.
    pub fn pixels_across(&self) -> u16 {
        let size = (self.crop[1] - self.crop[0]).max(LEAST * R);
        let wanted = (size.x * 0.9).min(4800.0 * size.x / size.max_element());
        (200..=4800).step_by(100).find(|&width| f32::from(width) >= wanted).unwrap_or(4800)
    }

    /// The whole drawing.
    pub fn svg(mut self) -> String {
        let ([low, high], ink, paper) = (self.crop, ink::INK, ink::PAPER);
        // The lettering around the map keeps its share of the page, however large the map is.
        let (size, page) = (high - low, (high.x - low.x).max(LEAST.x * R).max((high.y - low.y) * 0.6));
        let (scale, miles) = (page / 2600.0, self.excerpt.journey.miles(1));
        let (legend, legend_height) =
            self.legend.svg(&mut self.stock, 2600.0, miles, 3_f32.sqrt() * R / scale);
        let (margin, head) = (70.0 * scale, 190.0 * scale);
        let (width, height) = (page + 2.0 * margin, head + size.y + (legend_height + 90.0) * scale);
        let (left, foot) = (margin + (page - size.x) / 2.0, head + size.y + 30.0 * scale);
        let (title, caption) = (markup(&self.excerpt.journey.save.level), markup(&self.excerpt.caption()));
        let marker = if self.moving {
            format!(r#"<g id="party">{}</g>"#, self.stock.picture("sites/party", Vec2::ZERO, 0.8))
        } else {
            String::new()
        };

        let layers = self.layers.iter().flat_map(|(layer, pieces)| {
            let style = match layer {
                Layer::Number => r#"<g font-size="24" fill-opacity=".6">"#,
                _ => "<g>",
            };
            [style, pieces, "</g>\n"]
        });
        let layers: String = layers.collect();
        let stock: String = self
            .stock
            .0
            .iter()
            .flat_map(|(id, drawing)| [r#"<g id=""#, id, r#"">"#, drawing, "</g>\n"])
            .collect();
        let frame = format!(r#"x="{left:.0}" y="{head:.0}" width="{:.0}" height="{:.0}""#, size.x, size.y);
        format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" viewBox="0 0 {width:.0} {height:.0}" font-family="'DejaVu Serif', Georgia, serif" fill="{ink}" role="img">
<title>{title}</title>
<defs>{stock}</defs>
<rect width="{width:.0}" height="{height:.0}" fill="#faf4e4"/>
<g transform="translate({margin:.0}) scale({scale:.3})"><text y="105" font-size="76" font-weight="bold">{title}</text><text y="160" font-size="36">{caption}</text></g>
<rect {frame} fill="{paper}"/>
<svg {frame} viewBox="{:.0} {:.0} {:.0} {:.0}" text-anchor="middle">
{layers}{marker}</svg>
<rect {frame} fill="none" stroke="{ink}" stroke-width="{:.0}"/>
<g transform="translate({margin:.0} {foot:.0}) scale({scale:.3})">{legend}</g>
</svg>
"##,
            low.x,
            low.y,
            size.x,
            size.y,
            6.0 * scale
        )
    }
}
