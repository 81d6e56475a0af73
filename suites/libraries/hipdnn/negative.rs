use crate::prelude::*;

case!(
    /// Each entry point of a plugin refuses a null pointer or handle with BAD_PARAM.
    #[tags(core)]
    fn refuses(t: &Test) -> Outcome {
        generate!(t, null = plugin_pointers());
        check_null_is_refused(t, null)
    }
);

case!(
    /// After a refusal a plugin has a message for the thread that was refused.
    #[tags(core)]
    fn last_error(t: &Test) -> Outcome {
        let plugin = Plugin::open(t)?;
        plugin.hipdnnPluginGetName(NULL)?.gives(PluginStatus::BAD_PARAM);
        let message = plugin.last_error()?;
        section!(t, is_given, {
            check!(t, !message.is_empty());
        });
        section!(t, is_per_thread, {
            t.on_another_thread(|| Ok(plugin.hipdnnEnginePluginCreate(NULL)?.gives(PluginStatus::BAD_PARAM)))?;
            check!(t, plugin.last_error()? == message);
        });
        // The SDK's own entry point notes this null as an error, so the message need not stay the same.
        section!(t, null_is_ignored, {
            plugin.hipdnnPluginGetLastErrorString(std::ptr::null_mut())?;
            check!(t, !plugin.last_error()?.is_empty());
        });
        Ok(())
    }
);
