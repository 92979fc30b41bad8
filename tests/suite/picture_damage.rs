//! A damaged picture is refused by every command, and a merely odd one by none.

use jpeg_encoder::ColorType;

use crate::photographs::*;
use crate::support::Folder;

const SIZE: (u16, u16) = (160, 224);
const COMMANDS: [&str; 8] = [
    "check .",
    "build .",
    "build . --picture-dpi full",
    "build . --picture-dpi 20",
    "build . --press",
    "export . -o out --dpi 50",
    "export . -o out --format svg",
    "export . -o out --format tts --dpi 50",
];

fn grainy(is_progressive: bool, restart_interval: u16) -> Vec<u8> {
    jpeg(SIZE, &noise(1, 160 * 224 * 3), ColorType::Rgb, |encoder| {
        encoder.set_progressive(is_progressive);
        encoder.set_restart_interval(restart_interval);
    })
}

/// Each way in which a download or a disk spoils the middle of a file.
fn spoilt(file: &[u8]) -> [Vec<u8>; 4] {
    let (start, rest) = file.split_at(file.len() / 2);
    [
        start.to_vec(),
        [start, b"\xff\xd9"].concat(),
        [start, &rest[4096..]].concat(),
        [start, &noise(2, 4096), &rest[4096..]].concat(),
    ]
}

#[track_caller]
fn refused(folder: &Folder, commands: &[&str]) {
    for command in commands {
        let arguments = Vec::from_iter(command.split(' '));
        folder.fails(&arguments, 1, &["file-damaged", "picture`", "front.svg"]);
    }
    assert!(!folder.list(".").iter().any(|name| name.ends_with("pdf")));
}

#[test]
fn a_jpeg_with_half_of_its_scan_is_refused_by_every_command() {
    refused(&filled_with(&spoilt(&grainy(false, 0))[1]), &COMMANDS);
}

#[test]
fn every_kind_of_jpeg_is_refused_for_every_kind_of_damage() {
    for file in [grainy(false, 0), grainy(false, 5), grainy(true, 0)] {
        filled_with(&file).ok(&["check", "."]);
        for damaged in spoilt(&file) {
            refused(&filled_with(&damaged), &COMMANDS[..2]);
        }
    }
}

#[test]
fn a_progressive_jpeg_that_refines_its_coefficients_is_checked_scan_by_scan() {
    let file = std::fs::read(crate::support::repository("tests/pictures/progressive.jpg")).unwrap();
    filled_with(&file).ok(&["check", "."]);
    let ends = memchr::memmem::find_iter(&file, b"\xff\xc4").skip(2);
    for end in ends.chain([file.len() - 2]) {
        let damaged = [&file[..end - 12], &file[end..]].concat();
        refused(&filled_with(&damaged), &COMMANDS[..1]);
    }
    let scan = memchr::memmem::find_iter(&file, b"\xff\xda")
        .nth(4)
        .unwrap();
    let mut headless = file.clone();
    let tables = memchr::memmem::rfind(&file[..scan], b"\xff\xc4").unwrap();
    headless[tables..scan + 10].fill(0);
    refused(&filled_with(&headless), &COMMANDS[..1]);
}

#[test]
fn a_png_is_checked_to_its_last_row() {
    for kind in [png::ColorType::Rgb, png::ColorType::Rgba] {
        let mut file = png(SIZE, &noise(1, 160 * 224 * kind.samples()), kind, |_| ());
        let late = file.len() - 100;
        file[late] ^= 1;
        refused(
            &filled_with(&file),
            &[&COMMANDS[..4], &COMMANDS[5..7]].concat(),
        );
    }
}

#[test]
fn a_png_that_was_written_wrongly_is_refused_though_its_checksums_agree() {
    let with_rows = |rows: &[u8]| {
        let mut data = flate2::write::ZlibEncoder::new(Vec::new(), Default::default());
        std::io::Write::write_all(&mut data, rows).unwrap();
        let mut file = Vec::new();
        let mut writer = png::Encoder::new(&mut file, 2, 2).write_header().unwrap();
        writer
            .write_chunk(png::chunk::IDAT, &data.finish().unwrap())
            .unwrap();
        drop(writer);
        filled_with(&file)
    };
    with_rows(&[0, 9, 9, 4, 9, 9]).ok(&["build", "."]);
    refused(&with_rows(&[0, 9, 9]), &COMMANDS[..2]);
    refused(&with_rows(&[0, 9, 9, 5, 9, 9]), &COMMANDS[..2]);
}

#[test]
fn damage_is_found_under_a_filter_in_a_mask_and_in_a_pattern() {
    let image = "<image href='picture' width='58' height='81'/>";
    for body in [
        format!("<filter id='a'><feOffset dx='1'/></filter><g filter='url(#a)'>{image}</g>"),
        format!("<mask id='a'>{image}</mask><rect width='58' height='81' mask='url(#a)'/>"),
        format!(
            "<pattern id='a' width='1' height='1'>{image}</pattern>\
             <rect width='58' height='81' fill='url(#a)'/>"
        ),
    ] {
        let folder = crate::card::one_card(&body, "");
        folder.write("picture", &spoilt(&grainy(false, 0))[1]);
        refused(&folder, &[COMMANDS[0], COMMANDS[1], COMMANDS[5]]);
    }
}

#[test]
fn a_large_jpeg_that_is_left_as_it_is_is_decoded_if_it_looks_damaged() {
    // Its header claims 2,048 pixels a side, and its data is that of a small picture.
    let mut file = grainy(false, 0);
    let frame = memchr::memmem::find(&file, b"\xff\xc0").unwrap();
    file[frame + 5..frame + 9].copy_from_slice(&[8, 0, 8, 0]);
    refused(&filled_with(&file), &[COMMANDS[2]]);
}

#[test]
fn padding_and_trailers_that_cameras_leave_are_no_damage() {
    let file = grainy(false, 0);
    let tables = memchr::memmem::find(&file, b"\xff\xdb").unwrap();
    let (scan, end) = file.split_at(file.len() - 2);
    for odd in [
        [&file[..tables], b"\xff\xff\xff", &file[tables..]].concat(),
        [scan, &[0; 700], end].concat(),
        [&file[..], b"a short film \xff\xd8\xff"].concat(),
    ] {
        let folder = filled_with(&odd);
        for command in &COMMANDS[..4] {
            folder.ok(&Vec::from_iter(command.split(' ')));
        }
    }
}
