//! Categorical columns and alignments, and the subcommands for couplings and effects.

use rbm::Model;
use rbm_tests::assert_close;
use serde_json::json;

use crate::Folder;

const TABLE: &str =
    "who,colour,size,likes\n=ann,red,1,y\nbob,green,2,n\ncy,=blue,10,y\ndi,red,2,y\n";
const FAMILY: &str = ">wild/11-14\nAC-DE\n>b\nACWDE\n>c\nKCWDE\n>d\nKLWDF\n";

fn with_survey() -> Folder {
    let folder = Folder::new();
    folder.write("t.csv", TABLE);
    folder.ok("train t.csv --categorical colour,size --hidden 3 --updates 30 -o m");
    folder
}

fn with_family() -> Folder {
    let folder = Folder::new();
    folder.write("f.fasta", FAMILY);
    folder.ok("train f.fasta --reweight 0.7 --hidden 3 --updates 30 -o m");
    folder
}

fn cells(text: &str) -> Vec<Vec<&str>> {
    text.lines().map(|line| line.split(',').collect()).collect()
}

#[test]
fn inspect_counts_columns_apart_from_units_and_lists_levels() {
    let folder = with_survey();
    let levels = json!([["=blue", "green", "red"], ["1", "2", "10"], null]);
    let model = folder.json("inspect m");
    assert_eq!(
        [&model["columns"], &model["visible"], &model["levels"]],
        [&json!(3), &json!(7), &levels]
    );
    let data = folder.json("inspect t.csv --categorical 2-3");
    assert_eq!(
        [&data["columns"], &data["units"], &data["levels"]],
        [&json!(3), &json!(7), &levels]
    );
    let text = folder.ok("inspect t.csv --categorical 2-3").stdout;
    assert!(text.contains(r#""size": "1", "2", "10""#) && text.contains("3 (75.0%)"), "{text}");
}

#[test]
fn inspect_shows_an_alignment_and_its_weights() {
    let folder = with_family();
    let model = folder.json("inspect m");
    assert_eq!([&model["alphabet"], &model["reweight"]], [&json!("protein"), &json!(0.7)]);
    assert_eq!(model["residues"], json!([11, 12, null, 13, 14]));
    // The first three sequences are a chain of neighbours, and the last stands alone.
    let total = folder.json("inspect f.fasta --reweight 0.7 --threads 1")["total_weight"].as_f64();
    assert_close(total.unwrap(), 0.5 + 1.0 / 3.0 + 0.5 + 1.0, 1e-12, "the weights");
}

#[test]
fn an_alignments_model_prints_fasta() {
    let folder = with_family();
    let samples = folder.ok("sample m -n 7").stdout;
    folder.write("s.fasta", &samples);
    assert!(samples.starts_with('>') && folder.json("eval m s.fasta")["rows"] == 7, "{samples}");
    folder.write("gap.fasta", ">mine\nAXWDE\n");
    let filled = folder.ok("complete m gap.fasta").stdout;
    assert!(filled.starts_with(">mine\nA") && filled.ends_with("WDE\n") && !filled.contains('X'));
    let shares = folder.ok("complete m gap.fasta --fill probabilities").stdout;
    assert_eq!(cells(&shares)[1].len(), 1 + 5 * 21);
}

#[test]
fn effects_are_differences_of_scores_in_the_users_words() {
    let folder = with_survey();
    let table = folder.ok("effects m t.csv").stdout;
    let lines = cells(&table);
    assert_eq!(lines[0], ["row", "column", "from", "to", "effect", "column_name", "who"]);
    assert_eq!(lines.len(), 1 + 4 * (2 + 2 + 1));
    assert_eq!(
        [&lines[1][..4], &lines[1][5..]].concat(),
        ["1", "1", "red", "'=blue", "colour", "'=ann"]
    );
    let mut changed = String::from("colour,size,likes\nred,1,y\n");
    for line in &lines[1..6] {
        let mut row = ["red", "1", "y"];
        row[line[1].parse::<usize>().unwrap() - 1] = line[3];
        changed += &(row.join(",") + "\n");
    }
    folder.write("changed.csv", changed);
    let scores = folder.ok("score m changed.csv").stdout;
    let scores = Vec::from_iter(cells(&scores)[1..].iter().map(|it| it[0].parse::<f64>().unwrap()));
    for (line, score) in lines[1..6].iter().zip(&scores[1..]) {
        assert_close(line[4].parse().unwrap(), score - scores[0], 1e-9, line[3]);
    }
}

#[test]
fn effects_of_an_alignment_have_residues_and_a_plain_gap_letter() {
    let folder = with_family();
    let table = folder.ok("effects m f.fasta --first-rows 1").stdout;
    let lines = cells(&table);
    assert_eq!((lines.len(), &lines[0][5..]), (1 + 5 * 20, &["residue", "name"][..]));
    assert_eq!(
        [lines[1][2], lines[1][3], lines[1][5], lines[1][6]],
        ["A", "-", "11", "wild/11-14"]
    );
    assert_eq!([lines[41][2], lines[41][5]], ["-", "NA"]);
    folder.write("gap.fasta", ">mine\nAXWDE\n");
    let found = folder.json("effects m gap.fasta -o e.tsv");
    assert!(found["changes"] == 80 && found["notes"][0].as_str().unwrap().contains("missing"));
    assert!(folder.read("e.tsv").starts_with(b"row\tcolumn\tfrom\tto\teffect\t"));
}

#[test]
fn the_coupling_of_two_spins_is_their_second_difference() {
    let folder = Folder::new();
    let model = Model::new(vec![2.0, -1.0, 0.0], vec![0.3; 3], vec![0.5]).unwrap();
    rbm::save_model(&model, folder.path("m")).unwrap();
    let table = folder.ok("couplings m").stdout;
    let lines = cells(&table);
    assert_eq!((lines.len(), &lines[0][..]), (4, &["first", "second", "score", "coupling"][..]));
    let softplus = |x: f64| x.exp().ln_1p();
    let expected = (softplus(1.5) + softplus(0.5) - softplus(2.5) - softplus(-0.5)) / 4.0;
    assert_eq!(lines[1][..2], ["1", "2"]);
    assert_close(lines[1][3].parse().unwrap(), expected, 1e-9, "the coupling");
}

#[test]
fn couplings_name_their_columns() {
    let table = with_survey().ok("couplings m t.csv").stdout;
    assert_eq!(cells(&table)[0], ["first", "second", "score", "first_name", "second_name"]);
    assert!(cells(&table).iter().any(|it| it[..2] == ["1", "3"] && it[3..] == ["colour", "likes"]));
    let table = with_family().ok("couplings m f.fasta").stdout;
    assert_eq!(cells(&table)[0][3..], ["first_residue", "second_residue"]);
    assert!(cells(&table).iter().any(|it| it[..2] == ["3", "5"] && it[3..] == ["NA", "14"]));
}

#[test]
fn tables_replace_no_input_and_take_no_other_formats_name() {
    let folder = with_survey();
    for verb in ["couplings", "effects"] {
        folder.fails(&format!("{verb} m t.csv -o t.csv"), 2, "is an input too");
        folder.fails(&format!("{verb} m t.csv -o m"), 2, "is an input too");
        folder.fails(&format!("{verb} m t.csv -o out.npz"), 2, "end the name in .csv");
    }
    assert_eq!(folder.read("t.csv"), TABLE.as_bytes());
    assert!(!folder.path("out.npz").exists());
}

#[test]
fn a_stack_stands_on_categorical_columns() {
    let folder = with_survey();
    let trained = folder.ok("train t.csv --categorical 2-3 --hidden 3,2 --updates 10 -o s").stdout;
    assert!(trained.contains("7 visible in 3 columns"), "{trained}");
    let samples = folder.ok("sample s -n 20").stdout;
    assert!(cells(&samples)[1..].iter().all(|row| ["1", "2", "10"].contains(&row[1])), "{samples}");
    assert_eq!(folder.json("transform s t.csv -o h.csv")["columns"], 2);
}
