//! How a card is cut, and how its design lies on it: `shape`, `corners`, `rotate` and `tile`.

use strum::VariantArray;

use super::plan::Formula;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::outline::{HEX_RATIO, Outline, Shape};
use crate::base::turn::Turn;
use crate::base::units::{Length, Size, short_number};
use crate::expr::Value;

/// People round a hexagon's measures to whole millimetres, or to hundredths of an inch.
const HEX_ROUNDING: Length = Length::mm(0.5);

pub(super) struct Cut {
    pub size: Size,
    pub shape: Shape,
    pub corners: Option<Length>,
    pub turn: Turn,
    pub is_tiled: bool,
}

impl Cut {
    /// `keys` are `shape`, `corners`, `rotate` and `tile`. A blank value is as good as none.
    pub fn new(
        size: Size,
        stands_up: bool,
        keys: &[Option<Formula>; 4],
        mut evaluate: impl FnMut(&Formula) -> Result<Value, Diagnostic>,
    ) -> Result<Self, Diagnostic> {
        let mut cut = Self {
            size,
            shape: Shape::Rectangle,
            corners: None,
            turn: Turn::Upright,
            is_tiled: false,
        };
        let setters = [Self::shape, Self::round, Self::rotate, Self::tile];
        for (formula, set) in keys.iter().zip(setters) {
            let Some(formula) = formula else { continue };
            let value = evaluate(formula)?;
            if !value.is_blank() {
                set(&mut cut, &value).map_err(|fault| fault.at(formula.place.clone()))?;
            }
        }
        if stands_up && cut.turn.is_sideways() && size.is_wide() {
            cut.size = size.turned();
        }
        Ok(cut)
    }

    fn shape(&mut self, value: &Value) -> Result<(), Diagnostic> {
        let (text, size) = (value.to_string(), self.size);
        let mut shapes = Shape::VARIANTS.iter().copied();
        let found = shapes.find(|shape| shape.name().eq_ignore_ascii_case(text.trim()));
        self.shape = found.ok_or_else(|| {
            let fault = wrong(format!("`{text}` is not a shape")).about(&text);
            fault.hint("write \"rectangle\", \"circle\" or \"hex\"")
        })?;
        let (long, short) = (size.width.max(size.height), size.width.min(size.height));
        let [across, flats] = [long, long * HEX_RATIO].map(|side| short_number(side.to_mm()));
        let is_regular = (long * HEX_RATIO - short)
            .abs()
            .fits(HEX_ROUNDING.max(short / 100.0));
        match self.shape {
            Shape::Circle if !long.is_close(short) => {
                Err(wrong(format!("a circle cannot measure {size}"))
                    .hint(format!("give its diameter twice, as in `size = \"{across}x{across}mm\"`")))
            }
            Shape::Hex if !is_regular => Err(wrong(format!("a hexagon cannot measure {size}"))
                .note("from side to side, it is 0.866 of what it is from point to point")
                .hint(format!(
                    "write `size = \"{across}x{flats}mm\"` for a flat top, or \"{flats}x{across}mm\" for a point at the top"
                ))),
            _ => Ok(()),
        }
    }

    fn round(&mut self, value: &Value) -> Result<(), Diagnostic> {
        let text = value.to_string();
        let radius = Length::parse_non_negative(&text).map_err(|it| wrong(it).about(&text))?;
        let (size, most) = (self.size, Outline::rectangle(self.size).roundest());
        // Round tokens may take `corners` from `[card]`, along with the cards that it is meant for.
        if self.shape == Shape::Circle {
            return Ok(());
        }
        if !radius.fits(most) {
            let cause = format!("corners with a radius of {radius} do not fit on a card of {size}");
            return Err(wrong(cause).hint(format!("give this card `corners` of {most} or less")));
        }
        self.corners = Some(radius);
        Ok(())
    }

    fn rotate(&mut self, value: &Value) -> Result<(), Diagnostic> {
        self.turn = match value.as_int() {
            Some(0) => Turn::Upright,
            Some(90 | -270) => Turn::Right,
            Some(180 | -180) => Turn::Half,
            Some(270 | -90) => Turn::Left,
            _ => {
                let fault = wrong(format!(
                    "a design cannot be turned by {}",
                    value.described()
                ));
                return Err(fault.hint("write 0, 90, 180 or 270, in degrees clockwise"));
            }
        };
        Ok(())
    }

    fn tile(&mut self, value: &Value) -> Result<(), Diagnostic> {
        let Value::Bool(is_tiled) = value.meaning() else {
            let fault = wrong(format!("`tile` cannot be {}", value.described()));
            return Err(fault.hint("write `true` or `false`"));
        };
        self.is_tiled = *is_tiled;
        Ok(())
    }
}

fn wrong(cause: String) -> Diagnostic {
    Diagnostic::error(Code::WrongValue, cause)
}
