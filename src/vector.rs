//! Chooses vector instructions at run time.
//!
//! The kernels are plain loops over bytes. Each is compiled once for every instruction set, so the
//! portable path is the same source as the others.

use std::sync::LazyLock;

/// An instruction set that this processor has.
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
    /// What every processor of this architecture has: SSE2 on x86-64, and NEON on ARM64.
    pub const PORTABLE: Self = Self(Kind::Portable);

    /// The sets that this processor has, the widest last.
    pub fn available() -> Vec<Self> {
        #[cfg(target_arch = "x86_64")]
        {
            use std::arch::is_x86_feature_detected as has;
            let avx2 = has!("avx2") && has!("bmi1") && has!("bmi2") && has!("popcnt");
            let avx512 = avx2 && has!("avx512bw") && has!("avx512vl") && has!("avx512vbmi");
            let sets = [(true, Kind::Portable), (avx2, Kind::Avx2), (avx512, Kind::Avx512)];
            sets.into_iter().filter(|(present, _)| *present).map(|(_, kind)| Self(kind)).collect()
        }
        #[cfg(not(target_arch = "x86_64"))]
        vec![Self::PORTABLE]
    }

    /// The widest set that this processor has.
    pub fn widest() -> Self {
        static WIDEST: LazyLock<Option<Vectors>> = LazyLock::new(|| Vectors::available().pop());
        WIDEST.unwrap_or(Self::PORTABLE)
    }

    /// `portable`, `avx2` or `avx512`.
    pub fn name(self) -> String {
        format!("{:?}", self.0).to_lowercase()
    }

    /// Runs `kernel`. It and all that it calls must be `#[inline(always)]` to gain from this set.
    #[allow(unsafe_code)]
    pub(crate) fn run<T>(self, kernel: impl FnOnce() -> T) -> T {
        match self.0 {
            Kind::Portable => kernel(),
            // SAFETY: only `available` makes this kind, after it has seen these features.
            #[cfg(target_arch = "x86_64")]
            Kind::Avx2 => unsafe { with_avx2(kernel) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Kind::Avx512 => unsafe { with_avx512(kernel) },
        }
    }

    /// As [`run`](Self::run), for code that gains from counting bits, and nothing from AVX-512.
    #[allow(unsafe_code)]
    #[inline(always)]
    pub(crate) fn run_narrow<T>(self, work: impl FnOnce() -> T) -> T {
        #[cfg(target_arch = "x86_64")]
        if self != Self::PORTABLE {
            // SAFETY: `available` makes the other kinds only after it has seen these features.
            return unsafe { with_avx2(work) };
        }
        portably(work)
    }
}

#[inline(never)]
fn portably<T>(work: impl FnOnce() -> T) -> T {
    work()
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
fn with_avx2<T>(kernel: impl FnOnce() -> T) -> T {
    kernel()
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi1,bmi2,popcnt,avx512bw,avx512vl,avx512vbmi")]
fn with_avx512<T>(kernel: impl FnOnce() -> T) -> T {
    kernel()
}

/// Starts to bring `item` into the cache, and does not wait for it.
#[allow(unsafe_code, unused_unsafe)] // Newer versions of Rust know that it is safe.
#[inline(always)]
pub(crate) fn prefetch<T>(_item: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has the instruction, and it reads nothing.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(_item).cast());
    }
}
