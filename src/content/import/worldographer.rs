//! Worldographer, 2017 and 2025: columns of terrain indexes, with features, labels and paths placed in pixels.

use std::collections::BTreeMap;

use hexx::Vec2;
use roxmltree::Node;

use super::{attribute, survey::Survey};
use crate::content::{Error, HexId, Layout, Source};

/// A hex is this many pixels each way, whichever way up it is.
const HEX: f32 = 300.0;

fn children<'a>(node: Node<'a, 'a>, tag: &'static str) -> impl Iterator<Item = Node<'a, 'a>> {
    node.children().filter(move |child| child.has_tag_name(tag))
}

fn words(label: Node) -> String {
    label.children().filter(Node::is_text).filter_map(|text| text.text()).collect()
}

pub(super) fn read<'a>(source: &Source, map: Node<'a, 'a>) -> Result<Survey, Error> {
    let fault = |cause: String| Error::new(source.name(), cause);
    let pointy = match map.attribute("hexOrientation") {
        Some("COLUMNS") => false,
        Some("ROWS") => true,
        _ => return Err(fault("this Worldographer map has a square grid, and Sixmile needs hexes".into())),
    };
    let numbered = |name| {
        children(map, "gridandnumbering").find_map(|node| attribute::<i16>(node, name)).map_or(0, i32::from)
    };
    let first = HexId::new(numbered("numberFirstCol"), numbered("numberFirstRow"));
    // The second line is the one that is shifted, whatever number it has.
    let mut survey = Survey::new(Layout::of(pointy, if pointy { first.row } else { first.col } % 2 == 0));

    let legend: Vec<_> = children(map, "terrainmap")
        .filter_map(|node| node.text())
        .flat_map(|text| text.trim().split('\t'))
        .collect();
    let terrains: BTreeMap<_, _> =
        legend.as_chunks().0.iter().map(|[name, number]| (number.trim(), survey.name(name))).collect();
    let tiles = children(map, "tiles").next().ok_or_else(|| fault("this map has no tiles".into()))?;
    let size = ["tilesWide", "tilesHigh"].map(|name| attribute::<usize>(tiles, name));
    let short = || fault("this map is cut off or damaged: it has fewer hexes than it says".into());
    if Some(children(tiles, "tilerow").count()) < size[0] {
        return Err(short());
    }
    for (col, column) in (first.col..).zip(children(tiles, "tilerow")) {
        let indexes =
            || column.text().unwrap_or_default().lines().filter_map(|line| line.split_whitespace().next());
        if Some(indexes().count()) < size[1] {
            return Err(short());
        }
        for (row, index) in (first.row..).zip(indexes()) {
            let name =
                terrains.get(index).copied().unwrap_or_else(|| survey.name(&format!("terrain #{index}")));
            survey.mark(HexId::new(col, row), name, true).map_err(fault)?;
        }
    }

    let (frame, level) = (survey.frame(), tiles.attribute("viewLevel"));
    let size = frame.hex_size();
    let hex = |node: Node| {
        let pixel = Vec2::new(attribute(node, "x")?, attribute(node, "y")?);
        Some(frame.nearest(frame.centre(first) + (pixel / HEX - 0.5) * size))
    };
    let place = |node| children(node, "location").find(|at| at.attribute("viewLevel") == level).and_then(hex);
    let all = |list, tag| children(map, list).flat_map(move |list| children(list, tag));
    for node in all("features", "feature").chain(all("labels", "label")) {
        let Some(at) = place(node) else { continue };
        let (name, caption) = (
            node.attribute("type").map(|kind| survey.name(kind)),
            children(node, "label").next().unwrap_or(node),
        );
        let secret = |node: Node| node.attribute("isGMOnly") == Some("true");
        if secret(node) {
            survey.secrets.push((at, name, words(caption)));
            continue;
        }
        name.into_iter().try_for_each(|name| survey.mark(at, name, false)).map_err(fault)?;
        if secret(caption) {
            survey.secrets.push((at, None, words(caption)));
        } else {
            survey.labels.push((at, words(caption)));
        }
    }
    for shape in all("shapes", "shape").filter(|shape| shape.attribute("type") == Some("Path")) {
        let name = survey.name(&path_name(shape));
        let mut turns = Vec::new();
        for point in children(shape, "p") {
            if point.attribute("type") == Some("m") && !turns.is_empty() {
                survey.paths.push((name, std::mem::take(&mut turns)));
            }
            turns.extend(hex(point));
        }
        survey.paths.push((name, turns));
    }
    Ok(survey)
}

/// A path is known by its tags or its texture or, with neither, by its colour.
fn path_name(shape: Node) -> String {
    let named = ["tags", "strokeTexture"]
        .into_iter()
        .filter_map(|name| shape.attribute(name))
        .find(|name| !["", "null"].contains(&name.trim()));
    named.map_or_else(
        || {
            let parts = shape
                .attribute("strokeColor")
                .unwrap_or_default()
                .split(',')
                .take(3)
                .flat_map(str::parse::<f32>);
            format!(
                "line # {}",
                parts.map(|part| format!("{:.0}", part * 255.0)).collect::<Vec<_>>().join(" ")
            )
        },
        String::from,
    )
}
