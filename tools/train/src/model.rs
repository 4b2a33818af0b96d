//! The network's parameters in floating point, and their conversion to the engine's weights file.

use fastrand::Rng;
use noughts_engine::training::{
    CONTEXTS, FEATURE_ONE, Grade, LANES, PAIRS, PATTERNS, ROWS, VIEW, is_quiet, rows, swapped,
};

use crate::floats::Floats;

/// How many banks of each kind a network has.
#[derive(Clone, Copy, Debug, clap::Args)]
pub(crate) struct Design {
    /// How many banks of features see each cell alone
    #[arg(long, default_value_t = 0)]
    pub(crate) plain: u8,
    /// How many also mix the cells along each ray
    #[arg(long, default_value_t = 1)]
    pub(crate) mixing: u8,
}

/// One table of embeddings, with the dense weights for what comes of it. A plain bank is one part,
/// and a mixing bank has a second for its messages and contacts.
#[derive(Clone, Debug)]
pub(crate) struct Part {
    /// Only the lanes of the mover's view are used.
    rows: Vec<Floats>,
    /// A row for each input.
    pub(crate) summary: Vec<Floats>,
    /// A row for each input, and then the biases.
    pub(crate) policy: Vec<Floats>,
}

/// The parameters, or anything with one number for each of them, such as a gradient.
#[derive(Clone, Debug)]
pub(crate) struct Model {
    pub(crate) design: Design,
    pub(crate) banks: Vec<Vec<Part>>,
    /// The summary's biases: what each kind of game adds, and then those for all games.
    pub(crate) contexts: [Floats; CONTEXTS + 1],
    /// A row for each input, and then the biases.
    pub(crate) judgement: Vec<Floats>,
    /// The weights, and then the bias in the first lane.
    pub(crate) value: [Floats; 2],
    pub(crate) recent: [Floats; 2],
}

/// Parameters that are treated alike.
pub(crate) struct Group<'a> {
    pub(crate) values: &'a mut [Floats],
    /// How far from zero they start.
    spread: f32,
    /// How strongly they are pulled back to it.
    pub(crate) decay: f32,
}

/// Whether `lane` is in the view of the side to move.
pub(crate) fn is_movers(lane: usize) -> bool {
    lane & VIEW == 0
}

impl Part {
    fn zero(inputs: usize) -> Part {
        let zeros = |count| vec![Floats::ZERO; count];
        Part { rows: zeros(ROWS), summary: zeros(inputs), policy: zeros(LANES + 1) }
    }

    fn row_sum(&self, pair: usize) -> Floats {
        let [a, b, c, d] = rows(pair);
        self.rows[a] + self.rows[b] + self.rows[c] + self.rows[d]
    }

    /// A pair as the mover sees it and as the opponent does.
    pub(crate) fn embedding(&self, pair: usize) -> Floats {
        let both = self.row_sum(pair).against(self.row_sum(swapped(pair)));
        if is_quiet(pair) { both.zip(both, |lanes, _| -lanes.abs()) } else { both }
    }

    /// The reverse of [`Self::embedding`]: passes the `slopes` of all pairs on to one pair's rows.
    pub(crate) fn contract(&self, pair: usize, slopes: &[Floats], gradient: &mut Part) {
        let mut slope = slopes[pair] + slopes[swapped(pair)].views_swapped();
        if is_quiet(pair) {
            slope = slope.zip(self.row_sum(pair), |slope, sum| (-slope).flipsign(sum));
        }
        for row in rows(pair) {
            gradient.rows[row] += slope;
        }
    }
}

impl Model {
    pub(crate) fn zero(design: Design) -> Model {
        let plain = (0..design.plain).map(|_| vec![Part::zero(LANES)]);
        let mixing = (0..design.mixing).map(|_| vec![Part::zero(LANES), Part::zero(LANES / 2)]);
        Model {
            design,
            banks: plain.chain(mixing).collect(),
            contexts: Default::default(),
            judgement: vec![Floats::ZERO; LANES + 1],
            value: Default::default(),
            recent: Default::default(),
        }
    }

    /// Small random numbers, but for one path that already plays: it likes cells with strong
    /// patterns, and positions in which the mover has more of them than the opponent.
    pub(crate) fn initial(design: Design, rng: &mut Rng) -> Model {
        const WORTH: [f32; Grade::Five as usize + 1] = [0.0, 0.0, 0.15, 0.4, 1.0, 1.0, 2.5, 2.5];
        let mut model = Model::zero(design);
        for Group { values, spread, .. } in model.groups() {
            values.fill_with(|| Floats::from_fn(|_| spread * (2.0 * rng.f32() - 1.0)));
        }
        let Some(first) = model.banks.iter_mut().flatten().next() else { return model };
        first.rows.iter_mut().for_each(|row| row[0] = 0.0);
        for pattern in 0..PATTERNS {
            let [_, row, ..] = rows(pattern * PATTERNS);
            first.rows[row][0] = WORTH[Grade::of(pattern as u8) as usize];
        }
        for (unit, sign) in [(0, 1.0), (1, -1.0)] {
            (first.summary[0][unit], first.summary[VIEW][unit]) = (1.2 * sign, -sign);
            (model.judgement[unit][unit], model.value[0][unit]) = (1.0, sign);
        }
        (first.policy[LANES][0], first.policy[LANES][VIEW]) = (2.0, 1.5);
        model
    }

    /// Every parameter.
    pub(crate) fn groups(&mut self) -> Vec<Group<'_>> {
        let group = |values, spread, decay| Group { values, spread, decay };
        let mut groups = vec![
            group(&mut self.contexts[..], 0.0, 0.02),
            group(&mut self.judgement, 0.25, 0.02),
            group(&mut self.value, 0.1, 0.02),
            group(&mut self.recent, 0.0, 0.0),
        ];
        for part in self.banks.iter_mut().flatten() {
            // A pair's own row has the least data.
            let (own, shared) = part.rows.split_at_mut(PAIRS);
            groups.extend([
                group(own, 0.0, 0.05),
                group(shared, 0.15, 0.01),
                group(&mut part.summary, 0.15, 0.02),
                group(&mut part.policy, 0.1, 0.02),
            ]);
        }
        groups
    }

    /// The rows of the engine's weights file, in its order: the embeddings', and then all others.
    fn file_rows(&mut self) -> [Vec<&mut Floats>; 2] {
        let (mut tables, mut dense) = (Vec::new(), Vec::new());
        for part in self.banks.iter_mut().flatten() {
            tables.extend(&mut part.rows);
            dense.extend(part.summary.iter_mut().chain(&mut part.policy));
        }
        dense.extend(self.contexts[..CONTEXTS].iter_mut().chain(&mut self.judgement));
        dense.extend(self.value.iter_mut().chain(&mut self.recent));
        [tables, dense]
    }

    /// Reads a weights file; `None` if its length is wrong.
    pub(crate) fn from_bytes(bytes: &[u8]) -> Option<Model> {
        let (&[plain, mixing], mut bytes) = bytes.split_first_chunk()?;
        let mut model = Model::zero(Design { plain, mixing });
        let [tables, dense] = model.file_rows();
        for row in tables {
            for lane in (0..LANES).filter(|&lane| is_movers(lane)) {
                let weight = i16::from_le_bytes(*bytes.split_off(..2)?.first_chunk()?);
                row[lane] = f32::from(weight) / FEATURE_ONE as f32;
            }
        }
        for row in dense {
            for lane in 0..LANES {
                row[lane] = f32::from_le_bytes(*bytes.split_off(..4)?.first_chunk()?);
            }
        }
        bytes.is_empty().then_some(model)
    }

    /// The engine's weights file.
    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let mut model = self.clone();
        model.contexts = self.contexts.map(|kind| kind + self.contexts[CONTEXTS]);
        let [tables, dense] = model.file_rows();
        let mut bytes = vec![self.design.plain, self.design.mixing];
        for row in tables {
            let lanes = (0..LANES).filter(|&lane| is_movers(lane)).map(|lane| row[lane]);
            let lanes = lanes.map(|lane| (lane * FEATURE_ONE as f32).round() as i16);
            bytes.extend(lanes.flat_map(i16::to_le_bytes));
        }
        for row in dense {
            bytes.extend((0..LANES).flat_map(|lane| row[lane].to_le_bytes()));
        }
        bytes
    }
}
