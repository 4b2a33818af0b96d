//! The positions and the words of the lessons, for a reader of seven. They hold no answers: the
//! solver judges every move.

use super::Course;
use super::attempt::Goal;

pub(super) struct LessonText {
    pub(super) course: Course,
    /// Stored progress names it, so it never changes.
    pub(super) id: &'static str,
    pub(super) title: &'static str,
    pub(super) steps: &'static [StepText],
}

pub(super) struct StepText {
    pub(super) moves: &'static str,
    pub(super) goal: Goal,
    pub(super) advice: &'static str,
    /// It must be true of every right answer.
    pub(super) moral: &'static str,
}

/// Long enough for any win on 3×3, and for those that the gomoku lessons are about.
const HOLD: Goal = Goal::Hold(4);

pub(super) const LESSONS: &[LessonText] = &[
    LessonText {
        course: Course::NeverLose,
        id: "win",
        title: "Three in a row",
        steps: &[
            StepText {
                moves: "1 5 2 9",
                goal: Goal::Win(1),
                advice: "Three in a row wins. You have two in the top row. Add one more.",
                moral: "Three in a row. You win!",
            },
            StepText {
                moves: "1 2 3 5 4",
                goal: Goal::Win(1),
                advice: "A row can go down, too. Find your two, and add one more.",
                moral: "Three going down. You win!",
            },
            StepText {
                moves: "3 2 5 6",
                goal: Goal::Win(1),
                advice: "A row can also go from corner to corner.",
                moral: "On every turn, first ask: can I win now?",
            },
        ],
    },
    LessonText {
        course: Course::NeverLose,
        id: "block",
        title: "Block",
        steps: &[
            StepText {
                moves: "1 5 2",
                goal: HOLD,
                advice: "X has two in a row. Get in the way! That is called a block.",
                moral: "Good block. Now X cannot have that row.",
            },
            StepText {
                moves: "5 1 3",
                goal: HOLD,
                advice: "Where would X win? Take that square first.",
                moral: "You saw it, from corner to corner.",
            },
            StepText {
                moves: "5 1 9 3",
                goal: HOLD,
                advice: "Look out. Two in a row can have a gap in the middle.",
                moral: "You filled the gap.",
            },
            StepText {
                moves: "7 5 8 4 1",
                goal: Goal::Win(1),
                advice: "X has two in a row. But so do you, and it is your turn.",
                moral: "Win if you can. If you cannot, block.",
            },
        ],
    },
    LessonText {
        course: Course::NeverLose,
        id: "fork",
        title: "Make a fork",
        steps: &[
            StepText {
                moves: "1 5 9 3",
                goal: Goal::Win(2),
                advice: "A fork is two ways to win at once. Block O, and see what you get.",
                moral: "You had two ways to win. O could only block one.",
            },
            StepText {
                moves: "1 2 5 9",
                goal: Goal::Win(2),
                advice: "Find a square that gives you two in a row, twice.",
                moral: "That was a fork!",
            },
            StepText {
                moves: "2 5 8 1 9",
                goal: Goal::Win(2),
                advice: "O can make a fork too. Find it, and then win.",
                moral: "One move can be a block and a fork!",
            },
        ],
    },
    LessonText {
        course: Course::NeverLose,
        id: "guard",
        title: "Stop a fork",
        steps: &[
            StepText {
                moves: "2 5 4",
                goal: HOLD,
                advice: "X wants the top left corner, to make a fork. Spoil that plan.",
                moral: "No fork for X!",
            },
            StepText {
                moves: "5 1 9",
                goal: HOLD,
                advice: "X wants to make a fork. A corner will help you here.",
                moral: "You made two in a row. X has to block, and has no time for a fork.",
            },
            StepText {
                moves: "1 5 9",
                goal: HOLD,
                advice: "This one is a trap! A corner loses. Make two in a row another way.",
                moral: "Keep X busy. But never make X block where X gets a fork.",
            },
        ],
    },
    LessonText {
        course: Course::NeverLose,
        id: "openings",
        title: "The first moves",
        steps: &[
            StepText {
                moves: "5",
                goal: HOLD,
                advice: "X starts in the middle. A corner is safe. A side is not.",
                moral: "If X takes the middle, take a corner.",
            },
            StepText {
                moves: "1",
                goal: HOLD,
                advice: "X starts in a corner. Only one square is safe. It is in the most rows.",
                moral: "If X takes a corner, take the middle.",
            },
            StepText {
                moves: "2",
                goal: HOLD,
                advice: "X starts on a side. Find a safe square. There is more than one.",
                moral: "That is safe. If you are not sure, take the middle.",
            },
            StepText {
                moves: "5 2",
                goal: Goal::Win(3),
                advice: "O took a side. Oops! Make two in a row, so that O must block. Then fork.",
                moral: "One bad first move, and you can win.",
            },
        ],
    },
    LessonText {
        course: Course::NeverLose,
        id: "test",
        title: "The final test",
        steps: &[
            StepText {
                moves: "",
                goal: Goal::Survive,
                advice: "Play a whole game. The machine will play its best. A draw passes the test.",
                moral: "A draw! Nobody can do better against the best.",
            },
            StepText {
                moves: "9",
                goal: Goal::Survive,
                advice: "Now the machine goes first. Get a draw again.",
                moral: "A draw again! Play like that, and you will never lose.",
            },
        ],
    },
    LessonText {
        course: Course::Gomoku,
        id: "fours",
        title: "Fours",
        steps: &[
            StepText {
                moves: "f8 e8 g8 g7 h8 h9 i8 g10",
                goal: Goal::Win(1),
                advice: "In gomoku you need five in a row. You have four. Add one more.",
                moral: "Five in a row. You win!",
            },
            StepText {
                moves: "f6 h7 g7 g9 i9 j8 j10 f8",
                goal: Goal::Win(1),
                advice: "A four can have a gap. Can you find yours?",
                moral: "You filled the gap, and made five.",
            },
            StepText {
                moves: "f8 e8 g8 g7 h8 h9 i8",
                goal: HOLD,
                advice: "X has a four. Block it!",
                moral: "Block a four at once, unless you can win.",
            },
        ],
    },
    LessonText {
        course: Course::Gomoku,
        id: "threes",
        title: "Open threes",
        steps: &[
            StepText {
                moves: "g8 g6 h8 h6 i8 i6",
                goal: Goal::Win(2),
                advice: "A three with room at both ends is open. Make yours a four that is open too.",
                moral: "An open four has two ends. O can only block one.",
            },
            StepText {
                moves: "g8 h7 h8 i7 i8",
                goal: HOLD,
                advice: "X has an open three. Block it now, right next to it.",
                moral: "Block an open three, before it grows.",
            },
            StepText {
                moves: "g8 h7 h8 i7 j8",
                goal: HOLD,
                advice: "An open three can have a gap too. Stop this one.",
                moral: "You saw the three, gap and all.",
            },
        ],
    },
    LessonText {
        course: Course::Gomoku,
        id: "doubles",
        title: "Two at once",
        steps: &[
            StepText {
                moves: "f8 e8 g8 f5 h8 g5 i9 k12 i10 h5",
                goal: Goal::Win(3),
                advice: "O has an open three, so be quick. Make a four and an open three in one move.",
                moral: "O had to block the four. Then your three won.",
            },
            StepText {
                moves: "f8 f7 g8 g11 h10 g9 h11 i10",
                goal: Goal::Win(3),
                advice: "You have two pairs. Find a square that makes two open threes.",
                moral: "Two open threes are too many to block.",
            },
        ],
    },
];
