"""mtgqst-paper as a whole program."""

import csv
import math
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

PROGRAM = os.environ["MTGQST_PAPER"]
DETECTORS = ["gqst", "zmnl", "cauchy", "mt-gqst", "mt-gqst-asymptotic", "adaptive", "score"]
TRIALS = 100

# From an independent implementation in NumPy.
REFERENCE_POWERS = {
    ("k", -10): {"gqst": 0.014, "cauchy": 0.015, "mt-gqst": 0.048, "adaptive": 0.27},
    ("k", -5): {"gqst": 0.014, "cauchy": 0.12, "mt-gqst": 0.32, "adaptive": 0.84},
    ("k", 0): {"gqst": 0.056, "cauchy": 0.71, "mt-gqst": 0.93, "adaptive": 1.00},
    ("gaussian", 5): {"gqst": 0.62, "cauchy": 0.55, "mt-gqst": 0.66, "adaptive": 0.64},
}


def run(*arguments, **options):
    return subprocess.run(
        [PROGRAM, *arguments], capture_output=True, text=True, check=False, **options
    )


class Results(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.done = run("--trials", str(TRIALS), "--seed", "5", "--csv")
        cls.rows = {
            (row["noise"], float(row["snr_db"]), row["detector"]): row
            for row in csv.DictReader(cls.done.stdout.splitlines())
        }

    def test_every_point_has_a_row(self):
        self.assertEqual(self.done.returncode, 0)
        self.assertEqual(self.done.stdout.splitlines()[0], "noise,snr_db,detector,size,power")
        points = [(noise, snr / 2) for noise in ("gaussian", "k") for snr in range(-30, 31, 5)]
        self.assertEqual(list(self.rows), [(*p, name) for p in points for name in DETECTORS])

    def test_progress_is_shown(self):
        self.assertIn(" 50%", self.done.stderr)
        self.assertIn("100%", self.done.stderr)

    def test_powers_match_the_reference(self):
        for point, powers in REFERENCE_POWERS.items():
            for name, wanted in powers.items():
                with self.subTest(point=point, detector=name):
                    chance = 3 * math.sqrt(wanted * (1 - wanted) / TRIALS) + 1 / TRIALS
                    power = float(self.rows[(*point, name)]["power"])
                    self.assertAlmostEqual(power, wanted, delta=chance)

    def test_theory_predicts_the_power_in_gaussian_noise(self):
        power = float(self.rows["gaussian", 5, "mt-gqst-asymptotic"]["power"])
        self.assertAlmostEqual(power, REFERENCE_POWERS["gaussian", 5]["mt-gqst"], delta=0.06)

    def test_every_detector_keeps_its_size_and_sees_a_strong_source_move(self):
        for name in DETECTORS:
            with self.subTest(detector=name):
                sizes = [float(row["size"]) for key, row in self.rows.items() if key[2] == name]
                self.assertLess(sum(sizes) / len(sizes), 0.03)
                self.assertGreater(float(self.rows["k", 15, name]["power"]), 0.98)


class Options(unittest.TestCase):
    def setUp(self):
        self.folder = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.folder)

    def test_the_seed_alone_decides_the_figures(self):
        alone, shared, other = (
            run("--trials", "5", "--seed", seed, "--threads", threads).stdout
            for seed, threads in [("7", "1"), ("7", "3"), ("8", "1")]
        )
        self.assertEqual(alone.count("power at"), 26)
        self.assertEqual(alone, shared)
        self.assertNotEqual(alone, other)

    @unittest.skipUnless(shutil.which("gnuplot"), "needs gnuplot")
    def test_the_figure_may_have_any_name(self):
        figure = self.folder / '|Ann\'s "best" `run`.png'
        done = run("--trials", "1", "--figure", figure.name, cwd=self.folder)
        self.assertEqual((done.returncode, done.stderr), (0, "100% of the trials done\n"))
        self.assertEqual(list(self.folder.iterdir()), [figure])
        self.assertEqual(figure.read_bytes()[:4], b"\x89PNG")

    @unittest.skipUnless(shutil.which("gnuplot"), "needs gnuplot")
    def test_a_missing_folder_is_named_before_the_trials(self):
        done = run("--figure", str(self.folder / "missing" / "figure.png"))
        self.assertEqual((done.returncode, done.stdout), (1, ""))
        self.assertIn("figure.png: No such file", done.stderr)

    def test_an_old_figure_survives_a_missing_gnuplot(self):
        figure = self.folder / "figure.png"
        figure.write_text("old")
        done = run("--figure", str(figure), env={**os.environ, "PATH": str(self.folder)})
        self.assertEqual((done.returncode, figure.read_text()), (1, "old"))
        self.assertIn("gnuplot", done.stderr)

    def test_bad_options_are_named(self):
        for arguments in [
            ["--trials", "0"],
            ["--trials", "1e4"],
            ["--trials", "10,000"],
            ["--trials"],
            ["--seed", "-1"],
            ["--seed", "9" * 20],
            ["--threads", "1000"],
            ["--unknown"],
            ["500"],
        ]:
            with self.subTest(arguments=arguments):
                done = run(*arguments)
                self.assertEqual((done.returncode, done.stdout), (2, ""))
                self.assertIn(arguments[0], done.stderr)


if __name__ == "__main__":
    unittest.main()
