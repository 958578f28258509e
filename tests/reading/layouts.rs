//! `--map`, `--cells`, the notations of other programs, and files that are damaged.

use std::io::Write;

use flate2::write::GzEncoder;

use super::*;

#[track_caller]
fn mapped(map: &str, cells: Option<&str>, text: &str) -> Vec<Record<'static>> {
    let options = ReadOptions::default().with_map(map).unwrap();
    read_by(
        cells.into_iter().fold(options, |options, cells| options.with_cells(cells).unwrap()),
        text,
    )
    .unwrap()
}

#[test]
fn a_layout_is_read_as_the_flags_describe_it() {
    let areas = r#"[{"clue":{"n":3},"at":[[1,1],[2,1]],"tint":[9,9]},{"clue":{"n":17},"at":[[1,2],[2,2]],"tint":[9,9]}]"#;
    let puzzle = format!(r#"{{"id":0,"meta":{{"slug":"p"}},"play":{{"areas":{areas}}}}}"#);
    let map = "id=meta.slug,cages=play.areas,sum=clue.n,cells=at";
    for text in [format!("{puzzle}\n{puzzle}"), format!(r#"{{"pack":[{puzzle},{puzzle}]}}"#)] {
        let records = mapped(map, Some("col-row:1"), &text);
        assert_eq!(said(&records), [KILLER; 2]);
        assert_eq!(
            (records[1].id(), records[1].column("input_id")),
            ("p".into(), Some("0".into()))
        );
    }
    for (map, cells, text) in [
        ("cages=K", None, format!("Nr;K\n1;\"{KILLER}\"\n2;\"{KILLER}\"")),
        ("cages=k", Some("index:1"), "n,k\n1,3:1 2;17:10 11\n2,3:1 2;17:10 11".to_owned()),
        (
            "id=p,sum=s,cells=c",
            None,
            "p,s,c\n1,3,r1c1 r1c2\n1,17,r2c1 r2c2\n2,3,r1c1 r1c2\n2,17,r2c1 r2c2".to_owned(),
        ),
        ("", Some("col-row:1"), "3 a1 b1\n17 a2 b2\n\nNext\n3 11 21\n17 12 22".to_owned()),
    ] {
        assert_eq!(said(&mapped(map, cells, &text)), [KILLER; 2], "{text}");
    }
    let typo = mapped("givens=strat", None, &format!(r#"{{"cages":"{KILLER}"}}"#));
    assert_eq!(typo[0].passed_over(), "found no `strat` to map");
    assert!(
        ReadOptions::default().with_map("walls=x").unwrap_err().to_string().contains("ROLE=NAME")
    );
}

#[test]
fn a_given_below_whole_cages_is_not_dropped() {
    let list = cages_of(&first_of("grades/easy.csv")).replace(';', "\n").replace(':', " ");
    for below in ["r1c1=8", "\nGivens: r1c1=8"] {
        assert_refused(&format!("{list}\n{below}\n"), "r1c1=8`, looks like a part of the puzzle");
    }
}

#[test]
fn a_count_of_givens_is_kept_under_its_name() {
    let record = read(format!("Puzzle,Givens\n{},45", first_of("classic.csv").givens())).remove(0);
    assert_eq!(record.column("Givens").unwrap(), "45");
    assert_eq!(record.extra_columns(), [("input_Givens".into(), "45".into())]);
}

#[test]
fn a_flag_that_a_refusal_suggests_is_safe_to_paste() {
    assert_refused(&format!(r#"{{"cages":"{KILLER}","$(x) y":"thermo"}}"#), "--ignore '$(x) y'");
}

#[test]
fn a_missing_bracket_is_refused_with_its_line_after_the_records_before_it() {
    let item = r#"{"id":1,"cages":[{"sum":3,"cells":[[0,0],[0,1]]},{"sum":17,"cells":[[1,0],[1,1]]}],"by":"me"}"#;
    for (at, _) in item.match_indices(['[', ']', '{', '}']).skip(1) {
        let broken = format!("{}{}", &item[..at], &item[at + 1..]);
        for (open, close) in [("[", "]"), ("{\"puzzles\":[", "]}")] {
            let text = format!("{open}\n {item},\n {broken},\n {item}\n{close}");
            let said = said(&read(&text));
            assert!(said[0] == KILLER && said.len() > 1, "{said:?} from\n{text}");
            assert!(said[1..].iter().any(|it| it.contains("on line")), "{said:?} from\n{text}");
            assert!(said[1].starts_with('!'), "{said:?} from\n{text}");
        }
        let lines = said(&read(format!("{broken}\n{item}\n{item}\n{broken}\n{item}")));
        let sound: Vec<_> = lines.iter().map(|cages| cages == KILLER).collect();
        assert_eq!(sound, [false, true, true, false, true], "{broken}");
    }
}

#[test]
fn a_wrapper_that_is_cut_short_keeps_its_rules() {
    let start = format!(r#"{{"puzzles":[{{"cages":"{KILLER}"}}],"variant":"#);
    let whole = read(format!(r#"{start}"diagonal""#)).remove(0).puzzle.unwrap();
    assert_eq!(whole.variant().to_string(), "diagonals");
    assert_refused(&format!(r#"{start}"diag"#), "not closed");
}

#[test]
fn a_rule_after_a_collection_of_any_size_refuses_all_of_it() {
    let items = format!(r#"{{"cages":"{KILLER}"}},"#).repeat(40_000);
    let records = read(format!(
        r#"{{"puzzles":[{items}],"settings":{{"antiQueen":true}}}}{{"cages":"{KILLER}"}}"#
    ));
    assert_eq!(records.iter().position(|record| record.puzzle.is_ok()), Some(40_000));
}

#[test]
fn a_sum_that_is_no_number_and_two_puzzles_on_a_line_get_a_message() {
    assert_refused(&format!("id,cages\n1,argyle;{KILLER}"), "`argyle`");
    assert_refused(r#"[{"sum":NaN,"cells":[0,1]}]"#, "`NaN`");
    let grid = *first_of("classic.csv").givens();
    assert_refused(&format!("{grid} {grid}"), "two puzzles");
}

#[test]
fn packed_files_are_judged_as_their_own_tools_judge_them() {
    let gzip = |bytes: &[u8]| {
        let mut gzip = GzEncoder::new(Vec::new(), flate2::Compression::fast());
        gzip.write_all(bytes).unwrap();
        gzip.finish().unwrap()
    };
    let text = format!("cages\n{KILLER}\n");
    let packed = gzip(text.as_bytes());
    let zstd = ruzstd::encoding::compress_to_vec(
        text.as_bytes(),
        ruzstd::encoding::CompressionLevel::Fastest,
    );
    let tar = [&b"book.csv"[..], &[0; 249], b"ustar\0", &[0; 249], text.as_bytes()].concat();
    for (bytes, words) in [
        ([&packed[..], b"more than a header"].concat(), "gzip"),
        ([&zstd[..], b"\x50\x2a\x4d\x18\x09\0\0\0cut"].concat(), "cut short"),
        (gzip(&tar), "tar archive"),
    ] {
        assert!(read_by(ReadOptions::default(), bytes).unwrap_err().contains(words), "{words}");
    }
}

#[test]
fn a_sudoku_maker_link_is_read_unless_it_has_another_constraint() {
    let link = |more: &str| {
        let cells = format!(r#"{{"given":true,"value":2}},{{"value":1}}{}"#, ",{}".repeat(79));
        let boxes: Vec<_> = (0..81).map(|at| at / 27 * 3 + at % 9 / 3).collect();
        let cages = r#"[{"cells":[0,1],"value":3},{"cells":[9,10],"value":17}]"#;
        let rules = format!(
            r#"{{"type":0}},{{"type":1,"regions":{boxes:?}}},{{"type":301,"cages":{cages}}}{more}"#
        );
        let json = format!(
            r#"{{"formatVersion":"1.5.0","puzzle":{{"name":"Mine","cells":[{cells}],"constraints":[{rules}]}}}}"#
        );
        format!(
            "https://sudokumaker.app/?puzzle={}",
            lz_str::compress_to_encoded_uri_component(&json)
        )
    };
    let record = read(link(r#",{"type":13,"disabled":true}"#)).remove(0);
    let puzzle = record.puzzle.unwrap();
    assert_eq!(
        (cages_of(&puzzle), puzzle.givens().filled_count(), record.label),
        (KILLER.into(), 1, "Mine".into())
    );
    assert_refused(&link(r#",{"type":300}"#), "constraint 300");
    for (more, rules) in [
        (r#",{"type":13}"#, "anti-knight"),
        (r#",{"type":11}"#, "house:r1c9 r2c8 r3c7 r4c6 r5c5 r6c4 r7c3 r8c2 r9c1"),
        (
            r#",{"type":305,"cells":[10,13,16,37,40,43,64,67,70]}"#,
            "house:r2c2 r2c5 r2c8 r5c2 r5c5 r5c8 r8c2 r8c5 r8c8",
        ),
    ] {
        assert_eq!(read(link(more))[0].puzzle.as_ref().unwrap().variant().to_string(), rules);
    }
    let boxes: Vec<_> = (0..36).map(|at| at / 12 * 2 + at % 6 / 3).collect();
    let rules = format!(
        r#"{{"type":1,"regions":{boxes:?}}},{{"type":301,"cages":[{{"cells":[6,7],"value":3}}]}}"#
    );
    let cells = ["{}"; 36].join(",");
    let small = format!(
        r#"{{"formatVersion":"1.6.0","puzzle":{{"width":6,"height":6,"maxDigit":6,"cells":[{cells}],"constraints":[{rules}]}}}}"#
    );
    assert_eq!(read(small)[0].puzzle.as_ref().unwrap().cages_text(), "6x6;3:r2c1 r2c2");
}

#[test]
fn a_players_digits_are_no_givens() {
    let saved = format!("version: 1&#10;5|-|0|7|-|1|{}", "0|1,2,|1|".repeat(79));
    let saved = format!(
        r#"<opensudoku version="2"><folder name="f"><game data="{saved}"/></folder></opensudoku>"#
    );
    for text in [saved, format!(":0000:x:5+7{}:::", ".".repeat(79))] {
        assert_eq!(
            read(text)[0].puzzle.as_ref().unwrap().givens().to_string(),
            format!("{:.<81}", "5")
        );
    }
}

#[test]
fn sums_above_a_map_are_read_alone_and_in_a_row() {
    let sums = format!("45{}\n", " -".repeat(8)).repeat(9);
    let map: String = (1..=9).map(|row| format!("{row} ").repeat(9) + "\n").collect();
    let records =
        read(format!("9 9\n{sums}{map}\n9 9\n{sums}{map}\n[problem]\n{sums}[areas]\n{map}[end]\n"));
    let sizes: Vec<_> = records
        .iter()
        .map(|record| record.puzzle.as_ref().map(|puzzle| puzzle.cages().len()))
        .collect();
    assert_eq!(sizes, [Ok(9), Ok(9), Ok(9)]);
}

#[test]
fn a_string_that_holds_json_is_read() {
    let cages = r#"[{"sum":3,"cells":[[0,0],[0,1]]},{"sum":17,"cells":[[1,0],[1,1]]}]"#;
    let quoted = |text: &str| serde_json::Value::from(text).to_string();
    let whole = quoted(&format!(r#"{{"cages":{cages}}}"#));
    for text in [
        format!(r#"{{"cages":{}}}"#, quoted(cages)),
        format!("[{whole}]"),
        format!(r#"{{"data":{whole}}}"#),
    ] {
        assert_eq!(said(&read(&text)), [KILLER], "{text}");
    }
}

#[test]
fn a_wide_row_is_read_and_a_wider_one_is_refused() {
    let empty = ",".repeat(16_000);
    let rows = format!("1,{KILLER}{empty}\n\"2\",{KILLER}{empty}\n").repeat(10);
    assert_eq!(said(&read(format!("id,cages{empty}\n{rows}"))), [KILLER; 20]);
    let twins = read(format!("cages{}\n{KILLER}{}", ",note".repeat(9000), ",x".repeat(9000)));
    assert_eq!(twins[0].extra_columns()[8999].0, "note_9000");
    assert_refused(&format!("id,cages\n1,{KILLER}{}x", ",".repeat(300_000)), "limit of 16384");
}

#[test]
fn what_is_passed_over_beyond_a_sentence_is_counted() {
    let keys: String = (1..=30).map(|number| format!(r#","k{number}":1"#)).collect();
    let record = read(format!(r#"{{"cages":"{KILLER}"{keys}}}"#)).remove(0);
    assert!(record.passed_over().ends_with("`k22`, `k23` and 7 more"));
}

#[test]
fn sudokuwikis_newer_strings_are_refused_by_name() {
    let cells = "0a".repeat(81);
    assert_refused(&format!("https://www.sudokuwiki.org/sudoku.htm?bd=S9B{cells}"), "`S9B`");
    assert_refused(&format!("L9B{cells}"), "`L9B`");
}

#[test]
fn a_tie_shows_both_readings_and_a_lone_address_is_a_short_link() {
    assert_refused("3 1 2\n4 3 4", "one may be `3:r1c2 r1c3` or `3:r1c1 r1c2`");
    assert_refused("3 1 2\n4 3 4", "--cells index:0 or --cells index:1");
    let address = read_by(ReadOptions::default(), "https://example.org/puzzle/7");
    assert!(address.unwrap_err().contains("is a short link"));
}
