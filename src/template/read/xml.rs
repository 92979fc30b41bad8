//! Parses XML, and keeps only the SVG in it.

use std::sync::Arc;

use roxmltree::{Document, ParsingOptions};

use super::element::{Content, Element};
use crate::base::diagnostic::{Code, Diagnostic, Source};
use crate::base::limits;
use crate::template::node;

const SVG: &str = "http://www.w3.org/2000/svg";
const XLINK: &str = "http://www.w3.org/1999/xlink";
const UNSEEN: [&str; 4] = ["metadata", "title", "desc", "script"];
const HOLD_TEXT: [&str; 8] = [
    "text", "tspan", "textPath", "a", "style", "flowPara", "flowSpan", "flowDiv",
];

pub(super) fn parse(source: &Source) -> Result<Element, Diagnostic> {
    // An XML declaration has to come first, but people leave blank lines above it.
    let text = source.text.trim_start();
    let skipped = source.text.len() - text.len();
    check_size(text)
        .map_err(|(at, cause)| too_much(cause).at(source.at(skipped + at..skipped + at + 1)))?;
    let nodes_limit = 3 * limits::SVG_ELEMENTS as u32;
    let options = ParsingOptions {
        allow_dtd: true,
        nodes_limit,
        ..ParsingOptions::default()
    };
    let document = Document::parse_with_options(text, options)
        .map_err(|error| malformed(source, skipped, &error))?;
    let root = document.root_element();
    let element = convert(root, source, skipped, 0)?.filter(|root| &*root.name == "svg");
    element.ok_or_else(|| {
        Diagnostic::error(
            Code::SvgSyntax,
            format!(
                "this is not SVG: it starts with `<{}>`",
                root.tag_name().name()
            ),
        )
        .at(source.at(skipped + root.range().start..skipped + root.range().end))
        .hint(format!("start the file with `<svg xmlns=\"{SVG}\">`"))
    })
}

fn malformed(source: &Source, skipped: usize, error: &roxmltree::Error) -> Diagnostic {
    use roxmltree::Error::*;
    let text = &source.text[skipped..];
    let at = match error {
        UnexpectedEndOfStream | UnclosedRootNode => text.trim_end().len().saturating_sub(1),
        _ => {
            let rows = text
                .split_inclusive('\n')
                .take(error.pos().row.saturating_sub(1) as usize);
            let line: usize = rows.map(str::len).sum();
            let columns = text[line..]
                .chars()
                .take(error.pos().col.saturating_sub(1) as usize);
            line + columns.map(char::len_utf8).sum::<usize>()
        }
    };
    let message = error.to_string();
    let cause = message
        .rsplit_once(" at ")
        .map_or(&*message, |(cause, _)| cause);
    let fault = match error {
        NodesLimitReached => too_much(too_many()),
        _ => Diagnostic::error(
            Code::SvgSyntax,
            format!("this is not well-formed SVG: {cause}"),
        )
        .hint(match error {
            UnknownNamespace(..) => {
                "declare the prefix on `<svg>`, or write plain `href` for `xlink:href`"
            }
            UnknownEntityReference(..) => {
                "type the character itself; entities from other files are not read"
            }
            _ => "close every tag and quote, and write `<` as `&lt;` and `&` as `&amp;`",
        }),
    };
    fault.at(source.at(skipped + at..skipped + at + 1))
}

fn too_much(cause: String) -> Diagnostic {
    Diagnostic::error(Code::Limit, cause).hint("simplify the drawing")
}

fn too_many() -> String {
    format!(
        "this file has more than the limit of {} elements",
        limits::SVG_ELEMENTS
    )
}

pub(in crate::template) fn too_long() -> Diagnostic {
    let cause = format!(
        "this text is longer than the limit of {} characters",
        limits::TEXT_CHARACTERS
    );
    Diagnostic::error(Code::Limit, cause).hint("shorten it")
}

fn too_deep() -> String {
    format!(
        "elements nest deeper than the limit of {}",
        limits::SVG_DEPTH
    )
}

/// Refuses what would exhaust the parser itself: it recurses, and it expands entities.
fn check_size(text: &str) -> Result<(), (usize, String)> {
    let (mut depth, mut at, mut longest_entity) = (0_usize, 0, 0);
    let mut elements = 0;
    while let Some(start) = text[at..].find('<').map(|found| at + found) {
        let tag = &text[start..];
        let until = |end: &str| tag.find(end).map_or(tag.len(), |found| found + end.len());
        let length = match tag.as_bytes() {
            [_, b'!', b'-', b'-', ..] => until("-->"),
            [_, b'!', b'[', ..] => until("]]>"),
            [_, b'?', ..] => until("?>"),
            _ => tag_length(tag),
        };
        match tag.as_bytes() {
            [_, b'!', b'E', b'N', ..] => {
                // The parser lets one reference unfold into 255 others, ten deep.
                let unfolds = if tag[..length].contains('&') { 256 } else { 1 };
                longest_entity = longest_entity.max(length * unfolds);
                if tag[..length].matches('<').count() > limits::SVG_DEPTH / 10 {
                    return Err((start, "this entity holds too many elements".into()));
                }
            }
            [_, b'!' | b'?', ..] => {}
            [_, b'/', ..] => depth = depth.saturating_sub(1),
            _ if elements == limits::SVG_ELEMENTS => return Err((start, too_many())),
            _ if tag[..length].ends_with("/>") => elements += 1,
            _ if depth >= limits::SVG_DEPTH => return Err((start, too_deep())),
            _ => (depth, elements) = (depth + 1, elements + 1),
        }
        at = start + length;
    }
    let has_nesting = longest_entity > 0
        && text
            .split("<!ENTITY")
            .skip(1)
            .any(|rest| rest[..tag_length(rest)].contains('&'));
    let unfolded = longest_entity as u64
        * text.matches('&').count() as u64
        * if has_nesting { 256 } else { 1 };
    if unfolded > limits::TEXT_BYTES {
        return Err((
            0,
            format!(
                "entities could unfold past the limit of {} MiB",
                limits::TEXT_BYTES >> 20
            ),
        ));
    }
    Ok(())
}

/// The length of a tag up to its `>`, or up to the `[` that opens a document type's entities.
fn tag_length(tag: &str) -> usize {
    let mut at = 0;
    while let Some(found) = tag[at..]
        .find(['>', '[', '"', '\''])
        .map(|found| at + found)
    {
        match tag.as_bytes()[found] {
            b'>' | b'[' => return found + 1,
            quote => {
                at = tag[found + 1..]
                    .find(char::from(quote))
                    .map_or(tag.len(), |end| found + end + 2)
            }
        }
    }
    tag.len()
}

fn convert(
    xml: roxmltree::Node,
    source: &Source,
    skipped: usize,
    depth: usize,
) -> Result<Option<Element>, Diagnostic> {
    let place = |xml: roxmltree::Node| {
        Arc::new(source.at(skipped + xml.range().start..skipped + xml.range().end))
    };
    let name = xml.tag_name().name();
    if xml.tag_name().namespace().is_some_and(|space| space != SVG) || UNSEEN.contains(&name) {
        return Ok(None);
    }
    if depth > limits::SVG_DEPTH {
        return Err(too_much(too_deep()).at((*place(xml)).clone()));
    }
    let mut attributes = Vec::new();
    for attribute in xml.attributes() {
        let name = match (attribute.namespace(), attribute.name()) {
            (None, name) => name,
            (Some(XLINK), "href")
                if !xml
                    .attributes()
                    .any(|own| own.name() == "href" && own.namespace().is_none()) =>
            {
                "href"
            }
            (Some(roxmltree::NS_XML_URI), "space") => "xml-space",
            (Some(roxmltree::NS_XML_URI), "lang") => "xml-lang",
            (Some(space), "version") if space.contains("inkscape") => "inkscape-version",
            (Some(space), "role") if space.contains("sodipodi") && attribute.value() == "line" => {
                "data-line"
            }
            _ => continue,
        };
        node::set(&mut attributes, name, attribute.value());
    }
    let mut children = Vec::new();
    for child in xml.children() {
        if child.is_element() {
            children.extend(convert(child, source, skipped, depth + 1)?.map(Content::Element));
        } else if let Some(text) = child
            .text()
            .filter(|_| child.is_text() && HOLD_TEXT.contains(&name))
        {
            if name != "style" && text.chars().nth(limits::TEXT_CHARACTERS).is_some() {
                return Err(too_long().at((*place(xml)).clone()));
            }
            children.push(Content::Text(text.into(), place(child)));
        }
    }
    Ok(Some(Element {
        name: name.into(),
        attributes,
        children,
        place: place(xml),
    }))
}
