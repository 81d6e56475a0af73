use std::collections::BTreeSet;

use crate::prelude::*;

case!(
    /// A plugin exports every required entry point, and all three for serializing if it has the first.
    #[tags(core)]
    fn exports(t: &Test) -> Outcome {
        let plugin = Plugin::open(t)?;
        let serializes = plugin.exports("hipdnnEnginePluginSerializeExecutionContext");
        let serializing = SERIALIZING_EXPORTS.iter().filter(|_| serializes);
        for function in REQUIRED_EXPORTS.iter().chain(serializing) {
            t.judge(plugin.exports(function), || format!("the plugin does not export {function}"));
        }
        Ok(())
    }
);

case!(
    /// A plugin gives its name and its version, and says that it is an engine plugin.
    #[tags(core)]
    fn identity(t: &Test) -> Outcome {
        let plugin = Plugin::open(t)?;
        check!(t, plugin.text(|name| plugin.hipdnnPluginGetName(name))? != "");
        check!(t, plugin.text(|version| plugin.hipdnnPluginGetVersion(version))? != "");
        check!(t, plugin.kind()? == PluginType::ENGINE);
        Ok(())
    }
);

case!(
    /// A plugin counts its engines, and lists as many distinct ids as there is room for.
    #[tags(core)]
    fn engine_ids(t: &Test) -> Outcome {
        let plugin = Plugin::open(t)?;
        let engines = plugin.engines();
        let total = engines.total()?;
        section!(t, by_count, {
            check!(t, engines.with_room(0)?.count == total);
        });
        section!(t, by_array, {
            let listing = engines.with_room(total + 2)?;
            check!(t, listing.count == total);
            check!(t, BTreeSet::from_iter(listing.ids).len() == total);
        });
        section!(t, short_array, {
            let listing = engines.one_short()?;
            // The header once asked for the total here, and now asks for the number written.
            check!(t, [total, total - 1].contains(&listing.count));
            check!(t, listing.ids[..] == engines.all()?[..total - 1]);
        });
        Ok(())
    }
);

case!(
    /// From plugin API 1.4.0, the id of an engine that has a name is the FNV-1a hash of that name.
    #[tags(core)]
    fn engine_names(t: &Test) -> Outcome {
        let plugin = Plugin::open(t)?;
        plugin.need_api(Version::new(1, 4))?;
        for (id, name) in plugin.named_engines()? {
            subcase!(t, "engine {name:?}", {
                require!(t, !name.is_empty());
                check!(t, id == engine_id_of(&name));
            });
        }
        Ok(())
    }
);

case!(
    /// Handles are created and destroyed independently, whatever the variable held before.
    #[tags(core)]
    fn handles(t: &Test) -> Outcome {
        let plugin = Plugin::open(t)?;
        let first = plugin.create()?;
        section!(t, once, {
            plugin.destroy(first)?.succeeds()?;
        });
        section!(t, twice_in_turn, {
            plugin.destroy(first)?.succeeds()?;
            plugin.destroy(plugin.create()?)?.succeeds()?;
        });
        section!(t, twice_at_once, {
            let second = plugin.create()?;
            require!(t, second != first);
            plugin.destroy(first)?.succeeds()?;
            plugin.set_stream(second, Stream::new()?)?;
            plugin.destroy(second)?.succeeds()?;
        });
        section!(t, into_a_used_variable, {
            let mut handle = Ptr::poisoned();
            plugin.create_into(&mut handle)?;
            plugin.destroy(handle)?.succeeds()?;
        });
        Ok(())
    }
);

case!(
    /// A handle takes the null stream, or one that the caller has created.
    #[tags(core)]
    fn set_stream(t: &Test) -> Outcome {
        generate!(t, stream = [row("null", false), row("created", true)]);
        let plugin = Plugin::open(t)?;
        plugin.set_stream(plugin.create()?, if stream { Stream::new()? } else { Stream::NULL })
    }
);

case!(
    /// The engines that apply to a graph are the plugin's own, include the configured one, and are always counted whole.
    #[tags(core)]
    fn applicable_engines(t: &Test) -> Outcome {
        generate!(t, op_graph = op_graphs());
        let engine = Engine::open(t, op_graph)?;
        let (total, ids) = (engine.applicable().total()?, engine.applicable().all()?);
        section!(t, by_array, {
            let known = engine.plugin.engines().all()?;
            check!(t, BTreeSet::from_iter(&ids).len() == total);
            check!(t, ids.iter().all(|id| known.contains(id)));
            check!(t, ids.contains(&engine.config.engine));
        });
        section!(t, short_array, {
            let listing = engine.applicable().one_short()?;
            check!(t, listing.count == total);
            check!(t, listing.ids[..] == ids[..total - 1]);
        });
        Ok(())
    }
);

case!(
    /// Each applicable engine has details that name it, and destroying them clears the caller's struct.
    #[tags(core)]
    fn details(t: &Test) -> Outcome {
        generate!(t, op_graph = op_graphs());
        let engine = Engine::open(t, op_graph)?;
        for id in BTreeSet::from_iter(engine.applicable().all()?.into_iter().chain([engine.config.engine])) {
            subcase!(t, "engine {id}", {
                let mut details = engine.details(id)?;
                section!(t, name_the_engine, {
                    check!(t, engine.described_by(details) == Some(id));
                });
                engine.destroy_details(&mut details)?.succeeds()?;
                section!(t, are_cleared, {
                    require!(t, details == Data::default());
                });
            });
        }
        Ok(())
    }
);

case!(
    /// A plugin gives the size of the workspace for a graph and an engine, and gives the same when asked again.
    #[tags(core)]
    fn workspace_size(t: &Test) -> Outcome {
        generate!(t, op_graph = op_graphs());
        let engine = Engine::open(t, op_graph)?;
        check!(t, engine.workspace_size()? == engine.workspace_size()?);
        Ok(())
    }
);

case!(
    /// An execution context outlives what it was made from, and the contexts beside it.
    #[tags(core)]
    fn execution_context(t: &Test) -> Outcome {
        generate!(t, op_graph = op_graphs());
        let engine = Engine::open(t, op_graph)?;
        let first = engine.create_context()?;
        let workspace = engine.workspace_size_of(first)?;
        section!(t, beside_another, {
            let second = engine.create_context()?;
            require!(t, second != first);
            engine.destroy_context(first)?.succeeds()?;
            engine.workspace_size_of(second)?;
            engine.destroy_context(second)?.succeeds()?;
        });
        section!(t, serialized, {
            let copy = engine.round_trip(first)?;
            engine.destroy_context(first)?.succeeds()?;
            check!(t, engine.workspace_size_of(copy)? == workspace);
        });
        Ok(())
    }
);

case!(
    /// A plugin computes the golden tensors on its stream, and so does a HIP graph that has captured it.
    #[tags(core)]
    fn executes(t: &Test) -> Outcome {
        generate!(t, op_graph = all_op_graphs());
        let mut engine = Engine::open(t, op_graph)?;
        engine.need_tensors()?;
        for config in engine.configs()? {
            let id = config.engine;
            engine.config = config;
            subcase!(t, "engine {id}", {
                let execution = Execution::new(&engine)?;
                // As in any framework, a run comes before a capture, since it may load kernels.
                execution.run()?;
                section!(t, plainly, {
                    execution.check()?;
                });
                section!(t, captured, tags(parity), {
                    let exec = execution.capture()?.instantiate()?;
                    for replay in 1..=2 {
                        info!(t, "replay {replay}");
                        execution.reset()?;
                        exec.run_in(execution.stream)?;
                        execution.check()?;
                    }
                });
            });
        }
        Ok(())
    }
);
