//! JSON Schemas for the files that people write, so that editors can complete them.

use schemars::{JsonSchema, generate::SchemaSettings};
use serde_json::{Value, json};

use super::{Content, Manifest, PartyFile, Source, layers::Layers, level::LevelFile, words};

words! {
    /// The kinds of TOML file that people write.
    FileKind, "a kind of file" { Level = "level", Rules = "rules", Party = "party" }
}

impl FileKind {
    /// Which kind a file is, by the keys at its top.
    ///
    /// # Errors
    /// If it is not TOML.
    pub fn of(source: &Source) -> Result<Self, super::Error> {
        let tree = Layers::of(source)?.tree;
        let has = |keys: &[&str]| keys.iter().any(|key| tree.contains_key(*key));
        Ok(match () {
            () if has(&["map", "format", "name", "start"]) => Self::Level,
            () if has(&["members", "beasts", "supplies"]) => Self::Party,
            () => Self::Rules,
        })
    }
}

/// The schema for a kind of file, under the rules that the manifest declares.
pub fn schema(kind: FileKind, manifest: &Manifest) -> Value {
    let mut rules = generated::<Content>();
    // A rules file names only what it changes.
    forget_required(&mut rules);
    for rule in &manifest.rules {
        let closed = || json!({ "type": "object", "properties": {}, "additionalProperties": false });
        let table = rule.id.split('.').fold(&mut rules, |table, key| {
            let inner = &mut table["properties"][key];
            if inner.is_null() {
                *inner = closed();
            }
            inner
        });
        for value in rule.values {
            table["properties"][value.name] = json!({ "description": value.about.trim(), "type": "integer", "minimum": value.low, "maximum": value.high });
        }
    }
    let (mut schema, borrowed) = match kind {
        FileKind::Rules => return rules,
        FileKind::Level => {
            let own = json!({ "description": "Rule values and content for this level.", "properties": rules["properties"] });
            (generated::<LevelFile>(), vec![("rules", own)])
        }
        FileKind::Party => (
            generated::<PartyFile>(),
            ["characters", "creatures"].map(|key| (key, rules["properties"][key].clone())).into(),
        ),
    };
    for (key, property) in borrowed {
        schema["properties"][key] = property;
    }
    for (name, definition) in rules["definitions"].as_object().into_iter().flatten() {
        if schema["definitions"][name].is_null() {
            schema["definitions"][name] = definition.clone();
        }
    }
    schema
}

fn generated<T: JsonSchema>() -> Value {
    SchemaSettings::draft07().into_generator().into_root_schema_for::<T>().to_value()
}

/// Makes every field optional. The alternatives of a `oneOf` still need theirs, to tell them apart.
fn forget_required(schema: &mut Value) {
    if let Value::Object(fields) = schema {
        fields.retain(|key, _| key != "required" && key != "default");
        fields.iter_mut().filter(|(key, _)| *key != "oneOf").for_each(|(_, inner)| forget_required(inner));
    }
}
