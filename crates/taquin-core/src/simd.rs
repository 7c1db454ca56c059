//! The choice of vector instruction set, made at run time.

use std::str::FromStr;

use fearless_simd::Level;

/// A ceiling on the vector instructions to use. It changes speed, never results.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum InstructionSet {
    /// No vector kernels.
    Scalar,
    /// 128-bit vectors on x86.
    Sse42,
    /// 128-bit vectors on Arm.
    Neon,
    /// 256-bit vectors.
    Avx2,
    /// 512-bit vectors: no ceiling.
    #[default]
    Avx512,
}

/// A name that is not an [`InstructionSet`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not an instruction set: choose avx512, avx2, sse4.2, neon or scalar")]
pub struct UnknownInstructionSet(String);

impl InstructionSet {
    /// Every ceiling, lowest first.
    pub const ALL: [Self; 5] = [Self::Scalar, Self::Sse42, Self::Neon, Self::Avx2, Self::Avx512];

    /// The best level of this CPU under the ceiling, or `None` if that has no byte shuffle, which every kernel needs.
    pub fn level(self) -> Option<Level> {
        let best = Level::new();
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        let best = match (self, best.as_avx512(), best.as_avx2()) {
            (Self::Avx512, Some(avx512), _) => Level::Avx512(avx512),
            (Self::Avx512 | Self::Avx2, _, Some(avx2)) => Level::Avx2(avx2),
            _ => Level::Sse4_2(best.as_sse4_2()?),
        };
        if self == Self::Scalar || best.is_fallback() { None } else { Some(best) }
    }
}

/// Runs a round of a kernel, from a loop that may go on for seconds.
///
/// A browser first compiles WebAssembly quickly, and optimises a function that proves hot. Only later calls get that
/// code, so there the round is a function of its own. Elsewhere it is inlined, to have its caller's instruction set.
#[cfg_attr(target_family = "wasm", inline(never))]
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub fn hot_round<T>(round: impl FnOnce() -> T) -> T {
    round()
}

impl FromStr for InstructionSet {
    type Err = UnknownInstructionSet;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let names = ["scalar", "sse4.2", "neon", "avx2", "avx512"];
        let position = names.iter().position(|known| known.eq_ignore_ascii_case(name.trim()));
        position.map(|position| Self::ALL[position]).ok_or_else(|| UnknownInstructionSet(name.to_owned()))
    }
}
