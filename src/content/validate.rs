//! Catches, on loading, whatever in the content would go wrong in play.

use std::{collections::BTreeMap, sync::Arc};

use super::{
    Band, Conditions, Content, Effect, Id, Pick, Scene, Talent,
    error::{Fault, Path},
    source::shipped_art,
};

/// The most that one scene can set going.
const MOST_PARTS: usize = 20_000;

/// What a scene is written as, which decides the fields that it needs and may have.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    Complication,
    Symptom,
    Offer,
    Choice,
    Outcome,
}

pub(super) fn content(content: &Content) -> Result<(), Fault> {
    biomes(content)?;
    let sheets = [
        ("characters", &content.characters),
        ("creatures", &content.creatures),
        ("opponents", &content.opponents),
    ];
    for (section, sheets) in sheets {
        for (id, sheet) in sheets {
            let path = Path::of(section).at(id);
            if !sheet.name.chars().any(char::is_alphabetic) || sheet.name.chars().count() > 40 {
                return Err(path.at("name").fault("a name needs a letter, and at most 40 characters"));
            }
            if let Some(portrait) = &sheet.portrait {
                path.at("portrait").refers_to("portrait", portrait, shipped_art("portraits"))?;
            }
            if section == "creatures" && content.characters.contains_key(id) {
                return Err(path.fault(format!("`{id}` is both a character and a creature")));
            }
        }
    }
    for (id, kind) in &content.sites {
        let path = Path::of("sites").at(id);
        path.at("art").refers_to("site drawing", &kind.art, shipped_art("sites"))?;
        all_refer(&path.at("offers"), "offer", &kind.offers, &content.offers)?;
    }
    for (id, trap) in &content.traps {
        let path = Path::of("traps").at(id);
        if let Some(rule) = &trap.rule {
            path.at("rule").refers_to("rule", rule, content.rulebook.keys())?;
        }
        if trap.effects.iter().any(|effect| matches!(effect, Effect::Trap(_))) {
            return Err(path.at("effects").fault("a trap cannot lay a trap, or it might never end"));
        }
        effects(content, &trap.effects, &path)?;
    }
    for (id, artifact) in &content.artifacts {
        scene(content, &artifact.power, Role::Outcome, &Path::of("artifacts").at(id).at("power"))?;
    }
    content.bands.iter().try_for_each(|(id, one)| band(content, one, &Path::of("bands").at(id)))?;
    let tables = [
        ("complications", &content.complications, Role::Complication),
        ("symptoms", &content.symptoms, Role::Symptom),
        ("offers", &content.offers, Role::Offer),
    ];
    for (section, scenes, role) in tables {
        for (id, entry) in scenes {
            scene(content, entry, role, &Path::of(section).at(id))?;
        }
    }
    match Talent::ALL.iter().find(|talent| content.injuries.get(talent).is_none_or(Vec::is_empty)) {
        Some(talent) => {
            Err(Path::of("injuries").at(talent).fault("each Talent needs a description of an injury"))
        }
        None => Ok(()),
    }
}

pub(super) fn all_refer<T>(
    path: &Path,
    what: &str,
    ids: &[Id],
    valid: &BTreeMap<Id, T>,
) -> Result<(), Fault> {
    ids.iter().enumerate().try_for_each(|(index, id)| path.at(index).refers_to(what, id, valid.keys()))
}

fn band(content: &Content, band: &Band, path: &Path) -> Result<(), Fault> {
    if !(1..=Band::LIMIT).contains(&band.opponents.len()) {
        return Err(path.at("opponents").fault(format!("a band needs 1 to {} `opponents`", Band::LIMIT)));
    }
    all_refer(&path.at("opponents"), "opponent", &band.opponents, &content.opponents)?;
    for (rider, mount) in &band.mounts {
        let path = path.at("mounts").at(rider);
        path.refers_to("opponent in this band", rider, band.opponents.iter())?;
        path.refers_to("opponent", mount, content.opponents.keys())?;
    }
    let parleys =
        band.parley.iter().enumerate().map(|(index, part)| (path.at("parley").at(index), part, Role::Choice));
    let endings = [("won", &band.won), ("lost", &band.lost)].into_iter();
    let endings = endings.filter_map(|(key, part)| Some((path.at(key), part.as_ref()?, Role::Outcome)));
    for (path, part, role) in parleys.chain(endings) {
        scene(content, part, role, &path)?;
        let ends_a_parley = |effect: &Effect| {
            role == Role::Choice && matches!(effect, Effect::Fight(_) | Effect::Ambush(_) | Effect::Truce)
        };
        if part.can(&|effect| effect.is_trouble() && !ends_a_parley(effect)) {
            return Err(path.fault("this cannot bring on another encounter, or it might never end"));
        }
    }
    Ok(())
}

fn biomes(content: &Content) -> Result<(), Fault> {
    if content.biomes.len() > 256 {
        return Err(Path::of("biomes").fault("there can be at most 256 biomes"));
    }
    let mut symbols = BTreeMap::new();
    for (id, biome) in &content.biomes {
        let path = Path::of("biomes").at(id);
        let symbol = super::level::fold(biome.symbol);
        if super::level::is_margin(symbol) || symbol == super::level::OFF_MAP {
            return Err(path.at("symbol").fault("a symbol cannot be a digit, a space, `|` or `_`"));
        }
        if let Some(other) = symbols.insert(symbol, id) {
            let fault =
                path.at("symbol").fault(format!("`{other}` and `{id}` both have the symbol `{symbol}`"));
            return Err(Fault { clashes_with: Some(Path::of("biomes").at(other).at("symbol")), ..fault });
        }
        if let Some(art) = &biome.art {
            let drawn = shipped_art("terrain").filter_map(|name| name.strip_suffix("-1"));
            path.at("art").refers_to("biome drawing", art, drawn)?;
        }
        if let Some(like) = &biome.like {
            path.at("like").refers_to("biome", like, content.biomes.keys())?;
        }
    }
    Ok(())
}

fn scene(content: &Content, entry: &Scene, role: Role, path: &Path) -> Result<(), Fault> {
    use Role::{Choice, Complication, Offer, Outcome, Symptom};
    let heads = [Complication, Symptom, Offer];
    // A field, whether it is given, who must give it, and who may.
    let fields: [(&str, bool, &[Role], &[Role]); 9] = [
        ("title", entry.title.is_some(), &[Complication, Symptom], &heads),
        ("label", entry.label.is_some(), &[Offer, Choice], &[Offer, Choice]),
        ("kind", entry.kind.is_some(), &[Complication], &[Complication]),
        ("tables", !entry.tables.is_empty(), &[Complication], &[Complication]),
        ("level", entry.level.is_some(), &[Symptom], &[Symptom]),
        ("weight", entry.weight.is_some(), &[], &[Complication, Symptom]),
        ("once", entry.once, &[], &[Complication, Offer]),
        ("anonymous", entry.anonymous, &[], &[Symptom]),
        ("when", entry.when != Conditions::default(), &[], &[Complication, Symptom, Offer, Choice]),
    ];
    for (field, given, needed_by, allowed_in) in fields {
        if !given && needed_by.contains(&role) {
            return Err(path.fault(format!("this needs `{field}`")));
        }
        if given && !allowed_in.contains(&role) {
            return Err(path.at(field).fault(format!("`{field}` does nothing here")));
        }
    }
    if breadth(entry, false) > MOST_PARTS {
        return Err(path
            .fault(format!("with a full party this could play over {MOST_PARTS} parts"))
            .fix("nest fewer checks that `everyone` makes"));
    }
    for (index, table) in entry.tables.iter().enumerate() {
        let tables = content.biomes.keys().map(|id| &**id).chain(["shadow", "any"]);
        path.at("tables").at(index).refers_to("table", table, tables)?;
    }
    if entry.level.is_some_and(|level| *level == 1) && (entry.can(&|_| true) || !entry.cost.is_empty()) {
        return Err(path.fault("a level 1 hint may change nothing, or it would give the secret away"));
    }
    if entry.kind == Some(super::SceneKind::Creature)
        && entry.can(&|effect| matches!(effect, Effect::Alarm | Effect::Trap(_)))
    {
        return Err(path.fault("a creature cannot raise an alarm or lay a trap, or it might never end"));
    }
    if entry.check.is_some() != (entry.pass.is_some() || entry.fail.is_some()) {
        return Err(path.fault("a `check` and its `pass` or `fail` go together"));
    }
    if entry.who == Some(Pick::Beast) && heads.contains(&role) && entry.when.beast != Some(true) {
        return Err(path.at("who").fault("the party may have no beast").fix("add `when.beast = true`"));
    }
    let open = |choice: &Arc<Scene>| choice.cost.is_empty() && choice.when == Conditions::default();
    if !entry.choices.is_empty() && !entry.choices.iter().any(open) {
        return Err(path
            .at("choices")
            .fault("one choice must have no `cost` and no `when`, so that the game can go on"));
    }
    for (index, biome) in entry.when.biomes.iter().enumerate() {
        path.at("when").at("biomes").at(index).refers_to("biome", biome, content.biomes.keys())?;
    }
    if let Some(stranger) = &entry.when.stranger {
        let sheets = content.characters.keys().chain(content.creatures.keys());
        path.at("when").at("stranger").refers_to("character", stranger, sheets)?;
    }
    for (field, flag) in [("flag", &entry.when.flag), ("not_flag", &entry.when.not_flag)] {
        if let Some(flag) = flag.as_ref().filter(|flag| !is_ever_set(content, flag)) {
            return Err(path.at("when").at(field).fault(format!("no effect sets the flag `{flag}`")));
        }
    }
    effects(content, &entry.effects, path)?;
    for (field, part) in [("pass", &entry.pass), ("fail", &entry.fail), ("then", &entry.then)] {
        part.iter().try_for_each(|part| scene(content, part, Outcome, &path.at(field)))?;
    }
    let mut choices = entry.choices.iter().enumerate();
    choices.try_for_each(|(index, choice)| scene(content, choice, Choice, &path.at("choices").at(index)))
}

/// The parts and effects that a scene can come to, when each of twelve people makes a check that is for everyone.
fn breadth(scene: &Scene, inherits_everyone: bool) -> usize {
    let everyone = scene.who.map_or(inherits_everyone, |who| who == Pick::Everyone);
    let total = |parts: &mut dyn Iterator<Item = &Arc<Scene>>, inherits| {
        parts.fold(0, |total: usize, part| total.saturating_add(breadth(part, inherits)))
    };
    let outcomes = total(&mut scene.pass.iter().chain(&scene.fail), false).saturating_mul(if everyone {
        super::level::PARTY_LIMIT
    } else {
        1
    });
    outcomes
        .saturating_add(total(&mut scene.then.iter().chain(&scene.choices), everyone))
        .saturating_add(1 + scene.effects.len())
}

fn is_ever_set(content: &Content, flag: &Id) -> bool {
    let sets = |effect: &Effect| matches!(effect, Effect::Flag(set) if set == flag);
    let scenes =
        content.complications.values().chain(content.symptoms.values()).chain(content.offers.values());
    let bands = content.bands.values().flat_map(|band| band.parley.iter().chain(&band.won).chain(&band.lost));
    scenes
        .chain(bands)
        .chain(content.artifacts.values().map(|artifact| &artifact.power))
        .any(|scene| scene.can(&sets))
        || content.traps.values().any(|trap| trap.effects.iter().any(sets))
}

fn effects(content: &Content, effects: &[Effect], path: &Path) -> Result<(), Fault> {
    effects.iter().enumerate().try_for_each(|(index, effect)| {
        let path = path.at("effects").at(index);
        match effect {
            Effect::Trap(id) => path.refers_to("trap", id, content.traps.keys()),
            Effect::Encounter(id) | Effect::Fight(id) | Effect::Ambush(id) => {
                path.refers_to("band", id, content.bands.keys())
            }
            Effect::Artifact(id) => path.refers_to("artifact", id, content.artifacts.keys()),
            Effect::Custom { name, .. } => path.refers_to("custom effect", name, content.effects.keys()),
            Effect::Join(id) => path.refers_to(
                "character or creature",
                id,
                content.characters.keys().chain(content.creatures.keys()),
            ),
            _ => Ok(()),
        }
    })
}
