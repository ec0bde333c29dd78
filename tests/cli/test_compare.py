import statistics

from pytest import approx
from samples import birds, lines

from purenb.cli.compare import main


def test_models_get_the_main_commands_folds_and_are_listed_best_first(command, save, tmp_path):
    name = save(lines(birds(45, ("gull", "gull", "tern"))))
    models = ["1 0 --smoothing 0", "kernel 0", "1 3 --weighted"]
    chosen = [word for model in models for word in ("--model", model)]
    found = command([name, "--seed", "3", "--json", "--roc", "all.svg", *chosen], entry=main).json()
    by_name = {entry["model"]: entry for entry in found["models"]}
    for model in models:
        alone = command(f"{name} {model} --seed 3 --json").json()
        assert by_name[model]["test_error"] == alone["test_error"]
        assert by_name[model]["spread"] == approx(
            statistics.stdev(f["test"]["error"] for f in alone["folds"])
        )
        assert f"{model} (AUC {alone['metrics']['auc']:.3f})" in (tmp_path / "all.svg").read_text()
    errors = [entry["test_error"] for entry in found["models"]]
    assert errors == sorted(errors) and by_name["majority class"]["test_error"] == approx(
        1 / 3, abs=0.02
    )


def test_the_standard_models_and_the_caveat(command, save):
    out = command(save(lines(birds())), entry=main).out
    assert "1 mdl" in out and "majority class" in out and "optimistic" in out


def test_without_number_columns_there_is_one_model_to_try(command, save):
    found = command(f"{save(lines(birds()))} --drop 1 --text coast --drop mass --json", entry=main)
    assert {entry["model"] for entry in found.json()["models"]} == {"1 0", "majority class"}


def test_a_bad_model_is_named(command, save):
    assert "--model" in command([save(lines(birds())), "--model", "1"], 2, main).err
