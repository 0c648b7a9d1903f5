use crate::Folder;

#[test]
fn a_poor_fit_is_a_note_and_stays_with_the_model() {
    let folder = Folder::new();
    folder.write("rows.csv", "0,0,0,0\n".repeat(7) + &"1,1,1,1\n".repeat(3));
    let good = folder.ok("train rows.csv -o good");
    assert!(good.stdout.contains("good: log-likelihood -0.61") && !good.stderr.contains("note"));

    let plain = "train rows.csv --sampler pcd --watch off -o poor";
    assert!(folder.ok(plain).stderr.contains("note: the fit is poor"));
    let fit = folder.json(plain)["fit"].clone();
    assert_eq!(fit["verdict"], "poor");
    assert_eq!(fit["log_likelihood"], folder.json("eval poor rows.csv")["log_likelihood"]);
    assert!(fit["independent_log_likelihood"].is_f64() && fit["mean_rmse"].is_f64());
    assert_eq!(folder.json("inspect poor")["fit"], fit);
    folder.ok("report poor -o page.html");
    assert!(String::from_utf8(folder.read("page.html")).unwrap().contains("judged poor"));

    let stack = folder.ok("train rows.csv --hidden 16,2 --sampler pcd --watch off -o stack");
    assert!(stack.stderr.contains("note: layer 1: the fit is poor"), "{}", stack.stderr);
}
