//! Runs code with the widest vector instructions that this processor has.
//!
//! The hot loops are plain Rust marked `#[inline(always)]`. Inlined into the functions below, they
//! are compiled once for each instruction set. Every path gives the same bits: the search counts in
//! integers, and the trainer's floating-point operations keep their order and are never fused.

#![allow(unsafe_code)]

/// An instruction set that this processor is known to have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Vectors(Kind);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

impl Vectors {
    /// Every set that can run here, narrowest first.
    pub(crate) fn available() -> Vec<Vectors> {
        #[cfg_attr(not(target_arch = "x86_64"), allow(unused_mut))]
        let mut sets = vec![Vectors(Kind::Portable)];
        #[cfg(target_arch = "x86_64")]
        {
            use std::arch::is_x86_feature_detected as has;
            if has!("avx2") && has!("bmi1") && has!("bmi2") && has!("popcnt") {
                sets.push(Vectors(Kind::Avx2));
                if has!("avx512f") && has!("avx512bw") && has!("avx512vl") {
                    sets.push(Vectors(Kind::Avx512));
                }
            }
        }
        sets
    }

    /// The widest set that can run here.
    pub fn widest() -> Vectors {
        Self::available().pop().unwrap_or(Vectors(Kind::Portable))
    }

    /// Adds to each of `sums` the products of `pairs` with a column of `rows`, wrapping.
    #[inline(always)]
    pub(super) fn add_products<const N: usize>(
        self,
        mut sums: [i32; N],
        pairs: &[[i16; 2]],
        rows: &[[[i16; 2]; N]],
    ) -> [i32; N] {
        #[cfg(target_arch = "x86_64")]
        if self.0 != Kind::Portable && N.is_multiple_of(8) {
            // SAFETY: every other kind has AVX2.
            return unsafe { by_hand::add_products(sums, pairs, rows) };
        }
        for (pair, row) in pairs.iter().zip(rows) {
            for (sum, weights) in sums.iter_mut().zip(row) {
                let product = |i: usize| i32::from(pair[i]) * i32::from(weights[i]);
                *sum = sum.wrapping_add(product(0)).wrapping_add(product(1));
            }
        }
        sums
    }

    /// The sum of the products, wrapping.
    #[inline(always)]
    pub(super) fn dot<const N: usize>(self, a: &[i16; N], b: &[i16; N]) -> i32 {
        #[cfg(target_arch = "x86_64")]
        if self.0 != Kind::Portable && N.is_multiple_of(16) {
            // SAFETY: every other kind has AVX2.
            return unsafe { by_hand::dot(a, b) };
        }
        a.iter().zip(b).fold(0, |sum, (&a, &b)| sum.wrapping_add(i32::from(a) * i32::from(b)))
    }

    /// Calls `work`, which gains only if it is marked `#[inline(always)]`.
    #[inline(always)]
    pub fn run<R>(self, work: impl FnOnce() -> R) -> R {
        match self.0 {
            Kind::Portable => portable(work),
            // SAFETY: only `available` makes this kind, after detecting each feature of `avx2`.
            #[cfg(target_arch = "x86_64")]
            Kind::Avx2 => unsafe { avx2(work) },
            // SAFETY: only `available` makes this kind, after detecting each feature of `avx512`.
            #[cfg(target_arch = "x86_64")]
            Kind::Avx512 => unsafe { avx512(work) },
        }
    }
}

#[inline(never)]
fn portable<R>(work: impl FnOnce() -> R) -> R {
    work()
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
fn avx2<R>(work: impl FnOnce() -> R) -> R {
    work()
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi1,bmi2,popcnt,avx512f,avx512bw,avx512vl")]
fn avx512<R>(work: impl FnOnce() -> R) -> R {
    work()
}

/// The compiler does not reliably find the instruction that multiplies pairs and adds the products.
#[cfg(target_arch = "x86_64")]
mod by_hand {
    use std::arch::x86_64::{
        _mm256_add_epi32, _mm256_madd_epi16, _mm256_set1_epi32, _mm256_setzero_si256,
    };

    use bytemuck::must_cast as cast;

    #[target_feature(enable = "avx2")]
    #[inline]
    pub(super) fn add_products<const N: usize>(
        mut sums: [i32; N],
        pairs: &[[i16; 2]],
        rows: &[[[i16; 2]; N]],
    ) -> [i32; N] {
        for (&pair, row) in pairs.iter().zip(rows) {
            let pair = _mm256_set1_epi32(cast(pair));
            let blocks = sums.as_chunks_mut::<8>().0.iter_mut().zip(row.as_chunks::<8>().0);
            for (sums, &weights) in blocks {
                *sums = cast(_mm256_add_epi32(cast(*sums), _mm256_madd_epi16(pair, cast(weights))));
            }
        }
        sums
    }

    #[target_feature(enable = "avx2")]
    #[inline]
    pub(super) fn dot<const N: usize>(a: &[i16; N], b: &[i16; N]) -> i32 {
        let mut sums = _mm256_setzero_si256();
        for (&a, &b) in a.as_chunks::<16>().0.iter().zip(b.as_chunks::<16>().0) {
            sums = _mm256_add_epi32(sums, _mm256_madd_epi16(cast(a), cast(b)));
        }
        cast::<_, [i32; 8]>(sums).into_iter().fold(0, i32::wrapping_add)
    }
}

/// Starts to bring `value` into the cache, on processors where that can be asked for.
#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), allow(unused_variables))]
pub(super) fn prefetch<T>(value: &T) {
    // SAFETY: every x86-64 processor has SSE, and a prefetch changes nothing that a program sees.
    #[cfg(target_arch = "x86_64")]
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast());
    }
}

/// Runs an expression through [`Vectors::run`], inlined.
macro_rules! vectorised {
    ($vectors:expr, $work:expr) => {
        $vectors.run(
            #[inline(always)]
            || $work,
        )
    };
}
pub(super) use vectorised;
