//! A picture has its own colours in every output, and nothing else of its file goes with it.

use base64::Engine;
use image::ImageEncoder;
use jpeg_encoder::ColorType;
use moxcms::ColorProfile;

use crate::card::Image;
use crate::photographs::*;
use crate::scan::difference;
use crate::support::{Folder, repository};

const SIZE: (u16, u16) = (64, 96);

/// The files in an exported SVG.
fn embedded(folder: &Folder) -> Vec<Vec<u8>> {
    folder.ok(&[
        "export", ".", "--format", "svg", "--bleed", "3mm", "-o", "out",
    ]);
    let svg = folder.text("out/a.front.svg");
    let data = svg.split(";base64,").skip(1);
    let data = data.map(|rest| rest.split('"').next().unwrap().trim());
    (data.map(|data| {
        base64::engine::general_purpose::STANDARD
            .decode(data)
            .unwrap()
    }))
    .collect()
}

/// The SVG is drawn by resvg, which knows nothing of profiles.
#[track_caller]
fn assert_everywhere(file: &[u8], colour: [u8; 3]) {
    let folder = filled_with(file);
    let mut found = vec![("PNG", folder.front("a").pixel(290, 400))];
    for options in ["", "--picture-dpi 10", "--jpeg-quality 95"] {
        folder.build_cards(options);
        found.push((options, folder.scanned(0).at([29.0, 40.0])));
    }
    embedded(&folder);
    let tree = usvg::Tree::from_data(&folder.read("out/a.front.svg"), &Default::default());
    let mut pixmap = resvg::tiny_skia::Pixmap::new(200, 300).unwrap();
    resvg::render(&tree.unwrap(), Default::default(), &mut pixmap.as_mut());
    let drawn = Image::read(&pixmap.encode_png().unwrap());
    found.push(("SVG", drawn.pixel(100, 150)));
    for (output, seen) in found {
        assert!(difference(seen, colour) <= 3, "{output}: {seen:?}");
    }
}

fn webp(samples: &[u8], set_up: impl FnOnce(&mut dyn FnMut(bool, Vec<u8>))) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = image::codecs::webp::WebPEncoder::new_lossless(&mut file);
    set_up(&mut |is_profile, bytes| match is_profile {
        true => encoder.set_icc_profile(bytes).unwrap(),
        false => encoder.set_exif_metadata(bytes).unwrap(),
    });
    let kind = image::ExtendedColorType::Rgb8;
    (encoder.write_image(samples, SIZE.0.into(), SIZE.1.into(), kind)).unwrap();
    file
}

#[test]
fn a_picture_s_own_profile_is_honoured() {
    let profile = ColorProfile::new_display_p3().encode().unwrap();
    let flat = samples(SIZE, |_, _| [200, 80, 60]);
    for file in [
        jpeg(SIZE, &flat, ColorType::Rgb, |it| {
            it.add_icc_profile(&profile).unwrap()
        }),
        png(SIZE, &flat, png::ColorType::Rgb, |it| {
            it.icc_profile = Some(profile.clone().into())
        }),
        webp(&flat, |add| add(true, profile.clone())),
    ] {
        // By the published matrix from Display P3 to sRGB.
        assert_everywhere(&file, [216, 69, 50]);
    }
}

#[test]
fn a_grey_picture_s_profile_is_honoured() {
    let profile = ColorProfile::new_gray_with_gamma(1.0).encode().unwrap();
    let flat = samples(SIZE, |_, _| [128]);
    let file = jpeg(SIZE, &flat, ColorType::Luma, |it| {
        it.add_icc_profile(&profile).unwrap()
    });
    // Half of the light.
    assert_everywhere(&file, [188; 3]);
}

#[test]
fn a_profile_that_is_damaged_or_for_other_channels_is_passed_over() {
    let flat = samples(SIZE, |_, _| [200, 80, 60]);
    for profile in [
        ColorProfile::new_gray_with_gamma(1.0).encode().unwrap(),
        vec![7; 300],
    ] {
        let file = jpeg(SIZE, &flat, ColorType::Rgb, |it| {
            it.add_icc_profile(&profile).unwrap()
        });
        assert_everywhere(&file, [200, 80, 60]);
    }
}

#[test]
fn a_jpeg_that_holds_red_green_and_blue_themselves_is_read() {
    // The encoder stores these samples as they are, and Adobe's segment says what they mean.
    let file = jpeg(
        SIZE,
        &samples(SIZE, |_, _| [200, 80, 60]),
        ColorType::Ycbcr,
        |_| (),
    );
    assert_eq!(&file[6..10], b"JFIF");
    let adobe = b"\xff\xd8\xff\xee\0\x0eAdobe\0\x64\0\0\0\0\0";
    assert_everywhere(&[&adobe[..], &file[20..]].concat(), [200, 80, 60]);
}

#[test]
fn inks_stay_inks_in_a_pdf_when_they_are_resampled() {
    for kind in [ColorType::Cmyk, ColorType::CmykAsYcck] {
        let folder = filled_with(&jpeg(
            SIZE,
            &samples(SIZE, |_, _| [255, 0, 0, 0]),
            kind,
            |_| (),
        ));
        assert!(difference(folder.front("a").pixel(290, 400), [0, 255, 255]) <= 3);
        let [whole, resampled] = ["", "--picture-dpi 10"].map(|options| {
            folder.build_cards(options);
            assert!(holds(&folder.read("out.pdf"), b"/DeviceCMYK"));
            folder.scanned(0).at([29.0, 40.0])
        });
        assert!(whole[0] < 60 && whole[2] > 200, "{whole:?}");
        assert!(difference(whole, resampled) <= 3, "{resampled:?}");
    }
}

#[test]
fn no_metadata_leaves_the_deck() {
    const SECRET: &[u8] = b"52.3731 N 4.8922 E";
    let exif = [b"MM\0\x2a\0\0\0\x08\0\0\0\0\0\0", SECRET].concat();
    let xmp = [b"http://ns.adobe.com/xap/1.0/\0", SECRET].concat();
    let flat = samples(SIZE, |_, _| [200, 80, 60]);
    let photograph = jpeg(SIZE, &flat, ColorType::Rgb, |encoder| {
        encoder.add_exif_metadata(&exif).unwrap();
        encoder.add_app_segment(1, xmp).unwrap();
        encoder.add_app_segment(13, SECRET.into()).unwrap();
    });
    let comment = [b"\xff\xfe\0\x14", SECRET].concat();
    let mut gif = Vec::new();
    (image::codecs::gif::GifEncoder::new(&mut gif))
        .encode(&flat, 64, 96, image::ExtendedColorType::Rgb8)
        .unwrap();
    gif.pop();
    for file in [
        [&photograph[..20], &comment, &photograph[20..], SECRET].concat(),
        png(SIZE, &flat, png::ColorType::Rgb, |info| {
            info.exif_metadata = Some(exif.clone().into());
            let text = png::text_metadata::TEXtChunk::new("Place", str::from_utf8(SECRET).unwrap());
            info.uncompressed_latin1_text.push(text);
        }),
        webp(&flat, |add| add(false, exif.clone())),
        [&gif[..], b"\x21\xfe\x12", SECRET, b"\0\x3b"].concat(),
    ] {
        assert!(holds(&file, SECRET));
        assert_everywhere(&file, [200, 80, 60]);
        let folder = filled_with(&file);
        folder.build_cards("--picture-dpi full");
        let stored = folder.stored().into_iter().map(|stored| stored.data);
        let pictures = Vec::from_iter(stored.chain(embedded(&folder)));
        assert_eq!(pictures.len(), 2);
        assert!(!pictures.iter().any(|picture| holds(picture, SECRET)));
    }
}

#[test]
fn a_plain_picture_goes_into_an_svg_as_it_is() {
    let file = std::fs::read(repository("tests/pictures/quarters.jpg")).unwrap();
    assert!(embedded(&filled_with(&file)) == [file]);
}
