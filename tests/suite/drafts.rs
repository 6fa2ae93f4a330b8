//! The editor's changes to a level's text.

use std::collections::BTreeSet;

use sixmile::content::{Draft, Grid, HexId, Ink, Line, Sketch, Source};

use crate::support::{SHIPPED, hexes, is, says};

const BY_HAND: &str = r#"# My valley
Name = "Valley"   # for now

[map]
terrain = """
     1 2 3
01 | .  f  f
02 | .  .  h
"""
roads = ["0101 0301"] # the old road

# Where they start
[[sites]]
name = "Alder"
hex = "0101"
kind = "town"
"#;
const GRID: Grid = Grid::new(3, 2);

fn draft() -> Draft {
    Draft::open(&Source::new("valley", BY_HAND)).unwrap()
}

fn on(labels: &str) -> BTreeSet<HexId> {
    hexes(labels).into_iter().collect()
}

fn sketch(draft: &Draft) -> Sketch {
    Sketch::of(&Source::new("valley", &draft.to_string()), &SHIPPED[0].content).unwrap()
}

#[test]
fn a_change_touches_only_its_own_characters() {
    let mut draft = draft();
    draft.paint(Ink::Terrain, GRID, &on("0302"), 'm');
    draft.set("name", "Vale");
    assert_eq!(draft.to_string(), BY_HAND.replace(".  h", ".  m").replace("\"Valley\"", "\"Vale\""));
}

#[test]
fn every_comment_outlives_the_thing_that_it_was_about() {
    let mut draft = draft();
    draft.remove("sites", &on("0101"));
    draft.rub_out(Line::Road, GRID, &on("0301"));
    draft.add("traps", HexId::new(2, 2), &[("kind", "pit".into())]);
    draft.paint(Ink::Shadow, GRID, &on("0302"), '#');
    says(&draft, &["# My valley", "# for now", "# the old road", "# Where they start", "\"0101 0201\""]);
    let Sketch { level, fault } = sketch(&draft);
    is!((fault.is_none(), level.sites.len(), level.traps.len()), [true, 0, 1]);
    is!(level.shade.get(HexId::new(3, 2)), "heart");
}

#[test]
fn a_level_with_a_fault_can_still_be_drawn() {
    let mut draft = draft();
    draft.set("goal.reach", "0302");
    draft.paint(Ink::Terrain, GRID, &on("0201 0202"), '~');
    let Sketch { level, fault } = sketch(&draft);
    is!(level.sites.len(), 1);
    says(fault.unwrap(), &["no route leads from the start to 0302"]);
}

#[test]
fn a_line_with_an_oddly_spaced_hyphen_is_rubbed_out_as_it_is_read() {
    let mut draft = Draft::open(&Source::new("valley", &BY_HAND.replace("0101 0301", "0101 -0301"))).unwrap();
    draft.rub_out(Line::Road, GRID, &on("0301"));
    says(&draft, &["\"0101 0201\""]);
}
