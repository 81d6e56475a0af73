use crate::prelude::*;

case!(
    /// Only a kernel node has attributes, and only those that exist.
    #[tags(core)]
    fn wrong_node_or_id(t: &Test) -> Outcome {
        let (mut node, mut id) = (KERNEL.node(t)?, AttributeId::Cooperative);
        node.set_attribute(id, 0)?;
        section!(t, not_a_kernel, {
            node = MEMSET.node(t)?;
        });
        section!(t, unknown_id, {
            id = AttributeId(5000);
        });
        refused!(t, node.set_attribute(id, 0), InvalidValue);
        refused!(t, node.attribute::<i32>(id), InvalidValue);
        Ok(())
    }
);

type Mistake = fn(&mut AccessWindow, &Test);

const MISTAKES: [Row<Mistake>; 4] = [
    row("over_the_limit", |it, t| it.num_bytes = t.limits().max_access_window + 1),
    row("ratio_below_0", |it, _| it.hitRatio = -0.1),
    row("ratio_above_1", |it, _| it.hitRatio = 1.1),
    row("persisting_miss", |it, _| it.missProp = AccessProperty::Persisting),
];

case!(
    /// An access window that makes no sense is refused, and the one before it stays.
    #[tags(core)]
    fn invalid_window(t: &Test) -> Outcome {
        generate!(t, mistake = MISTAKES);
        let (node, id) = (KERNEL.node(t)?, AttributeId::AccessPolicyWindow);
        let (base_ptr, num_bytes) = (Buffer::device(t, 256)?.ptr(), t.limits().max_access_window.min(256));
        let valid = AccessWindow { base_ptr, num_bytes, hitRatio: 0.5, ..AccessWindow::default() };
        node.set_attribute(id, valid)?;
        let mut invalid = valid;
        mistake(&mut invalid, t);
        refused!(t, node.set_attribute(id, invalid), InvalidValue);
        check!(t, node.attribute::<AccessWindow>(id)? == valid);
        Ok(())
    }
);

case!(
    /// On AMD a priority outside the device's range is refused.
    #[tags(core, amd)]
    #[since(6, 2)]
    fn priority_out_of_range(t: &Test) -> Outcome {
        let (node, (least, greatest)) = (KERNEL.node(t)?, Stream::priorities()?);
        node.set_attribute(AttributeId::Priority, least)?;
        refused!(t, node.set_attribute(AttributeId::Priority, least + 100), InvalidValue);
        refused!(t, node.set_attribute(AttributeId::Priority, greatest - 100), InvalidValue);
        Ok(())
    }
);
