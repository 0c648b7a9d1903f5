//! Every vector kernel agrees with its plain twin, on each instruction set of this processor.

use rbm::Result;
use rbm_kernels::Cpu;
use rbm_tests::twins;

#[expect(clippy::print_stdout, reason = "the harness shows it beside a failure")]
fn on_each_instruction_set(check: fn(&Cpu) -> Result<()>) -> Result<()> {
    let devices = Cpu::each_instruction_set(Some(2));
    assert!(!devices.is_empty());
    devices.iter().try_for_each(|(name, cpu)| {
        println!("with {name}");
        check(cpu)
    })
}

#[test]
fn copies() -> Result<()> {
    on_each_instruction_set(twins::check_copies)
}

#[test]
fn half_step() -> Result<()> {
    on_each_instruction_set(twins::check_half_step)
}

#[test]
fn anneal() -> Result<()> {
    on_each_instruction_set(twins::check_anneal)
}

#[test]
fn temper() -> Result<()> {
    on_each_instruction_set(twins::check_temper)
}

#[test]
fn copy_rows() -> Result<()> {
    on_each_instruction_set(twins::check_copy_rows)
}

#[test]
fn clamp() -> Result<()> {
    on_each_instruction_set(twins::check_clamp)
}

#[test]
fn weigh() -> Result<()> {
    on_each_instruction_set(twins::check_weigh)
}

#[test]
fn gradient() -> Result<()> {
    on_each_instruction_set(twins::check_gradient)
}

#[test]
fn ascend() -> Result<()> {
    on_each_instruction_set(twins::check_ascend)
}

#[test]
fn blend() -> Result<()> {
    on_each_instruction_set(twins::check_blend)
}

#[test]
fn enumerate() -> Result<()> {
    on_each_instruction_set(twins::check_enumerate)
}

#[test]
fn rounded_half_step() -> Result<()> {
    on_each_instruction_set(twins::check_rounded_half_step)
}

#[test]
fn update() -> Result<()> {
    on_each_instruction_set(twins::check_update)
}

#[test]
fn lattice() -> Result<()> {
    on_each_instruction_set(twins::check_lattice)
}

#[test]
fn many_blocks() -> Result<()> {
    on_each_instruction_set(twins::check_many_blocks)
}

#[test]
fn annealing_side_by_side() -> Result<()> {
    twins::check_side_by_side()
}

#[test]
fn softmax() -> Result<()> {
    on_each_instruction_set(twins::check_softmax)
}

#[test]
fn level_tables() -> Result<()> {
    on_each_instruction_set(twins::check_level_tables)
}

#[test]
fn neighbours() -> Result<()> {
    on_each_instruction_set(twins::check_neighbours)
}

#[test]
fn gaussian_units_have_their_means_draws_and_tables_on_every_instruction_set() -> Result<()> {
    on_each_instruction_set(twins::check_gaussians)?;
    on_each_instruction_set(twins::check_gaussian_tables)
}

/// Quantiles of the normal distribution, from tables.
#[test]
fn the_probit_is_that_of_the_tables() {
    for (p, z) in [
        (0.5, 0.0),
        (0.75, 0.674_489_75),
        (0.025, -1.959_964),
        (1e-3, -3.090_232_3),
        (1e-6, -4.753_424_3),
    ] {
        rbm_tests::assert_close(rbm_kernels::math::probit(p).into(), z, 2e-6, p);
    }
}
