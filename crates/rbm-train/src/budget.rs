//! How a time budget becomes numbers of updates.
//!
//! The time has 21 equal stages. The first keeps the first rate, and measures the speed. Each of the
//! others is a twentieth of the schedule, and when it begins is given as many updates as the speed
//! and the time left allow. The counts at which the stages end are the run's *marks*. They are all
//! that the clock decides, so they repeat the run.

/// The marks of a whole schedule: at x = 0, 0.05, … 1.
pub(crate) const MARKS: usize = 21;
/// The smallest budget, in seconds.
pub(crate) const LEAST_TIME: f64 = 0.001;

/// The share x of the schedule that has passed after `done` updates.
pub(crate) fn share(marks: &[u64], done: u64) -> f64 {
    let passed = marks.partition_point(|&mark| mark <= done);
    let Some(stage) = passed.checked_sub(1) else { return 0.0 };
    let start = marks[stage];
    let within = marks.get(passed).map_or(0.0, |end| (done - start) as f64 / (end - start) as f64);
    (stage as f64 + within) / (MARKS - 1) as f64
}

/// A run's updates so far, and the seconds that it has spent and may spend.
#[derive(Clone, Copy)]
pub(crate) struct Budget {
    pub done: u64,
    pub spent: f64,
    pub seconds: f64,
    /// The updates and the seconds from which the speed is taken. They trail by a stage or two.
    pub base: [f64; 2],
}

impl Budget {
    /// The updates that the time left is worth, at the recent speed.
    pub fn updates_left(self) -> u64 {
        let speed = (self.done as f64 - self.base[0]) / (self.spent - self.base[1]);
        (speed * (self.seconds - self.spent)).min(1e15) as u64
    }

    /// The seconds until the clock, and not a mark, ends the present stage.
    pub fn seconds_to_go(self, marks: &[u64]) -> f64 {
        self.seconds / if marks.is_empty() { MARKS as f64 } else { 1.0 } - self.spent
    }

    /// Begins the next stage if that is due, and returns whether the run is over.
    pub fn advance(&mut self, marks: &mut Vec<u64>) -> bool {
        if self.spent >= self.seconds {
            return true;
        }
        if self.seconds_to_go(marks) <= 0.0 {
            marks.push(self.done);
        }
        if marks.last().is_some_and(|&last| last <= self.done) {
            match (MARKS - marks.len()) as u64 {
                0 => return true,
                stages => marks.push(self.done + (self.updates_left() / stages).max(1)),
            }
            self.base =
                [self.base[0].midpoint(self.done as f64), self.base[1].midpoint(self.spent)];
        }
        false
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The seconds that a budget of 100 takes, and the share of the schedule that it passes.
    fn simulated(update_seconds: impl Fn(f64) -> f64) -> (f64, f64) {
        let mut budget = Budget { done: 0, spent: 0.0, seconds: 100.0, base: [0.0; 2] };
        let mut marks = Vec::new();
        loop {
            let before = share(&marks, budget.done);
            budget.spent += update_seconds(budget.spent);
            budget.done += 1;
            let is_over = budget.advance(&mut marks);
            assert!((before..before + 1e-2).contains(&share(&marks, budget.done)));
            if is_over {
                return (budget.spent, share(&marks, budget.done));
            }
        }
    }

    #[test]
    fn at_a_steady_speed_the_schedule_ends_with_the_time() {
        let (spent, share) = simulated(|_| 1e-3);
        assert!((spent - 100.0).abs() < 0.01 && share > 0.999, "{spent} {share}");
    }

    #[test]
    fn a_machine_that_halves_or_doubles_its_speed_costs_little_of_either() {
        for later in [2e-3, 5e-4] {
            let (spent, share) = simulated(|now| if now < 50.0 { 1e-3 } else { later });
            assert!((97.0..100.01).contains(&spent) && share > 0.97, "{later}: {spent} {share}");
        }
    }
}
