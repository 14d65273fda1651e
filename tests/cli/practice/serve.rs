//! The server's guards, over a real socket. The pages are tested in a browser.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};

use serde_json::Value;

use super::*;

const JSON: &str = "Content-Type: application/json\r\n";

struct Server {
    child: Child,
    host: String,
}

impl Server {
    fn start(kit: &Kit) -> Self {
        let mut child = kit
            .command(&["serve", "--port", "0"])
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let first = BufReader::new(child.stdout.take().unwrap()).lines().next();
        let mut server = Self { child, host: String::new() };
        server.host = format!(
            "127.0.0.1:{}",
            first.unwrap().unwrap().strip_prefix("http://127.0.0.1:").unwrap()
        );
        server
    }

    /// The status, and the whole of the response.
    fn send(&self, request: &str, headers: &str, body: &str) -> (u16, String) {
        let host = if headers.contains("Host:") {
            String::new()
        } else {
            format!("Host: {}\r\n", self.host)
        };
        let mut socket = TcpStream::connect(&self.host).unwrap();
        let head = format!(
            "{request} HTTP/1.1\r\n{host}{headers}Connection: close\r\nContent-Length: {}",
            body.len()
        );
        // A refusal may close the connection before all of the body is read.
        let _ = socket.write_all(format!("{head}\r\n\r\n{body}").as_bytes());
        let mut response = String::new();
        let _ = socket.read_to_string(&mut response);
        (response[9..12].parse().unwrap(), response)
    }

    fn post(&self, path: &str, body: &str) -> Value {
        let (_, response) = self.send(&format!("POST /api/problems/{path}"), JSON, body);
        serde_json::from_str(response.split_once("\r\n\r\n").unwrap().1).unwrap()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[test]
fn a_solution_that_is_not_utf8_is_named_on_the_site() {
    let kit = Kit::doubling("");
    kit.write("solutions/p.rs", [DOUBLES.as_bytes(), b"// \xe9"].concat());
    let result = Server::start(&kit).post("p/check", "{}");
    assert_eq!(result["warnings"][0]["file"], "solutions/p.rs", "{result}");
}

#[test]
fn the_site_serves_a_statements_files_and_no_others() {
    let kit = Kit::doubling("handout = ['data']");
    let statement =
        "![A \"plot\"](<figures/a b.svg>) [answer](reference.rs) <img src='figures/c.svg'>";
    kit.write("problems/p/statement.md", statement).write("problems/p/reference.rs", DOUBLES);
    for name in ["figures/a b.svg", "figures/c.svg", "figures/unused.svg", "data/page.html"] {
        kit.write(&format!("problems/p/{name}"), "<svg/>");
    }
    let server = Server::start(&kit);
    let get = |path: &str| server.send(&format!("GET /api/problems/p{path}"), "", "");
    let page: Value = serde_json::from_str(get("").1.split_once("\r\n\r\n").unwrap().1).unwrap();
    let html = page["statement_html"].as_str().unwrap();
    for markup in [
        r#"<img src="/api/problems/p/files/figures/a%20b.svg" alt="A &quot;plot&quot;""#,
        r#"<img src="/api/problems/p/files/figures/c.svg""#,
        r#"<a href="/api/problems/p/files/data/page.html">"#,
    ] {
        assert!(html.contains(markup) && !html.contains("reference"), "{html}");
    }
    let (_, picture) = get("/files/figures/a%20b.svg");
    assert!(
        ["image/svg+xml", "sandbox", "<svg/>"].iter().all(|part| picture.contains(part)),
        "{picture}"
    );
    assert!(get("/files/data/page.html").1.contains("content-disposition: attachment"));
    for name in [
        "reference.rs",
        "figures/unused.svg",
        "data/../reference.rs",
        "..%2F..%2Fcases/p/main.toml",
    ] {
        assert_eq!(get(&format!("/files/{name}")).0, 404, "{name}");
    }
}

#[test]
fn a_save_of_any_file_in_a_folder_changes_its_fingerprint() {
    let kit = Kit::doubling("");
    kit.write("solutions/p/src/lib.rs", "mod a;");
    let server = Server::start(&kit);
    let after = |file: &str, text: &str| {
        kit.write(&format!("solutions/p/{file}"), text);
        let (_, response) = server.send("GET /api/problems/p/fingerprint", "", "");
        response.split_once("\r\n\r\n").unwrap().1.to_owned()
    };
    let first = after("src/a/mod.rs", "// 1");
    assert_eq!(first, after("target/debug/out.rs", ""));
    assert_ne!(first, after("src/a/mod.rs", "// 2"));
}

#[test]
fn another_site_can_neither_read_the_kit_nor_start_anything() {
    let kit = classroom();
    let server = Server::start(&kit);
    let foreign = [
        "Host: judge.example\r\n",
        "Host: 127.0.0.1.judge.example\r\n",
        "Host: localhost:80@judge.example\r\n",
        "Origin: http://judge.example\r\n",
        "Origin: null\r\n",
        "Origin: http://127.0.0.1:1\r\n",
        "Sec-Fetch-Site: cross-site\r\n",
        "Sec-Fetch-Site: same-site\r\nSec-Fetch-Dest: document\r\n",
    ];
    for header in foreign {
        for request in
            ["GET /api/problems/p", "POST /api/problems/p/start", "POST /api/problems/p/check"]
        {
            assert_eq!(server.send(request, &format!("{header}{JSON}"), "{}").0, 403, "{header}");
        }
    }
    assert_eq!(
        server.send("POST /api/problems/p/start", "Content-Type: text/plain\r\n", "{}").0,
        403
    );
    assert_eq!(server.send("GET /api/problems/p/start", "", "").0, 405);
    assert!(!kit.path("solutions").exists());
    let (status, page) = server.send(
        "GET /problems/p",
        "Sec-Fetch-Site: cross-site\r\nSec-Fetch-Dest: document\r\n",
        "",
    );
    assert!(status == 200 && page.contains("default-src 'none'"), "{page}");
    let own = format!("Origin: http://{}\r\nSec-Fetch-Site: same-origin\r\n{JSON}", server.host);
    assert_eq!(server.send("POST /api/problems/p/start", &own, "{}").0, 200);
    assert!(kit.path("solutions/p.rs").exists());
}

#[test]
fn no_file_is_served_by_its_path_and_requests_are_bounded() {
    let kit = classroom();
    let server = Server::start(&kit);
    let paths = [
        "/cases/p/main.toml",
        "/assets/../cases/p/main.toml",
        "/assets/..%2F..%2Fmod.rs",
        "/api/problems/..%2Fproblems%2Fp",
        "/api/problems/%2E",
    ];
    for path in paths {
        assert_eq!(server.send(&format!("GET {path}"), "", "").0, 404, "{path}");
    }
    assert_eq!(server.send("POST /api/problems/p/trace", JSON, &" ".repeat(270_000)).0, 413);
    assert_eq!(server.send("POST /api/problems/p/trace", JSON, "{").0, 400);
    let invalid = &server.post("p/trace", r#"{"values": ["-1"]}"#)["invalid"][0];
    assert!(
        invalid["field"] == "x" && invalid["message"].as_str().unwrap().contains("from 0 to 10000")
    );
    let port = server.host.rsplit(':').next().unwrap();
    kit.run(&format!("serve --port {port}")).exits(3).says(&format!("port {port} is in use"));
}

#[test]
fn nothing_of_a_hidden_case_is_served() {
    let kit = classroom();
    let hidden = |expected| {
        format!(
            "hidden = true\n[[case]]\nname = 'x8642'\ninput = {{ x = 8642 }}\nexpected = {expected}"
        )
    };
    kit.write("cases/p/secret.toml", hidden("17284"));
    kit.solve("fn double(x: i32) -> i32 { print!(\"x{x}\"); 2 * x.min(9) }");
    let server = Server::start(&kit);
    let mut result = server.post("p/check", "{}");
    result["fingerprint"].take();
    assert_eq!((&result["verdict"], &result["cases"][3]["verdict"]), (&"WA".into(), &"WA".into()));
    let mut served = result.to_string();
    let by_id = server.post("p/replay", r#"{"case": "secret/1"}"#);
    assert!(by_id["steps"].is_null(), "{by_id}");
    for answer in [by_id, server.post("p/replay", "{}"), server.post("p/explain", "{}")] {
        served += &answer.to_string();
    }
    for broken in ["1", "'17284'"] {
        kit.write("cases/p/secret.toml", hidden(broken));
        let errors = server.post("p/check", "{}").to_string();
        assert!(errors.contains("cases/p/secret.toml"), "{errors}");
        served += &errors;
    }
    assert!(!served.contains("8642") && !served.contains("17284"), "{served}");
}

#[test]
fn markup_in_a_lesson_or_a_print_is_served_as_text() {
    let kit = classroom();
    let lesson = "<script>a</script>\n\nb <img src=x> [c](javascript:d) ![e](https://example.com/\"f) `<g>`\n\n```rust\n\"<h>\"\n```\n";
    kit.write("problems/p/lesson.md", lesson)
        .solve("fn double(x: i32) -> i32 { print!(\"<img>\\x1b[31m\"); x }");
    let server = Server::start(&kit);
    assert_eq!(
        server.post("p/lesson", "{}")["blocks"][0]["html"],
        "<p>&lt;script&gt;a&lt;/script&gt;\n</p>\n<p>b &lt;img src=x&gt; c <a rel=\"noreferrer\" href=\"https://example.com/&quot;f\">e</a> \
        <code>&lt;g&gt;</code></p>\n<pre><code><span class=\"literal\">&quot;&lt;h&gt;&quot;</span></code></pre>"
    );
    assert!(
        server.post("p/check", "{}")["report_html"]
            .as_str()
            .unwrap()
            .contains("&lt;img&gt;\\u{1b}[31m")
    );
}

#[test]
fn the_map_marks_just_the_squares_that_differ() {
    let kit = Kit::bundled(KNIGHT);
    kit.write(
        "solutions/minimum_knight_moves.rs",
        kit.read(&format!("problems/{KNIGHT}/pitfalls/prune_at_zero.rs")),
    );
    let server = Server::start(&kit);
    let map = server.post(&format!("{KNIGHT}/map"), r#"{"centre": [0, 0], "radius": 3}"#);
    let squares = map["squares"].as_array().unwrap();
    let wrong = squares.iter().filter(|square| square["verdict"] != "AC");
    let wrong: Vec<String> = wrong
        .map(|square| format!("{}={}", square["at"], square["actual"].as_str().unwrap()))
        .collect();
    assert_eq!(
        (squares.len(), wrong.join(" ")),
        (49, "[-1,-1]=4 [-1,1]=4 [1,-1]=4 [1,1]=4".to_owned())
    );
    let edge = server.post(&format!("{KNIGHT}/map"), r#"{"centre": [9000, 0], "radius": 1}"#);
    assert_eq!(edge["squares"].as_array().unwrap().len(), 4);
}
