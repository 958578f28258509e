//! The `render` command.

use crate::common::Sandbox;
use killer_batch::{Limits, Puzzle, Strategy};

/// A full grid in which the 1s and 3s of r1c1, r1c2, r4c1 and r4c2 could change places.
fn solution() -> String {
    let puzzle = Puzzle::classic(format!("{:.<27}{:.<54}", "13", "31").parse().unwrap());
    Strategy::Dlx.solver().solve(&puzzle, &Limits::default()).solution.unwrap().to_string()
}

/// A file of `count` unique puzzles.
fn unique(count: usize) -> String {
    format!(".{}\n", &solution()[1..]).repeat(count)
}

#[test]
fn solutions_are_drawn_only_when_asked_for() {
    let sandbox = Sandbox::new();
    sandbox.write("in.txt", unique(1));
    sandbox.run(&["render", "in.txt", "-o", "bare.svg"]).exits(0);
    sandbox.run(&["render", "in.txt", "-o", "full.SVG", "--solutions"]).exits(0);
    let digits = |name| sandbox.read(name).matches("<text").count();
    assert_eq!([digits("bare.svg"), digits("full.SVG")], [80, 81]);
}

#[test]
fn the_cells_that_differ_are_marked() {
    let full = solution();
    let puzzle = format!("..{}..{}", &full[2..27], &full[29..]);
    let draw = |args| Sandbox::new().pipe(args, &puzzle).exits(0).says("several solutions").stdout;
    assert_eq!(draw(&["render", "-"]).matches("[ · ]").count(), 4);
    let solved = draw(&["render", "-", "--solutions"]);
    assert_eq!([solved.matches("[1/3]").count(), solved.matches("[3/1]").count()], [2, 2]);
}

#[test]
fn a_booklet_has_its_answers_at_the_back() {
    let sandbox = Sandbox::new();
    sandbox.write("in.txt", unique(7));
    sandbox.run(&["render", "in.txt", "-o", "b.pdf", "--per-page", "2", "--solutions"]).exits(0);
    let pdf = std::fs::read(sandbox.path("b.pdf")).unwrap();
    assert_eq!(String::from_utf8_lossy(&pdf).matches("/MediaBox").count(), 4 + 2);
}

#[test]
fn a_flawed_puzzle_or_a_title_that_cannot_be_drawn_fails_a_book() {
    let sandbox = Sandbox::new();
    for flawed in ["3:r1c1 r1c2", "3:r1c1 r1c2;3:r1c3 r1c4"] {
        sandbox.run(&["render", flawed, "-o", "b.pdf"]).exits(1).says("solution");
        sandbox.run(&["render", flawed, "-o", "b.svg"]).exits(0).says("solution");
    }
    let titled = |name| sandbox.pipe(&["render", "-", "--title", "数独", "-o", name], KILLERS);
    titled("b.pdf").exits(1).says("the font cannot draw `数独`");
    titled("b.svg").exits(0);
}

const KILLERS: &str = include_str!("../../datasets/grades/easy.csv");

/// The pages of a PDF of twelve killers, and what the command said.
fn twelve_killers(options: &[&str], code: i32) -> (usize, String) {
    let sandbox = Sandbox::new();
    sandbox.write("in.csv", String::from_iter(KILLERS.split_inclusive('\n').take(13)));
    let ran = sandbox.run(&[&["render", "in.csv", "-o", "b.pdf"], options].concat()).exits(code);
    let pdf = std::fs::read(sandbox.path("b.pdf")).unwrap_or_default();
    (String::from_utf8_lossy(&pdf).matches("/MediaBox").count(), ran.stderr)
}

#[test]
fn a_page_has_as_many_puzzles_as_keep_the_type_legible() {
    for (paper, per_page) in [("a4", 4), ("letter", 4), ("a5", 2), ("6x9in", 2), ("4x6in", 1)] {
        assert_eq!(
            twelve_killers(&["--paper", paper], 0),
            (12 / per_page, String::new()),
            "{paper}"
        );
    }
}

#[test]
fn type_under_seven_points_is_drawn_only_when_asked_for() {
    let (pages, said) = twelve_killers(&["--paper", "6x9in", "--per-page", "4"], 0);
    assert!(pages == 3 && said.contains("with --per-page 4 the smallest type is 5.7 pt"), "{said}");
    let (pages, said) = twelve_killers(&["--paper", "3x3in"], 2);
    assert!(pages == 0 && said.contains("give a larger --paper"), "{said}");
}

#[test]
fn an_invalid_row_is_named_and_keeps_its_number() {
    let sandbox = Sandbox::new();
    sandbox.write("in.csv", "id,cages\na,3:r1c1 r1c2\nb,50:r1c1 r1c2\nc<,4:r1c1 r1c2\n");
    sandbox.run(&["render", "in.csv", "-o", "p{n}.svg"]).exits(1).says("in.csv:3: not drawn");
    assert!(sandbox.path("p1.svg").exists() && !sandbox.path("p2.svg").exists());
    assert!(sandbox.read("p3.svg").contains(">c&lt; · several solutions<"));
}

#[test]
fn a_run_that_cannot_be_done_leaves_files_as_they_were() {
    let sandbox = Sandbox::new();
    sandbox.write("in.svg", unique(101)).write("old.png", "old");
    sandbox.run(&["render", "in.svg", "-o", "in.svg"]).exits(2).says("also an input");
    sandbox.run(&["render", "in.svg", "-o", "out.gif"]).exits(2).says(".svg, .png or .pdf");
    sandbox
        .run(&["render", "in.svg", "-o", "old.png", "--force"])
        .exits(2)
        .says("up to 100 puzzles");
    assert_eq!([sandbox.read("in.svg"), sandbox.read("old.png")], [unique(101), "old".into()]);
}

#[test]
fn a_caption_comes_from_its_column_and_stays_text() {
    let sandbox = Sandbox::new();
    sandbox.write("in.csv", format!("givens,setter\n{},Ann <b>\n", unique(1).trim()));
    let drawn = sandbox.run(&["render", "in.csv", "--caption", "Setter"]).exits(0);
    assert!(drawn.stdout.trim_end().ends_with("\nAnn <b>"), "{}", drawn.stdout);
    sandbox.run(&["render", "in.csv", "--caption", "setter", "-o", "p.svg"]).exits(0);
    assert!(sandbox.read("p.svg").contains(">Ann &lt;b&gt;<"));
    let misspelt = ["render", "in.csv", "--caption", "seter", "-o", "b.pdf"];
    sandbox.run(&misspelt).exits(2).says("no column `seter`");
    assert!(!sandbox.path("b.pdf").exists());
}

#[test]
fn a_walkthrough_has_one_size_of_paper_and_several_steps_to_a_page() {
    let pages = |options: &[&str], size: &str| {
        let sandbox = Sandbox::new();
        sandbox.pipe(&[&["hint", "-", "--all", "-o", "w.pdf"], options].concat(), KILLERS).exits(0);
        let pdf = std::fs::read(sandbox.path("w.pdf")).unwrap();
        let pdf = String::from_utf8_lossy(&pdf);
        let count = pdf.matches("/MediaBox").count();
        assert_eq!(pdf.matches(&format!("/MediaBox [0 0 {size}]")).count(), count);
        count
    };
    assert!((21..=24).contains(&pages(&[], "595.28 841.89")));
    assert_eq!(pages(&["--paper", "letter", "--per-page", "1"], "612 792"), 82);
}

#[test]
fn a_title_is_one_column_and_no_section_whether_from_a_link_or_a_sheet() {
    let (sandbox, grid) = (Sandbox::new(), unique(1));
    let labelled = format!("label,givens\nDawn,{grid}Noon,{grid}Dusk,{grid}");
    sandbox
        .write("links.txt", sandbox.pipe(&["convert", "-", "--to", "fpuzzles"], &labelled).stdout);
    sandbox.write("sheet.csv", format!("title,givens\nNight,{grid}"));
    sandbox.run(&["convert", "links.txt", "sheet.csv", "-o", "all.csv"]).exits(0);
    let rows = sandbox.run(&["convert", "all.csv"]).exits(0).rows();
    assert_eq!(crate::common::column(&rows, "title"), ["Dawn", "Noon", "Dusk", "Night"]);
    for input in ["links.txt", "all.csv"] {
        sandbox.run(&["render", input, "--sections", "-o", "b.pdf"]).exits(0);
        let pdf = std::fs::read(sandbox.path("b.pdf")).unwrap();
        // The title, the rules, one page of puzzles, and the back of that leaf.
        assert_eq!(String::from_utf8_lossy(&pdf).matches("/MediaBox").count(), 4, "{input}");
    }
}
