//! Runs code with the widest vector instructions that this processor has.
//!
//! The hot loops are plain Rust marked `#[inline(always)]`. Inlined into the functions below, they
//! are compiled once for each instruction set. Floating-point operations keep their order and are
//! never fused, so every path gives the same bits.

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
