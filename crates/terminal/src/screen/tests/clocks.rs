use super::layout::survives_any_window;
use super::*;

fn timed(clock: &str) -> Driver {
    Driver::timed("classic", "human", "", clock)
}

impl Driver {
    /// The seconds on the clocks of X and O, as the smallest window shows them. Time spent on the
    /// disk is given back, so after a wait a clock can be a little ahead.
    fn seconds(&mut self) -> [u32; 2] {
        let screen = self.sized(20, 6).screen();
        self.sized(80, 24);
        let faces = screen.split_whitespace().filter_map(|word| word.split_once(':'));
        let seconds =
            |(m, s): (&str, &str)| 60 * m.parse::<u32>().unwrap() + s.parse::<u32>().unwrap();
        faces.map(seconds).collect::<Vec<_>>().try_into().expect(&screen)
    }

    #[track_caller]
    fn has_about(&mut self, expected: [u32; 2]) -> &mut Self {
        let seconds = self.seconds();
        assert!(
            (0..2).all(|at| (expected[at]..expected[at] + 10).contains(&seconds[at])),
            "{seconds:?}"
        );
        self
    }
}

#[test]
fn the_clocks_start_with_the_first_move_and_run_in_turn() {
    let mut driver = timed("5m+30s");
    insta::assert_snapshot!("clocks", driver.wait(60_000).keys("5").screens());
    driver.wait(60_000).has_about([330, 240]).keys("1").wait(100_000).has_about([230, 270]);
    assert!(driver.app.context.alarm.is_some(), "a running clock asks for frames");
    survives_any_window(&mut driver);
}

#[test]
fn after_an_undo_the_clock_runs_for_whoever_is_to_move() {
    timed("5m+0s").keys("519u").wait(60_000).has_about([240, 300]);
}

#[test]
fn a_flag_ends_the_game_and_a_late_press_neither_moves_nor_skips_the_result() {
    let mut driver = timed("1m+0s");
    driver.keys("5").now += Duration::from_secs(100);
    driver.keys("1").keys("⏎").shows("Player 1 wins!").shows("on time").lacks("2.");
    driver.wait(1000).keys("⏎").shows("Turn for Player 2").has_about([60, 60]);
    driver.restarted().click("Scores").shows("Player 1 v Player 2");
}

#[test]
fn the_clocks_wait_while_the_game_is_left_and_go_on_from_where_they_stood() {
    let mut driver = timed("5m+0s");
    driver.keys("5").wait(60_000).keys("o").wait(900_000).keys("⎋").has_about([300, 240]);
    driver.keys("?").wait(60_000).keys("⎋⎋").wait(900_000);
    driver.restarted().click("Continue").has_about([300, 180]);
}

#[test]
fn a_clock_is_off_until_one_is_chosen_in_the_settings() {
    let mut driver = Driver::at_menu();
    driver.click("Two players").lacks("5:00").keys("⎋").click("Settings");
    driver.click("Clock").keys("→").shows("Blitz (5m+3s)");
    driver.restarted().click("Two players").has_about([300, 300]);
}
