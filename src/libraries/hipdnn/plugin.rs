//! The plugin that `--library` names, and what can be asked of it without a graph.

use std::ffi::{CStr, CString};
use std::sync::Mutex;

use super::api::{PluginStatus, PluginType, Text};
use super::ids::Ids;
use crate::case::{Outcome, Stop, Test};
use crate::hip::{Plain, Ptr, Stream, Version};
use crate::libraries::foreign::{Foreign, Reply};
use crate::libraries::named::Role;

pub type PluginReply<'t> = Outcome<Reply<'t, PluginStatus>>;

pub struct Plugin<'t> {
    pub(super) library: Foreign<'t>,
    /// What is destroyed when the leaf ends: handles, and contexts with their handles.
    owned: Mutex<Vec<(Ptr, Option<Ptr>)>>,
}

/// What is given to hipDNN's logging callback is kept with a failure.
pub(super) unsafe extern "C" fn log(_severity: u32, message: Text) {
    // SAFETY: a plugin passes a C string.
    (!message.is_null()).then(|| println!("{}", unsafe { CStr::from_ptr(message) }.to_string_lossy()));
}

impl<'t> Plugin<'t> {
    pub fn open(t: &'t Test) -> Outcome<Self> {
        let library = Foreign::open(t, Role::Plugin, None, "needs a hipDNN engine plugin; name one with --library")?;
        let plugin = Self { library, owned: Mutex::default() };
        // hipDNN does this when it loads a plugin. One leaf judges it.
        _ = plugin.set_logging_callback();
        Ok(plugin)
    }

    pub fn exports(&self, function: &str) -> bool {
        self.library.exports(function)
    }

    pub fn set_logging_callback(&self) -> PluginReply<'t> {
        // SAFETY: `log` has the type of the callback.
        unsafe { self.hipdnnPluginSetLoggingCallback(Ptr::of(log as *const ())) }
    }

    /// Gives `call` a poisoned variable, which it must succeed in overwriting.
    #[track_caller]
    pub(super) fn output<T: Plain + PartialEq>(&self, call: impl FnOnce(&mut T) -> PluginReply<'t>) -> Outcome<T> {
        let mut value = T::poisoned();
        let reply = call(&mut value)?;
        let function = reply.function;
        reply.succeeds()?;
        if value == T::poisoned() {
            Err(self.library.t.fail(&format!("{function} wrote no result")))
        } else {
            Ok(value)
        }
    }

    #[track_caller]
    pub fn kind(&self) -> Outcome<PluginType> {
        // SAFETY: it writes one live variable.
        self.output(|kind: &mut PluginType| unsafe { self.hipdnnPluginGetType(kind) })
    }

    #[track_caller]
    fn api_version(&self) -> Outcome<Version> {
        if !self.exports("hipdnnPluginGetApiVersion") {
            return Ok(Version::new(1, 0));
        }
        // SAFETY: it writes one live variable, with a C string.
        let text = unsafe { self.text(|version| self.hipdnnPluginGetApiVersion(version)) }?;
        let problem = format!("hipdnnPluginGetApiVersion gave no version such as 1.4.0; it gave {text:?}");
        Version::try_from(text).map_err(|_| self.library.t.fail(&problem))
    }

    /// Skips the leaf if the plugin's API is older.
    #[track_caller]
    pub fn need_api(&self, wanted: Version) -> Outcome {
        match self.api_version()? {
            found if found < wanted => {
                Err(Stop::skip(format!("needs plugin API {wanted}, and the plugin has {found}")))
            }
            _ => Ok(()),
        }
    }

    /// Those that it does not decline to name, with their names. A null one is empty.
    #[track_caller]
    pub fn named_engines(&self) -> Outcome<Vec<(i64, CString)>> {
        let mut named = Vec::new();
        for id in self.engines().all()? {
            let mut name = std::ptr::null();
            // SAFETY: it writes one live variable.
            let reply = unsafe { self.hipdnnEnginePluginGetEngineName(id, &mut name) }?;
            if reply.status != PluginStatus::NOT_APPLICABLE {
                reply.succeeds()?;
                // SAFETY: after a success it is null or a C string.
                named.push((id, if name.is_null() { c"" } else { unsafe { CStr::from_ptr(name) } }.into()));
            }
        }
        if named.is_empty() { Err(Stop::Skip("the plugin declines to name its engines")) } else { Ok(named) }
    }

    /// The string that `call` gives. A null one is empty.
    ///
    /// # Safety
    /// If it succeeds, `call` gives null or a C string.
    #[track_caller]
    pub unsafe fn text(&self, call: impl FnOnce(&mut Text) -> PluginReply<'t>) -> Outcome<String> {
        // SAFETY: the caller vouches for what is written.
        self.output(call).map(|text| unsafe { copy_of(text) })
    }

    /// # Safety
    /// `text` is null or can be written.
    pub unsafe fn hipdnnPluginGetLastErrorString(&self, text: *mut Text) -> Outcome {
        // SAFETY: this is its signature, and the caller vouches for the argument.
        unsafe { self.library.function::<unsafe extern "C" fn(*mut Text)>("hipdnnPluginGetLastErrorString")?(text) };
        Ok(())
    }

    pub fn last_error(&self) -> Outcome<String> {
        let mut text = std::ptr::null();
        // SAFETY: it writes one live variable, with null or a C string.
        unsafe { self.hipdnnPluginGetLastErrorString(&mut text).map(|()| copy_of(text)) }
    }

    pub fn engines(&self) -> Ids<'_, 't> {
        // SAFETY: `Ids` passes null or an array with that much room, and the other pointers are to live data.
        Ids::new(self, |ids, room, count| unsafe { self.hipdnnEnginePluginGetAllEngineIds(ids, room, count) })
    }

    #[track_caller]
    pub fn create(&self) -> Outcome<Ptr> {
        let mut handle = Ptr::NULL;
        self.create_into(&mut handle).map(|()| handle)
    }

    #[track_caller]
    pub fn create_into(&self, handle: &mut Ptr) -> Outcome {
        let before = *handle;
        // SAFETY: it writes one live variable.
        unsafe { self.hipdnnEnginePluginCreate(&mut *handle) }?.succeeds()?;
        if handle.is_null() || *handle == before {
            return Err(self.library.t.fail("hipdnnEnginePluginCreate gave no new handle"));
        }
        self.own(*handle, None);
        Ok(())
    }

    pub fn destroy(&self, handle: Ptr) -> PluginReply<'t> {
        self.disown(handle, None);
        // SAFETY: it takes no pointer but handles.
        unsafe { self.hipdnnEnginePluginDestroy(handle) }
    }

    #[track_caller]
    pub fn set_stream(&self, handle: Ptr, stream: Stream) -> Outcome {
        // SAFETY: it takes no pointer but handles.
        unsafe { self.hipdnnEnginePluginSetStream(handle, stream) }?.succeeds()
    }

    pub(super) fn own(&self, handle: Ptr, context: Option<Ptr>) {
        self.owned.lock().expect("nothing panics while it is held").push((handle, context));
    }

    pub(super) fn disown(&self, handle: Ptr, context: Option<Ptr>) {
        self.owned.lock().expect("nothing panics while it is held").retain(|&owned| owned != (handle, context));
    }
}

/// # Safety
/// `text` is null or a C string.
unsafe fn copy_of(text: Text) -> String {
    // SAFETY: the caller vouches for it.
    if text.is_null() { String::new() } else { unsafe { CStr::from_ptr(text) }.to_string_lossy().into() }
}

/// The codes are not judged here, so that a defect in destroying fails only the leaves about that.
impl Drop for Plugin<'_> {
    fn drop(&mut self) {
        let owned = std::mem::take(self.owned.get_mut().expect("nothing panics while it is held"));
        for (handle, context) in owned.into_iter().rev().filter(|_| self.library.t.stop_if_failed().is_ok()) {
            // SAFETY: the plugin gave these, and the leaf has not destroyed them.
            _ = unsafe {
                match context {
                    Some(context) => self.hipdnnEnginePluginDestroyExecutionContext(handle, context),
                    None => self.hipdnnEnginePluginDestroy(handle),
                }
            };
        }
    }
}
