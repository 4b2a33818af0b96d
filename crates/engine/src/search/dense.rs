//! A fully connected layer, in integers.

use super::vector::Vectors;

/// The integer that stands for 1 in a layer's input.
pub(super) const INPUT_ONE: i32 = 1 << 9;
/// The integer that stands for 1 in a weight, so that weights lie between -8 and 8.
const WEIGHT_ONE: i32 = 1 << 12;
/// The integer that stands for 1 in a layer's output.
pub(super) const OUTPUT_ONE: i32 = INPUT_ONE * WEIGHT_ONE;

/// A layer with `PAIRS` pairs of inputs. The weights of a pair lie side by side, because processors
/// multiply two pairs of 16-bit numbers and add the products in one step.
#[derive(Debug)]
#[repr(C, align(64))]
pub(super) struct Dense<const PAIRS: usize, const OUT: usize> {
    weights: [[[i16; 2]; OUT]; PAIRS],
    bias: [i32; OUT],
}

impl<const PAIRS: usize, const OUT: usize> Dense<PAIRS, OUT> {
    /// Takes a row of weights for each input, and then the bias.
    pub(super) fn read(next: &mut impl FnMut() -> f32) -> Self {
        let mut row = |one: i32| -> [f32; OUT] { std::array::from_fn(|_| next() * one as f32) };
        let weights = std::array::from_fn(|_| {
            let rows = [row(WEIGHT_ONE), row(WEIGHT_ONE)];
            std::array::from_fn(|out| rows.each_ref().map(|row| row[out].round() as i16))
        });
        Dense { weights, bias: row(OUTPUT_ONE).map(|bias| bias as i32) }
    }

    /// `input` holds `2 * PAIRS` numbers. Sums wrap, so that no weights can cause a panic.
    #[inline(always)]
    pub(super) fn apply(&self, input: &[i16], vectors: Vectors) -> [i32; OUT] {
        let input = &input.as_chunks().0[..PAIRS];
        vectors.add_products(self.bias, input, &self.weights)
    }
}

/// Turns one layer's output into the next one's input.
#[inline(always)]
pub(super) fn relu<const N: usize>(output: [i32; N]) -> [i16; N] {
    let mut input = [0; N];
    for (input, output) in input.iter_mut().zip(output) {
        *input = (output >> WEIGHT_ONE.ilog2()).clamp(0, i16::MAX.into()) as i16;
    }
    input
}
