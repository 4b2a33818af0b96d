//! Engines that hang, die and cheat, played by shell scripts.

use std::time::Duration;

use noughts_engine::Stop;
use noughts_rules::record::Ending;
use noughts_rules::{Game, Mark, Opening, Rule, Shape};
use noughts_tournament::{Fault, Match, Openings, Player};

use crate::{contest, play};

fn shell(script: String) -> Player {
    Player::Program { program: "sh".into(), arguments: vec!["-c".into(), script] }
}

/// Two games against `medium` from the opening b2 a1, by a script that answers `START` with
/// `start` and a request for a move with `reply`. It ignores `ABOUT`, as some engines do.
fn against(start: &str, reply: &str) -> Match {
    let script = format!(
        "while read -r word rest; do word=${{word%\r}}; case $word in START) {start};; \
         RESTART) echo OK;; TURN|DONE|PLAY) {reply};; END) exit;; esac; done"
    );
    let mut contest = contest("classic", "medium", "medium", 2);
    contest.contestants[0].player = shell(script);
    contest.openings = Openings::Listed(vec![vec!["b2".parse().unwrap(), "a1".parse().unwrap()]]);
    contest.margin = Duration::from_secs(60);
    contest
}

/// The fault for which the script forfeits, which must be the same in both games.
fn fault(contest: &Match) -> Fault {
    let (report, _) = play(contest);
    assert_eq!((report.score.losses, report.conduct[0].forfeits, report.forfeits.len()), (2, 2, 2));
    assert_eq!(report.forfeits[0].fault, report.forfeits[1].fault);
    report.forfeits[0].fault.clone()
}

/// Only for scripts that never answer, so that a slow machine changes nothing.
fn impatient(mut contest: Match) -> Match {
    (contest.contestants[0].time, contest.margin) = (Duration::ZERO, Duration::from_millis(100));
    contest
}

#[test]
fn an_illegal_move_forfeits_and_the_match_goes_on() {
    assert_eq!(fault(&against("echo OK", "echo 1,1")), Fault::Taken("b2".parse().unwrap()));
    assert_eq!(fault(&against("echo OK", "echo 3,0")), Fault::OffBoard([3, 0]));
    assert_eq!(fault(&against("echo OK", "echo -1,0")), Fault::OffBoard([-1, 0]));
}

#[test]
fn an_engine_that_dies_forfeits_and_is_started_afresh() {
    assert_eq!(fault(&against("echo OK", "exit 1")), Fault::Died);
    assert_eq!(fault(&against("exit 1", ":")), Fault::Died);
    let games = play(&against("echo OK", "exit 1")).1;
    let endings = games.iter().map(|it| (it.record.ending, it.record.game.ply()));
    assert!(
        endings.eq([(Some(Ending::Forfeited(Mark::X)), 2), (Some(Ending::Forfeited(Mark::O)), 3)])
    );
}

#[test]
fn an_engine_that_hangs_or_only_chatters_loses_on_time() {
    for reply in ["sleep 600", "yes MESSAGE thinking", "cat /dev/zero"] {
        assert_eq!(fault(&impatient(against("echo OK", reply))), Fault::Silent, "{reply}");
    }
}

#[test]
fn a_refusal_is_quoted_without_its_control_codes() {
    let refuses = against("printf 'ERROR \\033[2Jtoo small\\n'", ":");
    assert_eq!(fault(&refuses), Fault::Said("ERROR \u{fffd}[2Jtoo small".into()));
}

#[test]
fn chatter_complaints_suggestions_and_crlf_do_not_hide_a_move() {
    let noisy = "printf 'MESSAGE 1,1\\r\\nDEBUG \\377\\nERROR unknown info\\n\\n 9, 9\\r'";
    assert_eq!(fault(&against("echo UNKNOWN; echo OK fine", noisy)), Fault::OffBoard([9, 9]));
    let suggests = "if [ $word = PLAY ]; then echo $rest; else echo SUGGEST 8,8; fi";
    assert_eq!(fault(&against("echo OK", suggests)), Fault::OffBoard([8, 8]));
}

#[test]
fn a_late_move_within_the_margin_is_counted_and_played() {
    let mut contest = against("echo OK", "sleep 0.05; echo 0,1");
    (contest.games, contest.contestants[0].time) = (1, Duration::from_millis(10));
    let (report, games) = play(&contest);
    assert_eq!(games[0].record.game.moves()[2].to_string(), "a2");
    assert_eq!((report.conduct[0].moves, report.conduct[0].overruns), (2, 2));
}

#[test]
fn stopping_ends_a_wait_counts_no_game_and_leaves_no_process() {
    let folder = tempfile::tempdir().unwrap();
    let fifo = folder.path().join("alive");
    assert!(std::process::Command::new("mkfifo").arg(&fifo).status().unwrap().success());
    let contest = against("echo OK", &format!("sleep 600 > '{}' & wait", fifo.display()));
    let stop = Stop::default();
    std::thread::scope(|scope| {
        let referee = scope.spawn(|| contest.run(&stop, |_, _| ()).unwrap());
        // Opening waits for the script's own child to start, and reading for it to end.
        let alive = std::fs::File::open(&fifo).unwrap();
        stop.stop();
        assert_eq!(std::io::read_to_string(alive).unwrap(), "");
        assert_eq!(referee.join().unwrap().score.games(), 0);
    });
}

#[test]
fn a_forfeit_comes_with_the_unanswered_command_and_the_end_of_standard_error() {
    let dies = against("echo OK", "seq 1000 >&2; printf '\\033[2JNameError\\n' >&2; exit 1");
    let forfeit = play(&dies).0.forfeits.remove(0);
    assert_eq!(forfeit.command.as_deref(), Some("BOARD 1,1,1 0,0,2 DONE"));
    assert_eq!(forfeit.stderr[5..], ["999", "1000", "\u{fffd}[2JNameError"]);
}

#[test]
fn an_engine_gets_restart_between_games_and_is_started_afresh_unless_it_says_ok() {
    for (answer, commands) in
        [("OK", "START RESTART RESTART "), ("UNKNOWN", "START RESTART START START ")]
    {
        let log = tempfile::NamedTempFile::new().unwrap();
        let script = format!(
            "while read -r word rest; do word=${{word%\r}}; case $word in \
             START) echo OK;; RESTART) echo {answer};; BEGIN) echo 0,0; continue;; END) exit;; \
             *) continue;; esac; printf '%s ' $word >> '{}'; done",
            log.path().display()
        );
        let mut contest = contest("1,1,1", "easy", "easy", 3);
        contest.contestants[0].player = shell(script);
        contest.margin = Duration::from_secs(60);
        assert_eq!(play(&contest).0.forfeits, []);
        assert_eq!(std::fs::read_to_string(log.path()).unwrap(), commands);
    }
}

#[test]
fn a_flag_falls_whatever_the_margin() {
    let mut contest = against("echo OK", "sleep 600");
    (contest.games, contest.clock) = (1, "50ms+1s".parse().ok());
    let record = play(&contest).1.remove(0).record;
    assert_eq!(record.ending, Some(Ending::TimedOut(Mark::X)));
    assert_eq!(record.clocks.unwrap().left, [Duration::ZERO, Duration::from_millis(50)]);
}

#[test]
fn a_script_that_is_not_executable_is_named_as_typed_with_a_way_to_run_it() {
    let script = tempfile::NamedTempFile::new().unwrap();
    let path = script.path().to_str().unwrap();
    let error = contest("classic", path, "easy", 1).run(&Stop::default(), |_, _| ()).unwrap_err();
    assert!(
        error.to_string().contains(&format!("chmod +x {path}, or give the command")),
        "{error}"
    );
    assert!(
        matches!("./Cargo.toml".parse(), Ok(Player::Program { program, .. }) if program == "./Cargo.toml")
    );
}

#[test]
fn a_forbidden_move_forfeits() {
    let mut contest = against("echo OK", "echo 7,7");
    let opening = Game::from_moves(Shape::GOMOKU, Rule::Renju, "f8 a1 g8 a3 h6 a5 h5 a7").unwrap();
    (contest.shape, contest.rule, contest.games) = (Shape::GOMOKU, Rule::Renju, 1);
    contest.openings = Openings::Listed(vec![opening.moves().to_vec()]);
    let fault = play(&contest).0.forfeits.remove(0).fault;
    assert_eq!(
        fault.to_string(),
        "played h8, which is forbidden: it makes two open threes at once"
    );
}

#[test]
fn each_answer_to_swap2board_is_played_and_the_result_follows_the_seat() {
    for (answer, opening) in [("SWAP", "NS[3:O]"), ("0,0", "NS[3:X]"), ("0,0 14,14", "NS[5:")] {
        let mut contest = contest("gomoku", "medium", "medium", 1);
        (contest.opening, contest.margin) = (Opening::Swap2, Duration::from_secs(60));
        contest.contestants[1].player = shell(format!(
            "while read -r word rest; do case $word in START) echo OK;; SWAP2*) echo {answer};; \
             BOARD*) exit;; esac; done"
        ));
        let (report, games) = play(&contest);
        assert!(games[0].record.to_sgf().contains(opening), "{}", games[0].record.to_sgf());
        assert_eq!((report.score.wins, &report.forfeits[0].fault), (1, &Fault::Died));
    }
}
