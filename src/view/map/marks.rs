//! What is inked over the tiles: numbers, sites, the trail and the party.

use bevy_egui::egui::{Align2, Color32, FontId, Mesh, Pos2, Rect, Shape, Stroke, Ui, Vec2, vec2};

use super::Sheet;
use crate::{
    art::ink,
    content::{Content, HexId, Shade},
    journey::{Chart, Sign, Trail},
    rules::known::Sight,
    view::{
        theme::{self, CREAM, GOLD, INK, PAPER, RED, VIOLET, bold, plain},
        widgets::{float_of, heading, muted, paint_picture, text},
    },
};

const TRAIL: Color32 = theme::colour(ink::TRAIL);

impl Sheet {
    pub(super) fn numbers(&self, chart: &dyn Chart) {
        for hex in self.hexes().filter(|_| self.radius >= 30.0) {
            let Some(cell) = chart.cell(hex).filter(|cell| cell.sight != Sight::Unknown) else { continue };
            let colour = if cell.shade == Shade::Heart { theme::MUTED } else { theme::wash(INK, 0.6) };
            let at = self.centre(hex) - vec2(0.0, self.radius * 0.7);
            self.painter.text(
                at,
                Align2::CENTER_CENTER,
                hex,
                plain((self.radius * 0.21).round().min(14.0)),
                colour,
            );
        }
    }

    /// Draws the Wall, sites and traps.
    pub fn sites(&self, chart: &dyn Chart) {
        for hex in self.hexes() {
            if chart.cell(hex).and_then(|cell| cell.ground).is_some_and(|ground| ground.wall) {
                self.picture("sites/wall", hex, Vec2::ZERO, 3_f32.sqrt());
            }
            if let Some(site) = chart.landmark(hex).filter(|site| !site.is_label()) {
                if site.lit {
                    let mut glow = Mesh::default();
                    fan(&mut glow, (self.centre(hex), 0.9), self.corners(hex, 2.2), [0.0; 6], GOLD);
                    self.painter.add(glow);
                }
                self.picture(&site.art(), hex, vec2(0.0, -0.08), (1.45_f32).max(22.0 / self.radius));
            }
            if chart.trap(hex).is_some() {
                self.picture("sites/trap", hex, vec2(-0.55, 0.15), 0.6);
            }
        }
    }

    /// Letters the sites' names, over everything else.
    pub fn names(&self, chart: &dyn Chart) {
        let size = (self.radius * 0.31).round().clamp(10.0, 18.0);
        // From far off there is room for only the places with a roof.
        let fits = |site: &crate::journey::Landmark| {
            self.radius >= 16.0 || site.has(crate::content::Feature::Comfort)
        };
        for site in self.hexes().filter_map(|hex| chart.landmark(hex)).filter(fits) {
            let below = vec2(0.0, (self.radius * 0.76).max(17.0));
            for (line, words) in (0..=u8::MAX).zip(ink::name_lines(&site.name)) {
                self.letter(
                    self.centre(site.hex) + below + vec2(0.0, size * 1.1 * f32::from(line)),
                    &words,
                    &bold(size),
                    INK,
                );
            }
        }
    }

    /// Draws the way that the party had come when its journal had this many entries.
    pub fn trail(&self, trail: &Trail, entries: usize) {
        let marks: Vec<_> = self.hexes().flat_map(|hex| trail.on(hex, entries)).collect();
        let width = (self.radius * 0.07).clamp(1.5, 5.0);
        for mark in &marks {
            let to = self.centre(mark.hex);
            match mark.sign {
                Sign::Step(from) => self.arrow(self.centre(from), to, Stroke::new(width, TRAIL)),
                Sign::Meant(from) => {
                    let dots = Shape::dotted_line(&[self.centre(from), to], TRAIL, width * 3.0, width * 0.6);
                    self.painter.extend(dots);
                }
                _ => {}
            }
        }
        for mark in marks {
            match mark.sign {
                Sign::Camp => {
                    let (at, size) = (
                        self.centre(mark.hex) + vec2(0.5, 0.22) * self.radius,
                        (self.radius * 0.25).round().max(9.0),
                    );
                    self.picture("sites/camp", mark.hex, vec2(0.48, -0.18), 0.76);
                    self.letter(at + vec2(0.0, size * 0.3), &mark.day.to_string(), &bold(size), TRAIL);
                }
                Sign::Fight => self.picture("sites/fight", mark.hex, vec2(-0.45, -0.35), 0.5),
                _ => {}
            }
        }
    }

    /// Draws the way that another journey went, a little to one side of this one's.
    pub fn other_trail(&self, hexes: &[HexId]) {
        let stroke = Stroke::new((self.radius * 0.06).clamp(1.5, 4.0), theme::colour(ink::OTHER_TRAIL));
        for pair in hexes.windows(2) {
            let ends = [pair[0], pair[1]].map(|hex| self.centre(hex) + vec2(-0.1, -0.16) * self.radius);
            if self.rect.intersects(Rect::from_two_pos(ends[0], ends[1])) {
                self.painter.extend(Shape::dashed_line(
                    &ends,
                    stroke,
                    stroke.width * 4.0,
                    stroke.width * 1.5,
                ));
            }
        }
    }

    /// The party's marker. On a site it stands aside, so as not to hide it.
    pub fn party(&self, chart: &dyn Chart, at: Pos2) {
        let site = self.hex_at(at).filter(|&hex| chart.landmark(hex).is_some());
        let aside =
            site.map_or(0.0, |hex| 1.0 - (self.centre(hex).distance(at) / (0.8 * self.radius)).min(1.0));
        let size = (self.radius * (1.0 - 0.25 * aside)).max(20.0);
        let at = at + vec2(-0.55, -0.35) * self.radius * aside;
        self.painter.circle_filled(at + vec2(0.0, size * 0.05), size * 0.52, Color32::from_black_alpha(70));
        paint_picture(
            &self.painter,
            "sites/party",
            Rect::from_center_size(at, Vec2::splat(size)),
            Color32::WHITE,
        );
    }

    fn arrow(&self, from: Pos2, to: Pos2, stroke: Stroke) {
        self.painter.line_segment([from, to], stroke);
        self.painter.circle_filled(to, stroke.width / 2.0, stroke.color);
        let (tip, back) = (from.lerp(to, 0.62), (from - to).normalized() * stroke.width * 3.4);
        let head = vec![tip, tip + back - back.rot90() * 0.55, tip + back + back.rot90() * 0.55];
        self.painter.add(Shape::convex_polygon(head, stroke.color, Stroke::NONE));
    }

    /// Paints a drawing on a hex. Its offset and size are in hex radii.
    pub(super) fn picture(&self, name: &str, hex: HexId, offset: Vec2, size: f32) {
        let rect =
            Rect::from_center_size(self.centre(hex) + offset * self.radius, Vec2::splat(size * self.radius));
        paint_picture(&self.painter, name, rect, Color32::WHITE);
    }

    /// Words with a rim of paper, to be read over anything.
    pub(super) fn letter(&self, at: Pos2, words: &str, font: &FontId, colour: Color32) {
        let galley = self.painter.layout_no_wrap(words.into(), font.clone(), Color32::PLACEHOLDER);
        let corner = at - galley.size() / 2.0;
        // On a fine screen, one ring of copies would show its gaps.
        let rings = if self.painter.pixels_per_point() > 1.5 { 2 } else { 1 };
        for turn in 0..10 * rings {
            let rim = Vec2::angled(float_of(turn) * std::f32::consts::TAU / float_of(10 * rings))
                * (1.8 - 0.7 * float_of(turn % rings));
            self.painter.galley(corner + rim, galley.clone(), PAPER);
        }
        self.painter.galley(corner, galley, colour);
    }
}

/// Adds a hex whose opacity runs from its middle to each of its corners.
pub(super) fn fan(
    mesh: &mut Mesh,
    (middle, opacity): (Pos2, f32),
    corners: [Pos2; 6],
    rim: [f32; 6],
    colour: Color32,
) {
    let first = u32::try_from(mesh.vertices.len()).unwrap_or_default();
    mesh.colored_vertex(middle, theme::wash(colour, opacity));
    for (index, (corner, opacity)) in (0..).zip(corners.into_iter().zip(rim)) {
        mesh.colored_vertex(corner, theme::wash(colour, opacity));
        mesh.add_triangle(first, first + 1 + index, first + 1 + (index + 1) % 6);
    }
}

/// What a chart says of a hex, in words.
pub fn hex_summary(ui: &mut Ui, chart: &dyn Chart, rules: &Content, hex: HexId) {
    let Some(cell) = chart.cell(hex) else { return };
    let biome = cell.ground.and_then(|ground| rules.biome(ground.biome)).map(|(_, biome)| biome);
    ui.label(heading(format!("{hex} {}", biome.map_or("Unknown", |biome| &biome.title)), 13.5));
    if let Some(site) = chart.landmark(hex) {
        ui.label(text(
            format!("{} · {}{}", site.name, site.kind.title, if site.lit { ", lit" } else { "" }),
            12.5,
            CREAM,
        ));
    }
    if let (Some(ground), Some(biome)) = (cell.ground, biome) {
        let facts = [
            Some(biome.passable().map_or("Cannot be entered".into(), |density| format!("Density {density}"))),
            ground.road.any().then(|| "road".into()),
            ground.river.any().then(|| "river".into()),
            ground.wall.then(|| "the Wall".into()),
            Some(if cell.sight == Sight::Charted { "charted" } else { "seen, not charted" }.into()),
        ];
        ui.label(muted(facts.into_iter().flatten().collect::<Vec<String>>().join(" · ")));
    }
    if cell.shade != Shade::Clear {
        ui.label(text(format!("In the Shadow's {}", cell.shade), 12.0, VIOLET));
    }
    if let Some(trap) = chart.trap(hex) {
        ui.label(text(format!("Trap: {}", trap.title.to_lowercase()), 12.0, RED));
    }
}
