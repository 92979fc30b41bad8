//! What the readers of a workbook's XML share.

use quick_xml::escape::unescape;
use quick_xml::events::BytesStart;

/// An attribute's value, whatever its prefix.
pub(super) fn attribute(element: &BytesStart, name: &str) -> Option<String> {
    let mut attributes = element.attributes();
    let found = (attributes.with_checks(false).map_while(Result::ok))
        .find(|it| it.key.local_name().as_ref() == name)?;
    unescape(&found.value).ok().map(Into::into)
}
