//! A real Slurm of one node, on loopback and in a folder of its own.

#![cfg(unix)]

use std::net::TcpListener;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use crate::Folder;

const DAEMONS: &str = "/usr/sbin";

pub struct Cluster {
    daemons: Vec<Child>,
    home: Folder,
}

impl Cluster {
    /// `None` where Slurm is not installed.
    pub fn start() -> Option<Self> {
        let program = |name: &str| Path::new(DAEMONS).join(name);
        if !["munged", "slurmctld", "slurmd"].iter().all(|name| program(name).exists()) {
            rbm_tests::skip("Slurm and munge are not installed");
            return None;
        }
        let mut cluster = Self { daemons: Vec::new(), home: Folder::new() };
        let home = cluster.home.path("").display().to_string();
        std::fs::set_permissions(&home, PermissionsExt::from_mode(0o755)).unwrap();
        let listeners = [0; 2].map(|_| TcpListener::bind("127.0.0.1:0").unwrap());
        let [port, node_port] = listeners.map(|it| it.local_addr().unwrap().port());
        let user = cluster.ask("id -un");
        let settings = format!(
            "ClusterName=test\nSlurmctldHost=localhost(127.0.0.1)\nSlurmctldPort={port}\n\
             SlurmdPort={node_port}\nCommunicationParameters=NoCtldInAddrAny,NoInAddrAny\n\
             SlurmUser={user}\nSlurmdUser={user}\nAuthInfo=socket={home}munge\n\
             StateSaveLocation={home}\nSlurmdSpoolDir={home}spool\nSlurmctldPidFile={home}ctld.pid\n\
             SlurmdPidFile={home}node.pid\nProctrackType=proctrack/linuxproc\nTaskPlugin=task/none\n\
             MpiDefault=none\nSelectType=select/cons_tres\nSelectTypeParameters=CR_CPU\n\
             MailProg=/bin/true\nSchedulerParameters=batch_sched_delay=0,sched_interval=1\n\
             MaxArraySize=20\nSlurmdParameters=config_overrides\nNodeName=localhost NodeAddr=127.0.0.1 CPUs=2\n\
             PartitionName=small Nodes=localhost State=UP\n"
        );
        cluster.home.write("slurm.conf", settings);
        cluster.ask(&format!("{DAEMONS}/mungekey -c -k {home}key"));
        let files = format!("--key-file={home}key --pid-file={home}pid --seed-file={home}seed");
        cluster.spawn(&format!("{DAEMONS}/munged -F -f --socket={home}munge {files}"));
        cluster.wait_until("munge is up", || cluster.home.path("munge").exists());
        cluster.spawn(&format!("{DAEMONS}/slurmctld -D"));
        cluster.spawn(&format!("{DAEMONS}/slurmd -D -N localhost"));
        let is_idle = || cluster.command("sinfo -h -o %T").output().unwrap().stdout == b"idle\n";
        cluster.wait_until("the node is idle", is_idle);
        Some(cluster)
    }

    /// Points a command at this cluster.
    pub fn join<'a>(&self, command: &'a mut Command) -> &'a mut Command {
        command.env("SLURM_CONF", self.home.path("slurm.conf"))
    }

    fn command(&self, line: &str) -> Command {
        let mut words = line.split(' ');
        let mut command = Command::new(words.next().unwrap());
        self.join(command.args(words));
        command
    }

    fn spawn(&mut self, line: &str) {
        let log = std::fs::File::options().create(true).append(true).open(self.home.path("log"));
        let daemon = self.command(line).stdout(Stdio::null()).stderr(log.unwrap()).spawn();
        self.daemons.push(daemon.unwrap());
    }

    pub fn ask(&self, line: &str) -> String {
        let output = self.command(line).output().unwrap();
        assert!(output.status.success(), "{line}: {output:?}");
        String::from_utf8(output.stdout).unwrap().trim().into()
    }

    /// The limit only keeps a broken cluster from hanging the tests.
    pub fn wait_until(&self, what: &str, is_so: impl Fn() -> bool) {
        let start = Instant::now();
        while !is_so() {
            let log = || String::from_utf8_lossy(&self.home.read("log")).into_owned();
            assert!(start.elapsed().as_secs() < 180, "it never happened that {what}:\n{}", log());
            std::thread::sleep(Duration::from_millis(20));
        }
    }
}

impl Drop for Cluster {
    fn drop(&mut self) {
        if std::thread::panicking() {
            let _ = self.command("scancel --partition=small").output();
        }
        for daemon in self.daemons.iter_mut().rev() {
            crate::checkpoints::signal(daemon, "TERM");
            let _ = daemon.wait();
        }
    }
}
