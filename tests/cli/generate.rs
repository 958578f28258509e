use crate::common::{Sandbox, column};

fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

#[test]
fn a_seed_gives_one_file_on_any_threads_and_back_end() {
    let sandbox = Sandbox::new();
    for kind in ["--grade medium", "--classic", "--harden 20"] {
        let line = format!("generate --count 8 --seed 9 {kind} --threads");
        let one = sandbox.run(&words(&format!("{line} 1"))).exits(0);
        let mut command = sandbox.command(&words(&format!("{line} 3")));
        let three = command.env("KILLER_BATCH_SIMD", "portable").output().unwrap();
        assert_eq!(one.stdout.as_bytes(), three.stdout);
        sandbox
            .pipe(&words("check - --duplicates --strategy dlx"), one.stdout)
            .exits(0)
            .says("8 puzzles");
    }
}

#[test]
fn a_run_without_a_seed_says_how_to_repeat_it() {
    let sandbox = Sandbox::new();
    let first = sandbox.run(&words("generate --grade easy")).exits(0);
    let seed = first.stderr.trim().rsplit(' ').next().unwrap();
    assert_eq!(column(&first.rows(), "id"), [format!("s{seed}-easy-1")]);
    assert_eq!(column(&first.rows(), "label"), ["easy"]);
    assert_eq!(
        sandbox.run(&words(&format!("generate --grade easy --seed {seed}"))).stdout,
        first.stdout
    );
}

#[test]
fn a_request_that_cannot_be_met_leaves_the_old_file() {
    let sandbox = Sandbox::new();
    let old = sandbox.run(&words("generate --seed 1")).exits(0).stdout;
    sandbox.write("old.csv", &old);
    sandbox.run(&words("generate --classic --givens 16 -o old.csv")).exits(2).says("17 or more");
    sandbox.run(&words("generate --cage-sizes 2 -o old.csv")).exits(2).says("cannot cover 81");
    sandbox.run(&words("generate --to lines -o old.csv")).exits(2).says("cages");
    assert_eq!(sandbox.read("old.csv"), old);
}

#[test]
fn one_seed_gives_unrelated_grids_under_other_conditions() {
    let answers = |conditions| {
        let rows = Sandbox::new().words(&format!("generate --seed 7 -n 3 {conditions}")).rows();
        Vec::from_iter(rows.into_iter().map(|mut row| row.remove("solution").unwrap()))
    };
    let books = ["--rating 3-4", "--rating 4.2-5", "--no-guessing", ""].map(answers);
    assert_eq!(std::collections::HashSet::<_>::from_iter(books.concat()).len(), 12);
}
