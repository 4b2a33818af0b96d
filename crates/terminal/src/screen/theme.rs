//! Colours, from the 256-colour palette that nearly every terminal has.

use noughts_rules::Mark;
use ratatui::style::{Color, Modifier, Style};

use crate::store::ThemeName;

#[derive(Debug)]
pub(super) struct Theme {
    pub(super) base: Style,
    pub(super) strong: Style,
    pub(super) faint: Style,
    pub(super) grid: Style,
    marks: [Style; 2],
    /// A mark that is not there yet. Without colour it would pass for a real one, so there is none.
    ghosts: Option<[Style; 2]>,
    /// A move's number in place of its mark.
    numbered: [Style; 2],
    /// Behind the highlighted cell.
    pub(super) cursor: Style,
    /// The highlighted item of a list.
    pub(super) chosen: Style,
    pub(super) winning: Style,
    /// Behind the cells that the coach speaks of.
    pub(super) lit: Style,
    pub(super) good: Style,
    pub(super) bad: Style,
    pub(super) notice: Style,
    /// White on black, so that a QR code scans whatever the theme.
    pub(super) qr_code: Style,
}

const fn ink(colour: u8) -> Style {
    Style::new().fg(Color::Indexed(colour))
}

const fn paper(colour: u8) -> Style {
    Style::new().bg(Color::Indexed(colour))
}

const fn both(ink_colour: u8, paper_colour: u8) -> Style {
    ink(ink_colour).bg(Color::Indexed(paper_colour))
}

const fn bold(style: Style) -> Style {
    style.add_modifier(Modifier::BOLD)
}

const PLAIN: Style = Style::new();
const REVERSED: Style = Style::new().add_modifier(Modifier::REVERSED);

const DARK: Theme = Theme {
    base: both(252, 234),
    strong: bold(ink(231)),
    faint: ink(246),
    grid: ink(240),
    marks: [bold(ink(45)), bold(ink(214))],
    ghosts: Some([ink(24), ink(94)]),
    numbered: [both(234, 45), both(234, 214)],
    cursor: paper(237),
    chosen: bold(both(234, 45)),
    winning: bold(both(120, 22)),
    lit: paper(60),
    good: bold(ink(120)),
    bad: bold(ink(210)),
    notice: both(234, 223),
    qr_code: both(231, 16),
};

const LIGHT: Theme = Theme {
    base: both(236, 231),
    strong: bold(ink(16)),
    faint: ink(242),
    grid: ink(249),
    marks: [bold(ink(26)), bold(ink(166))],
    ghosts: Some([ink(153), ink(223)]),
    numbered: [both(231, 26), both(231, 166)],
    cursor: paper(254),
    chosen: bold(both(231, 26)),
    winning: bold(both(22, 157)),
    lit: paper(189),
    good: bold(ink(28)),
    bad: bold(ink(160)),
    notice: both(234, 223),
    qr_code: both(231, 16),
};

/// For a board with stones, in either theme.
const WOOD: Theme = Theme {
    base: both(16, 137),
    strong: bold(ink(16)),
    faint: ink(234),
    grid: ink(58),
    marks: [ink(16), ink(231)],
    ghosts: Some([ink(239), ink(187)]),
    numbered: [both(231, 16), both(16, 231)],
    cursor: paper(173),
    chosen: bold(both(231, 26)),
    winning: paper(34),
    lit: paper(67),
    good: bold(ink(22)),
    bad: bold(ink(88)),
    ..DARK
};

const NO_COLOUR: Theme = Theme {
    base: PLAIN,
    strong: bold(PLAIN),
    faint: PLAIN,
    grid: PLAIN,
    marks: [bold(PLAIN); 2],
    ghosts: None,
    numbered: [REVERSED, bold(PLAIN)],
    cursor: PLAIN,
    chosen: REVERSED,
    winning: bold(REVERSED),
    lit: PLAIN,
    good: bold(PLAIN),
    bad: PLAIN,
    notice: REVERSED,
    qr_code: PLAIN,
};

impl Theme {
    pub(super) fn named(name: ThemeName) -> &'static Theme {
        match name {
            ThemeName::Dark => &DARK,
            ThemeName::Light => &LIGHT,
            ThemeName::NoColour => &NO_COLOUR,
        }
    }

    pub(super) fn mark(&self, mark: Mark) -> Style {
        self.marks[mark.index()]
    }

    pub(super) fn numbered(&self, mark: Mark) -> Style {
        self.numbered[mark.index()]
    }

    pub(super) fn has_colour(&self) -> bool {
        self.ghosts.is_some()
    }

    /// The theme for a board with stones.
    pub(super) fn wooden(&'static self) -> &'static Theme {
        if self.has_colour() { &WOOD } else { self }
    }

    pub(super) fn ghost(&self, mark: Mark) -> Option<Style> {
        self.ghosts.map(|ghosts| ghosts[mark.index()])
    }

    pub(super) fn tone(&self, tone: Tone) -> Style {
        match tone {
            Tone::Plain => PLAIN,
            Tone::Faint => self.faint,
            Tone::Strong => self.strong,
            Tone::Good => self.good,
            Tone::Bad => self.bad,
            Tone::Mark(mark) => self.mark(mark),
        }
    }
}

/// What a piece of text means, for the theme to colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Tone {
    #[default]
    Plain,
    Faint,
    Strong,
    Good,
    Bad,
    Mark(Mark),
}
