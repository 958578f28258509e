//! The vector layer: vectors of 16-bit and 8-bit lanes, and running a kernel on a back end.
//!
//! A kernel is written once, generic over a [`Simd`] token that proves which instructions the
//! processor has. Everything that it calls must be `#[inline(always)]`: only code inlined into
//! [`run`], [`run_widest`] or [`apart`] is compiled for those instructions.

mod backend;
mod bytes;
mod vector;

#[cfg(target_arch = "x86_64")]
use backend::has_avx512;
pub use backend::{Backend, BackendError};
pub(super) use bytes::{Block, Bytes, Table};
use fearless_simd::Level;
pub(super) use fearless_simd::Simd;
pub(super) use vector::{Lanes, Vector};

/// Gives a vector type these operators, `!`, `&=` and `|=`. Arithmetic wraps.
macro_rules! lanewise {
    ($type:ident: $($trait:ident $method:ident $operator:tt),*) => {
        $(impl<S: Simd> $trait for $type<S> {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0 $operator other.0)
            }
        })*

        impl<S: Simd> Not for $type<S> {
            type Output = Self;
            #[inline(always)]
            fn not(self) -> Self {
                Self(!self.0)
            }
        }

        impl<S: Simd> BitAndAssign for $type<S> {
            #[inline(always)]
            fn bitand_assign(&mut self, other: Self) {
                *self = *self & other;
            }
        }

        impl<S: Simd> BitOrAssign for $type<S> {
            #[inline(always)]
            fn bitor_assign(&mut self, other: Self) {
                *self = *self | other;
            }
        }
    };
}
use lanewise;

/// Work that can be compiled for any instruction set.
pub(super) trait Kernel {
    type Output;

    /// Must be `#[inline(always)]`.
    fn run<S: Simd>(self, simd: S) -> Self::Output;
}

/// Runs `kernel` on `backend`, or on the portable one if the processor lacks that.
#[inline]
#[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
pub(super) fn run<K: Kernel>(backend: Backend, kernel: K) -> K::Output {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = Level::new().as_avx2() {
        match backend {
            Backend::Avx512 if has_avx512() => {
                #[allow(unsafe_code)]
                // SAFETY: `has_avx512` and the `avx2` token prove every feature that it enables.
                return unsafe { run_avx512(avx2, kernel) };
            }
            Backend::Avx2 => {
                return avx2.vectorize(
                    #[inline(always)]
                    || kernel.run(avx2),
                );
            }
            _ => {}
        }
    }
    run_portable(kernel)
}

/// As [`run`], for a kernel of [`Bytes`], which takes the widest vectors that `backend` has.
///
/// Those of 512 bits need the AVX-512 of Ice Lake or Zen 4; the older kind gets AVX2's. Look-ups
/// came after SSE2, so `portable` takes SSE4.2 wherever it can.
#[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
pub(super) fn run_widest<K: Kernel>(backend: Backend, kernel: K) -> K::Output {
    #[cfg(target_arch = "x86_64")]
    {
        let level = Level::new();
        if let (Backend::Avx512, Some(avx512)) = (backend, level.as_avx512()) {
            return apart!(avx512, kernel.run(avx512));
        }
        if let (Backend::Avx512 | Backend::Avx2, Some(avx2)) = (backend, level.as_avx2()) {
            return apart!(avx2, kernel.run(avx2));
        }
        if let Some(sse4_2) = level.as_sse4_2() {
            return apart!(sse4_2, kernel.run(sse4_2));
        }
    }
    run_portable(kernel)
}

/// Evaluates `work` in a function of its own, on the instructions of `simd`. A long kernel compiles
/// much sooner in such pieces.
macro_rules! apart {
    ($simd:expr, $work:expr) => {
        $crate::solver::simd::call_apart(
            $simd,
            #[inline(always)]
            || $work,
        )
    };
}
pub(super) use apart;

#[inline(never)]
pub(super) fn call_apart<S: Simd, R>(simd: S, work: impl FnOnce() -> R) -> R {
    simd.vectorize(
        #[inline(always)]
        || {
            // Only a vector in memory makes the compiler align the stack, for those that it spills.
            std::hint::black_box(&Bytes::splat(simd, 0));
            work()
        },
    )
}

/// A `for` loop whose body is written out for each turn, so that the arrays it indexes can stay in
/// registers. The compiler does that only for short bodies. A named bound must be at most 5.
macro_rules! unroll {
    (for $index:ident in 0..3 $body:block) => {
        unroll!($index in [0 1 2] under 3 $body)
    };
    (for $index:ident in 0..16 $body:block) => {
        unroll!($index in [0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15] under 16 $body)
    };
    (for $index:ident in 0..$bound:ident $body:block) => {
        unroll!($index in [0 1 2 3 4] under $bound $body)
    };
    ($index:ident in [$($turn:literal)*] under $bound:tt $body:block) => {
        $(if const { $turn < $bound } {
            let $index: usize = $turn;
            $body
        })*
    };
}
pub(super) use unroll;

/// A grid fills 256-bit vectors best, so this is the AVX2 code with what AVX-512 adds at that
/// width: twice the registers, three-way logic and masks.
#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi1,bmi2,cmpxchg16b,f16c,fma,fxsr,lzcnt,movbe,popcnt,xsave")]
#[target_feature(enable = "avx512f,avx512vl,avx512bw,avx512dq")]
fn run_avx512<K: Kernel>(avx2: fearless_simd::Avx2, kernel: K) -> K::Output {
    kernel.run(avx2)
}

/// Runs on what every processor of the target has: SSE2 on x86-64, NEON on AArch64.
#[inline(never)]
fn run_portable<K: Kernel>(kernel: K) -> K::Output {
    #[cfg(target_arch = "x86_64")]
    return kernel.run(Level::baseline().as_sse2().expect("every x86-64 has SSE2"));
    #[cfg(not(target_arch = "x86_64"))]
    return fearless_simd::dispatch!(Level::baseline(), simd => kernel.run(simd));
}
