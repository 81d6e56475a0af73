//! Vector clocks, which say what is certain to have ended before some moment.

/// A place in a lane, which is a chain of work in which each piece comes after the one before.
#[derive(Clone, Copy, PartialEq)]
pub struct Moment {
    pub lane: usize,
    number: u64,
}

#[derive(Clone, Copy, Default)]
struct Progress {
    ended: u64,
    released: u64,
}

#[derive(Clone, Default)]
pub struct Clock(Vec<Progress>);

impl Clock {
    pub const fn new() -> Self {
        Self(Vec::new())
    }

    pub fn join(&mut self, other: &Self) {
        self.0.resize(self.0.len().max(other.0.len()), Progress::default());
        for (own, other) in self.0.iter_mut().zip(&other.0) {
            *own = Progress { ended: own.ended.max(other.ended), released: own.released.max(other.released) };
        }
    }

    /// A release at system scope, which writes back all that has ended.
    pub fn release(&mut self) {
        self.0.iter_mut().for_each(|lane| lane.released = lane.ended);
    }

    pub fn is_after(&self, moment: Moment) -> bool {
        self.of(moment.lane).ended >= moment.number
    }

    pub fn is_after_the_release_of(&self, moment: Moment) -> bool {
        self.of(moment.lane).released >= moment.number
    }

    fn of(&self, lane: usize) -> Progress {
        self.0.get(lane).copied().unwrap_or_default()
    }

    /// Adds a moment to a lane whose last one this clock is after.
    pub fn advance(&mut self, lane: usize) -> Moment {
        self.0.resize(self.0.len().max(lane + 1), Progress::default());
        self.0[lane].ended += 1;
        Moment { lane, number: self.0[lane].ended }
    }
}

pub const HOST_LANE: usize = 0;

/// The last moment of each lane of the devices. A queue is no lane, since its packets may overlap.
pub struct Lanes(Vec<Moment>);

impl Lanes {
    pub const fn new() -> Self {
        Self(Vec::new())
    }

    /// Gives work that has just ended its moment, in the first lane that it continues.
    pub fn place(&mut self, clock: &mut Clock) -> Moment {
        let index = self.0.iter().position(|&last| clock.is_after(last)).unwrap_or(self.0.len());
        let moment = clock.advance(HOST_LANE + 1 + index);
        self.0.resize(self.0.len().max(index + 1), moment);
        self.0[index] = moment;
        moment
    }
}
