//! The launcher process: it takes jobs from the socket on its standard input until that closes.
//! It has one thread, so its children may allocate between `fork` and `exec`.

use std::fs::File;
use std::io::{self, IoSliceMut, Read, Write};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::process::ExitCode;

use rustix::net::{RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, recvmsg};
use serde::Serialize;

use super::child::Spawner;
use super::monitor::{self, ExitAlarm};
use super::protocol::{Job, LAUNCHER_ARGUMENT, Outcome, Protections, STREAMS};

/// Serves as a launcher if the command line asks for one.
pub fn run_if_launcher() -> Option<ExitCode> {
    let mut arguments = std::env::args_os().skip(1);
    arguments.next().filter(|first| first == LAUNCHER_ARGUMENT)?;
    let (layers, probe) = serde_json::from_str(arguments.next()?.to_str()?).ok()?;
    Some(if serve(layers, probe).is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn serve(layers: Protections, probe: bool) -> io::Result<()> {
    let mut spawner = Spawner::new(layers)?;
    let mut socket = UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?);
    let alarm = ExitAlarm::install()?;
    if probe {
        reply(&mut socket, &spawner.keep_working_layers())?;
    }
    while let Some((job, streams)) = next_job(&mut socket)? {
        let outcome: Outcome = match spawner.spawn(&job, &streams) {
            Ok(pid) => Ok(monitor::watch(pid, &job, &streams, &socket, &alarm)?),
            Err(cause) => Err(cause.to_string()),
        };
        drop(streams);
        reply(&mut socket, &outcome)?;
    }
    Ok(())
}

fn reply(socket: &mut UnixStream, message: &impl Serialize) -> io::Result<()> {
    socket.write_all((serde_json::to_string(message)? + "\n").as_bytes())
}

fn next_job(socket: &mut UnixStream) -> io::Result<Option<(Job, [File; STREAMS])>> {
    let mut chunk = [0; 4096];
    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(STREAMS))];
    let mut attached = RecvAncillaryBuffer::new(&mut space);
    let mut received = rustix::io::retry_on_intr(|| {
        recvmsg(&*socket, &mut [IoSliceMut::new(&mut chunk)], &mut attached, RecvFlags::empty())
    })?
    .bytes;
    let mut descriptors: Vec<OwnedFd> = Vec::new();
    for message in attached.drain() {
        if let RecvAncillaryMessage::ScmRights(rights) = message {
            descriptors.extend(rights);
        }
    }
    let mut line = Vec::new();
    while received > 0 {
        line.extend(&chunk[..received]);
        if line.ends_with(b"\n") {
            let streams = <[OwnedFd; STREAMS]>::try_from(descriptors)
                .map_err(|_| io::ErrorKind::InvalidData)?;
            return Ok(Some((serde_json::from_slice(&line)?, streams.map(File::from))));
        }
        received = socket.read(&mut chunk)?;
    }
    Ok(None)
}
