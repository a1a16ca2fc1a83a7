//! Paints pictures away from the thread that draws. A picture depends only on its recipe.

use std::sync::Arc;
use std::thread::JoinHandle;

use super::painting::{Painting, Recipe, paint};
use crate::trace::tableau::Tableau;

/// The quick ones first: rasterised, splatted, ray traced, photon mapped.
const ORDER: [usize; 4] = [0, 3, 1, 2];

struct Job {
    slot: usize,
    thread: JoinHandle<Painting>,
}

pub struct Studio {
    tableau: Arc<Tableau>,
    /// For each picture, the last recipe that was begun.
    begun: [Option<Recipe>; 4],
    job: Option<Job>,
}

impl Studio {
    pub fn new(tableau: Tableau) -> Self {
        Self { tableau: Arc::new(tableau), begun: [None; 4], job: None }
    }

    /// Hands over a picture that is done, and begins the next that is out of date. It never waits, and it paints
    /// one at a time, so that a dragged slider neither piles up threads nor takes a second core from the frames.
    pub fn poll(&mut self, wanted: &[Recipe; 4]) -> Option<(usize, Painting)> {
        let done = self.job.take_if(|job| job.thread.is_finished()).and_then(Job::finish);
        if self.job.is_none() {
            self.job = ORDER.into_iter().find_map(|slot| self.begin(slot, wanted[slot]));
        }
        done
    }

    /// Paints all that are out of date, side by side, and waits for them.
    pub fn finish(&mut self, wanted: &[Recipe; 4]) -> Vec<(usize, Painting)> {
        let mut jobs = Vec::from_iter(self.job.take());
        jobs.extend(ORDER.into_iter().filter_map(|slot| self.begin(slot, wanted[slot])));
        jobs.into_iter().filter_map(Job::finish).collect()
    }

    pub fn is_up_to_date(&self, slot: usize, wanted: &Recipe) -> bool {
        self.begun[slot] == Some(*wanted) && self.job.as_ref().is_none_or(|job| job.slot != slot)
    }

    fn begin(&mut self, slot: usize, recipe: Recipe) -> Option<Job> {
        if self.begun[slot] == Some(recipe) {
            return None;
        }
        let tableau = self.tableau.clone();
        let thread =
            std::thread::Builder::new().name("still life".into()).spawn(move || paint(&tableau, &recipe)).ok()?;
        self.begun[slot] = Some(recipe);
        Some(Job { slot, thread })
    }
}

impl Job {
    fn finish(self) -> Option<(usize, Painting)> {
        Some((self.slot, self.thread.join().ok()?))
    }
}
