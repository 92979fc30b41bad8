//! Makes well-formed templates from the fuzzer's bytes, so that it spends no time on broken XML.

use std::fmt::{self, Write};

use libfuzzer_sys::arbitrary::{Arbitrary, Result, Unstructured};

const MOST_ELEMENTS: u32 = 24;

/// Each with what it needs to draw anything. An attribute that is chosen goes over these.
const ELEMENTS: &str = "g|g data-stack=down|g data-stack=right data-box=#a|defs|svg|symbol|switch|style|\
    rect width=30 height=20|rect data-around=#b|circle r=9|ellipse rx=9 ry=4|line x2=9 stroke=red|\
    path d=M5,5h30v20z|polygon points=1,1,30,1,9,30|use href=#a|image href=icons/coin.svg width=9 height=9|\
    text y=20 font-size=3|text font-size=3 style=shape-inside:url(#a)|text font-size=3 style=inline-size:30|\
    tspan|textPath href=#a|flowRoot|flowRegion|flowPara|clipPath|mask|marker|pattern width=4 height=4|\
    linearGradient|radialGradient|stop|filter|feGaussianBlur stdDeviation=1|feOffset|feFlood|feImage|feTile";

const LENGTHS: &str = "0|1|3|9.5|40|-2|1e-9|9999|50%|2mm|1em|auto||{{ n }}|1 2|1,2,3,4";
const PAINTS: &str =
    "red|none|currentColor|url(#a)|url(#b) blue|#1238|var(--x)|context-fill|{{ colour }}";
const LINKS: &str =
    "#a|#b|#c|#d|icons/coin.svg|icons/coin|icons/coin.svg#disc|front.svg#a|qr:{{ name }}|";
const USES: &str = "url(#a)|url(#b)|url(#c)|url(#d)|none";
const WORDS: &str = "Ash| |{{ rules }}|{{ name }}|{{ x }}|{{ deck.position }}|\n- |\n1. |:coin:|**|[a]{b}|\
    &lt;i>|Donaudampfschiff|\u{ad}|e\u{301}|\u{200f}(1)|ffi|rect{fill:red}|#a>*{--x:blue}";

/// Names, and the values that suit them.
const ATTRIBUTES: &[(&str, &str)] = &[
    ("id", "a|b|c|d"),
    (
        "x|y|width|height|r|rx|cx|fx|dx|dy|offset|rotate|textLength|stdDeviation",
        LENGTHS,
    ),
    (
        "font-size|stroke-width|stroke-dasharray|opacity|letter-spacing|text-indent",
        LENGTHS,
    ),
    (
        "data-padding|data-gap|data-min-size|data-max-lines|data-paragraph-gap",
        LENGTHS,
    ),
    (
        "data-zoom|data-focus|data-set-x|data-set-font-size",
        LENGTHS,
    ),
    (
        "fill|stroke|color|stop-color|flood-color|data-set-fill",
        PAINTS,
    ),
    ("href|data-around|data-box", LINKS),
    ("clip-path|mask|filter|marker-mid", USES),
    (
        "transform|patternTransform|gradientTransform",
        "rotate(30)|scale(0)|scale(-1 2)|scale(1e-4)|scale(300)|translate(9 9)|skewX(89)",
    ),
    ("viewBox", "0 0 1 1|0 0 0 0|-5 -5 900 2"),
    ("preserveAspectRatio", "none|xMinYMax slice"),
    (
        "clipPathUnits|maskUnits|patternUnits|gradientUnits|filterUnits",
        "userSpaceOnUse|objectBoundingBox",
    ),
    ("d", "|M0 0|M1 1L1 1|M0 0A9 9 0 1 1 0 1z|M0 0C99 0 0 99 9 9"),
    ("data-if", "n > 2|name|false"),
    (
        "data-for",
        "x in deck.data.list|x in range(n)|x in deck.cards",
    ),
    ("data-stack", "down|up|left|right"),
    ("data-follow", "width|height"),
    (
        "data-valign|data-align|text-anchor",
        "top|middle|bottom|start|center|end",
    ),
    ("data-fit", "shrink"),
    ("data-markup", "|rich"),
    ("lang", "de|tr|en"),
    (
        "style",
        "display:none|mix-blend-mode:multiply|hyphens:auto;inline-size:9|direction:rtl|\
         writing-mode:tb|shape-inside:url(#b);text-align:justify|font:italic bold 4px/0 Fredoka|\
         text-decoration:underline;paint-order:stroke|vector-effect:non-scaling-stroke|--x:var(--x)",
    ),
];

pub struct Drawing(pub String);

impl fmt::Debug for Drawing {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.0)
    }
}

impl Arbitrary<'_> for Drawing {
    fn arbitrary(bytes: &mut Unstructured) -> Result<Self> {
        let mut svg = String::from("<svg viewBox='0 0 58 81'>");
        let mut open = Vec::new();
        for _ in 0..MOST_ELEMENTS {
            if bytes.is_empty() {
                break;
            }
            match bytes.choose_index(4)? {
                0 => svg.extend(open.pop()),
                1 => svg += one_of(WORDS, bytes)?,
                _ => open.push(start_element(&mut svg, bytes)?),
            }
        }
        svg.extend(open.into_iter().rev());
        Ok(Self(svg + "</svg>"))
    }
}

fn one_of(choices: &'static str, bytes: &mut Unstructured) -> Result<&'static str> {
    bytes.choose(&Vec::from_iter(choices.split('|'))).copied()
}

/// Gives the tag that ends it.
fn start_element(svg: &mut String, bytes: &mut Unstructured) -> Result<String> {
    let mut parts = one_of(ELEMENTS, bytes)?.split(' ');
    let tag = parts.next().unwrap_or_default();
    let mut attributes =
        std::collections::BTreeMap::from_iter(parts.filter_map(|it| it.split_once('=')));
    for _ in 0..bytes.choose_index(5)? {
        let (names, values) = bytes.choose(ATTRIBUTES)?;
        attributes.insert(one_of(names, bytes)?, one_of(values, bytes)?);
    }
    _ = write!(svg, "<{tag}");
    for (name, value) in attributes {
        _ = write!(svg, " {name}='{value}'");
    }
    svg.push('>');
    Ok(format!("</{tag}>"))
}
