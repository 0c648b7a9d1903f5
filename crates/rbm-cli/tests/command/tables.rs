//! A survey from its file to scores, completions, features and other formats.

use crate::Folder;

const SURVEY: &str = "=who,party,a,b,c\n\"Lee, Ann\",left,y,?,n\n@bob,left,y,n,n\ncy,left,y,y,n\n\
                      di,right,n,y,y\n";

fn trained(flags: &str) -> Folder {
    let folder = Folder::new();
    folder.write("survey.csv", SURVEY);
    let call =
        folder.ok(&format!("train survey.csv --two-valued party --updates 3000 -o m {flags}"));
    assert!(call.stderr.contains("left out, as labels of the rows: \"=who\""), "{call:?}");
    folder
}

/// The number at this place from the end of each line below the header.
fn column(text: &str, place: usize) -> Vec<f64> {
    text.lines().skip(1).map(|line| line.rsplit(',').nth(place).unwrap().parse().unwrap()).collect()
}

#[test]
fn labels_are_carried_through_and_a_gap_is_the_sum_of_its_completions() {
    let folder = trained("--hidden 2");
    let scores = folder.ok("score m survey.csv").stdout;
    assert!(scores.starts_with("'=who,log_probability,std_error\n\"Lee, Ann\",-"), "{scores}");
    let p: Vec<f64> = column(&scores, 1).into_iter().map(f64::exp).collect();
    assert!((p[0] - p[1] - p[2]).abs() < 1e-6);
    assert!((column(&folder.ok("complete m survey.csv").stdout, 1)[0] - p[2] / p[0]).abs() < 1e-5);
    assert!(folder.ok("transform m survey.csv").stdout.contains("\n'@bob,0."));

    folder.write("new.csv", "c;B;a;party;id\nY;y;n;;7\nn;n;y;;8\n");
    let filled = folder.ok("complete m new.csv --fill likeliest").stdout;
    assert_eq!(filled, "c,b,a,party,id\ny,y,n,right,7\nn,n,y,left,8\n");
}

#[test]
fn samples_come_in_the_words_of_the_data_and_can_be_set_beside_it() {
    let folder = trained("");
    folder.ok("sample m -n 400 -o samples.csv");
    assert!(folder.read("samples.csv").starts_with(b"party,a,b,c\n"));
    let found = folder.json("compare survey.csv samples.csv --two-valued party -o page.html");
    assert_eq!(found["means"], serde_json::json!([0.25, 0.75, 2.0 / 3.0, 0.25]));
    assert!(found["mean_rmse"].as_f64().unwrap() < 0.1, "{found}");
    folder.ok("report m survey.csv -o model.html");
    for page in ["page.html", "model.html"] {
        assert!(String::from_utf8(folder.read(page)).unwrap().contains("neighbours.svg"));
    }
}

#[test]
fn a_list_of_sizes_trains_the_stack_that_single_steps_would() {
    let folder = trained("--hidden 3,2");
    assert_eq!(folder.json("inspect m")["hidden"], serde_json::json!([3, 2]));
    folder.ok("convert m --layer 1 -o first");
    folder.ok("convert m --layer 2 -o second");
    folder.ok("transform first survey.csv -o features.npy");
    folder.ok("train features.npy --binarize none --hidden 2 --updates 3000 -o again");
    assert_eq!(folder.read("again"), folder.read("second"));
    let by_steps = folder.ok("transform second features.npy").stdout;
    assert_eq!(column(&folder.ok("transform m survey.csv").stdout, 0), column(&by_steps, 0));
    assert_eq!(folder.ok("sample m -n 5").stdout.lines().count(), 6);
    folder.fails("eval m", 1, "this is a stack");
    folder.fails("train survey.csv --hidden 3,2 --valid 0.5 -o s", 2, "--valid is for one layer");
}

#[test]
fn a_share_is_held_out_by_the_seed() {
    let folder = Folder::new();
    let valid = |seed| {
        let line = format!("train shifter:3 --valid 0.25 --updates 50 --seed {seed} -o m");
        folder.json(&line)["exact_valid_log_likelihood"].as_f64().unwrap()
    };
    let data = rbm::read_data("shifter:3", &Default::default()).unwrap();
    let (found, held) = (valid(5), data.split(0.25, 5).unwrap().1);
    let model = rbm::load_model(folder.path("m")).unwrap();
    let expected = rbm::evaluate(&model, Some(&held), &Default::default()).unwrap().log_likelihood;
    assert!((found - expected.unwrap()).abs() < 1e-9);
    folder.fails("train shifter --valid 1.5 -o m", 2, "between 0 and 1");
}

#[test]
fn no_output_replaces_an_input_or_promises_another_format() {
    let folder = trained("");
    folder.ok("convert survey.csv -o rows.npz");
    folder.fails("convert rows.npz:data -o rows.npz", 2, "is an input too");
    folder.fails("complete m survey.csv -o survey.csv", 2, "is an input too");
    folder.fails("train survey.csv -o m.mat", 2, "'rbm convert'");
    folder.fails("convert m -o m.h5", 2, "rbms, julia or ising");
}
