//! The position at the cursor as an SVG file, in black and white for print.

use std::collections::HashMap;

use noughts_rules::{Cell, Mark, Shape, printable};

use super::Study;
use crate::Looks;

/// The side of a cell, and the room round the board for its letters and numbers.
const CELL: usize = 40;
const MARGIN: usize = 28;

struct Drawing {
    shape: Shape,
    looks: Looks,
    elements: Vec<String>,
}

impl Study {
    /// The marks, with the number of each move since the last set-up, and the labels. The moves are
    /// numbered whatever `looks` say of that.
    pub fn diagram(&self, looks: Looks) -> String {
        let shape = self.position.shape();
        let mut drawing = Drawing { shape, looks: looks.on(shape), elements: Vec::new() };
        drawing.grid();
        let numbers: HashMap<Cell, usize> = self.numbered().into_iter().collect();
        let mut labels: HashMap<Cell, String> = self.labels().into_iter().collect();
        for cell in shape.cells() {
            drawing.cell(cell, self.position.get(cell), numbers.get(&cell), labels.remove(&cell));
        }
        let [width, height] = [shape.width(), shape.height()].map(|side| side * CELL + 2 * MARGIN);
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\" role=\"img\" font-family=\"sans-serif\" \
             text-anchor=\"middle\" stroke-linecap=\"round\">\n<title>{}</title>\n<desc>{}</desc>\n\
             <rect width=\"{width}\" height=\"{height}\" fill=\"#fff\"/>\n{}\n</svg>\n",
            escape(&self.title()),
            escape(&self.status()),
            drawing.elements.join("\n"),
        )
    }
}

impl Drawing {
    fn centre(&self, cell: Cell) -> (usize, usize) {
        let row = if self.looks.upward { self.shape.height() - 1 - cell.row() } else { cell.row() };
        (MARGIN + cell.column() * CELL + CELL / 2, MARGIN + row * CELL + CELL / 2)
    }

    fn grid(&mut self) {
        let (shape, stones) = (self.shape, self.looks.stones);
        let inset = MARGIN + if stones { CELL / 2 } else { 0 };
        let [across, down] = [shape.width(), shape.height()].map(|side| side - usize::from(stones));
        let upright =
            (0..=across).map(|n| format!("M{} {inset}v{}", inset + n * CELL, down * CELL));
        let level = (0..=down).map(|n| format!("M{inset} {}h{}", inset + n * CELL, across * CELL));
        let path: String = upright.chain(level).collect();
        self.elements.push(format!("<path d=\"{path}\" stroke=\"#777\"/>"));
        let letters_at =
            MARGIN / 2 + if self.looks.upward { MARGIN + shape.height() * CELL } else { 0 };
        for cell in shape.cells() {
            let (x, y) = self.centre(cell);
            if cell.row() == 0 {
                self.text((x, letters_at), 14, "#555", &cell.letter().to_string());
            }
            if cell.column() == 0 {
                self.text((MARGIN / 2, y), 14, "#555", &(cell.row() + 1).to_string());
            }
        }
    }

    fn cell(
        &mut self,
        cell: Cell,
        mark: Option<Mark>,
        number: Option<&usize>,
        label: Option<String>,
    ) {
        let ((x, y), number) = (self.centre(cell), number.map(usize::to_string));
        let circle =
            |radius, paint| format!("<circle cx=\"{x}\" cy=\"{y}\" r=\"{radius}\" {paint}/>");
        self.elements.extend(match (mark, self.looks.stones) {
            (Some(Mark::X), true) => Some(circle(18, "fill=\"#000\" stroke=\"#000\"")),
            (Some(Mark::O), true) => Some(circle(18, "fill=\"#fff\" stroke=\"#000\"")),
            (Some(Mark::X), false) => Some(format!(
                "<path d=\"M{x} {y}m-9-9 18 18m0-18-18 18\" stroke=\"#000\" stroke-width=\"3\"/>"
            )),
            (Some(Mark::O), false) => {
                Some(circle(10, "fill=\"none\" stroke=\"#000\" stroke-width=\"3\""))
            }
            // This clears the crossing under a label.
            (None, _) => label.as_ref().map(|_| circle(13, "fill=\"#fff\"")),
        });
        if mark.is_some() && !self.looks.stones {
            number.iter().for_each(|number| self.text((x + 11, y + 15), 9, "#000", number));
            label.iter().for_each(|label| self.text((x, y - 15), 9, "#000", label));
        } else if let Some(text) = label.or(number.filter(|_| mark.is_some())) {
            let size = (56 / text.chars().count().max(1)).clamp(6, 17);
            self.text((x, y), size, if mark == Some(Mark::X) { "#fff" } else { "#000" }, &text);
        }
    }

    fn text(&mut self, (x, y): (usize, usize), size: usize, colour: &str, text: &str) {
        // Not every program that reads SVG can centre text on a line.
        let (y, text) = (y + size * 35 / 100, escape(text));
        let element = format!(
            "<text x=\"{x}\" y=\"{y}\" font-size=\"{size}\" fill=\"{colour}\">{text}</text>"
        );
        self.elements.push(element);
    }
}

/// XML allows neither control characters nor U+FFFE and U+FFFF, even escaped.
fn escape(text: &str) -> String {
    let text = printable(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
