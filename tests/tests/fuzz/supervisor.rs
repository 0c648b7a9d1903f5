//! Starts the capped process, hands it cases, and starts another when it dies or hangs.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::Duration;

use crate::reader;

/// It counts the processor's time, so a busy machine makes no hang.
const HANG_SECONDS: f64 = 30.0;

pub enum Outcome {
    Read,
    Refused,
    Fault(String),
}

pub struct Supervisor {
    child: Child,
    answers: Receiver<String>,
    /// The child's time when it last answered.
    seconds: f64,
}

impl Supervisor {
    pub fn new() -> Self {
        let mut shell = Command::new("sh");
        shell.args(["-c", "ulimit -c 0; ulimit -v 1000000; exec \"$0\" \"$1\""]);
        shell.arg(std::env::current_exe().unwrap()).arg(reader::ARGUMENT);
        let mut child = shell.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (sender, answers) = channel();
        let lines = BufReader::new(child.stdout.take().unwrap()).lines();
        std::thread::spawn(move || lines.map_while(Result::ok).try_for_each(|it| sender.send(it)));
        Self { child, answers, seconds: 0.0 }
    }

    /// The processor time that the child has used, which Linux gives in hundredths of a second.
    fn used(&self) -> f64 {
        let status = std::fs::read_to_string(format!("/proc/{}/stat", self.child.id())).unwrap();
        let user_and_system =
            status.rsplit(')').next().unwrap().split_whitespace().skip(11).take(2);
        user_and_system.map(|ticks| ticks.parse::<f64>().unwrap() / 100.0).sum()
    }

    /// What came of reading a file, and the seconds that it took.
    pub fn read(&mut self, path: &Path, options: &str) -> (Outcome, f64) {
        let request = format!("{}\t{options}\n", path.display());
        self.child.stdin.as_ref().unwrap().write_all(request.as_bytes()).unwrap();
        let answer = loop {
            match self.answers.recv_timeout(Duration::from_secs(1)) {
                Err(RecvTimeoutError::Timeout) if self.used() - self.seconds < HANG_SECONDS => {}
                answer => break answer,
            }
        };
        let before = self.seconds;
        self.seconds = self.used();
        let seconds = self.seconds - before;
        let outcome = match answer {
            Ok(answer) if answer == reader::READ => Outcome::Read,
            Ok(answer) if answer == reader::REFUSED => Outcome::Refused,
            Ok(fault) => Outcome::Fault(fault),
            Err(cause) => {
                let mut ended = std::mem::replace(self, Self::new());
                Outcome::Fault(match cause {
                    RecvTimeoutError::Timeout => format!("no end after {seconds:.0} s"),
                    RecvTimeoutError::Disconnected => ended.child.wait().unwrap().to_string(),
                })
            }
        };
        (outcome, seconds)
    }
}

impl Drop for Supervisor {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).unwrap();
    }
}
