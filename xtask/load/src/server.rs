//! The server under load, and what Linux knows of its use of the machine.

use std::fs;
use std::io::{BufRead, BufReader};
use std::net::SocketAddr;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

use crate::Result;

pub(crate) struct Server {
    pub(crate) address: SocketAddr,
    process: Process,
    data: TempDir,
}

struct Process(Child);

impl Server {
    /// The generator is the server's proxy and gives each player an address, so every limit on an
    /// address stays as it usually is. The data is not in the temporary folder, which may be memory.
    pub(crate) fn start(program: &Path, connections: u64) -> Result<Self> {
        let data =
            tempfile::Builder::new().prefix("load-").tempdir_in(program.with_file_name("."))?;
        let mut command = Command::new(program);
        command.args(["serve", "--listen", "127.0.0.1:0", "--trust-proxy", "127.0.0.1"]);
        command.args(["--connections", &connections.to_string(), "--data"]).arg(data.path());
        let started = command.stdout(Stdio::piped()).spawn();
        let mut process = Process(
            started.map_err(|error| format!("cannot start {}: {error}", program.display()))?,
        );
        let mut line = String::new();
        BufReader::new(process.0.stdout.take().ok_or("the server has no output")?)
            .read_line(&mut line)?;
        let ready: Value = serde_json::from_str(&line).map_err(|_| "the server did not start")?;
        let address = ready["listening"].as_str().unwrap_or_default().parse()?;
        Ok(Self { address, process, data })
    }

    pub(crate) fn id(&self) -> u32 {
        self.process.0.id()
    }

    /// The most memory that it has ever had resident.
    pub(crate) fn peak_bytes(&self) -> Option<u64> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.id())).ok()?;
        let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
        Some(line.split_whitespace().next()?.parse::<u64>().ok()? << 10)
    }

    pub(crate) fn disk_bytes(&self) -> Result<u64> {
        fs::read_dir(&self.data)?.map(|file| Ok(file?.metadata()?.len())).sum()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

/// The time that a process has had, in its own code and the kernel's.
pub(crate) fn cpu_seconds(process: u32) -> Option<f64> {
    const TICKS_PER_SECOND: f64 = 100.0;
    let stat = fs::read_to_string(format!("/proc/{process}/stat")).ok()?;
    let times = stat.rsplit_once(')')?.1.split_whitespace().skip(11).take(2);
    times.map(|ticks| Some(ticks.parse::<f64>().ok()? / TICKS_PER_SECOND)).sum()
}
