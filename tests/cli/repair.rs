use crate::common::{Sandbox, column, rows};
use crate::{dataset, dataset_text};

#[test]
fn good_puzzles_pass_through_with_their_columns() {
    let cages = &rows(&dataset_text("grades/easy.csv"))[0]["cages"];
    let input = format!("id,givens,cages,label,solution,page\np,,{cages},\"a,b\",,17\n");
    let ran = Sandbox::new().pipe(&["repair", "-"], &input).exits(0);
    assert_eq!(ran.says("1 puzzle: 1 good, 0 repaired").stdout, input);
}

#[test]
fn faulty_puzzles_come_out_unique_or_as_they_were() {
    let sandbox = Sandbox::new();
    let faulty = dataset("faulty.csv");
    sandbox.run(&["repair", &faulty, "-o", "out.csv", "--report", "log.csv"]).exits(1);
    let [before, after] =
        [dataset_text("faulty.csv"), sandbox.read("out.csv")].map(|text| rows(&text));
    let log = rows(&sandbox.read("log.csv"));
    assert_eq!(column(&log, "status"), column(&before, "label"));
    assert_eq!(column(&after, "id"), column(&before, "id"));

    let failures = sandbox.run(&["check", "out.csv", "--csv"]).rows();
    for ((before, after), log) in before.iter().zip(&after).zip(&log) {
        let (id, repaired) = (&before["id"], log["repaired"] == "true");
        assert_eq!(column(&failures, "id").contains(&&**id), !repaired, "{id}");
        assert!(repaired || before["givens"] == after["givens"], "{id}");
        assert!(repaired || before["cages"].len() == after["cages"].len(), "{id}");
        if before["label"] == "multiple" {
            assert!(repaired && before["solution"] == after["solution"], "{id}");
        }
        assert!(repaired || !id.starts_with("swapped-figures"), "{id}");
        assert!(repaired || !id.starts_with("overlap"), "{id}");
        assert!(!repaired || !id.starts_with("two-wrong-sums"), "{id}");
    }
}

#[test]
fn a_turned_sign_that_leaves_another_solution_goes_back_only_by_the_stated_one() {
    let puzzle = "givens,cages,solution\n.2.4.4.221434321,4x4;r1c1>r1c3";
    Sandbox::new().pipe(&["repair", "-"], format!("{puzzle},\n")).exits(0).says("1 good");
    let ran = Sandbox::new().pipe(&["repair", "-"], format!("{puzzle},1234341221434321\n"));
    let ran = ran.exits(0).says("unique, repaired: change the sign r1c1>r1c3 to r1c1<r1c3");
    assert_eq!(column(&ran.rows(), "cages"), ["4x4;r1c1<r1c3"]);
}

#[test]
fn a_mistyped_sum_is_named_with_its_right_value() {
    let cages = &rows(&dataset_text("grades/easy.csv"))[0]["cages"];
    let (sum, rest) = cages.split_once(':').unwrap();
    let cells = rest.split(';').next().unwrap();
    let ran = Sandbox::new().pipe(&["repair", "-"], format!("cages\n71:{rest}\n")).exits(0);
    let ran = ran.says(&format!("invalid, repaired: change the sum of cage 71:{cells} to {sum}"));
    assert_eq!(column(&ran.rows(), "cages"), [cages]);
}

const DROPPED_CELL: &str = include_str!("repair/dropped-cell.csv");

/// The cages of that puzzle, as its setter made them.
fn whole_cages() -> String {
    rows(DROPPED_CELL)[0]["cages"].replace("22:r1c5 r1c6 r1c7", "22:r1c5 r1c6 r1c7 r2c6")
}

#[test]
fn a_dropped_cell_is_put_back() {
    let ran = Sandbox::new().pipe(&["repair", "-"], DROPPED_CELL).exits(0);
    let ran = ran.says("repaired: put r2c6 back into cage 22:r1c5 r1c6 r1c7");
    assert_eq!(column(&ran.rows(), "cages"), [whole_cages()]);
}

#[test]
fn a_doubled_or_mistyped_cell_is_corrected() {
    for (typed, fix) in [
        ("11:r1c3 r1c4 r1c4;", "take r1c4 out of cage 11:r1c3 r1c4 r1c4"),
        ("11:r1c3 r1c4 r2c4;", "take r2c4 out of cage 11:r1c3 r1c4 r2c4"),
        ("11:r1c3 r1c3;", "change r1c3 to r1c4 in cage 11:r1c3 r1c3"),
        ("11:r1c3 r4c1;", "change r4c1 to r1c4 in cage 11:r1c3 r4c1"),
    ] {
        let input = format!("cages\n{}\n", whole_cages().replace("11:r1c3 r1c4;", typed));
        let ran = Sandbox::new().pipe(&["repair", "-"], input).exits(0).says(fix);
        assert_eq!(column(&ran.rows(), "cages"), [whole_cages()]);
    }
}

#[test]
fn a_cell_comes_back_in_the_spelling_of_its_json() {
    let spellings: [fn(u8, u8) -> String; 4] = [
        |row, column| format!("[{row},{column}]"),
        |row, column| (9 * row + column).to_string(),
        |row, column| format!(r#"{{"row":{row},"col":{column}}}"#),
        |row, column| format!(r#""R{}C{}""#, row + 1, column + 1),
    ];
    for spell in spellings {
        let json = |cages: &str| {
            let cages = cages.split(';').map(|cage| {
                let (sum, names) = cage.split_once(':').unwrap();
                let cells = names.split(' ').map(str::as_bytes);
                let cells = Vec::from_iter(cells.map(|it| spell(it[1] - b'1', it[3] - b'1')));
                format!(r#"{{"sum":{sum},"cells":[{}]}}"#, cells.join(","))
            });
            format!(r#"{{"cages":[{}]}}"#, Vec::from_iter(cages).join(","))
        };
        let cages =
            |text: &str| serde_json::from_str::<serde_json::Value>(text).unwrap()["cages"].take();
        for typed in ["11:r1c3;", "11:r1c3 r1c4 r1c4;", "11:r1c3 r4c1;"] {
            let input = json(&whole_cages().replace("11:r1c3 r1c4;", typed));
            let ran = Sandbox::new().pipe(&["repair", "-", "--to", "json"], input).exits(0);
            assert_eq!(cages(&ran.stdout), cages(&json(&whole_cages())));
        }
    }
}

#[test]
fn two_slips_are_left_as_they_were_written() {
    let cages = rows(DROPPED_CELL)[0]["cages"].replace("9:r9c4 r9c5", "10:r9c4 r9c5 r9c5");
    let ran = Sandbox::new().pipe(&["repair", "-"], format!("cages\n{cages}\n")).exits(1);
    assert_eq!(column(&ran.says("r9c5 is listed twice").rows(), "cages"), [cages]);
}

#[test]
fn a_sum_that_would_leave_several_solutions_is_listed_and_left_alone() {
    let loose = &rows(&dataset_text("faulty.csv"))[0]["cages"];
    let (sum, rest) = loose.split_once(':').unwrap();
    let cages = format!("71:{rest}");
    let ran = Sandbox::new().pipe(&["repair", "-"], format!("cages\n{cages}\n")).exits(1);
    let ran = ran.says("no one change makes it unique").says(&format!(" to {sum};"));
    assert_eq!(column(&ran.rows(), "cages"), [cages]);
}

#[test]
fn an_unmarked_killer_x_is_left_alone() {
    let input = include_str!("repair/unmarked-killer-x.csv");
    let ran = Sandbox::new().pipe(&["repair", "-"], input).exits(1);
    assert_eq!(ran.says("not repaired: read with --variant diagonals, it is unique").stdout, input);
    Sandbox::new().pipe(&["repair", "-", "--variant", "diagonals"], input).exits(0).says("1 good");
}

#[test]
fn no_puzzle_that_lacks_only_a_named_rule_is_changed() {
    for (file, rule, advice) in [
        ("diagonals", "diagonals", "--variant diagonals,"),
        ("windoku", "windoku", "--variant windoku,"),
        ("mixed", "diagonals", "under the rules `6x6;diagonals;jigsaw:"),
    ] {
        let marked = rows(&dataset_text(&format!("variants/{file}.csv")));
        for has_solution in [false, true] {
            let lines = marked.iter().map(|row| {
                let cages = Vec::from_iter(row["cages"].split(';').filter(|&item| item != rule));
                let solution = if has_solution { &row["solution"] } else { "" };
                format!("{},{},{},,{solution}\n", row["id"], row["givens"], cages.join(";"))
            });
            let input = format!("id,givens,cages,label,solution\n{}", String::from_iter(lines));
            let ran = Sandbox::new().pipe(&["repair", "-"], &input).exits(1).says(advice);
            assert_eq!(ran.says(" 0 repaired").stdout, input);
        }
    }
}

#[test]
fn only_the_allowed_changes_are_made() {
    let ran =
        Sandbox::new().pipe(&["repair", "-", "--allow", "split,move"], ".".repeat(81)).exits(1);
    let ran = ran.says("multiple, not repaired: the allowed changes leave several solutions");
    assert_eq!(column(&ran.rows(), "givens"), [".".repeat(81)]);
}

#[test]
fn no_file_is_overwritten_by_another_of_the_run() {
    let sandbox = Sandbox::new();
    sandbox.write("in.csv", dataset_text("faulty.csv"));
    sandbox.run(&["repair", "in.csv", "-o", "in.csv"]).exits(2);
    sandbox.run(&["repair", "in.csv", "--report", "in.csv"]).exits(2);
    sandbox.run(&["repair", "in.csv", "-o", "out.csv", "--report", "./out.csv"]).exits(2);
    assert_eq!(sandbox.read("in.csv"), dataset_text("faulty.csv"));
}

#[test]
fn our_rating_of_a_puzzle_that_is_changed_is_made_anew() {
    let sandbox = Sandbox::new();
    let input = include_str!("repair/stale-grade.csv");
    let repaired = sandbox.pipe(&["repair", "-"], input).exits(0);
    let rated = sandbox.pipe(&["solve", "-", "--rate"], &repaired.stdout).exits(0).rows();
    for name in ["rating", "grade", "hardest_technique", "techniques"] {
        assert_eq!(repaired.rows()[0][name], rated[0][name]);
        assert_ne!(rated[0][name], rows(input)[0][name]);
    }
    assert_eq!(repaired.rows()[1], rows(input)[1], "a good puzzle stays as it was");
}

#[test]
fn a_key_that_told_cages_apart_still_does() {
    let input = include_str!("repair/cage-ids.json");
    let ran = Sandbox::new().pipe(&["repair", "-", "--to", "json"], input).exits(0).says("split");
    let pack: serde_json::Value = serde_json::from_str(&ran.stdout).unwrap();
    for level in pack["levels"].as_array().unwrap() {
        let cages = level["groups"].as_array().unwrap();
        let ids = std::collections::HashSet::<_>::from_iter(cages.iter().map(|it| &it["groupId"]));
        assert_eq!(ids.len(), cages.len());
    }
}

#[test]
fn a_record_that_cannot_be_read_is_written_whole() {
    let input = "id,givens,cages,label,solution\na,,71:r1c1 r1c2,x,\nb,123,3:r1c1 r0c0,,oops\n";
    assert_eq!(Sandbox::new().pipe(&["repair", "-"], input).exits(1).stdout, input);
    let input = format!("cages\n{}\n3:r1c1 r0c0,stray,\"more, text\"\n", whole_cages());
    let ran = Sandbox::new().pipe(&["repair", "-"], input).exits(1);
    assert_eq!(ran.rows()[1]["givens"], "3:r1c1 r0c0,stray,\"more, text\"");
    let record = r#"{"cages":[{"sum":3,"cells":[[0,0],[0,"?"]]}],"givens":"1","page":7}"#;
    let ran = Sandbox::new().pipe(&["repair", "-"], record).exits(1);
    assert_eq!(ran.rows()[0]["givens"], record);
}
