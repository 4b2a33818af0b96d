//! Fits the network to self-play games, with Adam.

use std::path::{Path, PathBuf};

use anyhow::Context;
use fastrand::Rng;
use noughts_engine::training::{PAIRS, swapped};
use wide::f32x8;

use crate::gradient::{Gradient, Loss};
use crate::model::{Design, Model};
use crate::sample::{Encoders, Sample, samples};

const BATCH: usize = 512;
/// One game in this many is kept back to measure the fit.
const HELD_OUT: usize = 40;

/// Fit new weights to games; with no games, write the weights that the first round starts from
#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// Where to write the weights
    weights: PathBuf,
    /// Files written by `play`
    games: Vec<PathBuf>,
    #[command(flatten)]
    design: Design,
    /// Go on from these weights, in place of random ones
    #[arg(long, value_name = "WEIGHTS", conflicts_with_all = ["plain", "mixing"])]
    from: Option<PathBuf>,
    /// How many passes to make over the positions
    #[arg(long, default_value_t = 8)]
    epochs: usize,
    /// The highest learning rate; it falls to nothing by the end
    #[arg(long, default_value_t = 0.003)]
    rate: f32,
    /// The part of the fit over which the rate rises; a fast start leaves features dead for good
    #[arg(long, default_value_t = 0.03)]
    warm_up: f32,
}

impl Args {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        let (mut training, mut held_out) = (Vec::new(), Vec::new());
        let mut encoders = Encoders::new();
        for path in &self.games {
            let text = std::fs::read_to_string(path).with_context(|| path.display().to_string())?;
            for (number, line) in (1..).zip(text.lines()) {
                let game = line.parse().and_then(|log| samples(&log, &mut encoders));
                let set = if number % HELD_OUT == 0 { &mut held_out } else { &mut training };
                set.extend(game.with_context(|| format!("{}, line {number}", path.display()))?);
            }
        }
        eprintln!("{} positions", training.len());
        let mut rng = Rng::with_seed(1);
        let model = match &self.from {
            Some(path) => read_model(path).with_context(|| path.display().to_string())?,
            None => Model::initial(self.design, &mut rng),
        };
        let mut fitter = Fitter::new(model, training.iter().chain(&held_out));
        if self.from.is_some() {
            eprintln!("at the start, held out: {}", describe(fitter.measure(&held_out)));
        }
        let steps = self.epochs * training.len().div_ceil(BATCH);
        for epoch in (1..=self.epochs).filter(|_| steps > 0) {
            rng.shuffle(&mut training);
            for batch in training.chunks(BATCH) {
                fitter.gather(batch);
                let done = fitter.steps as f32 / steps as f32;
                fitter.step(self.rate * (done / self.warm_up).min(1.0 - done));
            }
            let fitted = std::mem::take(&mut fitter.gradient.loss);
            let unseen = fitter.measure(&held_out);
            eprintln!("epoch {epoch}: {}; held out: {}", describe(fitted), describe(unseen));
        }
        Ok(std::fs::write(self.weights, fitter.model.to_bytes())?)
    }
}

fn read_model(path: &Path) -> anyhow::Result<Model> {
    Model::from_bytes(&std::fs::read(path)?).context("not a weights file")
}

fn describe(loss: Loss) -> String {
    format!("value {:.4}, policy {:.4}", loss.value / loss.positions, loss.policy / loss.choices)
}

struct Fitter {
    model: Model,
    /// The pairs that occur in the positions, either way round.
    pairs: Vec<usize>,
    gradient: Gradient,
    /// Running means of the gradient and of its square.
    moments: [Model; 2],
    steps: i32,
}

impl Fitter {
    fn new<'a>(model: Model, samples: impl Iterator<Item = &'a Sample>) -> Fitter {
        let mut seen = vec![false; PAIRS];
        for pair in samples.flat_map(|sample| &sample.cells).flat_map(|cell| cell.pairs) {
            seen[usize::from(pair)] = true;
        }
        let design = model.design;
        Fitter {
            model,
            pairs: (0..PAIRS).filter(|&pair| seen[pair] || seen[swapped(pair)]).collect(),
            gradient: Gradient::new(Model::zero(design)),
            moments: [Model::zero(design), Model::zero(design)],
            steps: 0,
        }
    }

    /// Works out the gradient of a batch.
    fn gather(&mut self, batch: &[Sample]) {
        self.gradient.start(&self.model, &self.pairs);
        for sample in batch {
            self.gradient.add(&self.model, sample);
        }
        self.gradient.finish(&self.model, &self.pairs);
    }

    fn measure(&mut self, samples: &[Sample]) -> Loss {
        self.gather(samples);
        std::mem::take(&mut self.gradient.loss)
    }

    fn step(&mut self, rate: f32) {
        const MEMORY: [f32; 2] = [0.9, 0.998];
        /// Keeps rare rows from leaping.
        const FLOOR: f32 = 1e-3;
        self.steps += 1;
        let unbias = MEMORY.map(|memory| 1.0 / (1.0 - memory.powi(self.steps)));
        let [means, squares] = self.moments.each_mut().map(Model::groups);
        let groups = self.model.groups().into_iter().zip(self.gradient.model.groups());
        for ((group, slopes), (means, squares)) in groups.zip(means.into_iter().zip(squares)) {
            let moments = means.values.iter_mut().zip(squares.values);
            for ((value, &slope), (mean, square)) in
                group.values.iter_mut().zip(&*slopes.values).zip(moments)
            {
                // This keeps the running means clear of subnormal numbers.
                let slope = slope.zip(slope, |slope, _| slope + 1e-12);
                *mean += (slope - *mean) * (1.0 - MEMORY[0]);
                *square += (slope * slope - *square) * (1.0 - MEMORY[1]);
                let step = |mean: f32x8, square: f32x8| {
                    mean * unbias[0] / ((square * unbias[1]).sqrt() + FLOOR)
                };
                *value += (mean.zip(*square, step) + *value * group.decay) * -rate;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use noughts_engine::training::{Encoder, Network, judge};
    use noughts_rules::{Cell, Game, Rule, Shape};

    use super::*;
    use crate::floats::Floats;
    use crate::gradient::POLICY_SHARE;
    use crate::model::is_movers;

    const GAME: &str = "15,15,5 renju h8 i9 g9 i7:i7:0.3 i8:i8:0.8";

    fn fitted(steps: usize) -> (Fitter, Vec<Sample>) {
        let batch = samples(&GAME.parse().unwrap(), &mut Encoders::new()).unwrap();
        let design = Design { plain: 1, mixing: 1 };
        let mut fitter = Fitter::new(Model::initial(design, &mut Rng::with_seed(1)), batch.iter());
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
        let (mut fitter, batch) = fitted(80);
        assert!(fitter.gradient.loss.policy < 0.5 * fitted(0).0.gradient.loss.policy);
        for sample in &batch {
            let chance = fitter.gradient.add(&fitter.model, sample);
            assert!((chance - sample.value).abs() < 0.05, "{chance} for {}", sample.value);
        }
    }

    #[test]
    fn a_fit_goes_on_from_exactly_the_weights_that_were_written() {
        let bytes = fitted(3).0.model.to_bytes();
        assert!(Model::from_bytes(&bytes).unwrap().to_bytes() == bytes);
        assert!(Model::from_bytes(&bytes[..bytes.len() - 1]).is_none());
        assert!(Model::from_bytes(&[&bytes[..], &[0]].concat()).is_none());
    }

    #[test]
    fn the_gradient_is_the_slope_of_the_loss_in_every_group_of_parameters() {
        let (mut fitter, batch) = fitted(1);
        let (model, mut gradient) = (fitter.model.clone(), fitter.gradient.model.clone());
        for (number, slopes) in gradient.groups().into_iter().enumerate() {
            // A short step along the gradient, in the lanes that every group uses.
            let steps = slopes
                .values
                .iter()
                .map(|row| Floats::from_fn(|i| if is_movers(i) { row[i] } else { 0.0 }));
            let steps: Vec<Floats> = steps.collect();
            let length = steps.iter().map(|&row| (row * row).total()).sum::<f32>().sqrt();
            let [up, down] = [0.0005, -0.0005].map(|step| {
                fitter.model = model.clone();
                let values = &mut fitter.model.groups()[number].values;
                values.iter_mut().zip(&steps).for_each(|(row, &by)| *row += by * (step / length));
                fitter.gradient.loss = Loss::default();
                fitter.gather(&batch);
                fitter.gradient.loss.value + f64::from(POLICY_SHARE) * fitter.gradient.loss.policy
            });
            let slope = ((up - down) / 0.001) as f32;
            assert!((slope / length - 1.0).abs() < 0.05, "{slope} for {length} in group {number}");
        }
    }

    #[test]
    fn the_engine_reads_the_same_values_and_ratings_from_the_written_weights() {
        let (mut fitter, batch) = fitted(10);
        for (sample, moves) in batch.iter().zip(["h8 i9 g9", "h8 i9 g9 i7"]) {
            let expected = fitter.gradient.add(&fitter.model, sample);
            let network = Network::from_bytes(&fitter.model.to_bytes()).unwrap();
            let game = Game::from_moves(Shape::GOMOKU, Rule::Renju, moves).unwrap();
            let inputs = Encoder::new(game.position()).input().unwrap();
            let cell = |rays| inputs.iter().find(|input| input.rays == rays).unwrap().cell;
            let cells: Vec<Cell> = sample.cells.iter().map(|it| cell(it.rays)).collect();
            let (chance, logits) = judge(network.into(), game.position(), &cells);
            assert!((chance - expected).abs() < 0.02, "{chance} for {expected}");
            for (logit, expected) in logits.iter().zip(&fitter.gradient.logits) {
                assert!((logit - expected).abs() < 0.3, "{logit} for {expected}");
            }
        }
    }
}
