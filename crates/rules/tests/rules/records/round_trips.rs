//! Whatever is written can be read back.

use fastrand::Rng;
use noughts_rules::record::{self, Ending, Record};
use noughts_rules::{Branch, Cell, Game, Mark, Outcome, PlayerName, Rule};

use super::{load, on};
use crate::{game, random_game};

/// Every move of the tree with its depth, in order.
fn outline(game: &Game) -> Vec<(usize, Cell)> {
    let mut waiting: Vec<(usize, Branch<'_>)> = game.branches(0).map(|it| (0, it)).collect();
    let mut outline = Vec::new();
    while let Some((depth, branch)) = waiting.pop() {
        outline.push((depth, branch.cell()));
        waiting.extend(branch.replies().map(|reply| (depth + 1, reply)));
    }
    outline
}

fn wander(game: &mut Game, rng: &mut Rng, moves: usize) {
    game.go_to(rng.usize(..=game.main_line().len()));
    for _ in 0..moves {
        if let Some(cell) = rng.choice(game.position().legal_moves().collect::<Vec<_>>()) {
            game.play(cell).expect("a legal move");
        }
    }
}

fn awkward_name(rng: &mut Rng) -> Option<PlayerName> {
    let letters = ['a', 'B', '[', ']', '\\', ';', '(', ')', ':', ' ', 'é', '表', '1', ','];
    let name: String = (0..rng.usize(..12)).flat_map(|_| rng.choice(letters)).collect();
    PlayerName::lossy(&name)
}

#[test]
fn sgf_keeps_the_tree_the_cursor_the_names_and_the_ending() {
    for seed in 0..1_500 {
        let mut rng = Rng::with_seed(seed);
        let mut game = random_game(seed, if seed % 10 == 0 { 26 } else { 6 });
        for moves in [3, 1, 5, 0].into_iter().take(rng.usize(..=4)) {
            wander(&mut game, &mut rng, moves);
        }
        let mut end = game.clone();
        end.forward(usize::MAX);
        let endings = [
            Ending::Resigned(Mark::X),
            Ending::TimedOut(Mark::O),
            Ending::Forfeited(Mark::X),
            Ending::Declared(Outcome::Draw),
            Ending::Declared(Outcome::Win(Mark::O)),
        ];
        let ending = rng.choice(endings).filter(|_| !end.position().status().is_over());
        let names = [awkward_name(&mut rng), awkward_name(&mut rng)];
        let mut written = Record::new(game).with_ending(ending);
        written.names = names;
        let read = load(written.to_sgf()).record;
        assert_eq!(read.game.position(), written.game.position());
        assert_eq!(outline(&read.game), outline(&written.game));
        assert_eq!((read.names, read.ending), (written.names, written.ending));
    }
}

#[test]
fn psq_and_move_lists_keep_the_moves() {
    for seed in 0..500 {
        let mut rng = Rng::with_seed(seed);
        let mut game = random_game(seed, 26);
        game.rewind(rng.usize(..3));
        let mut options = on(game.shape());
        options.rule = Some(game.rule());
        let written = Record::new(game).with_names(awkward_name(&mut rng), awkward_name(&mut rng));
        for text in [written.to_psq(), written.to_move_list()] {
            let read = record::read(text.as_bytes(), options).unwrap().record;
            assert_eq!(read.game.moves(), written.game.moves(), "{text}");
        }
    }
}

#[test]
fn a_position_stays_a_position_in_sgf() {
    for seed in 0..300 {
        let mut written = Record::of_position(random_game(seed, 7));
        let read = load(written.to_sgf()).record;
        assert_eq!((read.game.moves(), read.setup), (written.game.moves(), written.setup));

        wander(&mut written.game, &mut Rng::with_seed(seed), 2);
        let read = load(written.to_sgf()).record;
        assert_eq!(read.game.position(), written.game.position());
        assert_eq!(outline(&read.game), outline(&written.game));
    }
}

#[test]
fn the_deepest_game_needs_no_stack() {
    let mut game = game("26,26,26", Rule::Freestyle, "");
    let mut cells: Vec<Cell> = game.shape().cells().collect();
    Rng::with_seed(1).shuffle(&mut cells);
    for pair in cells.windows(2) {
        game.play(pair[1]).unwrap();
        game.rewind(1);
        game.play(pair[0]).unwrap();
    }
    let round_trip = move || {
        let read = load(Record::new(game.clone()).to_sgf()).record;
        assert_eq!(outline(&read.game), outline(&game));
    };
    std::thread::Builder::new().stack_size(96 * 1024).spawn(round_trip).unwrap().join().unwrap();
}

#[test]
fn no_variation_is_left_out_however_many_there_are() {
    let mut game = game("26,26,26", Rule::Freestyle, "");
    let mut cells: Vec<Cell> = game.shape().cells().collect();
    let mut rng = Rng::with_seed(2);
    for _ in 0..400 {
        rng.shuffle(&mut cells);
        game.go_to(0);
        cells[..500].iter().for_each(|&cell| assert!(game.play(cell).is_ok()));
    }
    let sgf = Record::new(game.clone()).to_sgf();
    assert!(sgf.len() > 1 << 20);
    assert_eq!(outline(&load(sgf).record.game), outline(&game));
}
