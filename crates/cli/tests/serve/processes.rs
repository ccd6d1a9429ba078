use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output, Stdio};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use serde_json::Value;

/// Leases run on real time, so these tests take turns with the cores.
pub fn take_turn() -> MutexGuard<'static, ()> {
    static TURN: Mutex<()> = Mutex::new(());
    TURN.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}

#[track_caller]
pub fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let began = Instant::now();
    while !holds() {
        assert!(began.elapsed() < Duration::from_secs(40), "it never came about that {what}");
        std::thread::sleep(Duration::from_millis(25));
    }
}

/// 100 m by 40, in four zones that meet at x = -25, 0 and 25.
pub fn marches() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| std::fs::write(folder.path().join(name), text).unwrap();
    std::fs::create_dir(folder.path().join("spawns")).unwrap();
    write("floor.obj", "v -50 0 -20\nv -50 0 20\nv 50 0 20\nv 50 0 -20\nf 1 2 3 4\n");
    write(
        "denizen.toml",
        "level = \"floor.obj\"\n[zones]\ngrid = [4, 1]\nmargin = 22\n[instances]\ncellar = \"floor.obj\"\n",
    );
    let dens = [-40, -12, 12, 40].map(|x| format!("mob,rare,{x},0,17,1,dens,1,alien_passive\n")).concat();
    write(
        "spawns/all.csv",
        &format!("kind,name,x,y,z,respawn,pool,pool_cap,faction\nmob,wolf,-45,0,0,1,,,\n{dens}"),
    );
    folder
}

pub struct Process(Child);

impl Process {
    pub fn signal(&self, name: &str) {
        assert!(
            Command::new("kill")
                .args([&format!("-{name}"), &self.0.id().to_string()])
                .status()
                .unwrap()
                .success()
        );
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

pub struct Worker {
    pub process: Process,
    pub address: String,
    said: Arc<Mutex<String>>,
}

pub fn serve(project: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_denizen"));
    command.arg("serve").arg(project).args(["--port", "0", "--threads", "1", "--json"]).args(arguments);
    command.env_remove("DENIZEN_TOKEN").env_remove("DENIZEN_NATS");
    command
}

#[track_caller]
pub fn refusal(mut command: Command) -> String {
    let Output { status, stderr, .. } = command.output().unwrap();
    assert_eq!(status.code(), Some(2));
    String::from_utf8(stderr).unwrap()
}

/// Returns how many checkpoints the replays matched.
#[track_caller]
pub fn verify(project: &Path, arguments: &[&str]) -> u64 {
    let output = serve(project, arguments).arg("--verify").output().unwrap();
    assert!(output.status.success(), "{output:?}");
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    let zones = report["zones"].as_array().unwrap();
    assert!(
        zones.len() >= 4 && zones.iter().all(|zone| zone["ticks"][0] == 0 && zone["checkpoints"] != 0),
        "{report}"
    );
    zones.iter().map(|zone| zone["checkpoints"].as_u64().unwrap()).sum()
}

impl Worker {
    pub fn start(project: &Path, arguments: &[&str]) -> Self {
        Self::of(serve(project, arguments))
    }

    pub fn of(mut command: Command) -> Self {
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let (said, errors) =
            (Arc::new(Mutex::new(String::new())), BufReader::new(child.stderr.take().unwrap()));
        let heard = said.clone();
        std::thread::spawn(move || {
            for line in errors.lines().map_while(Result::ok) {
                eprintln!("{line}");
                heard.lock().unwrap().push_str(&(line + "\n"));
            }
        });
        let mut line = String::new();
        BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        let url =
            serde_json::from_str::<Value>(&line).unwrap()["url"].as_str().map(str::to_owned).expect(&line);
        Self { process: Process(child), address: url["ws://".len()..].to_owned(), said }
    }

    pub fn has_said(&self, words: &str) -> bool {
        self.said.lock().unwrap().contains(words)
    }

    pub fn get(&self, path: &str, headers: &str) -> (u16, String) {
        get(&self.address, path, headers)
    }

    pub fn zones(&self) -> Vec<u64> {
        let health: Value =
            serde_json::from_str(self.get("/health", "").1.split("\r\n\r\n").nth(1).unwrap()).unwrap();
        health["zones"].as_array().unwrap().iter().map(|zone| zone.as_u64().unwrap()).collect()
    }

    #[track_caller]
    pub fn stop(mut self) {
        self.process.signal("TERM");
        assert!(self.process.0.wait().unwrap().success());
    }
}

/// The status, and all of the response.
pub fn get(address: &str, path: &str, headers: &str) -> (u16, String) {
    let (mut socket, mut response) = (TcpStream::connect(address).unwrap(), String::new());
    let host = if headers.contains("Host:") { String::new() } else { format!("Host: {address}\r\n") };
    socket
        .write_all(format!("GET {path} HTTP/1.1\r\n{host}Connection: close\r\n{headers}\r\n").as_bytes())
        .unwrap();
    socket.read_to_string(&mut response).unwrap();
    (response[9..12].parse().unwrap(), response)
}

/// One server or a cluster, on loopback and with the configuration that we ship.
pub struct Broker {
    program: PathBuf,
    folder: tempfile::TempDir,
    pub ports: Vec<u16>,
    pub servers: Vec<Option<Process>>,
}

impl Broker {
    pub fn start(count: usize, more: &str) -> Option<Self> {
        let Some(program) = std::env::var_os("NATS_SERVER") else {
            _ = writeln!(std::io::stderr(), "skipped: NATS_SERVER names no nats-server");
            return None;
        };
        let listeners: Vec<TcpListener> =
            (0..count * 2).map(|_| TcpListener::bind("127.0.0.1:0").unwrap()).collect();
        let mut ports: Vec<u16> =
            listeners.into_iter().map(|listener| listener.local_addr().unwrap().port()).collect();
        let (routes, folder) = (ports.split_off(count), tempfile::tempdir().unwrap());
        let shipped =
            std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/nats.conf")).unwrap();
        let urls: Vec<String> = routes.iter().map(|port| format!("\"nats://127.0.0.1:{port}\"")).collect();
        for (index, route) in routes.iter().enumerate() {
            let cluster = format!(
                "cluster {{ name: test, listen: \"127.0.0.1:{route}\", routes: [{}] }}",
                urls.join(", ")
            );
            let config = format!(
                "{shipped}\nserver_name: s{index}\n{}\n{more}\n",
                if count > 1 { &cluster } else { "" }
            );
            std::fs::create_dir(folder.path().join(index.to_string())).unwrap();
            std::fs::write(folder.path().join(format!("{index}/nats.conf")), config).unwrap();
        }
        let mut broker = Self { program: program.into(), folder, ports, servers: Vec::new() };
        broker.servers = (0..count).map(|index| Some(broker.launch(index))).collect();
        Some(broker)
    }

    pub fn launch(&self, index: usize) -> Process {
        let (mut command, port) = (Command::new(&self.program), self.ports[index]);
        command.current_dir(self.folder.path().join(index.to_string())).args([
            "-c",
            "nats.conf",
            "-p",
            &port.to_string(),
        ]);
        let process = Process(command.stderr(Stdio::null()).spawn().unwrap());
        eventually("nats-server listens", || TcpStream::connect(("127.0.0.1", port)).is_ok());
        process
    }

    pub fn urls(&self) -> String {
        self.ports.iter().map(|port| format!("nats://127.0.0.1:{port}")).collect::<Vec<_>>().join(",")
    }
}
