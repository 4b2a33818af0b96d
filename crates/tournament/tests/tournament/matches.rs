use noughts_engine::Stop;
use noughts_rules::{Mark, Outcome, Rule, Shape};
use noughts_tournament::{Decision, Openings, Played, Player};

use crate::{contest, play};

fn openings(text: &str) -> Result<Openings, String> {
    Openings::read(text.as_bytes(), Shape::CLASSIC, Rule::Freestyle).map_err(|it| it.to_string())
}

#[test]
fn each_opening_is_played_from_both_sides_and_the_score_is_the_first_contestants() {
    let mut contest = contest("classic", "medium", "best", 5);
    // X wins the first at once, and O the second.
    contest.openings = openings("\u{feff}# two\r\n1 4 2 5\r\n\r\n1 4 2 5 9 # late\r\n").unwrap();
    let (report, games) = play(&contest);
    let summary = |it: &Played| (it.first_mark, it.outcome, it.record.game.ply());
    let [x, o] = Mark::BOTH;
    let [x_wins, o_wins] = Mark::BOTH.map(Outcome::Win);
    assert_eq!(
        games.iter().map(summary).collect::<Vec<_>>(),
        [(x, x_wins, 5), (o, x_wins, 5), (x, o_wins, 6), (o, o_wins, 6), (x, x_wins, 5)]
    );
    assert_eq!(
        (report.score.wins, report.score.losses, report.score.pairs),
        (3, 2, [0, 0, 2, 0, 0])
    );
    assert!(games[1].record.to_sgf().contains("PB[best]PW[medium]RE[B+]"));
}

#[test]
fn a_seed_gives_the_same_games_at_any_concurrency() {
    let games = |seed, concurrency| -> Vec<String> {
        let mut contest = contest("9,9,5", "easy", "medium", 4);
        (contest.seed, contest.concurrency) = (seed, concurrency);
        play(&contest).1.iter().map(|it| it.record.to_sgf()).collect()
    };
    let first = games(1, 1);
    assert_eq!(games(1, 3), first);
    assert!(games(2, 2).iter().all(|game| !first.contains(game)));
}

#[test]
fn the_sequential_test_ends_a_lopsided_match_early() {
    for (a, b, decision) in
        [("medium", "random", Decision::Higher), ("random", "medium", Decision::Lower)]
    {
        let mut contest = contest("classic", a, b, 1_000_000);
        contest.sprt = Some("0,20".parse().unwrap());
        let (report, games) = play(&contest);
        assert_eq!(report.decision, Some(decision));
        assert!(games.len() < 100);
    }
}

#[test]
fn a_program_that_does_not_exist_is_an_error_and_not_a_forfeit() {
    let error = contest("classic", "best", "no-such-engine", 2)
        .run(&Stop::default(), |_, _| ())
        .unwrap_err();
    assert!(error.to_string().starts_with("cannot run 'no-such-engine'"));
}

#[test]
fn a_command_is_split_as_a_shell_would() {
    let arguments = vec!["--name".into(), "a b".into()];
    assert_eq!(
        "'my engine' --name \"a b\"".parse(),
        Ok(Player::Program { program: "my engine".into(), arguments })
    );
    assert!("'open".parse::<Player>().is_err() && " ".parse::<Player>().is_err());
}

#[test]
fn a_bad_opening_is_refused_with_its_line() {
    assert_eq!(openings("5\n\n5 5").unwrap_err(), "line 3: move 2: b2 is already taken");
    assert_eq!(openings("1 4 2 5 3").unwrap_err(), "line 1: the game is already over");
    assert!(openings("# nothing").unwrap_err().starts_with("it holds no openings"));
}

#[test]
fn openings_may_be_offsets_from_the_centre() {
    let read = |text: &str| {
        let shape = "20,20,5".parse().unwrap();
        let read = Openings::read(text.as_bytes(), shape, Default::default());
        read.map_or_else(|error| error.to_string(), |openings| format!("{openings:?}"))
    };
    assert_eq!(read("0,0, 1,-1, -2,3\n1,1\n"), "Listed([[k11, l10, i14], [l12]])");
    assert_eq!(read("1,2, 3,4, 5,6"), "Listed([[l13, n15, p17]])");
    assert_eq!(read("1,2,3,4\n1, 2, 3, 4"), "Listed([[a1, b1, c1, d1], [a1, b1, c1, d1]])");
    assert!(read("0,0, 10,0").starts_with("line 1: move 2: 10,0 is off the board"));
}
