use noughts_engine::coach::{Judgement, Review, retry_label, review, review_record};
use noughts_engine::{Limits, Stop};
use noughts_rules::record::{Ending, Record};
use noughts_rules::{Cell, Game, Mark, Outcome, Rule};

use crate::minimax::Minimax;
use crate::{game, limits, play_at_random};

fn reviewed(game: &Game, nodes: u64) -> Review {
    review(game, 0, &limits(nodes), |_| ())
}

fn agrees_with_minimax(game: &Game, minimax: &mut Minimax) {
    let review = reviewed(game, 100_000_000);
    let (mut replay, mut decisive) = (game.clone(), None);
    assert_eq!(review.moves.len(), game.ply());
    for (ply, played) in review.moves.iter().enumerate() {
        replay.go_to(ply);
        let (position, cell) = (replay.position(), game.moves()[ply]);
        let (before, after) = (minimax.value(position).0, minimax.of_move(position, cell).0);
        let keeps = |&other: &Cell| before != after && minimax.of_move(position, other).0 == before;
        let better: Vec<Cell> = position.legal_moves().filter(keeps).collect();
        let judgement = match after {
            _ if before == after => Judgement::Kept,
            Outcome::Draw => Judgement::MissedWin,
            Outcome::Win(_) => Judgement::Losing,
        };
        assert_eq!(
            (
                played.number,
                played.cell,
                played.before,
                played.after,
                played.judgement,
                &played.better
            ),
            (ply + 1, cell, Some(before), Some(after), judgement, &better),
            "{:?}",
            game.moves()
        );
        decisive = (before != after).then_some(ply + 1).or(decisive);
    }
    assert_eq!((review.decisive, review.retry), (decisive, decisive.map(|number| number - 1)));

    // The line that is told is best play, to the end.
    if let Some(played) = decisive.and_then(|number| review.numbered(number)) {
        replay.go_to(played.number - usize::from(played.judgement == Judgement::MissedWin));
        let (outcome, plies) = minimax.value(replay.position());
        played.line.iter().for_each(|&cell| assert!(replay.play(cell).is_ok()));
        assert_eq!(
            (replay.position().status().outcome(), played.line.len()),
            (Some(outcome), plies)
        );
    }
}

#[test]
fn reviews_of_small_boards_agree_with_plain_minimax() {
    let mut minimax = Minimax::default();
    for (shape, rule, games) in [("classic", Rule::Freestyle, 1_000), ("5,2,3", Rule::Exact, 100)] {
        for seed in 0..games {
            let mut rng = fastrand::Rng::with_seed(seed);
            let mut game = Game::new(shape.parse().unwrap(), rule);
            play_at_random(&mut game, rng.usize(..20), &mut rng);
            agrees_with_minimax(&game, &mut minimax);
        }
    }
}

#[test]
fn a_lost_game_is_explained_with_the_moves_that_the_player_saw() {
    assert_eq!(
        reviewed(&game("classic", "5 2 1 9 7 4 3"), 1_000_000).summary,
        [
            "The game turned on move 2 (O at 2). Until then it was a draw with best play. \
             After it, X could force a win in 3 moves.",
            "Here is how. X plays 1, and O must block at 9. Then X plays 7, a fork, ready to win \
             at 3 or 4: two threats, and O can stop only one.",
            "O could have kept the draw with 1, 3, 7 or 9. Why 1? Takes a cell that X's plan needs.",
        ]
    );
}

#[test]
fn the_loser_of_a_line_that_is_shown_blocks_to_the_last() {
    let review = reviewed(&game("gomoku", "h8 h9 i8 i9 j8 a1"), 100_000);
    let line = &review.numbered(6).unwrap().line;
    assert!(line.len() == 3 && line.iter().all(|cell| cell.row() == 7), "{line:?}");
}

#[test]
fn a_game_without_mistakes_says_so() {
    let review = reviewed(&game("classic", "5 1 3 7 4 6 2 8 9"), 1_000_000);
    assert_eq!((review.decisive, review.retry), (None, None));
    assert!(review.summary[0].starts_with("Nobody made a mistake."));
}

#[test]
fn set_up_moves_and_moves_past_the_cursor_are_not_judged() {
    let mut game = game("classic", "5 2 1 9 7 4 3");
    game.rewind(2);
    let review = review(&game, 2, &limits(1_000_000), |_| ());
    assert_eq!(review.moves.iter().map(|it| it.number).collect::<Vec<_>>(), [3, 4, 5]);
    assert_eq!((review.decisive, review.numbered(4).map(|it| it.mark)), (None, Some(Mark::O)));
}

#[test]
fn on_gomoku_an_ignored_three_is_found_and_the_opening_is_left_unproved() {
    let game = game("gomoku", "h8 h9 i8 i9 j8 a1 k8 l8 g8");
    let review = reviewed(&game, 300_000);
    assert_eq!(review.decisive, Some(6));
    let blunder = review.numbered(6).unwrap();
    assert_eq!(
        (blunder.judgement, blunder.after),
        (Judgement::Losing, Some(Outcome::Win(Mark::X)))
    );
    assert!(!blunder.better.is_empty());
    assert!(blunder.better.iter().all(|cell| ["g8", "k8"].contains(&cell.to_string().as_str())));
    assert_eq!((review.moves[0].before, review.moves[0].after), (None, None));
    assert!(review.moves[0].standing > 0.0 && review.moves[0].standing < 1.0);
}

#[test]
fn a_stopped_review_returns_what_the_board_shows() {
    let stop = Stop::default();
    stop.stop();
    let game = game("gomoku", "h8 h9 i8 i9 j8 a1 k8 l8 g8");
    let review = review(&game, 0, &Limits::default().with_stop(stop), |_| ());
    // The open three that was let stand, and not the block that came too late.
    assert_eq!(review.decisive, Some(6));
    assert_eq!(review.moves[7].judgement, Judgement::Kept);
    assert_eq!(review.moves[2].judgement, Judgement::Unproved);
}

#[test]
fn the_graph_tells_proof_from_estimate_and_fits_any_size() {
    let review = reviewed(&game("classic", "1 2 3 5 4 8"), 1_000_000);
    let graph = [
        "X wins |    ####",
        " level |====----========--------",
        "O wins |                ########",
        "  move  1   2   3   4   5   6",
    ];
    assert_eq!(review.graph(40, 4), graph);
    for (width, height) in (0..40).flat_map(|width| (0..9).map(move |height| (width, height))) {
        let graph = review.graph(width, height);
        assert!(graph.len() <= height && graph.iter().all(|line| line.len() <= width));
    }
}

#[test]
fn a_taller_graph_marks_every_mistake() {
    let graph = reviewed(&game("classic", "1 2 3 5 4 8"), 1_000_000).graph(40, 5);
    assert_eq!(graph[3..], ["            ?   ?       ?", "  move  1   2   3   4   5   6"]);
}

#[test]
fn a_game_that_ends_off_the_board_is_not_blamed_on_the_winner() {
    for (moves, ending, words) in [
        (
            "5 2",
            Ending::Resigned(Mark::X),
            "X resigned a won game. X could force a win in 3 moves.",
        ),
        ("5 1", Ending::Resigned(Mark::O), "O resigned, though it was a draw with best play."),
        (
            "5 2 1",
            Ending::TimedOut(Mark::X),
            "X ran out of time, though X could force a win in 2 moves.",
        ),
        ("5 2", Ending::Resigned(Mark::O), "The game turned on move 2"),
    ] {
        let record = Record::new(game("classic", moves)).with_ending(Some(ending));
        let review = review_record(&record, &limits(1_000_000), |_| ());
        assert!(review.summary[0].starts_with(words), "{:?}", review.summary);
        assert_eq!(review.decisive.is_some(), words.starts_with("The game turned"));
    }
}

#[test]
fn the_button_to_try_again_says_when_sides_swap() {
    assert_eq!(retry_label(Mark::O, Some(Mark::O)), "Try again from here");
    assert_eq!(retry_label(Mark::O, Some(Mark::X)), "Swap sides and try as O");
}
