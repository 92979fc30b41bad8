//! A decoded picture: cropped, resampled and brought to sRGB.

use fast_image_resize::images::{TypedImage, TypedImageRef};
use fast_image_resize::pixels::U8x4;
use fast_image_resize::{FilterType, ResizeAlg, ResizeOptions, Resizer};
use moxcms::DataColorSpace;
use usvg::tiny_skia_path::IntRect;

use super::Decoded;
use super::profile::Profile;

/// What a pixel's four samples are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Model {
    /// The grey three times, and opacity.
    Grey,
    /// Red, green, blue and opacity.
    Rgb,
    /// The four inks, where 0 is none.
    Cmyk,
}

impl Model {
    /// Not counting opacity.
    pub fn channels(self) -> usize {
        match self {
            Self::Grey => 1,
            Self::Rgb => 3,
            Self::Cmyk => 4,
        }
    }

    pub(super) fn profile(self, bytes: Option<Vec<u8>>) -> Option<Profile> {
        let space = match self {
            Self::Grey => DataColorSpace::Gray,
            Self::Rgb => DataColorSpace::Rgb,
            Self::Cmyk => DataColorSpace::Cmyk,
        };
        Profile::read(bytes?, space)
    }
}

#[derive(Clone)]
pub(crate) struct Pixels {
    pub width: u32,
    pub height: u32,
    /// Four for each pixel, row by row. Colours are not multiplied by opacity.
    pub samples: Vec<u8>,
    pub model: Model,
    pub profile: Option<Profile>,
    pub is_opaque: bool,
}

impl Pixels {
    /// The pixels inside `area`, at this width and height.
    pub fn resampled(&self, area: IntRect, (width, height): (u32, u32)) -> Decoded<Self> {
        let is_whole = (area.width(), area.height()) == (self.width, self.height);
        if (area.width(), area.height()) == (width, height) {
            return Ok(self.cropped(area));
        }
        // Colours are weighted by opacity, and that is done to all that the resizer is given.
        if !self.is_opaque && !is_whole {
            let whole = area.size().to_int_rect(0, 0);
            return self.cropped(area).resampled(whole, (width, height));
        }
        let (left, top) = (area.x().into(), area.y().into());
        let options = ResizeOptions::new()
            .resize_alg(ResizeAlg::Convolution(FilterType::CatmullRom))
            .crop(left, top, area.width().into(), area.height().into())
            .use_alpha(!self.is_opaque);
        let mut samples = vec![0; 4 * width as usize * height as usize];
        Resizer::new().resize_typed(
            &TypedImageRef::<U8x4>::from_buffer(self.width, self.height, &self.samples)?,
            &mut TypedImage::<U8x4>::from_buffer(width, height, &mut samples)?,
            &options,
        )?;
        Ok(self.with_samples(width, height, samples))
    }

    pub(super) fn whole(&self) -> IntRect {
        IntRect::from_xywh(0, 0, self.width, self.height).expect("a picture has pixels")
    }

    pub fn into_srgb(mut self) -> Self {
        let pixels = self.samples.as_chunks_mut().0;
        let is_converted = self.profile.take().is_some_and(|it| it.convert(pixels));
        if self.model == Model::Cmyk && !is_converted {
            for pixel in pixels {
                let [cyan, magenta, yellow, black] = pixel.map(|ink| u32::from(255 - ink));
                *pixel = [cyan * black, magenta * black, yellow * black, 255 * 255]
                    .map(|light| ((light + 127) / 255) as u8);
            }
        }
        self.model = Model::Rgb;
        self
    }

    pub(super) fn shows_through(&self) -> bool {
        self.samples.chunks_exact(4).any(|pixel| pixel[3] < 255)
    }

    /// `COUNT` samples of each pixel, from its `first`.
    pub(super) fn channels<const COUNT: usize>(&self, first: usize) -> Vec<u8> {
        let pixels = self.samples.as_chunks::<4>().0.iter();
        let some = pixels.map(|pixel| std::array::from_fn::<_, COUNT, _>(|at| pixel[first + at]));
        Vec::from_iter(some).into_flattened()
    }

    fn cropped(&self, area: IntRect) -> Self {
        let columns = 4 * area.left() as usize..4 * area.right() as usize;
        let rows = self.samples.chunks_exact(4 * self.width as usize);
        let rows = rows.skip(area.top() as usize).take(area.height() as usize);
        let rows = Vec::from_iter(rows.map(|row| &row[columns.clone()]));
        self.with_samples(area.width(), area.height(), rows.concat())
    }

    fn with_samples(&self, width: u32, height: u32, samples: Vec<u8>) -> Self {
        Self {
            width,
            height,
            samples,
            profile: self.profile.clone(),
            ..*self
        }
    }
}
