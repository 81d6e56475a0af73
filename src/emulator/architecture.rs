//! What sets the emulated GPUs apart. Each has the figures of one real product.

pub struct Architecture {
    pub name: &'static str,
    pub features: &'static str,
    /// Its number in a code object's `e_flags`.
    pub elf_machine: u8,
    pub wavefront: u32,
    pub dies: u32,
    pub shader_engines: u32,
    pub compute_units: u32,
    pub simds_per_unit: u32,
    pub waves_per_unit: u32,
    /// What a block can have of the local data share.
    pub shared_bytes: usize,
    pub has_images: bool,
}

/// Radeon Instinct MI25.
const GFX900: Architecture = Architecture {
    name: "gfx900",
    features: ":xnack-",
    elf_machine: 0x2c,
    wavefront: 64,
    dies: 1,
    shader_engines: 4,
    compute_units: 64,
    simds_per_unit: 4,
    waves_per_unit: 40,
    shared_bytes: 64 << 10,
    has_images: true,
};

/// Instinct MI210.
const GFX90A: Architecture = Architecture {
    name: "gfx90a",
    features: ":sramecc+:xnack-",
    elf_machine: 0x3f,
    shader_engines: 8,
    compute_units: 104,
    waves_per_unit: 32,
    ..GFX900
};

/// Instinct MI300X.
const GFX942: Architecture = Architecture {
    name: "gfx942",
    elf_machine: 0x4c,
    dies: 8,
    shader_engines: 32,
    compute_units: 304,
    has_images: false,
    ..GFX90A
};

/// Instinct MI355X.
const GFX950: Architecture =
    Architecture { name: "gfx950", elf_machine: 0x4f, compute_units: 256, shared_bytes: 160 << 10, ..GFX942 };

/// Radeon RX 7900 XTX.
const GFX1100: Architecture = Architecture {
    name: "gfx1100",
    features: "",
    elf_machine: 0x41,
    wavefront: 32,
    shader_engines: 6,
    compute_units: 96,
    simds_per_unit: 2,
    waves_per_unit: 32,
    ..GFX900
};

/// Instinct MI455X.
const GFX1250: Architecture = Architecture {
    name: "gfx1250",
    features: "",
    elf_machine: 0x49,
    wavefront: 32,
    shader_engines: 16,
    waves_per_unit: 64,
    shared_bytes: 320 << 10,
    ..GFX950
};

pub const ARCHITECTURES: [Architecture; 6] = [GFX900, GFX90A, GFX942, GFX950, GFX1100, GFX1250];
