//! The network's parameters in floating point, and their conversion to the engine's weights file.

use fastrand::Rng;
use noughts_engine::training::{
    FEATURE_ONE, FEATURES, Grade, HIDDEN, LANES, OFFSETS, PAIRS, PATTERNS, swapped,
};

/// An embedding is the sum of four rows, so that a rare pair borrows from its common relatives:
/// one for the pair itself, one for each of its patterns, and one for its two strengths.
const OWN_ROWS: usize = PAIRS;
const OTHER_ROWS: usize = OWN_ROWS + PATTERNS;
const STRENGTH_ROWS: usize = OTHER_ROWS + PATTERNS;
const STRENGTHS: usize = Grade::Five as usize + 1;
const ROWS: usize = STRENGTH_ROWS + STRENGTHS * STRENGTHS;

fn strengths(pair: usize) -> [Grade; 2] {
    [pair / PATTERNS, pair % PATTERNS].map(|pattern| Grade::of(pattern as u8))
}

fn rows(pair: usize) -> [usize; 4] {
    let [own, other] = strengths(pair).map(|strength| strength as usize);
    [
        pair,
        OWN_ROWS + pair / PATTERNS,
        OTHER_ROWS + pair % PATTERNS,
        STRENGTH_ROWS + own * STRENGTHS + other,
    ]
}

/// Whether neither side has a two here. Such a pair's embedding is never positive.
pub(crate) fn is_quiet(pair: usize) -> bool {
    strengths(pair).into_iter().all(|strength| strength < Grade::Two)
}

/// Adds `scale` times `row` to `sum`.
#[inline(always)]
pub(crate) fn add_scaled<const N: usize>(sum: &mut [f32; N], scale: f32, row: &[f32; N]) {
    for (sum, value) in sum.iter_mut().zip(row) {
        *sum += scale * value;
    }
}

/// A row of weights for each input, and then the bias.
#[derive(Clone, Debug)]
pub(crate) struct Layer<const OUT: usize>(pub(crate) Vec<[f32; OUT]>);

impl<const OUT: usize> Layer<OUT> {
    fn new(inputs: usize) -> Self {
        Layer(vec![[0.0; OUT]; inputs + 1])
    }
}

/// One embedding for each pair, as the mover sees it and then as the opponent does.
pub(crate) type Embeddings = Vec<[f32; FEATURES]>;

/// The parameters, or anything with one number for each of them, such as a gradient.
#[derive(Clone, Debug)]
pub(crate) struct Model {
    rows: Vec<[f32; LANES]>,
    pub(crate) summary: Layer<HIDDEN>,
    pub(crate) judgement: Layer<HIDDEN>,
    pub(crate) value: Layer<1>,
    pub(crate) policy: Layer<FEATURES>,
    pub(crate) recent: [[f32; OFFSETS]; 2],
}

impl Model {
    pub(crate) fn zero() -> Model {
        Model {
            rows: vec![[0.0; LANES]; ROWS],
            summary: Layer::new(FEATURES),
            judgement: Layer::new(HIDDEN),
            value: Layer::new(HIDDEN),
            policy: Layer::new(HIDDEN),
            recent: [[0.0; OFFSETS]; 2],
        }
    }

    /// Small random numbers, but for one path that already plays: it likes cells with strong
    /// patterns, and positions in which the mover has more of them than the opponent.
    pub(crate) fn initial(rng: &mut Rng) -> Model {
        const WORTH: [f32; STRENGTHS] = [0.0, 0.0, 0.15, 0.4, 1.0, 1.0, 2.5, 2.5];
        let mut model = Model::zero();
        let spreads = [0.0, 0.15, 0.15, 0.25, 0.05, 0.1, 0.0];
        for (part, spread) in model.parts_mut().into_iter().zip(spreads) {
            part.fill_with(|| spread * (2.0 * rng.f32() - 1.0));
        }
        model.rows.iter_mut().for_each(|row| row[0] = 0.0);
        for (pattern, row) in model.rows[OWN_ROWS..OTHER_ROWS].iter_mut().enumerate() {
            row[0] = WORTH[Grade::of(pattern as u8) as usize];
        }
        for (unit, sign) in [(0, 1.0), (1, -1.0)] {
            (model.summary.0[0][unit], model.summary.0[LANES][unit]) = (1.2 * sign, -sign);
            (model.judgement.0[unit][unit], model.value.0[unit][0]) = (1.0, sign);
        }
        (model.policy.0[HIDDEN][0], model.policy.0[HIDDEN][LANES]) = (2.0, 1.5);
        model
    }

    /// Every number: the pairs' own rows, the shared rows, and then the rest in the file's order.
    pub(crate) fn parts_mut(&mut self) -> [&mut [f32]; 7] {
        let (own, shared) = self.rows.split_at_mut(PAIRS);
        [
            own.as_flattened_mut(),
            shared.as_flattened_mut(),
            self.summary.0.as_flattened_mut(),
            self.judgement.0.as_flattened_mut(),
            self.value.0.as_flattened_mut(),
            self.policy.0.as_flattened_mut(),
            self.recent.as_flattened_mut(),
        ]
    }

    #[inline(always)]
    fn row_sum(&self, pair: usize) -> [f32; LANES] {
        let mut sum = [0.0; LANES];
        for row in rows(pair) {
            add_scaled(&mut sum, 1.0, &self.rows[row]);
        }
        sum
    }

    #[inline(always)]
    fn embedding(&self, pair: usize) -> [f32; LANES] {
        let sum = self.row_sum(pair);
        if is_quiet(pair) { sum.map(|lane| -lane.abs()) } else { sum }
    }

    /// Writes the embedding of each of `pairs`.
    #[inline(always)]
    pub(crate) fn expand(&self, pairs: &[usize], embeddings: &mut Embeddings) {
        for &pair in pairs {
            let embedding = self.embedding(pair);
            embeddings[pair][..LANES].copy_from_slice(&embedding);
            embeddings[swapped(pair)][LANES..].copy_from_slice(&embedding);
        }
    }

    /// The reverse of [`Self::expand`]: passes the embeddings' gradient on to their rows.
    #[inline(always)]
    pub(crate) fn contract(&self, pairs: &[usize], embeddings: &Embeddings, gradient: &mut Model) {
        for &pair in pairs {
            let mut slope = embeddings[pair].as_chunks::<LANES>().0[0];
            add_scaled(&mut slope, 1.0, &embeddings[swapped(pair)].as_chunks().0[1]);
            if is_quiet(pair) {
                slope
                    .iter_mut()
                    .zip(self.row_sum(pair))
                    .for_each(|(slope, sum)| *slope *= -sum.signum());
            }
            for row in rows(pair) {
                add_scaled(&mut gradient.rows[row], 1.0, &slope);
            }
        }
    }

    /// The engine's weights file.
    pub(crate) fn into_bytes(mut self) -> Vec<u8> {
        let lanes = (0..PAIRS).flat_map(|pair| self.embedding(pair));
        let mut bytes: Vec<u8> =
            lanes.flat_map(|lane| ((lane * FEATURE_ONE).round() as i16).to_le_bytes()).collect();
        bytes.extend(
            self.parts_mut().into_iter().skip(2).flatten().flat_map(|number| number.to_le_bytes()),
        );
        bytes
    }
}
