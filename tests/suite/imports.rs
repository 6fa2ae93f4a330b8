//! Maps from Text Mapper, Tiled and Worldographer.

use std::io::Write;

use base64::{Engine, prelude::BASE64_STANDARD};
use serde_json::json;
use sixmile::content::{HexId, Scenario};

use crate::support::{
    Scratch, hex, is,
    maps::{TEXT_MAPPER, gzip, import, imported, layer, tiled, worldographer},
    says,
};

const FLAT: &str = r#"staggeraxis="x" staggerindex="odd""#;
const CSV: &str = r#"encoding="csv""#;

/// Each hex on the map with its biome.
fn biomes(scenario: &Scenario) -> Vec<String> {
    let id = |place: u8| scenario.content.biomes.get_index(place.into()).unwrap().0;
    let ground = scenario.level.ground.iter();
    ground.filter_map(|(hex, ground)| Some(format!("{hex} {}", id(ground.as_ref()?.biome.0)))).collect()
}

fn roads(scenario: &Scenario) -> Vec<HexId> {
    let ground = scenario.level.ground.iter();
    ground.filter(|(_, ground)| ground.is_some_and(|ground| ground.road.any())).map(|(hex, _)| hex).collect()
}

#[test]
fn hexes_that_touch_in_tiled_are_neighbours_under_every_stagger_and_size() {
    for (axis, index) in [("x", "odd"), ("x", "even"), ("y", "odd"), ("y", "even")] {
        // Where Tiled draws a tile, with lines 0.866 apart and tiles 1 apart along them.
        let drawn = |hex: HexId| {
            let (line, along) = if axis == "x" { (hex.col, hex.row) } else { (hex.row, hex.col) };
            let shifted = (line % 2 == 1) == (index == "odd");
            [f64::from(line) * 0.866, f64::from(along) + if shifted { 0.5 } else { 0.0 }]
        };
        for (width, height) in [(4, 4), (5, 4), (4, 5), (5, 5)] {
            let tiles = layer(width, height, CSV, &"1,".repeat(width * height));
            let map = imported(tiled(&format!(r#"staggeraxis="{axis}" staggerindex="{index}""#), &tiles));
            let grid = map.level.ground.grid();
            is!((grid.area(), grid.layout.is_pointy()), (width * height, axis == "y"));
            for (one, other) in grid.hexes().flat_map(|one| grid.hexes().map(move |other| (one, other))) {
                let ([x, y], [u, v]) = (drawn(one), drawn(other));
                let touch = ((x - u).hypot(y - v) - 1.0).abs() < 0.01;
                assert_eq!(
                    grid.neighbours(one).any(|next| next == other),
                    touch,
                    "{axis} {index} {one} {other}"
                );
            }
        }
    }
}

#[test]
fn every_tiled_encoding_reads_the_same_and_a_turned_tile_keeps_its_terrain() {
    // The second tile is turned 120°, and the third flipped both ways.
    let gids: [u32; 4] = [1, 0x1000_0002, 0xc000_0003, 0];
    let bytes: Vec<_> = gids.iter().flat_map(|gid| gid.to_le_bytes()).collect();
    let mut zlib = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    zlib.write_all(&bytes).unwrap();
    let zstd = ruzstd::encoding::compress_to_vec(&bytes[..], ruzstd::encoding::CompressionLevel::Fastest);
    let packed = [("gzip", gzip(&bytes)), ("zlib", zlib.finish().unwrap()), ("zstd", zstd), ("", bytes)];
    let packed = packed.map(|(name, bytes)| {
        layer(2, 2, &format!(r#"encoding="base64" compression="{name}""#), &BASE64_STANDARD.encode(bytes))
    });
    let plain = [
        layer(2, 2, CSV, &gids.map(|gid| gid.to_string()).join(",\n")),
        layer(2, 2, "", &gids.map(|gid| format!(r#"<tile gid="{gid}"/>"#)).concat()),
    ];
    let tiles =
        ["Grass", "Forest", "Water"].iter().zip(0..).map(|(name, id)| json!({ "id": id, "type": name }));
    let json = json!({
        "orientation": "hexagonal", "staggeraxis": "x", "staggerindex": "odd",
        "tilesets": [{ "firstgid": 1, "tiles": tiles.collect::<Vec<_>>() }],
        "layers": [{ "width": 2, "height": 2, "data": gids }],
    });
    for map in packed.iter().chain(&plain).map(|layer| tiled(FLAT, layer)).chain([json.to_string()]) {
        assert_eq!(biomes(&imported(&map)), ["0000 plains", "0100 forest", "0001 water"], "{map}");
    }
}

#[test]
fn chunks_at_negative_positions_keep_their_numbers_and_neighbours() {
    let chunks = r#"<chunk x="-2" y="-1" width="2" height="1">0,2</chunk><chunk x="0" y="0" width="1" height="1">1</chunk>"#;
    let map = imported(tiled(&format!(r#"{FLAT} infinite="1""#), &layer(4, 4, CSV, chunks)));
    assert_eq!(biomes(&map), [format!("{} forest", HexId::new(-1, -1)), "0000 plains".into()]);
    is!(map.level.ground.grid().distance(HexId::new(-1, -1), hex("0000")), 1);
}

#[test]
fn an_external_tileset_names_its_tiles_and_a_missing_one_is_told_of() {
    let map =
        tiled(FLAT, &format!(r#"<tileset firstgid="9" source="more.tsx"/>{}"#, layer(2, 1, CSV, "1,9")));
    let here = Scratch::new();
    let alone = here.write("map.tmx", map).json("check map.tmx");
    is!(alone["biomes"], { "plains": 1, "unknown": 1 });
    says(&alone["warnings"], &["more.tsx cannot be read", "`more #0` (1)"]);
    here.write(
        "more.tsx",
        r#"<tileset name="more"><tile id="0"><image source="art/bog.png"/></tile></tileset>"#,
    );
    is!(here.json("check map.tmx")["biomes"], { "plains": 1, "swamp": 1 });
}

#[test]
fn text_mapper_keeps_terrain_towns_roads_and_rivers() {
    let map = imported(TEXT_MAPPER);
    is!(
        biomes(&map),
        ["0101 forest", "0201 plains", "0301 swamp", "0102 hills", "0202 water", "0302 mountain"]
    );
    is!(
        (&map.level.sites[0].name, map.level.start, roads(&map)),
        ["Alder Ford", "0201", ["0101", "0201", "0301"]]
    );
    assert!(map.level.ground.get(hex("0302")).unwrap().unwrap().river.any());
    assert!(!map.level.goal.can_be_won());
}

#[test]
fn negative_and_dotted_coordinates_and_paths_that_leave_the_map_are_read() {
    let map = imported("-01-01 forest\n00-01 hills\n1.-1 swamp\n-5.-1--1.-1-0.-1-0.-9 road");
    let at = |col| HexId::new(col, -1);
    assert_eq!(
        biomes(&map),
        [format!("{} forest", at(-1)), format!("{} hills", at(0)), format!("{} swamp", at(1))]
    );
    assert_eq!(roads(&map), [at(-1), at(0)]);
    is!(biomes(&imported("120.7 desert")), [format!("{} desert", HexId::new(120, 7))]);
}

#[test]
fn a_map_as_people_save_it_reads_the_same() {
    let clean = import(TEXT_MAPPER).unwrap();
    for typed in [
        format!("\u{feff}{}", TEXT_MAPPER.replace('\n', "\r\n")),
        TEXT_MAPPER.to_uppercase().replace("ALDER FORD", "Alder Ford"),
        TEXT_MAPPER.replace(' ', "\t").replace('\n', "  \n\n "),
        TEXT_MAPPER.replace(" \"", " “").replace('"', "”"),
        format!("The Alder Valley\n{TEXT_MAPPER}"),
    ] {
        let read = import(&typed).unwrap();
        assert_eq!((read.level.text(), read.warnings()), (clean.level.text(), Vec::new()), "{typed}");
    }
}

#[test]
fn worldographer_is_read_in_both_formats_and_either_way_up() {
    for (version, orientation) in [("1.0", "COLUMNS"), ("1.1", "COLUMNS"), ("1.1", "ROWS")] {
        let text = format!("\u{feff}{}", worldographer(version, orientation));
        let map = imported(gzip(&text.encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<_>>()));
        is!(biomes(&map), ["0000 plains", "0100 plains", "0001 forest"]);
        is!((&map.level.sites[0].name, map.level.sites[0].hex), ["Alder", "0000"]);
        is!(map.level.ground.grid().layout.is_pointy(), orientation == "ROWS");
        assert!(roads(&map).contains(&hex("0000")));
    }
}

#[test]
fn a_map_that_cannot_be_read_says_why() {
    let sound = tiled(FLAT, &layer(2, 1, CSV, "1,2"));
    let bomb = BASE64_STANDARD.encode(gzip(&vec![1; 1 << 20]));
    let packed = gzip(worldographer("1.0", "COLUMNS").as_bytes());
    for (bytes, why) in [
        (sound.replace("hexagonal", "orthogonal").into_bytes(), "a square grid"),
        (sound[..sound.len() - 20].into(), "cut off before its end"),
        (r#"{"orientation": "hexa"#.into(), "cut off before its end"),
        (packed[..packed.len() / 2].into(), "cut off"),
        (tiled(FLAT, &layer(2, 2, CSV, "1,2")).into(), "it has 2 tiles, and should have 4"),
        (
            tiled(FLAT, &layer(2, 2, r#"encoding="base64" compression="gzip""#, &bomb)).into(),
            "does not unpack to 4",
        ),
        (tiled(FLAT, &layer(60_000, 60_000, CSV, "1")).into(), "too large"),
        (format!("{}{}", "<a>".repeat(100_000), "</a>".repeat(100_000)).into(), "nested"),
        ("1.1 forest\n9000.1 forest".into(), "at most 2000 by 2000"),
        (
            format!("0101 forest\n{}", "-9999.-9999-9999.9999 road \"Far\"\n".repeat(2000)).into(),
            "paths can be at most",
        ),
        ("Dear diary".into(), "neither a level nor a map"),
    ] {
        says(import(bytes).unwrap_err(), &[why]);
    }
}

#[test]
fn an_unknown_name_is_walkable_and_counted_until_a_legend_gives_its_meaning() {
    let here = Scratch::new();
    here.write("map.txt", "0101 grass\n0102 gloam\n0103 gloam").write("orders", "march 0102");
    says(here.run("check map.txt").err, &["`gloam` (2) matches nothing"]);
    says(here.ok("run map.txt --orders orders"), &["0102"]);
    here.write("legend", "\u{feff}# Mine\r\n\"GLOAM\" = Swamp\r\n");
    is!(here.json("check map.txt --legend legend")["biomes"], { "plains": 1, "swamp": 2 });
    here.write("legend", "gloam = swomp").fails("check map.txt --legend legend", &["legend:1", "`swamp`"]);
}

#[test]
fn import_and_generate_replace_no_file_without_force() {
    let here = Scratch::new();
    for command in ["import map.txt -o mine.toml", "generate --size 12x8 -o mine.toml"] {
        here.write("map.txt", TEXT_MAPPER).write("mine.toml", "# A week's work").fails(command, &["--force"]);
        assert_eq!(here.read("mine.toml"), "# A week's work");
        here.ok(&format!("{command} --force"));
        here.ok("check mine.toml");
    }
    here.fails("import map.txt -o map.txt --force", &["cannot be written over the map"]);
}

fn sites(map: &Scenario) -> Vec<(String, HexId, bool)> {
    map.level.sites.iter().map(|site| (site.name.to_string(), site.hex, site.hidden)).collect()
}

#[test]
fn what_is_for_the_game_master_only_is_hidden_and_never_named_on_a_public_place() {
    let label =
        |x, y| format!(r#"<label isGMOnly="true"><location viewLevel="WORLD" x="{x}" y="{y}"/>Cult</label>"#);
    let labels = format!("<labels>{}{}</labels><shapes>", label(150, 150), label(150, 450));
    let text = worldographer("1.0", "COLUMNS").replace("utf-16", "utf-8");
    let map = imported(gzip(text.replace("<shapes>", &labels).as_bytes()));
    is!(sites(&map), [["Alder", "0000", false], ["Cult", "0001", true]]);
    let map = imported(gzip(text.replace("<feature ", r#"<feature isGMOnly="true" "#).as_bytes()));
    is!(sites(&map), [["Alder", "0000", true]]);
}

#[test]
fn tiled_objects_are_shifted_with_their_group_and_hidden_ones_stay_hidden() {
    let objects = r#"<group offsetx="48"><objectgroup><object name="Keep" class="town" x="16" y="16"/>
        <object name="Lair" class="ruin" x="-32" y="16" visible="0"/></objectgroup></group>"#;
    let map = imported(tiled(FLAT, &(layer(3, 1, CSV, "1,1,1") + objects)));
    is!(sites(&map), [["Keep", "0200", false], ["Lair", "0000", true]]);
}
