//! What a case, a section or a row declares about itself: tags, versions and needs.

use crate::hip::Version;

macro_rules! tags {
    ($($(#[$doc:meta])* $tag:ident,)*) => {
        /// The tags that are declared. The area, the topic and the polarity come from the path.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        #[allow(non_camel_case_types, reason = "a tag is spelled as on the command line")]
        pub enum Tag {
            $($(#[$doc])* $tag,)*
        }

        impl Tag {
            pub const ALL: &[Tag] = &[$(Tag::$tag,)*];

            pub fn name(self) -> &'static str {
                [$(stringify!($tag),)*][self as usize]
            }
        }
    };
}

tags! {
    /// HIP's documents or changelog promise it, or hip-tests checks it on AMD.
    core,
    /// They are silent, and CUDA does it.
    parity,
    /// Nobody promises it. A failure is reported, and never changes the exit code.
    hardening,
    amd,
    nvidia,
    linux,
    smoke,
    /// Needs two devices, and runs with nothing beside it.
    multigpu,
    stress,
    hazard,
}

impl Tag {
    pub fn is_basis(self) -> bool {
        matches!(self, Self::core | Self::parity | Self::hardening)
    }

    /// Its leaves run only when it, or their exact id, is named.
    pub fn is_hidden(self) -> bool {
        matches!(self, Self::stress | Self::hazard)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    /// A device whose architecture is this one, with any feature flags.
    Architecture(&'static str),
    Arrays,
    /// A device that can launch blocks in clusters.
    Clusters,
    CooperativeLaunch,
    /// A device that nobody else can be using, as when filling its memory.
    Emulation,
    /// A process of its own, which then exits with the leaf's objects alive. A crash or a hang there is the leaf's.
    Exit,
    /// A real GPU, for a kernel that has no twin.
    Hardware,
    /// A device with at least this many MiB.
    MemoryMib(usize),
    /// Another program, which may run for this long beyond the leaf's own limit.
    Program {
        seconds: u64,
    },
    /// More time, since it is slow by design: its limit is a multiple of `--timeout`. `[.stress]` implies it.
    Patience,
    /// No other leaf running, as when reading free memory or comparing times.
    Solitude,
}

#[derive(Clone, Copy, Debug)]
pub struct Traits {
    pub tags: &'static [Tag],
    pub since: Option<Version>,
    /// The first version in which the rule no longer holds.
    pub until: Option<Version>,
    pub needs: &'static [Need],
}

impl Traits {
    pub const NONE: Self = Self { tags: &[], since: None, until: None, needs: &[] };

    pub const fn tags(self, tags: &'static [Tag]) -> Self {
        Self { tags, ..self }
    }

    pub const fn since(self, major: u32, minor: u32) -> Self {
        Self { since: Some(Version::new(major, minor)), ..self }
    }

    pub const fn until(self, major: u32, minor: u32) -> Self {
        Self { until: Some(Version::new(major, minor)), ..self }
    }

    pub const fn needs(self, needs: &'static [Need]) -> Self {
        Self { needs, ..self }
    }
}
