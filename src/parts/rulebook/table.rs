//! Tables, with each column as wide as its cells need.

use std::rc::Rc;

use super::document::{BookTable, Passage};
use super::galley::{Galley, Voice};
use super::strip::{Break, Strip, area, fill};
use crate::parts::colour::WHITE;

/// The sizes to try until no word is broken, as shares of the text's.
const SCALES: [f32; 4] = [0.92, 0.85, 0.78, 0.7];
const LEAST_SIZE: f32 = 6.5;
/// Beside a cell's text, and above and below it, in ems.
const PADDING: [f32; 2] = [0.45, 0.32];
const HAIRLINE: f32 = 0.4;

impl Galley<'_> {
    /// `set_cell` sets the passages of one cell.
    pub fn table(
        &mut self,
        table: &BookTable,
        body: Voice,
        set_cell: impl Fn(&mut Self, &[Passage], Voice) -> Vec<Strip>,
    ) -> Vec<Strip> {
        let (mut voice, mut needs) = (body, Vec::new());
        for scale in SCALES {
            (voice.size, voice.leading) = ((body.size * scale).max(LEAST_SIZE), 1.22);
            needs = self.needs(table, voice);
            if needs.iter().map(|[least, _]| least).sum::<f32>() <= body.width {
                break;
            }
        }
        let widths = share_out(&needs, body.width);
        let Some((head, rows)) = table.rows.split_first() else {
            return Vec::new();
        };
        let across = |top: f32, height: f32| area(body.left, top, body.width, height);
        let cells = |galley: &mut Self, row: &[Vec<Passage>], voice: Voice| {
            let (mut left, padding) = (body.left, voice.size * PADDING[0]);
            let cells = row.iter().zip(&widths).zip(&table.aligns);
            let cells = cells.map(|((cell, &width), &align)| {
                let room = voice.within(left, width).inset(padding, padding);
                left += width;
                set_cell(galley, cell, Voice { align, ..room })
            });
            abreast(cells.collect(), voice.size * PADDING[1])
        };

        let is_low_ink = self.faces.deck.low_ink;
        let bold = Voice {
            is_bold: true,
            colour: if is_low_ink { self.accent } else { WHITE },
            ..voice
        };
        let mut top = Strip::joined(cells(self, head, bold));
        let is_headless = head.iter().all(Vec::is_empty);
        if is_headless {
            top = Strip::blank(0.8, Break::Good);
        }
        let band = if is_low_ink { 0.8 } else { top.height };
        let band = fill(across(top.height - band, band), self.accent);
        top.layers.push(band);

        let repeated = Rc::new(top.clone());
        let mut all = vec![top];
        for (index, row) in rows.iter().enumerate() {
            let mut strips = cells(self, row, voice);
            for strip in &mut strips {
                strip.head = Some(repeated.clone());
            }
            let leaves_one_row = index <= 1 || index + 1 == rows.len();
            if let Some(first) = strips.first_mut().filter(|_| !leaves_one_row) {
                first.start = Break::Poor;
            }
            if let Some(last) = strips.last_mut() {
                let line = across(last.height - HAIRLINE, HAIRLINE);
                last.layers.push(fill(line, self.tint(0.45)));
            }
            all.append(&mut strips);
        }
        all[0].start = Break::Good;
        all
    }

    /// For each column, the least width that breaks no word, and the least that wraps no line.
    fn needs(&mut self, table: &BookTable, voice: Voice) -> Vec<[f32; 2]> {
        let mut needs = vec![[voice.size; 2]; table.aligns.len()];
        for (index, row) in table.rows.iter().enumerate() {
            let is_bold = index == 0;
            for (need, cell) in needs.iter_mut().zip(row) {
                for passage in cell {
                    let [least, most] = match passage {
                        Passage::Paragraph(words) => self.widths(words, Voice { is_bold, ..voice }),
                        Passage::Pictures(row) => self.row_widths(row, voice),
                        _ => continue,
                    };
                    *need = [need[0].max(least), need[1].max(most)];
                }
            }
        }
        let padded = |need: [f32; 2]| need.map(|width| width + 2.0 * PADDING[0] * voice.size + 0.1);
        needs.into_iter().map(padded).collect()
    }
}

/// Column widths that fill `room`.
fn share_out(needs: &[[f32; 2]], room: f32) -> Vec<f32> {
    let [least, most] = [0, 1].map(|end| needs.iter().map(|need| need[end]).sum::<f32>());
    if most <= room {
        return needs.iter().map(|need| need[1] * room / most).collect();
    }
    // The widest columns give way first, so that a short cell is never the one to wrap.
    let is_cramped = least > room;
    let width = |[least, most]: [f32; 2], cap: f32| match is_cramped {
        true => cap.min(least),
        false => cap.min(most).max(least),
    };
    let (mut fits, mut fails) = (0.0, room);
    for _ in 0..24 {
        let cap = (fits + fails) / 2.0;
        if needs.iter().map(|need| width(*need, cap)).sum::<f32>() <= room {
            fits = cap;
        } else {
            fails = cap;
        }
    }
    needs.iter().map(|need| width(*need, fits)).collect()
}

/// Cells side by side. The row can be parted wherever that cuts through no cell's line, so that
/// one taller than a column still prints.
fn abreast(cells: Vec<Vec<Strip>>, padding: f32) -> Vec<Strip> {
    let mut placed = Vec::new();
    for cell in cells {
        let mut top = padding;
        for (index, strip) in cell.into_iter().enumerate() {
            top += if index == 0 { 0.0 } else { strip.gap };
            let height = strip.height;
            placed.push((top, strip));
            top += height;
        }
    }
    placed.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (mut strips, mut start) = (Vec::new(), 0.0);
    let mut open = Strip::blank(padding + 1.0, Break::Never);
    for (top, strip) in placed {
        // Lines of mixed fonts differ a little in height.
        if top > padding && top > start + open.height - 1.0 {
            open.height = top - start;
            strips.push(open);
            open = Strip::blank(0.0, Break::Never);
            start = top;
        }
        open.lay(top - start, strip);
    }
    open.height += padding + HAIRLINE;
    strips.push(open);
    // A long row may break as a paragraph does, leaving a few lines on either side.
    let middle = 3..strips.len().saturating_sub(2);
    for strip in strips.get_mut(middle).unwrap_or_default() {
        strip.start = Break::Poor;
    }
    strips
}
