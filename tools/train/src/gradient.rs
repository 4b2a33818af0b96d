//! The network's loss on a position, and the loss's gradient.

use noughts_engine::training::{BOARD_SCALE, FEATURES, HIDDEN, PAIRS};

use crate::model::{Embeddings, Layer, Model, add_scaled};
use crate::sample::Sample;

/// The policy's loss counts this much beside the value's.
const POLICY_SHARE: f32 = 0.25;

/// Sums over positions.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Loss {
    pub(crate) positions: f64,
    /// Cross-entropy.
    pub(crate) value: f64,
    /// The positions that had a best move to learn.
    pub(crate) choices: f64,
    /// Cross-entropy.
    pub(crate) policy: f64,
}

/// Gathers the gradient of a batch.
#[derive(Debug)]
pub(crate) struct Gradient {
    pub(crate) model: Model,
    pub(crate) embeddings: Embeddings,
    pub(crate) loss: Loss,
    features: Vec<[f32; FEATURES]>,
    shares: Vec<f32>,
}

impl Gradient {
    pub(crate) fn new() -> Gradient {
        Gradient {
            model: Model::zero(),
            embeddings: vec![[0.0; FEATURES]; PAIRS],
            loss: Loss::default(),
            features: Vec::new(),
            shares: Vec::new(),
        }
    }

    /// Adds one position, and returns what the model expects its mover to score.
    #[inline(always)]
    pub(crate) fn add(&mut self, model: &Model, embeddings: &Embeddings, sample: &Sample) -> f32 {
        let mut board = [0.0; FEATURES];
        self.features.clear();
        for cell in &sample.cells {
            let mut features = [0.0; FEATURES];
            for pair in cell.pairs {
                add_scaled(&mut features, 1.0, &embeddings[usize::from(pair)]);
            }
            let features = where_positive(features, &features);
            add_scaled(&mut board, BOARD_SCALE, &features);
            self.features.push(features);
        }
        let summary = relu(model.summary.forward(&board));
        let judgement = relu(model.judgement.forward(&summary));
        let chance = 1.0 / (1.0 + (-model.value.forward(&judgement)[0]).exp());
        let (target, safe) = (f64::from(sample.value), f64::from(chance).clamp(1e-6, 1.0 - 1e-6));
        self.loss.value -= target * safe.ln() + (1.0 - target) * (1.0 - safe).ln();
        self.loss.positions += 1.0;

        let weights = model.policy.forward(&summary);
        let d_weights = self.rate_moves(model, &weights, sample);
        let d_judgement =
            model.value.backward(&judgement, &[chance - sample.value], &mut self.model.value);
        let d_judgement = where_positive(d_judgement, &judgement);
        let mut d_summary: [f32; HIDDEN] =
            model.judgement.backward(&summary, &d_judgement, &mut self.model.judgement);
        add_scaled(
            &mut d_summary,
            1.0,
            &model.policy.backward(&summary, &d_weights, &mut self.model.policy),
        );
        let d_board = model.summary.backward(
            &board,
            &where_positive(d_summary, &summary),
            &mut self.model.summary,
        );
        for (i, (cell, features)) in sample.cells.iter().zip(&self.features).enumerate() {
            let mut d_features = [0.0; FEATURES];
            add_scaled(&mut d_features, BOARD_SCALE, &d_board);
            add_scaled(&mut d_features, self.shares.get(i).copied().unwrap_or(0.0), &weights);
            let d_features = where_positive(d_features, features);
            for pair in cell.pairs {
                add_scaled(&mut self.embeddings[usize::from(pair)], 1.0, &d_features);
            }
        }
        chance
    }

    /// Leaves the gradient of each candidate's logit in `shares`, and returns that of `weights`.
    #[inline(always)]
    fn rate_moves(
        &mut self,
        model: &Model,
        weights: &[f32; FEATURES],
        sample: &Sample,
    ) -> [f32; FEATURES] {
        let mut d_weights = [0.0; FEATURES];
        self.shares.clear();
        if sample.candidates < 2 {
            return d_weights;
        }
        for (cell, features) in sample.cells.iter().zip(&self.features).take(sample.candidates) {
            let bias = |back: usize| model.recent[back][usize::from(cell.offsets[back])];
            self.shares.push(dot(features, weights) + bias(0) + bias(1));
        }
        let top = self.shares.iter().copied().fold(f32::MIN, f32::max);
        // The floor keeps clear of subnormal numbers, which are slow.
        self.shares.iter_mut().for_each(|logit| *logit = (*logit - top).max(-20.0).exp());
        let total: f32 = self.shares.iter().sum();
        self.loss.policy -= f64::from(self.shares[0] / total).ln();
        self.loss.choices += 1.0;
        for (i, share) in self.shares.iter_mut().enumerate() {
            *share = POLICY_SHARE * (*share / total - f32::from(i == 0));
            add_scaled(&mut d_weights, *share, &self.features[i]);
            for (biases, offset) in self.model.recent.iter_mut().zip(sample.cells[i].offsets) {
                biases[usize::from(offset)] += *share;
            }
        }
        d_weights
    }
}

impl<const OUT: usize> Layer<OUT> {
    #[inline(always)]
    fn forward<const IN: usize>(&self, input: &[f32; IN]) -> [f32; OUT] {
        let mut output = self.0[IN];
        for (&input, row) in input.iter().zip(&self.0) {
            add_scaled(&mut output, input, row);
        }
        output
    }

    /// Adds to the layer's `gradient`, and returns the input's.
    #[inline(always)]
    fn backward<const IN: usize>(
        &self,
        input: &[f32; IN],
        d_output: &[f32; OUT],
        gradient: &mut Self,
    ) -> [f32; IN] {
        let mut d_input = [0.0; IN];
        add_scaled(&mut gradient.0[IN], 1.0, d_output);
        for (i, &input) in input.iter().enumerate() {
            add_scaled(&mut gradient.0[i], input, d_output);
            d_input[i] = dot(&self.0[i], d_output);
        }
        d_input
    }
}

/// Adds in sixteen columns, which vectorises as a plain sum may not.
#[inline(always)]
fn dot<const N: usize>(a: &[f32; N], b: &[f32; N]) -> f32 {
    if N < 16 {
        return a.iter().zip(b).map(|(a, b)| a * b).sum();
    }
    let mut columns = [0.0; 16];
    for (a, b) in a.as_chunks::<16>().0.iter().zip(b.as_chunks::<16>().0) {
        for (i, column) in columns.iter_mut().enumerate() {
            *column += a[i] * b[i];
        }
    }
    columns.iter().sum()
}

#[inline(always)]
fn where_positive<const N: usize>(mut values: [f32; N], gates: &[f32; N]) -> [f32; N] {
    for (value, &gate) in values.iter_mut().zip(gates) {
        *value = if gate > 0.0 { *value } else { 0.0 };
    }
    values
}

#[inline(always)]
fn relu<const N: usize>(values: [f32; N]) -> [f32; N] {
    where_positive(values, &values)
}
