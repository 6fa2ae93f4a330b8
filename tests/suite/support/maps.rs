//! Maps as other programs write them.

use std::{io::Write, path::Path};

use flate2::{Compression, write::GzEncoder};
use sixmile::{
    content::{Error, Import, Legend, Recipe, Scenario},
    rules::{Expedition, Game},
};

pub const TEXT_MAPPER: &str = "0101 forest\n0102 green hills\n0201 grass town \"Alder Ford\"\n0202 water\n\
    0301 swamp\n0302 mountain\n0101-0201-0301 road\n0102-0302 river\n";

/// A Tiled map in XML, whose tiles 1 to 3 are grass, forest and water.
pub fn tiled(attributes: &str, layers: &str) -> String {
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<map orientation="hexagonal" tilewidth="32" tileheight="32" hexsidelength="16" {attributes}>
 <tileset firstgid="1" name="land"><tile id="0" class="Grass"/><tile id="1" type="Forest"/><tile id="2" class="Water"/></tileset>
 {layers}
</map>"#
    )
}

pub fn layer(width: usize, height: usize, attributes: &str, data: &str) -> String {
    format!(
        r#"<layer name="ground" width="{width}" height="{height}"><data {attributes}>{data}</data></layer>"#
    )
}

/// A Worldographer map of two columns, with a town and a road, in a version of XML.
pub fn worldographer(version: &str, orientation: &str) -> String {
    let at = |x, y| format!(r#"<location viewLevel="WORLD" x="{x}" y="{y}"/>"#);
    format!(
        r#"<?xml version='{version}' encoding='utf-16'?>
<map hexOrientation="{orientation}">
<terrainmap>Blank\t0\tFlat Farmland\t1\tForest Evergreen\t2</terrainmap>
<tiles viewLevel="WORLD" tilesWide="2" tilesHigh="2">
<tilerow>\n1\t0\tZ\n2\t0\tZ\n</tilerow><tilerow>\n1\t0\tZ\n0\t0\tZ\n</tilerow>
</tiles>
<features><feature type="Settlement Village">{0}<label>{0}Alder</label></feature></features>
<shapes><shape type="Path" tags="road"><p type="m" x="150" y="150"/><p x="375" y="290"/></shape></shapes>
</map>"#,
        at(150, 150)
    )
    .replace("\\t", "\t")
    .replace("\\n", "\n")
}

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packer = GzEncoder::new(Vec::new(), Compression::fast());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

pub fn import(bytes: impl AsRef<[u8]>) -> Result<Import, Error> {
    Import::read(Path::new("map"), bytes.as_ref(), &Legend::default(), &Recipe::default())
}

#[track_caller]
pub fn imported(bytes: impl AsRef<[u8]>) -> Scenario {
    Recipe::of(import(bytes).unwrap().level).load(Game::default().manifest()).unwrap()
}
