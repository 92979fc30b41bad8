//! What an operation says when its values do not allow it.

use std::borrow::Cow;

use super::value::Value;
use crate::base::diagnostic::{Code, Diagnostic};

/// The way out when text stands where a number should.
pub(crate) const NUMBER_HINT: &str = "write a number without quotes, units or thousands marks; if a CSV \
    file has decimal commas, say `decimal = \",\"` beside its `from`";

pub(super) fn lacking_in(value: &Value) -> Option<&str> {
    match value {
        Value::Lacking(field) => Some(field),
        other => other.children().find_map(lacking_in),
    }
}

pub(super) fn lacks(field: &str) -> Diagnostic {
    Diagnostic::error(
        Code::FieldMissing,
        format!("the field `{field}` is missing"),
    )
    .hint(format!(
        "give the card this field, or allow for cards without it, as in `{field}|default('')`"
    ))
}

/// An operation that its values do not allow.
pub(super) fn fault(cause: impl Into<String>) -> Diagnostic {
    Diagnostic::error(Code::Expression, cause)
}

pub(super) fn print(value: &Value) -> Result<Cow<'_, str>, Diagnostic> {
    value.printed().ok_or_else(|| match value {
        Value::Lacking(field) => lacks(field),
        other => fault(format!("{} cannot be printed", other.described()))
            .hint("choose one item, as in `name[0]` or `name.key`, or use `|join(', ')`"),
    })
}
