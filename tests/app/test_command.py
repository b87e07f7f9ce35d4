"""The command, the published cases, and the exported scripts."""

import io
import json
import math
import re
import subprocess
import sys
from functools import reduce
from pathlib import Path
from urllib.parse import urlencode, urlsplit

import pytest
from scipy import stats

from conjugate import JointAnalysis, NormalGamma
from tests.support import script_rows
from webapp.cli.main import main
from webapp.cli.update import flag
from webapp.export.report import as_json
from webapp.link.address import open_address

CASES = {
    case["id"]: case
    for case in json.loads(Path(__file__).parents[1].joinpath("cases.json").read_text())
}
EXERCISES = json.loads(Path(__file__).parents[1].joinpath("exercises.json").read_text("utf-8"))
MEAN = "update mean --prior-mean 4 --prior-sd 0.5 --n 10 --ybar 0 --sigma 1"


@pytest.fixture
def run(capsys):
    def run(command):
        main(command.split())
        return capsys.readouterr().out

    return run


def command_of(case):
    inputs = dict(case["inputs"])
    return f"update {inputs.pop('model')} --json " + " ".join(
        f"{flag(k)} {v}" for k, v in inputs.items()
    )


@pytest.mark.parametrize("name", CASES)
def test_published_cases(run, name):
    report = json.loads(run(command_of(CASES[name])))
    for path, expected in CASES[name]["expect"].items():
        assert reduce(dict.get, path.split("."), report) == pytest.approx(expected, rel=1e-10)


@pytest.mark.parametrize(
    ("name", "threshold", "path", "key"),
    [
        ("ennerdale-rock", 400, "threshold.posterior_above", "prob_mu_gt_400"),
        ("ennerdale-rock", 400, "threshold.prior_above", "prior_prob_mu_gt_400"),
        ("learnbayes-point-null", 170, "threshold.bayes_factor", "bf01_mu_eq_170"),
        ("statsr-esp-bayes-factor", 0.5, "threshold.bayes_factor", "bf01_mu_eq_0.5"),
        ("rv-normal-gamma", 0, "log_marginal_likelihood", "log_marginal_likelihood"),
    ],
)
def test_published_probabilities_and_evidence(run, name, threshold, path, key):
    report = json.loads(run(f"{command_of(CASES[name])} --threshold {threshold}"))
    assert reduce(dict.get, path.split("."), report) == pytest.approx(
        CASES[name]["also"][key], rel=1e-9
    )


@pytest.mark.parametrize("case", EXERCISES, ids=lambda case: case["id"])
def test_exercises_typed_as_they_are_printed(case, capsys):
    inputs = {key: str(value) for key, value in case["inputs"].items()}
    flags = [f"{flag(key)}={text}" for key, text in inputs.items() if key != "model"]
    main(["update", inputs["model"], "--json", *flags])
    from_link, complaints = open_address(
        urlencode({re.sub("^b_", "b.", k): v for k, v in inputs.items()})
    )
    assert not complaints
    for report in (json.loads(capsys.readouterr().out), as_json(from_link, (0, 0), "m" in inputs)):
        for path, expected in case["expect"].items():
            assert reduce(dict.get, path.split("."), report) == pytest.approx(expected, rel=1e-9)


def test_the_rv_crates_predictive_density():
    analysis = JointAnalysis(NormalGamma(mean=2.1, n=1.2, shape=0.7, rate=0.65), [1, 2, 3, 4])
    found = analysis.posterior_of("next_y").logpdf([3, -3])
    assert found == pytest.approx([-1.28438638499611, -6.1637698862186])


def test_the_readable_summary(run):
    out = run(MEAN)
    assert "Posterior  N(1.14, 0.267²)" in out
    assert "0.619 to 1.67" in out
    far = "update mean --prior-mean 0 --prior-sd 1 --n 100 --ybar 50 --sigma 1 --threshold 49.5"
    assert "1.17e533" in run(f"{far} --side exactly")
    assert "e533" not in run(far)  # that is no answer to a one-sided question
    assert "improper" in run("update both --prior reference --n 1 --ybar -1e5")


def test_a_missing_moment_is_null(run):
    report = json.loads(
        run("update precision --prior-shape 0.4 --prior-rate 1 --n 0 --mu 0 --json")
    )
    assert report["quantities"]["sigma"]["mean"] is None
    assert report["quantities"]["precision"]["mean"] == 0.4


@pytest.mark.parametrize(
    ("command", "named"),
    [
        (MEAN.replace("--sigma 1", "--sigma 0"), "--sigma must be greater than 0"),
        (MEAN.replace("--sigma 1", ""), "--sigma is needed"),
        (MEAN.replace("--n 10", "--n 2.5"), "--n must be a whole number"),
        (MEAN + " --level 95", "--level must be from"),
        (MEAN + " --prior reference", "--prior-mean cannot be used"),
        (MEAN + " --data x.csv", "--n cannot be used with --data"),
        (MEAN + " --column x", "--column needs --data"),
        (MEAN + " --mu 3", "--mu"),
        (MEAN + " --plot out.doc", "--plot must end in"),
        ("update both --prior reference --data no-such-file", "no-such-file"),
        ("update poisson", "poisson"),
        ("update mean --prior-sd 1 --prior-variance 2", "cannot be used with --prior-sd"),
        ("update mean --values 1,050,1,310", "could be read two ways"),
        ("serve --port 99999", "--port must be from"),
    ],
)
def test_bad_input_exits_2_with_one_line(capsys, command, named):
    with pytest.raises(SystemExit) as caught:
        main(command.split())
    out, err = capsys.readouterr()
    assert (caught.value.code, out, err.count("\n")) == (2, "", 1)
    assert named in err


def test_data_from_a_file_or_standard_input(run, tmp_path, monkeypatch, capsys):
    (tmp_path / "h.csv").write_text("name;height\nAnn;1,72\nBo;NA\nCy;1,80\nDi;1,65\n")
    report = json.loads(
        run(f"update both --prior reference --data {tmp_path}/h.csv --column height --json")
    )
    assert report["data"] == pytest.approx(
        {"n": 3, "mean": 1.723333, "sd": 0.0750555, "missing": 1}
    )
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"1,720\n1,800\n")))
    with pytest.raises(SystemExit):
        run("update both --prior reference --data -")
    assert "--decimal" in capsys.readouterr().err


def test_the_link_restores_the_same_posterior_and_the_plot_is_written(run, tmp_path):
    command = "update precision --prior-shape 2 --prior-rate 1 --n 10 --ybar 0.25 --s 2 --mu 0"
    url = run(f"{command} --link --plot {tmp_path}/out.pdf").strip()
    state, complaints = open_address(urlsplit(url).query)
    assert not complaints
    assert as_json(state) == json.loads(run(f"{command} --json"))
    assert (tmp_path / "out.pdf").read_bytes().startswith(b"%PDF")


@pytest.mark.parametrize("arguments", ["--help", MEAN])
def test_the_quick_commands_import_nothing_heavy(arguments):
    command = [sys.executable, "-X", "importtime", "-m", "webapp", *arguments.split()]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    names = {line.rpartition("|")[2].strip() for line in imports.splitlines()}
    assert "webapp.cli.main" in names
    assert not names & {"shiny", "plotnine", "pandas", "matplotlib", "scipy.stats"}


@pytest.mark.parametrize("language", ["py", pytest.param("R", marks=pytest.mark.needs("Rscript"))])
@pytest.mark.parametrize(
    "query",
    [
        "example=kid-iq-mean&ybar=-3e-7",
        "example=kid-iq-precision&interval=hdi",
        "example=midge&level=0.8",
        "example=newcomb&interval=hdi",
        "model=precision&prior=reference&n=1&ybar=2",
        "model=both&n=0&prior_shape=0.001&prior_rate=0.001",
        "model=both&n=0&prior_shape=0.001&prior_rate=0.001&interval=hdi",
        "model=both&n=0&prior_shape=0.003&prior_rate=1e-40",
        "model=both&n=0&prior_shape=0.05&interval=hdi",
    ],
)
@pytest.mark.slow
def test_the_scripts_reproduce_the_numbers(language, query, tmp_path):
    state, _ = open_address(query)
    rows = {name: cells for name, *cells in script_rows(state, language, tmp_path)}
    analysis = state.model.analysis(state.inputs)
    assert [*rows] == [*analysis.parameters, "next_y"]
    for name, cells in rows.items():
        mean, sd, median, equal_tailed, hdi = analysis.posterior_of(name).summary(state.level)
        expected = [mean, sd, median, *(hdi if state.credible.hdi else equal_tailed)]
        expected = [math.nan if number is None else number for number in expected]
        assert [*map(float, cells)] == pytest.approx(expected, rel=1e-8, abs=0, nan_ok=True)


def test_an_exact_probability_is_printed_so(capsys):
    flags = "--prior-shape 2 --prior-rate 1 --n 0 --mu 0 --show sigma --threshold -1"
    main(["update", "precision", *flags.split()])
    assert "P(σ > −1): prior 100%, posterior 100%" in capsys.readouterr().out


def test_a_script_gives_the_p_values_of_the_t_test(tmp_path):
    asked, _ = open_address("model=both&values=1.2,2.9,2.4,3.8,1.7&panel=ask&threshold=1.5")
    printed = {name: float(first) for name, first, *_ in script_rows(asked, "py", tmp_path)}
    sides = {"p_below": "less", "p_above": "greater", "p_two_sided": "two-sided"}
    for name, side in sides.items():
        test = stats.ttest_1samp([1.2, 2.9, 2.4, 3.8, 1.7], 1.5, alternative=side)
        assert printed[name] == pytest.approx(test.pvalue)


@pytest.mark.parametrize(
    "values", ["172,5, 180,2", "1,250, 1,310", "1,250.5, 980.5", "7, 8,5", "1,5 ,2,5"]
)
def test_values_with_a_comma_inside_are_not_split(values):
    assert "two ways" in open_address(f"values={values}")[1][0]
    assert open_address("values=1.5,2.5, 3.5")[0].inputs.ybar == 2.5
