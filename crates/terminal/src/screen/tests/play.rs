use ratatui::crossterm::event::{KeyEvent, KeyEventKind};

use super::*;
use crate::task::Task;

fn two_people(moves: &str) -> Driver {
    Driver::playing("classic", "human", moves)
}

#[test]
fn the_highlight_starts_in_the_centre_and_every_set_of_keys_moves_it() {
    two_people("").keys("⏎").shows("Player 1 played 5.");
    for [left, down, up, right] in
        [['←', '↓', '↑', '→'], ['h', 'j', 'k', 'l'], ['a', 's', 'w', 'd']]
    {
        let mut driver = two_people("");
        driver.keys(&format!("{left}{left}{down} ")).shows("Player 1 played 7.");
        driver.keys(&format!("{up}{right}{right}⏎")).shows("Player 2 played 6.");
    }
}

#[test]
fn the_mouse_moves_the_highlight_plays_cells_and_presses_keys() {
    let mut driver = two_people("");
    driver.mouse(MouseEventKind::Moved, " 9").keys("⏎").shows("Player 1 played 9.");
    driver.click(" 7").shows("Player 2 played 7.");
    driver.click("undo").shows("Move 1 of 2");
}

#[test]
fn a_taken_cell_is_refused_and_the_player_keeps_the_turn() {
    two_people("").keys("55").shows("already taken").keys("1").shows("Player 2 played 1.");
}

#[test]
fn a_line_on_the_last_cell_wins_and_a_full_board_draws() {
    two_people("").keys("126345897").shows("Player 1 wins!");
    two_people("").keys("123546879").shows("It's a draw");
}

#[test]
fn undone_marks_leave_no_trace() {
    two_people("").keys("1425uu953").lacks("wins").shows("Turn for Player 2");
}

#[test]
fn a_press_and_its_release_are_one_action() {
    let mut driver = two_people("1 2 3");
    for kind in [KeyEventKind::Press, KeyEventKind::Repeat, KeyEventKind::Release] {
        driver.send(Event::Key(KeyEvent::new_with_kind(
            KeyCode::Char('u'),
            KeyModifiers::NONE,
            kind,
        )));
    }
    driver.shows("Move 2 of 3");
}

#[test]
fn a_held_key_does_not_play_on_through_the_result() {
    let mut driver = two_people("1 2 9 3");
    driver.keys("⏎").wait(500);
    for _ in 0..100 {
        driver.keys("⏎").wait(33);
    }
    driver.shows("Player 1 wins!");
    driver.wait(300).keys("⏎").shows("Turn for Player 2");
}

#[test]
fn the_winning_line_lights_up_cell_by_cell_and_any_key_skips_that() {
    let lit = |driver: &mut Driver| {
        let green = crate::screen::theme::Theme::named(crate::store::ThemeName::Dark).winning.bg;
        driver.buffer().content.iter().filter(|cell| Some(cell.bg) == green).count()
    };
    let mut driver = two_people("1 4 2 5");
    assert_eq!(lit(driver.keys("3")), 0);
    let one_cell = lit(driver.wait(200));
    assert!(one_cell > 0);
    assert_eq!(lit(driver.keys("u")), 3 * one_cell);
    driver.shows("Player 1 wins!");
    assert_eq!(driver.wait(0).app.context.alarm, None, "an idle screen asks for no frames");
}

#[test]
fn the_bell_rings_at_the_end_only_if_it_is_on() {
    for bell in [false, true] {
        let mut driver = two_people("1 4 2");
        driver.app.context.settings.bell = bell;
        assert!(!driver.keys("5").app.bell);
        assert_eq!(driver.keys("3").app.bell, bell);
    }
}

#[test]
fn the_persons_move_is_drawn_and_keys_work_while_the_machine_thinks() {
    let mut driver = Driver::playing("classic", "medium", "");
    driver.keys("1").shows("The machine is thinking").shows("Player 1 played 1.");
    driver.keys("9").lacks("played 9").keys("?").shows("Help").keys("⎋");
    driver.until("The machine played 5.").keys("u").shows("Your turn").shows("Move 0 of 2");
}

#[test]
fn a_rewind_or_a_restart_drops_the_move_that_the_machine_was_thinking_of() {
    for keys in ["u", ",", "n→⏎"] {
        let mut driver = Driver::playing("classic", "medium", "");
        driver.keys("1").app.events.recv().unwrap();
        driver.keys(keys).wait(5000).shows("Your turn").lacks("played");
        driver.keys("5").until("The machine played 1.");
    }
}

#[test]
fn dropping_a_task_stops_its_search() {
    let (ended, has_ended) = std::sync::mpsc::channel();
    drop(Task::<()>::spawn(&Driver::at_menu().app.context.setup, move |limits, _| {
        while !limits.stop.is_stopped() {
            std::thread::yield_now();
        }
        ended.send(()).unwrap();
    }));
    assert!(has_ended.recv_timeout(Duration::from_secs(60)).is_ok());
}

#[test]
fn the_machine_does_not_move_after_the_person_wins() {
    let mut driver = Driver::playing("classic", "medium", "1 4 2 5");
    driver.keys("3").wait(5000).shows("Player 1 wins!").lacks("6.");
}

#[test]
fn moves_can_be_picked_and_an_abandoned_line_brought_back() {
    let mut driver = Driver::playing("4,4,4", "human", "a1 b1 c1 d1 a2");
    driver.keys("⇱").shows("Move 0 of 5").keys("..,").shows("Move 1 of 5");
    driver.keys("⇲⇥↑←").shows("Move 2 of 5").click(" c1").shows("Move 3 of 5");
    driver.keys("⏎⏎").shows("b2 +").lacks("a2");
    driver.keys("v").shows("d1 +").shows("a2");
}

#[test]
fn the_machine_waits_in_the_past_until_it_is_told_to_play_on() {
    let mut driver = Driver::playing("classic", "medium", "1 2");
    driver.keys(",").wait(5000).shows("Looking back").keys("⏎").until("The machine played 5.");
}

#[test]
fn a_large_board_scrolls_with_the_highlight() {
    let mut driver = Driver::playing("26,26,5", "human", "");
    driver.sized(24, 12).shows("▲").shows("▼").shows("◄").shows("►");
    driver.keys(&"→↓".repeat(30)).lacks("▼").lacks("►").keys("⏎").shows("played z26");
}

#[test]
fn a_cell_that_is_typed_after_a_slash_takes_the_highlight_and_enter_plays_it() {
    let mut driver = Driver::playing("26,26,5", "human", "");
    driver.keys("/q26").shows("Go to: q26_").lacks("played").keys("⏎").shows("played q26.");
    driver.keys("/z99⏎").shows("off the board").keys("⎋").lacks("Go to");
    driver.keys("/A1⎋").lacks("played a1").keys("l⏎").shows("played b1.");
}
