//! Offers and clocks between two terminals.

use crate::home::Home;
use crate::pty::Pty;
use crate::server::{Server, link_in};

/// Ada holds X in the full screen, and Bo holds O in line mode.
struct Match {
    x: Pty,
    o: Pty,
    _kept: (Server, [Home; 2]),
}

fn after_one_move(flags: &str) -> Match {
    let (server, [ada, bo]) = (Server::start(), [(); 2].map(|()| Home::new()));
    let mut x = Pty::start(&ada, &format!("join {} --name Ada {flags}", server.address));
    let link = link_in(&x.until("this computer only").screen().contents());
    let mut o = Pty::start(&bo, &format!("join {link} --name Bo --plain"));
    x.until("Bo joined as O.").keys("5");
    o.until("takes position 5");
    Match { x, o, _kept: (server, [ada, bo]) }
}

fn after_two_moves() -> Match {
    let mut game = after_one_move("");
    game.o.until("Player 'O', enter").keys("1\r");
    game.x.until("Bo played 1.");
    game
}

#[test]
fn a_draw_is_declined_withdrawn_and_accepted_with_both_sides_told() {
    let Match { x, o, .. } = &mut after_two_moves();
    x.keys("=").until("You offer a draw.");
    o.until("Ada offers a draw. Type accept").keys("decline\r").until("You declined the draw.");
    x.until("Bo declined the draw.").keys("=").until("You offer a draw.").keys("-");
    o.until("Ada withdrew the draw offer.").keys("draw\r");
    x.until("Bo offers a draw.").keys("y").until("It's a draw");
    o.until("Ada accepted the draw.").until("It's a draw by agreement.").until("Game Over!");
}

#[test]
fn playing_on_from_an_earlier_move_asks_the_opponent_and_names_the_moves() {
    let Match { x, o, .. } = &mut after_two_moves();
    x.keys("<").until("Enter asks your opponent").keys("\r");
    o.until("Ada asks to take back 2 moves (5, 1). Allow it? (y/n):").keys("n\r");
    x.until("Bo declined the take-back.");
    o.until("You declined").keys("from 2\r");
    x.until("Bo asks to take back 1 move").keys("y");
    o.until("Took back 1 move.").keys("9\r");
    x.until("Bo played 9.");
}

#[test]
fn a_rematch_that_is_declined_or_withdrawn_leads_back_to_the_old_game() {
    let Match { x, o, .. } = &mut after_two_moves();
    o.keys("resign\r").until("Play again?").keys("y\r").until("You offer a rematch.");
    x.until("Bo offers a rematch.").keys("-").until("You declined the rematch.");
    o.until("Ada declined the rematch.");
    x.keys("n").until("You play O").until("You offer a rematch.").keys("-");
    o.until("Ada withdrew the rematch offer.");
    x.until("You withdrew").keys("n").until("You play O").until("You offer a rematch.");
    o.keys("n\r").ends_cleanly();
    x.until("Bo declined the rematch.").until("Ada wins!");
}

#[test]
fn a_finished_game_goes_on_from_a_move_as_a_new_one_with_the_same_marks() {
    let Match { x, o, .. } = &mut after_two_moves();
    o.keys("resign\r").until("Play again?").keys("from 2\r").until("You offer a rematch.");
    x.until("It starts at move 2").keys("n").until("Turn for Bo").until("You play X");
    o.until("Ada accepted the rematch.").keys("3\r");
    x.until("Bo played 3.");
}

#[test]
fn the_servers_clock_ticks_here_and_its_flag_is_told_to_both() {
    let Match { x, o, .. } = &mut after_one_move("--clock 1s+0s");
    x.until("0:00.").until("Ada wins on time.");
    o.until("Ada wins on time.").until("Play again?");
}
