//! The attributes of kernel nodes, launches and streams.

use super::answers::Doubt;
use super::c_args::{out, read};
use super::node::Operation;
use super::*;

#[derive(Clone, Copy, Default)]
pub struct Attributes {
    window: AccessWindow,
    pub cooperative: i32,
    pub priority: i32,
    policy: Option<SyncPolicy>,
    cluster: Cluster,
    domain: SyncDomain,
    domain_map: DomainMap,
}

fn of_a_kernel(id: AttributeId) -> Answer<AttributeId> {
    valid(id != AttributeId::SynchronizationPolicy).map(|()| id)
}

fn of_a_stream(id: AttributeId) -> Answer<AttributeId> {
    valid(![AttributeId::Cooperative, AttributeId::ClusterDimension].contains(&id)).map(|()| id)
}

impl Attributes {
    pub fn with_priority(priority: i32) -> Self {
        Self { priority, ..Self::default() }
    }

    /// Those of a stream become its kernel's, unless the launch gives others.
    pub fn for_a_launch(mut self, given: &[LaunchAttribute], grid: Dim3) -> Answer<Self> {
        given.iter().try_for_each(|it| self.set(of_a_kernel(it.id)?, it.val))?;
        let Cluster { x, y, z } = self.cluster;
        let divides = grid.to_array().into_iter().zip([x, y, z]).all(|(blocks, size)| blocks.is_multiple_of(size));
        demand(divides || self.cluster == Cluster::default(), Error::InvalidClusterSize).map(|()| self)
    }

    fn get(&self, id: AttributeId) -> Answer<AttributeValue> {
        Ok(match id {
            AttributeId::AccessPolicyWindow => AttributeValue::new(self.window),
            AttributeId::Cooperative => AttributeValue::new(self.cooperative),
            AttributeId::Priority => AttributeValue::new(self.priority),
            AttributeId::SynchronizationPolicy => AttributeValue::new(self.policy.unwrap_or(SyncPolicy::Auto)),
            AttributeId::ClusterDimension => AttributeValue::new(self.cluster),
            AttributeId::MemSyncDomain => AttributeValue::new(self.domain),
            AttributeId::MemSyncDomainMap => AttributeValue::new(self.domain_map),
            _ => return Err(Error::InvalidValue),
        })
    }

    fn set(&mut self, id: AttributeId, value: AttributeValue) -> Status {
        let (window, number): (AccessWindow, i32) = (value.member(), value.member());
        let (policy, domain): (SyncPolicy, SyncDomain) = (value.member(), value.member());
        let window_is_sound = window.num_bytes <= MAX_ACCESS_WINDOW
            && (0.0..=1.0).contains(&window.hitRatio)
            && window.missProp != AccessProperty::Persisting;
        match id {
            AttributeId::AccessPolicyWindow if window_is_sound => self.window = window,
            AttributeId::Cooperative => self.cooperative = number,
            AttributeId::Priority if (PRIORITIES.1..=PRIORITIES.0).contains(&number) => self.priority = number,
            AttributeId::SynchronizationPolicy if policy.name().is_some() => self.policy = Some(policy),
            AttributeId::ClusterDimension => self.cluster = value.member(),
            AttributeId::MemSyncDomain if domain.name().is_some() => self.domain = domain,
            AttributeId::MemSyncDomainMap => self.domain_map = value.member(),
            _ => return Err(Error::InvalidValue),
        }
        Ok(())
    }
}

impl State {
    fn node_attributes(&mut self, node: Node) -> Answer<&mut Attributes> {
        match &mut self.node_mut(node)?.operation {
            Operation::Kernel(call) => Ok(&mut call.attributes),
            _ => Err(Error::InvalidValue),
        }
    }

    pub fn stream_attributes(&mut self, handle: Stream) -> Answer<&mut Attributes> {
        let stream = self.stream(handle)?;
        Ok(&mut self.stream_mut(stream).attributes)
    }

    /// The same, for a call that is about them.
    fn queried_attributes(&mut self, handle: Stream) -> Answer<&mut Attributes> {
        self.doubt_if(!self.captures.is_empty(), Doubt::AttributeInACapture);
        let stream = self.stream(handle)?;
        self.forbid_capturing(stream).and_then(|()| self.stream_attributes(handle))
    }
}

pub fn define(table: &mut Table) {
    table.hipGraphKernelNodeCopyAttributes(|from, to| {
        with(|model| model.node_attributes(from).copied().and_then(|it| model.node_attributes(to).map(|to| *to = it)))
    });
    table.hipStreamCopyAttributes(|to, from| {
        with(|model| {
            let copy = *model.queried_attributes(from)?;
            let own = model.queried_attributes(to)?;
            let changes_priority = std::mem::replace(own, copy).priority != copy.priority;
            model.doubt_if(changes_priority, Doubt::CopiedPriority);
            Ok(())
        })
    });

    // SAFETY: only the table calls these, and its callers vouch that each pointer is null or valid.
    unsafe {
        table.hipGraphKernelNodeGetAttribute(|node, id, value| {
            with(|model| out(value)?.put(model.node_attributes(node)?.get(of_a_kernel(id)?)?))
        });
        table.hipGraphKernelNodeSetAttribute(|node, id, value| {
            with(|model| model.node_attributes(node)?.set(of_a_kernel(id)?, read(value)?))
        });
        table.hipStreamGetAttribute(|stream, id, value| {
            with(|model| out(value)?.put(model.queried_attributes(stream)?.get(of_a_stream(id)?)?))
        });
        table.hipStreamSetAttribute(|stream, id, value| {
            with(|model| model.queried_attributes(stream)?.set(of_a_stream(id)?, read(value)?))
        });
    }
}
