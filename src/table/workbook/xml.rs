//! What the readers of a workbook's XML share.

use quick_xml::escape::{resolve_predefined_entity, unescape};
use quick_xml::events::{BytesRef, BytesStart};

/// An attribute's value, whatever its prefix.
pub(super) fn attribute(element: &BytesStart, name: &str) -> Option<String> {
    let mut attributes = element.attributes();
    let found = (attributes.with_checks(false).map_while(Result::ok))
        .find(|it| it.key.local_name().as_ref() == name)?;
    unescape(&found.value).ok().map(Into::into)
}

/// The character that a reference such as `&amp;` or `&#10;` stands for.
pub(super) fn character(entity: &BytesRef) -> Option<char> {
    let numbered = entity.resolve_char_ref().ok()?;
    numbered.or_else(|| resolve_predefined_entity(entity)?.chars().next())
}
