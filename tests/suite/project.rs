//! The project's own shape: its imports, its coverage of the rules, its art and its docs.

use std::{
    fs,
    path::{Path, PathBuf},
};

use sixmile::{
    art::{self, Drawing},
    content::{FileKind, shipped_art},
    rules::{Expedition, Game},
};

use crate::support::{SHIPPED, Scratch};

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// The path and text of every file of one kind under a folder.
fn files(folder: impl AsRef<Path>, extension: &str) -> Vec<(PathBuf, String)> {
    let paths = fs::read_dir(root().join(folder)).unwrap().map(|entry| entry.unwrap().path());
    let found = paths.flat_map(|path| match path.extension() {
        _ if path.is_dir() => files(path, extension),
        Some(kind) if kind == extension => vec![(path.clone(), fs::read_to_string(path).unwrap())],
        _ => Vec::new(),
    });
    found.collect()
}

/// The top-level modules that a file names after `crate::`, alone or in braces.
fn imports(code: &str) -> Vec<&str> {
    let word = |text: &'_ str| text.find(|letter: char| !letter.is_alphanumeric()).unwrap_or(text.len());
    let mut names = Vec::new();
    for path in code.split("crate::").skip(1) {
        let (mut depth, mut starts) = (0, vec![0]);
        for (at, letter) in path.char_indices() {
            depth += i32::from(letter == '{') - i32::from(letter == '}');
            if depth <= 0 {
                break;
            }
            starts.extend((depth == 1 && "{,".contains(letter)).then_some(at + 1));
        }
        names.extend(
            starts.into_iter().map(|start| path[start..].trim_start()).map(|rest| &rest[..word(rest)]),
        );
    }
    names
}

#[test]
fn imports_run_one_way() {
    assert_eq!(imports("use crate::{a::{b, c}, d};\ncrate::e::f(g, h)"), ["", "a", "d", "e"]);
    let layers =
        [("content", 0), ("art", 1), ("rules", 1), ("journey", 2), ("playtest", 3), ("view", 4), ("cli", 5)];
    for (module, height) in layers {
        for (path, code) in files(format!("src/{module}"), "rs") {
            let upward = |name: &&str| {
                layers.iter().any(|&(other, above)| other == *name && other != module && above >= height)
            };
            assert_eq!(imports(&code).into_iter().find(upward), None, "in {}", path.display());
        }
    }
}

#[test]
fn every_rule_is_named_by_a_test() {
    let tests: String = files("tests/suite", "rs").into_iter().map(|(_, code)| code).collect();
    let game = Game::default();
    let ids = game.manifest().rules.iter().map(|rule| rule.id);
    let untested: Vec<_> =
        ids.filter(|id| !tests.contains(&format!("#[test]\nfn {}_", id.replace('.', "_")))).collect();
    assert_eq!(untested, Vec::<&str>::new());
}

#[test]
fn every_drawing_draws_and_every_biome_has_several() {
    for folder in ["terrain", "sites", "portraits", "icons", "scenes"] {
        for name in shipped_art(folder) {
            let pixels = Drawing::shipped(&format!("{folder}/{name}")).and_then(|drawing| drawing.render(32));
            assert!(
                pixels.is_some_and(|pixels| pixels.data().iter().any(|&byte| byte > 0)),
                "{folder}/{name}"
            );
        }
    }
    for (biome, variant) in
        SHIPPED[0].content.biomes.keys().flat_map(|id| (1..=art::VARIANTS).map(move |n| (id, n)))
    {
        assert!(art::svg(&format!("terrain/{biome}-{variant}")).is_some(), "{biome}-{variant}");
    }
}

#[test]
fn the_generated_docs_are_fresh() {
    let here = Scratch::new();
    let schemas =
        FileKind::ALL.iter().map(|kind| (format!("schema {kind}"), format!("docs/schemas/{kind}.json")));
    for (command, page) in schemas.chain([("rules --markdown".into(), "docs/rules.md".into())]) {
        let written = fs::read_to_string(root().join(&page)).unwrap().replace("\r\n", "\n");
        assert!(written == here.ok(&command), "it is stale: cargo run -- {command} > {page}");
    }
}

#[test]
fn every_file_shown_in_the_docs_is_valid_and_every_link_leads_somewhere() {
    let (here, mut pages) = (Scratch::new(), files("docs", "md"));
    let blocks = pages
        .iter()
        .flat_map(|(_, page)| page.split("```toml\n").skip(1))
        .filter_map(|rest| rest.split("```").next());
    for toml in
        blocks.map(String::from).chain(files("docs/samples", "toml").into_iter().map(|(_, toml)| toml))
    {
        let ran = here.write("shown.toml", &toml).run("check shown.toml");
        assert!(ran.code == Some(0) && ran.err.is_empty(), "{toml}\n{}", ran.err);
    }
    pages.push((root().join("README.md"), String::new()));
    for (path, page) in pages {
        let targets = page.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next());
        for target in targets.filter(|target| !target.is_empty() && !target.starts_with("http")) {
            assert!(path.with_file_name(target).exists(), "{} links to {target}", path.display());
        }
    }
}

#[test]
fn every_sound_is_heard_never_clips_and_dies_away() {
    for sound in art::sound::Sound::ALL {
        let loudest = |samples: &[f32]| samples.iter().fold(0.0_f32, |most, sample| most.max(sample.abs()));
        let samples = sound.samples();
        assert!((0.01..=1.0).contains(&loudest(&samples)), "{sound}");
        assert!(loudest(&samples[samples.len() - 20..]) < 0.01, "{sound} ends with a click");
    }
}
