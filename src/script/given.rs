//! The names that a script may use without giving them a meaning itself.

use super::Name;
use crate::hip::HostFunction;
use crate::kernels::{Kernel, Symbol};

#[derive(Clone, Copy, PartialEq)]
pub enum Given {
    Kernel(Kernel),
    Symbol(Symbol),
    HostFunction(HostFunction),
    /// The test kernels, compiled.
    Image,
    /// The one that is current at the start.
    Device,
    Peer,
    /// The first number that is no device's.
    DeviceCount,
}

#[derive(Clone, Copy, Default)]
pub struct Devices {
    pub own: usize,
    pub peer: Option<usize>,
    pub count: usize,
}

impl Given {
    pub const DEVICES: [Self; 3] = [Self::Device, Self::Peer, Self::DeviceCount];

    pub fn all() -> impl Iterator<Item = Self> {
        let code = Kernel::ALL.map(Self::Kernel).into_iter().chain(Symbol::ALL.map(Self::Symbol));
        code.chain(HostFunction::ALL.map(Self::HostFunction)).chain([Self::Image]).chain(Self::DEVICES)
    }

    pub fn name(self) -> Name {
        match self {
            Self::Kernel(kernel) => Name::new(&kernel.name().to_string_lossy()),
            Self::Symbol(symbol) => Name::new(&symbol.name().to_string_lossy()),
            Self::HostFunction(function) => Name::new(function.name()),
            Self::Image => Name::new("image"),
            Self::Device => Name::new("device"),
            Self::Peer => Name::new("peer"),
            Self::DeviceCount => Name::new("device_count"),
        }
    }

    /// In this process. The image's depends on the runtime.
    pub fn value(self, devices: Devices) -> Option<usize> {
        match self {
            Self::Kernel(kernel) => Some(kernel.address().0),
            Self::Symbol(symbol) => Some(symbol.address().0),
            Self::HostFunction(function) => Some(function.address()),
            Self::Image => None,
            Self::Device => Some(devices.own),
            Self::Peer => devices.peer,
            Self::DeviceCount => Some(devices.count),
        }
    }
}
