//! The ICC profile that a picture brings with it.

use std::sync::Arc;

use moxcms::{
    ColorProfile, DataColorSpace, Layout, ProfileClass, Transform8BitExecutor, TransformOptions,
};

/// Pixels are converted this many at a time, so that they need no second copy.
const RUN: usize = 4096;
/// Copies of the sRGB profile differ from one another by rounding.
const ROUNDING: u8 = 2;

#[derive(Clone)]
pub(crate) struct Profile {
    pub bytes: Arc<[u8]>,
    colours: Arc<ColorProfile>,
}

impl Profile {
    /// One that is damaged, or is for other channels than the picture's, is passed over, as it is
    /// in a browser.
    pub(super) fn read(bytes: Vec<u8>, space: DataColorSpace) -> Option<Self> {
        use ProfileClass::{ColorSpace, DisplayDevice, InputDevice, OutputDevice};
        let colours = ColorProfile::new_from_slice(&bytes).ok()?;
        let is_of_colours =
            [ColorSpace, DisplayDevice, InputDevice, OutputDevice].contains(&colours.profile_class);
        (is_of_colours && colours.color_space == space).then(|| Self {
            bytes: bytes.into(),
            colours: Arc::new(colours),
        })
    }

    /// Whether it leaves every colour as it would be with no profile.
    pub(super) fn is_srgb(&self) -> bool {
        self.colours.color_space != DataColorSpace::Cmyk
            && self.to_srgb().is_none_or(|it| self.changes_nothing(&*it))
    }

    /// Converts pixels in place, and keeps their opacity. Gives `false` if it has left them alone.
    pub(super) fn convert(&self, pixels: &mut [[u8; 4]]) -> bool {
        let transform = self.to_srgb().filter(|it| {
            self.colours.color_space == DataColorSpace::Cmyk || !self.changes_nothing(&**it)
        });
        transform.is_some_and(|it| pixels.chunks_mut(RUN).all(|run| self.apply(&*it, run)))
    }

    fn to_srgb(&self) -> Option<Arc<Transform8BitExecutor>> {
        let layout = match self.colours.color_space {
            DataColorSpace::Gray => Layout::Gray,
            // moxcms calls any four channels RGBA.
            DataColorSpace::Cmyk => Layout::Rgba,
            _ => Layout::Rgb,
        };
        let (srgb, options) = (ColorProfile::new_srgb(), TransformOptions::default());
        (self.colours)
            .create_transform_8bit(layout, &srgb, Layout::Rgb, options)
            .ok()
    }

    fn apply(&self, transform: &Transform8BitExecutor, pixels: &mut [[u8; 4]]) -> bool {
        let channels = match self.colours.color_space {
            DataColorSpace::Gray => 1,
            DataColorSpace::Cmyk => 4,
            _ => 3,
        };
        let own = pixels.iter().flat_map(|pixel| &pixel[..channels]);
        let (own, mut new) = (Vec::from_iter(own.copied()), vec![[0; 3]; pixels.len()]);
        if transform.transform(&own, new.as_flattened_mut()).is_err() {
            return false;
        }
        for (pixel, [red, green, blue]) in pixels.iter_mut().zip(new) {
            *pixel = [red, green, blue, if channels == 4 { 255 } else { pixel[3] }];
        }
        true
    }

    fn changes_nothing(&self, transform: &Transform8BitExecutor) -> bool {
        let mut probes = Vec::from_iter([0, 20, 60, 128, 200, 255].map(|grey| [grey; 4]));
        if self.colours.color_space == DataColorSpace::Rgb {
            probes.extend([[200, 60, 60, 0], [60, 200, 60, 0], [60, 60, 200, 0]]);
        }
        let mut converted = probes.clone();
        self.apply(transform, &mut converted);
        (probes.as_flattened().iter().zip(converted.as_flattened()))
            .all(|(before, after)| before.abs_diff(*after) <= ROUNDING)
    }
}
