//! User objects.

use super::answers::Doubt;
use super::c_args::out;
use super::node::call_host;
use super::*;

pub struct ObjectState {
    destructor: HostParams,
    pub references: u64,
}

fn counted(references: u32) -> Answer<u64> {
    valid((1..=i32::MAX as u32).contains(&references)).map(|()| references.into())
}

impl State {
    pub fn retain_object(&mut self, object: UserObject, references: u64) -> Status {
        self.user_objects.get_mut(&object).map(|state| state.references += references).ok_or(Error::InvalidValue)
    }

    pub fn release_object(&mut self, object: UserObject, references: u64) -> Status {
        let state = self.user_objects.get_mut(&object).ok_or(Error::InvalidValue)?;
        state.references = state.references.checked_sub(references).ok_or(Error::InvalidValue)?;
        if state.references == 0 {
            let HostParams { r#fn, userData } = state.destructor;
            self.user_objects.remove(&object);
            // A launch in flight may still use it. A judge is asked for the count only when all work has ended.
            if !self.is_a_judge {
                self.finish_everything();
            }
            // SAFETY: whoever gave it promised a host function, and null has been refused.
            unsafe { call_host(r#fn, userData) };
        }
        Ok(())
    }

    /// Makes `heir` hold what `graph` holds, and nothing else.
    pub fn hand_over_objects(&mut self, graph: Graph, heir: Graph) -> Status {
        let objects = self.graph(graph)?.user_objects.clone();
        objects.iter().try_for_each(|(&object, &references)| self.retain_object(object, references))?;
        let old = std::mem::replace(&mut self.graphs.entry(heir).or_default().user_objects, objects);
        old.into_iter().try_for_each(|(object, references)| self.release_object(object, references))
    }

    fn is_an_excess(&self, object: UserObject, references: u64) -> bool {
        let is_excess = self.user_objects.get(&object).is_some_and(|state| references > state.references);
        self.doubt_if(is_excess, Doubt::ExcessRelease);
        is_excess
    }

    fn references_in(&mut self, graph: Graph, object: UserObject) -> Answer<&mut u64> {
        valid(self.user_objects.contains_key(&object))?;
        Ok(self.graphs.get_mut(&graph).ok_or(Error::InvalidValue)?.user_objects.entry(object).or_default())
    }
}

pub fn define(table: &mut Table) {
    table.hipUserObjectRetain(|object, references| with(|model| model.retain_object(object, counted(references)?)));
    table.hipUserObjectRelease(|object, references| {
        with(|model| {
            let references = counted(references)?;
            if model.is_an_excess(object, references) { Ok(()) } else { model.release_object(object, references) }
        })
    });
    table.hipGraphRetainUserObject(|graph, object, references, flags| {
        with(|model| {
            let references = valid(flags <= UserObject::MOVE).and(counted(references))?;
            *model.references_in(graph, object)? += references;
            if flags == UserObject::MOVE { Ok(()) } else { model.retain_object(object, references) }
        })
    });
    table.hipGraphReleaseUserObject(|graph, object, references| {
        with(|model| {
            let references = model.graph(graph).and(counted(references))?;
            if model.is_an_excess(object, references) {
                return Ok(());
            }
            let held = &mut model.graphs.get_mut(&graph).ok_or(Error::InvalidValue)?.user_objects;
            match held.get(&object).and_then(|count| count.checked_sub(references)).ok_or(Error::InvalidValue)? {
                0 => held.remove(&object),
                left => held.insert(object, left),
            };
            model.release_object(object, references)
        })
    });

    // SAFETY: only the table calls these, and its callers vouch that each pointer is null or valid.
    unsafe {
        table.hipUserObjectCreate(|object, payload, destructor, references, flags| {
            with(|model| {
                valid(!destructor.is_null() && flags == UserObject::NO_DESTRUCTOR_SYNC)?;
                let (result, references, object) = (out(object)?, counted(references)?, UserObject(model.new_handle()));
                model.user_objects.insert(
                    object,
                    ObjectState { destructor: HostParams { r#fn: destructor, userData: payload }, references },
                );
                result.put(object)
            })
        });
    }
}
