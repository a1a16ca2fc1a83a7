//! Whose fault an error is, which decides the exit status.

#[derive(Debug)]
pub enum Failure {
    /// Exit status 2.
    BadInput(anyhow::Error),
    /// Exit status 1.
    Fault(anyhow::Error),
}

pub type Outcome<T = ()> = Result<T, Failure>;

impl Failure {
    pub fn status(&self) -> u8 {
        if let Self::BadInput(_) = self { 2 } else { 1 }
    }

    /// The whole chain of causes on one line.
    pub fn message(&self) -> String {
        let (Self::BadInput(error) | Self::Fault(error)) = self;
        format!("{error:#}")
    }
}

impl From<anyhow::Error> for Failure {
    fn from(error: anyhow::Error) -> Self {
        Self::Fault(error)
    }
}

pub trait Blame<T> {
    fn bad_input(self) -> Outcome<T>;
}

impl<T> Blame<T> for anyhow::Result<T> {
    fn bad_input(self) -> Outcome<T> {
        self.map_err(Failure::BadInput)
    }
}
