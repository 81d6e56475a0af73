//! Methods for execution contexts, and for the resources that they are made of.

use super::calls::*;
use super::*;

impl DevResource {
    /// All of its multiprocessors.
    pub fn of_device(device: i32) -> Result<Self> {
        // SAFETY: it writes one live variable.
        output(|resource: &mut Self| unsafe { hipDeviceGetDevResource(device, resource, ResourceType::Sm) })
    }

    /// The least part that the device can set apart.
    pub fn least_part(mut self) -> Result<Self> {
        let (mut part, least) = (Self::default(), self.sm.minSmPartitionSize);
        // SAFETY: there is room for the one part that is asked for, and the rest is optional.
        unsafe { hipDevSmResourceSplitByCount(&mut part, &mut 1, &mut self, NULL, 0, least) }.map(|()| part)
    }

    pub fn describe(mut self) -> Result<ResourceDesc> {
        // SAFETY: it reads one resource, and writes one live variable.
        output(|descriptor| unsafe { hipDevResourceGenerateDesc(descriptor, &mut self, 1) })
    }
}

impl ExecutionContext {
    pub fn of_device(device: i32) -> Result<Self> {
        // SAFETY: it writes one live variable.
        output(|context| unsafe { hipDeviceGetExecutionCtx(context, device) })
    }

    /// With the least part of `device`.
    pub fn green(device: i32) -> Result<Self> {
        let descriptor = DevResource::of_device(device)?.least_part()?.describe()?;
        // SAFETY: it writes one live variable.
        output(|context| unsafe { hipGreenCtxCreate(context, descriptor, device, 0) })
    }

    pub fn stream(self) -> Result<Stream> {
        // SAFETY: it writes one live variable.
        output(|stream| unsafe { hipExecutionCtxStreamCreate(stream, self, StreamFlags::NonBlocking, 0) })
    }
}
