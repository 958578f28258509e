//! The `serve` command.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};

use crate::common::Sandbox;

#[test]
fn it_prints_the_port_that_it_got_and_answers_there() {
    let sandbox = Sandbox::new();
    let mut server = sandbox.command(&["serve", "--port", "0"]).spawn().unwrap();
    let (mut line, mut answer) = (String::new(), String::new());
    let asked = BufReader::new(server.stdout.take().unwrap()).read_line(&mut line).and_then(|_| {
        let address = line.trim_start_matches("The page is at http://").trim_end_matches("/\n");
        let mut stream = TcpStream::connect(address)?;
        write!(stream, "GET / HTTP/1.0\r\nHost: {address}\r\n\r\n")?;
        stream.read_to_string(&mut answer)
    });
    server.kill().unwrap();
    server.wait().unwrap();
    asked.unwrap();
    assert!(line.contains("//127.0.0.1:"), "{line}");
    assert!(answer.contains("<title>killer-batch</title>"), "{answer}");
}

#[test]
fn a_port_in_use_is_an_error_with_a_cure() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port().to_string();
    Sandbox::new().run(&["serve", "--port", &port]).exits(2).says("--port");
}
