//! One HTML page that replays a journey, and needs nothing else.

use serde_json::json;

use super::{Excerpt, map::Plate, text::markup};
use crate::{
    content::{Error, shipped_asset},
    journey::{DaySummary, View, Vitals},
    rules::{Entry, Event},
};

pub(super) fn write(excerpt: &Excerpt) -> Result<String, Error> {
    let (journey, plate) = (excerpt.journey, Plate::of(excerpt, true)?);
    let row = |who: &Vitals| {
        let ranks = (excerpt.view == View::Referee).then_some(who.ranks);
        let numbers =
            [who.stamina, who.health, who.injuries].into_iter().chain(ranks).map(|number| json!(number));
        [json!(who.name)].into_iter().chain(numbers).collect::<Vec<_>>()
    };
    let frames = journey.frames()[excerpt.frames()].iter().map(|frame| {
        let party: Vec<_> = frame.party.iter().filter(|_| !journey.save.record.told).map(row).collect();
        let at = plate.place(frame.hex).round().as_ivec2().to_array();
        json!({ "day": frame.day, "time": frame.clock.time_of_day(), "at": at, "party": party })
    });
    let data = json!({ "first": excerpt.frames().start, "frames": frames.collect::<Vec<_>>() });
    let (map, days) = (plate.svg(), excerpt.days.iter().map(|day| section(excerpt, day)).collect());

    let fill = |name: &str| match name {
        "title" => markup(&journey.save.level),
        "data" => html_escape::encode_single_quoted_attribute(&data.to_string()).into_owned(),
        "ranks" if excerpt.view == View::Referee => "<th>Corruption</th>".into(),
        "map" => map.clone(),
        "days" => String::clone(&days),
        _ => String::new(),
    };
    Ok(super::text::fill(shipped_asset("export/replay.html").unwrap_or_default(), fill))
}

fn section(excerpt: &Excerpt, day: &DaySummary) -> String {
    let entries = day.entries.clone().zip(&excerpt.journey.save.journal[day.entries.clone()]);
    let shown = entries
        .filter(|(_, entry)| entry.event != Event::Woke && (excerpt.view == View::Referee || !entry.secret));
    let lines = shown.map(|(index, entry)| paragraph(entry, excerpt.frame_of(index).min(day.frames.end - 1)));
    let opening = format!(
        r#"<section data-from="{}" data-to="{}"><h2>Day {}</h2>"#,
        day.frames.start, day.frames.end, day.day
    );
    [opening].into_iter().chain(lines).chain(["</section>".into()]).collect::<Vec<_>>().join("\n")
}

fn paragraph(entry: &Entry, frame: usize) -> String {
    let prose = entry.prose();
    let (tone, secret) =
        (format!("{:?}", prose.tone).to_lowercase(), if entry.secret { "Secret: " } else { "" });
    let heading = prose.heading.map_or_default(|heading| format!("<b>{}</b>", markup(&heading)));
    let luck = entry.luck().map_or_default(|luck| format!(" <small>{}</small>", markup(&luck)));
    format!(r#"<p class="{tone}" data-from="{frame}">{heading}{secret}{}{luck}</p>"#, markup(&prose.body))
}
