//! The puzzle CSV and 81-character lines, as people save them.

use super::*;
use crate::format::{ReadOptions, Writer};
use crate::testing::puzzle;

const HEADER: &str = "id,givens,cages,label,solution";

#[test]
fn a_killer_csv_reads_the_same_however_it_is_saved() {
    let ((first, solution), (second, _)) = (killer(1), killer(2));
    let (a, b) = (cages_field(&first), cages_field(&second));
    let rows = format!("p1,,{a},,{solution}\np2,,{b},hard,");
    let clean = format!("{HEADER}\n{rows}\n");
    for text in [
        clean.clone(),
        format!("\u{feff}{clean}"),
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        clean.replace(',', "\t"),
        clean.replace(',', " , ").replace(';', " ; "),
        clean.replace(',', ";"),
        clean.replace('\n', ",,\n,,,,\n \n# note\n"),
        clean.to_uppercase(),
        format!("sep=;\nID;Cages\np1;\"{a}\"\np2;\"{b}\""),
        format!("Killer puzzles, week 3\nExported,2024-01-05\n\n{clean}"),
        format!("Cages,Notes,Puzzle ID\n{a},\"x, \"\"y\"\"\nz\",p1\n{b},,p2"),
        format!("Nr;Käfige\n1;\"{a}\"\n2;\"{b}\""),
        format!("cages\n{a}\n{b}"),
        rows,
        format!("{a}\n{b}"),
        format!("{HEADER}\np1,,{a},,\n\u{feff}cages;id\n\"{b}\";p2\n"),
        format!("Part one\n{HEADER}\np1,,{a},,\n\u{feff}Part two\n{HEADER}\np2,,{b},,\n"),
        format!("{HEADER}\np1,,{a},,{HEADER}\np2,,{b},,\n"),
        format!("{HEADER}\np1,NA,\"{}\",,\n#2,,{b}\n", a.replace(';', ";\n")),
    ] {
        assert_reads(text, &[&first, &second]);
    }
}

#[test]
fn a_classic_file_reads_the_same_however_it_is_saved() {
    let ((first, solution), (second, _)) = (classic(1), classic(2));
    let (a, b) = (first.givens().to_string(), second.givens().to_string());
    let (zeros, spaced) = (a.replace('.', "0"), b.replace('.', "0").replace("", " "));
    for text in [
        format!("{a}\n{b}"),
        format!("Hard ones\n2\n\n# note\n  {a}  # one\n\"{b}\"\n"),
        format!("{zeros}:1:{solution}\nab12 {b} 9.0"),
        format!("{solution},{a}\n{spaced}"),
        format!("quizzes,solutions\n{zeros},{solution}\n{b},"),
        format!("Question\tAnswer\n=\"{zeros}\"\t{solution}\n'{b}\t"),
        format!("id,clues,puzzle,difficulty\n1,27,{a},2.2\n2,23,{b},0.0"),
        format!("puzzle,grid\n17,{a}\n18,{b}"),
        format!("#,Rätsel\n1,{a}\n2,{b}"),
        format!("puzzle\n{a}\npuzzle\n{b} remark"),
        format!("{}\n{}", a.replace('.', "_"), b.replace('.', "x")),
    ] {
        assert_reads(text, &[&first, &second]);
    }
}

#[test]
fn a_record_has_its_id_line_label_solution_and_columns() {
    let (puzzle, solution) = classic(1);
    let givens = puzzle.givens();
    let records = read(format!(
        "title\n\nid,puzzle,label,solution,Book\r\n,{givens},\"two\nlines\",{solution},A\nx,{givens},,8.6E+80"
    ));
    let [first, second] = &records[..] else { panic!("{records:?}") };
    assert_eq!((first.id(), first.line, &*first.label), ("1".into(), 4, "two\nlines"));
    assert_eq!((first.solution, first.column("book")), (Some(solution), Some("A".into())));
    assert_eq!(first.extra_columns(), [("Book".into(), "A".into())]);
    assert_eq!((second.id(), second.number, second.line), ("x".into(), 2, 6));
    assert!(second.puzzle.is_ok() && second.solution_fault().unwrap().contains("spreadsheet"));

    let line = &read(format!("ab12 {givens} {solution} 9.0"))[0];
    assert_eq!((line.id(), &*line.label, line.solution), ("ab12".into(), "9.0", Some(solution)));
}

#[test]
fn other_encodings_give_the_same_text() {
    let text = format!("id,givens\ncafé €,{}\n", classic(1).0.givens());
    let wide = |mark: &str, order: fn(u16) -> [u8; 2]| {
        format!("{mark}{text}").encode_utf16().flat_map(order).collect::<Vec<u8>>()
    };
    let windows = encoding_rs::WINDOWS_1252.encode(&text).0.into_owned();
    let id = |bytes: &[u8], encoding| {
        let options = ReadOptions::default().with_encoding(encoding).unwrap();
        let mut records = Records::new("test", io::Cursor::new(bytes.to_vec()), None, options);
        records.next().unwrap().unwrap().id().into_owned()
    };
    for marked in [
        wide("\u{feff}", u16::to_le_bytes),
        wide("\u{feff}", u16::to_be_bytes),
        format!("\u{feff}{text}").into(),
    ] {
        assert_eq!([read(&marked)[0].id().into_owned(), id(&marked, "koi8-r")], ["café €"; 2]);
    }
    for (bytes, encoding, cause) in [
        (wide("", u16::to_le_bytes), "utf-16le", "this is not UTF-8"),
        (windows, "windows-1252", "line 2 is not UTF-8"),
    ] {
        let message = try_read(&bytes, 64).unwrap_err();
        assert!(
            message.contains(cause) && message.ends_with(&format!("--encoding {encoding}")),
            "{message}"
        );
        assert_eq!(id(&bytes, encoding), "café €");
    }
}

#[test]
fn a_bad_row_names_its_cause() {
    let zeros = classic(1).0.givens().to_string().replace('.', "0");
    for (fields, words) in [
        (",3:r1c1 r1c2;4:r1c2 r1c3", "overlap at r1c2"),
        (",3:r1c1 r10c1", "`r10c1` is not a cell"),
        (",3:r0c1 r1c1", "`r0c1` is not a cell"),
        (",71:r1c1 r1c2", "3 to 17"),
        (",99999999999:r1c1", "not a number from 1 to 45"),
        (",3:r1c1 r1c1", "r1c1 is listed twice"),
        (",3:", "0 cells"),
        (",banana", "`banana` is not a cage"),
        (",", "neither givens nor cages"),
        (&format!("{},", ".".repeat(80)), "80 cells"),
        (&format!("{}z,", ".".repeat(80)), "'z'"),
        ("4.3E+80,", "a spreadsheet turned"),
        (&format!("{},", zeros.trim_start_matches('0')), "leading zeros"),
        (",3:r1c1 r1c2,a,b,c", "more fields"),
    ] {
        let text = format!("{HEADER}\np1,{fields},,");
        assert_invalid(&text, words);
        assert_eq!(read(text)[0].id(), "p1");
    }
    assert_invalid(&format!("puzzle,cage_data\n{zeros},3 (0 1)"), "--map cages=cage_data");
    assert_invalid(&format!("puzzle,regions\n{zeros},{}", "112233445".repeat(9)), "regions");
    assert_invalid("4,3E+80", "a spreadsheet turned");
    assert_invalid(&format!("id,givens,thermo\n1,{zeros},TRUE"), "`thermo`");
    assert_invalid(&format!("id,givens,variant\n1,{zeros},anti-queen"), "antiqueen");
    assert_invalid("cages,cages\n3:r1c1 r1c2,4:r1c1 r1c2", "two columns");
    assert_invalid(&format!("{zeros} 3 r1c1 r1c2 9 r2c1 r2c2"), "more than a remark");
}

#[test]
fn a_stray_line_is_a_record_of_its_own() {
    let givens = classic(1).0.givens().to_string();
    for header in ["", "puzzle\n", "puzzle,solution\n"] {
        let text = format!("{header}{givens}\nbanana\n{}\n{givens}\n12345\n", &givens[1..]);
        let sound: Vec<_> = outcomes(text).iter().map(Result::is_ok).collect();
        assert_eq!(sound, [true, false, false, true, false], "{header}");
    }
}

#[test]
fn a_bad_first_row_is_not_taken_for_a_header_or_a_title() {
    let outcomes = outcomes(format!("p1,,banana,,\np2,,{},,", cages_field(&killer(1).0)));
    assert!(matches!(outcomes[..], [Err(_), Ok(_)]), "{outcomes:?}");
}

#[test]
fn a_file_that_stops_between_two_cages_gets_no_verdict_on_the_rest() {
    let cages = cages_field(&killer(1).0);
    let text = format!("{HEADER}\np1,,{cages},,\np2,,{}", cages.rsplit_once(';').unwrap().0);
    assert!(outcomes(&text)[1].as_ref().unwrap_err().contains("stops in the middle"));
    assert!(outcomes(text + "\n")[1].is_ok());
}

#[test]
fn an_unclosed_quote_is_refused_with_its_line_after_the_rows_before_it() {
    let cages = cages_field(&killer(1).0);
    for (later, words) in
        [("", "opens on line 3 is not closed"), ("\"y\"", "follows the closing quote")]
    {
        let text = format!("{HEADER}\np0,,{cages},,\np1,,{cages},\"x,\np2,,{cages},{later},\n");
        let [Ok(_), Err(message)] = &outcomes(&text)[..] else { panic!("{text}") };
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn an_input_with_no_puzzles_is_an_error_that_says_why() {
    let solution = classic(1).1;
    for (bytes, words) in [
        (&b""[..], "empty"),
        (b"\n# note\n", "empty"),
        (HEADER.as_bytes(), "a header but no puzzles"),
        (b"Dear all,\nhello", "line 1, `Dear all,`"),
        (b"PK\x03\x04rest", "save the sheet as CSV"),
        (b"\x89PNG\r\n", "killer-batch scan"),
        (b"\0\0\0\0\0", "not a text file"),
        (format!("id,solution\n1,{solution}").as_bytes(), "no column `givens` or `cages`"),
    ] {
        let message = try_read(bytes, 3).unwrap_err();
        assert!(message.starts_with("test: ") && message.contains(words), "{message}");
    }
}

#[test]
fn any_id_and_label_come_back_from_csv_and_json_lines() {
    for format in [Format::Csv, Format::JsonLines] {
        let texts = [
            "a\0b",
            "=1+1",
            "'=1",
            "a,\"b\"",
            " x ",
            "two\nlines",
            "#1",
            "# x",
            "//",
            "id",
            "{",
            "null",
            "0",
        ];
        let writer = Writer::new(format).unwrap().with_columns(vec!["note".into()]);
        let mut out = Vec::new();
        writer.header(&mut out);
        for text in texts {
            let mut record = Record::new(puzzle("", "3:r1c1 r1c2"));
            (record.id, record.label) = (Some(text.into()), text.into());
            record.set_column("note", text);
            writer.write(&record, &mut out).unwrap();
        }
        let records = read(out);
        assert_eq!(records.len(), texts.len(), "{format}");
        for (record, text) in records.iter().zip(texts) {
            let note = record.column("note").unwrap();
            assert_eq!([&*record.id(), &record.label, &note], [text; 3], "{format}");
        }
    }
}
