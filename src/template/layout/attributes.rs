//! Reads the attributes of layout.

use super::area::{X, Y};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::units::Length;
use crate::deck::TextLength;
use crate::template::draw::least_size;
use crate::template::node::Node;

const DIRECTIONS: [(&str, (usize, bool)); 4] = [
    ("down", (Y, false)),
    ("up", (Y, true)),
    ("right", (X, false)),
    ("left", (X, true)),
];
const ACROSS: [(&str, f32); 3] = [("left", 0.0), ("center", 0.5), ("right", 1.0)];
const DOWN: [(&str, f32); 3] = [("top", 0.0), ("middle", 0.5), ("bottom", 1.0)];

/// What a `<g data-stack>` asks for.
pub(super) struct Stacking {
    pub axis: usize,
    pub is_reversed: bool,
    pub gap: f32,
    /// For each axis, the share of the spare room that goes before the stack.
    pub align: [Option<f32>; 2],
    /// The same for each child, across the stack.
    pub align_items: Option<f32>,
    /// With `data-fit`, the least printed size of its text.
    pub least_size: Option<Length>,
}

/// An element, and what its lengths are measured in.
pub(super) struct Attributes<'a> {
    pub node: &'a Node,
    pub em: f32,
    /// The points that one of its units prints as.
    pub unit: f32,
}

impl Attributes<'_> {
    pub fn stacking(&self) -> Result<Stacking, Diagnostic> {
        let (axis, is_reversed) = (self.word("data-stack", &DIRECTIONS)?).unwrap_or((Y, false));
        let gap = match self.lengths("data-gap")?[..] {
            [] => 0.0,
            [gap] => gap,
            _ => return Err(self.wrong("data-gap").hint("give one length")),
        };
        let least_size = least_size(self.node)?;
        if least_size.is_some() && self.node.get("data-box").is_none() {
            let cause = "this stack has `data-fit`, but no box to fit";
            return Err(Diagnostic::error(Code::SvgValue, cause)
                .hint("name a rectangle with `data-box=\"#id\"`"));
        }
        Ok(Stacking {
            axis,
            is_reversed,
            gap,
            align: [
                self.share("data-align", ACROSS)?,
                self.share("data-valign", DOWN)?,
            ],
            align_items: self.share("data-align-items", [DOWN, ACROSS][axis])?,
            least_size,
        })
    }

    /// The top, right, bottom and left.
    pub fn padding(&self) -> Result<[f32; 4], Diagnostic> {
        Ok(match self.lengths("data-padding")?[..] {
            [] => [0.0; 4],
            [all] => [all; 4],
            [down, across] => [down, across, down, across],
            [top, across, bottom] => [top, across, bottom, across],
            [top, right, bottom, left] => [top, right, bottom, left],
            _ => {
                let hint = "give one to four lengths, as in CSS";
                return Err(self.wrong("data-padding").hint(hint));
            }
        })
    }

    /// Whether a frame follows its target along each axis.
    pub fn follows(&self) -> Result<[bool; 2], Diagnostic> {
        let choices = [
            ("width", [true, false]),
            ("height", [false, true]),
            ("both", [true; 2]),
        ];
        Ok(self.word("data-follow", &choices)?.unwrap_or([true; 2]))
    }

    fn given(&self, name: &str) -> &str {
        self.node.get(name).unwrap_or_default().trim()
    }

    fn share(&self, name: &str, words: [(&str, f32); 3]) -> Result<Option<f32>, Diagnostic> {
        match self.given(name) {
            "start" => Ok(Some(0.0)),
            "center" | "centre" | "middle" => Ok(Some(0.5)),
            "end" => Ok(Some(1.0)),
            _ => self.word(name, &words),
        }
    }

    fn word<T: Copy>(&self, name: &str, words: &[(&str, T)]) -> Result<Option<T>, Diagnostic> {
        let given = self.given(name);
        match words.iter().find(|(word, _)| *word == given) {
            Some((_, meaning)) => Ok(Some(*meaning)),
            None if given.is_empty() => Ok(None),
            None => Err((self.wrong(name)).suggest(given, words.iter().map(|(word, _)| *word))),
        }
    }

    fn lengths(&self, name: &str) -> Result<Vec<f32>, Diagnostic> {
        let length = |word: &str| {
            let (sign, size) = word.strip_prefix('-').map_or((1.0, word), |it| (-1.0, it));
            // `1,5` may be one number or two, and a percentage has nothing to be of.
            let size = TextLength::parse(size).filter(|_| !size.contains([',', '%']));
            Some(sign * size?.to_units(self.em, self.unit))
        };
        let lengths: Option<_> = self.given(name).split_whitespace().map(length).collect();
        lengths.ok_or_else(|| {
            self.wrong(name).hint(
                "give a number in the template's units, as `1.5`; a printed length, as `2mm`; \
                 or a share of the font size, as `0.5em`",
            )
        })
    }

    fn wrong(&self, name: &str) -> Diagnostic {
        let shown: String = self.given(name).chars().take(80).collect();
        Diagnostic::error(Code::SvgValue, format!("`{shown}` cannot be a `{name}`"))
            .about(self.given(name))
    }
}
