//! The graph of who stood better, move by move.

use std::fmt::Write;

use askama::Template;
use noughts_engine::coach::Review;

/// One move wide for each move, and 100 high, with X's win at the top.
#[derive(Template)]
#[template(path = "graph.html")]
pub(crate) struct Graph {
    /// The address of the view after each move.
    addresses: Vec<String>,
    /// The outline of X's share.
    share: String,
    /// The line itself, in two paths so that an estimate never looks like a proof.
    proved: String,
    estimated: String,
    cursor: usize,
    /// The class and the place of each dot.
    mistakes: Vec<(&'static str, usize, i32)>,
}

/// Keeps a proved win's line inside the picture.
const MARGIN: f32 = 6.0;

fn height(standing: f32) -> i32 {
    (MARGIN + (1.0 - standing) * (100.0 - 2.0 * MARGIN)).round() as i32
}

impl Graph {
    pub(crate) fn new(review: &Review, cursor: usize, addresses: Vec<String>) -> Option<Graph> {
        let first = review.moves.first()?;
        let mut from = (first.number - 1, height(first.standing));
        let mut share = format!("M{} 100V{}", from.0, from.1);
        let (mut proved, mut estimated, mut mistakes) = (String::new(), String::new(), Vec::new());
        for reviewed in &review.moves {
            let to = (reviewed.number, height(reviewed.standing));
            let line = if reviewed.after.is_some() { &mut proved } else { &mut estimated };
            let _ = write!(line, "M{} {} {} {}", from.0, from.1, to.0, to.1);
            let _ = write!(share, "L{} {}", to.0, to.1);
            if reviewed.is_mistake() {
                let class = if review.decisive == Some(reviewed.number) {
                    "mistake decisive"
                } else {
                    "mistake"
                };
                mistakes.push((class, to.0, to.1));
            }
            from = to;
        }
        Some(Graph { addresses, share: share + "V100Z", proved, estimated, cursor, mistakes })
    }
}
