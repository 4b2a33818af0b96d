use insta::assert_snapshot;
use ratatui::style::Color;

use super::*;
use crate::screen::action::Target;
use crate::store::{Characters, ThemeName};

/// Every page, and boards of extreme shapes.
fn every_page() -> Vec<Driver> {
    let from_menu = ["", "↓↓↓⏎", "↓↓↓⏎⏎", "↑↑⏎", "↑⏎←", "↑↑↑⏎", "↑↑↑⏎⏎", "↓↓↓↓⏎", "?"]
        .map(|keys| (Driver::at_menu(), keys));
    let games = [
        ("classic", "1 4 2 5", "3"),
        ("classic", "1", "n"),
        ("classic", "1", "f"),
        ("1,1,1", "", ""),
        ("gomoku", "", "/z9"),
        ("9,1,3", "1", "⇥"),
        ("1,26,5", "a26", ""),
        ("26,26,5", "z26 a1", ""),
    ];
    let games = games.map(|(shape, moves, keys)| (Driver::playing(shape, "human", moves), keys));
    let pressed = |(mut driver, keys): (Driver, &str)| {
        driver.keys(keys);
        driver
    };
    from_menu.into_iter().chain(games).map(pressed).collect()
}

/// Draws in windows from nothing to huge, which must neither panic nor go blank.
pub(super) fn survives_any_window(driver: &mut Driver) {
    let widths = [0, 1, 19, 20, 21, 43, 44, 59, 60, 79];
    let sizes = widths.into_iter().flat_map(|w| [0, 1, 5, 6, 7, 11, 15, 23].map(|h| (w, h)));
    for (width, height) in sizes.chain([(467, 145), (467, 6), (20, 145)]) {
        let screen = driver.sized(width, height).screen();
        assert_eq!(screen.trim().is_empty(), width.min(height) == 0, "{width}x{height}");
    }
    driver.sized(19, 30).shows("Window too small").sized(80, 24).lacks("too small");
}

#[test]
fn every_page_can_be_drawn_in_any_window() {
    every_page().iter_mut().for_each(survives_any_window);
}

#[test]
fn every_page_keeps_to_ascii_and_to_no_colour_when_asked() {
    for mut driver in every_page() {
        driver.app.context.settings.characters = Characters::Ascii;
        driver.app.context.settings.theme = ThemeName::NoColour;
        let plain = |cell: &ratatui::buffer::Cell| {
            cell.symbol().is_ascii() && (cell.fg, cell.bg) == (Color::Reset, Color::Reset)
        };
        assert!(driver.buffer().content.iter().all(plain), "{}", driver.screen());
    }
}

#[test]
fn no_run_of_keys_and_resizes_breaks_a_page() {
    // Without the keys that quit or that reach for files.
    let keys: Vec<char> = "←→↑↓↓⏎⏎⏎⏎⎋⇥⇱⇲123456789ur,.vtecn?=xy-/i".chars().collect();
    let mut rng = fastrand::Rng::with_seed(1);
    for (shape, opponent) in
        [("classic", "human"), ("classic", "easy"), ("2,1,1", "human"), ("4,3,3", "random")]
    {
        let clock = if opponent == "human" { "9s+1s" } else { "" };
        let mut driver = Driver::timed(shape, opponent, "", clock);
        for _ in 0..250 {
            if driver.sized(80, 24).screen().contains("Play the machine") {
                driver = Driver::timed(shape, opponent, "", clock);
            }
            driver.keys(&keys[rng.usize(..keys.len())].to_string()).wait(rng.u64(..800));
            assert!(!driver.sized(rng.u16(20..90), rng.u16(6..30)).screen().trim().is_empty());
        }
    }
}

#[test]
fn keys_do_nothing_unseen_in_a_window_that_is_too_small() {
    let mut driver = Driver::playing("classic", "human", "");
    driver.sized(10, 3).shows("small").keys("5").sized(80, 24).lacks("played");
}

#[test]
fn the_menus_look_as_designed() {
    let mut driver = Driver::playing("classic", "human", "");
    driver.keys("51⎋");
    assert_snapshot!("menu", driver.screens());
    assert_snapshot!("help", driver.keys("?").screens());
    assert_snapshot!("settings", driver.keys("⎋").click("Settings").screens());
    assert_snapshot!("name", driver.click("Player 1").keys("Ada").screens());
    let mut driver = driver.restarted();
    driver.app.context.folder = "".into();
    assert_snapshot!("load", driver.click("Load").keys("↓").screens());
}

#[test]
fn the_boards_look_as_designed() {
    let mut classic = Driver::playing("classic", "medium", "1 4 2 5");
    assert_snapshot!("classic", classic.keys("↓").screens());
    assert_snapshot!("question", classic.keys("n").screens());
    assert_snapshot!("result", classic.keys("⎋3").wait(1000).screens());
    classic.app.context.settings.characters = Characters::Ascii;
    assert_snapshot!("ascii", classic.screens());
    assert_snapshot!("four_in_a_row", Driver::playing("7,6,4", "human", "d4 e3 c3").screens());
    assert_snapshot!("gomoku", Driver::playing("gomoku", "human", "h8 i9 j10").keys("←").screens());
    assert_snapshot!("largest", Driver::playing("26,26,5", "human", "a1 z26").screens());
}

#[test]
fn no_hint_offer_result_or_long_name_moves_the_board() {
    for (width, height) in [(20, 6), (30, 10), (40, 16), (50, 12), (59, 30), (80, 24)] {
        let mut driver = Driver::playing("classic", "human", "1 5 2");
        let cells = |driver: &mut Driver| {
            driver.sized(width, height).screen();
            let places = (0..height).flat_map(|row| (0..width).map(move |column| (column, row)));
            let on_board = |target: &Target| matches!(target, Target::Cell(_));
            places
                .map(|(x, y)| driver.app.input.zones.at(x, y).filter(on_board))
                .collect::<Vec<_>>()
        };
        let first = cells(&mut driver);
        assert!(first.iter().any(Option::is_some));
        assert_eq!(cells(driver.keys("t").sized(80, 24).until("Play 3.")), first);
        assert_eq!(cells(driver.keys("=")), first);
        assert_eq!(cells(driver.keys("y")), first);
        driver.app.context.change_settings(|it| it.names[0] = "W".repeat(40).parse().ok());
        assert_eq!(cells(driver.keys("n5").sized(80, 24).shows("WWW")), first);
    }
}

#[test]
fn a_message_that_is_cut_can_be_read_in_full() {
    let mut driver = Driver::playing("classic", "human", "1 5 2");
    driver.keys("t").until("Play 3.").sized(30, 12).lacks("draw").click("i more").shows("draw");
}

#[test]
fn the_second_half_of_a_double_click_does_not_play_a_cell() {
    let mut driver = Driver::at_menu();
    let (column, row) = driver.place_of("Two players");
    let (kind, modifiers) = (MouseEventKind::Down(MouseButton::Left), KeyModifiers::NONE);
    let click = || Event::Mouse(MouseEvent { kind, column, row, modifiers });
    driver.send(click()).shows("Turn for").wait(150).send(click()).lacks("played");
    driver.wait(500).send(click()).shows("played");
}
