//! `judge` in a real pseudo-terminal.

use std::fs::File;
use std::io::{Read, Write};
use std::os::unix::process::CommandExt;
use std::process::Child;
use std::sync::{Arc, Mutex};

use rustix::fs::{Mode, OFlags};
use rustix::pty::{self, OpenptFlags};
use rustix::termios::{self, LocalModes, Winsize};

use crate::harness::*;

pub struct Terminal {
    pub child: Child,
    keyboard: File,
    device: File,
    shown: Arc<Mutex<Vec<u8>>>,
    /// How much of what was shown has been matched.
    seen: usize,
}

impl Terminal {
    pub fn start(kit: &Kit, arguments: &[&str]) -> Self {
        let keyboard = File::from(pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap());
        rustix::io::fcntl_setfd(&keyboard, rustix::io::FdFlags::CLOEXEC).unwrap();
        pty::grantpt(&keyboard).and_then(|()| pty::unlockpt(&keyboard)).unwrap();
        let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
        let device = File::from(
            rustix::fs::open(pty::ptsname(&keyboard, Vec::new()).unwrap(), flags, Mode::empty())
                .unwrap(),
        );
        termios::tcsetwinsize(
            &device,
            Winsize { ws_row: 20, ws_col: 100, ws_xpixel: 0, ws_ypixel: 0 },
        )
        .unwrap();
        let [stdin, stdout, stderr] = [(); 3].map(|()| device.try_clone().unwrap());
        let mut command = kit.command(arguments);
        command
            .env("TERM", "xterm")
            .env("NO_COLOR", "1")
            .stdin(stdin)
            .stdout(stdout)
            .stderr(stderr);
        // SAFETY: `setsid` is one system call. It parts `judge` from the terminal that runs the tests.
        unsafe { command.pre_exec(|| Ok(rustix::process::setsid().map(drop)?)) };
        let (shown, mut screen) = (Arc::new(Mutex::new(Vec::new())), keyboard.try_clone().unwrap());
        let all = shown.clone();
        std::thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(length @ 1..) = screen.read(&mut bytes) {
                all.lock().unwrap().extend(&bytes[..length]);
            }
        });
        Self { child: command.spawn().unwrap(), keyboard, device, shown, seen: 0 }
    }

    /// Waits for `text`, and gives what was shown between the last match and this one.
    #[track_caller]
    pub fn expect(&mut self, text: &str) -> String {
        let before = eventually(text, || {
            let shown =
                String::from_utf8_lossy(&self.shown.lock().unwrap()[self.seen..]).into_owned();
            Some(shown.split_once(text)?.0.to_owned())
        });
        self.seen += before.len() + text.len();
        before
    }

    pub fn press(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    pub fn is_raw(&self) -> bool {
        !termios::tcgetattr(&self.device)
            .unwrap()
            .local_modes
            .contains(LocalModes::ICANON | LocalModes::ECHO | LocalModes::ISIG)
    }

    pub fn finish(&mut self) -> Option<i32> {
        eventually("judge ends", || self.child.try_wait().unwrap()).code()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
        if std::thread::panicking() {
            eprintln!(
                "{}",
                String::from_utf8_lossy(&self.shown.lock().unwrap()).replace('\x1b', "␛")
            );
        }
    }
}
