//! Tiled. Its XML is first put into the shape of its JSON, so that one reader serves both.

use std::{collections::BTreeMap, path::Path};

use base64::Engine;
use hexx::Vec2;
use roxmltree::Node;
use serde_json::{Map, Value};

use super::{
    json,
    survey::{Name, Survey},
    xml,
};
use crate::content::{Error, Grid, HexId, Layout, Source, source::read_at_most};

/// The bits of a tile id that are not flips and turns.
const TILE: u64 = 0x0fff_ffff;

pub(super) fn from_xml(node: Node) -> Value {
    let mut fields: Map<_, _> =
        node.attributes().map(|field| (field.name().to_owned(), field.value().into())).collect();
    for child in node.children().filter(Node::is_element) {
        let inner = || from_xml(child);
        let list = match child.tag_name().name() {
            "tileset" => "tilesets",
            "layer" | "objectgroup" | "group" => "layers",
            "object" => "objects",
            "chunk" => "chunks",
            "tile" if node.has_tag_name("tileset") => "tiles",
            "property" => "properties",
            "data" | "properties" => {
                fields.extend(inner().as_object_mut().map_or_default(std::mem::take));
                continue;
            }
            "image" => {
                fields.insert("image".into(), child.attribute("source").into());
                continue;
            }
            "polyline" | "polygon" => {
                let points = child
                    .attribute("points")
                    .unwrap_or_default()
                    .split_whitespace()
                    .filter_map(|point| point.split_once(','));
                fields.insert(
                    child.tag_name().name().into(),
                    points.map(|(x, y)| serde_json::json!({ "x": x, "y": y })).collect(),
                );
                continue;
            }
            "text" => {
                fields.insert("text".into(), serde_json::json!({ "text": child.text() }));
                continue;
            }
            _ => continue,
        };
        if let Value::Array(list) = fields.entry(list).or_insert(Value::Array(Vec::new())) {
            list.push(inner());
        }
    }
    if ["data", "chunk"].contains(&node.tag_name().name()) {
        let tiles: Vec<_> = node
            .children()
            .filter(|tile| tile.has_tag_name("tile"))
            .map(|tile| tile.attribute("gid").unwrap_or("0"))
            .collect();
        fields.insert(
            "data".into(),
            if tiles.is_empty() { node.text().into() } else { tiles.join(",").into() },
        );
    }
    fields.into()
}

/// A field that XML writes as text and JSON as a number.
fn number<T: std::str::FromStr>(value: &Value) -> Option<T> {
    value.as_str().map_or_else(|| value.to_string().parse().ok(), |text| text.trim().parse().ok())
}

fn text(value: &Value) -> Option<&str> {
    value.as_str().map(str::trim).filter(|text| !text.is_empty())
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// The first text among the properties whose names suggest terrain, however deeply a custom class holds it.
fn terrain_property(owner: &Value) -> Option<&str> {
    fn first_text(value: &Value) -> Option<&str> {
        match value {
            Value::Object(fields) if fields.contains_key("name") => {
                first_text(&value["value"]).or_else(|| first_text(&value["properties"]))
            }
            Value::Object(fields) => fields.values().find_map(first_text),
            Value::Array(items) => items.iter().find_map(first_text),
            _ => text(value)
                .filter(|text| text.contains(char::is_alphabetic) && !["true", "false"].contains(text)),
        }
    }
    ["terrain", "biome", "type", "kind", "name"].iter().find_map(|wanted| {
        let named = |property: &&Value| {
            text(&property["name"]).is_some_and(|name| name.to_lowercase().contains(wanted))
        };
        list(&owner["properties"]).iter().filter(named).find_map(first_text)
    })
}

fn class(owner: &Value) -> Option<&str> {
    text(&owner["class"]).or(text(&owner["type"])).or_else(|| terrain_property(owner))
}

struct Reader<'a> {
    map: &'a Value,
    survey: Survey,
    /// Each tileset's first id, with its name.
    tilesets: BTreeMap<u64, String>,
    names: BTreeMap<u64, Name>,
    /// How many more tiles may be unpacked.
    budget: u64,
}

pub(super) fn read(source: &Source, map: &Value) -> Result<Survey, Error> {
    let fault = |cause: String| Error::new(source.name(), cause);
    match text(&map["orientation"]) {
        Some("hexagonal") => {}
        Some(other) => {
            let grid = if other == "orthogonal" { "a square grid" } else { "an isometric grid" };
            let error = fault(format!("this Tiled map has {grid}, and Sixmile needs a hexagonal one"));
            return Err(
                error.fix("in Tiled, make a map whose orientation is Hexagonal (Staggered)".to_owned())
            );
        }
        None => return Err(fault("this is not a Tiled or Worldographer map".into())),
    }
    let survey = Survey::new(Layout::of(map["staggeraxis"] != "x", map["staggerindex"] != "even"));
    let mut reader = Reader {
        map,
        survey,
        tilesets: BTreeMap::new(),
        names: BTreeMap::new(),
        budget: 8 * u64::from(Grid::LIMIT.pow(2).unsigned_abs()),
    };
    let mut beside = BTreeMap::new();
    for tileset in list(&map["tilesets"]) {
        let own = text(&tileset["source"])
            .map(|file| &*beside.entry(file).or_insert_with(|| reader.external(source, file)));
        reader.name_tiles(number(&tileset["firstgid"]).unwrap_or(1_u32).into(), own.unwrap_or(tileset));
    }
    list(&map["layers"]).iter().try_for_each(|layer| reader.layer(layer, Vec2::ZERO)).map_err(fault)?;
    Ok(reader.survey)
}

impl Reader<'_> {
    /// A tileset in a file of its own. Without it the map still reads, with its tiles known by number.
    fn external(&mut self, map: &Source, file: &str) -> Value {
        let path = Path::new(map.name()).with_file_name("").join(file);
        let is_tileset = crate::content::disk::is_filled(&path)
            && path.extension().is_some_and(|kind| {
                ["tsx", "tsj", "json", "xml"].iter().any(|one| kind.eq_ignore_ascii_case(one))
            });
        let read = |source: Source| {
            if source.text().trim_start().starts_with('{') {
                json(&source)
            } else {
                Ok(from_xml(xml(&source)?.root_element()))
            }
        };
        is_tileset.then(|| Source::read(&path).and_then(read).ok()).flatten().unwrap_or_else(|| {
            self.survey
                .notes
                .push(format!("the tileset {file} cannot be read, so its tiles are known only by number"));
            serde_json::json!({ "name": path.file_stem().map(|stem| stem.to_string_lossy()) })
        })
    }

    fn name_tiles(&mut self, first: u64, tileset: &Value) {
        self.tilesets.insert(first, text(&tileset["name"]).unwrap_or("tile").into());
        for tile in list(&tileset["tiles"]) {
            let image = || Path::new(text(&tile["image"])?).file_stem()?.to_str();
            if let (Some(id), Some(name)) = (number::<u32>(&tile["id"]), class(tile).or_else(image)) {
                self.names.insert(first + u64::from(id), self.survey.name(name));
            }
        }
    }

    fn tile(&mut self, gid: u64) -> Name {
        *self.names.entry(gid & TILE).or_insert_with_key(|&gid| {
            let (first, tileset) =
                self.tilesets.range(..=gid).next_back().map_or((1, "tile"), |(first, name)| (*first, name));
            self.survey.name(&format!("{tileset} #{}", gid.saturating_sub(first)))
        })
    }

    /// Reads a layer, in groups that are shifted this far.
    fn layer(&mut self, layer: &Value, shift: Vec2) -> Result<(), String> {
        if is_hidden(layer) {
            self.survey
                .notes
                .push(format!("the hidden layer `{}` is left out", text(&layer["name"]).unwrap_or_default()));
            return Ok(());
        }
        let whole = (layer["chunks"].is_null()
            && !layer["data"].is_null()
            && number(&self.map["infinite"]) != Some(1))
        .then_some(layer);
        for block in list(&layer["chunks"]).iter().chain(whole) {
            let [x, y] =
                ["x", "y"].map(|key| number::<i32>(&block[key]).unwrap_or(0).clamp(-1 << 20, 1 << 20));
            let [width, height] = ["width", "height"].map(|key| number::<u16>(&block[key]).unwrap_or(0));
            let count = u64::from(width) * u64::from(height);
            self.budget = self.budget.checked_sub(count).ok_or(format!(
                "this map is too large: a map can be at most {0} by {0} hexes, in 8 layers",
                Grid::LIMIT
            ))?;
            let gids = gids(layer, &block["data"], count).map_err(|cause| {
                format!(
                    "the layer `{}` is cut off or damaged: {cause}",
                    text(&layer["name"]).unwrap_or_default()
                )
            })?;
            let hexes = Grid { first: HexId::new(x, y), ..Grid::new(width.into(), height.into()) }.hexes();
            for (hex, gid) in hexes.zip(gids).filter(|(_, gid)| u64::from(*gid) & TILE != 0) {
                let name = self.tile(gid.into());
                self.survey.mark(hex, name, true)?;
            }
        }
        let shift = shift + pair(layer, "offsetx", "offsety");
        list(&layer["objects"]).iter().try_for_each(|object| self.object(layer, object, shift))?;
        list(&layer["layers"]).iter().try_for_each(|inner| self.layer(inner, shift))
    }

    /// The hex at a point in the map's pixels.
    fn hex_at(&self, pixel: Vec2) -> HexId {
        let [width, height, side] = ["tilewidth", "tileheight", "hexsidelength"]
            .map(|key| number(&self.map[key]).unwrap_or(1.0_f32).max(1.0));
        let frame = self.survey.frame();
        let (pitch, plane) = if frame.layout.is_pointy() {
            (Vec2::new(width, height.midpoint(side)), Vec2::new(3_f32.sqrt(), 1.5))
        } else {
            (Vec2::new(width.midpoint(side), height), Vec2::new(1.5, 3_f32.sqrt()))
        };
        let corner = Grid { first: HexId::new(0, 0), cols: 2, rows: 2, ..frame }.bounds().0;
        frame.nearest(corner + (pixel - Vec2::new(width, height) / 2.0) / pitch * plane)
    }

    /// What an object stands for: its class, or else its tile.
    fn symbol(&mut self, object: &Value, gid: Option<u64>) -> Option<Name> {
        class(object).map(|class| self.survey.name(class)).or_else(|| Some(self.tile(gid?)))
    }

    fn object(&mut self, layer: &Value, object: &Value, shift: Vec2) -> Result<(), String> {
        let (at, size) = (pair(object, "x", "y") + shift, pair(object, "width", "height"));
        let label = text(&object["name"]).or(text(&object["text"]["text"]));
        let turns: Vec<_> =
            list(&object["polyline"]).iter().map(|point| self.hex_at(at + pair(point, "x", "y"))).collect();
        let gid = number::<u64>(&object["gid"]);
        // A tile object hangs from its bottom left corner, and any other from its top left.
        let middle = turns
            .get(turns.len() / 2)
            .copied()
            .unwrap_or_else(|| self.hex_at(at + size / 2.0 - Vec2::Y * gid.map_or(0.0, |_| size.y)));
        if is_hidden(object) {
            let name = self.symbol(object, gid);
            self.survey
                .secrets
                .extend(turns.is_empty().then(|| (middle, name, label.unwrap_or_default().into())));
            return Ok(());
        }
        if !turns.is_empty() {
            let name =
                self.survey.name(class(object).or(label).or(text(&layer["name"])).unwrap_or("(a path)"));
            self.survey.paths.push((name, turns));
        } else if let Some(name) = self.symbol(object, gid) {
            self.survey.mark(middle, name, false)?;
        }
        self.survey.labels.extend(label.map(|label| (middle, label.to_owned())));
        Ok(())
    }
}

fn is_hidden(part: &Value) -> bool {
    part["visible"] == false || part["visible"] == "0"
}

fn pair(owner: &Value, x: &str, y: &str) -> Vec2 {
    [x, y].map(|key| number(&owner[key]).filter(|n: &f32| n.is_finite()).unwrap_or(0.0)).into()
}

/// A block's tile ids, of which there must be `count`.
fn gids(layer: &Value, data: &Value, count: u64) -> Result<Vec<u32>, String> {
    let gids: Option<Vec<u32>> = match data {
        Value::Array(gids) => gids.iter().map(|gid| gid.as_u64()?.try_into().ok()).collect(),
        Value::String(text) if layer["encoding"] == "base64" => {
            let packed = base64::prelude::BASE64_STANDARD
                .decode(text.split_whitespace().collect::<String>())
                .map_err(|error| error.to_string())?;
            let reader: Box<dyn std::io::Read> = match layer["compression"].as_str().unwrap_or_default() {
                "" => Box::new(&*packed),
                "zlib" => Box::new(flate2::read::ZlibDecoder::new(&*packed)),
                "gzip" => Box::new(flate2::read::GzDecoder::new(&*packed)),
                "zstd" => Box::new(
                    ruzstd::decoding::StreamingDecoder::new(&*packed).map_err(|error| error.to_string())?,
                ),
                other => return Err(format!("`{other}` is not a compression that Tiled writes")),
            };
            let bytes = read_at_most(reader, 4 * count)
                .map_err(|_| format!("it does not unpack to {count} tiles"))?;
            Some(bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect())
        }
        _ => data
            .as_str()
            .unwrap_or_default()
            .split(',')
            .map(str::trim)
            .filter(|gid| !gid.is_empty())
            .map(|gid| gid.parse().ok())
            .collect(),
    };
    match gids {
        Some(gids) if gids.len() as u64 == count => Ok(gids),
        Some(gids) => Err(format!("it has {} tiles, and should have {count}", gids.len())),
        None => Err("a tile in it is not a number".into()),
    }
}
