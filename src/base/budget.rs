//! The one budget for painting a face. It is counted in pixels and not in time, so that every command
//! on every machine gives the same verdict.

use rustc_hash::FxHashSet;

use super::cache::Key;
use super::diagnostic::{Code, Diagnostic};
use super::limits;

const PIXELS_PER_POINT: f32 = 300.0 / 72.0;
/// Decoding and shrinking one pixel of a picture.
const PICTURE_TOUCHES: f64 = 3.0;

#[derive(Clone, Copy, Default)]
pub(crate) struct Work {
    /// A touch is the work of painting one pixel in a flat colour.
    pub touched: f64,
    /// The most pixels that are in memory at once.
    pub held: f64,
}

impl Work {
    /// What a face of this width and height in points may take.
    pub fn allowed(size: [f32; 2]) -> Self {
        let pixels = f64::from(size[0] * size[1] * density(size).powi(2));
        Self {
            touched: limits::TOUCHES_PER_PIXEL * pixels.max(limits::LEAST_FACE_PIXELS),
            held: (limits::HELD_PER_PIXEL * pixels).max(limits::LEAST_HELD_PIXELS),
        }
    }

    pub fn fits(self, allowed: Self) -> bool {
        self.touched <= allowed.touched && self.held <= allowed.held
    }

    /// The work for a picture this many times as wide and as high.
    pub fn scaled(self, scale: f32) -> Self {
        let area = f64::from(scale).powi(2);
        Self {
            touched: self.touched * area,
            held: self.held * area,
        }
    }
}

/// The pixels to a point at which the work on a face of this size is counted.
pub(crate) fn density([width, height]: [f32; 2]) -> f32 {
    PIXELS_PER_POINT.min((limits::MOST_FACE_PIXELS / (width * height)).sqrt())
}

pub(crate) struct Budget {
    pub density: f32,
    allowed: Work,
    spent: Work,
    pictures: FxHashSet<Key>,
}

impl Budget {
    pub fn new(size: [f32; 2]) -> Self {
        Self {
            density: density(size),
            allowed: Work::allowed(size),
            spent: Work::default(),
            pictures: FxHashSet::default(),
        }
    }

    pub fn is_spent(&self) -> bool {
        !self.spent.fits(self.allowed)
    }

    /// Fails if this is the work that goes over the budget.
    pub fn spend(&mut self, work: Work) -> Result<(), Diagnostic> {
        let hint = "use fewer or smaller filters, masks, patterns and see-through groups, or \
                    save that part of the art as a picture";
        self.add(work, hint)
    }

    /// A picture is paid for once, however often it shows.
    pub fn decode(&mut self, picture: Key, (width, height): (u32, u32)) -> Result<(), Diagnostic> {
        if !self.pictures.insert(picture) {
            return Ok(());
        }
        let work = Work {
            touched: PICTURE_TOUCHES * f64::from(width) * f64::from(height),
            held: 0.0,
        };
        self.add(work, "scale its pictures down: 600 dpi is plenty")
    }

    fn add(&mut self, work: Work, hint: &str) -> Result<(), Diagnostic> {
        let was_spent = self.is_spent();
        self.spent.touched += work.touched;
        self.spent.held = self.spent.held.max(work.held);
        if was_spent || !self.is_spent() {
            return Ok(());
        }
        let (verb, most) = match self.spent.held > self.allowed.held {
            true => ("hold", self.allowed.held),
            false => ("touch", self.allowed.touched),
        };
        let cause = format!(
            "painting this face would {verb} more than the limit of {:.0} million pixels",
            most / 1e6
        );
        Err(Diagnostic::error(Code::Limit, cause).hint(hint))
    }
}
