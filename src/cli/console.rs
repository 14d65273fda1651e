//! The terminal, for the commands that talk with a person.

use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use crate::error::{Context, Result};
use crate::report::{MOST_WIDTH, Page};

/// The columns and rows of the terminal that output goes to, if it goes to one.
pub fn size() -> Option<(usize, usize)> {
    let is_smart =
        io::stdout().is_terminal() && std::env::var_os("TERM").is_some_and(|term| term != "dumb");
    let size = is_smart
        .then(|| crossterm::terminal::window_size().ok().filter(|size| size.columns > 0))?;
    Some(size.map_or((80, 24), |size| (size.columns.into(), size.rows.into())))
}

/// Whether a person can both see the output and press keys.
pub fn is_interactive() -> bool {
    size().is_some() && io::stdin().is_terminal()
}

/// A page as wide as the terminal. `COLUMNS` gives the width when output goes to a file or a pipe.
pub fn page() -> Page {
    let given = || std::env::var("COLUMNS").ok()?.parse().ok().filter(|columns| *columns > 0);
    Page::new(size().map(|(columns, _)| columns).or_else(given).unwrap_or(MOST_WIDTH))
}

/// The page's text, in colour if standard output should have colour.
pub(super) fn styled(page: &Page) -> String {
    let has_colour = anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never;
    if has_colour { page.ansi() } else { page.plain() }
}

/// Writes exactly these characters. A closed pipe is not an error.
pub fn print(text: &str) -> Result<()> {
    let mut out = io::stdout().lock();
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
            Err(cause).doing("write the output")
        }
        _ => Ok(()),
    }
}

pub(super) fn aside(text: &str) {
    let _ = io::stderr().write_all(text.as_bytes());
}

/// The next line of standard input, unless it has ended.
pub fn ask(prompt: &str) -> Option<String> {
    aside(prompt);
    let mut line = Vec::new();
    let length = io::stdin().lock().take(1000).read_until(b'\n', &mut line).unwrap_or(0);
    if length == 0 || !io::stdin().is_terminal() {
        aside("\n");
    }
    (length > 0)
        .then(|| String::from_utf8_lossy(&line).trim().trim_start_matches('\u{feff}').to_owned())
}

/// Shows a long text through `$PAGER` or `less`, and says whether it did.
pub(super) fn page_through(page: &Page) -> bool {
    let pager = std::env::var("PAGER").unwrap_or("less".to_owned());
    if pager.trim().is_empty() || size().is_none_or(|(_, rows)| page.lines().len() < rows) {
        return false;
    }
    // Ctrl-C is for the pager. If it ended `judge`, the pager and the shell would both read keys.
    for signal in [signal_hook::consts::SIGINT, signal_hook::consts::SIGQUIT] {
        let _ = signal_hook::flag::register(signal, Default::default());
    }
    let run = || {
        // -R keeps the colours, and -X leaves the last screenful behind.
        let options = format!("{} -RX", std::env::var("LESS").unwrap_or_default());
        let mut command = Command::new("sh");
        command.args(["-c", &pager]).env("LESS", options);
        let mut child = command.stdin(Stdio::piped()).stderr(Stdio::null()).spawn().ok()?;
        // The reader may quit before the end.
        let _ = child.stdin.take()?.write_all(styled(page).as_bytes());
        child.wait().ok()
    };
    run().is_some_and(|status| !matches!(status.code(), Some(126 | 127)))
}

pub(super) fn is_writable(dir: &Path) -> bool {
    rustix::fs::access(dir, rustix::fs::Access::WRITE_OK).is_ok()
}
