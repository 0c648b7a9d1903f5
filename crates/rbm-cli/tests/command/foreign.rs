//! Models of other programs.

use crate::Folder;

#[test]
fn every_command_notes_square_weights_unless_told_their_order() {
    let folder = Folder::new();
    let weights = vec![0.0, 2.0, 0.0, 0.0];
    let model = rbm::Model::new(weights, vec![0.0, -3.0], vec![1.0, 0.0]).unwrap();
    rbm::export_model(&model, folder.path("m.npz"), &Default::default()).unwrap();
    folder.write("rows.csv", "0,1\n1,0\n");
    for line in [
        "eval m.npz",
        "inspect m.npz",
        "sample m.npz -n 1",
        "score m.npz rows.csv",
        "complete m.npz rows.csv",
        "transform m.npz rows.csv",
        "report m.npz -o page.html",
        "train rows.csv --from m.npz --updates 1 -o trained",
        "convert m.npz -o converted",
    ] {
        let notes = |line: &str| folder.ok(line).stderr.matches("set 'hidden-first'").count();
        assert_eq!((notes(line), notes(&format!("{line} --hidden-first"))), (1, 0), "{line}");
    }
    for line in ["eval m.npz --hidden-first", "eval converted"] {
        assert!((folder.json(line)["log_z"].as_f64().unwrap() - 2.9482).abs() < 1e-4, "{line}");
    }
    folder.fails("eval converted --hidden-first", 2, "whose order is known");
}
