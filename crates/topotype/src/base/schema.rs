//! Help for describing results in JSON Schema.

use schemars::Schema;
use serde_json::json;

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
