//! `--device gpu`. With the feature `gpu`, these need a device, for which Mesa's software Vulkan will do.

use super::*;

#[test]
fn a_solve_that_a_gpu_cannot_help_is_refused() {
    assert_refused("solve '1 2/0 3' --device gpu", "--method walk or --method metropolis");
    assert_refused("solve '1 2/0 3' --method walk --device gpu", "--restart-after");
    assert_refused("solve '1 2/0 3' --method walk --history 3 --restart-after 9 --device gpu", "histories");
    assert_refused("solve '1 2/0 3' --device tpu", "cpu, gpu");
}

#[cfg(not(feature = "gpu"))]
#[test]
fn a_build_without_the_feature_says_so() {
    for line in ["experiment --size 3x3", "tune --size 3x3", "solve '1 2/0 3' --method walk --restart-after 9"] {
        assert_refused(&format!("{line} --device gpu"), "feature `gpu`");
    }
}

#[cfg(feature = "gpu")]
mod with_the_feature {
    use std::fs;

    use super::*;

    /// What a command prints on the GPU, which must be what it prints on the CPU.
    #[track_caller]
    fn same_on_both(line: &str) -> Ran {
        let (cpu, gpu) = (taquin(line), taquin(&format!("{line} --device gpu")));
        assert!((cpu.status, gpu.status) == (0, 0) && cpu.out == gpu.out, "{line}: {}", gpu.err);
        assert!(gpu.err.contains("Device: ") && !gpu.err.contains("lost"), "{}", gpu.err);
        gpu
    }

    #[test]
    fn each_command_gives_the_cpus_results() {
        same_on_both("solve '8 6 7/2 5 4/3 0 1' --method walk --restart-after 5000 --seed 4");
        same_on_both("experiment --size 3x3 --history 0,1,2 --max-steps 2e4 --seed 1 --format csv");
        same_on_both("experiment --size 4x4 --goal first --energy plain,fitted-4x4 --seed 1 --format csv");
        same_on_both("experiment --size 5x5 --energy fitted-5x5 --cooling linear --seed 1 --format csv");
        same_on_both("tune --size 2x2 --seed 1 --format csv");
    }

    #[test]
    fn the_output_names_the_device_and_says_if_it_is_software() {
        let gpu = taquin::GpuInfo::get().unwrap();
        let answer = taquin("solve '1 2/0 3' --method walk --restart-after 999 --device gpu --format json").json();
        let report = taquin("experiment --size 2x2 --device gpu --format json").json();
        let text = taquin("experiment --size 2x2 --device gpu");
        let words = text.out.split_whitespace().collect::<Vec<_>>().join(" ");
        for output in [answer["device"].as_str().unwrap(), report["device"].as_str().unwrap(), &words, &text.err] {
            assert!(output.contains(&gpu.name), "{output}");
            assert_eq!(output.contains("software device"), gpu.name.contains("llvmpipe") || gpu.is_software);
        }
    }

    #[test]
    fn what_it_cannot_serve_is_refused_before_a_results_file_is_touched() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("r.jsonl");
        taquin(&format!("experiment --size 2x2 --results '{}'", file.display()));
        let saved = fs::read(&file).unwrap();
        for (design, cause) in [
            ("--size 6x6", "25 cells"),
            ("--size 3x3 --history 1,3", "walk history=3: the GPU serves histories"),
            ("--size 3x3 --method walk,astar", "not astar"),
        ] {
            assert_refused(
                &format!("experiment {design} --device gpu --start-over --results '{}'", file.display()),
                cause,
            );
        }
        assert_eq!(fs::read(&file).unwrap(), saved);
        assert_refused("experiment history --device gpu", "CPU alone");
        assert_refused("tune --size 6x6 --device gpu", "25 cells");
    }

    #[test]
    fn no_device_is_an_error() {
        // The build has no OpenGL back end.
        let ran = finish(command("experiment --size 3x3 --device gpu").env("WGPU_BACKEND", "gl"), "");
        assert!(ran.status == 2 && ran.out.is_empty() && ran.err.contains("no GPU was found"), "{}", ran.err);
    }

    #[test]
    fn a_run_that_the_clock_cuts_resumes_on_either_device() {
        let folder = tempfile::tempdir().unwrap();
        let line = "experiment --size 3x3 --trials 200000 --seed 3 --format csv";
        let saving = format!("{line} --results '{}'", folder.path().join("r.jsonl").display());
        assert!(taquin(&format!("{saving} --device gpu --time-limit 5ms")).err.contains("cut short"));
        taquin(&format!("{saving} --device gpu --time-limit 200ms"));
        let resumed = taquin(&saving);
        assert!(resumed.err.contains("Resuming") && resumed.out == taquin(line).out);
    }
}
