//! Help with the JSON Schemas of options and results.

use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, Schema};
use serde_json::{Value, json};

/// The JSON Schema of an options struct, with every field's type written in place.
pub fn of_options<T: JsonSchema>() -> Value {
    let settings = SchemaSettings::default().with(|settings| settings.inline_subschemas = true);
    settings.into_generator().into_root_schema_for::<T>().to_value()
}

/// Whether a schema allows values of the JSON type with this name.
pub fn has_type(schema: &Value, name: &str) -> bool {
    schema["type"] == name || schema["type"].as_array().is_some_and(|names| names.iter().any(|one| one == name))
}

/// Says that each of a struct's real numbers may be undefined: NaN in Rust, and `null` in JSON.
///
/// Put `#[schemars(transform = may_be_undefined)]` on the struct.
pub fn may_be_undefined(schema: &mut Schema) {
    let fields = schema.get_mut("properties").and_then(|fields| fields.as_object_mut());
    for field in fields.into_iter().flat_map(|fields| fields.values_mut()) {
        let number = if field.get("items").is_some() { &mut field["items"] } else { field };
        if number.get("type").is_some_and(|kind| kind == "number") {
            number["type"] = json!(["number", "null"]);
        }
    }
}
