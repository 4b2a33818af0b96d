//! Taking the prover's moves from the solver, whose table still holds most of them.

use noughts_rules::Mark;

use super::builder::{Attempt, Builder, Source};
use crate::solver::budget::slices;
use crate::solver::depth_first::Problem;
use crate::solver::plan::Method;
use crate::solver::thread_pool::{Halt, take_turn};

/// How many slices [`Source::QuickSolver`] gets.
const QUICK_SLICES: usize = 4;

impl Builder<'_> {
    /// If the solver finds that the prover succeeds here, goes on with `then`, which gets its move.
    pub(super) fn consult(
        &mut self,
        mover: Mark,
        source: Source,
        then: impl FnOnce(&mut Self, Option<usize>) -> Attempt,
    ) -> Attempt {
        let was_outlined = self.outline.is_some();
        let answer = if was_outlined {
            Some(self.ask_outline(mover)?)
        } else {
            self.ask_prover(mover, source)?
        };
        let attempt = match answer {
            Some((wins, cell)) if wins == self.state.goal.wins => then(self, cell),
            _ => Ok(None),
        };
        self.outline.take_if(|_| !was_outlined);
        attempt
    }

    fn ask_outline(&mut self, mover: Mark) -> Result<(bool, Option<usize>), Halt> {
        let outline = self.outline.as_mut().ok_or(Halt)?;
        outline.set(self.state.snapshot(mover));
        let table = &mut self.prover.table;
        for slice in slices() {
            if self.budget.is_spent() {
                break;
            }
            let turn = table.fit(self.budget).min(slice).min(self.budget.nodes_left());
            if let Some(answer) =
                take_turn(table, self.budget, turn, |worker| outline.solve(worker))
            {
                return Ok(answer);
            }
        }
        Err(Halt)
    }

    /// If it is the depth-first search that answers, its game becomes the outline.
    fn ask_prover(
        &mut self,
        mover: Mark,
        source: Source,
    ) -> Result<Option<(bool, Option<usize>)>, Halt> {
        let Some(position) = self.state.position(mover) else { return Ok(None) };
        let question = self.state.goal.question();
        let count = if matches!(source, Source::QuickSolver) { QUICK_SLICES } else { usize::MAX };
        for slice in slices().take(count) {
            if let Some((proof, method)) =
                self.prover.prove(&position, question, self.budget, slice)
            {
                if let Some(Method::DepthFirst(view)) = method {
                    self.outline =
                        Some(Problem::new(&position, &self.state.board, question, view).outline());
                }
                return Ok(Some((
                    proof.wins_in.is_some(),
                    proof.cell.map(|cell| position.shape().index(cell)),
                )));
            }
            if self.budget.is_spent() {
                return Err(Halt);
            }
        }
        Ok(None)
    }
}
