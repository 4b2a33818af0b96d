//! Totals that were computed by other programs.

use std::collections::{HashMap, HashSet};

use noughts_rules::{Game, Mark, Position, Rule, Shape, Status, perft};

use crate::{classic, game};

#[test]
fn perft_matches_the_counts_of_openspiel() {
    let known: [(&str, &[u64]); 3] = [
        ("3,3,3", &[1, 9, 72, 504, 3024, 15120, 54720, 148176, 200448, 127872, 0]),
        ("4,4,3", &[1, 16, 240, 3360, 43680, 524160, 5518656]),
        ("5,3,3", &[1, 15, 210, 2730, 32760, 360360, 3445200]),
    ];
    for (shape, counts) in known {
        let start = game(shape, Rule::Freestyle, "");
        let found: Vec<u64> =
            (0..counts.len()).map(|depth| perft(start.position(), depth)).collect();
        assert_eq!(found, counts, "{shape}");
    }
}

fn walk(position: &Position, visit: &mut impl FnMut(&Position)) {
    visit(position);
    for cell in position.legal_moves() {
        let mut next = position.clone();
        next.play(cell).expect("a legal move");
        walk(&next, visit);
    }
}

fn endings(counts: &HashMap<Status, usize>) -> [usize; 3] {
    [Status::Won(Mark::X), Status::Won(Mark::O), Status::Draw].map(|status| counts[&status])
}

#[test]
fn tic_tac_toe_has_its_known_games_and_positions() {
    let (mut games, mut positions, mut seen) = (HashMap::new(), HashMap::new(), HashSet::new());
    walk(classic("").position(), &mut |position| {
        *games.entry(position.status()).or_default() += 1;
        if seen.insert(position.to_string()) {
            *positions.entry(position.status()).or_default() += 1;
        }
    });
    assert_eq!(endings(&games), [131_184, 77_904, 46_080]);
    assert_eq!(endings(&positions), [626, 316, 16]);
    assert_eq!(seen.len(), 5478);
}

#[test]
fn a_text_board_is_accepted_just_when_a_game_can_reach_it() {
    for (shape, rule) in
        [("3,3,3", Rule::Freestyle), ("4,2,2", Rule::Exact), ("8,1,2", Rule::Exact)]
    {
        let start = game(shape, rule, "");
        let shape: Shape = start.shape();
        let mut reachable = HashMap::new();
        walk(start.position(), &mut |position| {
            reachable.insert(position.to_string().replace('/', ""), position.status());
        });
        for code in 0..3usize.pow(shape.area() as u32) {
            let symbol = |cell| ['.', 'x', 'o'][code / 3usize.pow(cell) % 3];
            let text: String = (0..shape.area() as u32).map(symbol).collect();
            let read = Game::from_board(Some(shape), rule, &text).ok();
            assert_eq!(
                read.map(|game| game.position().status()),
                reachable.get(&text).copied(),
                "{text}"
            );
        }
    }
}
