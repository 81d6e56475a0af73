//! A list of engine ids, which a plugin gives by count and by array.

use super::plugin::{Plugin, PluginReply};
use crate::case::{Outcome, Stop};

const UNWRITTEN: i64 = 0xDBDB_DBDB_DBDB_DBDB_u64.cast_signed();
const MOST_ENGINES: u32 = 1 << 20;

type Ask<'a, 't> = dyn Fn(*mut i64, u32, &mut u32) -> PluginReply<'t> + 'a;

pub struct Ids<'a, 't> {
    plugin: &'a Plugin<'t>,
    ask: Box<Ask<'a, 't>>,
}

/// What one call gave.
#[derive(Debug)]
pub struct Listing {
    pub count: usize,
    /// Those that it wrote.
    pub ids: Vec<i64>,
}

impl<'a, 't> Ids<'a, 't> {
    pub(super) fn new(plugin: &'a Plugin<'t>, ask: impl Fn(*mut i64, u32, &mut u32) -> PluginReply<'t> + 'a) -> Self {
        Self { plugin, ask: Box::new(ask) }
    }

    /// Asks with no array.
    #[track_caller]
    pub fn total(&self) -> Outcome<usize> {
        let total = self.plugin.output(|count| (self.ask)(std::ptr::null_mut(), 0, count))?;
        let is_credible = self.plugin.library.t.judge(total <= MOST_ENGINES, || format!("it counts {total} engines"));
        if is_credible { Ok(total as usize) } else { Err(Stop::Recorded) }
    }

    /// Asks with room for that many, and checks that nothing is written beyond it.
    #[track_caller]
    pub fn with_room(&self, room: usize) -> Outcome<Listing> {
        let mut array = vec![UNWRITTEN; room.max(self.total()?) + 1];
        let count = self.plugin.output(|count| (self.ask)(array.as_mut_ptr(), room as u32, count))? as usize;
        let is_within = array[room..].iter().all(|&id| id == UNWRITTEN);
        self.plugin.library.t.judge(is_within, || format!("ids were written beyond the array; it had room for {room}"));
        Ok(Listing { count, ids: array[..room.min(count)].iter().copied().filter(|&id| id != UNWRITTEN).collect() })
    }

    #[track_caller]
    pub fn all(&self) -> Outcome<Vec<i64>> {
        Ok(self.with_room(self.total()?)?.ids)
    }

    /// Asks with room for all but the last.
    #[track_caller]
    pub fn one_short(&self) -> Outcome<Listing> {
        match self.total()? {
            ..2 => Err(Stop::Skip("an array can be too short only for two engines or more")),
            total => self.with_room(total - 1),
        }
    }
}
