//! The JSON forms that outside programs rely on.

use noughts_api::{ErrorBody, ErrorCode, GameId, Move, NewGame, Seat, State};
use noughts_rules::{Level, Mark, Shape, Status};
use serde_json::{Value, from_value, json, to_value};

fn state_json() -> Value {
    json!({
        "id": "0123456789abcdefghjk", "version": 4, "width": 7, "height": 6, "k": 4,
        "rule": "freestyle", "x": {"name": "Ada"}, "o": {"machine": "hard"},
        "moves": ["d4", "a1", "e3"], "status": "playing", "to_move": "o",
        "created_at": "2026-03-01T09:30:00.250Z", "finished_at": null, "winning_lines": [],
        "resigned": null, "listed": true, "one_device": false, "take_back": null,
        "rematch": null, "score": {"x": 1, "o": 0, "draws": 2},
        "ending": null, "draw": { "by": "x" }, "rematch_pending": false, "rematch_from": null,
        "opening": "free", "swap2": null, "forbidden": [],
        "auto_strength": null, "progress_note": null, "tournament": null, "other_lines": [["d4", "b1"]],
        "clock": { "base_ms": 60000, "increment_ms": 0, "x_ms": 5, "o_ms": 7, "running": "o" },
        "events": [{ "version": 4, "kind": "offered", "by": "x", "offer": "draw" }],
    })
}

#[test]
fn a_state_is_written_as_it_was_read() {
    let state: State = from_value(state_json()).unwrap();
    assert_eq!(state.shape, Shape::new(7, 6, 4).unwrap());
    assert_eq!(state.machine_to_move(), Some(Level::Hard));
    assert_eq!(state.position().ply(), 3);
    assert_eq!(to_value(&state).unwrap(), state_json());
}

#[test]
fn a_state_with_an_impossible_board_is_refused() {
    let mut json = state_json();
    json["width"] = json!(0);
    assert!(from_value::<State>(json).is_err());
}

#[test]
fn a_take_back_returns_to_the_askers_last_turn() {
    let mut state: State = from_value(state_json()).unwrap();
    assert_eq!(Mark::BOTH.map(|mark| state.take_back_target(mark)), [Some(2), Some(1)]);
    state.moves.truncate(1);
    assert_eq!(state.take_back_target(Mark::O), None);
}

#[test]
fn coaching_waits_for_the_end_of_a_game_between_devices() {
    let mut state: State = from_value(state_json()).unwrap();
    assert!(state.allows_coaching());
    for opponent in [None, Some(Seat::Person("Bo".parse().unwrap()))] {
        state.o = opponent;
        assert!(!state.allows_coaching());
    }
    state.status = Status::Draw;
    assert!(state.allows_coaching());
}

#[test]
fn a_new_game_needs_both_seats_and_nothing_else() {
    let request: NewGame = from_value(json!({"x": null, "o": {"machine": "easy"}})).unwrap();
    assert_eq!(request, NewGame::new(None, Some(Seat::Machine(Level::Easy))));
    assert!(from_value::<NewGame>(json!({"x": null})).is_err());
}

#[test]
fn a_cell_may_be_sent_as_a_number() {
    assert_eq!(from_value::<Move>(json!({"cell": 5, "ply": 0})).unwrap(), Move::new("5", 0));
}

#[test]
fn an_id_is_read_in_any_case_and_only_whole() {
    let id: GameId = "0123456789ABCDEFGHJK".parse().unwrap();
    assert_eq!(id.as_str(), "0123456789abcdefghjk");
    for text in ["", "0123456789abcdefghj", "0123456789abcdefghj\0", "0123456789abcdefghé"] {
        assert!(text.parse::<GameId>().is_err(), "{text:?}");
    }
}

#[test]
fn an_error_code_from_a_later_version_is_still_read() {
    let body: ErrorBody = from_value(json!({"error": {"code": "new", "message": "no"}})).unwrap();
    assert_eq!(body.error.code, ErrorCode::Other);
}
