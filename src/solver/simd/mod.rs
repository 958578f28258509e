//! The vector layer: sixteen 16-bit lanes, and running a kernel on the chosen instructions.
//!
//! A kernel is written once, generic over a [`Simd`] token that proves which instructions the
//! processor has. Everything that it calls must be `#[inline(always)]`: only code inlined into
//! [`run`] is compiled for those instructions.

mod backend;
mod vector;

pub use backend::{Backend, BackendError};
use fearless_simd::Level;
pub(super) use fearless_simd::Simd;
pub(super) use vector::{Lanes, Vector};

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

/// A grid fills 256-bit vectors best, so this is the AVX2 code with what AVX-512 adds at that
/// width: twice the registers, three-way logic and masks.
#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi1,bmi2,cmpxchg16b,f16c,fma,fxsr,lzcnt,movbe,popcnt,xsave")]
#[target_feature(enable = "avx512f,avx512vl,avx512bw,avx512dq")]
fn run_avx512<K: Kernel>(avx2: fearless_simd::Avx2, kernel: K) -> K::Output {
    kernel.run(avx2)
}

#[cfg(target_arch = "x86_64")]
#[inline]
fn has_avx512() -> bool {
    is_x86_feature_detected!("avx512f")
        && is_x86_feature_detected!("avx512vl")
        && is_x86_feature_detected!("avx512bw")
        && is_x86_feature_detected!("avx512dq")
}

/// Runs on what every processor of the target has: SSE2 on x86-64, NEON on AArch64.
#[inline(never)]
fn run_portable<K: Kernel>(kernel: K) -> K::Output {
    #[cfg(target_arch = "x86_64")]
    return kernel.run(Level::baseline().as_sse2().expect("every x86-64 has SSE2"));
    #[cfg(not(target_arch = "x86_64"))]
    return fearless_simd::dispatch!(Level::baseline(), simd => kernel.run(simd));
}

fn is_supported(backend: Backend) -> bool {
    match backend {
        #[cfg(target_arch = "x86_64")]
        Backend::Avx512 => is_supported(Backend::Avx2) && has_avx512(),
        #[cfg(target_arch = "x86_64")]
        Backend::Avx2 => Level::new().as_avx2().is_some(),
        other => other == Backend::Portable,
    }
}
