use noughts_engine::coach::{Attempt, AttemptState, Course, Exercise, Step};
use noughts_rules::{Outcome, Status};

use crate::attempts::{posed, solved, tried};
use crate::minimax::Minimax;

/// Each step of `course` as it is posed, and as it is solved.
pub(crate) fn walk(course: Course) -> Vec<(Attempt, Attempt)> {
    let take = |exercise| (posed(exercise), solved(posed(exercise)));
    let first = course.lessons().next().map(|lesson| take(Exercise::Lesson(lesson.first_step())));
    std::iter::successors(first, |(_, done)| done.next(0).map(|(_, next)| take(next))).collect()
}

#[test]
fn the_hints_lead_through_every_lesson_in_short_words() {
    for course in Course::ALL {
        let steps = walk(course);
        let mut titles: Vec<_> = steps.iter().map(|(start, _)| start.exercise().title()).collect();
        titles.dedup();
        assert_eq!(titles, course.lessons().map(|it| it.title()).collect::<Vec<_>>());
        assert!(steps.last().unwrap().1.message().ends_with("You finished the course!"));
        for text in
            steps.iter().flat_map(|(start, done)| [start.announcement(), done.announcement()])
        {
            assert!(
                text.split(['.', '!', '?']).all(|it| it.split_whitespace().count() <= 14),
                "{text}"
            );
            assert!(text.split(|c: char| !c.is_alphabetic()).all(|word| word.len() <= 8), "{text}");
        }
    }
}

/// Tries every way through `attempt`, and returns how many end in a pass.
fn explore(attempt: &Attempt, minimax: &mut Minimax) -> usize {
    let (position, mut passes) = (attempt.game().position(), 0);
    let best = minimax.value(position);
    for cell in position.legal_moves() {
        let (next, value) = (tried(attempt, cell), minimax.of_move(position, cell));
        assert_eq!(next.state() != AttemptState::Failed, value == best, "{cell} in {position:?}");
        match next.state() {
            AttemptState::Open => passes += explore(&next, minimax),
            AttemptState::Solved => passes += 1,
            AttemptState::Failed if value.0 == Outcome::Win(attempt.player()) => {}
            AttemptState::Failed => assert_eq!(next.game().position().status(), value.0.into()),
        }
    }
    passes
}

#[test]
fn on_three_by_three_every_best_move_is_accepted_and_every_other_is_shown_failing() {
    let mut minimax = Minimax::default();
    for (start, _) in walk(Course::NeverLose) {
        assert!(explore(&start, &mut minimax) > 0);
    }
}

#[test]
fn the_final_test_is_a_whole_game_from_each_side_and_a_slip_starts_it_again() {
    let [first, second] =
        ["test-1", "test-2"].map(|id| posed(Exercise::Lesson(id.parse().unwrap())));
    assert_eq!((first.setup(), second.setup()), (0, 1));
    assert_eq!(solved(first).game().position().status(), Status::Draw);

    let halfway = tried(&second, "b2".parse().unwrap());
    let mut tries = halfway.game().position().legal_moves().map(|cell| tried(&halfway, cell));
    let mut failed = tries.find(|it| it.state() == AttemptState::Failed).unwrap();
    assert_eq!(failed.right_moves(), []);
    failed.try_again();
    assert_eq!(failed.game().moves(), second.game().moves());
}

#[test]
fn either_end_stops_an_open_three_and_a_far_move_is_shown_losing() {
    let start = posed(Exercise::Lesson("threes-2".parse().unwrap()));
    let after = |cell: &str| tried(&start, cell.parse().unwrap());
    assert_eq!(["f8", "j8"].map(|cell| after(cell).state()), [AttemptState::Solved; 2]);
    for cell in ["a1", "k8"] {
        assert_eq!(after(cell).game().position().status(), Status::Won(start.player().other()));
    }
}

#[test]
fn a_step_is_named_by_its_lesson_and_its_number() {
    assert_eq!("fork".parse::<Step>().unwrap().to_string(), "fork-1");
    for text in ["fork-0", "fork-9", "", "nothing-1"] {
        assert!(text.parse::<Step>().unwrap_err().contains("use win, block, fork"));
    }
}
