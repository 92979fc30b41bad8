//! Puts a value in an attribute. usvg would pass over a wrong one and draw something else.

use std::str::FromStr;
use std::sync::Arc;

use crate::base::diagnostic::{Code, Diagnostic};
use crate::expr::Scope;
use crate::template::node::{self, Attributes};
use crate::template::read::{Varying, declarations, plain};

pub(super) fn set(
    attributes: &mut Attributes,
    name: &Arc<str>,
    value: &str,
) -> Result<(), Diagnostic> {
    if &**name != "style" {
        let respelt = plain(name, value);
        let value = respelt.as_deref().unwrap_or(value);
        check(name, value.trim())?;
        attributes.retain(|(own, _)| own != name);
        attributes.push((name.clone(), value.trim().into()));
        return Ok(());
    }
    for (name, value) in declarations(value).filter(|(name, _)| *name != "href") {
        let respelt = plain(name, value);
        let value = respelt.as_deref().unwrap_or(value);
        check(name, value)?;
        node::set(attributes, name, value);
    }
    Ok(())
}

/// Lays a missing file to the value that its name was made from, if the link itself is at fault.
pub(super) fn blame_link(fault: &mut Diagnostic, element: &Varying, scope: &Scope) {
    let href = element.values.iter().find(|(name, _)| &**name == "href");
    let is_own = fault.kind() == Code::FileMissing && fault.place() == Some(&element.parts.place);
    if let Some(value) = href
        .filter(|_| is_own)
        .and_then(|(_, it)| it.only_value(scope))
    {
        *fault = fault.clone().about(value);
    }
}

fn check(name: &str, value: &str) -> Result<(), Diagnostic> {
    let is_length = |text: &str| {
        svgtypes::Length::from_str(text).is_ok_and(|length| (length.number as f32).is_finite())
    };
    let are_lengths = || {
        !value.is_empty()
            && value
                .split([' ', ','])
                .filter(|part| !part.is_empty())
                .all(is_length)
    };
    let (is_right, wanted) = match name {
        _ if value == "inherit" => return Ok(()),
        "fill" | "stroke" | "color" | "stop-color" | "flood-color" => (
            svgtypes::Paint::from_str(value).is_ok(),
            "a colour such as `#c8452d` or `teal`",
        ),
        "transform" | "gradientTransform" | "patternTransform" => (
            svgtypes::Transform::from_str(value).is_ok(),
            "a transform such as `translate(5 2) rotate(30)`",
        ),
        "x" | "y" | "dx" | "dy" => (are_lengths(), "a number"),
        "width" | "height" | "r" | "rx" | "ry" | "stroke-width" => (
            value == "auto" || is_length(value) && !value.starts_with('-'),
            "a number that is not negative",
        ),
        "cx" | "cy" | "x1" | "y1" | "x2" | "y2" | "offset" | "opacity" | "fill-opacity"
        | "stroke-opacity" | "stop-opacity" => (is_length(value), "a number"),
        "font-size" => (
            is_length(value) || value.starts_with(char::is_alphabetic),
            "a size",
        ),
        "d" => (
            svgtypes::PathParser::from(value).all(|segment| segment.is_ok()),
            "a path such as `M0 0 L5 2`",
        ),
        "href" if value.starts_with(super::qr::SCHEME) => return Ok(()),
        "href" => (
            !value.is_empty() && !value.ends_with('/'),
            "the name of a file",
        ),
        _ => return Ok(()),
    };
    if is_right {
        return Ok(());
    }
    Err(if value.is_empty() || name == "href" {
        Diagnostic::error(
            Code::SvgValue,
            format!("`{name}` is empty, and needs {wanted}"),
        )
        .hint("fill the field in, or leave the element out with `data-if`")
    } else {
        let shown: String = value.chars().take(80).collect();
        Diagnostic::error(Code::SvgValue, format!("`{shown}` cannot be a `{name}`"))
            .about(value)
            .hint(format!("give {wanted}"))
    })
}
