//! The routes and guards, through real connections to a server on loopback.

use std::io::{Cursor, Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::sync::LazyLock;
use std::thread;

use serde_json::{Value, json};

use super::{Access, serve};
use crate::render::Figure;
use crate::web::api::wire::WirePuzzle;
use crate::{Grid, Puzzle};

struct Client(SocketAddr);

struct Answer {
    status: u16,
    head: String,
    body: Vec<u8>,
}

impl Client {
    fn of_new_server(access: Access) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = listener.local_addr().unwrap();
        thread::spawn(|| serve(listener, access));
        Self(address)
    }

    /// Sends the head of a request; a `Host` among `headers` replaces the usual one.
    fn open(&self, line: &str, headers: &[&str]) -> TcpStream {
        let host = format!("Host: {}", self.0);
        let usual = (!headers.iter().any(|header| header.starts_with("Host"))).then_some(&*host);
        let headers: String =
            headers.iter().chain(&usual).flat_map(|line| [line, "\r\n"]).collect();
        let mut stream = TcpStream::connect(self.0).unwrap();
        let head = format!("{line} HTTP/1.1\r\nConnection: close\r\n{headers}\r\n");
        stream.write_all(head.as_bytes()).unwrap();
        stream
    }

    fn get(&self, path: &str, headers: &[&str]) -> Answer {
        Answer::read(self.open(&format!("GET {path}"), headers))
    }

    fn post(&self, route: &str, body: impl AsRef<[u8]>) -> Answer {
        let length = format!("Content-Length: {}", body.as_ref().len());
        let mut stream = self.open(&format!("POST /api/{route}"), &[&length]);
        stream.write_all(body.as_ref()).unwrap();
        Answer::read(stream)
    }

    fn ask(&self, route: &str, puzzle: &Value) -> Value {
        self.post(route, json!({ "puzzle": puzzle }).to_string()).json()
    }
}

impl Answer {
    fn read(mut stream: TcpStream) -> Self {
        let mut bytes = Vec::new();
        stream.read_to_end(&mut bytes).unwrap();
        let body =
            bytes.split_off(bytes.windows(4).position(|end| end == b"\r\n\r\n").unwrap() + 4);
        let head = String::from_utf8(bytes).unwrap();
        Self { status: head[9..12].parse().unwrap(), head, body }
    }

    fn json(&self) -> Value {
        serde_json::from_slice(&self.body).unwrap()
    }

    #[track_caller]
    fn is_refused(&self, status: u16, code: &str, words: &str) {
        let error = &self.json()["error"];
        assert_eq!((self.status, &error["code"]), (status, &json!(code)), "{error}");
        assert!(error["message"].as_str().unwrap().contains(words), "{error}");
    }
}

static LOCAL: LazyLock<Client> = LazyLock::new(|| Client::of_new_server(Access::Local));

static KILLER: LazyLock<Value> = LazyLock::new(|| {
    LOCAL.post("generate", r#"{"seed": 1, "grade": "easy"}"#).json()["puzzle"].take()
});

fn puzzle_of(json: &Value) -> Puzzle {
    serde_json::from_value::<WirePuzzle>(json.clone())
        .unwrap()
        .into_draft()
        .unwrap()
        .validate()
        .unwrap()
}

#[test]
fn the_page_may_load_only_from_its_own_host() {
    let page = LOCAL.get("/", &[]);
    assert!(page.body.starts_with(b"<!doctype html>"));
    assert!(page.head.contains("content-security-policy: default-src 'self';"), "{}", page.head);
    assert!(LOCAL.get("/main.js", &[]).head.contains("content-type: text/javascript"));
    LOCAL.get("/../Cargo.toml", &[]).is_refused(404, "not_found", "nothing");
    LOCAL.get("/api/nothing", &[]).is_refused(404, "not_found", "nothing");
    LOCAL.get("/api/check", &[]).is_refused(405, "wrong_method", "method");
}

#[test]
fn other_hosts_and_origins_are_refused() {
    let status = |headers: &[&str]| LOCAL.get("/api/combos", headers).status;
    for host in ["localhost:9", "LOCALHOST", "[::1]:9", "127.0.0.1"] {
        assert_eq!(status(&[&format!("Host: {host}"), &format!("Origin: http://{host}")]), 200);
    }
    for host in ["site.example", "localhost.example", "127.0.0.1.example", "192.0.2.1", ""] {
        assert_eq!(status(&[&format!("Host: {host}")]), 403, "{host}");
    }
    for origin in ["http://site.example", "null", "http://127.0.0.1:9", "http://é"] {
        assert_eq!(status(&[&format!("Origin: {origin}")]), 403, "{origin}");
    }
}

#[test]
fn with_a_token_every_request_needs_it() {
    let Ok(Access::Token(token)) = Access::random_token() else { panic!("no token") };
    let client = Client::of_new_server(Access::Token(token.clone()));
    for path in ["/", "/main.js", "/?token=", &format!("/?token={}", &token[..21])] {
        let answer = client.get(path, &[]);
        assert!(answer.status == 401 && !answer.head.contains(&token), "{path}");
    }
    client.get("/api/combos", &[]).is_refused(401, "no_token", "scan the code");

    let page = client.get(&format!("/?token={token}"), &["Host: 192.0.2.1:8045"]);
    let cookie = page.head.split("set-cookie: ").nth(1).unwrap().split(';').next().unwrap();
    let cookie = format!("Cookie: other=1; {cookie}");
    assert_eq!(client.get("/api/combos", &[&cookie]).status, 200);
    assert_eq!(client.get("/api/combos", &[&format!("Authorization: Bearer {token}")]).status, 200);
    assert_eq!(client.get("/api/combos", &[&cookie, "Host: site.example"]).status, 403);
    assert_eq!(client.get("/api/combos", &[&cookie, "Origin: http://site.example"]).status, 403);
}

#[test]
fn a_verdict_gives_no_digit_away_and_a_hint_agrees_with_the_solution() {
    let verdict = json!({ "status": "unique", "message": "", "differing": [], "grade": "easy" });
    assert_eq!(LOCAL.ask("check", &KILLER), verdict);
    let solution: Grid = LOCAL.ask("solve", &KILLER)["solution"].as_str().unwrap().parse().unwrap();
    assert!(puzzle_of(&KILLER).is_solved_by(&solution));
    let placement = &LOCAL.ask("hint", &KILLER)["placement"];
    let cell = placement["cell"].as_str().unwrap().parse().unwrap();
    assert_eq!(placement["digit"], json!(solution.get(cell)));
}

#[test]
fn flawed_puzzles_get_their_verdict_and_cure() {
    let open = LOCAL.ask("check", &json!({}));
    assert_eq!(open["status"], "multiple");
    assert!(open["differing"].as_array().unwrap().len() >= 4);

    let mut mistyped = KILLER.clone();
    mistyped["cages"][3]["sum"] = json!(46);
    assert_eq!(LOCAL.ask("check", &mistyped)["status"], "invalid");
    assert_eq!(LOCAL.ask("diagnose", &mistyped)["fixes"][0]["puzzle"], *KILLER);

    let clash = LOCAL.ask("solve", &json!({ "givens": format!("{:.<81}", "55") }));
    assert_eq!(clash["status"], "unsolvable");
    assert_eq!(clash["message"], "two 5s in row 1: r1c1 and r1c2");
}

#[test]
fn malformed_requests_are_explained() {
    for (body, words) in [
        ("", "EOF"),
        ("{}", "missing field `puzzle`"),
        (r#"{"puzzle": {"givens": "123"}}"#, "3 cells"),
        (r#"{"puzzle": {"diagonal": true}}"#, "unknown field `diagonal`"),
        (r#"{"puzzle": {"cages": [{"sum": -1, "cells": []}]}}"#, "-1"),
        (r#"{"puzzle": {"cages": [{"sum": 3, "cells": ["r0c1"]}]}}"#, "not a cell"),
        (r#"{"puzzle": {"cages": [{"sum": 3, "cells": ["r1c1", "r1c1"]}]}}"#, "twice"),
    ] {
        LOCAL.post("check", body).is_refused(400, "bad_request", words);
    }
    LOCAL.post("scan?corners=0,0,1,NaN,1,1,0,1", "").is_refused(400, "bad_request", "eight");
    LOCAL.post("scan", "not a picture").is_refused(415, "unsupported_picture", "JPEG");
    LOCAL.post("read", "").is_refused(422, "unusable", "the input is empty");
}

#[test]
fn what_is_exported_reads_back() {
    let export = |format: &str| {
        LOCAL.post(
            "export",
            json!({ "puzzle": *KILLER, "format": format, "title": "=1" }).to_string(),
        )
    };
    for format in ["csv", "jsonl", "jsudoku", "iss", "solo", "fpuzzles", "sudokupad"] {
        let read = LOCAL.post("read", export(format).body).json();
        assert_eq!(read["puzzles"][0]["puzzle"], *KILLER, "{format}");
    }
    assert_eq!(LOCAL.post("read", export("csv").body).json()["puzzles"][0]["label"], "=1");
    for (format, start) in [("svg", &b"<svg"[..]), ("png", b"\x89PNG"), ("pdf", b"%PDF")] {
        assert!(export(format).body.starts_with(start), "{format}");
    }
    export("lines").is_refused(422, "unusable", "cannot hold cages");
}

#[test]
fn a_title_that_the_font_cannot_show_is_refused_on_request() {
    let export = |format: &str, title: &str, exact: bool| {
        let order =
            json!({ "puzzle": *KILLER, "format": format, "title": title, "exact_title": exact });
        LOCAL.post("export", order.to_string())
    };
    export("pdf", "数独", true).is_refused(422, "undrawable_title", "font");
    export("png", "סודוקו", true).is_refused(422, "undrawable_title", "font");
    for (format, title, exact) in
        [("pdf", "Ωé Ж", true), ("svg", "数独", true), ("pdf", "数独", false)]
    {
        assert_eq!(export(format, title, exact).status, 200, "{format} {title}");
    }
}

#[test]
fn a_variant_is_read() {
    let read = LOCAL.post("read", "cages\ndiagonals;3:r1c1 r1c2").json();
    assert_eq!(read["puzzles"][0]["puzzle"]["variant"], "diagonals");
}

#[test]
fn a_long_file_is_cut_short_and_says_so() {
    let read = LOCAL.post("read", format!("{:.<81}\n", "1").repeat(300)).json();
    assert_eq!((read["puzzles"].as_array().unwrap().len(), &read["more"]), (200, &json!(true)));
    let rest = LOCAL.post("read?skip=200", format!("{:.<81}\n", "1").repeat(300)).json();
    assert_eq!((rest["puzzles"].as_array().unwrap().len(), &rest["more"]), (100, &json!(false)));
    assert_eq!(rest["puzzles"][0]["id"], "201");
}

#[test]
fn a_drawn_puzzle_is_scanned() {
    let scan = LOCAL.post("scan", Figure::new(&puzzle_of(&KILLER)).to_png()).json();
    assert_eq!(scan["puzzle"], *KILLER);
    assert!(scan["picture"].as_str().unwrap().starts_with("data:image/jpeg;base64,"));
}

#[test]
fn uploads_are_limited_in_bytes_and_pixels() {
    for (route, length) in [("scan", 26 << 20), ("read", 26 << 20), ("check", 65 << 10)] {
        let stream =
            LOCAL.open(&format!("POST /api/{route}"), &[&format!("Content-Length: {length}")]);
        Answer::read(stream).is_refused(413, "too_large", "over");
    }
    let mut unannounced = LOCAL.open("POST /api/check", &["Transfer-Encoding: chunked"]);
    write!(unannounced, "10001\r\n{}", " ".repeat(0x10001)).unwrap();
    Answer::read(unannounced).is_refused(413, "too_large", "over 64 kB");

    // A small JPEG whose frame header claims 8,000 by 8,000 pixels.
    let mut jpeg = Vec::new();
    image::GrayImage::new(8, 8)
        .write_to(&mut Cursor::new(&mut jpeg), image::ImageFormat::Jpeg)
        .unwrap();
    let frame = jpeg.windows(2).position(|marker| marker == [0xff, 0xc0]).unwrap();
    jpeg[frame + 5..frame + 9].copy_from_slice(&[0x1f, 0x40, 0x1f, 0x40]);
    LOCAL.post("scan", jpeg).is_refused(413, "too_large", "pixels");
}

#[test]
fn fifty_requests_are_answered_while_fifty_others_stall() {
    let (client, killer) = (Client::of_new_server(Access::Local), &*KILLER);
    let _stalled: Vec<TcpStream> = (0..50)
        .map(|i| client.open(["POST /api/scan", "POST /api/check"][i % 2], &["Content-Length: 9"]))
        .collect();
    assert_eq!(client.post("read", "cages\n3:r1c1 r1c2").status, 200);
    thread::scope(|scope| {
        for _ in 0..50 {
            scope.spawn(|| assert_eq!(client.ask("solve", killer)["status"], "unique"));
        }
    });
}
