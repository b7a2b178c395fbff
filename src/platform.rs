//! The clock, the cores and large blocks of memory: all that the library needs of the system under it.
//! `wasm32-unknown-unknown` has no system, so it gets its own version of each.

#[cfg(all(target_family = "wasm", target_os = "unknown"))]
pub use bare::set_clock;
#[cfg(all(target_family = "wasm", target_os = "unknown"))]
pub(crate) use bare::{Memory, now};
#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
pub(crate) use native::{Memory, now};

/// The number of threads that can run at once.
pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// How many of `wanted` threads there is room for, each with `bytes_each` and beside `reserve`.
/// It is at least one. Under a cap on memory, a thread too many starts, and then aborts the program.
pub fn affordable_threads(wanted: usize, bytes_each: usize, reserve: usize) -> usize {
    /// A stack, and the heap that glibc sets aside for a thread.
    const OVERHEAD: usize = 70 << 20;
    if wanted <= 1 || cfg!(target_family = "wasm") {
        return 1;
    }
    let claim = |bytes| Memory::zeroed(bytes, usize::MAX).ok();
    let Some(_reserve) = claim(reserve + OVERHEAD) else { return 1 };
    let claims: Vec<Memory> = (0..wanted).map_while(|_| claim(bytes_each + OVERHEAD)).collect();
    claims.len().max(1)
}

#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
mod native {
    use std::io;
    use std::sync::LazyLock;
    use std::time::{Duration, Instant};

    use memmap2::MmapMut;

    /// The time since some fixed moment.
    pub fn now() -> Duration {
        static ORIGIN: LazyLock<Instant> = LazyLock::new(Instant::now);
        ORIGIN.elapsed()
    }

    /// Zeroed bytes, aligned for words. They come untouched, and cost nothing until they are used.
    pub struct Memory(MmapMut);

    impl Memory {
        /// Large pages suit scattered reads, but are slow to wipe. So they are asked for only
        /// after the first `small_pages` bytes.
        pub fn zeroed(bytes: usize, small_pages: usize) -> io::Result<Self> {
            let memory = MmapMut::map_anon(bytes)?;
            if small_pages < bytes {
                // Without them, it only runs slower.
                #[cfg(target_os = "linux")]
                let _ = memory.advise_range(
                    memmap2::Advice::HugePage,
                    small_pages,
                    bytes - small_pages,
                );
            }
            Ok(Self(memory))
        }

        pub fn bytes(&mut self) -> &mut [u8] {
            &mut self.0
        }

        pub fn as_slice(&self) -> &[u8] {
            &self.0
        }
    }
}

#[cfg(all(target_family = "wasm", target_os = "unknown"))]
mod bare {
    use std::io;
    use std::sync::OnceLock;
    use std::time::Duration;

    use zerocopy::{FromZeros, IntoBytes};

    static CLOCK: OnceLock<fn() -> Duration> = OnceLock::new();

    /// Gives the library a clock, such as `performance.now()`. Only the first call counts.
    /// Until then time stands still, and no limit on time is ever reached.
    pub fn set_clock(now: fn() -> Duration) {
        CLOCK.get_or_init(|| now);
    }

    pub fn now() -> Duration {
        CLOCK.get().map_or(Duration::ZERO, |now| now())
    }

    pub struct Memory(Vec<u64>);

    impl Memory {
        pub fn zeroed(bytes: usize, _small_pages: usize) -> io::Result<Self> {
            let words = u64::new_vec_zeroed(bytes.div_ceil(size_of::<u64>()));
            words.map(Self).map_err(|_| io::ErrorKind::OutOfMemory.into())
        }

        pub fn bytes(&mut self) -> &mut [u8] {
            self.0.as_mut_bytes()
        }

        pub fn as_slice(&self) -> &[u8] {
            self.0.as_bytes()
        }
    }
}
