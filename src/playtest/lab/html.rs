//! The report as one HTML page that needs nothing else.

use hexx::Vec2;

use super::{Dusk, DuskFigure, Estimate, Heat, Report, real};
use crate::{
    art::{TILE_RADIUS as R, ink},
    content::{HexId, shipped_asset},
    journey::export::{table::Table, text::markup},
};

/// The room that a chart's marks have, and the most variants that one shows.
const WIDTH: f64 = 400.0;
const HEIGHT: f64 = 150.0;
const SHOWN: usize = 24;
/// The most hexes of ground that are drawn under a heat map.
const GROUND: usize = 40_000;

fn table(heading: &str, table: &Table) -> String {
    let row = |tag: &str, cells: &mut dyn Iterator<Item = &str>| {
        format!(
            "<tr>{}</tr>\n",
            cells.map(|cell| format!("<{tag}>{}</{tag}>", markup(cell))).collect::<Vec<_>>().concat()
        )
    };
    let rows: String =
        table.rows.iter().map(|cells| row("td", &mut cells.iter().map(String::as_str))).collect();
    format!(
        "<section><h2>{heading}</h2><table>{}{rows}</table></section>\n",
        row("th", &mut table.headings.iter().copied())
    )
}

/// Axes for days from 1 to `last` and figures from 0 to `top`.
struct Axes {
    last: i32,
    top: f64,
    step: f64,
}

impl Axes {
    fn new(last: i32, most: f64) -> Self {
        let power = 10_f64.powf((most.max(0.01) / 4.0).log10().floor());
        let step = [1.0, 2.0, 5.0]
            .into_iter()
            .map(|digit| digit * power)
            .find(|step| step * 4.0 >= most)
            .unwrap_or(10.0 * power);
        Self { last, top: step * (most / step).ceil().max(1.0), step }
    }

    fn x(&self, day: i32) -> f64 {
        WIDTH * (real(day) - 0.5) / real(self.last)
    }

    fn y(&self, figure: f64) -> f64 {
        HEIGHT * (1.0 - (figure / self.top).clamp(0.0, 1.0))
    }

    fn figure(&self, caption: &str, marks: &str) -> String {
        let levels = (0..=4).map(|line| real(line) * self.step).filter(|&level| level <= self.top * 1.001).map(|level| {
            let (y, label) = (self.y(level), (level * 1000.0).round() / 1000.0);
            format!(r#"<path class="grid" d="M0 {y:.1}H{WIDTH}"/><text x="-6" y="{:.1}" text-anchor="end">{label}</text>"#, y + 4.0)
        });
        let every =
            [1, 2, 5, 10, 50, 100, 500].into_iter().find(|every| self.last / every <= 10).unwrap_or(10_000);
        let days = (1..=self.last / every).map(|tick| {
            format!(
                r#"<text x="{:.1}" y="168" text-anchor="middle">{}</text>"#,
                self.x(tick * every),
                tick * every
            )
        });
        let axes: String = levels.chain(days).collect();
        format!(
            r#"<figure><figcaption>{caption}</figcaption><svg viewBox="-44 -10 456 186" role="img" aria-label="{caption}">{axes}{marks}</svg></figure>"#
        )
    }
}

impl Report<'_> {
    /// The page, with the command that reproduces it.
    pub fn html(&self, command: &str) -> String {
        let fill = |name: &str| match name {
            "title" => markup(&self.title()),
            "summary" => markup(&self.summary()),
            "command" => markup(command),
            "variants" => self.conclusion().map_or_default(|conclusion| {
                format!(
                    "{}<p>{conclusion}</p>{}",
                    table("On the same seeds", &self.variants()),
                    self.changes()
                )
            }),
            "charts" => [self.endings()]
                .into_iter()
                .chain(Dusk::FIGURES.map(|(name, figure)| self.by_day(name, figure)))
                .collect(),
            "maps" => self.heat_maps(),
            "tables" => self.tables().iter().map(|(heading, rows)| table(heading, rows)).collect(),
            _ => {
                let lists = self.never_fired().into_iter().map(|(section, ids)| {
                    format!(
                        "<p><b>{section}:</b> {}</p>",
                        if ids.is_empty() { "none".into() } else { markup(&ids.join(", ")) }
                    )
                });
                lists.collect::<Vec<_>>().concat()
            }
        };
        crate::journey::export::text::fill(shipped_asset("export/report.html").unwrap_or_default(), fill)
    }

    /// Each variant's change in wins, as a dot on its interval.
    fn changes(&self) -> String {
        let changes: Vec<_> = self
            .compared()
            .iter()
            .take(SHOWN)
            .map(|(variant, _, contrast)| (variant.name(), contrast.wins()))
            .collect();
        let reach = changes.iter().map(|(_, change)| change.high.max(-change.low)).fold(0.01, f64::max);
        let x = |change: f64| 690.0 + 230.0 * change / reach;
        let rows = (1..).zip(&changes).map(|(row, (name, change))| {
            let (y, [low, value, high]) = (row * 22, [change.low, change.value, change.high].map(x));
            format!(
                r#"<text x="440" y="{}" text-anchor="end">{}</text><path class="line" d="M{low:.1} {y}H{high:.1}"/><circle class="won" cx="{value:.1}" cy="{y}" r="4"/>"#,
                y + 4,
                markup(name),
            )
        });
        let (rows, foot) = (rows.collect::<String>(), changes.len() * 22 + 14);
        let ticks = [-reach, 0.0, reach].map(|tick| {
            format!(r#"<path class="grid" d="M{0:.0} 8V{foot}"/><text x="{0:.0}" y="{1}" text-anchor="middle">{2:+.1}</text>"#, x(tick), foot + 16, tick * 100.0)
        });
        format!(
            r#"<figure><figcaption>Change in games won, in points</figcaption><svg viewBox="0 0 960 {}">{}{rows}</svg></figure>"#,
            foot + 24,
            ticks.concat()
        )
    }

    fn endings(&self) -> String {
        let (days, split) =
            (self.tally().games_by(|run| run.days), self.tally().games_by(|run| (run.days, run.won())));
        let axes = Axes::new(
            days.keys().copied().max().unwrap_or(1),
            real(days.values().copied().max().unwrap_or(1)),
        );
        let width = 0.8 * WIDTH / real(axes.last);
        let bars = split.iter().map(|(&(day, won), &games)| {
            let (top, class) = (axes.y(real(if won { games } else { days[&day] })), if won { "won" } else { "lost" });
            let (left, height) = (axes.x(day) - width / 2.0, HEIGHT - axes.y(real(games)));
            format!(r#"<rect class="{class}" x="{left:.1}" y="{top:.1}" width="{width:.1}" height="{height:.1}"><title>Day {day}: {games} {class}</title></rect>"#)
        });
        axes.figure("Games won (solid) and not (hollow), by last day", &bars.collect::<String>())
    }

    fn by_day(&self, name: &str, figure: DuskFigure) -> String {
        let means: Vec<_> = self.tally().dusks.iter().map(|(&day, dusk)| (day, figure(dusk))).collect();
        let axes = Axes::new(
            means.last().map_or(1, |(day, _)| *day),
            means.iter().map(|(_, mean)| mean.value).fold(0.0, f64::max),
        );
        let line = |part: fn(&Estimate) -> f64| -> Vec<_> {
            means.iter().map(|(day, mean)| format!("{:.1},{:.1}", axes.x(*day), axes.y(part(mean)))).collect()
        };
        let band: Vec<_> =
            line(|mean| mean.high).into_iter().chain(line(|mean| mean.low).into_iter().rev()).collect();
        let marks = format!(
            r#"<polygon class="band" points="{}"/><polyline class="line" points="{}"/>"#,
            band.join(" "),
            line(|mean| mean.value).join(" ")
        );
        axes.figure(&format!("{name} of one person at camp, by day"), &marks)
    }

    fn heat_maps(&self) -> String {
        let scenario = &self.experiment.subject().scenario;
        let (level, grid) = (&scenario.level, scenario.level.ground.grid());
        let touched = self.tally().heat.keys().map(|&(_, hex)| grid.centre(hex));
        let start = grid.centre(level.start);
        let (low, high) =
            touched.fold((start, start), |(low, high): (Vec2, Vec2), at| (low.min(at), high.max(at)));
        let (low, high) = ((low - 3.0).max(grid.bounds().0 - 1.0), (high + 3.0).min(grid.bounds().1 + 1.0));
        let at = |hex: HexId| (grid.centre(hex) * R).round();
        let ground = grid.hexes_between(low, high).take(GROUND).filter_map(|hex| {
            let (_, biome) = scenario.content.biome((*level.ground.get(hex)?)?.biome)?;
            Some(format!(
                r##"<use href="#hex" x="{}" y="{}" fill="{}"/>"##,
                at(hex).x,
                at(hex).y,
                biome.colour
            ))
        });
        let size = (high.x - low.x) * R / 60.0;
        let names = level.sites.iter().filter(|site| site.known || site.hex == level.start).map(|site| {
            format!(r#"<text class="site" x="{}" y="{}" style="font-size:{size:.0}px;stroke-width:{:.0}">{}</text>"#, at(site.hex).x, at(site.hex).y + R * 1.3, size / 4.0, markup(&site.name))
        });
        let (ground, names): (String, String) = (ground.collect(), names.collect());
        let stock = format!(
            r#"<svg width="0" height="0" style="position:absolute"><defs><path id="hex" d="{}" transform="rotate({})"/><g id="ground" opacity=".7">{ground}</g><g id="names">{names}</g></defs></svg>"#,
            ink::outline(0.97),
            grid.layout.turn()
        );
        let view =
            [low, high - low].map(|corner| format!("{:.0} {:.0}", corner.x * R, corner.y * R)).join(" ");
        let maps = Heat::ALL.iter().map(|&heat| {
            let dots = self.tally().heat_map(heat).map(|(hex, count, share)| {
                let radius = f64::from(R) * (0.12 + 0.73 * share.sqrt());
                format!(r#"<circle class="heat" cx="{}" cy="{}" r="{radius:.0}"><title>{hex}: {count}</title></circle>"#, at(hex).x, at(hex).y)
            });
            let (dots, most) = (dots.collect::<String>(), self.tally().heat_map(heat).map(|(_, count, _)| count).max());
            let key = most.map_or("nowhere".into(), |most| format!("the largest dot is {most}"));
            format!(r##"<figure><figcaption>Where parties {heat}: {key}</figcaption><svg class="map" viewBox="{view}"><use href="#ground"/>{dots}<use href="#names" pointer-events="none"/></svg></figure>"##)
        });
        [stock].into_iter().chain(maps).collect()
    }
}
