use std::hint::black_box;
unsafe extern "C" {
    fn kill(pid: i32, signal: i32) -> i32;
}
fn deep(n: i64) -> i64 {
    if n == 0 { 0 } else { black_box(deep(black_box(n - 1))) + 1 }
}
fn act(what: &str, target: &str) -> bool {
    match what {
        "read" => std::fs::read(target).is_ok(),
        "list" => std::fs::read_dir(target).is_ok(),
        "write" => std::fs::write(target, "x").is_ok(),
        "connect" => std::net::TcpStream::connect(format!("127.0.0.1:{target}")).is_ok(),
        "spawn" => std::process::Command::new(target).status().is_ok(),
        "signal" => unsafe { kill(target.parse().unwrap(), 15) == 0 },
        "environment" => std::env::var(target).is_ok(),
        "echo" => target == "é€",
        "recurse" => deep(target.parse().unwrap()) > 0,
        "thread" => std::thread::spawn(|| deep(100_000) > 0).join().unwrap(),
        "fill" => black_box(vec![1u8; target.parse::<usize>().unwrap() << 20]).len() > 0,
        "churn" => (0..1000).all(|_| black_box(vec![1u8; 1 << 20]).len() > 0),
        "spin" => loop {},
        "sleep" => std::thread::sleep(std::time::Duration::from_secs(60)) == (),
        "flood" => (0..10_000_000).all(|_| println!("{target}") == ()),
        "exit" => std::process::exit(3),
        _ => panic!("on purpose"), // crash
    }
}
fn main() {
    let line = std::fs::read_to_string("/dev/stdin").unwrap();
    let (what, target) = line.trim_end().split_once(' ').unwrap();
    println!("{}", if act(what, target) { "yes" } else { "no" });
}
