"""Credentials are never stored, and what is made to be passed on hides commands."""

import json
import os
import shutil

import pytest

from console import Console
from product import WINDOWS, edited, lines_of

pytestmark = pytest.mark.skipif(WINDOWS, reason="the commands are a POSIX system's")

TOKEN = "tk9Zq7Lm2Xw4Rb8N"
OTHER = "Hd3Vy6Pc1Js5Fg0K"
PRIVATE = "customer-acme-7"
# This word is not known for a credential, so a result holds it as release 0.2 would hold a token.
STAND_IN = "--plain"


def command(*argv, title=None, **params):
    return {"use": "command", "with": {"argv": list(argv), **params},
            **({"title": title} if title else {})}


def everything_in(folder):
    """The names and the text of all the files."""
    return "\n".join(f"{path.relative_to(folder)}\n" + (path.read_text() if path.is_file() else "")
                     for path in folder.rglob("*"))


def planned(mitibench, *workloads):
    return mitibench.json("run", mitibench.profile(*workloads), "--dry-run")["cases"]


def noting(name, flag="--token", token=TOKEN):
    return ["sh", "-c", f'echo "$2" >> {name}.seen', "sh", flag, token]


def as_release_02(result):
    """Makes a result hold its token, as those of release 0.2 do."""
    result.write_text(result.read_text().replace(STAND_IN, "--token"))


CREDENTIALS = [
    ["--token", "@@"], ["--api-key=@@"], ["-password", "@@"], ["--clientSecret", "@@"],
    ["--key", "@@"], ["-Ddb.password=@@"], ["PGPASSWORD=@@", "psql"], ["--env=GH_TOKEN=@@"],
    ["--requirepass", "@@"], ["postgres://me:@@@db.invalid:5432/shop"],
    ["--url=redis://:@@@db.invalid"], ["https://api.invalid/?access_token=@@&n=5"],
    ["-H", "Authorization: Bearer @@"], ["--header=X-Api-Key: @@"], ["-HAuthorization:@@"],
    ["-d", '{"user": "me", "password": "@@"}'], ["Server=db;Password=@@;Pooling=true"],
    ["host=db password=@@ dbname=shop"], ["mysql", "-p@@", "shop"], ["redis-cli", "-a", "@@"],
    ["curl", "-u", "me:@@"], ["-c", "API_TOKEN=@@ load --rate 5"],
    ["-c", "cd x && curl -H 'Authorization: Basic @@' host; load --password \"@@\" -n 5"],
]


def test_a_credential_is_taken_out_and_the_rest_is_kept(mitibench):
    def words(secret):
        return [["true", *(word.replace("@@", secret, 2) for word in form)] for form in CREDENTIALS]

    cases = planned(mitibench, *(command(*argv) for argv in words(TOKEN)))
    assert [case["params"]["argv"] for case in cases] == words("<secret>")
    assert TOKEN not in json.dumps(cases)
    twice = mitibench.profile(*[command("true", "--token", TOKEN)] * 2)
    assert "<secret> is the same case" in mitibench.error("run", twice)


def test_what_only_resembles_a_credential_is_kept(mitibench):
    argvs = [["true", *form] for form in (
        ["--keyspace", "100"], ["--max-tokens", "5"], ["--max-token=5000"], ["--key=2,3n"],
        ["--key", "user:1000000001"], ["--key-size", "2048"], ["--sort-key", "created_at_2024"],
        ["-pass", "2"], ["--render-pass", "shadow"], ["--private-key", "2048"],
        ["--auth", "md5"], ["--token-file", "token.txt"], ["--password", "--fast"],
        ["--private-key", "/etc/ssl/server.key"], ["--no-password", "shop"], ["GET", "token:42"],
        ["http://host.invalid:8080/a@b"], ["ssh://git@host.invalid/x"], ["redis-cli", "-p", "7777"],
        ["mysql", "-P3306"], ["-H", "Accept: text/html"], ["--tokenizer", "bpe"],
        ["-c", "load --token $TOKEN"])]
    env = ["KEYSPACE=100", "MAX_TOKENS=5", "PWD=/srv", "USE_AUTH=digest", "PATH"]
    cases = planned(mitibench, *(command(*argv, env=env) for argv in argvs))
    assert [case["params"]["argv"] for case in cases] == argvs
    assert cases[0]["params"]["env"] == env


def test_every_command_gets_its_credential_and_nothing_stores_or_prints_it(mitibench):
    server = ["sh", "-c", 'echo "$2" > server.seen; exec sleep 60', "sh", "--password", TOKEN]
    ready = ["sh", "-c", "sleep 0.3; test -s server.seen", "sh", "--token", TOKEN]
    failing = ["sh", "-c", 'echo "$DB_PASSWORD" | tee env.seen; exit 1']
    done = mitibench("run", mitibench.profile(
        command(*noting("argv"), title="Load {argv}", setup=noting("setup"),
                teardown=noting("teardown"), server=server, ready=ready),
        command(*failing, env=[f"DB_PASSWORD={TOKEN}"])), status=1)
    for name in ("argv", "setup", "teardown", "server", "env"):
        assert set((mitibench.folder / f"{name}.seen").read_text().splitlines()) == {TOKEN}
    assert "| <secret>" in done.stderr
    assert TOKEN not in done.stdout + done.stderr + everything_in(mitibench.folder / "results")


def test_a_new_credential_is_the_same_case_even_against_a_result_that_holds_one(mitibench):
    for label, flag, token in (("old", STAND_IN, TOKEN), ("new", "--token", OTHER)):
        mitibench("run", "--rounds", 2, "--out", label, "--", "true", flag, token)
    as_release_02(*mitibench.results("old"))
    assert OTHER not in everything_in(mitibench.folder / "new")
    comparison = mitibench.json("compare", "old", "new")
    assert "command/argv=true --token <secret>" in [row["case"] for row in comparison["rows"]]
    mitibench("publish", "old", "-o", "site", "--show-commands")
    shown = everything_in(mitibench.folder / "site") + mitibench("export", "old", "--json").stdout
    assert "--token" in shown and TOKEN not in shown + json.dumps(comparison)


def test_cases_that_differ_only_in_a_credential_stay_apart(mitibench):
    for out, flag in (("old", STAND_IN), ("new", "--token")):
        profile = mitibench.profile(command("true", flag, TOKEN), command("true", flag, OTHER))
        mitibench("run", profile, "--out", out)
    as_release_02(*mitibench.results("old"))
    assert [row["case"] for row in mitibench.json("compare", "old", "new")["rows"]] == [
        "command/argv=true --token <secret>", "command/argv=true --token <secret-2>"]


@pytest.fixture
def repeat(mitibench):
    """The arguments that repeat a result whose command notes its two credentials."""
    mitibench("run", mitibench.profile(command(
        "sh", "-c", 'echo "$2 $API_KEY" > seen', "sh", "--token", TOKEN, env=[f"API_KEY={OTHER}"])))
    return ["run", *mitibench.results(), "--allow-commands"]


def test_repeating_takes_credentials_from_the_environment(mitibench, repeat):
    assert "variables API_KEY and MITIBENCH_SECRET_TOKEN" in mitibench.error(*repeat)
    assert len(mitibench.results()) == 1
    mitibench(*repeat, env={**os.environ, "MITIBENCH_SECRET_TOKEN": "one", "API_KEY": "two"})
    assert (mitibench.folder / "seen").read_text() == "one two\n"
    first, second = (lines_of(result)[0] for result in mitibench.results())
    assert (first["cases"], first["profile"]) == (second["cases"], second["profile"])


def test_repeating_asks_at_a_terminal_and_does_not_show_the_answer(mitibench, repeat):
    console = Console(mitibench, *repeat)
    console.answer("Type <secret:API_KEY>", "second-answer")
    console.answer("Type <secret:MITIBENCH_SECRET_TOKEN>", "first-answer")
    assert console.wait() == 0 and "-answer" not in console.text
    assert (mitibench.folder / "seen").read_text() == "first-answer second-answer\n"


def test_a_campaign_stores_no_credential_and_goes_on_with_a_new_one(mitibench):
    mitibench.write("study.yaml", json.dumps({
        "profile": "profile.yaml", "runs": 1, "boots": 1, "settle": "0s",
        "stages": [{"name": "before"}, {"name": "after", "manual": "Change something."}]}))
    for token, status in ((TOKEN, 3), (OTHER, 0)):
        mitibench.profile(command("true", PRIVATE, "--token", token))
        mitibench("campaign", "run", "study.yaml", "--junit", "gate.xml", status=status)
        assert token not in everything_in(mitibench.folder / "results")
    junit = (mitibench.folder / "gate.xml").read_text()
    assert "command/true" in junit and PRIVATE not in junit


@pytest.fixture
def sides(mitibench):
    """Two sides, with private words in commands of which one got slower and one fails."""
    (mitibench.folder / PRIVATE).mkdir()
    program = shutil.copy(shutil.which("true"), mitibench.folder / PRIVATE / "load")
    mitibench("run", mitibench.profile(
        command(str(program), PRIVATE, "-n1", env=[f"CLIENT={PRIVATE}"], cwd=PRIVATE),
        command(str(program), PRIVATE, "-n2", setup=["true", PRIVATE]),
        command("true", PRIVATE, "a", title="Checkout"),
        command("true", PRIVATE, "b", title="Checkout"),
        command("true", PRIVATE, "c", title="With {argv}"),
        command("true", json=f"/{PRIVATE}", unit="ms"), rounds=6), status=1)
    (result,) = mitibench.results()
    slow = {lines_of(result)[0]["cases"][0]["case"]: 100}
    for number in range(3):
        edited(result, mitibench.folder / f"before/b{number}.jsonl", {"boot": f"b{number}"})
        edited(result, mitibench.folder / f"after/a{number}.jsonl", {"boot": f"a{number}"},
               slow=slow)
    return "before", "after"


@pytest.mark.parametrize("shown", [False, True])
def test_what_is_passed_on_hides_commands_unless_asked(mitibench, sides, shown):
    gate = ["--fail-on", "slower,missing"]
    for number, (status, *arguments) in enumerate([
            (1, "report", *sides, *gate, "-o", "@/report.html"),
            (0, "report", "before", "-o", "@/report.html"),
            (0, "publish", *sides, "-o", "@/site"),
            (1, "export", *sides, *gate, "--format", "markdown", "-o", "@/comparison.md"),
            (0, "export", "before", "--format", "markdown", "-o", "@/runs.md"),
            (1, "compare", *sides, *gate, "--junit", "@/gate.xml")]):
        out = mitibench.folder / f"out{number}"
        out.mkdir()
        mitibench(*(word.replace("@", out.name) for word in arguments),
                  *["--show-commands"] * shown, status=status)
        written = everything_in(out)
        assert (PRIVATE in written) == shown, arguments
        assert "load" in written


def test_a_glob_takes_the_full_name_of_a_hidden_case(mitibench, sides):
    for glob, status in (("* -n1*", 1), ("* -n2*", 0)):
        mitibench("report", *sides, "--only", glob, "--fail-on", "slower", "-o", "report.html",
                  status=status)


def test_hidden_raw_data_opens_and_compares_but_is_not_repeated(mitibench, sides):
    def figures(*names):
        rows = mitibench.json("compare", *names)["rows"]
        return sorted((row["change"], row["verdict"]) for row in rows)

    mitibench("publish", "before", "-o", "site")
    mitibench("publish", "site/data", "-o", "again")
    data = everything_in(mitibench.folder / "site/data")
    assert PRIVATE not in data
    assert sorted(data.split("\n")) == sorted(
        everything_in(mitibench.folder / "again/data").split("\n"))
    assert len(figures(*sides)) == 5
    assert figures("site/data", "after") == figures(*sides)
    assert figures("after", "site/data") == figures("after", "before")
    copy = mitibench.results("site/data")[0]
    titles = [case["title"] for case in mitibench.json("show", copy)["runs"][0]["cases"]]
    assert len(set(titles)) == 6
    assert [title.split()[0] for title in titles] == [
        "load", "load", "Checkout", "Checkout", "With", "true"]
    assert "--show-commands" in mitibench.error("run", copy, "--allow-commands")


def test_hyperfine_commands_lose_their_credentials(mitibench):
    mitibench.write("times.json", json.dumps({"results": [
        {"command": f"load --token {TOKEN} -n 5", "times": [1, 2]}]}))
    mitibench("import", "times.json")
    (run,) = mitibench.json("show", "results")["runs"]
    assert run["cases"][0]["case"] == "load --token <secret> -n 5"
    assert TOKEN not in everything_in(mitibench.folder / "results")


def test_what_is_passed_on_hides_the_commands_of_hyperfine(mitibench):
    commands = [f"/opt/load {PRIVATE}/a", f"/opt/load {PRIVATE}/b", f"IN=/{PRIVATE} sort", "make"]
    for side, scale in (("before", 1), ("after", 2)):
        mitibench.write(f"{side}.json", json.dumps({"results": [
            {"command": line, "times": [scale * (1 + i / 1000) for i in range(10)]}
            for line in commands]}))
        mitibench("import", f"{side}.json", "--out", side)
    for out, flags in (("hidden", []), ("shown", ["--show-commands"])):
        (mitibench.folder / out).mkdir()
        mitibench("report", "before.json", "after.json", "-o", f"{out}/report.html",
                  "--junit", f"{out}/gate.xml", *flags)
        mitibench("export", "before", "--format", "markdown", "-o", f"{out}/runs.md", *flags)
        mitibench("publish", "before", "-o", f"{out}/site", *flags)
        assert (PRIVATE in everything_in(mitibench.folder / out)) == bool(flags)
    rows = mitibench.json("compare", "hidden/site/data", "after")["rows"]
    assert sorted(row["case"].split()[0] for row in rows) == ["load", "load", "make", "sort"]
    assert [row["change"] for row in rows] == [pytest.approx(-0.5)] * 4


def staged(mitibench, *stages):
    mitibench.write("study.yaml", json.dumps({
        "profile": mitibench.profile("cpu.clock"), "runs": 1, "boots": 1, "settle": "0s",
        "stages": [{"name": "before"}, *stages]}))
    return "campaign", "run", "study.yaml", "--unattended"


def test_a_stage_gets_its_credentials_and_nothing_stores_or_prints_them(mitibench):
    tokens = {"enter": TOKEN, "leave": OTHER, "check": TOKEN}
    done = mitibench(*staged(mitibench, {"name": "after", **{
        name: noting(name, "--token", token) for name, token in tokens.items()}}))
    for name, token in tokens.items():
        assert (mitibench.folder / f"{name}.seen").read_text() == token + "\n"
        assert token not in done.stdout + done.stderr + everything_in(mitibench.folder / "results")


def test_progress_that_holds_a_credential_loses_it_and_repeats_no_step(mitibench):
    def study(flag, check):
        return staged(mitibench, {"name": "after", "enter": noting("flash", flag, TOKEN),
                                  "check": [check]})

    mitibench(*study(STAND_IN, "false"), status=1)
    as_release_02(mitibench.folder / "results/study.campaign.json")
    mitibench(*study("--token", "true"))
    assert (mitibench.folder / "flash.seen").read_text() == TOKEN + "\n"
    assert TOKEN not in everything_in(mitibench.folder / "results")


def test_a_stage_names_the_credential_that_it_lacks(mitibench):
    run = staged(mitibench, {"name": "after", "enter": noting("flash", "-x", "<secret:BMC>")})
    done = mitibench(*run, status=1)
    assert "set BMC in the environment" in " ".join((done.stdout + done.stderr).split())
    mitibench(*run, env={**os.environ, "BMC": TOKEN})
    assert (mitibench.folder / "flash.seen").read_text() == TOKEN + "\n"


def test_no_output_names_the_folder_that_results_are_in(mitibench):
    home = mitibench.folder / "home/wilhelmina"
    mitibench("run", mitibench.profile("syscall.null"))
    (result,) = mitibench.results()
    sides = [home / "before", home / "after"]
    for side in sides:
        edited(result, side / f"{side.name}.jsonl")
    (home / "after/torn.jsonl").write_text("not a result\n")
    (mitibench.folder / "out").mkdir()
    for kind in ("json", "csv", "gbench", "markdown"):
        mitibench("export", *sides, "--format", kind, "-o", f"out/runs.{kind}")
    mitibench("report", *sides, "-o", "out/report.html", "--junit", "out/gate.xml")
    mitibench("publish", *sides, "-o", "out/site")
    assert "wilhelmina" not in everything_in(mitibench.folder / "out")
    runs = json.loads((mitibench.folder / "out/runs.json").read_text())["runs"]
    assert {run["file"] for run in runs} == {"before.jsonl", "after.jsonl"}
