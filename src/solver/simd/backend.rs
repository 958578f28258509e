//! The instruction sets that the kernels are compiled for, and the choice among them.

use std::sync::OnceLock;

#[cfg(target_arch = "x86_64")]
use fearless_simd::Level;

use crate::support::names::{Named, names};

/// The environment variable that overrides detection.
const OVERRIDE: &str = "KILLER_BATCH_SIMD";

/// The instructions that the `bitset` strategy runs on. All give the same results.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Backend {
    /// x86-64 with AVX-512.
    Avx512,
    /// x86-64 with AVX2.
    Avx2,
    /// Any processor.
    Portable,
}

names! {
    Backend, "back end", BackendError = BackendError::Unknown;
    Avx512 = "avx512",
    Avx2 = "avx2",
    Portable = "portable",
}

impl Backend {
    /// Whether this processor can run it.
    pub fn is_supported(self) -> bool {
        is_supported(self)
    }

    /// The back end in use: the one that `KILLER_BATCH_SIMD` names, if that can be used, or else
    /// the fastest that the processor has.
    pub fn current() -> Self {
        static CURRENT: OnceLock<Backend> = OnceLock::new();
        *CURRENT.get_or_init(|| {
            let usual = || {
                Self::Avx512.checked().or_else(|_| Self::Avx2.checked()).unwrap_or(Self::Portable)
            };
            Self::from_env().ok().flatten().unwrap_or_else(usual)
        })
    }

    /// The back end that `KILLER_BATCH_SIMD` names, if it is set.
    ///
    /// # Errors
    /// If it names none, or one that this processor cannot run.
    pub fn from_env() -> Result<Option<Self>, BackendError> {
        let name = std::env::var_os(OVERRIDE).filter(|name| !name.is_empty());
        name.map(|name| name.to_string_lossy().parse::<Self>()?.checked()).transpose()
    }

    pub(crate) fn checked(self) -> Result<Self, BackendError> {
        if self.is_supported() { Ok(self) } else { Err(BackendError::Unsupported(self)) }
    }
}

/// A back end that cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BackendError {
    /// There is none of this name.
    #[error("{OVERRIDE}: {}", Backend::unknown(.0))]
    Unknown(String),
    /// This processor lacks its instructions.
    #[error(
        "this processor cannot run the {0} back end; choose another, or unset {OVERRIDE} to get the fastest that it can"
    )]
    Unsupported(Backend),
}

#[cfg(target_arch = "x86_64")]
#[inline]
pub(super) fn has_avx512() -> bool {
    is_x86_feature_detected!("avx512f")
        && is_x86_feature_detected!("avx512vl")
        && is_x86_feature_detected!("avx512bw")
        && is_x86_feature_detected!("avx512dq")
}

pub(super) fn is_supported(backend: Backend) -> bool {
    match backend {
        #[cfg(target_arch = "x86_64")]
        Backend::Avx512 => is_supported(Backend::Avx2) && has_avx512(),
        #[cfg(target_arch = "x86_64")]
        Backend::Avx2 => Level::new().as_avx2().is_some(),
        other => other == Backend::Portable,
    }
}
