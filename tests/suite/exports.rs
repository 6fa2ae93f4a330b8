//! Exports: what they hold, what they leave out, and that people's words stay words.

use resvg::usvg::roxmltree::Document;
use sixmile::{
    content::{Recipe, Source},
    journey::{
        self, Journey, View,
        export::{Excerpt, Format},
        notes,
    },
    playtest::BotName,
};

use crate::support::{Ground, Scratch, ground, is, journey_of, played, says};

const TEXTS: [Format; 4] = [Format::Svg, Format::Html, Format::Markdown, Format::Csv];

fn text(journey: &Journey, view: View, format: Format) -> String {
    String::from_utf8(Excerpt::whole(journey, view).render(format).unwrap()).unwrap()
}

fn lettering(svg: &str) -> Vec<String> {
    let document = Document::parse(svg).unwrap();
    document
        .descendants()
        .filter(|node| node.has_tag_name("text"))
        .filter_map(|node| node.text().map(String::from))
        .collect()
}

fn two_days(ground: Ground) -> Journey {
    let quiet = ground.charted().set("corruption.symptoms.hints=0").set("corruption.symptoms.clean_hints=0");
    journey_of(&quiet.begin().give("march 0511 0510; camp; march 0509; camp").game)
}

#[test]
fn a_site_whose_name_runs_to_hundreds_of_lines_is_still_drawn() {
    let site = format!("[[sites]]\nname = '{}'\nhex = '0510'\nkind = 'town'", "Longwinded ".repeat(300));
    let svg = text(&two_days(ground().table(&site)), View::Referee, Format::Svg);
    assert!(lettering(&svg).contains(&"Longwinded".into()));
}

#[test]
fn the_partys_exports_are_the_same_whatever_the_secrets_are() {
    let plain = two_days(ground());
    let secretive =
        ground().paint("0210 0810", 'm').site("0510", "ruin", "hidden = true").site("0809", "town", "");
    let secretive = two_days(secretive.trap("0410", "pit").ranks("bo = 4"));
    for &format in Format::ALL {
        let [plain, secretive] =
            [&plain, &secretive].map(|journey| Excerpt::whole(journey, View::Party).render(format).unwrap());
        assert!(plain == secretive, "a secret shows in the {format}");
    }
    says(text(&secretive, View::Referee, Format::Svg), &["Site 0510", "Site 0809", "Mountain", "Trap"]);
    for format in [Format::Html, Format::Markdown, Format::Csv] {
        says(text(&secretive, View::Referee, format), &["Bo has 4 ranks"]);
    }
}

#[test]
fn a_map_has_its_title_day_marks_legend_and_scale_and_is_cropped_to_the_journey() {
    let journey = journey_of(&played("far-west", BotName::Careful, 1, 4));
    let words = lettering(&text(&journey, View::Referee, Format::Svg));
    for wanted in [&*journey.save.level, "The way taken", "Camp, with its day", "1", "2", "3"] {
        assert!(words.iter().any(|word| word == wanted), "no `{wanted}` in {words:?}");
    }
    says(words.concat(), &["A hex is 6 miles across"]);
    assert!(!words.contains(&"0214".to_owned()), "the far west is drawn");
}

#[test]
fn names_and_notes_stay_text_in_every_format() {
    let nasty = "=1+1 <script>alert(1)</script> [a](http://b) *c* & %%map%%";
    let level = format!(
        "name = '{nasty}'\nmap.terrain = '...'\n[[sites]]\nname = '{nasty}'\nhex = '0201'\nkind = 'town'"
    );
    let mut game = journey::game([]);
    let told = Source::new("notes", &format!("day 1: 0101 \"{nasty}\"\nday 2: 0201 camp"));
    notes::record(&mut game, Recipe::of(Source::new("level", &level)), &told).unwrap();
    let [svg, html, markdown, csv] = TEXTS.map(|format| text(&journey_of(&game), View::Party, format));

    assert_eq!(lettering(&svg).concat().replace(' ', "").matches(&nasty.replace(' ', "")).count(), 2);
    is!((html.matches("<script").count(), html.matches("role=\"img\"").count()), [1, 1]);
    says(markdown, &[r"=1+1 \<script\>alert(1)\</script\> \[a\](http\://b) \*c\* \&"]);
    let mut sheet = csv::Reader::from_reader(csv.as_bytes());
    let cells: Vec<_> =
        sheet.records().flat_map(|row| row.unwrap().iter().map(String::from).collect::<Vec<_>>()).collect();
    assert!(cells.contains(&format!("'{nasty}")) && cells.iter().all(|cell| !cell.starts_with('=')));
}

#[test]
fn the_page_needs_nothing_else() {
    let page = text(&two_days(ground()), View::Party, Format::Html);
    let links =
        ["href=\"", "src=\"", "url(", "@import"].into_iter().flat_map(|link| page.split(link).skip(1));
    assert!(links.map(|rest| &rest[..1]).all(|first| first == "#"));
    says(page, &["<h2>Day 2</h2>", "type=\"range\""]);
}

#[test]
fn the_csv_has_a_row_for_each_leg_and_the_chronicle_tells_each_day() {
    let journey = two_days(ground().terrain(".f.").site("0509", "town", ""));
    let csv = text(&journey, View::Party, Format::Csv);
    let rows: Vec<_> = csv.lines().map(|row| row.split(',').take(12).collect::<Vec<_>>().join(" ")).collect();
    is!(
        rows,
        [
            "day leg time from to biome miles density stamina road off_course camp",
            "1 1 07:55 0512 0511 forest 6 4 1 false false false",
            "1 2 09:50 0511 0510 plains 6 2 1 false false true",
            "2 1 07:55 0510 0509 plains 6 2 1 false false true",
            "3 0  0509 0509 plains 0 0 0 false false false",
        ]
    );
    let parts = [
        "## Day 1: 0512 to 0510",
        "They walk 12 miles north through forest and plains.",
        "under a roof at Site 0509",
    ];
    says(text(&journey, View::Party, Format::Markdown), &parts);
}

#[test]
fn the_command_picks_the_format_the_view_and_the_days() {
    let here = Scratch::new();
    here.ok("run first-light --days 3 --save trip.json");
    for arguments in [
        "first-light -o level.SVG",
        "trip.json -o trip.svg",
        "trip.json -o 2.md --days 2-2",
        "trip.json -o trip.png",
    ] {
        here.ok(&format!("export {arguments}"));
    }
    is!(["level.SVG", "trip.svg"].map(|name| here.read(name).contains("cellar")), [true, false]);
    is!(
        ["## Day 1", "## Day 2", "## Day 3"].map(|day| here.read("2.md").contains(day)),
        [false, true, false]
    );
    assert!(sixmile::art::Pixmap::load_png(here.path("trip.png")).unwrap().width() >= 2000);
    here.fails("export trip.json -o trip.pdf", &[".svg, .png"]);
    here.fails("export trip.json -o late.md --days 9-12", &["day 1 to day 4"]);
    here.fails("export trip.json -o nowhere/trip.md", &["no such folder"]);
}

#[test]
fn a_very_large_map_is_drawn_in_plain_colours() {
    let here = Scratch::new();
    here.write("wide.toml", format!("map.terrain = '''\n{}'''", format!("{}\n", ".f".repeat(60)).repeat(60)));
    here.ok("export wide.toml -o wide.svg");
    is!(
        ["#hex", "terrain-", ">0101<"].map(|part| here.read("wide.svg").contains(part)),
        [true, false, false]
    );
}
