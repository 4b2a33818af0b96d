//! A review's story, graph, list and board never contradict each other, however little it may spend.

use fastrand::Rng;
use noughts_engine::coach::{Judgement, Motive, Review, reason, review_record};
use noughts_engine::{Machine, Strength};
use noughts_rules::record::{Ending, Record};
use noughts_rules::{Game, Level, Mark, Outcome, Rule, Status};

use crate::{game, limits};

/// A game between two fallible players, which one of them may resign at any moment.
fn played(shape: &str, rng: &mut Rng) -> Record {
    let rule = if rng.u8(..4) == 0 { Rule::Exact } else { Rule::Freestyle };
    let mut game = Game::new(shape.parse().expect("a valid game"), rule);
    let mut players = [(); 2].map(|()| {
        Machine::new(Level::Auto, rng.u64(..)).with_strength(Strength::new(rng.u8(35..80).into()))
    });
    let last = if rng.u8(..3) == 0 { rng.u8(1..30) } else { 60 };
    while let Some(mover) = game.position().to_move().filter(|_| game.ply() < last.into()) {
        let cell = players[mover.index()].choose(game.position(), &limits(500));
        game.play(cell.expect("an unfinished game")).expect("a legal move");
    }
    let ending =
        game.position().to_move().map(|_| Ending::Resigned(Mark::after(rng.u8(..).into())));
    Record::new(game).with_ending(ending)
}

fn score(outcome: Outcome, mark: Mark) -> f32 {
    match outcome {
        Outcome::Win(winner) => f32::from(winner == mark),
        Outcome::Draw => 0.5,
    }
}

/// The numbers that follow the word "move" in `text`.
fn named_moves(text: &str) -> Vec<usize> {
    text.split("move ").skip(1).flat_map(|rest| rest.split(' ').next()?.parse().ok()).collect()
}

/// The marks agree with the graph, with the proofs, and with the board.
fn check_moves(record: &Record, review: &Review) {
    let (mut replay, mut standing) = (record.game.clone(), None);
    for played in &review.moves {
        let own = |standing: f32| if played.mark == Mark::X { standing } else { 1.0 - standing };
        let fall =
            standing.replace(played.standing).map(|before| own(before) - own(played.standing));
        match played.after {
            Some(outcome) => assert_eq!(played.standing, score(outcome, Mark::X)),
            None => assert!(played.standing > 0.0 && played.standing < 1.0),
        }
        if let Some(fall) = fall {
            assert!(
                if played.is_mistake() { fall > 0.0 } else { fall < 0.251 },
                "{fall}: {played:?}"
            );
        }
        if let Some((before, after)) = played.before.zip(played.after) {
            assert!(score(after, played.mark) <= score(before, played.mark), "{played:?}");
            assert_eq!(played.judgement == Judgement::Kept, before == after);
        }
        assert!(played.is_mistake() || played.better.is_empty(), "{played:?}");
        replay.go_to(played.number - 1);
        for &cell in &played.better {
            let motives = reason(replay.position(), cell, None).motives;
            let loses = |it: &Motive| matches!(it, Motive::AllowsWin(..) | Motive::AllowsFork(_));
            assert!(
                cell != played.cell && !motives.is_empty() && !motives.iter().any(loses),
                "{played:?}"
            );
        }
        if let Some(mut win) = played.shown_win(&record.game) {
            assert_eq!(
                (win.forward(usize::MAX), review.decisive),
                (played.line.len(), Some(played.number))
            );
            let lost = Some(Outcome::Win(played.mark.other()));
            let won = if played.after == lost { lost } else { played.before };
            assert!([None, won].contains(&win.position().status().outcome()), "{played:?}");
        }
    }
}

/// The story tells only of marked moves, opens where the review does, and blames the loser.
fn check_story(record: &Record, review: &Review) {
    let story = review.summary.join(" ");
    let named = named_moves(&story);
    let marked: Vec<usize> = review.mistakes().map(|it| it.number).collect();
    assert!(named.iter().all(|number| marked.contains(number)), "{marked:?}: {story}");
    assert!(review.decisive.is_none_or(|number| named.contains(&number)), "{story}");
    assert!(review.focus().is_none_or(|number| named[0] == number), "{story}");

    let outcome = record.ending.map(Ending::outcome).or(record.game.position().status().outcome());
    let blamed = [review.focus(), review.decisive].into_iter().flatten();
    for played in blamed.flat_map(|number| review.numbered(number)) {
        assert_ne!(outcome, Some(Outcome::Win(played.mark)), "{story}");
    }
    let last = review.moves.last().and_then(|it| it.after);
    if record.game.position().status() == Status::Playing && record.ending.is_some() {
        assert_eq!(story.contains(" resigned"), last != outcome, "{story}");
        assert_eq!(
            story.contains("a won game"),
            last != outcome && matches!(last, Some(Outcome::Win(_)))
        );
    }
    assert!(!story.contains("Nobody made a mistake") || marked.is_empty());
    let graph = review.graph(8 + review.moves.len(), 7);
    let drawn = graph.iter().flat_map(|row| row.match_indices('?')).map(|(column, _)| column - 7);
    assert_eq!(drawn.collect::<Vec<_>>(), marked);
}

fn check(record: &Record, nodes: u64) -> Review {
    let review = review_record(record, &limits(nodes), |_| ());
    println!(
        "{} {} {:?} {:?} {nodes}",
        record.game.shape(),
        record.game.rule(),
        record.game.moves(),
        record.ending
    );
    check_moves(record, &review);
    check_story(record, &review);
    review
}

#[test]
fn a_review_agrees_with_itself_on_every_board_and_budget() {
    let shapes = ["classic", "4,4,4", "5,5,4", "7,6,4", "10,10,5", "gomoku"];
    let (mut estimated, mut resigned) = (0, 0);
    for (seed, shape) in (0..300).zip(shapes.into_iter().cycle()) {
        let rng = &mut Rng::with_seed(seed);
        let record = played(shape, rng);
        let review = check(&record, [0, 1_000, 10_000, 40_000, 100_000][seed as usize % 5]);
        estimated += usize::from(review.focus() != review.decisive);
        resigned += usize::from(record.ending.is_some());
    }
    assert!(
        estimated >= 5 && resigned >= 30,
        "{estimated} turned by estimate, {resigned} resigned"
    );
}

#[test]
fn long_gomoku_games_that_were_lost_before_the_proof_agree_too() {
    for moves in [
        "g6 i8 g8 f6 g7 g5 g10 g9 e7 f7 f9 f5 f4 e5 h5 d5 c5 e10 e8 d7 h11 i12 f8 d8 d6 b4 h6 e9 i5 \
         j4 h4 h3 g4 e4 h7 h8 i6 j5 j7 f3 k8",
        "j7 h10 h7 i9 k7 i7 i8 h9 j9 k10 f5 g6 j8 j10 i10 h8 j6 j5 g7 h11 h12 k11 l12 k12 k13 k8 k9 \
         j11 i11 i12 l9 m9 l10 l11 m11 n12 j14 n10 i15",
    ] {
        let review = check(&Record::new(game("gomoku", moves)), 600_000);
        assert_eq!(review.numbered(review.decisive.unwrap()).unwrap().mark, Mark::O);
    }
}
