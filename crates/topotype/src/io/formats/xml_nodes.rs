//! What the writers of GraphML and GEXF share: text that XML can hold, and the names of types.

use crate::graph::{Labels, Value, ValueType};
use crate::io::ids::Ids;
use crate::io::sink::{push_escaped, push_real};
use crate::{Graph, Result, refuse};

/// Refuses a label, or an attribute's name or value, with a character that XML has no way to write.
pub fn check_text(graph: &Graph) -> Result<()> {
    let barred =
        |letter| matches!(letter, '\0'..='\u{8}' | '\u{b}' | '\u{c}' | '\u{e}'..='\u{1f}' | '\u{fffe}' | '\u{ffff}');
    if let Some(text) = graph.texts().find(|text| text.contains(barred)) {
        refuse!("XML cannot hold the control character in {text:?}; write GML instead");
    }
    Ok(())
}

/// Appends text that may stand in an element or between an attribute's quotes.
pub fn push_text(out: &mut String, text: &str) {
    push_escaped(out, text, |letter| matches!(letter, '&' | '<' | '>' | '"' | '\t' | '\n' | '\r'));
}

/// Appends a value as XML Schema spells it.
pub fn push_value(out: &mut String, value: &Value) {
    match value {
        Value::Text(text) => push_text(out, text),
        &Value::Number(number) => push_real(out, number),
        plain => out.push_str(&plain.to_string()),
    }
}

/// What both formats call a type.
pub fn type_name(value_type: ValueType) -> &'static str {
    match value_type {
        ValueType::Boolean => "boolean",
        ValueType::Integer => "long",
        ValueType::Number => "double",
        ValueType::Text => "string",
    }
}

/// The labels as ids, by which networkx names nodes; unless there are none, or two would be the same id.
pub fn ids(graph: &Graph) -> Option<Labels> {
    let labels = graph.labels().filter(|labels| Ids::from_iter(labels.iter()).len() == labels.len())?;
    let (mut ids, mut id) = (Labels::default(), String::new());
    for label in labels.iter() {
        id.clear();
        push_text(&mut id, label);
        ids.push(&id);
    }
    Some(ids)
}
