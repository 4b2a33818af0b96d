//! Fits the network to self-play games, with Adam.

use std::path::PathBuf;

use anyhow::Context;
use fastrand::Rng;
use noughts_engine::training::{FEATURES, PAIRS, Vectors, swapped};

use crate::gradient::{Gradient, Loss};
use crate::model::{Embeddings, Model};
use crate::sample::{Sample, samples};

const BATCH: usize = 512;
/// One game in this many is kept back to measure the fit.
const HELD_OUT: usize = 40;
/// Weight decay for each of [`Model::parts_mut`]. A pair's own row has the least data.
const DECAY: [f32; 7] = [0.3, 0.01, 0.02, 0.02, 0.02, 0.02, 0.0];

/// Fit new weights to games; with no games, write the weights that the first round starts from
#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// Where to write the weights
    weights: PathBuf,
    /// Files written by `play`
    games: Vec<PathBuf>,
    /// How many passes to make over the positions
    #[arg(long, default_value_t = 8)]
    epochs: usize,
    /// The learning rate at the start; it falls to nothing by the end
    #[arg(long, default_value_t = 0.004)]
    rate: f32,
}

impl Args {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        let (mut training, mut held_out) = (Vec::new(), Vec::new());
        for path in &self.games {
            let text = std::fs::read_to_string(path).with_context(|| path.display().to_string())?;
            for (number, line) in (1..).zip(text.lines()) {
                let game = line.parse().and_then(|log| samples(&log));
                let set = if number % HELD_OUT == 0 { &mut held_out } else { &mut training };
                set.extend(game.with_context(|| format!("{}, line {number}", path.display()))?);
            }
        }
        eprintln!("{} positions", training.len());
        let mut rng = Rng::with_seed(1);
        let mut fitter = Fitter::new(Model::initial(&mut rng), training.iter().chain(&held_out));
        let steps = self.epochs * training.len().div_ceil(BATCH);
        for epoch in (1..=self.epochs).filter(|_| steps > 0) {
            rng.shuffle(&mut training);
            for batch in training.chunks(BATCH) {
                fitter.gather(batch);
                fitter.step(self.rate * (1.0 - fitter.steps as f32 / steps as f32));
            }
            let fitted = std::mem::take(&mut fitter.gradient.loss);
            fitter.gather(&held_out);
            let unseen = std::mem::take(&mut fitter.gradient.loss);
            eprintln!("epoch {epoch}: {}; held out: {}", describe(fitted), describe(unseen));
        }
        Ok(std::fs::write(self.weights, fitter.model.into_bytes())?)
    }
}

fn describe(loss: Loss) -> String {
    format!("value {:.4}, policy {:.4}", loss.value / loss.positions, loss.policy / loss.choices)
}

struct Fitter {
    model: Model,
    embeddings: Embeddings,
    /// The pairs that occur in the positions, either way round.
    pairs: Vec<usize>,
    gradient: Gradient,
    /// Running means of the gradient and of its square.
    moments: [Model; 2],
    steps: i32,
    vectors: Vectors,
}

impl Fitter {
    fn new<'a>(model: Model, samples: impl Iterator<Item = &'a Sample>) -> Fitter {
        let mut seen = vec![false; PAIRS];
        for pair in samples.flat_map(|sample| &sample.cells).flat_map(|cell| cell.pairs) {
            seen[usize::from(pair)] = true;
        }
        Fitter {
            model,
            embeddings: vec![[0.0; FEATURES]; PAIRS],
            pairs: (0..PAIRS).filter(|&pair| seen[pair] || seen[swapped(pair)]).collect(),
            gradient: Gradient::new(),
            moments: [Model::zero(), Model::zero()],
            steps: 0,
            vectors: Vectors::widest(),
        }
    }

    /// Works out the gradient of a batch.
    fn gather(&mut self, batch: &[Sample]) {
        self.gradient.model.parts_mut().into_iter().for_each(|part| part.fill(0.0));
        self.pairs.iter().for_each(|&pair| self.gradient.embeddings[pair].fill(0.0));
        self.vectors.run(
            #[inline(always)]
            || {
                self.model.expand(&self.pairs, &mut self.embeddings);
                for sample in batch {
                    self.gradient.add(&self.model, &self.embeddings, sample);
                }
                self.model.contract(
                    &self.pairs,
                    &self.gradient.embeddings,
                    &mut self.gradient.model,
                );
            },
        );
    }

    fn step(&mut self, rate: f32) {
        const MEMORY: [f32; 2] = [0.9, 0.998];
        /// Keeps the running means clear of subnormal numbers, and rare rows from leaping.
        const FLOOR: f32 = 1e-3;
        self.steps += 1;
        let unbias = MEMORY.map(|memory| 1.0 / (1.0 - memory.powi(self.steps)));
        let [means, squares] = self.moments.each_mut().map(Model::parts_mut);
        let parts = self.model.parts_mut().into_iter().zip(self.gradient.model.parts_mut());
        for (((values, slopes), (means, squares)), decay) in
            parts.zip(means.into_iter().zip(squares)).zip(DECAY)
        {
            for ((value, slope), (mean, square)) in
                values.iter_mut().zip(slopes).zip(means.iter_mut().zip(squares))
            {
                let slope = *slope + 1e-12;
                *mean += (1.0 - MEMORY[0]) * (slope - *mean);
                *square += (1.0 - MEMORY[1]) * (slope * slope - *square);
                *value -= rate
                    * (*mean * unbias[0] / ((*square * unbias[1]).sqrt() + FLOOR) + decay * *value);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use noughts_engine::training::{Network, static_chance};
    use noughts_rules::{Game, Rule, Shape};

    use super::*;

    const GAME: &str = "15,15,5 freestyle h8 i9 g9 i7:i7:0.3 i8:i8:0.8";

    fn fitted(steps: usize) -> (Fitter, Vec<Sample>) {
        let batch = samples(&GAME.parse().unwrap()).unwrap();
        let mut fitter = Fitter::new(Model::initial(&mut Rng::with_seed(1)), batch.iter());
        for _ in 0..steps {
            fitter.gather(&batch);
            fitter.step(0.002);
        }
        fitter.gradient.loss = Loss::default();
        fitter.gather(&batch);
        (fitter, batch)
    }

    #[test]
    fn fitting_learns_the_values_and_the_best_moves() {
        let (mut fitter, batch) = fitted(150);
        assert!(fitter.gradient.loss.policy < 0.5 * fitted(0).0.gradient.loss.policy);
        for sample in &batch {
            let chance = fitter.gradient.add(&fitter.model, &fitter.embeddings, sample);
            assert!((chance - sample.value).abs() < 0.03, "{chance} for {}", sample.value);
        }
    }

    #[test]
    fn the_engine_reads_the_same_values_from_the_written_weights() {
        let (mut fitter, batch) = fitted(20);
        for (sample, moves) in batch.iter().zip(["h8 i9 g9", "h8 i9 g9 i7"]) {
            let expected = fitter.gradient.add(&fitter.model, &fitter.embeddings, sample);
            let network = Network::from_bytes(&fitter.model.clone().into_bytes()).unwrap();
            let game = Game::from_moves(Shape::GOMOKU, Rule::Freestyle, moves).unwrap();
            assert!((static_chance(network.into(), game.position()) - expected).abs() < 0.01);
        }
    }
}
