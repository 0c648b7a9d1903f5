//! C and C++.

use std::fs;
use std::path::Path;

use crate::folder::{Folder, frozen};
use crate::tools::{PREFIX, STRICT, has, run};

/// Builds `program` with the headers in `include` and today's library.
fn build(folder: &Folder, [compiler, standard]: [&str; 2], source: &Path, include: &Path) {
    let (mut command, lib) = (folder.command(compiler), PREFIX.join("lib"));
    command.arg(standard).args(STRICT).arg(source).arg("-I").arg(include).arg("-L").arg(&lib);
    run(command.args(["-o", "program", "-lrbm", "-lm", "-Xlinker", "-rpath", "-Xlinker"]).arg(lib));
}

const C: [&str; 2] = ["cc", "-std=c99"];

/// Valgrind sees a write past the end of a struct as the release declared it.
#[test]
fn a_c_program_built_with_the_released_header_runs() {
    let folder = Folder::new();
    build(&folder, C, &frozen("c/program.c"), &frozen("c"));
    run(&mut folder.command("./program"));
    if has("valgrind") {
        let arguments = ["--quiet", "--error-exitcode=1", "--fair-sched=try", "./program"];
        run(folder.command("valgrind").args(arguments));
    }
}

#[test]
fn the_c_program_builds_with_the_present_header_and_runs() {
    let folder = Folder::new();
    build(&folder, C, &frozen("c/program.c"), &PREFIX.join("include"));
    run(&mut folder.command("./program"));
}

/// C refuses a second declaration with other types, and the linker a symbol that has gone.
#[test]
fn every_released_function_and_constant_is_unchanged() {
    let header = fs::read_to_string(frozen("c/rbm.h")).unwrap();
    let code: String = header.lines().filter(|line| !line.starts_with(['#', '/'])).collect();
    let (mut declarations, mut uses) = (Vec::new(), Vec::new());
    for statement in code.split(';') {
        if let Some((_, list)) = statement.split_once("typedef enum {") {
            let constants = list.split(',').filter(|constant| constant.contains('='));
            uses.extend(constants.map(|constant| constant.replace('=', "==")));
        } else if let Some((start, _)) = statement.split_once('(')
            && !start.contains("typedef")
        {
            uses.push(format!("is_linked((any){})", start.rsplit([' ', '*']).next().unwrap()));
            declarations.push(statement);
        }
    }
    assert_eq!((declarations.len(), uses.len()), (140, 140 + 47));

    let folder = Folder::new();
    let checks: String = uses.iter().map(|it| format!("assert({it});\n")).collect();
    let program = format!(
        "#include <assert.h>\n#include <rbm.h>\n{};\n\
         typedef void (*any)(void);\n\
         static int is_linked(any volatile function) {{ return function != 0; }}\n\
         int main(void) {{\n{checks}}}\n",
        declarations.join(";\n")
    );
    fs::write(folder.path().join("all.c"), program).unwrap();
    build(&folder, C, Path::new("all.c"), &PREFIX.join("include"));
    run(&mut folder.command("./program"));
}

#[test]
fn the_cpp_program_builds_and_runs() {
    let folder = Folder::new();
    build(&folder, ["c++", "-std=c++17"], &frozen("cpp/program.cpp"), &PREFIX.join("include"));
    run(&mut folder.command("./program"));
}
