//! Keeps the JSON Schemas in docs/schemas/ equal to the types that read the files.

use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde_json::Value;

use super::formats::{AssignmentFile, CaseFile, ProblemFile, QuizFile};

#[derive(JsonSchema)]
#[serde(untagged)]
#[expect(dead_code, reason = "only its schema is used")]
pub enum OneOrMore<T> {
    One(T),
    More(Vec<T>),
}

#[derive(JsonSchema)]
#[serde(untagged)]
#[expect(dead_code, reason = "only its schema is used")]
pub enum Input {
    Values(std::collections::BTreeMap<String, Value>),
    Calls(Vec<Vec<Value>>),
    Text(String),
}

#[derive(JsonSchema)]
#[serde(untagged)]
#[expect(dead_code, reason = "only its schema is used")]
pub enum Bounds {
    Parameter(super::formats::BoundsTable),
    Method(std::collections::BTreeMap<String, super::formats::BoundsTable>),
}

#[derive(JsonSchema)]
#[serde(untagged)]
#[expect(dead_code, reason = "only its schema is used")]
pub enum Fields {
    InOrder(Vec<super::formats::BoundsTable>),
    ByName(std::collections::BTreeMap<String, super::formats::BoundsTable>),
}

/// TOML has no null: an optional key is simply left out.
fn drop_null_defaults(schema: &mut Value) {
    if let Value::Object(keys) = schema {
        keys.retain(|key, value| key != "default" || !value.is_null());
        keys.values_mut().for_each(drop_null_defaults);
    }
}

fn assert_current<T: JsonSchema>(name: &str) {
    let mut schema =
        SchemaSettings::draft07().into_generator().into_root_schema_for::<T>().to_value();
    drop_null_defaults(&mut schema);
    let made = serde_json::to_string_pretty(&schema).unwrap() + "\n";
    let path = format!("{}/docs/schemas/{name}.json", env!("CARGO_MANIFEST_DIR"));
    if std::env::var_os("UPDATE_SCHEMAS").is_some() {
        std::fs::write(&path, &made).unwrap();
    }
    let stored = std::fs::read_to_string(&path).unwrap();
    assert!(stored == made, "{path} is stale: run `UPDATE_SCHEMAS=1 cargo test --lib schemas`");
}

#[test]
fn the_schemas_match_the_types() {
    assert_current::<ProblemFile>("problem");
    assert_current::<QuizFile>("quiz");
    assert_current::<CaseFile>("cases");
    assert_current::<super::languages::LanguagesFile>("languages");
    assert_current::<AssignmentFile>("assignment");
}
